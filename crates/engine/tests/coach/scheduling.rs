use engine::{
    Level,
    message::{Answer, Job, Reply, Request},
    service::Service,
};

use crate::{ORDER_MATTERS, standard};

const SIX_STONES: &str = "6,6,6,6,6,6,0,6,6,6,6,6,6,0";

fn move_of(level: Level) -> Job {
    Job::Move {
        situation: standard(SIX_STONES),
        level,
        seed: 0,
    }
}

/// Takes a request and does some steps of it, none of which may be the last.
fn begin(service: &mut Service, id: u32, job: Job) {
    service.receive(Request { id, job });
    assert!((0..5).all(|_| service.step()));
}

fn replies(service: &mut Service) -> Vec<Reply> {
    while service.step() {}
    std::iter::from_fn(|| service.take_reply()).collect()
}

fn set_visible(service: &mut Service, visible: bool) {
    service.receive(Request {
        id: 0,
        job: Job::Visible(visible),
    });
}

#[test]
fn a_request_replaces_the_running_job() {
    let mut service = Service::new();
    begin(&mut service, 1, move_of(Level::Hard));
    service.receive(Request {
        id: 2,
        job: move_of(Level::Easy),
    });
    assert!(matches!(replies(&mut service)[..], [Reply { id: 2, .. }]));
}

#[test]
fn stop_ends_any_job_in_one_step() {
    let situation = standard(SIX_STONES);
    let review = Job::Review {
        start: situation,
        moves: "1234".to_owned(),
    };
    for job in [
        move_of(Level::Hard),
        Job::Hint(situation),
        Job::Values(situation),
        review,
    ] {
        let mut service = Service::new();
        set_visible(&mut service, false);
        begin(&mut service, 1, job);
        service.receive(Request {
            id: 2,
            job: Job::Stop,
        });
        assert!(!service.step());
        assert_eq!(service.take_reply(), None);
    }
}

#[test]
fn hiding_the_page_does_not_end_the_job() {
    let mut service = Service::new();
    begin(&mut service, 1, move_of(Level::Hard));
    set_visible(&mut service, false);
    assert!(matches!(
        replies(&mut service)[..],
        [Reply {
            id: 1,
            answer: Answer::Move(_)
        }]
    ));
}

#[test]
fn the_endgame_table_is_built_only_when_needed_and_visible() {
    let mut service = Service::new();
    assert!(!service.step());
    service.run(move_of(Level::Medium));
    assert!(!service.step(), "no job has needed the table");

    service.run(Job::Hint(standard(ORDER_MATTERS)));
    assert!(service.step(), "the hint did not wait for the table");
    set_visible(&mut service, false);
    assert!(!service.step());
    set_visible(&mut service, true);
    assert!(service.step());
    assert_eq!(replies(&mut service), []);

    service.run(Job::Hint(standard(ORDER_MATTERS)));
    assert!(!service.step(), "the table is built once");
}
