use super::{
    device::Device,
    samples::{EXPORT_V1, WON, assert_holds_the_sample, name, running, seat, won},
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
fn an_export_holds_no_secret_and_an_import_takes_no_seat() {
    let mut saves = Device::released().tab();
    saves.save_seat(&seat(1));
    assert!(saves.pack().contains("token"));
    assert!(!saves.export().contains("token") && !saves.export().contains("push"));
    let mut other = Device::default().tab();
    assert_eq!(other.import(saves.pack().as_bytes()).unwrap().tables, 0);
    assert!(other.movable_seats().is_empty());
}

#[test]
fn white_space_and_the_order_of_fields_do_not_matter() {
    let sorted = serde_json::from_str::<serde_json::Value>(EXPORT_V1).unwrap();
    for file in [
        sorted.to_string(),
        EXPORT_V1.replace('\n', "\r\n"),
        format!("\n\n{}\n", EXPORT_V1.replace("  ", "\t")),
    ] {
        let mut saves = Device::default().tab();
        saves.import(file.as_bytes()).unwrap();
        assert_holds_the_sample(&mut saves);
    }
}

#[test]
fn fault_67_an_export_in_a_chat_message_is_refused_for_that() {
    let fault = |text: String| Device::default().tab().import(text.as_bytes()).unwrap_err();
    assert_eq!(
        fault(format!("[30/12, 9:14 am] Asha: {EXPORT_V1}")),
        ImportError::AmidText
    );
    assert_eq!(
        fault(format!("{EXPORT_V1}\nSent from my phone")),
        ImportError::AmidText
    );
}

#[test]
fn fault_50_what_was_chosen_stays_and_the_rest_is_filled_in() {
    let mut theirs = Device::released().tab();
    name(&mut theirs, "Asha", 3);
    let file = theirs.export();

    let mut fresh = Device::default().tab();
    name(&mut fresh, "", 7);
    fresh.save_settings(&Settings {
        level: engine::Level::Medium,
        ..Settings::default()
    });
    let imported = fresh.import(file.as_bytes()).unwrap();
    assert_eq!(fresh.profile().person, theirs.profile().person);
    assert_eq!(
        fresh.settings(),
        Settings {
            level: engine::Level::Medium,
            ..theirs.settings()
        }
    );
    assert_eq!(
        (imported.name, imported.other_name, imported.other_lang),
        (true, None, None)
    );

    let mut tom = Device::default().tab();
    name(&mut tom, "Tom", 7);
    let (lang, speed) = (Some(crate::lang::Lang::default()), Some(Speed::Slow));
    tom.save_settings(&Settings {
        lang,
        speed,
        previews: false,
        ..Settings::default()
    });
    let before = tom.profile().person;
    let imported = tom.import(file.as_bytes()).unwrap();
    assert_eq!(tom.profile().person, before);
    assert_eq!(
        tom.settings(),
        Settings {
            lang,
            speed,
            previews: false,
            ..theirs.settings()
        }
    );
    assert_eq!(imported.other_name.unwrap().as_str(), "Asha");
    assert_eq!(imported.other_face, Some(3.into()));
    assert_eq!(
        (imported.other_lang, imported.other_speed),
        (theirs.settings().lang, Some(Speed::Fast))
    );

    let nameless = tom.import(EXPORT_V1.as_bytes()).unwrap();
    assert_eq!((tom.profile().person, nameless.other_name), (before, None));
}

#[test]
fn a_finished_game_comes_back_on_an_empty_board() {
    let mut saves = Device::default().tab();
    saves.save_running(&running("a", WON));
    saves.save_finished(&won("a", 1));
    let file = saves.export();
    saves.erase_everything();
    saves.import(file.as_bytes()).unwrap();
    assert_eq!(saves.running(Mode::Computer), Some(running("a", WON)));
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

#[test]
fn prizes_and_the_names_of_two_players_go_with_their_player() {
    use crate::play::{Mode, prizes::Prize};

    let sample = include_str!("../../../tests/samples/storage-choices.json");
    let (mut saves, mut other) = (Device::holding(sample).tab(), Device::default().tab());
    other.import(saves.export().as_bytes()).unwrap();
    for saves in [&mut saves, &mut other] {
        let prizes = [Prize::Iznik, Prize::Manjadi].map(Some);
        assert_eq!(saves.settings().prizes, prizes);
        assert!(saves.progress().name_asked);
        let running = saves.running(Mode::SameDevice).unwrap();
        assert_eq!(running.names.each(), ["Asha", "नानी"]);
        assert_eq!(saves.history()[0].names.each(), ["", "Ben"]);
        assert_eq!(saves.new_troubles(), []);
    }
}
