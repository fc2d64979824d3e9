use engine::{
    Situation,
    coach::review::Review,
    message::{Answer, Job},
    service::Service,
};
use rules::{Game, Setup, Side};

use super::{
    device::Device,
    samples::{distinct, even_review},
};
use crate::coach::study::Study;
use crate::{
    coach::mistakes::{Mistake, Mistakes},
    save::Progress,
};

fn reviewed(start: &str, moves: &str) -> Review {
    let game = Game::replay(
        Setup {
            start: start.parse().unwrap(),
            ..Setup::STANDARD
        },
        moves,
    )
    .unwrap();
    let mut review = Review::new(game.clone());
    for answer in Service::new().run(Job::review(&game)) {
        if let Answer::Ply { index, values, .. } = answer {
            review.record(index, values);
        }
    }
    review
}

const CHAIN: &str = "0,0,0,3,2,1,19,1,0,0,0,0,0,22";

#[test]
fn a_review_is_kept_whole() {
    let (device, review) = (
        Device::default(),
        reviewed("6,6,6,6,6,6,0,6,6,6,6,6,6,0", "12"),
    );
    device.tab().save_review(&review, 1);
    assert_eq!(device.tab().review(review.game()).as_ref(), Some(&review));
}

#[test]
fn idle_time_has_the_trends_games_to_review_and_takes_no_room_from_anything() {
    let device = Device::default();
    let mut saves = device.tab();
    (0..35).for_each(|number| saves.save_finished(&distinct(number)));
    saves.save_review(&even_review(&distinct(34)), 1);
    let wanted: Vec<_> = ((5..34).rev().map(|number| even_review(&distinct(number)))).collect();
    assert!(
        saves
            .unfinished_reviews()
            .iter()
            .map(Review::game)
            .eq(wanted.iter().map(Review::game))
    );

    let full = device.with_room(0);
    let (before, mut cramped) = (full.contents(), full.tab());
    assert!(!cramped.save_review_if_room(&wanted[0], 2));
    assert_eq!((full.contents(), cramped.new_troubles()), (before, vec![]));

    assert!(
        wanted
            .iter()
            .all(|review| saves.save_review_if_room(review, 2))
    );
    let history = saves.history();
    assert_eq!(
        (
            saves.unfinished_reviews().len(),
            saves.reviewed_games(&history).len()
        ),
        (0, 30)
    );
}

#[test]
fn an_unfinished_review_is_kept_and_drawn_and_goes_on_where_it_stopped() {
    let (device, game) = (Device::default(), distinct(0));
    let mut saves = device.tab();
    saves.save_finished(&game);
    let whole = even_review(&game);
    let proven_from = |first| {
        let mut review = Review::new(whole.game().clone());
        for index in 0..whole.game().plies().len() {
            let mut values = whole.values(index).unwrap();
            values.proven = index >= first;
            review.record(index, values);
        }
        review
    };
    let mut after_saving = |review: &Review| {
        assert!(saves.save_review_if_room(review, 1));
        let study = Study::resumed(saves.review(whole.game()).unwrap());
        let drawn = saves.reviewed_games(std::slice::from_ref(&game)).len();
        assert_eq!(study.has_summary(), drawn == 1);
        let left = match study.job() {
            Some(Job::Review { moves, .. }) => moves.len(),
            _ => 0,
        };
        (left, drawn, saves.unfinished_reviews().len())
    };
    assert_eq!(after_saving(&proven_from(15)), (15, 0, 1));
    assert_eq!(after_saving(&proven_from(3)), (3, 1, 1));
    // Another tab, which has not come as far.
    assert_eq!(after_saving(&proven_from(15)), (3, 1, 1));
    assert_eq!(after_saving(&whole), (0, 1, 0));
}

