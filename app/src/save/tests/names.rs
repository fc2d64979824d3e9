use protocol::Name;
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::{
    device::Device,
    samples::{distinct, name, running},
};
use crate::{
    play::{Finished, Friend, Names, Opponent},
    save::keys::ARCHIVE,
};

/// Pieces that our own formats, JSON or a word processor give a meaning to, and any other letters.
fn any_name(random: &mut SmallRng) -> String {
    const PIECES: &str = "results|\"results\"|version|mancala-export|“|”|\"|\\|\\u0000|{|}|[|,|:| |   |\u{A0}|\u{FEFF}|\0|\n|-|%20|null|नानी|👵🏽";
    let pieces: Vec<_> = PIECES.split('|').collect();
    let count = random.random_range(0..5);
    let piece = |_| match random.random_bool(0.8) {
        true => pieces[random.random_range(0..pieces.len())].to_owned(),
        false => random.random::<char>().to_string(),
    };
    (0..count).map(piece).collect()
}

#[test]
fn fault_52_any_name_survives_a_save_packing_an_export_and_an_import() {
    let mut random = SmallRng::seed_from_u64(52);
    for round in 0..150 {
        let against = |(number, name): (u64, String)| match number % 3 {
            0 => Finished {
                opponent: Opponent::SameDevice,
                names: Names::new([&name, &name.to_uppercase()]),
                ..distinct(number)
            },
            _ => Finished {
                opponent: Opponent::Online,
                friend: Some(Friend {
                    name,
                    table: "BDFHJK".into(),
                }),
                ..distinct(number)
            },
        };
        let mut names = vec!["results".into(), "Raj “Bunty”".into()];
        names.extend((0..14).map(|_| any_name(&mut random)));
        names.rotate_left(round % 16);
        let (games, own): (Vec<_>, _) = (
            (0..).zip(names).map(against).collect(),
            any_name(&mut random),
        );
        let device = Device::default();
        games
            .iter()
            .for_each(|game| device.tab().save_finished(game));
        name(&mut device.tab(), &own, 0);
        device.with_room(0).tab().save_running(&running("now", "1"));
        assert!(device.contents().keys().any(|key| key.starts_with(ARCHIVE)));

        let (mut saves, mut other) = (device.tab(), Device::default().tab());
        other.import(saves.export().as_bytes()).unwrap();
        for saves in [&mut saves, &mut other] {
            assert_eq!(saves.history(), games);
            assert_eq!(saves.profile().person.name, Name::new(&own));
            assert_eq!(saves.new_troubles(), []);
        }
    }
}
