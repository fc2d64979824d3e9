//! Storage that is really full.

use std::rc::Rc;

use super::{
    device::Device,
    samples::{EXPORT_V3, distinct, even_review, running, seat},
};
use crate::{
    play::{Finished, Friend},
    save::*,
};

const GAMES: u64 = 60;

/// Every game is against a friend and is reviewed. Not one more byte fits.
fn full() -> Device {
    let device = Device::default();
    let mut saves = device.tab();
    for number in 0..GAMES {
        let (name, table) = ("Nani Ma".into(), "BDFHJK".into());
        let game = Finished {
            friend: Some(Friend { name, table }),
            ..distinct(number)
        };
        saves.save_finished(&game);
        saves.save_review(&even_review(&game), number);
    }
    device.with_room(0)
}

/// How many reviews, games with moves, and bars of the trend a reload would show.
fn visible(device: &Device) -> [usize; 3] {
    let mut saves = device.tab();
    let history = saves.history();
    assert_eq!(history.len() as u64, GAMES);
    assert!(history.iter().all(|game| game.friend.is_some()));
    let whole = history.iter().filter(|game| game.line.is_some()).count();
    [
        saves.kept_reviews().len(),
        whole,
        saves.reviewed_games(&history).len(),
    ]
}

#[test]
fn fault_51_what_can_be_seen_goes_last_and_the_player_is_told_while_an_export_still_has_it() {
    let device = full();
    let mut saves = device.tab();
    let (export, mut told, mut states) = (saves.export(), Vec::new(), Vec::new());
    for number in 0..=u8::MAX {
        saves.save_seat(&seat(number));
        if !saves.is_reliable() {
            break;
        }
        assert_eq!(
            device.tab().movable_seats().len(),
            saves.movable_seats().len()
        );
        told.extend(saves.new_troubles());
        let state @ [reviews, whole, bars] = visible(&device);
        assert_eq!(told.contains(&Trouble::Parting), state != [60, 60, 30]);
        assert!(
            whole == 60 || reviews <= 30,
            "moves went before old reviews"
        );
        assert!(bars == 30 || whole <= 30, "the trend went before old moves");
        states.push(state);
    }
    assert_eq!(told, [Trouble::NearlyFull, Trouble::Parting]);
    assert_eq!(states[0], [60, 60, 30]);
    assert!(
        states
            .iter()
            .any(|&[_, whole, bars]| whole < 60 && bars == 30)
    );
    assert!(states.iter().any(|&[.., bars]| bars < 30));
    assert_eq!(saves.export(), export);
}

#[test]
fn fault_51_nothing_gives_way_to_what_still_does_not_fit() {
    let device = full();
    let mut saves = device.tab();
    let puzzles = (0..15_000).map(|number| number.to_string()).collect();
    saves.save_progress(&Progress {
        puzzles,
        ..Progress::default()
    });
    assert_eq!(
        saves.new_troubles(),
        [Trouble::NearlyFull, Trouble::CannotSave]
    );
    assert_eq!(visible(&device), [60, 60, 30]);

    saves.save_running(&running("now", "3"));
    assert_eq!(
        device.tab().running(Mode::Computer),
        Some(running("now", "3"))
    );
}

#[test]
fn fault_26_storage_that_refuses_every_write_keeps_its_reviews() {
    let mut device = full();
    device.fails = Some(Rc::new(|| true));
    let before = device.contents();
    device.tab().save_running(&running("now", "3"));
    assert_eq!(device.contents(), before);
}

#[test]
fn fault_51_a_refused_import_changes_not_one_byte() {
    let full = full();
    let before = full.contents();
    let mut rooms = (0..).step_by(97);
    let needed = rooms.find(|&room| {
        let outcome = full.with_room(room).tab().import(EXPORT_V3.as_bytes());
        if let Err(error) = &outcome {
            assert_eq!((error, &full.contents()), (&ImportError::NoRoom, &before));
        }
        outcome.is_ok()
    });
    assert!(needed > Some(500));
}

#[test]
fn a_new_review_takes_the_room_of_an_old_one_and_of_no_game() {
    let device = full();
    let mut saves = device.tab();
    for number in GAMES..2 * GAMES {
        let review = even_review(&distinct(number));
        saves.save_review(&review, number);
        assert_eq!(device.tab().review(review.game()), Some(review));
    }
    assert_eq!(visible(&device)[1..], [60, 30]);
    assert!(saves.new_troubles().contains(&Trouble::Parting));
}

#[test]
fn a_save_waits_until_room_may_be_made() {
    let device = full();
    let mut saves = Saves::making_no_room(Some(Box::new(device.clone())));
    saves.save_running(&running("now", "3"));
    assert!(!saves.is_reliable());
    saves.allow_making_room();
    assert!(saves.is_reliable() && device.tab().running(Mode::Computer).is_some());
}

#[test]
fn an_import_that_does_not_fit_is_packed_and_then_can_be_thinned() {
    let mut theirs = Device::default().tab();
    (0..400).for_each(|number| theirs.save_finished(&distinct(number)));
    let file = theirs.export();
    let mut packed = Device::with_quota(60_000).tab();
    packed.import(file.as_bytes()).unwrap();
    assert_eq!(packed.history(), theirs.history());

    let mut small = Device::with_quota(40_000).tab();
    assert_eq!(small.import(file.as_bytes()), Err(ImportError::NoRoom));
    assert_eq!(
        small
            .import_share(file.as_bytes(), Share::Lean)
            .unwrap()
            .games,
        400
    );
    assert_eq!(
        small.history()[400 - LEAN_GAMES..],
        theirs.history()[400 - LEAN_GAMES..]
    );
}
