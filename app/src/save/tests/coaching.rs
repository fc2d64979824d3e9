use engine::{
    Situation,
    coach::review::Review,
    message::{Answer, Job},
    service::Service,
};
use rules::{Game, Setup};

use super::{
    device::Device,
    samples::{distinct, even_review},
};
use crate::coach::mistakes::Mistake;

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
