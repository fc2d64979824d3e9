use app::{
    online::{Event, News, Reminder, Standing},
    play::{Verdict, Who},
};
use protocol::{
    Ending, ErrorCode, Token,
    client::{Action, Connection, Phase},
    room::{Pace, Reaction},
};
use rules::Side;

use crate::{SECOND, WHOLE_GAME, world::World};

#[test]
fn an_invite_becomes_a_game_that_each_records_once() {
    let mut world = World::new(2);
    let code = world.invite(0);
    assert!(matches!(world.phase(0), Ok(Phase::Waiting)));
    world.visit(1, &code.join_path());
    world.play([0, 1], WHOLE_GAME);
    world.reload(0);
    assert!(matches!(world.phase(0), Ok(Phase::Over(Ending::PlayedOut))));
    let verdicts = |browser: usize| -> Vec<_> {
        world
            .history(browser)
            .iter()
            .map(|game| game.verdict)
            .collect()
    };
    assert_eq!(
        [verdicts(0), verdicts(1)],
        [[Verdict::Win], [Verdict::Loss]]
    );
    assert_eq!(world.standings(0), [Standing::Over]);
}

#[test]
fn moves_made_offline_show_at_once_and_arrive_when_the_network_does() {
    let (mut world, _) = World::friends(2);
    world.set_offline(0, true);
    world.play([0, 1], "36");
    world.pass(20 * SECOND);
    assert_eq!(world.seat(0).connection.unwrap(), Connection::Unreachable);
    assert_eq!(
        [0, 1].map(|tab| world.table(tab).game.to_string()),
        ["36", ""]
    );
    world.set_offline(0, false);
    assert_eq!(world.table(1).game.to_string(), "36");
}

#[test]
fn a_move_that_comes_too_late_is_taken_back_with_a_word() {
    let (mut world, _) = World::friends(2);
    world.play([0, 1], "12");
    world.set_offline(0, true);
    world.resign(1);
    world.play([0, 1], "4");
    world.set_offline(0, false);
    assert_eq!(world.table(0).game.to_string(), "12");
    assert_eq!(
        world.tabs[0].news.last(),
        Some(&News::MoveRefused(Who::friend(None)))
    );
}

#[test]
fn a_player_who_looks_away_stays_connected_and_is_called_back() {
    let (mut world, code) = World::at_pace(2, Pace::Clock);
    world.visit(1, "/learn");
    assert_eq!(
        world.view(1).reminder(world.now),
        Some(Reminder::UnderWay(code))
    );
    world.play([0, 0], "1");
    world.pass(120 * SECOND);
    assert_eq!(
        world.view(1).reminder(world.now),
        Some(Reminder::YourTurn(code))
    );
    assert_eq!(world.table(0).facts.connected, [true; 2]);
}

#[test]
fn a_table_out_of_sight_is_only_listened_to() {
    let (mut world, code) = World::friends(2);
    world.resign(0);
    world.visit(1, "/games");
    world.act(0, Action::Rematch);
    assert_eq!(
        world.view(1).reminder(world.now),
        Some(Reminder::RematchWanted(code))
    );
    world.pass(700 * SECOND);
    assert_eq!(
        (world.socket_count(1), world.view(1).is_engaged()),
        (1, false)
    );
    assert_eq!(world.table(0).facts.connected, [true, false]);
}

#[test]
fn another_room_waits_only_for_a_game_with_a_clock() {
    let (mut world, first) = World::at_pace(3, Pace::Clock);
    let second = world.invite(2);
    world.visit(1, &second.join_path());
    assert_eq!(
        (world.view(1).seat(second), world.view(1).game_under_way()),
        (None, Some(first))
    );
    world.report(1, Event::Leave);
    assert!(matches!(world.phase(1), Ok(Phase::Playing)));
    world.visit(1, &first.join_path());
    assert!(matches!(world.phase(1), Ok(Phase::Playing)));
    assert_eq!(world.standings(1).len(), 2);
}

