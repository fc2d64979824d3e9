//! What holds for any tournament, tried on seeded ones with late-comers and absentees.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};
use tournament::{Error, MOST_ROUNDS, Player, Score, Standing, Tournament};

const SAMPLE: &str = include_str!("samples/tournament-1.json");

fn first(count: usize) -> Vec<Player> {
    (0..count as Player).collect()
}

fn row(cup: &Tournament, player: Player) -> Standing {
    let rows = cup.standings_with(&[player]);
    *rows.iter().find(|row| row.player == player).unwrap()
}

/// Starts a round, checks what holds for every round, and gives its games random scores.
fn play(cup: &mut Tournament, present: &[Player], rng: &mut Rng) -> Result<(), Error> {
    let before = cup.clone();
    let started = cup.start_round(present, rng.random());
    assert_eq!(started, before.check_round(present));
    started?;

    let (number, round) = (before.rounds().len(), cup.rounds().last().unwrap().clone());
    let mut seated = round.players();
    seated.sort();
    assert_eq!(seated, present);
    for &one in &round.resting {
        let has_met = |&other: &Player| one == other || before.have_met(one, other);
        assert!(round.bye.is_none() && round.resting.iter().all(has_met));
    }
    for (index, pairing) in round.pairings.iter().enumerate() {
        assert!(!before.have_met(pairing.players[0], pairing.players[1]));
        for game in 0..2 {
            let score =
                [Score::FirstWins, Score::SecondWins, Score::Draw][rng.random_range(0..5) / 2];
            cup.set_score(number, index, game, Some(score)).unwrap();
        }
    }
    Ok(())
}

fn start_balance(cup: &Tournament, player: Player) -> i32 {
    let pairings = cup.rounds().iter().flat_map(|round| &round.pairings);
    pairings
        .map(|pairing| pairing.players.map(|seated| i32::from(seated == player)))
        .map(|[first, second]| first - second)
        .sum()
}

#[test]
fn in_a_small_club_everyone_meets_everyone_in_the_fewest_rounds() {
    for count in 2..=16 {
        for seed in 0..100 {
            let (mut cup, rng) = (Tournament::default(), &mut Rng::seed_from_u64(seed));
            for _ in 0..count - 1 + count % 2 {
                play(&mut cup, &first(count), rng).unwrap();
            }
            let next = cup.check_round(&first(count));
            assert_eq!(next, Err(Error::AllHaveMet), "{count} players, seed {seed}");
            for row in cup.standings() {
                assert_eq!(row.byes as usize, count % 2);
                assert!(start_balance(&cup, row.player).abs() <= 4);
            }
        }
    }
}

#[test]
fn after_lateness_and_absence_a_small_club_catches_up_with_one_round_to_spare_at_most() {
    for seed in 0..600 {
        let (mut cup, rng) = (Tournament::default(), &mut Rng::seed_from_u64(seed));
        let all = first(rng.random_range(4..=12));
        for _ in 0..3 {
            let present: Vec<_> = (all.iter().copied().filter(|_| rng.random_bool(0.8))).collect();
            play(&mut cup, &present, rng).ok();
        }
        let left = |&one: &Player| {
            all.iter()
                .filter(|&&other| !cup.have_met(one, other))
                .count()
                - 1
        };
        let pairs = all.iter().map(left).sum::<usize>() / 2;
        let fewest = (all.iter().map(left)).fold(pairs.div_ceil(all.len() / 2), usize::max);
        let mut rounds = 0;
        while play(&mut cup, &all, rng).is_ok() {
            rounds += 1;
        }
        assert_eq!(cup.check_round(&all), Err(Error::AllHaveMet));
        assert!(rounds <= fewest + 1, "seed {seed}: {rounds} for {fewest}");
    }
}

#[test]
fn a_large_club_pairs_like_with_like_and_shares_out_byes_and_starts() {
    for seed in 0..60 {
        let (mut cup, rng) = (Tournament::default(), &mut Rng::seed_from_u64(seed));
        let count = rng.random_range(24..=70);
        let (mut gaps, mut pairings) = (0, 0);
        for number in 0..7 {
            // The last three come late, and one in ten is away from each round.
            let mut present = first(if number < 2 { count - 3 } else { count });
            present.retain(|_| rng.random_bool(0.9));
            present.truncate(64);
            let before = cup.clone();
            play(&mut cup, &present, rng).unwrap();
            let round = &cup.rounds()[number];
            assert_eq!(round.pairings.len(), present.len() / 2);
            if let Some(player) = round.bye {
                let has_played = |round: &tournament::Round| round.pairing_of(player).is_some();
                assert_eq!(row(&before, player).byes, 0);
                assert!(number == 0 || before.rounds().iter().any(has_played));
            }
            for pairing in &round.pairings {
                let [one, other] = pairing
                    .players
                    .map(|player| row(&before, player).half_points);
                gaps += one.abs_diff(other);
                pairings += 1;
            }
        }
        assert!(gaps < pairings, "seed {seed}: a mean gap of half a point");
        for player in first(count) {
            assert!(start_balance(&cup, player).abs() <= 3, "seed {seed}");
        }
    }
}

