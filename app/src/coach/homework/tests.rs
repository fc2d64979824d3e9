use engine::values::Value;
use rules::Ruleset;

use super::*;
use crate::{play::link::Query, route::Route};

/// A task whose answer is the last two pits that can be sown.
fn board(rules: Ruleset, proven: bool) -> Task {
    let (game, mut pits) = (Game::new(rules.setup()), [None; Pit::MOST]);
    let last = game.sowings().count() as i16 - 2;
    for (sowing, place) in game.sowings().zip(0..) {
        pits[sowing.pit.index()] = Some(Value {
            stones: last.min(place),
            exact: proven,
        });
    }
    Task::of_board(&game, &PitValues { pits, proven }).unwrap()
}

fn sample() -> Homework {
    let puzzle = |id, variant| Task::Puzzle { id, variant };
    Homework {
        title: Name::new("कक्षा 5 & \"B\"!"),
        tasks: vec![
            puzzle(82_428_917, Variant::Kalah),
            puzzle(7, Variant::Oware),
            board(Ruleset::default(), true),
        ],
    }
}

fn open(address: &str) -> Result<(Homework, Option<Report>), BadHomework> {
    Homework::read(&Route::parse(address).query)
}

#[test]
fn a_board_of_any_rules_survives_its_link() {
    for (rules, proven) in Ruleset::all().zip([true, false].into_iter().cycle()) {
        let homework = Homework {
            tasks: vec![board(rules, proven)],
            ..sample()
        };
        assert!(matches!(&homework.tasks[0], Task::Board { best, .. } if best.len() == 2));
        assert_eq!(open(&homework.address(None)), Ok((homework, None)));
    }
}

#[test]
fn a_link_opens_as_people_pass_it_on_and_never_when_it_is_cut_short() {
    let homework = sample();
    let sheet = Sheet {
        round: 2,
        marks: vec![Mark::Right, Mark::Hinted, Mark::Open],
    };
    for report in [
        None,
        Some(Report {
            name: Name::new("Asha."),
            sheet,
        }),
    ] {
        let address = homework.address(report.as_ref());
        for tail in ["", ").", "।", "&fbclid=x", "&task=2&lang=hi"] {
            assert_eq!(
                open(&format!("{address}{tail}")),
                Ok((homework.clone(), report.clone()))
            );
        }
        for length in 0..address.len() {
            assert_eq!(open(&address[..length]), Err(BadHomework::Altered));
        }
        if report.is_some() {
            assert_eq!(
                open(&address.replace("marks=rho", "marks=rrr")),
                Err(BadHomework::Altered)
            );
        }
    }
}

#[test]
fn a_bad_task_and_too_many_are_named() {
    let read = |text: &str| Homework::read(&Query(format!("{text}&check=0")));
    for bad in [
        "x",
        "5.chess",
        "b1.standard.4.4",
        "b1.standard.0.0.0.0.0.0.1.1.1.1.1.1.1.1",
    ] {
        assert_eq!(read(&format!("t=1&t={bad}")), Err(BadHomework::Task(2)));
    }
    assert_eq!(
        read(&"t=1&".repeat(MOST_TASKS + 1)),
        Err(BadHomework::TooMany)
    );
}

#[test]
fn no_task_is_added_twice_or_past_the_limit() {
    let mut homework = sample();
    assert!(homework.add(board(Ruleset::default(), false)) && homework.tasks.len() == 3);
    let added = (100..200).filter(|&id| {
        homework.add(Task::Puzzle {
            id,
            variant: Variant::Kalah,
        })
    });
    assert_eq!(added.count(), MOST_TASKS - 3);
}

#[test]
fn a_wrong_move_or_a_hint_stays_on_the_sheet_until_it_is_begun_again() {
    use Mark::{Hinted, Open, Retried, Right};
    let (homework, mut lines) = (sample(), Vec::new());
    let mut note = |task, mark| {
        lines.extend(homework.note(&homework.sheet(&lines), task, mark));
        homework.sheet(&lines).marks
    };
    assert_eq!(note(0, Retried), [Open; 3]);
    assert_eq!(note(0, Right), [Retried, Open, Open]);
    note(1, Right);
    assert_eq!(note(1, Hinted), [Retried, Right, Open]);
    note(2, Hinted);
    note(2, Retried);
    assert_eq!(note(2, Right), [Retried, Right, Hinted]);
    let other = Homework {
        title: Name::new("Other"),
        ..sample()
    };
    assert_eq!(other.sheet(&lines).marks, [Open; 3]);
    lines.push(homework.begin_again(&homework.sheet(&lines)));
    assert_eq!(
        homework.sheet(&lines),
        Sheet {
            round: 2,
            marks: vec![Open; 3]
        }
    );
}
