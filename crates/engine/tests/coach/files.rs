//! The data files as the Web Worker fetches them.

use engine::{
    Level, Situation,
    atlas::SUPPLEMENT_NAME,
    coach::{findings::Analysis, hint::Outlook},
    games,
    message::{Answer, Job, Request},
    service::{MissingFile, Service},
    values::Value,
};
use rules::{CaptureRule, Game, Pit, Position, Ruleset, Setup};

const PORTAL: &[u8] = b"<!doctype html>";

/// Does a job with a service that has no file of its own, and returns the answers and what it fetched.
fn fetching(service: &mut Service, job: Job) -> (Vec<Answer>, Vec<&'static str>) {
    let mut fetched = Vec::new();
    service.receive(Request {
        id: 0,
        job: Job::Visible(false),
    });
    service.receive(Request { id: 1, job });
    loop {
        while service.step() {}
        let Some(name) = service.take_wanted_file() else {
            return (
                std::iter::from_fn(|| Some(service.take_reply()?.answer)).collect(),
                fetched,
            );
        };
        service
            .supply_file(name, games::shipped(name).unwrap())
            .unwrap();
        fetched.push(name);
    }
}

#[test]
fn in_every_game_a_hint_waits_for_its_files_fetches_them_once_and_is_the_same() {
    for rules in Ruleset::all() {
        let job = Job::Hint(Situation::of(&Game::new(rules.setup())));
        let mut service = Service::with_shelf(|_| None);
        let answers = fetching(&mut service, job.clone()).0;
        assert!(
            matches!(answers[..], [Answer::Hint(_)]) && answers == Service::new().run(job.clone()),
            "{rules}"
        );
        assert_eq!(fetching(&mut service, job).1, [""; 0], "{rules}");
    }
}

#[test]
fn kalahs_levels_below_perfect_need_no_file_and_perfect_needs_its_own() {
    let situation = Situation::of(&Game::new(Setup::STANDARD));
    let fetched = |level| {
        fetching(
            &mut Service::with_shelf(|_| None),
            Job::Move {
                situation,
                level,
                seed: 0,
            },
        )
        .1
    };
    assert_eq!(
        [Level::Medium, Level::Perfect].map(fetched),
        [vec![], vec!["book-4.txt", "guide.bin"]]
    );
}

#[test]
fn a_needed_file_that_cannot_be_read_is_an_error_and_the_next_job_asks_again() {
    let situation = Situation::of(&Game::new(Setup::STANDARD));
    let job = Job::Move {
        situation,
        level: Level::Perfect,
        seed: 0,
    };
    let mut service = Service::with_shelf(|_| None);
    for bytes in [PORTAL, b""] {
        assert_eq!(
            (service.run(job.clone()), service.take_wanted_file()),
            (vec![], Some("book-4.txt"))
        );
        assert_eq!(
            service.supply_file("book-4.txt", bytes),
            Err(MissingFile("book-4.txt"))
        );
    }
    assert_eq!(fetching(&mut service, job).0, [Answer::Move(Pit::ALL[2])]);
}

#[test]
fn a_job_asks_for_the_atlas_and_uses_it_as_soon_as_it_comes() {
    const NAME: &str = "atlas-empty-capture.txt";
    let mut service = Service::new();
    let job = Job::Analyse(Situation {
        position: Position::STANDARD,
        rules: CaptureRule::Empty.rules(),
    });
    for bytes in [PORTAL, games::shipped_or_optional(NAME).unwrap()] {
        service.receive(Request {
            id: 1,
            job: job.clone(),
        });
        assert!(service.step(), "the job goes on without it");
        assert_eq!(service.take_wanted_file(), Some(NAME));
        assert_eq!(service.supply_file(NAME, bytes), Ok(()));
    }
    (0..3).for_each(|_| _ = service.step());
    let Answer::Analysis(found) = service.take_reply().unwrap().answer else {
        panic!()
    };
    assert_eq!(
        (found.values.progress(), service.take_wanted_file()),
        ((6, 6), None)
    );
    assert_eq!(
        found.values.best(),
        Some((
            Pit::ALL[2],
            Value {
                stones: 10,
                exact: true
            }
        ))
    );
}

#[test]
fn the_supplement_is_sent_for_only_when_the_atlas_lacks_a_slow_position() {
    let analysing = |moves| {
        let mut service = Service::with_shelf(|name| {
            games::shipped_or_optional(name).filter(|_| name != SUPPLEMENT_NAME)
        });
        let game = Game::replay(Setup::STANDARD, moves).unwrap();
        let job = Job::Analyse(Situation::of(&game));
        service.receive(Request { id: 1, job });
        service.step();
        service
    };
    for listed_or_quick in ["3126", "3625143625"] {
        assert_eq!(analysing(listed_or_quick).take_wanted_file(), None);
    }

    let mut service = analysing("623513");
    assert_eq!(service.take_wanted_file(), Some(SUPPLEMENT_NAME));
    let bytes = games::shipped_or_optional(SUPPLEMENT_NAME).unwrap();
    assert_eq!(service.supply_file(SUPPLEMENT_NAME, bytes), Ok(()));
    (0..3).for_each(|_| _ = service.step());
    let Answer::Analysis(Analysis { values, .. }) = service.take_reply().unwrap().answer else {
        panic!()
    };
    let (pit, value) = values.best().unwrap();
    assert_eq!((values.proven, pit.number(), value.stones), (true, 6, 14));
}

#[test]
fn from_a_fair_start_the_coach_sends_for_the_book_and_so_knows_the_draw() {
    const BOOK: &str = "book-fair.txt";
    let start = "3,6,4,4,4,3,0,4,4,4,4,4,4,0".parse().unwrap();
    let setup = Setup {
        start,
        ..Setup::STANDARD
    };
    let first_answer = |job, bytes| {
        let mut service = Service::with_shelf(|name| games::shipped(name).filter(|_| name != BOOK));
        service.receive(Request { id: 1, job });
        service.step();
        assert!(std::iter::from_fn(|| service.take_wanted_file()).any(|name| name == BOOK));
        assert_eq!(service.supply_file(BOOK, bytes), Ok(()));
        loop {
            service.step();
            if let Some(reply) = service.take_reply() {
                return reply.answer;
            }
        }
    };
    let (book, game) = (games::shipped(BOOK).unwrap(), Game::new(setup));
    let Answer::Analysis(found) = first_answer(Job::Analyse(Situation::of(&game)), book) else {
        panic!()
    };
    assert_eq!(found.values.best().unwrap().1.stones, 0);
    // Pit 6 would look as good as pit 5, but loses.
    assert_eq!(found.turn.pits[..2], [Pit::ALL[2], Pit::ALL[4]]);

    let game = Game::replay(setup, "3").unwrap();
    let hint = |bytes| match first_answer(Job::Hint(Situation::of(&game)).within(&game), bytes) {
        Answer::Hint(hint) => hint,
        other => panic!("{other:?}"),
    };
    let (booked, offline) = (hint(book), hint(b""));
    assert_eq!(
        (booked.pit.number(), booked.outlook),
        (5, Outlook::Exact(0))
    );
    assert_eq!(offline.outlook, Outlook::Unproven);
}
