//! Storage that is damaged, full, failing or shared by two tabs.

use std::rc::Rc;

use super::{
    device::Device,
    samples::{EASY, WON, lost, running, won},
};
use crate::{
    play::{Category, Record},
    save::*,
};

#[test]
fn a_damaged_value_is_set_aside_and_a_newer_one_is_left() {
    let mut device = Device::released();
    let key = running_key(Mode::Computer);
    let newer = r#"{"version":99,"anything":[]}"#;
    device.set(&key, "{\"version\":1,\"id");
    device.set(SETTINGS_KEY, newer);
    let mut saves = device.tab();
    saves.save_running(&running("next", "1"));
    saves.save_settings(&Settings::default());
    assert_eq!(saves.new_troubles(), [Trouble::Damaged, Trouble::Newer]);
    assert_eq!(
        device.get("mancala.damaged.running.computer.1").unwrap(),
        "{\"version\":1,\"id"
    );
    assert_eq!(device.get(SETTINGS_KEY).unwrap(), newer);
    assert_eq!(saves.running(Mode::Computer), Some(running("next", "1")));
    assert_eq!((saves.history().len(), saves.new_troubles()), (3, vec![]));
}

#[test]
fn two_tabs_lose_no_result_and_no_move() {
    let device = Device::default();
    let (mut one, mut other) = (device.tab(), device.tab());
    one.save_finished(&lost("a", 1));
    other.save_finished(&won("b", 2));
    one.save_finished(&won("a", 3).helped(true, false));
    let record = Record::of(
        &other.history(),
        EASY,
        Category::Game(rules::Variant::Kalah),
    );
    assert_eq!(
        (
            record.wins,
            record.assisted_wins,
            record.streak,
            record.best_streak
        ),
        (1, 1, 0, 1)
    );
    one.save_running(&running("c", "362"));
    other.save_running(&running("c", "36"));
    assert_eq!(other.running(Mode::Computer), Some(running("c", "362")));
}

#[test]
fn full_storage_is_reported_once() {
    let mut saves = Device::with_quota(0).tab();
    saves.save_running(&running("a", "1"));
    assert_eq!(saves.new_troubles(), [Trouble::CannotSave]);
    saves.save_finished(&won("a", 1));
    assert_eq!(saves.new_troubles(), []);
}

#[test]
fn fault_26_failing_storage_loses_no_game_and_the_export_holds_what_is_unsaved() {
    let mut device = Device::default();
    (0..500).for_each(|at| device.tab().save_finished(&won(&format!("game-{at}"), at)));
    let (before, is_full) = (device.contents(), Rc::new(std::cell::Cell::new(true)));
    let fails = Rc::clone(&is_full);
    device.fails = Some(Rc::new(move || fails.get()));
    let mut saves = device.tab();
    saves.save_running(&running("now", "3"));
    saves.save_finished(&won("new", 500));
    assert_eq!(
        (device.contents(), saves.new_troubles()),
        (before, vec![Trouble::CannotSave])
    );
    assert_eq!(
        Device::default()
            .tab()
            .import(saves.export().as_bytes())
            .unwrap()
            .games,
        501
    );

    is_full.set(false);
    saves.save_running(&running("now", "36"));
    assert!(saves.is_reliable() && device.tab().history().len() == 501);
}

#[test]
fn fault_27_a_reset_clears_a_finished_game_off_the_board() {
    let mut saves = Device::default().tab();
    saves.save_running(&running("a", WON));
    saves.save_finished(&won("a", 1));
    saves.reset_history();
    assert_eq!(
        (saves.running(Mode::Computer), saves.history()),
        (None, vec![])
    );
}

#[test]
fn fault_29_a_win_once_earned_stays() {
    let mut saves = Device::default().tab();
    saves.save_finished(&won("a", 1));
    saves.save_finished(&won("a", 2).helped(true, false));
    saves.save_finished(&lost("a", 3).helped(true, false));
    assert_eq!(saves.history(), [won("a", 1)]);
}
