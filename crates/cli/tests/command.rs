//! Runs the real `kalah` binary.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
    thread,
};

const START: &str = "4,4,4,4,4,4,0,4,4,4,4,4,4,0";
const AFTER_3: &str = "4,4,0,5,5,5,1,4,4,4,4,4,4,0";

struct Run {
    succeeded: bool,
    output: String,
    errors: String,
}

fn spawn(arguments: &str) -> Child {
    Command::new(env!("CARGO_BIN_EXE_kalah"))
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn finish(mut child: Child, input: impl AsRef<[u8]>) -> Run {
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // The command may end without reading it all.
    thread::spawn(move || stdin.write_all(&input));
    let ended = child.wait_with_output().unwrap();
    Run {
        succeeded: ended.status.success(),
        output: String::from_utf8(ended.stdout).unwrap(),
        errors: String::from_utf8(ended.stderr).unwrap(),
    }
}

/// The output of a run that must succeed without a word on standard error.
fn output(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let run = finish(spawn(arguments), input);
    assert_eq!((run.succeeded, run.errors.as_str()), (true, ""));
    run.output
}

#[test]
fn replay_scores_the_known_games() {
    let lines = include_str!("../../../tests/vectors/games.txt").lines();
    let (games, totals): (Vec<_>, Vec<_>) = lines.filter_map(|line| line.split_once(' ')).unzip();
    assert_eq!(output("replay", games.join("\n")), totals.join("\n") + "\n");
}

#[test]
fn replay_takes_the_rule_options() {
    assert_eq!(
        output("replay --stones 3", "4"),
        "3,3,3,0,4,4,1,3,3,3,3,3,3,0\n"
    );
    let from = "replay --position 1,0,0,0,0,2,20,3,0,0,0,0,2,20";
    assert_eq!(output(from, "1"), "3,0,0,0,0,2,20,0,1,0,0,0,2,20\n");
    assert_eq!(
        output(&format!("{from} --empty-capture"), "1"),
        "3,0,0,0,0,2,20,0,0,0,0,0,2,21\n"
    );
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_are_read() {
    let read = output("replay", "\u{feff}3\r\n\r\n 3 ");
    assert_eq!(read, format!("{AFTER_3}\n{START}\n{AFTER_3}\n"));
    assert_eq!(output("replay", ""), "");
}

#[test]
fn fault_67_a_blank_line_is_skipped_among_positions_and_is_the_start_among_games() {
    const ENDING: &str = "0,0,0,3,2,1,19,1,0,0,0,0,0,22";
    for (arguments, line) in [("solve --endgame 4", ENDING), ("move --level hard", ENDING)] {
        let answer = output(arguments, format!("\n{line}\n \t\r\n\n"));
        assert_eq!(answer.lines().count(), 1, "{arguments}");
        assert_eq!(answer, output(arguments, line));
    }
    assert_eq!(
        output("move --level easy --games", "\n"),
        output("move --level easy", START)
    );
    assert!(
        finish(spawn("solve"), "\n\n33")
            .errors
            .starts_with("kalah: line 3:")
    );
}

#[test]
fn fault_63_games_and_boards_are_read_as_their_players_write_them() {
    assert_eq!(output("replay", "1. 3 6 2. 2 1"), output("replay", "3621"));
    let records = "[Event \"1\"]\r\n\r\n1. F f 2.\r\nB e\r\n\r\n\r\n[Event \"2\"]\n1. F\n[Event \"3\"]\n\n1. F f\n\nFfB\n";
    assert_eq!(
        output("replay --game oware", records),
        output("replay --game oware", "6625\n6\n66\n662")
    );
    let start = "4-4-4-4-4-4-4-4-4-4-4-4-0-0-S";
    assert_eq!(
        output("move --game oware --level hard", start),
        output("move --game oware --level hard", START)
    );
    for (text, cause) in [
        ("FfBe", "it needs --game oware"),
        ("36\r21\r", "a carriage return alone"),
        (",,,", "no board and no game"),
    ] {
        let run = finish(spawn("replay"), text);
        assert!(
            run.output.is_empty() && run.errors.contains(cause),
            "{}",
            run.errors
        );
    }
}

#[test]
fn records_are_written_and_read_back() {
    let toguz = output("replay --game toguz --record", "796");
    assert_eq!(toguz, "1. 76(10) 98 2. 66\n");
    let (games, replay) = ("6625\n\n12\n", "replay --game oware");
    let records = output("replay --game oware --record", games);
    assert_eq!(output(replay, records), output(replay, games));
}

#[test]
fn a_bad_line_is_named_and_the_rest_are_answered() {
    let run = finish(spawn("replay"), b"33\n3\n\xff\xfe3\x00\n37\n3\n");
    assert!(!run.succeeded);
    assert_eq!(run.output, format!("{AFTER_3}\n{AFTER_3}\n"));
    assert_eq!(
        run.errors,
        "kalah: line 1: move 2 ('3') cannot be played: pit 3 is empty\n\
         kalah: line 3: it is not UTF-8 text\n\
         kalah: line 4: move 2 ('7') cannot be played: it is not a pit from 1 to 6\n\
         kalah: 3 bad lines\n"
    );
}

#[test]
fn move_names_what_is_wrong_with_a_position() {
    let input = "4,4\n0,0,0,0,0,0,24,1,0,0,0,0,0,23\n0,1,0,0,0,0,23,1,0,0,0,0,0,23\n";
    let run = finish(spawn("move --level easy"), input);
    assert_eq!((run.succeeded, run.output.as_str()), (false, "2\n"));
    assert!(run.errors.contains("line 1: a position has 14 counts"));
    assert!(run.errors.contains("line 2: the game is already over"));
}

#[test]
fn move_follows_the_level_the_seed_and_the_rule() {
    for level in ["hard", "perfect"] {
        assert_eq!(
            output(
                &format!("move --level {level}"),
                "0,0,0,3,2,1,19,1,0,0,0,0,0,22"
            ),
            "6\n"
        );
    }
    let by_seed = || (0..6).map(|seed| output(&format!("move --level easy --seed {seed}"), START));
    assert!(by_seed().eq(by_seed()));
    assert_ne!(by_seed().min(), by_seed().max());
    let position = "0,0,1,2,0,2,21,1,0,0,0,0,0,21";
    assert_eq!(output("move --level hard", position), "4\n");
    assert_eq!(output("move --level hard --empty-capture", position), "3\n");
}

#[test]
fn a_bad_option_is_named() {
    for (arguments, cause) in [
        ("move --level expert", "the levels are easy"),
        ("replay --stones 11", "1 to 10 stones"),
        ("replay --position 1,2", "14 counts"),
        (
            &format!("replay --stones 3 --position {START}"),
            "cannot be used with",
        ),
        ("arena easy nobody", "a player is random"),
        ("arena easy", "2 values required"),
        ("perft 0", "not in 1.."),
    ] {
        let run = finish(spawn(arguments), "");
        assert!(
            !run.succeeded && run.errors.contains(cause),
            "{arguments}: {}",
            run.errors
        );
    }
}

#[test]
fn each_answer_comes_before_the_next_line_is_read() {
    let mut child = spawn("replay");
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (game, position) in [("", START), ("3", AFTER_3)] {
        writeln!(child.stdin.as_mut().unwrap(), "{game}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), position);
    }
    assert!(finish(child, "").succeeded);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    for arguments in ["replay", "perft 40"] {
        let mut child = spawn(arguments);
        drop(child.stdout.take());
        let run = finish(child, "3\n".repeat(100_000));
        assert_eq!((run.succeeded, run.errors.as_str()), (true, ""));
    }
}

#[test]
fn a_line_that_never_ends_gets_one_line_of_error() {
    let mut child = spawn("replay");
    let mut input = child.stdin.take().unwrap();
    thread::spawn(move || std::io::copy(&mut std::io::repeat(b'1'), &mut input));
    let ended = child.wait_with_output().unwrap();
    assert_eq!(
        (ended.status.code(), &*ended.stderr),
        (Some(1), &b"kalah: line 1 is longer than 65536 bytes\n"[..])
    );
    assert_eq!(
        output("replay", " ".repeat(65_535) + "3\n"),
        format!("{AFTER_3}\n")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_table_that_does_not_fit_gets_one_line_of_error() {
    for (kibibytes, arguments) in [
        (500_000, "solve --table 4095"),
        (500_000, "openings"),
        (40_000, "move --level perfect"),
    ] {
        let script = format!("ulimit -v {kibibytes} && echo {START} | \"$0\" {arguments}");
        let ended = Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_kalah")])
            .output()
            .unwrap();
        let errors = String::from_utf8(ended.stderr).unwrap();
        assert_eq!(
            (ended.status.code(), errors.lines().count()),
            (Some(1), 1),
            "{errors}"
        );
        assert!(errors.ends_with("does not fit in memory\n"), "{errors}");
    }
}

#[test]
fn perft_matches_the_known_counts() {
    let known = include_str!("../../../tests/vectors/perft.txt").lines();
    assert!(output("perft 8", "").lines().eq(known.take(8)));
}

#[test]
fn each_level_beats_the_one_below_and_a_beginner_beats_easy() {
    let scores = |arguments| -> Vec<f64> {
        let report = output(arguments, "");
        let score = |line: &str| line.split([' ', '%']).nth(2).unwrap().parse().unwrap();
        report.lines().map(score).collect()
    };
    let steps = scores("arena easy casual medium skilled");
    assert!(
        steps.len() == 3 && steps.iter().all(|step| (65.0..=90.0).contains(step)),
        "{steps:?}"
    );
    assert!(scores("arena easy beginner")[0] > 60.0);
    let steps = scores("arena --game toguz --games 200 easy casual medium skilled hard");
    assert!(
        steps.len() == 4 && steps.iter().all(|step| (65.0..=90.0).contains(step)),
        "{steps:?}"
    );
    assert!(scores("arena --game toguz easy beginner")[0] > 60.0);
    assert!(scores("arena medium hard --games 2")[0] >= 65.0);
}

#[test]
fn puzzles_are_mined_for_each_grade_and_alike_on_any_number_of_threads() {
    let alone = output("puzzles --per-grade 1 --threads 1", "");
    let puzzles = engine::puzzle::parse(&alone);
    assert!(puzzles.iter().map(|puzzle| puzzle.grade).eq(1..=5));
    assert_eq!(output("puzzles --per-grade 1 --threads 3", ""), alone);
}

#[test]
fn the_shipped_ratings_of_puzzles_are_what_the_levels_tries_give() {
    let files = [
        include_str!("../../engine/data/puzzles-library.txt"),
        include_str!("../../engine/data/puzzles-oware.txt"),
    ];
    let sample = |file: &'static str| file.lines().step_by(file.lines().count() / 4);
    let rated: Vec<_> = files.into_iter().flat_map(sample).collect();
    let bare: Vec<_> = (rated.iter().map(|line| line.rsplit_once(' ').unwrap().0)).collect();
    for command in ["rate --threads 1", "rate --threads 3"] {
        assert_eq!(output(command, bare.join("\n")), rated.join("\n") + "\n");
    }
}

#[test]
fn the_first_levels_still_score_what_their_ratings_rest_on() {
    let told = output("arena easy casual medium", "");
    let scores = engine::games::facts(rules::Variant::Kalah).level_scores;
    assert_eq!(told.lines().count(), 2);
    for (line, score) in told.lines().zip(scores) {
        let percent = f64::from(score.per_mille) / 10.0;
        assert!(line.contains(&format!("scores {percent:.1}%")), "{line}");
    }
}

#[test]
fn openings_begin_with_the_start_and_agree_with_solve() {
    let listed = output("openings --stones 2 --positions 5 --endgame 10", "");
    let (positions, values): (Vec<_>, Vec<_>) = listed
        .lines()
        .filter_map(|line| line.split_once(' '))
        .unzip();
    assert_eq!(
        (positions.len(), positions[0]),
        (5, "2,2,2,2,2,2,0,2,2,2,2,2,2,0")
    );
    assert_eq!(
        output("solve --moves --endgame 10", positions.join("\n")),
        values.join("\n") + "\n"
    );
}

#[test]
fn the_other_games_are_replayed_counted_played_and_solved() {
    for (game, file) in [
        (
            "avalanche",
            include_str!("../../../tests/vectors/avalanche-games.txt"),
        ),
        (
            "oware",
            include_str!("../../../tests/vectors/oware-games.txt"),
        ),
    ] {
        let (games, totals): (Vec<_>, Vec<_>) =
            file.lines().filter_map(|line| line.split_once(' ')).unzip();
        assert!(
            output(&format!("replay --game {game}"), games.join("\n"))
                .lines()
                .eq(totals)
        );
        assert!(
            output(&format!("arena easy medium --games 20 --game {game}"), "")
                .starts_with("medium scores")
        );
    }
    assert_eq!(output("perft 2 --game avalanche", ""), "1 6\n2 31\n");
    assert_eq!(output("perft 2 --game oware", ""), "1 6\n2 36\n");
    let won_on_the_spot = output("review --game oware", "16131223334256632231161455");
    assert!(won_on_the_spot.ends_with(",~0\n"), "{won_on_the_spot}");
    assert_eq!(
        output(
            "move --game oware --level easy",
            "1,0,0,0,0,1,23,0,0,0,0,0,0,23"
        ),
        "6\n"
    );
    assert_eq!(
        output(
            "move --game oware --level master --games --seconds 0.01",
            "36"
        )
        .len(),
        2
    );
    assert_eq!(
        output(
            "solve --moves --game avalanche",
            "0,0,0,0,2,1,20,0,0,0,2,0,1,22"
        ),
        "-,-,-,-,-4,-2\n"
    );
}

#[test]
fn pallanguzhi_has_rounds_and_house_rules() {
    let round = "3117167116";
    assert_eq!(output("replay --game pallanguzhi", round), "50 34\n");
    assert_eq!(
        output("replay --game pallanguzhi --rounds 3", round),
        "6,6,6,6,6,x,x,4,6,6,6,6,6,6,6,8\n"
    );
    let costs = output("review --game pallanguzhi --rounds 3", format!("{round}1"));
    assert!(
        costs.starts_with("4,") && costs.split(',').count() == 11 && !costs.contains('~'),
        "{costs}"
    );
    assert_eq!(
        output(
            "replay --game pallanguzhi --house-rules sower --position 1,0,0,0,5,0,1,0,3,0,2,0,0,0,1,0",
            "7"
        ),
        "0,0,0,0,0,0,1,0,1,0,0,0,5,0,0,6\n"
    );
    for (arguments, cause) in [
        (
            "replay --game bao",
            "kalah, avalanche, oware, mangala, toguz",
        ),
        ("replay --rounds 3", "kalah has no rounds"),
        ("replay --house-rules sower", "need --game pallanguzhi"),
    ] {
        let run = finish(spawn(arguments), "");
        assert!(
            !run.succeeded && run.errors.contains(cause),
            "{}",
            run.errors
        );
    }
}

#[test]
fn flags_that_do_not_suit_the_game_are_named_before_any_line_with_status_2() {
    for (arguments, cause) in [
        ("replay --position 1,2", "--position"),
        (
            "replay --game bao",
            "kalah, avalanche, oware, mangala, toguz",
        ),
        ("replay --rounds 3", "kalah has no rounds"),
        ("replay --record", "no notation"),
        ("replay --game oware --empty-capture", "a rule of Kalah"),
        ("replay --game pallanguzhi --stones 10", "--stones"),
        ("replay --house-rules sower,facing", "nopasu, facing, and _"),
        ("solve --game pallanguzhi", "cannot be solved"),
        ("move --level master", "Kalah has no master level"),
        ("move --game avalanche --level perfect", "no perfect level"),
        ("move --level easy --stones 3", "need --games"),
        (
            "move --game mangala --level master --seconds 1",
            "of Mangala",
        ),
    ] {
        let run = spawn(arguments).wait_with_output().unwrap();
        let errors = String::from_utf8(run.stderr).unwrap();
        assert!(errors.contains(cause), "{arguments}: {errors}");
        assert_eq!(run.status.code(), Some(2), "{arguments}");
    }
}

#[test]
fn a_record_is_one_game_whatever_its_comments_and_its_names_hold() {
    let clean = output("replay --game oware", "FfBe");
    let records: [&[u8]; 3] = [
        b"[Event \"a\"]\n[South \"Jos\xe9\"]\n\n1. F f 2. B e *\n",
        b"[Event \"a\"]\n\n1. F f {one\n\ntwo} 2. B e *\n",
        b"[Event \"{\"]\n\n{A comment}\n\n1. F f 2. B e *\n",
    ];
    let all = records.join(&b'\n');
    assert_eq!(output("replay --game oware", all), clean.repeat(3));
}

#[test]
fn text_of_the_wrong_kind_is_called_that() {
    let two_rounds = "5745415564151647552215332533";
    for (arguments, input, cause) in [
        ("replay", "3\x006\x00\n\x00", "UTF-16"),
        ("replay", "4,4,4,4,4,4,0,4,4,4,4,4,4,0", "like a position"),
        ("move --level easy", "3621", "if this is a game"),
        ("replay --game pallanguzhi", two_rounds, "needs --rounds"),
    ] {
        let run = finish(spawn(arguments), input);
        assert!(
            run.output.is_empty() && run.errors.contains(cause),
            "{}",
            run.errors
        );
    }
    let in_match = "move --game pallanguzhi --level easy --games --rounds 3";
    assert!(finish(spawn(in_match), &two_rounds[..20]).succeeded);
}
