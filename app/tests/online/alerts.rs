//! A player is always told: by the page that they are looking at, or else by a push.

use app::{
    online::{Event, News, Reminder, Standing},
    play::Who,
};
use protocol::{ErrorCode, client::Action, room::Pace};
use referee::room::{Alert, Delivery};
use rules::Side;

use crate::{DAY, HOUR, SECOND, world::World};

/// Both have moved, Asha gets pushes, and it is the host's turn.
fn with_asha() -> (World, protocol::RoomCode) {
    let (mut world, code) = World::friends(3);
    world.introduce(1, "Asha");
    world.play([0, 1], "12");
    (world, code)
}

/// Pushes to Asha.
fn told(alerts: &[Alert]) -> Vec<(String, Alert)> {
    alerts.iter().map(|&alert| ("Asha".into(), alert)).collect()
}

#[test]
fn fault_55_a_phone_that_died_a_second_before_the_move_is_told_within_a_minute() {
    let (mut world, _) = with_asha();
    world.die(1);
    world.pass(SECOND);
    world.play([0, 0], "6");
    assert_eq!(world.pushes(), []);
    world.pass(10 * SECOND);
    assert_eq!(world.pushes(), told(&[Alert::YourTurn]));
    world.pass(DAY);
    assert_eq!(world.pushes(), []);
}

#[test]
fn fault_55_a_restart_loses_no_push_that_was_owed() {
    let (mut world, _) = with_asha();
    world.die(1);
    world.play([0, 0], "6");
    world.restart_server();
    world.pass(10 * SECOND);
    assert_eq!(world.pushes(), told(&[Alert::YourTurn]));
}

#[test]
fn a_turn_that_the_page_has_shown_is_not_pushed_when_it_closes() {
    let (mut world, _) = with_asha();
    world.play([0, 0], "6");
    world.close(1);
    world.pass(HOUR);
    assert_eq!(world.pushes(), []);
}

#[test]
fn a_push_that_meets_a_busy_service_is_tried_again_while_it_still_matters() {
    let (mut world, code) = with_asha();
    world.close(1);
    world.server.push_refusals = [Delivery::Later(0), Delivery::Later(120 * SECOND)].into();
    world.play([0, 0], "6");
    world.close(0);
    world.pass(129 * SECOND);
    assert_eq!(world.pushes(), []);
    world.pass(SECOND);
    assert_eq!(world.pushes(), told(&[Alert::YourTurn]));

    world.visit(0, &code.join_path());
    world.server.push_refusals = [Delivery::Later(HOUR)].into();
    world.resign(0);
    world.visit(1, &code.join_path());
    world.close(1);
    world.pass(DAY);
    assert_eq!(world.pushes(), []);
}

#[test]
fn fault_55_an_address_that_has_died_is_renewed_at_every_table() {
    for tables in [1, 6] {
        let mut world = World::new(2);
        let codes: Vec<_> = (0..tables).map(|_| world.add_table("12")).collect();
        world.introduce(1, "Asha");
        world.close(1);
        world.server.dead_endpoints.insert("Asha".into());
        world.play([0, 0], "6");
        assert_eq!(world.table(0).facts.notified, [false; 2]);
        world.visit(1, "/");
        assert_eq!(world.pushes(), [("Asha+".into(), Alert::YourTurn)]);
        world.close(1);
        for code in codes {
            world.visit(0, &code.join_path());
            world.resign(0);
        }
        assert_eq!(world.pushes(), vec![("Asha+".into(), Alert::Ended); tables]);
    }
}

