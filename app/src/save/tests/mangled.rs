use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::{device::Device, samples::EXPORT_V1};
use crate::{play::link::Query, save::Store};

fn mutate(text: &str, rng: &mut SmallRng) -> String {
    const PIECES: [&str; 12] = [
        "",
        "0",
        "7",
        "-1",
        "255",
        "99999999999999999999",
        "\"",
        ",",
        "null",
        "é",
        "%",
        "[]",
    ];
    let mut letters: Vec<char> = text.chars().collect();
    for _ in 0..rng.random_range(1..4) {
        let start = rng.random_range(0..=letters.len());
        let end = letters.len().min(start + rng.random_range(0..4));
        letters.splice(
            start..end,
            PIECES[rng.random_range(0..PIECES.len())].chars(),
        );
    }
    letters.into_iter().collect()
}

#[test]
fn mangled_saves_files_and_links_are_read_whole_or_refused() {
    let mut rng = SmallRng::seed_from_u64(6);
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..1500 {
        let mut device = Device::released();
        let (key, text) = device
            .contents()
            .into_iter()
            .nth(rng.random_range(0..9))
            .unwrap();
        device.set(&key, &mutate(&text, &mut rng));
        let mut saves = device.tab();
        saves.seats(0);
        assert!(
            Device::default()
                .tab()
                .import(saves.export().as_bytes())
                .is_ok()
        );

        let device = Device::default();
        match device.tab().import(mutate(EXPORT_V1, &mut rng).as_bytes()) {
            Ok(_) => accepted += 1,
            Err(_) => refused += usize::from(device.contents().is_empty()),
        }

        let link = Query(mutate(
            "moves=6&position=0%2C0,0,3,2,1,19,1,0,0,0,0,0,22&capture=empty",
            &mut rng,
        ));
        if let Ok((game, _)) = link.game() {
            assert_eq!(
                Query::of_game(&game.setup(), &game.to_string(), None).game(),
                Ok((game, None))
            );
        }
    }
    assert!(accepted > 0 && refused > 0 && accepted + refused == 1500);
}
