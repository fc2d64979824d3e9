//! A club's tournaments.

use app::online::{ClubAction, News};
use protocol::{
    Ending, ErrorCode,
    client::{Action, Phase},
    club::{GamePlace, Request},
    room::{ClubGame, Pace},
};
use rules::Side;
use tournament::Score;

use crate::{DAY, HOUR, SECOND, world::World};

/// An organiser who does not play, and two who are at the first game of round one.
fn pair(pace: Pace) -> (World, GamePlace) {
    let (mut world, _) = World::club(3, 3, pace);
    world.ask(0, Request::SitOut { sits_out: true });
    world.start_round(false);
    let place = GamePlace(world.last_round().unwrap(), 0, 0);
    (world, place)
}

fn win_for(world: &World, tab: usize) -> Option<Score> {
    Some(if world.table(tab).side == Some(Side::South) {
        Score::FirstWins
    } else {
        Score::SecondWins
    })
}

#[test]
fn a_pairing_is_two_games_with_the_start_swapped_and_leaves_no_table_behind() {
    let (mut world, place) = pair(Pace::Clock);
    let starts = world.table(1).can_move();
    world.beat([1, 2]);
    world.act(1, Action::Rematch);
    assert!(!world.is_at_board(1) && world.table(2).facts.rematch == [false; 2]);
    (1..3).for_each(|tab| world.go_to_board(tab));
    assert_ne!(world.table(1).can_move(), starts);
    // The clock decides this one.
    world.play([1, 2], "12");
    let loser = (1..3).find(|&tab| world.table(tab).can_move()).unwrap();
    world.pass(310 * SECOND);
    assert_eq!(
        world.points(),
        if loser == 2 {
            [(2, 4), (3, 0)]
        } else {
            [(2, 2), (3, 2)]
        }
    );
    world.go_to_club(1);
    assert_eq!(
        (
            world.standings(1),
            world.history(1).len(),
            world.socket_count(1)
        ),
        (vec![], 2, 1)
    );

    world.ask(0, Request::Recall { place });
    assert!(
        world.tabs[0].address.starts_with("/review?moves=12&end="),
        "{}",
        world.tabs[0].address
    );
}

#[test]
fn the_absent_are_left_out_and_the_late_join_the_next_round() {
    let (mut world, code) = World::club(5, 4, Pace::Clock);
    world.close(3);
    world.visit(2, "/review");
    world.start_round(false);
    assert_eq!((0..3).filter(|&tab| world.is_at_board(tab)).count(), 2);
    let bye = (0..3).find(|&tab| !world.is_at_board(tab)).unwrap();
    assert_eq!(world.tabs[bye].news, [News::FreeRound]);
    world.join(4, code, "Late");
    assert!(!world.is_at_board(4));
    let round = world.last_round().unwrap();
    world.ask(0, Request::EndRound { round });
    world.start_round(false);
    assert!([0, 1, 2, 4].into_iter().all(|tab| world.is_at_board(tab)));
    assert_eq!(
        Vec::from_iter(world.points().iter().map(|row| row.0)),
        [1, 2, 3, 5]
    );
}

#[test]
fn a_second_tap_and_a_lost_answer_start_one_round() {
    let (mut world, _) = World::club(4, 4, Pace::Relaxed);
    world.network.latency = 100;
    let (id, start) = (
        world.club_view(0).code.id(),
        Request::StartRound {
            after: None,
            with_absent: false,
        },
    );
    world.report(
        0,
        app::online::Event::InClub(id, ClubAction::Ask(start.clone())),
    );
    world.pass(150);
    world.network.kill_sockets_of(0);
    world.pass(10 * SECOND);
    let round = world.last_round().unwrap();
    world.ask(0, Request::EndRound { round });
    world.ask(0, start);
    assert_eq!((world.last_round(), round.1), (Some(round), 0));
}

#[test]
fn a_round_that_could_not_be_started_does_not_start_later() {
    let (mut world, _) = World::club(2, 2, Pace::Relaxed);
    world.set_offline(0, true);
    world.start_round(true);
    world.pass(30 * SECOND);
    world.set_offline(0, false);
    assert_eq!(
        (world.last_round(), world.tabs[0].news.last()),
        (None, Some(&News::ClubRefused(ErrorCode::Unavailable)))
    );
}

#[test]
fn a_round_takes_players_from_their_friendly_game_against_the_clock() {
    let (mut world, _) = World::club(3, 3, Pace::Clock);
    world.ask(0, Request::SitOut { sits_out: true });
    world.ask(1, Request::Offer { to: 3 });
    world.go_to_board(2);
    world.play([1, 2], "12");
    world.start_round(false);
    assert!((1..3).all(
        |tab| world.table(tab).facts.club_game == Some(ClubGame::Tournament)
            && world.is_at_board(tab)
    ));
    assert_eq!(world.standings(1).len(), 1);
    world.pass(HOUR);
    assert!(world.history(1).is_empty() && world.go_to_club(0).ranking()[0].1 == 0);
}