#[test]
fn fault_56_a_reminder_goes_a_day_before_the_claim_and_the_list_says_when_that_is_open() {
    let (mut world, code) = with_asha();
    world.play([0, 0], "6");
    (0..2).for_each(|tab| world.close(tab));
    world.pass(2 * DAY - 1);
    assert_eq!(world.pushes(), []);
    world.pass(1);
    assert_eq!(world.pushes(), told(&[Alert::LastDay]));
    world.pass(DAY - HOUR);
    world.visit(0, "/online");
    assert_eq!(
        world
            .view(0)
            .table(code)
            .unwrap()
            .time_left(Side::North, world.now),
        Some(HOUR)
    );
    assert_eq!(
        (world.standings(0), world.view(0).awaiting()),
        (vec![Standing::TheirTurn], 0)
    );
    world.pass(HOUR);
    assert_eq!(
        (world.standings(0), world.view(0).awaiting()),
        (vec![Standing::Claimable], 1)
    );
    assert_eq!(world.pushes(), []);
}

#[test]
fn fault_56_a_clock_that_runs_low_warns_its_owner_twice_on_any_screen() {
    let (mut world, _) = World::at_pace(2, Pace::Clock);
    world.play([0, 1], "12");
    world.visit(0, "/learn");
    world.tabs[0].news.clear();
    world.pass(269 * SECOND);
    assert_eq!(world.tabs[0].warnings, 0);
    world.pass(40 * SECOND);
    assert_eq!(world.tabs[0].news, [News::LowTime(30), News::LowTime(10)]);
    assert_eq!([0, 1].map(|tab| world.tabs[tab].warnings), [2, 0]);
}

#[test]
fn fault_54_an_ending_is_shown_once_though_a_move_was_unsent() {
    let (mut world, code) = with_asha();
    world.set_offline(0, true);
    world.play([0, 0], "6");
    world.visit(0, "/");
    world.resign(1);
    world.set_offline(0, false);
    assert_eq!(
        world.tabs[0].news.last(),
        Some(&News::MoveRefused(Who::friend(Some("Asha"))))
    );
    world.reload(0);
    assert_eq!(
        (world.standings(0), world.view(0).awaiting()),
        (vec![Standing::NewResult], 1)
    );
    assert_eq!(
        world.view(0).reminder(world.now),
        Some(Reminder::Ended(code))
    );
    world.report(0, Event::Dismiss(code));
    world.reload(0);
    assert_eq!(
        (world.view(0).reminder(world.now), world.view(0).awaiting()),
        (None, 0)
    );
}

#[test]
fn fault_54_a_friend_who_leaves_raises_the_badge_and_keeps_their_name() {
    for is_over in [false, true] {
        let (mut world, code) = with_asha();
        world.introduce(0, "Ben");
        if is_over {
            world.resign(0);
        }
        world.close(1);
        world.report(0, Event::Remove(code));
        assert_eq!(
            world.server.pushes[0].friend.as_ref().unwrap().as_str(),
            "Ben"
        );
        assert_eq!(world.pushes(), told(&[Alert::Left]));
        world.visit(1, "/online");
        assert_eq!(world.view(1).awaiting(), 1);
        assert_eq!(world.view(1).seats[0].other(), Who::friend(Some("Ben")));
        assert_eq!(world.history(1)[0].friend.as_ref().unwrap().name, "Ben");
        world.visit(1, &code.join_path());
        assert_eq!(world.standings(1), [Standing::FriendLeft]);
        assert!(!world.server.stored(code).contains("Ben"));
    }
}

#[test]
fn fault_54_a_quick_match_lost_by_absence_is_pushed_and_shown_once() {
    let mut world = World::new(2);
    (0..2).for_each(|tab| world.search(tab));
    let (code, absent) = (world.code(0), usize::from(world.table(1).can_move()));
    world.introduce(absent, "Asha");
    world.play([0, 1], "12");
    world.close(absent);
    world.pass(61 * SECOND);
    world.act(1 - absent, Action::Claim);
    assert_eq!(world.pushes(), told(&[Alert::Ended]));
    world.visit(absent, "/");
    assert_eq!(
        world.view(absent).reminder(world.now),
        Some(Reminder::Ended(code))
    );
    world.visit(absent, &code.join_path());
    world.visit(absent, "/");
    assert_eq!(
        (
            world.standings(absent),
            world.view(absent).reminder(world.now)
        ),
        (vec![], None)
    );
}

