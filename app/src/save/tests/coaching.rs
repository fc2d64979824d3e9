use engine::{
    Situation,
    message::{Answer, Job},
    review::Review,
    service::Service,
};
use rules::{Game, Setup};

use super::{device::Device, samples::won};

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
fn a_review_is_kept_whole_and_gives_way_before_any_game_does() {
    let device = Device::with_quota(3_000);
    let (mut saves, review) = (device.tab(), reviewed("6,6,6,6,6,6,0,6,6,6,6,6,6,0", "12"));
    saves.save_review(&review, 1);
    assert_eq!(device.tab().review(review.game()).as_ref(), Some(&review));
    let mut games = 0;
    while saves.review(review.game()).is_some() {
        games += 1;
        saves.save_finished(&won(&format!("game-{games}"), games));
    }
    assert!(games > 5);
    assert_eq!(saves.new_troubles(), []);
    assert_eq!(
        device
            .tab()
            .history()
            .iter()
            .filter(|game| game.line.is_some())
            .count() as u64,
        games
    );
}

#[test]
fn a_review_that_finds_no_room_or_is_damaged_troubles_nobody() {
    let review = reviewed(CHAIN, "5");
    let mut full = Device::with_quota(0).tab();
    full.save_review(&review, 1);
    assert_eq!(
        (full.review(review.game()), full.new_troubles()),
        (None, vec![])
    );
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
