//! Stories of friends who come and go.

use app::{
    online::{Event, News, SeatPhase, Standing},
    play::Who,
};
use protocol::{
    ErrorCode,
    client::{Action, TableAction},
};
use referee::room::Tidings;
use rules::Side;

use crate::{DAY, SECOND, world::World};

/// To whom each push since the last look went, and what it told.
fn pushes(world: &mut World) -> Vec<(String, Tidings)> {
    let sent = world.server.pushes.drain(..);
    sent.map(|push| (push.to.endpoint, push.tidings)).collect()
}

#[test]
fn a_turn_is_pushed_once_and_only_to_one_who_is_not_looking() {
    let (mut world, _) = World::friends(2);
    world.introduce(1, "Asha");
    world.play([0, 1], "12");
    assert_eq!(pushes(&mut world), []);
    world.report(1, Event::Hidden(true));
    world.play([0, 0], "26");
    assert_eq!(pushes(&mut world), [("Asha".into(), Tidings::YourTurn)]);
    world.close(1);
    world.act(0, Action::Resign);
    world.act(0, Action::Rematch);
    let told: Vec<_> = pushes(&mut world).into_iter().map(|push| push.1).collect();
    assert_eq!(told, [Tidings::Ended, Tidings::WantsAnother]);
}

#[test]
fn thirty_tables_are_listed_from_one_request_with_those_that_wait_first() {
    let mut world = World::new(2);
    for number in 0..30 {
        let code = world.invite(0);
        world.visit(1, &code.join_path());
        if number % 3 == 0 {
            world.close(1);
            world.play([0, 0], "1");
        }
        world.pass(SECOND);
    }
    world.close(1);
    let before = world.server.meter;
    world.visit(1, "/");
    let after = world.server.meter;
    assert_eq!(
        (
            after.syncs - before.syncs,
            after.upgrades - before.upgrades,
            after.rows - before.rows
        ),
        (1, 0, 0)
    );
    assert_eq!(
        world.standings(1),
        [vec![Standing::YourTurn; 10], vec![Standing::TheirTurn; 20]].concat()
    );
    assert_eq!(world.view(1).awaiting(), 10);
}

#[test]
fn a_missed_turn_is_shown_once() {
    let (mut world, code) = World::friends(2);
    world.close(1);
    world.play([0, 0], "36");
    world.visit(1, "/online");
    let has_missed = |world: &World| world.view(1).seat(code).unwrap().has_missed_a_turn();
    assert!(has_missed(&world));
    world.visit(1, &code.join_path());
    assert!(has_missed(&world));
    world.reload(1);
    assert!(!has_missed(&world));
}

#[test]
fn a_take_back_needs_the_friends_leave_and_marks_the_game() {
    let (mut world, _) = World::friends(2);
    world.play([0, 1], "12");
    for accepts in [false, true] {
        world.play([0, 1], if accepts { "45" } else { "" });
        world.act_at_table(1, TableAction::AskTakeBack);
        world.act_at_table(0, TableAction::AnswerTakeBack(accepts));
    }
    assert_eq!(world.live(1).table.game.to_string(), "124");
    assert_eq!(
        world.tabs[1].news,
        [News::TakeBackDeclined(Who::friend(None)), News::TakenBack]
    );
    world.act(1, Action::Resign);
    assert!(
        world
            .storages
            .iter()
            .all(|storage| storage.history[0].assisted)
    );
}

#[test]
fn a_watcher_gets_their_seat_on_the_friends_word_days_later() {
    let (mut world, code) = World::friends(3);
    world.close(0);
    world.visit(2, &code.join_path());
    world.act_at_table(2, TableAction::AskSeat(Side::North));
    (1..3).for_each(|tab| world.close(tab));
    world.pass(2 * DAY);
    world.visit(0, &code.join_path());
    world.act_at_table(0, TableAction::AnswerSeat(true));
    (1..3).for_each(|tab| world.visit(tab, "/online"));
    assert_eq!(
        [1, 2].map(|tab| world.standings(tab)),
        [
            [Standing::Closed(ErrorCode::SeatMoved)],
            [Standing::TheirTurn]
        ]
    );
}

#[test]
fn tables_that_are_handed_over_leave_the_old_device() {
    let (mut world, code) = World::friends(3);
    world.invite(0);
    let seats = world
        .view(0)
        .tables()
        .map(|seat| seat.saved.clone())
        .collect();
    world.report(2, Event::Receive(seats));
    assert_eq!(world.standings(2), [Standing::YourTurn, Standing::Inviting]);
    assert_eq!(world.phase(0), SeatPhase::TurnedAway(ErrorCode::SeatMoved));
    world.visit(2, &code.join_path());
    world.play([2, 1], "12");
    assert_eq!(world.live(1).table.game.to_string(), "12");
}

#[test]
fn erasing_offline_deletes_the_name_and_the_address_once_the_network_is_back() {
    let (mut world, code) = World::friends(2);
    world.introduce(1, "Asha");
    let stored = |world: &World| world.server.rooms[&code].stored.clone().unwrap();
    assert_eq!(stored(&world).matches("Asha").count(), 2);
    world.set_offline(1, true);
    world.report(1, Event::RemoveAll);
    world.reload(1);
    world.set_offline(1, false);
    world.pass(20 * SECOND);
    assert!(!stored(&world).contains("Asha") && world.storages[1].seats.is_empty());
    assert_eq!(world.standings(0), [Standing::FriendLeft]);
    world.report(0, Event::Remove(code));
    assert!(world.server.record(code).is_none());
}

#[test]
fn an_arrival_and_each_turn_chime_once() {
    let (mut world, _) = World::friends(2);
    world.play([0, 1], "361");
    assert_eq!([0, 1].map(|tab| world.tabs[tab].chimes), [2, 1]);
}