#[test]
fn ratings_and_homework_from_two_devices_come_together() {
    let [ours, theirs] = [
        ("5 1 kalah 1200 1", "0a0b0c0d 1 0 w"),
        ("7 2 kalah 1400 0", "0a0b0c0d 1 0 r"),
    ]
    .map(|(first, mark)| {
        let device = Device::default();
        device.tab().save_progress(&Progress {
            tries: vec![first.into()],
            homework: vec![mark.into()],
            ..Progress::default()
        });
        device
    });
    let imported = ours.tab().import(theirs.tab().export().as_bytes()).unwrap();
    let Progress {
        tries, homework, ..
    } = ours.tab().progress();
    assert_eq!(tries, ["5 1 kalah 1200 1", "7 2 kalah 1400 0"]);
    assert!(imported.learning && homework == ["0a0b0c0d 1 0 w", "0a0b0c0d 1 0 r"]);
}

#[test]
fn a_damaged_review_is_made_again() {
    let review = reviewed(CHAIN, "5");
    for values in [
        r#"["-,-,-,-2,-2,4"]"#,
        "[]",
        r#"["4"]"#,
        r#"["-,-,-,-2,-2,-128"]"#,
        "7",
    ] {
        let stored = format!(
            r#"{{"mancala.review.{CHAIN}.standard.5": {{"version":1,"at":0,"values":{values}}}}}"#
        );
        let kept = Device::holding(&stored).tab().review(review.game());
        assert_eq!(kept, values.ends_with(",4\"]").then(|| review.clone()));
    }
}

#[test]
fn a_mistake_is_due_until_it_is_solved_on_two_days_and_never_returns() {
    let (device, review) = (Device::default(), reviewed(CHAIN, "5"));
    let situation = Situation::of(&review.game().prefix(0));
    let due = |day| device.tab().mistakes().due(day).count();
    device
        .tab()
        .change_mistakes(|mistakes| mistakes.collect(&review));
    for (day, was_due, is_learned) in [(7, 1, false), (7, 0, false), (9, 1, true)] {
        assert_eq!(due(day), was_due);
        assert_eq!(
            device
                .tab()
                .change_mistakes(|mistakes| mistakes.solve(situation, day)),
            is_learned
        );
    }
    device
        .tab()
        .change_mistakes(|mistakes| mistakes.collect(&review));
    assert_eq!(due(10), 0);
}

#[test]
fn a_games_worst_mistake_is_due_first() {
    let review = reviewed("3,3,3,0,2,1,12,1,2,3,0,2,2,14", "11223344");
    let worst = review.worst_mistakes(Side::South, 3);
    let mut mistakes = Mistakes::default();
    mistakes.collect(&review);
    let due = mistakes.due(0).map(|mistake| mistake.situation);
    let situation = |&index| Situation::of(&review.game().prefix(index));
    assert!(worst.len() > 1 && due.eq(worst.iter().map(situation)));
}

#[test]
fn fault_64_a_hinted_mistake_stays_hinted_for_the_day() {
    let (device, review) = (Device::default(), reviewed(CHAIN, "5"));
    let situation = Situation::of(&review.game().prefix(0));
    device.tab().change_mistakes(|all| all.collect(&review));
    device.tab().change_mistakes(|all| all.hint(situation, 7));
    for (day, is_learned) in [(7, false), (8, false), (9, true)] {
        assert_eq!(device.tab().mistakes().due(day).count(), 1);
        assert_eq!(
            device
                .tab()
                .change_mistakes(|all| all.solve(situation, day)),
            is_learned
        );
        assert_eq!(device.tab().mistakes().due(day).count(), 0);
    }
}

#[test]
fn no_review_and_no_mistake_goes_for_their_number() {
    let device = Device::default();
    let mut saves = device.tab();
    for number in 0..450 {
        let review = even_review(&distinct(number));
        saves.save_review(&review, number);
        let game = review.game().prefix(8);
        let mistake = Mistake {
            situation: Situation::of(&game),
            best: game.sowings().map(|sowing| sowing.pit).collect(),
            days: Vec::new(),
            hinted: None,
            followed: None,
        };
        saves.change_mistakes(|all| all.0.push(mistake));
    }
    saves.change_mistakes(|all| all.collect(&reviewed(CHAIN, "5")));
    assert_eq!(device.tab().mistakes().0.len(), 451);
    assert_eq!(device.tab().kept_reviews().len(), 450);
}
