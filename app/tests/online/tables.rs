//! Stories of friends who come and go.

use app::{
    online::{Event, News, Standing},
    play::Who,
};
use protocol::{ErrorCode, client::Action};
use referee::room::Alert;
use rules::Side;

use crate::{DAY, SECOND, world::World};

#[test]
fn a_turn_is_pushed_once_and_only_to_one_who_is_not_looking() {
    let (mut world, _) = World::friends(2);
    world.introduce(1, "Asha");
    world.play([0, 1], "12");
    assert_eq!(world.pushes(), []);
    world.report(1, Event::Hidden(true));
    world.play([0, 0], "26");
    assert_eq!(world.pushes(), [("Asha".into(), Alert::YourTurn)]);
    world.close(1);
    world.resign(0);
    world.act(0, Action::Rematch);
    let told: Vec<_> = world.pushes().into_iter().map(|push| push.1).collect();
    assert_eq!(told, [Alert::Ended, Alert::WantsAnother]);
}

#[test]
fn a_missed_turn_is_shown_once() {
    let (mut world, code) = World::friends(2);
    world.close(1);
    world.play([0, 0], "36");
    world.visit(1, "/online");
    let has_missed = |world: &World| world.view(1).seat(code).unwrap().has_missed_a_turn;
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
        world.act(1, Action::AskTakeBack);
        world.act(0, Action::AnswerTakeBack(accepts));
    }
    assert_eq!(world.table(1).game.to_string(), "124");
    assert_eq!(
        world.tabs[1].news,
        [News::TakeBackDeclined(Who::friend(None)), News::TakenBack]
    );
    world.resign(1);
    assert!((0..2).all(|tab| world.history(tab)[0].assisted));
}

#[test]
fn a_watcher_gets_their_seat_on_the_friends_word_days_later() {
    let (mut world, code) = World::friends(3);
    world.close(0);
    world.visit(2, &code.join_path());
    world.act(2, Action::AskSeat(Side::North));
    (1..3).for_each(|tab| world.close(tab));
    world.pass(2 * DAY);
    world.visit(0, &code.join_path());
    world.act(0, Action::AnswerSeat(true));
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
fn erasing_offline_deletes_the_name_and_the_address_once_the_network_is_back() {
    let (mut world, code) = World::friends(2);
    world.introduce(1, "Asha");
    let stored = |world: &World| world.server.stored(code).to_owned();
    assert_eq!(stored(&world).matches("Asha").count(), 2);
    world.set_offline(1, true);
    world.erase_everything(1);
    world.reload(1);
    world.set_offline(1, false);
    world.pass(20 * SECOND);
    assert!(!stored(&world).contains("Asha") && world.stored_seats(1).is_empty());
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
