//! A club's friendly games.

use app::online::{ClubAction, News, Standing};
use protocol::{
    ErrorCode,
    client::Action,
    club::{MemberId, Request},
    room::Pace,
};
use referee::room::Alert;

use crate::{DAY, HOUR, SECOND, WHOLE_GAME, world::World};

fn ranking(world: &mut World, tab: usize) -> Vec<(MemberId, u32)> {
    let club = world.go_to_club(tab);
    club.ranking()
        .iter()
        .map(|(member, points)| (member.id, *points))
        .collect()
}

#[test]
fn an_offer_is_an_ordinary_table_whose_every_game_counts() {
    let (mut world, _) = World::club(3, 3, Pace::Relaxed);
    (0..2).for_each(|_| world.ask(0, Request::Offer { to: 2 }));
    assert!(world.is_at_board(0) && !world.is_at_board(1));
    assert_eq!(
        (world.standings(1), &world.tabs[1].news[..]),
        (vec![Standing::YourTurn], &[News::ClubTable][..])
    );
    world.go_to_board(1);
    world.play([0, 1], "1");
    world.act(1, Action::AskTakeBack);
    world.act(0, Action::AnswerTakeBack(true));
    world.play([0, 1], WHOLE_GAME);
    (0..2).for_each(|tab| world.act(tab, Action::Rematch));
    world.beat([1, 0]);
    assert_eq!(ranking(&mut world, 2), [(2, 4), (1, 0), (3, 0)]);
    assert_eq!(
        world.history(0)[0].friend.as_ref().unwrap().name,
        "Child 01"
    );

    let club = world.seen(2);
    let review = app::play::link::club_review_path(&club, &club.games[0]).unwrap();
    assert!(
        review.contains(WHOLE_GAME) && !review.contains("Child"),
        "{review}"
    );
}

#[test]
fn only_an_offer_can_be_declined_and_that_gives_no_points() {
    let (mut world, _) = World::club(4, 4, Pace::Relaxed);
    world.ask(0, Request::Offer { to: 2 });
    world.go_to_board(1);
    (2..4).for_each(|tab| world.in_club(tab, ClubAction::Seek(true)));
    let can_decline = |world: &World| [0, 1, 2, 3].map(|tab| world.table(tab).can_decline());
    assert_eq!(can_decline(&world), [false, true, false, false]);
    world.act(1, Action::Concede { calls_off: true });
    assert_eq!(can_decline(&world), [false; 4]);
    world.act(3, Action::Concede { calls_off: true });
    let is_declined = [0, 1, 2, 3].map(|tab| world.table(tab).is_declined());
    assert_eq!(is_declined, [true, true, false, false]);
    assert!(!world.is_at_board(0) && world.history(0).is_empty());
    assert!(
        ranking(&mut world, 0)
            .iter()
            .all(|&(_, points)| points == 0)
    );
}

#[test]
fn a_member_who_is_away_is_pushed_and_one_who_comes_at_once_is_not() {
    let (mut world, _) = World::club(2, 2, Pace::Relaxed);
    (0..2).for_each(|tab| world.introduce(tab, ["host", "guest"][tab]));
    world.close(1);
    world.ask(0, Request::Offer { to: 2 });
    world.pass(60 * SECOND);
    assert_eq!(world.pushes(), [("guest".into(), Alert::Booked)]);
    // The push leads to the table, of which this browser has not heard yet.
    world.visit(1, &world.code(0).join_path());
    assert!(world.is_at_board(1) && world.table(1).can_move());
}

#[test]
fn a_member_watches_with_the_names_and_a_projector_stores_nothing() {
    let (mut world, code) = World::club(4, 4, Pace::Relaxed);
    world.ask(1, Request::Offer { to: 3 });
    world.go_to_board(2);
    world.visit(3, &world.seen(3).tables[0].code.join_path());
    world.visit(0, &app::online::club_path(code, true));
    world.play([1, 2], "12");
    let table = world.table(3);
    assert_eq!(
        (
            table.side,
            table.game.to_string(),
            table.facts.people[1].name.as_str()
        ),
        (None, "12".into(), "Child 02")
    );
    assert_eq!(world.view(0).boards[0].1.game.to_string(), "12");
    assert!(world.stored_seats(0).is_empty());
    world.resign(1);
    assert_eq!((world.view(0).boards.len(), world.socket_count(0)), (0, 1));
}

#[test]
fn play_now_pairs_those_who_wait_and_avoids_the_last_opponent() {
    let (mut world, _) = World::club(3, 3, Pace::Clock);
    let seek = |world: &mut World, tab| {
        world.go_to_club(tab);
        world.in_club(tab, ClubAction::Seek(true));
    };
    seek(&mut world, 0);
    assert_eq!(world.seen(2).presence.seeking, [1]);
    seek(&mut world, 1);
    world.beat([0, 1]);
    (0..3).for_each(|tab| seek(&mut world, tab));
    assert!(world.code(0) == world.code(2) && world.club_view(1).is_seeking);

    // With nobody else to be had, the two meet again.
    world.beat([0, 2]);
    world.in_club(1, ClubAction::Seek(false));
    [0, 2].into_iter().for_each(|tab| seek(&mut world, tab));
    assert!(!world.is_at_board(0));
    world.pass(16 * SECOND);
    assert!(world.is_at_board(0) && world.code(0) == world.code(2));
}

#[test]
fn who_is_here_follows_the_screen_the_lock_and_a_dead_network() {
    let (mut world, _) = World::club(4, 4, Pace::Relaxed);
    world.visit(1, "/puzzles");
    world.report(2, app::online::Event::Hidden(true));
    world.die(3);
    world.pass(60 * SECOND);
    assert_eq!(world.seen(0).presence.here, [1, 2, 3]);
    world.pass(HOUR);
    assert_eq!(world.seen(0).presence.here, [1]);
}

#[test]
fn a_member_has_at_most_twelve_offers_unfinished_until_their_rooms_expire() {
    let (mut world, code) = World::club(14, 14, Pace::Relaxed);
    for to in 2..=14 {
        world.go_to_club(0);
        world.ask(0, Request::Offer { to });
    }
    assert_eq!(
        world.tabs[0].news.last(),
        Some(&News::ClubRefused(ErrorCode::TooManyTables))
    );
    assert_eq!(world.seen(0).tables.len(), 12);
    (0..14).for_each(|tab| world.close(tab));
    world.pass(130 * DAY);
    world.visit(0, &code.path());
    assert!(world.seen(0).tables.is_empty());
}

#[test]
fn a_table_whose_code_is_taken_gets_another() {
    let code_in = |world: &mut World| {
        world.server.call_time = 100;
        world.report(
            0,
            app::online::Event::InClub(
                world.club_view(0).code.id(),
                ClubAction::Ask(Request::Offer { to: 2 }),
            ),
        );
    };
    let [(mut first, _), (mut second, _)] = [(); 2].map(|()| World::club(2, 2, Pace::Relaxed));
    code_in(&mut first);
    first.pass(SECOND);
    code_in(&mut second);
    second.server.pair(
        first.code(0),
        [1, 2].map(|byte| protocol::Token::new([byte; 16])),
        second.now,
    );
    second.pass(SECOND);
    assert!(second.is_at_board(0) && second.code(0) != first.code(0));
}
