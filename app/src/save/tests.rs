use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use engine::{
    Level, Situation,
    message::{Answer, Job},
    review::Review,
    service::Service,
};
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use rules::{Game, Setup, Variant};

use super::*;
use crate::play::{Category, Conclusion, Finished, Opponent, Record, Verdict, link::Query};

const STORAGE_V1: &str = include_str!("../../tests/samples/storage-v1.json");
const EXPORT_V1: &str = include_str!("../../tests/samples/export-v1.json");
pub const WON: &str = "55256335461465256253454645";
const EASY: Opponent = Opponent::Computer(Level::Easy);

/// Storage of a limited size, which several tabs can share.
#[derive(Clone, Default)]
pub struct Device {
    items: Rc<RefCell<BTreeMap<String, String>>>,
    quota: Option<usize>,
    /// Decides whether a write fails, whatever its size.
    pub fails: Option<Rc<dyn Fn() -> bool>>,
}

impl Store for Device {
    fn get(&self, key: &str) -> Option<String> {
        self.items.borrow().get(key).cloned()
    }

    fn set(&mut self, key: &str, text: &str) -> bool {
        let mut items = self.items.borrow_mut();
        let others = items.iter().filter(|(other, _)| *other != key);
        let size = others
            .map(|(key, text)| key.len() + text.len())
            .sum::<usize>()
            + key.len()
            + text.len();
        let fits = self.quota.is_none_or(|quota| size <= quota)
            && !self.fails.as_ref().is_some_and(|fails| fails());
        if fits {
            items.insert(key.into(), text.into());
        }
        fits
    }

    fn remove(&mut self, key: &str) {
        self.items.borrow_mut().remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.items.borrow().keys().cloned().collect()
    }
}

impl Device {
    fn released() -> Device {
        Device::holding(STORAGE_V1)
    }

    fn holding(sample: &str) -> Device {
        let values: BTreeMap<String, serde_json::Value> = serde_json::from_str(sample).unwrap();
        let items = values
            .into_iter()
            .map(|(key, value)| (key, value.to_string()))
            .collect();
        Device {
            items: Rc::new(RefCell::new(items)),
            ..Device::default()
        }
    }

    pub fn tab(&self) -> Saves {
        Saves::new(Some(Box::new(self.clone())))
    }

    pub fn contents(&self) -> BTreeMap<String, String> {
        self.items.borrow().clone()
    }
}

pub fn won(id: &str, at: u64) -> Finished {
    let game = Game::replay(Setup::STANDARD, WON).unwrap();
    Finished::new(id, at, EASY, &game, Conclusion::Played).unwrap()
}

pub fn lost(id: &str, at: u64) -> Finished {
    let game = Game::replay(Setup::STANDARD, "12").unwrap();
    Finished::new(
        id,
        at,
        EASY,
        &game,
        Conclusion::Resigned(rules::Side::South),
    )
    .unwrap()
}

pub fn running(id: &str, moves: &str) -> LocalGame {
    let mut local = LocalGame::first(id.into(), Mode::Computer);
    moves
        .chars()
        .for_each(|digit| local.play(rules::Pit::from_digit(digit).unwrap()).unwrap());
    local
}

fn assert_holds_the_sample(saves: &mut Saves) {
    let settings = saves.settings();
    assert_eq!(settings.lang.map(|lang| lang.code()), Some("hi"));
    assert_eq!((settings.sound, settings.speed), (false, Some(Speed::Fast)));
    assert_eq!(saves.progress().puzzles, ["17", "42"]);
    let computer = saves.running(Mode::Computer).unwrap();
    assert_eq!(
        (computer.game.to_string(), computer.level),
        ("3621".into(), Some(Level::Hard))
    );
    assert_eq!(
        saves
            .running(Mode::SameDevice)
            .unwrap()
            .game
            .setup()
            .stones_per_pit(),
        Some(5)
    );
    let results: Vec<_> = saves
        .history()
        .iter()
        .map(|game| (game.verdict, game.score, game.assisted))
        .collect();
    let expected = [
        (Verdict::Draw, [24, 24], false),
        (Verdict::Win, [26, 22], true),
        (Verdict::Loss, [2, 1], false),
    ];
    assert_eq!(results, expected);
    assert_eq!(saves.new_troubles(), []);
}

#[test]
fn storage_of_version_1_opens_whole() {
    let mut saves = Device::released().tab();
    assert_eq!(
        saves.seats(1_798_000_000_000)[0].ticket.code().as_str(),
        "BDFHJK"
    );
    let fresh = protocol::Token::new([0; 16]);
    assert_ne!(saves.browser_token(fresh.clone()), fresh);
    assert_holds_the_sample(&mut saves);
}

