//! Each stored version opens whole, and the newest is written.

use engine::Level;
use rules::{Game, Variant};

use super::{
    device::Device,
    samples::{EASY, EXPORT_V3, STORAGE_V3, assert_holds_the_sample},
};
use crate::{
    named::Named,
    play::{Category, Conclusion, Finished, Record},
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
fn storage_and_an_export_of_version_3_open_whole() {
    let (mut stored, mut imported) = (Device::holding(STORAGE_V3).tab(), Device::default().tab());
    imported.import(EXPORT_V3.as_bytes()).unwrap();
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    for saves in [&mut stored, &mut imported] {
        let history = saves.history();
        let told = |game: &Finished| {
            let friend = game.friend.as_ref().map(|friend| friend.name.clone());
            (game.ending.name(), game.line.is_some(), friend)
        };
        assert_eq!(
            Vec::from_iter(history.iter().map(told)),
            [
                ("north-left", false, Some("नानी माँ".into())),
                ("played", true, None),
                ("south-timeout", true, Some("results".into())),
            ]
        );
        assert_eq!(saves.reviewed_games(&history).len(), 1);
        assert_eq!(saves.mistakes().0[0].hinted, Some(20718));
        assert_eq!(saves.profile().person.name.as_str(), "Asha");
        let export = json(&saves.export());
        for part in [
            "version", "running", "finished", "archive", "person", "homework", "mistakes",
            "reviews",
        ] {
            assert_eq!(export[part], json(EXPORT_V3)[part], "{part}");
        }
        assert_eq!(saves.new_troubles(), []);
    }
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
fn the_other_games_keep_their_own_records() {
    for variant in Variant::ALL
        .into_iter()
        .filter(|variant| !variant.is_default())
    {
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
        assert!(device.contents()["mancala.finished.id"].starts_with(r#"{"version":3,"#));
        let packed = parse(&encode(&archive::Archive(vec![finished.clone()])));
        assert_eq!(
            packed.map(|archive::Archive(games)| games),
            Some(vec![finished.clone()])
        );

        let mut other = Device::default().tab();
        other.import(device.tab().export().as_bytes()).unwrap();
        let history = other.history();
        assert_eq!(history, [finished]);
        let wins = [
            Category::Game(Variant::Kalah),
            Category::HouseRules,
            history[0].category,
        ]
        .map(|category| Record::of(&history, EASY, category).wins);
        assert_eq!(wins, [0, 0, 1]);
    }
}
