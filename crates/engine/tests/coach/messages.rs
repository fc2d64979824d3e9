use engine::{
    Level, Situation,
    coach::hint::{Hint, Outlook, Reason},
    message::{Answer, Job, Reply, Request},
    service::Service,
    values::{PitValues, Value},
};
use rules::{CaptureRule, Game, Setup};

use crate::{pit, standard};

const START: &str = "4,4,4,4,4,4,0,4,4,4,4,4,4,0";

#[test]
fn requests_match_their_samples() {
    let situation = standard(START);
    let empty = Situation {
        rules: CaptureRule::Empty.rules(),
        ..situation
    };
    let game = Game::replay(Setup::STANDARD, "3621").unwrap();
    for (job, sample) in [
        (
            Job::Move {
                situation,
                level: Level::Hard,
                seed: 9,
            },
            r#"{"Move":{"situation":{"position":"@","rules":"standard"},"level":"hard","seed":9}}"#,
        ),
        (
            Job::BestReply { situation, seed: 9 },
            r#"{"BestReply":{"situation":{"position":"@","rules":"standard"},"seed":9}}"#,
        ),
        (
            Job::Hint(empty),
            r#"{"Hint":{"position":"@","rules":"empty"}}"#,
        ),
        (
            Job::Values(situation),
            r#"{"Values":{"position":"@","rules":"standard"}}"#,
        ),
        (
            Job::review(&game),
            r#"{"Review":{"start":{"position":"@","rules":"standard"},"moves":"3621"}}"#,
        ),
        (Job::Stop, r#""Stop""#),
        (Job::Visible(false), r#"{"Visible":false}"#),
    ] {
        let (request, text) = (
            Request { id: 7, job },
            format!(r#"{{"id":7,"job":{}}}"#, sample.replace('@', START)),
        );
        assert_eq!(request.encode(), text);
        assert_eq!(Request::decode(&text).unwrap(), request);
    }
}

#[test]
fn replies_match_their_samples() {
    let reason = Some(Reason::Saves {
        pit: pit(2),
        stones: 5,
    });
    let hint = Hint {
        pit: pit(6),
        outlook: Outlook::Exact(-4),
        reason,
    };
    let value = Some(Value {
        stones: 2,
        exact: true,
    });
    let values = PitValues {
        pits: [None, None, None, None, None, value, None, None, None],
        proven: true,
    };
    for (answer, sample) in [
        (Answer::Move(pit(3)), r#"{"Move":3}"#),
        (
            Answer::Hint(hint),
            r#"{"Hint":{"pit":6,"outlook":{"Exact":-4},"reason":{"Saves":{"pit":2,"stones":5}}}}"#,
        ),
        (
            Answer::Ply {
                index: 0,
                values,
                percent: 100,
            },
            r#"{"Ply":{"index":0,"values":{"pits":[null,null,null,null,null,{"stones":2,"exact":true},null,null,null],"proven":true},"percent":100}}"#,
        ),
        (Answer::Done, r#""Done""#),
    ] {
        let (reply, text) = (
            Reply { id: 7, answer },
            format!(r#"{{"id":7,"answer":{sample}}}"#),
        );
        assert_eq!(reply.encode(), text);
        assert_eq!(Reply::decode(&text).unwrap(), reply);
    }
}

#[test]
fn a_bad_message_names_its_fault() {
    let error = Request::decode(r#"{"id":1,"job":{"Hint":{"position":"4,4","rules":"standard"}}}"#);
    assert!(error.unwrap_err().to_string().contains("14 counts"));
    let no_pit = r#"{"id":1,"answer":{"Move":10}}"#;
    assert!(Reply::decode(no_pit).is_err());
    let error = serde_json::from_str::<Reply>(no_pit);
    assert!(error.unwrap_err().to_string().contains("not a pit"));
}

#[test]
fn an_impossible_job_is_refused_with_its_cause() {
    let situation = standard("0,0,0,0,0,0,20,1,2,3,0,0,0,22");
    let moves = engine::games::facts(situation.rules.variant())
        .levels
        .iter()
        .map(|&level| Job::Move {
            situation,
            level,
            seed: 0,
        });
    let others = [
        Job::BestReply { situation, seed: 0 },
        Job::Hint(situation),
        Job::Values(situation),
    ];
    let refused = |cause: &str| [Answer::Refused(cause.to_owned())];
    for job in moves.chain(others) {
        assert_eq!(Service::new().run(job), refused("the game is already over"));
    }
    let review = Job::Review {
        start: standard(START),
        moves: "33".to_owned(),
    };
    assert_eq!(
        Service::new().run(review),
        refused("move 2 ('3') cannot be played: pit 3 is empty")
    );
}
