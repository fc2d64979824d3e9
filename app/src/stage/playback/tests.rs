use rules::{Rounds, Setup, Variant};

use super::*;
use crate::{save::Speed, stage::timing};

fn script(moves: &str, control: Control) -> Script {
    let game = Game::replay(Setup::STANDARD, moves).unwrap();
    Script {
        control,
        ..Script::new(game, Who::pair(None))
    }
}

/// The pit of each beat that `pit_of` picks, until the stage rests.
fn play_out(stage: &mut Stage, pit_of: fn(Beat) -> Option<Hole>) -> Vec<Hole> {
    std::iter::from_fn(|| stage.advance())
        .filter_map(pit_of)
        .collect()
}

fn aimed(beat: Beat) -> Option<Hole> {
    if let Beat::Aim(pit) = beat {
        Some(pit)
    } else {
        None
    }
}

fn lifted(beat: Beat) -> Option<Hole> {
    if let Beat::Lift(pit) = beat {
        Some(pit)
    } else {
        None
    }
}

fn far(pit: u8) -> Hole {
    Hole::Far(Pit::new(pit).unwrap())
}

#[test]
fn beats_end_on_the_games_position_and_move_no_resting_stone() {
    let games = [
        (
            Variant::Kalah,
            40,
            include_str!("../../../../tests/vectors/games.txt"),
        ),
        (
            Variant::Avalanche,
            6,
            include_str!("../../../../tests/vectors/avalanche-games.txt"),
        ),
        (
            Variant::Oware,
            6,
            include_str!("../../../../tests/vectors/oware-games.txt"),
        ),
    ];
    let games = games.into_iter().flat_map(|(variant, count, file)| {
        file.lines().take(count).map(move |line| (variant, line))
    });
    for ((variant, line), viewer) in games.zip(Side::BOTH.into_iter().cycle()) {
        let moves = line.split(' ').next().unwrap();
        let after = |plies: usize| Script {
            viewer,
            game: Game::replay(variant.setup(), &moves[..plies]).unwrap(),
            ..script("", Control::Near)
        };
        let mut shown = Stage::new(after(0));
        for plies in 1..=moves.len() {
            assert!(shown.follow(after(plies)));
            let mut before = shown.stones.places();
            while shown.advance().is_some() {
                let after = shown.stones.places();
                assert_eq!(after.len(), 48);
                let mut stayed = before
                    .iter()
                    .zip(&after)
                    .filter(|(a, b)| a.hole == b.hole && !a.held && !b.held);
                assert!(stayed.all(|(a, b)| a.slot == b.slot));
                before = after;
            }
            let counts: Vec<u8> = rules::Shape::SIX
                .holes()
                .map(|hole| shown.stones.count(hole) as u8)
                .collect();
            assert_eq!(counts, after(plies).game.seen_by(viewer).counts());
        }
        assert_eq!(shown.stones, Stage::new(after(moves.len())).stones);
    }
}

#[test]
fn an_undo_in_mid_sowing_jumps_and_leaves_nothing_queued() {
    let mut shown = Stage::new(script("", Control::Near));
    shown.follow(script("3621", Control::Near));
    (0..4).for_each(|_| assert!(shown.advance().is_some()));
    assert!(!shown.follow(script("", Control::Near)));
    assert_eq!(shown, Stage::new(script("", Control::Near)));
}

#[test]
fn only_moves_made_elsewhere_are_aimed_first() {
    for (control, pauses) in [(Control::Nobody, 4), (Control::Near, 2), (Control::Both, 0)] {
        let mut shown = Stage::new(script("", control));
        shown.follow(script("3621", control));
        assert_eq!(play_out(&mut shown, aimed).len(), pauses);
    }
}

#[test]
fn stepping_sows_one_move_on_and_jumps_over_more() {
    let mut shown = Stage::new(script("", Control::Stepping));
    shown.follow(script("36", Control::Stepping));
    assert!(!shown.is_busy());
    shown.follow(script("362", Control::Stepping));
    shown.advance();
    shown.follow(script("3621", Control::Stepping));
    assert_eq!(play_out(&mut shown, lifted), [far(1)]);
}

#[test]
fn a_turn_is_shown_when_its_last_sowing_is() {
    let mut shown = Stage::new(script("", Control::Near));
    shown.follow(script("3621", Control::Near));
    while !shown.is_turn_shown() {
        shown.advance();
    }
    assert_eq!(play_out(&mut shown, lifted), [far(2), far(1)]);
}

#[test]
fn fault_48_a_stage_that_is_far_behind_skips_to_the_last_turn() {
    let mut shown = Stage::new(script("", Control::Nobody));
    shown.follow(script("55", Control::Nobody));
    shown.follow(script("55256335461465256253454645", Control::Nobody));
    let last_turn = shown
        .script
        .game
        .plies()
        .chunk_by(|one, next| one.side == next.side)
        .last()
        .unwrap()
        .len();
    assert_eq!(play_out(&mut shown, lifted).len(), last_turn);
}

