use super::{
    device::Device,
    samples::{EXPORT_V1, STORAGE_V1, WON, assert_holds_the_sample, running, won},
};
use crate::save::*;

#[test]
fn an_export_of_version_1_imports_whole_and_only_once() {
    let device = Device::default();
    let added = Imported {
        games: 3,
        puzzles: 2,
        running: 2,
        learning: true,
        settings: true,
        ..Imported::default()
    };
    assert_eq!(device.tab().import(EXPORT_V1.as_bytes()), Ok(added));
    assert_holds_the_sample(&mut device.tab());
    let before = device.contents();
    assert_eq!(
        device.tab().import(EXPORT_V1.as_bytes()),
        Ok(Imported::default())
    );
    assert_eq!(device.contents(), before);
}

#[test]
fn an_export_is_the_sample_and_holds_no_token() {
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(json(&Device::released().tab().export()), json(EXPORT_V1));
    assert!(STORAGE_V1.contains("token") && !EXPORT_V1.contains("token"));
}

#[test]
fn a_resaved_export_imports_the_same() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let marked = format!("\u{FEFF}{EXPORT_V1}");
    let sorted = serde_json::from_str::<serde_json::Value>(EXPORT_V1)
        .unwrap()
        .to_string();
    let files = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(EXPORT_V1, u16::to_le_bytes),
        utf16(EXPORT_V1, u16::to_be_bytes),
        marked.into(),
        sorted.into(),
        EXPORT_V1.replace('\n', "\r\n").into(),
        EXPORT_V1.replace('\n', "\r").into(),
        EXPORT_V1.replace("  ", "\u{A0}\t").into(),
        format!("\n\n{EXPORT_V1}\0\u{1A}").into(),
    ];
    for file in files {
        let mut saves = Device::default().tab();
        saves.import(&file).unwrap();
        assert_holds_the_sample(&mut saves);
    }
}

#[test]
fn a_bad_file_names_its_fault_and_changes_nothing() {
    let device = Device::with_quota(700);
    device.tab().save_finished(&won("mine", 5));
    let before = device.contents();
    let fault = |text: &str| device.tab().import(text.as_bytes()).unwrap_err();
    assert_eq!(fault(""), ImportError::NotAnExport);
    assert_eq!(fault("%PDF-1.4"), ImportError::NotAnExport);
    assert_eq!(
        fault(r#"{"version":1,"name":"other"}"#),
        ImportError::NotAnExport
    );
    assert_eq!(
        fault(&EXPORT_V1[..EXPORT_V1.len() / 2]),
        ImportError::CutOff
    );
    assert_eq!(
        fault(&EXPORT_V1.replacen("\"version\": 1", "\"version\": 9", 1)),
        ImportError::Newer
    );
    assert_eq!(
        fault(&EXPORT_V1.replacen("\"version\": 1,", "\"version\": 1;", 1)),
        ImportError::Damaged { line: 3 }
    );
    assert_eq!(fault(&" ".repeat((20 << 20) + 1)), ImportError::TooLarge);
    let ImportError::Game {
        number: 1,
        fault: Fault::Move(error),
    } = fault(&EXPORT_V1.replace(WON, "33"))
    else {
        panic!("the illegal move was not named");
    };
    assert_eq!(error.number, 2);
    assert_eq!(fault(EXPORT_V1), ImportError::NoRoom);
    assert_eq!(device.contents(), before);
}

#[test]
fn an_import_keeps_the_game_in_progress_here() {
    let mut saves = Device::default().tab();
    saves.save_running(&running("mine", "1"));
    assert_eq!(
        saves.import(EXPORT_V1.as_bytes()).unwrap().running_skipped,
        1
    );
    assert_eq!(saves.running(Mode::Computer), Some(running("mine", "1")));
    let [theirs] = &saves.waiting()[..] else {
        panic!("the file's game was not kept")
    };
    saves.take_up(theirs);
    assert_eq!(saves.running(Mode::Computer).as_ref(), Some(theirs));
    assert_eq!(saves.waiting(), [running("mine", "1")]);
}