#[test]
fn fault_58_whatever_was_asked_offline_is_sent_after_a_reload() {
    for other_tables in [0, 5] {
        let mut world = World::new(2);
        (0..other_tables).for_each(|_| _ = world.add_table("12"));
        let code = world.add_table("12");
        let do_offline = |world: &mut World, action| {
            world.visit(0, &code.join_path());
            world.set_offline(0, true);
            world.act(0, action);
            world.close(0);
            world.visit(0, "/online");
            assert!(
                world
                    .standings(0)
                    .contains(&Standing::Unsent { is_move: false })
            );
            world.set_offline(0, false);
        };
        world.act(1, Action::AskTakeBack);
        do_offline(&mut world, Action::AnswerTakeBack(true));
        assert_eq!(world.table(1).game.to_string(), "1");
        world.resign(1);
        do_offline(&mut world, Action::Rematch);
        assert_eq!(world.table(1).facts.rematch, [true, false]);
    }
}

#[test]
fn fault_58_a_request_for_a_seat_is_listed_with_its_answer() {
    let (mut world, code) = with_asha();
    world.visit(2, &code.join_path());
    world.set_offline(2, true);
    world.act(2, Action::AskSeat(Side::North));
    world.close(2);
    world.tabs[2].is_offline = false;
    world.visit(2, "/online");
    assert_eq!(world.standings(2), [Standing::AskingSeat]);
    world.act(0, Action::AnswerSeat(false));
    assert_eq!(
        world.standings(2),
        [Standing::Closed(ErrorCode::NotAllowed)]
    );
    assert_eq!(world.tabs[2].news.last(), Some(&News::SeatDeclined));
}

#[test]
fn fault_59_each_of_two_hundred_tables_shows_a_move_within_five_seconds() {
    let mut world = World::new(2);
    let codes: Vec<_> = (0..200).map(|_| world.add_table("")).collect();
    world.close(1);
    world.visit(1, "/online");
    world.network.latency = 400;
    for (&code, moved) in codes.iter().zip(1..=150) {
        world.visit(0, &code.join_path());
        world.pass(2 * SECOND);
        world.act(0, Action::Move(rules::Pit::ALL[0]));
        world.pass(5 * SECOND);
        assert_eq!(world.view(1).awaiting(), moved);
    }
    world.close(1);
    for code in &codes[150..] {
        world.visit(0, &code.join_path());
        world.pass(2 * SECOND);
        world.play([0, 0], "1");
    }
    world.visit(1, "/");
    world.pass(5 * SECOND);
    assert_eq!((world.view(1).awaiting(), world.socket_count(1)), (200, 1));
}

#[test]
fn fault_59_a_short_list_shows_a_used_invite_and_a_move_at_once() {
    let mut world = World::new(2);
    let code = world.invite(0);
    world.visit(0, "/online");
    world.visit(1, &code.join_path());
    assert_eq!(world.standings(0), [Standing::YourTurn]);
    world.visit(1, "/online");
    world.visit(0, &code.join_path());
    world.play([0, 0], "1");
    assert_eq!(world.standings(1), [Standing::YourTurn]);
}

#[test]
fn a_turn_that_comes_while_a_seat_moves_is_pushed_to_the_new_device() {
    let (mut world, code) = with_asha();
    world.visit(2, &code.join_path());
    world.act(2, Action::AskSeat(Side::North));
    world.act(0, Action::AnswerSeat(true));
    world.visit(2, "/");
    world.report(2, Event::Hidden(true));
    world.play([0, 0], "6");
    world.pass(HOUR);
    assert_eq!(world.pushes(), []);
    world.introduce(2, "Asha");
    assert_eq!(world.pushes(), told(&[Alert::YourTurn]));
}

#[test]
fn the_table_that_is_about_to_be_lost_is_listed_first() {
    let mut world = World::new(2);
    let old = world.add_table("12");
    world.pass(2 * DAY + HOUR);
    let new = world.add_table("12");
    world.visit(0, "/online");
    assert_eq!(world.view(0).waiting().collect::<Vec<_>>(), [old, new]);
}