#[test]
fn an_export_of_version_1_imports_whole_and_only_once() {
    let device = Device::default();
    let added = Imported {
        games: 3,
        puzzles: 2,
        running: 2,
        learning: true,
        settings: true,
        ..Imported::default()
    };
    assert_eq!(device.tab().import(EXPORT_V1.as_bytes()), Ok(added));
    assert_holds_the_sample(&mut device.tab());
    let before = device.contents();
    assert_eq!(
        device.tab().import(EXPORT_V1.as_bytes()),
        Ok(Imported::default())
    );
    assert_eq!(device.contents(), before);
}

#[test]
fn an_export_is_the_sample_and_holds_no_token() {
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(json(&Device::released().tab().export()), json(EXPORT_V1));
    assert!(STORAGE_V1.contains("token") && !EXPORT_V1.contains("token"));
}

#[test]
fn a_resaved_export_imports_the_same() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let marked = format!("\u{FEFF}{EXPORT_V1}");
    let sorted = serde_json::from_str::<serde_json::Value>(EXPORT_V1)
        .unwrap()
        .to_string();
    let files = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(EXPORT_V1, u16::to_le_bytes),
        utf16(EXPORT_V1, u16::to_be_bytes),
        marked.into(),
        sorted.into(),
        EXPORT_V1.replace('\n', "\r\n").into(),
        EXPORT_V1.replace('\n', "\r").into(),
        EXPORT_V1.replace("  ", "\u{A0}\t").into(),
        format!("\n\n{EXPORT_V1}\0\u{1A}").into(),
    ];
    for file in files {
        let mut saves = Device::default().tab();
        saves.import(&file).unwrap();
        assert_holds_the_sample(&mut saves);
    }
}

