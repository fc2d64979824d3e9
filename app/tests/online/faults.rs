//! What players met in the first release. Fault 48 is the stage's, and is tested there.

use app::{
    online::{Event, News, Standing},
    play::Verdict,
};
use protocol::{
    Ending, ErrorCode,
    client::{Action, Phase},
    room::Pace,
};
use referee::room::Alert;
use rules::Side;

use crate::{DAY, SECOND, world::World};

#[test]
fn fault_40_an_unsent_move_outlives_a_reload_and_goes_from_any_screen() {
    let (mut world, _) = World::friends(2);
    world.set_offline(0, true);
    world.play([0, 0], "36");
    world.reload(0);
    assert_eq!(world.table(0).game.to_string(), "36");
    assert_eq!(world.standings(0), [Standing::Unsent { is_move: true }]);
    world.close(0);
    world.tabs[0].is_offline = false;
    world.visit(0, "/learn");
    assert_eq!(world.table(1).game.to_string(), "36");
    assert_eq!(world.standings(0), [Standing::TheirTurn]);
}

#[test]
fn fault_41_the_friend_reads_that_a_dropped_invite_was_withdrawn() {
    let mut world = World::new(2);
    let code = world.invite(0);
    world.report(0, Event::Remove(code));
    world.visit(1, &code.join_path());
    assert_eq!(world.phase(1), Err(ErrorCode::Withdrawn));
}

#[test]
fn fault_42_a_host_who_closed_the_app_or_searches_learns_that_the_friend_came() {
    let mut world = World::new(2);
    let code = world.invite(0);
    world.introduce(0, "नानी");
    world.close(0);
    world.pass(DAY);
    world.visit(1, &code.join_path());
    assert_eq!(world.table(1).facts.connected, [false, true]);
    assert_eq!(world.server.pushes[0].alert, Alert::Joined);
    world.visit(0, "/");
    assert_eq!(world.view(0).awaiting(), 1);

    let code = world.invite(0);
    world.search(0);
    world.tabs[0].news.clear();
    world.visit(1, &code.join_path());
    assert!(matches!(world.tabs[0].news[..], [News::Joined(_)]));
}

#[test]
fn fault_43_a_request_for_another_game_waits_between_friends_and_can_be_withdrawn() {
    let (mut world, code) = World::friends(2);
    world.resign(0);
    world.act(0, Action::Rematch);
    world.act(0, Action::WithdrawRematch);
    assert_eq!(world.standings(1), [Standing::Over]);
    world.act(0, Action::Rematch);
    (0..2).for_each(|tab| world.close(tab));
    world.pass(5 * DAY);
    world.visit(1, "/online");
    assert_eq!(world.standings(1), [Standing::Asked]);
    world.visit(1, &code.join_path());
    world.act(1, Action::Rematch);
    world.visit(0, "/online");
    assert_eq!(world.standings(0), [Standing::TheirTurn]);
}

#[test]
fn fault_43_between_strangers_it_lapses() {
    let mut world = World::new(2);
    (0..2).for_each(|tab| world.search(tab));
    world.play([0, 1], "12");
    world.resign(0);
    world.act(0, Action::Rematch);
    world.search(0);
    world.act(1, Action::Rematch);
    assert!(matches!(world.phase(1), Ok(Phase::Over(_))));
}

#[test]
fn fault_44_a_confirmation_that_a_move_has_overtaken_is_not_carried_out() {
    for confirmed in [0, 1] {
        let (mut world, _) = World::friends(2);
        world.play([0, 1], "1");
        world.set_offline(0, true);
        match confirmed {
            0 => world.act(0, Action::Concede { calls_off: true }),
            _ => world.act(0, Action::FreeSeat),
        }
        world.play([1, 1], "2");
        world.set_offline(0, false);
        assert_eq!(world.table(1).phase, Phase::Playing);
        assert_eq!(world.tabs[0].news.last(), Some(&News::Overtaken));
    }
}

#[test]
fn fault_45_the_absent_player_gets_the_result_and_keeps_it_when_the_room_has_gone() {
    let (mut world, code) = World::friends(2);
    world.play([0, 1], "12");
    (0..2).for_each(|tab| world.close(tab));
    world.pass(3 * DAY);
    world.reload(1);
    world.act(1, Action::Claim);
    world.visit(0, "/online");
    assert_eq!(world.standings(0), [Standing::NewResult]);
    assert_eq!(world.history(0)[0].verdict, Verdict::Loss);
    (0..2).for_each(|tab| world.close(tab));
    world.pass(70 * DAY);
    world.visit(0, &code.join_path());
    assert_eq!(
        world.standings(0),
        [Standing::Closed(ErrorCode::UnknownCode)]
    );
    let last = world.view(0).seat(code).unwrap().table.clone().unwrap();
    assert_eq!(last.phase, Phase::Over(Ending::Claimed(Side::North)));
}

#[test]
fn fault_46_a_freed_guest_can_only_watch() {
    let (mut world, code) = World::friends(3);
    world.act(0, Action::FreeSeat);
    world.reload(1);
    assert!(matches!(world.phase(0), Ok(Phase::Waiting)));
    world.visit(2, &code.join_path());
    assert_eq!(world.table(1).side, None);
}

#[test]
fn fault_47_neither_a_wrong_code_nor_a_reload_ends_something_else() {
    let (mut world, code) = World::at_pace(3, Pace::Clock);
    world.search(2);
    world.visit(2, "/join/ZZZZZZ");
    assert!(world.view(2).is_searching());

    world.visit(1, "/learn");
    let rooms = world.view(1).engagements().rooms;
    world.reload(1);
    world.report(1, Event::Rejoin(rooms));
    world.pass(60 * SECOND);
    assert_eq!(world.view(1).game_under_way(), Some(code));
    assert_eq!(world.table(0).facts.connected, [true; 2]);
}

#[test]
fn a_move_that_meets_a_spent_quota_is_sent_when_that_is_renewed() {
    let (mut world, _) = World::friends(2);
    world.set_offline(0, true);
    world.play([0, 0], "3");
    world.tabs[0].is_offline = false;
    world.is_quota_spent = true;
    world.pass(60 * SECOND);
    assert_eq!(world.phase(0), Err(ErrorCode::QuotaSpent));
    world.is_quota_spent = false;
    world.pass(DAY);
    assert_eq!(world.table(1).game.to_string(), "3");
}