#[test]
fn calling_a_game_off_or_leaving_loses() {
    let (mut world, _) = pair(Pace::Relaxed);
    world.resign(1);
    assert_eq!(world.points(), [(2, 0), (3, 2)]);
    world.go_to_club(2);
    world.in_club(2, ClubAction::Leave);
    assert_eq!(world.points(), [(2, 2), (3, 2)]);
    assert!(world.seen(0).tables.is_empty());
}

#[test]
fn ending_a_round_stops_its_games_but_one_that_had_ended_still_counts() {
    let (mut world, place) = pair(Pace::Clock);
    world.ask(0, Request::EndRound { round: place.0 });
    let table = world.table(1);
    assert!(
        matches!(table.phase, Phase::Over(Ending::CalledOff(_)))
            && table.facts.club_game == Some(ClubGame::Stopped)
    );
    assert_eq!(world.points(), [(2, 0), (3, 0)]);

    let (mut world, place) = pair(Pace::Clock);
    world.server.call_loss = 100;
    world.beat([1, 2]);
    world.ask(0, Request::EndRound { round: place.0 });
    world.restart_server();
    world.server.call_loss = 0;
    world.pass(60 * SECOND);
    assert_eq!(world.points(), [(2, 2), (3, 0)]);
}

#[test]
fn the_organisers_result_holds_against_a_late_report_and_a_cleared_one_is_played_again() {
    let (mut world, place) = pair(Pace::Relaxed);
    let score = win_for(&world, 2);
    world.server.call_loss = 100;
    world.beat([1, 2]);
    world.ask(0, Request::SetScore { place, score });
    world.server.call_loss = 0;
    world.pass(60 * SECOND);
    assert_eq!(world.points(), [(2, 0), (3, 2)]);

    world.ask(0, Request::SetScore { place, score: None });
    world.beat([1, 2]);
    assert_eq!(world.points(), [(2, 2), (3, 0)]);
    world.ask(1, Request::SetScore { place, score });
    assert_eq!(world.points(), [(2, 2), (3, 0)]);
}

#[test]
fn finishing_leads_from_the_tournaments_tables_to_the_podium_and_from_nowhere_else() {
    let (mut world, _) = World::club(5, 5, Pace::Relaxed);
    for tab in [0, 3, 4] {
        world.ask(tab, Request::SitOut { sits_out: true });
    }
    world.start_round(false);
    world.beat([1, 2]);
    world.visit(2, "/games");
    let to = world.seen(4).own_id().unwrap();
    world.ask(3, Request::Offer { to });
    world.go_to_board(3);
    let addresses = |world: &World| [1, 2, 3].map(|tab| world.tabs[tab].address.clone());
    let ([table, games, friendly], round) = (addresses(&world), world.last_round().unwrap());
    assert!(table.starts_with("/join/") && friendly.starts_with("/join/"));

    world.ask(0, Request::Finish { round });
    let club = world.club_view(0).code.path();
    assert_eq!(addresses(&world), [club, games, friendly]);
    assert_eq!(world.history(1).len(), 1);
}

#[test]
fn over_weeks_everyone_meets_everyone_and_the_club_keeps_the_tournament() {
    let (mut world, code) = World::club(4, 4, Pace::Relaxed);
    for _ in 0..3 {
        (0..4).for_each(|tab| world.close(tab));
        world.pass(7 * DAY);
        world.visit(0, &code.path());
        world.start_round(true);
        world.pass(DAY);
        (1..4).for_each(|tab| world.visit(tab, "/"));
        for _ in 0..2 {
            (0..4).for_each(|tab| world.go_to_board(tab));
            for pair in [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]] {
                if world.code(pair[0]) == world.code(pair[1]) {
                    world.beat(pair);
                }
            }
        }
    }
    assert_eq!(world.points(), [(1, 12), (2, 8), (3, 4), (4, 0)]);
    world.start_round(true);
    assert_eq!(
        world.tabs[0].news.last(),
        Some(&News::ClubRefused(ErrorCode::NoMoreRounds))
    );

    // One that is finished with no result was a mistake, and is dropped.
    for _ in 0..2 {
        let round = world.last_round().unwrap();
        world.ask(0, Request::Finish { round });
        world.start_round(true);
    }
    let club = world.go_to_club(3);
    assert_eq!(
        (
            club.past.len(),
            club.past[0].rounds.rounds().len(),
            club.ranking()[0].1
        ),
        (1, 3, 12)
    );
}