#[test]
fn a_bad_file_names_its_fault_and_changes_nothing() {
    let device = Device {
        quota: Some(700),
        ..Device::default()
    };
    device.tab().save_finished(&won("mine", 5));
    let before = device.contents();
    let fault = |text: &str| device.tab().import(text.as_bytes()).unwrap_err();
    assert_eq!(fault(""), ImportError::NotAnExport);
    assert_eq!(fault("%PDF-1.4"), ImportError::NotAnExport);
    assert_eq!(
        fault(r#"{"version":1,"name":"other"}"#),
        ImportError::NotAnExport
    );
    assert_eq!(
        fault(&EXPORT_V1[..EXPORT_V1.len() / 2]),
        ImportError::CutOff
    );
    assert_eq!(
        fault(&EXPORT_V1.replacen("\"version\": 1", "\"version\": 9", 1)),
        ImportError::Newer
    );
    assert_eq!(
        fault(&EXPORT_V1.replacen("\"version\": 1,", "\"version\": 1;", 1)),
        ImportError::Damaged { line: 3 }
    );
    assert_eq!(fault(&" ".repeat((20 << 20) + 1)), ImportError::TooLarge);
    let ImportError::Game {
        number: 1,
        fault: Fault::Move(error),
    } = fault(&EXPORT_V1.replace(WON, "33"))
    else {
        panic!("the illegal move was not named");
    };
    assert_eq!(error.number, 2);
    assert_eq!(fault(EXPORT_V1), ImportError::NoRoom);
    assert_eq!(device.contents(), before);
}

#[test]
fn an_import_keeps_the_game_in_progress_here() {
    let mut saves = Device::default().tab();
    saves.save_running(&running("mine", "1"));
    assert_eq!(
        saves.import(EXPORT_V1.as_bytes()).unwrap().running_skipped,
        1
    );
    assert_eq!(saves.running(Mode::Computer), Some(running("mine", "1")));
    let [theirs] = &saves.waiting()[..] else {
        panic!("the file's game was not kept")
    };
    saves.take_up(theirs);
    assert_eq!(saves.running(Mode::Computer).as_ref(), Some(theirs));
    assert_eq!(saves.waiting(), [running("mine", "1")]);
}

#[test]
fn a_damaged_value_is_set_aside_and_a_newer_one_is_left() {
    let mut device = Device::released();
    let key = running_key(Mode::Computer);
    let newer = r#"{"version":2,"anything":[]}"#;
    device.set(&key, "{\"version\":1,\"id");
    device.set(SETTINGS_KEY, newer);
    let mut saves = device.tab();
    saves.save_running(&running("next", "1"));
    saves.save_settings(&Settings::default());
    assert_eq!(saves.new_troubles(), [Trouble::Damaged, Trouble::Newer]);
    assert_eq!(
        device.get("mancala.damaged.running.computer.1").unwrap(),
        "{\"version\":1,\"id"
    );
    assert_eq!(device.get(SETTINGS_KEY).unwrap(), newer);
    assert_eq!(saves.running(Mode::Computer), Some(running("next", "1")));
    assert_eq!((saves.history().len(), saves.new_troubles()), (3, vec![]));
}

#[test]
fn two_tabs_lose_no_result_and_no_move() {
    let device = Device::default();
    let (mut one, mut other) = (device.tab(), device.tab());
    one.save_finished(&lost("a", 1));
    other.save_finished(&won("b", 2));
    one.save_finished(&won("a", 3).helped(true, false));
    let record = Record::of(&other.history(), EASY, Category::Standard);
    assert_eq!(
        (
            record.wins,
            record.assisted_wins,
            record.streak,
            record.best_streak
        ),
        (1, 1, 0, 1)
    );
    one.save_running(&running("c", "362"));
    other.save_running(&running("c", "36"));
    assert_eq!(other.running(Mode::Computer), Some(running("c", "362")));
}

#[test]
fn old_games_make_room_and_stay_in_the_record() {
    let mut saves = Device {
        quota: Some(20_000),
        ..Device::default()
    }
    .tab();
    for at in 0..200 {
        saves.save_finished(&won(&format!("game-{at}"), at));
    }
    saves.save_running(&running("now", "3621"));
    assert_eq!(saves.new_troubles(), [Trouble::Archived]);
    assert_eq!(saves.running(Mode::Computer), Some(running("now", "3621")));
    let history = saves.history();
    assert_eq!(
        Record::of(&history, EASY, Category::Standard).best_streak,
        200
    );
    assert!(history[0].line.is_none() && history[199].line.is_some());
    let export = saves.export();
    assert_eq!(saves.import(export.as_bytes()), Ok(Imported::default()));
}

#[test]
fn full_storage_is_reported_once() {
    let mut saves = Device {
        quota: Some(0),
        ..Device::default()
    }
    .tab();
    saves.save_running(&running("a", "1"));
    assert_eq!(saves.new_troubles(), [Trouble::CannotSave]);
    saves.save_finished(&won("a", 1));
    assert_eq!(saves.new_troubles(), []);
}

#[test]
fn fault_26_failing_storage_loses_no_game_and_the_export_holds_what_is_unsaved() {
    let mut device = Device::default();
    (0..500).for_each(|at| device.tab().save_finished(&won(&format!("game-{at}"), at)));
    let (before, is_full) = (device.contents(), Rc::new(std::cell::Cell::new(true)));
    let fails = Rc::clone(&is_full);
    device.fails = Some(Rc::new(move || fails.get()));
    let mut saves = device.tab();
    saves.save_running(&running("now", "3"));
    saves.save_finished(&won("new", 500));
    assert_eq!(
        (device.contents(), saves.new_troubles()),
        (before, vec![Trouble::CannotSave])
    );
    assert_eq!(
        Device::default()
            .tab()
            .import(saves.export().as_bytes())
            .unwrap()
            .games,
        501
    );

    is_full.set(false);
    saves.save_running(&running("now", "36"));
    assert!(saves.is_reliable() && device.tab().history().len() == 501);
}

#[test]
fn fault_27_a_reset_clears_a_finished_game_off_the_board() {
    let mut saves = Device::default().tab();
    saves.save_running(&running("a", WON));
    saves.save_finished(&won("a", 1));
    saves.reset_history();
    assert_eq!(
        (saves.running(Mode::Computer), saves.history()),
        (None, vec![])
    );
}

#[test]
fn fault_29_a_win_once_earned_stays() {
    let mut saves = Device::default().tab();
    saves.save_finished(&won("a", 1));
    saves.save_finished(&won("a", 2).helped(true, false));
    saves.save_finished(&lost("a", 3).helped(true, false));
    assert_eq!(saves.history(), [won("a", 1)]);
}

#[test]
fn only_what_version_1_cannot_hold_is_written_in_version_2() {
    let device = Device::default();
    let version = |text: &str| serde_json::from_str::<Header>(text).unwrap().version;
    device.tab().save_finished(&won("a", 1));
    device.tab().save_settings(&Settings {
        level: Level::Skilled,
        ..Settings::default()
    });
    assert_eq!(version(&device.tab().export()), 1);
    device.tab().save_finished(&Finished {
        opponent: Opponent::Computer(Level::Skilled),
        ..won("b", 2)
    });
    assert_eq!(
        Vec::from_iter(device.contents().values().map(|text| version(text))),
        [1, 2, 1]
    );
    assert_eq!(version(&device.tab().export()), 2);
}

#[test]
fn storage_and_an_export_of_version_2_open_whole() {
    let mut stored = Device::holding(include_str!("../../tests/samples/storage-v2.json")).tab();
    let mut imported = Device::default().tab();
    imported
        .import(include_bytes!("../../tests/samples/export-v2.json"))
        .unwrap();
    for saves in [&mut stored, &mut imported] {
        let history: Vec<_> = saves
            .history()
            .into_iter()
            .map(|game| (game.id, game.opponent.level(), game.replaces))
            .collect();
        let skilled = Some(Level::Skilled);
        assert_eq!(
            history,
            [
                ("old".into(), skilled, vec![]),
                ("twice--1".into(), skilled, vec![5])
            ]
        );
        assert_eq!(saves.running(Mode::Computer).unwrap().level, skilled);
        assert_eq!(
            (saves.waiting()[0].game.to_string(), saves.new_troubles()),
            ("12".into(), vec![])
        );
    }
}

fn mutate(text: &str, rng: &mut SmallRng) -> String {
    const PIECES: [&str; 12] = [
        "",
        "0",
        "7",
        "-1",
        "255",
        "99999999999999999999",
        "\"",
        ",",
        "null",
        "é",
        "%",
        "[]",
    ];
    let mut letters: Vec<char> = text.chars().collect();
    for _ in 0..rng.random_range(1..4) {
        let start = rng.random_range(0..=letters.len());
        let end = letters.len().min(start + rng.random_range(0..4));
        letters.splice(
            start..end,
            PIECES[rng.random_range(0..PIECES.len())].chars(),
        );
    }
    letters.into_iter().collect()
}

#[test]
fn mangled_saves_files_and_links_are_read_whole_or_refused() {
    let mut rng = SmallRng::seed_from_u64(6);
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..1500 {
        let mut device = Device::released();
        let (key, text) = device
            .contents()
            .into_iter()
            .nth(rng.random_range(0..9))
            .unwrap();
        device.set(&key, &mutate(&text, &mut rng));
        let mut saves = device.tab();
        saves.seats(0);
        assert!(
            Device::default()
                .tab()
                .import(saves.export().as_bytes())
                .is_ok()
        );

        let device = Device::default();
        match device.tab().import(mutate(EXPORT_V1, &mut rng).as_bytes()) {
            Ok(_) => accepted += 1,
            Err(_) => refused += usize::from(device.contents().is_empty()),
        }

        let link = Query(mutate(
            "moves=6&position=0%2C0,0,3,2,1,19,1,0,0,0,0,0,22&capture=empty",
            &mut rng,
        ));
        if let Ok((game, _)) = link.game() {
            assert_eq!(
                Query::of_game(&game.setup(), &game.to_string(), None).game(),
                Ok((game, None))
            );
        }
    }
    assert!(accepted > 0 && refused > 0 && accepted + refused == 1500);
}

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
    let device = Device {
        quota: Some(3_000),
        ..Device::default()
    };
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
    let mut full = Device {
        quota: Some(0),
        ..Device::default()
    }
    .tab();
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

#[test]
fn the_other_games_are_stored_in_version_2_and_keep_their_own_records() {
    for variant in [Variant::Avalanche, Variant::Oware] {
        let (device, game) = (
            Device::default(),
            Game::replay(variant.setup(), "1").unwrap(),
        );
        let finished = Finished::new(
            "id",
            1,
            EASY,
            &game,
            Conclusion::Resigned(rules::Side::North),
        )
        .unwrap();
        device.tab().save_finished(&finished);
        assert!(device.contents()["mancala.finished.id"].starts_with(r#"{"version":2,"#));
        assert_eq!(format::Archive(vec![finished.clone()]).store().version, 2);

        let mut other = Device::default().tab();
        other.import(device.tab().export().as_bytes()).unwrap();
        let history = other.history();
        assert_eq!(history, [finished]);
        let wins = [
            Category::Standard,
            Category::HouseRules,
            history[0].category,
        ]
        .map(|category| Record::of(&history, EASY, category).wins);
        assert_eq!(wins, [0, 0, 1]);
    }
}
