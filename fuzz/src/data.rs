//! Saves and exports.

use app::save::{Imported, MemoryStore, Saves, Store};
use serde_json::{Map, Value};

use crate::Parser;

/// A key, a line end and what is stored under that key.
pub const SAVES: Parser = Parser {
    name: "saves",
    check: |input| {
        let text = String::from_utf8_lossy(input);
        let Some((key, value)) = text.split_once('\n') else {
            return;
        };
        let mut store = MemoryStore::default();
        store.set(key, value);
        let mut saves = saves_in(store);
        saves.seats(0);
        let export = saves.export();
        assert_eq!(
            saves_in(MemoryStore::default())
                .import(export.as_bytes())
                .err(),
            None
        );
    },
    seeds: || {
        let samples = [
            include_str!("../../app/tests/samples/storage-v1.json"),
            include_str!("../../app/tests/samples/storage-v3.json"),
        ];
        (samples.iter())
            .flat_map(|sample| serde_json::from_str::<Map<String, Value>>(sample).unwrap())
            .map(|(key, value)| format!("{key}\n{value}"))
            .collect()
    },
};

pub const IMPORTS: Parser = Parser {
    name: "imports",
    check: |input| {
        let mut saves = saves_in(MemoryStore::default());
        let before = saves.export();
        match saves.import(input) {
            Ok(_) => {
                let once = saves.export();
                let Imported {
                    games,
                    puzzles,
                    running,
                    reviews,
                    mistakes,
                    ..
                } = saves.import(input).unwrap();
                assert_eq!(
                    [games, puzzles, running, reviews, mistakes],
                    [0; 5],
                    "counted twice"
                );
                assert_eq!(
                    saves_in(MemoryStore::default())
                        .import(once.as_bytes())
                        .err(),
                    None
                );
            }
            Err(_) => assert_eq!(saves.export(), before),
        }
    },
    seeds: || {
        vec![
            include_str!("../../app/tests/samples/export-v1.json").into(),
            include_str!("../../app/tests/samples/export-v3.json").into(),
        ]
    },
};

fn saves_in(store: MemoryStore) -> Saves {
    Saves::new(Some(Box::new(store)))
}
