//! Tournaments on wooden boards, in storage, in two tabs and on two devices.

use serde_json::{Value, json};
use tournament::Score;

use super::{device::Device, samples::STORAGE_V3};
use crate::{save::*, tournament::sheet::Sheet};

const ID: &str = "7b3f0c9a1e77b2d4";

/// Gives the open game of the sample its result.
fn score(saves: &mut Saves, seen: &Sheet, score: Score) -> bool {
    let mut changed = seen.clone();
    changed.tournament.set_score(1, 0, 1, Some(score)).unwrap();
    saves.replace_sheet(seen, changed)
}

fn sample() -> (Saves, Sheet) {
    let mut saves = Device::holding(STORAGE_V3).tab();
    let sheet = saves.sheet(ID).unwrap();
    (saves, sheet)
}

fn bring(to: &mut Saves, from: &mut Saves) -> usize {
    to.import(from.export().as_bytes()).unwrap().tournaments
}

#[test]
fn the_sample_opens_whole() {
    let sheet = sample().1;
    let leader = sheet.tournament.standings()[0];
    let name = &sheet.entrants[usize::from(leader.player)].name;
    assert_eq!(
        (&*sheet.title, &**name, &*leader.points()),
        ("Class 7B", "Asha", "2.5")
    );
    assert_eq!((sheet.present(), sheet.games_left()), (vec![0, 1, 2], 1));
}

#[test]
fn a_stale_tab_neither_overwrites_a_result_nor_revives_a_deleted_tournament() {
    let device = Device::holding(STORAGE_V3);
    let (mut one, mut other) = (device.tab(), device.tab());
    let seen = one.sheet(ID).unwrap();
    assert!(score(&mut one, &seen, Score::Draw));
    assert!(!score(&mut other, &seen, Score::FirstWins));
    let seen = other.sheet(ID).unwrap();
    assert_eq!(
        seen.tournament.rounds()[1].pairings[0].games[1],
        Some(Score::Draw)
    );
    one.delete_sheet(ID);
    assert!(!score(&mut other, &seen, Score::FirstWins));
    assert_eq!(other.sheets(), []);
}

#[test]
fn a_copy_that_went_further_replaces_ours_and_one_that_parted_is_kept_beside_it() {
    let ((mut here, seen), (mut there, _)) = (sample(), sample());
    score(&mut there, &seen, Score::Draw);
    assert_eq!(bring(&mut there, &mut here), 0);
    assert_eq!(bring(&mut here, &mut there), 1);
    assert_eq!(here.sheets(), there.sheets());

    let seen = here.sheet(ID).unwrap();
    score(&mut here, &seen, Score::SecondWins);
    assert_eq!([0; 2].map(|_| bring(&mut here, &mut there)), [1, 0]);
    assert_eq!([0; 2].map(|_| bring(&mut there, &mut here)), [1, 0]);
    assert_eq!([here.sheets().len(), there.sheets().len()], [2, 2]);
}

#[test]
fn an_import_names_what_is_wrong_with_a_tournament() {
    let export: Value = serde_json::from_str(&sample().0.export()).unwrap();
    let invalid = |field| ImportError::Invalid(Fault::Field(field));
    for (field, value, error) in [
        ("id", json!("../x"), invalid("id")),
        ("created", json!(u64::MAX), invalid("created")),
        ("title", json!("x".repeat(61)), invalid("title")),
        ("names", json!(vec!["x"; 101]), invalid("names")),
        ("rounds", json!(["0-9:11"]), invalid("rounds")),
        ("rounds", json!(["0-0:11"]), invalid("rounds")),
        ("version", json!(2), ImportError::Newer),
    ] {
        let (mut export, device) = (export.clone(), Device::default());
        export["tournaments"][0][field] = value;
        assert_eq!(
            device.tab().import(export.to_string().as_bytes()),
            Err(error)
        );
        assert!(device.contents().is_empty());
    }
}
