//! Nothing is lost: results are true for both players, and tables move with theirs.

use app::{
    online::{Event, Standing},
    play::{Conclusion, Finished, Verdict},
    save::Store,
};
use protocol::{ErrorCode, client::Action, room::Pace};
use rules::Side;

use crate::{DAY, SECOND, world::World};

/// Fails unless these are one game, as each of its players has it.
pub fn assert_mirrored(one: &Finished, other: &Finished) {
    let mirrored = match other.ending {
        Conclusion::Played => Conclusion::Played,
        Conclusion::Resigned(side) => Conclusion::Resigned(side.other()),
        Conclusion::Left(side) => Conclusion::Left(side.other()),
        Conclusion::OutOfTime(side) => Conclusion::OutOfTime(side.other()),
    };
    let verdict = match other.verdict {
        Verdict::Win => Verdict::Loss,
        Verdict::Loss => Verdict::Win,
        Verdict::Draw => Verdict::Draw,
    };
    // A game gives up its moves when storage is full.
    if let (Some((_, moves)), Some((_, others))) = (&one.line, &other.line) {
        assert_eq!(moves, others);
    }
    assert_eq!(
        (one.at, one.ending, one.verdict, one.score, one.assisted),
        (
            other.at,
            mirrored,
            verdict,
            [other.score[1], other.score[0]],
            other.assisted
        )
    );
}

#[test]
fn fault_53_both_have_one_result_reason_and_date_however_the_game_ended() {
    type Story = fn(&mut World);
    let stories: [(Pace, Story, Conclusion); 4] = [
        (
            Pace::Clock,
            |world| world.pass(301 * SECOND),
            Conclusion::OutOfTime(Side::South),
        ),
        (
            Pace::Relaxed,
            |world| world.resign(0),
            Conclusion::Resigned(Side::South),
        ),
        (
            Pace::Relaxed,
            |world| world.report(0, Event::Remove(world.code(0))),
            Conclusion::Resigned(Side::South),
        ),
        (
            Pace::Relaxed,
            |world| {
                world.close(0);
                world.pass(3 * DAY);
                world.reload(1);
                world.act(1, Action::Claim);
            },
            Conclusion::Left(Side::South),
        ),
    ];
    for (pace, story, ending) in stories {
        let (mut world, _) = World::at_pace(2, pace);
        world.play([0, 1], "12");
        world.close(1);
        story(&mut world);
        (0..2).for_each(|tab| world.close(tab));
        world.pass(3 * DAY);
        (0..2).for_each(|tab| world.visit(tab, "/"));
        let [[loser], [winner]] =
            [0, 1].map(|tab| <[Finished; 1]>::try_from(world.history(tab)).unwrap());
        assert_eq!((loser.ending, loser.verdict), (ending, Verdict::Loss));
        assert_mirrored(&loser, &winner);
    }
}

#[test]
fn fault_53_a_removal_sends_the_last_move_first_and_keeps_a_result_whose_answer_was_lost() {
    let (mut world, code) = World::friends(2);
    let (most, last) = crate::WHOLE_GAME.split_at(crate::WHOLE_GAME.len() - 1);
    world.play([0, 1], most);
    let mover = usize::from(world.table(1).can_move());
    world.set_offline(mover, true);
    world.play([mover; 2], last);
    world.report(mover, Event::Remove(code));
    world.network.latency = SECOND;
    world.set_offline(mover, false);
    world.close(mover);
    world.pass(5 * SECOND);
    world.report(1 - mover, Event::Remove(code));
    world.pass(DAY);
    world.visit(mover, "/");
    world.pass(5 * SECOND);
    assert_eq!(world.history(0)[0].ending, Conclusion::Played);
    assert_mirrored(&world.history(0)[0], &world.history(1)[0]);
    assert!((0..2).all(|tab| world.stored_seats(tab).is_empty()));
    world.pass(9 * DAY);
    assert!(world.server.record(code).is_none());
}

#[test]
fn fault_53_erasing_everything_gives_the_friend_the_win_and_leaves_nothing() {
    let (mut world, _) = World::friends(2);
    world.introduce(1, "Asha");
    world.play([0, 1], "12");
    world.set_offline(0, true);
    world.erase_everything(0);
    assert!(!world.storages[0].holds("Asha"));
    world.set_offline(0, false);
    assert_eq!(
        world.history(1)[0].ending,
        Conclusion::Resigned(Side::North)
    );
    assert_eq!(world.storages[0].keys(), [""; 0]);
}

#[test]
fn a_result_that_full_storage_did_not_take_is_fetched_again() {
    let (mut world, _) = World::friends(2);
    world.play([0, 1], "12");
    world.storages[0].is_full.set(true);
    world.resign(1);
    world.close(0);
    world.storages[0].is_full.set(false);
    assert_eq!(world.history(0), []);
    world.visit(0, "/");
    assert_mirrored(&world.history(0)[0], &world.history(1)[0]);
}

#[test]
fn fault_49_all_of_45_tables_move_and_a_seen_result_is_not_new() {
    let mut world = World::new(3);
    let codes: Vec<_> = (0..45).map(|_| world.add_table("12")).collect();
    world.resign(1);
    let parcel = world.saves(0).pack();
    world.receive(2, &parcel);
    assert_eq!(
        world.standings(2),
        [vec![Standing::YourTurn; 44], vec![Standing::Over]].concat()
    );
    assert_eq!(
        world.standings(0),
        [Standing::Closed(ErrorCode::SeatMoved); 45]
    );
    assert_eq!(world.history(2), world.history(0));
    world.visit(1, &codes[0].join_path());
    world.visit(2, &codes[0].join_path());
    world.play([2, 1], "65");
    assert_eq!(world.table(1).game.to_string(), "1265");
}

