//! One suite that every game runs through, and then the cases of each game's own rules.

mod avalanche;
mod every_game;
mod kalah;
mod mangala;
mod oware;
mod pallanguzhi;
mod shapes;
mod toguz;
mod written;

use rules::{Game, Pit, Setup, Side, Variant};

/// The fields of each line of a game's right answers, which come from independent programs.
fn vectors(variant: Variant, kind: &str) -> Vec<Vec<String>> {
    let prefix = if variant.is_default() {
        String::new()
    } else {
        format!("{}-", variant.name())
    };
    let path = format!(
        "{}/../../tests/vectors/{prefix}{kind}.txt",
        env!("CARGO_MANIFEST_DIR")
    );
    let text = std::fs::read_to_string(&path).expect(&path);
    assert!(!text.is_empty(), "{path}");
    text.lines()
        .map(|line| line.split(' ').map(Into::into).collect())
        .collect()
}

/// Each of the game's sample sowings as a game of one move, with its line.
fn sowings(variant: Variant) -> impl Iterator<Item = (Game, Vec<String>)> {
    vectors(variant, "sowings").into_iter().map(move |row| {
        let setup = Setup::read(&row[0], variant.rules(), Side::South).unwrap();
        (Game::replay(setup, &row[1]).unwrap(), row)
    })
}

fn pit(number: u8) -> Pit {
    Pit::new(number).unwrap()
}