#[test]
fn many_seats_are_held_latest_first_on_two_sockets() {
    let mut world = World::new(1);
    let mut codes = Vec::new();
    for _ in 0..40 {
        codes.insert(0, world.invite(0));
        world.pass(SECOND);
    }
    world.reload(0);
    let held: Vec<_> = world.view(0).tables().map(|seat| seat.code()).collect();
    assert_eq!((held, world.socket_count(0)), (codes, 2));
}

#[test]
fn a_second_tab_takes_the_seat_and_the_first_can_take_it_back() {
    let (mut world, code) = World::at_pace(2, Pace::Clock);
    let second = world.new_tab(0);
    assert_eq!(
        world.view(second).reminder(world.now),
        Some(Reminder::LeftOpen(code))
    );
    world.visit(second, &code.join_path());
    assert_eq!(world.phase(0), Err(ErrorCode::TakenOver));
    world.report(0, Event::Retry(code));
    assert_eq!(world.table(0).side, Some(Side::South));
    assert_eq!(world.phase(second), Err(ErrorCode::TakenOver));
}

#[test]
fn an_unknown_code_and_a_dropped_invite_leave_nothing_stored() {
    let mut world = World::new(1);
    world.visit(0, "/join/ZZZZZZ");
    assert_eq!(world.phase(0), Err(ErrorCode::UnknownCode));
    let code = world.invite(0);
    world.report(0, Event::Remove(code));
    assert_eq!(
        (&*world.tabs[0].address, world.socket_count(0)),
        ("/online", 0)
    );
    assert!(world.stored_seats(0).is_empty() && world.view(0).seats.is_empty());
}

#[test]
fn a_watcher_takes_the_seat_that_the_host_frees() {
    let (mut world, code) = World::friends(3);
    world.visit(2, &code.join_path());
    assert_eq!(world.table(2).side, None);
    world.act(0, Action::FreeSeat);
    assert_eq!(world.phase(1), Err(ErrorCode::SeatFreed));
    assert_eq!(world.table(2).side, Some(Side::North));
}

#[test]
fn an_invite_whose_code_is_taken_moves_to_another() {
    let taken = World::new(1).invite(0);
    let mut world = World::new(1);
    let tokens = [1, 2].map(|byte| Token::new([byte; 16]));
    world.server.pair(taken, tokens, world.now);
    world.invite(0);
    assert_eq!(world.seat(0).table, None);
    world.pass(SECOND);
    assert!(matches!(world.phase(0), Ok(Phase::Waiting)) && world.code(0) != taken);
    assert_eq!(world.stored_seats(0), [world.code(0)]);
}

#[test]
fn strangers_are_matched_from_any_screen_and_one_who_is_stood_up_searches_again() {
    let mut world = World::new(2);
    world.search(0);
    assert_eq!(world.view(0).reminder(world.now), Some(Reminder::Searching));
    world.search(1);
    assert_eq!(world.code(0), world.code(1));
    let patient = usize::from(world.table(0).can_move());
    world.pass(31 * SECOND);
    assert_eq!(world.tabs[patient].news, [News::Matched, News::Requeued]);
    assert_eq!(world.tabs[patient].address, "/online");
    assert!(world.view(patient).search.is_some() && world.stored_seats(patient).is_empty());
}

#[test]
fn a_reaction_names_its_sender_as_each_calls_them() {
    let (mut world, _) = World::friends(2);
    world.tabs[0].news.clear();
    world.act(0, Action::React(Reaction::Hello));
    let heard = [Who::You, Who::friend(None)].map(|who| [News::Reaction(who, Reaction::Hello)]);
    assert_eq!([&world.tabs[0].news, &world.tabs[1].news], heard.each_ref());
}

#[test]
fn fault_39_a_hidden_page_leaves_the_queue_and_rejoins_when_it_is_seen() {
    let mut world = World::new(2);
    world.search(0);
    world.report(0, Event::Hidden(true));
    world.search(1);
    world.pass(10 * SECOND);
    assert!(world.view(0).is_searching() && world.view(1).is_searching());
    world.report(0, Event::Hidden(false));
    assert_eq!(world.code(0), world.code(1));
}