#[test]
fn fault_49_a_move_made_offline_arrives_whether_it_was_made_before_the_link_or_after() {
    for is_before in [true, false] {
        let (mut world, _) = World::friends(3);
        world.set_offline(0, true);
        world.play([0, 0], if is_before { "36" } else { "" });
        let parcel = world.saves(0).pack();
        world.play([0, 0], if is_before { "" } else { "36" });
        world.receive(2, &parcel);
        if !is_before {
            world.set_offline(0, false);
        }
        assert_eq!(world.table(1).game.to_string(), "36");
        assert_eq!(world.standings(2), [Standing::TheirTurn]);
    }
}

#[test]
fn the_old_device_has_no_say_once_the_new_one_has_played() {
    let (mut world, code) = World::friends(3);
    world.play([0, 1], "12");
    world.set_offline(0, true);
    let parcel = world.saves(0).pack();
    world.resign(0);
    world.receive(2, &parcel);
    world.visit(2, &code.join_path());
    world.play([2, 2], "6");
    world.set_offline(0, false);
    assert_eq!(world.table(1).facts.ending, None);
}

#[test]
fn a_seat_moves_on_though_its_room_never_heard_of_the_last_move() {
    let (mut world, _) = World::friends(4);
    world.tabs[2].is_offline = true;
    for (from, to) in [(0, 2), (2, 3)] {
        let parcel = world.saves(from).pack();
        world.receive(to, &parcel);
    }
    assert_eq!(world.standings(3), [Standing::YourTurn]);
    assert_eq!(world.phase(0), Err(ErrorCode::SeatMoved));
}

#[test]
fn fault_50_a_name_comes_with_its_seat() {
    for is_there in [true, false] {
        let (mut world, code) = World::friends(3);
        world.introduce(1, "Ben");
        world.visit(2, &code.join_path());
        world.act(2, Action::AskSeat(Side::North));
        if !is_there {
            world.close(2);
        }
        world.act(0, Action::AnswerSeat(true));
        world.reload(2);
        assert_eq!(world.table(0).facts.people[1].name.as_str(), "Ben");
        assert_eq!(world.view(2).profile.person, world.view(1).profile.person);
    }
}

#[test]
fn a_listening_tab_neither_takes_the_seat_nor_loses_the_others_unsent_move() {
    let (mut world, _) = World::friends(2);
    let second = world.new_tab(0);
    world.play([0, 1], "12");
    assert_eq!(world.standings(second), [Standing::YourTurn]);
    world.set_offline(0, true);
    world.play([0, 0], "6");
    assert_eq!(world.table(1).game.to_string(), "126");
    assert_eq!(world.table(0).confirmed, 3);
}

#[test]
fn a_seat_of_each_stored_version_opens_with_its_unsent_moves() {
    for sample in include_str!("../samples/seats.jsonl").lines() {
        let mut world = World::new(0);
        world.storages.push(Default::default());
        world.storages[0].set("mancala.seat.BDFHJK", sample);
        let seat = world.storages[0].open().seats(world.now).pop().unwrap();
        let is_first = sample.contains(r#""open_days":14,"recorded":0}"#);
        assert_eq!(
            (seat.pace, seat.pending.len()),
            (Some(Pace::Relaxed), usize::from(!is_first))
        );
        world.is_quota_spent = true;
        world.new_tab(0);
        let standing = if is_first {
            Standing::Unseen
        } else {
            Standing::Unsent { is_move: true }
        };
        assert_eq!(world.standings(0), [standing]);
    }
}

#[test]
fn erasing_takes_another_tab_from_its_table_and_leaves_nothing() {
    let (mut world, _) = World::friends(2);
    world.play([0, 1], "12");
    let second = world.new_tab(0);
    world.set_offline(second, true);
    world.erase_everything(second);
    world.set_offline(second, false);
    world.pass(DAY);
    assert_eq!(world.tabs[0].address, "/online");
    assert_eq!(world.storages[0].keys(), [""; 0]);
}

#[test]
fn a_take_back_that_is_accepted_offline_locks_the_board_that_it_undoes() {
    let (mut world, _) = World::friends(2);
    world.play([0, 1], "12");
    world.act(1, Action::AskTakeBack);
    world.set_offline(0, true);
    world.act(0, Action::AnswerTakeBack(true));
    assert!(!world.table(0).can_move());
    world.set_offline(0, false);
    assert_eq!(world.table(0).game.to_string(), "1");
    assert!(!world.table(0).can_free_seat);
}

#[test]
fn fault_50_a_friend_sees_no_other_name_while_the_player_is_choosing() {
    let (mut world, _) = World::friends(3);
    world.introduce(1, "Asha");
    world.introduce(2, "Tom");
    let parcel = world.saves(1).pack();
    world.report(2, Event::ChoosingName(true));
    assert!(world.receive(2, &parcel));
    world.pass(60 * SECOND);
    assert_eq!(world.table(0).facts.people[1].name.as_str(), "Asha");
    world.report(2, Event::ChoosingName(false));
    world.pass(SECOND);
    assert_eq!(world.table(0).facts.people[1].name.as_str(), "Tom");
}