#[test]
fn the_bye_goes_to_the_lowest_who_has_had_none() {
    let (mut cup, rng) = (Tournament::default(), &mut Rng::seed_from_u64(1));
    for _ in 0..6 {
        let rows = cup.standings_with(&first(31));
        let lowest = rows.iter().rfind(|row| row.byes == 0).unwrap().half_points;
        play(&mut cup, &first(31), rng).unwrap();
        let bye = cup.rounds().last().unwrap().bye.unwrap();
        assert_eq!(row(&cup, bye).half_points, lowest + 2);
    }
}

#[test]
fn a_round_depends_on_the_seed_and_not_on_the_order_of_those_present() {
    let paired = |present: &[Player], seed| {
        let mut cup = Tournament::default();
        cup.start_round(present, seed).unwrap();
        cup
    };
    let mut shuffled = [first(20), first(5)].concat();
    shuffled.reverse();
    assert_eq!(paired(&first(20), 1), paired(&shuffled, 1));
    assert_ne!(paired(&first(20), 1), paired(&first(20), 2));
}

#[test]
fn each_refusal_names_its_cause() {
    let (mut cup, rng) = (Tournament::default(), &mut Rng::seed_from_u64(1));
    assert_eq!(cup.start_round(&[4, 4], 0), Err(Error::TooFewPlayers));
    assert_eq!(cup.start_round(&first(65), 0), Err(Error::TooManyPlayers));
    cup.start_round(&[0, 1], 0).unwrap();
    assert_eq!(cup.start_round(&[2, 3], 0), Err(Error::RoundUnderWay));
    for (round, pairing, game) in [(1, 0, 0), (0, 1, 0), (0, 0, 2)] {
        assert_eq!(
            cup.set_score(round, pairing, game, None),
            Err(Error::NoSuchGame)
        );
    }
    cup.end_round();
    assert_eq!(
        cup.rounds()[0].pairings[0].games,
        [Some(Score::Unplayed); 2]
    );
    assert_eq!(cup.start_round(&[0, 1], 0), Err(Error::AllHaveMet));
    cup.undo_round();
    for _ in 0..MOST_ROUNDS {
        play(&mut cup, &first(64), rng).unwrap();
    }
    assert_eq!(cup.start_round(&first(64), 0), Err(Error::TooManyRounds));
    assert!(serde_json::to_string(&cup).unwrap().len() < 9_000);
}

#[test]
fn the_stored_sample_gives_its_standings_and_is_written_back_the_same() {
    let cup: Tournament = serde_json::from_str(SAMPLE).unwrap();
    assert_eq!(serde_json::to_string(&cup).unwrap(), SAMPLE.trim());
    let line = |row: &Standing| {
        let Standing {
            rank,
            player,
            wins,
            draws,
            losses,
            byes,
            ..
        } = row;
        let (points, tie_break) = (row.points(), row.tie_break_points());
        format!("{rank}. {player}: {points} ({tie_break}) +{wins} ={draws} -{losses} b{byes}")
    };
    let lines: Vec<_> = cup.standings_with(&[1, 0]).iter().map(line).collect();
    let expected = [
        "1. 5: 4 (5.5) +4 =0 -0 b0",
        "2. 9: 2 (1.5) +0 =2 -1 b1",
        "3. 7: 1.5 (2.75) +0 =3 -1 b0",
        "4. 3: 1.5 (2.25) +1 =1 -1 b0",
        "5. 2: 1 (0) +0 =0 -2 b1",
        "6. 0: 0 (0) +0 =0 -0 b0",
        "6. 1: 0 (0) +0 =0 -0 b0",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_mangled_tournament_is_refused_or_can_be_played_on() {
    for line in [
        "",
        "1-1:??",
        "1-2:?? 2:bye",
        "1:bye 2:bye",
        "1-70000:11",
        "1-2:é",
    ] {
        assert_eq!(
            Tournament::try_from(vec![line.to_string()]),
            Err(Error::UnreadableRound)
        );
    }
    let crowd: Vec<_> = (0..65).map(|player| format!("{player}:rest")).collect();
    assert_eq!(
        Tournament::try_from(vec![crowd.join(" ")]),
        Err(Error::TooManyPlayers)
    );
    assert_eq!(
        Tournament::try_from(vec!["1-2:11".to_string(); 31]),
        Err(Error::TooManyRounds)
    );

    let (rng, mut read) = (&mut Rng::seed_from_u64(1), 0);
    for _ in 0..5_000 {
        let mut text = SAMPLE.as_bytes().to_vec();
        for _ in 0..rng.random_range(1..=3) {
            let place = rng.random_range(0..text.len());
            text[place] = b"0123579 -:=x?\","[rng.random_range(0..15)];
        }
        if let Ok(mut cup) = serde_json::from_slice::<Tournament>(&text) {
            cup.end_round();
            play(&mut cup, &first(10), rng).unwrap();
            read += 1;
        }
    }
    assert!(read > 100);
}
