//! Each stored version opens whole, and a new one is written only where it is needed.

use engine::Level;
use rules::{Game, Variant};

use super::{
    device::Device,
    samples::{EASY, assert_holds_the_sample, won},
};
use crate::{
    play::{Category, Conclusion, Finished, Opponent, Record},
    save::*,
};

#[test]
fn storage_of_version_1_opens_whole() {
    let mut saves = Device::released().tab();
    assert_eq!(
        saves.seats(1_798_000_000_000)[0].ticket.code().as_str(),
        "BDFHJK"
    );
    let fresh = protocol::Token::new([0; 16]);
    assert_ne!(saves.browser_token(fresh.clone()), fresh);
    assert_holds_the_sample(&mut saves);
}

#[test]
fn only_what_version_1_cannot_hold_is_written_in_version_2() {
    let device = Device::default();
    let version = |text: &str| serde_json::from_str::<Header>(text).unwrap().version;
    device.tab().save_finished(&won("a", 1));
    device.tab().save_settings(&Settings {
        level: Level::Skilled,
        ..Settings::default()
    });
    assert_eq!(version(&device.tab().export()), 1);
    device.tab().save_finished(&Finished {
        opponent: Opponent::Computer(Level::Skilled),
        ..won("b", 2)
    });
    assert_eq!(
        Vec::from_iter(device.contents().values().map(|text| version(text))),
        [1, 2, 1]
    );
    assert_eq!(version(&device.tab().export()), 2);
}

#[test]
fn storage_and_an_export_of_version_2_open_whole() {
    let mut stored = Device::holding(include_str!("../../../tests/samples/storage-v2.json")).tab();
    let mut imported = Device::default().tab();
    imported
        .import(include_bytes!("../../../tests/samples/export-v2.json"))
        .unwrap();
    for saves in [&mut stored, &mut imported] {
        let history: Vec<_> = saves
            .history()
            .into_iter()
            .map(|game| (game.id, game.opponent.level(), game.replaces))
            .collect();
        let skilled = Some(Level::Skilled);
        assert_eq!(
            history,
            [
                ("old".into(), skilled, vec![]),
                ("twice--1".into(), skilled, vec![5])
            ]
        );
        assert_eq!(saves.running(Mode::Computer).unwrap().level, skilled);
        assert_eq!(
            (saves.waiting()[0].game.to_string(), saves.new_troubles()),
            ("12".into(), vec![])
        );
    }
}

#[test]
fn the_other_games_are_stored_in_version_2_and_keep_their_own_records() {
    for variant in [Variant::Avalanche, Variant::Oware] {
        let (device, game) = (
            Device::default(),
            Game::replay(variant.setup(), "1").unwrap(),
        );
        let finished = Finished::new(
            "id",
            1,
            EASY,
            &game,
            Conclusion::Resigned(rules::Side::North),
        )
        .unwrap();
        device.tab().save_finished(&finished);
        assert!(device.contents()["mancala.finished.id"].starts_with(r#"{"version":2,"#));
        assert_eq!(format::Archive(vec![finished.clone()]).store().version, 2);

        let mut other = Device::default().tab();
        other.import(device.tab().export().as_bytes()).unwrap();
        let history = other.history();
        assert_eq!(history, [finished]);
        let wins = [
            Category::Standard,
            Category::HouseRules,
            history[0].category,
        ]
        .map(|category| Record::of(&history, EASY, category).wins);
        assert_eq!(wins, [0, 0, 1]);
    }
}
