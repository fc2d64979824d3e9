//! The analysis of a position, the reasons for a mistake, reports, and the atlas.

use std::collections::HashSet;

use engine::{
    Skill,
    coach::{findings::Analysis, hint::Reason, report::Report, review::Review},
    games::kalah::atlas::{self, Atlas, Finding},
    message::{Answer, Job},
    perfect::book::Book,
    service::Service,
    solver::{Config, Solver},
    values::{PitValues, Value},
};
use rules::{CaptureRule, Game, Next, Setup, Side};

use crate::{ORDER_MATTERS, known_values, pit, reviews::review, standard};

const ATLASES: [(CaptureRule, &str); 2] = [
    (CaptureRule::Standard, include_str!("../../data/atlas.txt")),
    (
        CaptureRule::Empty,
        include_str!("../../data/atlas-empty-capture.txt"),
    ),
];

fn game(start: &str, moves: &str) -> Game {
    Game::replay(
        Setup {
            start: start.parse().unwrap(),
            ..Setup::STANDARD
        },
        moves,
    )
    .unwrap()
}

#[test]
fn an_analysis_ends_with_every_value_and_a_whole_turn_that_keeps_the_best() {
    let (mut service, mut solver) = (
        Service::new(),
        Solver::new(CaptureRule::Standard, Config::BROWSER),
    );
    let mut long_turns = 0;
    for (situation, truth) in
        known_values().filter(|(situation, _)| situation.position.in_play() <= 22)
    {
        let answers = service.run(Job::Analyse(situation));
        let [
            ..,
            Answer::Analysis(Analysis { values, turn, .. }),
            Answer::Done,
        ] = &answers[..]
        else {
            panic!("{answers:?}")
        };
        assert_eq!(
            values
                .pits
                .map(|value| value.filter(|value| value.exact).map(|value| value.stones)),
            truth
        );
        let mut played = game(&situation.position.to_string(), "");
        for &pit in &turn.pits {
            assert_eq!(played.turn(), Some(Side::South));
            assert_eq!(
                solver.move_values(&played.position())[pit.index()],
                truth.into_iter().max().unwrap()
            );
            played.play(pit).unwrap();
        }
        assert!(turn.proven && played.turn() != Some(Side::South));
        long_turns += usize::from(turn.pits.len() > 1);
    }
    assert!(long_turns > 10);
}

#[test]
fn an_explanation_has_a_reason_and_two_proven_lines() {
    let job = Job::Explain {
        situation: standard(ORDER_MATTERS),
        played: pit(5),
        better: pit(6),
        value: Value {
            stones: 4,
            exact: true,
        },
    };
    let [Answer::Explanation(found)] = &Service::new().run(job)[..] else {
        panic!()
    };
    assert!(matches!(
        found.reason,
        Some(Reason::FreeTurns { count: 2.. })
    ));
    assert_eq!(
        [&found.better, &found.punishment].map(|line| (line.pits[0], line.proven)),
        [(pit(6), true), (pit(5), true)]
    );
}

#[test]
fn no_turning_point_is_named_while_a_later_move_is_an_estimate() {
    let game = Game::replay(Setup::STANDARD, "123").unwrap();
    let values = |index: usize, best, played, exact| {
        let mut pits = [None; rules::Pit::MOST];
        pits[5] = Some(Value {
            stones: best,
            exact,
        });
        pits[index] = Some(Value {
            stones: played,
            exact,
        });
        PitValues {
            pits,
            proven: exact,
        }
    };
    let mut review = Review::new(game);
    review.record(0, values(0, 8, -14, true));
    review.record(1, values(1, 14, -2, false));
    review.record(2, values(2, 2, 2, true));
    assert_eq!(review.turning_point(), None);
    review.record(1, values(1, 14, -2, true));
    assert_eq!(review.turning_point(), Some(1));
}

#[test]
fn a_report_counts_and_names_the_skill_that_cost_most() {
    for (start, moves, skill) in [
        (ORDER_MATTERS, "5", Skill::FreeTurns),
        ("0,3,1,0,0,0,16,0,7,0,1,1,3,16", "3", Skill::Captures),
        ("0,0,6,0,3,0,19,0,0,1,0,0,1,18", "5", Skill::Guarding),
        ("1,0,0,0,0,5,18,0,0,0,0,0,1,23", "6", Skill::Ending),
    ] {
        let review = review(&game(start, moves));
        let (report, cost) = (
            Report::of(&review, Side::South),
            review.verdict(0).unwrap().cost(),
        );
        assert_eq!(
            report,
            Report {
                moves: 1,
                best_moves: 0,
                given_away: cost.into(),
                is_exact: true,
                is_whole: true,
                finest: None,
                practise: Some(skill)
            },
            "{start}"
        );
    }
    let flawless = Report::of(&review(&game(ORDER_MATTERS, "6")), Side::South);
    assert_eq!(
        flawless,
        Report {
            moves: 1,
            best_moves: 1,
            given_away: 0,
            is_exact: true,
            is_whole: true,
            finest: Some(0),
            practise: None
        }
    );
}

/// The standard atlas and its supplement as one. They share no position.
fn supplemented() -> String {
    let supplement = include_str!("../../data/atlas-supplement.txt");
    assert!(supplement.len() <= 500_000);
    let entries = |text| atlas::entries(text, CaptureRule::Standard).map(Result::unwrap);
    let mut seen = HashSet::new();
    let all = entries(ATLASES[0].1).chain(entries(supplement));
    let findings = all.map(|(moves, position, found)| {
        assert!(seen.insert(position), "{position}");
        (moves, found)
    });
    atlas::text(&findings.collect())
}

/// Proving all of it again takes hours.
#[test]
fn each_atlas_agrees_with_itself_with_the_book_and_with_a_sample_of_proofs() {
    assert!(ATLASES.iter().all(|(_, text)| text.len() <= 150_000));
    for (rule, text) in [(CaptureRule::Standard, &*supplemented()), ATLASES[1]] {
        let book = Book::shipped(rule);
        let (atlas, mut links) = (Atlas::parse(text, rule).unwrap(), 0);
        for (position, found) in atlas.iter() {
            if let Some(entry) = book.get(position) {
                assert!(
                    entry.value == found.value && found.best.contains(&entry.pit),
                    "{position}"
                );
            }
            for sowing in position
                .legal_pits()
                .map(|pit| position.sow(pit, rule).unwrap())
            {
                let Some(next) = atlas.get(&sowing.next_position()) else {
                    continue;
                };
                let value = if sowing.next == Next::Pass {
                    -next.value
                } else {
                    next.value
                };
                assert!(value <= found.value, "{position}");
                assert_eq!(
                    value == found.value,
                    found.best.contains(&sowing.pit),
                    "{position}"
                );
                links += 1;
            }
        }
        assert!(links + 1 >= text.lines().count());

        let mut solver = Solver::new(
            rule,
            Config {
                endgame_stones: 14,
                ..Config::BROWSER
            },
        );
        solver.grow_endgame(u64::MAX);
        let mut quick: Vec<_> = atlas
            .iter()
            .filter(|(position, _)| position.in_play() == atlas::FEWEST_STONES)
            .collect();
        quick.sort_by_key(|(position, _)| position.counts());
        for (position, found) in &quick[..2] {
            assert_eq!(&Finding::prove(&mut solver, position), *found);
        }
    }
}