#[test]
fn a_replay_shows_the_whole_last_turn() {
    let mut shown = Stage::new(script("3621", Control::Both));
    shown.rewind();
    assert_eq!(play_out(&mut shown, aimed), [far(2), far(1)]);
}

/// A match against itself in which each side sows its first pit.
fn pallanguzhi_match() -> Game {
    let mut game = Game::new(
        Variant::Pallanguzhi
            .rules()
            .with_rounds(Rounds::Three)
            .setup(),
    );
    while let Some(pit) = game.sowings().map(|sowing| sowing.pit).min() {
        game.play(pit).unwrap();
    }
    game
}

#[test]
fn a_match_waits_on_each_refilled_board_until_the_player_goes_on() {
    let (game, base) = (pallanguzhi_match(), script("", Control::Near));
    let rounds = game.rounds();
    let mut shown = Stage::new(Script {
        game: game.prefix(0),
        ..base.clone()
    });
    let mut waits = 0;
    for plies in 1..=game.plies().len() {
        shown.follow(Script {
            game: game.prefix(plies),
            ..base.clone()
        });
        while shown.advance().is_some() {}
        if !shown.is_waiting() {
            continue;
        }
        waits += 1;
        // The opponent's first move is queued, and is not shown.
        shown.follow(Script {
            game: game.prefix(plies + 1),
            ..base.clone()
        });
        assert!(shown.advance().is_none() && shown.is_turn_shown() && shown.is_waiting());
        assert!(
            !shown.is_busy()
                && !shown.has_ended()
                && shown.turn().is_none()
                && shown.decided().is_none()
        );
        let board = rounds[waits].prefix(0).seen_by(Side::South);
        for hole in board.shape().holes() {
            let on_show = (shown.stones.count(hole), shown.stones.is_closed(hole));
            assert_eq!(on_show, (board[hole].into(), board.is_closed(hole)));
        }
        assert_eq!(shown.round(), waits + 1);
        shown.go_on();
        assert!(shown.is_busy());
    }
    assert!(waits == 2 && shown.has_ended());
}

#[test]
fn a_watcher_a_table_with_a_clock_and_a_game_that_has_been_given_up_do_not_wait() {
    let game = pallanguzhi_match();
    let game = game.prefix(game.rounds()[0].plies().len());
    let base = Script {
        game,
        ..script("", Control::Near)
    };
    assert!(Stage::new(base.clone()).is_waiting());
    let timed = Stage::new(Script {
        is_timed: true,
        ..base.clone()
    });
    assert_eq!(timed.turn(), Some(Side::North));
    assert!(
        !Stage::new(Script {
            control: Control::Nobody,
            ..base.clone()
        })
        .is_waiting()
    );
    assert!(
        Stage::new(Script {
            stopped: true,
            ..base
        })
        .has_ended()
    );
}

#[test]
fn nineteen_turns_in_twenty_are_shown_within_four_seconds() {
    let mut times = Vec::new();
    for line in include_str!("../../../../tests/vectors/pallanguzhi-games.txt").lines() {
        let game = Game::replay(
            Variant::Pallanguzhi.setup(),
            line.split(' ').next().unwrap(),
        )
        .unwrap();
        let mut shown = Stage::new(Script {
            game: game.clone(),
            ..script("", Control::Both)
        });
        shown.rewind_to(0);
        let mut turns = vec![0; game.plies().len()];
        while let Some(beat) = shown.advance() {
            turns[shown.shown().len() - 1] += timing::duration(&shown, beat, Speed::Normal);
        }
        let on_show = game
            .position()
            .shape()
            .holes()
            .map(|hole| shown.stones.count(hole) as u8);
        assert!(on_show.eq(game.seen_by(Side::South).counts()));
        times.extend(turns);
    }
    times.sort();
    let percentiles = [50, 95, 99, 100].map(|share| times[(times.len() - 1) * share / 100]);
    println!("{percentiles:?} of {}", times.len());
    assert!(percentiles[1] <= 4_000, "{percentiles:?}");
}

#[test]
fn on_the_clock_an_opponents_relay_takes_no_longer_than_the_increment() {
    let game = pallanguzhi_match();
    let longest = |is_timed, side| {
        let script = Script {
            is_timed,
            ..Script::new(game.clone(), [Who::You, Who::Computer])
        };
        let (mut stage, mut times) = (Stage::new(script), vec![0; game.plies().len()]);
        stage.rewind_to(0);
        while let Some(beat) = stage.advance() {
            times[stage.shown().len() - 1] += timing::duration(&stage, beat, Speed::Normal);
        }
        let counts = |ply: &Ply| ply.side == side && ply.sowing.next != Next::Over;
        let moves = game.plies().iter().zip(times);
        let times = moves.filter_map(|(ply, time)| counts(ply).then_some(time));
        times.max().unwrap()
    };
    assert!(longest(false, Side::North) > 3_000);
    assert!(longest(true, Side::North) <= 3_000);
    assert!(longest(true, Side::South) > 3_000);
}
