use engine::service::Service;
use rules::Setup;

use super::*;

impl Study {
    /// Has the engine do every job as a screen would, which drops a job once the study wants another.
    pub fn settle(&mut self) {
        let mut service = Service::new();
        while let Some(job) = self.job() {
            for answer in service.run(job.clone()) {
                if self.job().as_ref() == Some(&job) {
                    self.hear(&job, answer);
                }
            }
        }
    }
}

#[test]
fn a_line_of_ones_own_interrupts_the_review_and_leads_back_to_the_game() {
    let game = Game::replay(Setup::STANDARD, "3621").unwrap();
    let mut study = Study::new(game.clone());
    for pit in [3, 1, 2] {
        study.sow(Pit::new(pit).unwrap());
    }
    assert_eq!((study.cursor, study.shown().to_string()), (1, "312".into()));
    let own_line = Job::Analyse(Situation::of(&study.shown()));
    assert_eq!(study.job().as_ref(), Some(&own_line));
    study.hear(&own_line, Answer::Done);
    assert_eq!(study.job(), Some(Job::review(&game)));
    study.back();
    study.back();
    assert_eq!((study.cursor, &study.activity), (1, &Activity::Browsing));
}

#[test]
fn an_interrupted_review_goes_on_from_its_last_open_move() {
    let start = "2,1,3,1,1,2,15,1,2,2,0,3,2,13".parse().unwrap();
    let game = Game::replay(
        Setup {
            start,
            ..Setup::STANDARD
        },
        "1122",
    )
    .unwrap();
    let (mut study, job) = (Study::new(game.clone()), Job::review(&game));
    // Four estimates, and the last two moves.
    for answer in Service::new().run(job.clone()).into_iter().take(6) {
        study.hear(&job, answer);
    }
    assert_eq!(study.job(), Some(job));
    study.interrupt();
    assert_eq!(study.job(), Some(Job::review(&game.prefix(2))));
    study.settle();
    assert!(study.is_finished() && study.review.is_exact());
}

#[test]
fn a_mistake_is_explained_watched_and_tried_again_with_nothing_given_away() {
    let start = "0,0,0,3,2,1,19,1,0,0,0,0,0,22".parse().unwrap();
    let mut study = Study::new(
        Game::replay(
            Setup {
                start,
                ..Setup::STANDARD
            },
            "5",
        )
        .unwrap(),
    );
    study.settle();
    assert_eq!(study.highlight(&[Side::South]), Some(0));
    for (watched, lead) in [(CoachLine::Better, 4), (CoachLine::Punishment, -2)] {
        study.watch(watched);
        while !study.shown().is_over() {
            study.settle();
            study.play_best_turn();
        }
        assert_eq!(study.shown().seen_by(Side::South).lead(), lead);
    }
    study.seek(0);
    study.retry(study.retries(&[Side::North]), 0);
    assert_eq!(
        (study.values(), study.played(), study.verdict()),
        (None, None, None)
    );
    study.sow(Pit::new(6).unwrap());
    assert!(study.is_retry_solved());
}

#[test]
fn fault_64_where_a_game_stops_its_pits_agree_with_its_standing_and_become_exact() {
    let start = "1,0,2,0,1,1,3,1,2,0,1,0,1,35".parse().unwrap();
    let game = Game::replay(
        Setup {
            start,
            ..rules::Variant::Avalanche.setup()
        },
        "1",
    )
    .unwrap();
    let sign = if game.turn() == Some(Side::South) {
        1
    } else {
        -1
    };
    let mut study = Study::new(game);
    study.settle();
    study.seek(1);
    let (job, lead) = (study.job().unwrap(), study.standing().unwrap());
    assert!(lead.exact);
    for error in [-6, 6] {
        let guess = Value {
            stones: sign * lead.stones + error,
            exact: false,
        };
        let mut guessing = study.clone();
        guessing.hear(
            &job,
            Answer::Values(PitValues {
                pits: Pit::ALL.map(|pit| (pit.number() <= 6).then_some(guess)),
                proven: false,
            }),
        );
        assert_eq!(guessing.standing(), Some(lead));
        assert_eq!(
            guessing.values().unwrap().best().unwrap().1.stones,
            sign * lead.stones
        );
    }
    study.settle();
    let (exact, all) = study.values().unwrap().progress();
    assert_eq!(exact, all);
}
