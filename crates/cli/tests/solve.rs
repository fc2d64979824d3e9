//! Runs the real `kalah solve`, `bench`, `book` and `fair`.

use std::{
    collections::BTreeMap,
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

/// The output of a run that succeeds, or else both of its streams.
fn kalah(directory: &Path, arguments: &str, input: &str) -> Result<String, String> {
    let mut child = Command::new(env!("CARGO_BIN_EXE_kalah"))
        .args(arguments.split(' '))
        .current_dir(directory)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let ended = child.wait_with_output().unwrap();
    let text = String::from_utf8([ended.stdout, ended.stderr].concat()).unwrap();
    if ended.status.success() {
        Ok(text)
    } else {
        Err(text)
    }
}

fn empty_directory(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&path);
    fs::create_dir_all(&path).unwrap();
    path
}

#[track_caller]
fn assert_fails(run: Result<String, String>, cause: &str) {
    let text = run.unwrap_err();
    assert!(text.contains(cause), "{text}");
}

#[test]
fn solve_answers_each_line_and_names_the_bad_ones() {
    let solve = |arguments, input| kalah(Path::new("."), arguments, input);
    let (two_stones, over) = (
        "2,2,2,2,2,2,0,2,2,2,2,2,2,0",
        "0,0,0,0,0,0,20,1,0,0,0,0,0,27",
    );
    assert_eq!(solve("solve --empty-capture", two_stones).unwrap(), "10\n");
    assert_eq!(solve("solve --endgame 0", over).unwrap(), "-8\n");
    assert_eq!(solve("solve --moves", over).unwrap(), "-,-,-,-,-,-\n");
    let position = "0,2,0,1,4,2,13,0,0,1,5,1,0,19";
    assert_eq!(
        solve("solve --moves", position).unwrap(),
        "-,0,-,0,-8,-10\n"
    );
    let mixed = format!("1,2,3\n{position}\n");
    assert_fails(
        solve("solve", &mixed),
        "0\nkalah: line 1: a position has 14 counts",
    );
    assert_fails(solve("solve --endgame 21", ""), "0..=20");
}

/// The node count is a checksum of the search. A change to it can move the exits of the books, so
/// run `kalah book --verify` for each, and update the figures in `docs/engine.md`.
#[test]
fn bench_counts_the_same_nodes_on_every_machine() {
    let output = kalah(Path::new("."), "bench --endgame 14 --table 24", "").unwrap();
    assert!(
        output.ends_with("positions 60\nnodes 3847942\n"),
        "{output}"
    );
}

#[test]
fn threads_give_the_same_values() {
    let directory = empty_directory("threads");
    let drawn = kalah(&directory, "bench --draw 12 --seed 3 --endgame 12", "").unwrap();
    assert_eq!(drawn.lines().count(), 12);
    fs::write(directory.join("drawn"), &drawn).unwrap();
    // A small table has the threads overwrite each other's entries.
    kalah(
        &directory,
        "bench drawn --threads 4 --endgame 12 --table 2",
        "",
    )
    .unwrap();
    let (positions, values): (String, String) = (drawn.lines().take(4))
        .map(|line| line.split_once(' ').unwrap())
        .map(|(position, value)| (format!("{position}\n"), format!("{value}\n")))
        .unzip();
    assert_eq!(
        kalah(&directory, "solve --threads 2 --endgame 12", &positions).unwrap(),
        values
    );
    assert_fails(kalah(&directory, "solve --threads 0", ""), "from 1 to 256");
}

#[test]
fn bench_refuses_a_wrong_value_and_a_bad_file() {
    let directory = empty_directory("bench");
    let bench = |text| {
        fs::write(directory.join("cases"), text).unwrap();
        kalah(&directory, "bench cases --endgame 4", "")
    };
    assert!(bench("0,2,0,1,4,2,13,0,0,1,5,1,0,19 0\r\n").is_ok());
    assert_fails(
        bench("0,2,0,1,4,2,13,0,0,1,5,1,0,19 2"),
        "is worth 0, not 2",
    );
    assert_fails(bench("0,2,0,1,4,2,13,0,0,1,5,1,0,19"), "line 1: it needs");
    assert_fails(
        kalah(&directory, "bench missing", ""),
        "cannot read missing",
    );
}

/// With one stone a pit and a budget of no nodes, a book holds whole games and is quick to make.
const SMALL_BOOK: &str = "book small.txt --stones 1 --budget 0 --endgame 8";

#[test]
fn verify_accepts_a_generated_book_and_no_damaged_one() {
    let directory = empty_directory("verify");
    kalah(&directory, SMALL_BOOK, "").unwrap();
    let book = fs::read_to_string(directory.join("small.txt")).unwrap();
    let verify = |text: &str| {
        fs::write(directory.join("small.txt"), text).unwrap();
        kalah(&directory, &format!("{SMALL_BOOK} --verify"), "")
    };
    let report = verify(&book).unwrap();
    assert!(report.starts_with(&format!("entries {}\n", book.lines().count())));
    assert!(report.ends_with("largest proof 0 nodes\n"), "{report}");

    let (first, rest) = book.split_once('\n').unwrap();
    let (position_and_pit, value) = first.rsplit_once(' ').unwrap();
    assert_fails(verify(rest), "is not in the book");
    for wrong in [-2, 2].map(|error| value.parse::<i8>().unwrap() + error) {
        assert_fails(
            verify(&format!("{position_and_pit} {wrong}\n{rest}")),
            "is wrong",
        );
    }
    assert_fails(
        verify(&format!("{first}\n{book}")),
        "line 2: its position is in the book twice",
    );
    assert_fails(
        verify(&format!("{position_and_pit}\n{rest}")),
        "line 1: a book's line",
    );
    let stray = "0,2,0,1,4,2,13,0,0,1,5,1,0,19 2 0";
    assert_fails(verify(&format!("{stray}\n{book}")), "no line reaches");
}

#[test]
fn an_interrupted_book_goes_on_where_it_stopped() {
    let directory = empty_directory("resume");
    let (book, journal) = (
        directory.join("small.txt"),
        directory.join("small.txt.partial"),
    );
    // A folder in the book's place stops the run just before its end.
    fs::create_dir(&book).unwrap();
    assert_fails(kalah(&directory, SMALL_BOOK, ""), "cannot write small.txt");
    fs::remove_dir(&book).unwrap();
    let verdicts = fs::read_to_string(&journal).unwrap();
    let finish = |verdicts: &str| {
        fs::write(&journal, verdicts).unwrap();
        kalah(&directory, SMALL_BOOK, "").unwrap();
        assert!(!journal.exists());
        fs::read_to_string(&book).unwrap()
    };
    assert_fails(
        kalah(&directory, "book small.txt --stones 2", ""),
        "other options",
    );

    let whole = finish("");
    for threads in [1, 3] {
        kalah(&directory, &format!("{SMALL_BOOK} --threads {threads}"), "").unwrap();
        assert_eq!(fs::read_to_string(&book).unwrap(), whole);
    }
    assert_eq!(finish(&verdicts[..verdicts.len() / 2]), whole);
    // Only a run that reads its journal can repeat a made-up value.
    let entry = whole.lines().next().unwrap();
    let made_up = format!("{} 99", entry.rsplit_once(' ').unwrap().0);
    assert!(finish(&verdicts.replace(entry, &made_up)).contains(&made_up));
}

#[test]
fn fair_proves_a_draw_and_refuses_a_win() {
    let verify = |board| {
        kalah(
            Path::new("."),
            &format!("fair --endgame 4 --verify {board}"),
            "",
        )
    };
    assert_eq!(
        verify("0,2,0,1,4,2,13,0,0,1,5,1,0,19").unwrap(),
        "draws 1\n"
    );
    assert_fails(verify("1,2,2,1,1,2,18,1,0,3,1,1,1,14"), "is not a draw");
}

#[test]
fn solve_gives_up_with_bounds_that_hold() {
    let solve = |arguments, input| kalah(Path::new("."), arguments, input);
    let six_stones = solve("solve --seconds 0.3 --moves", "6,6,6,6,6,6,0,6,6,6,6,6,6,0").unwrap();
    for field in six_stones.trim().split(',') {
        let (least, most) = field.split_once("..").unwrap();
        assert!(least.parse::<i8>().unwrap() < most.parse().unwrap());
    }
    let start = solve("solve --seconds 0.000001", "4,4,4,4,4,4,0,4,4,4,4,4,4,0").unwrap();
    let (least, most) = start.trim().split_once("..").unwrap();
    assert!((least.parse().unwrap()..=most.parse().unwrap()).contains(&8));
    assert_eq!(
        solve(
            "solve --seconds 600 --moves",
            "0,2,0,1,4,2,13,0,0,1,5,1,0,19"
        )
        .unwrap(),
        "-,0,-,0,-8,-10\n"
    );
    assert_fails(solve("solve --seconds 0", ""), "above 0");
}

#[test]
fn review_prints_each_cost_and_marks_an_estimate() {
    let review = |arguments, input| kalah(Path::new("."), arguments, input);
    assert_eq!(review("review", "36\n1\n\n32").unwrap(), "0,0\n22\n\n0,8\n");
    assert!(review("review --stones 7", "2").unwrap().starts_with('~'));
    assert_fails(review("review", "33"), "move 2 ('3') cannot be played");
}

#[test]
fn atlas_goes_on_from_its_file() {
    let (directory, shipped) = (
        empty_directory("atlas"),
        include_str!("../../engine/data/atlas.txt"),
    );
    // The 622nd likeliest position has few enough stones to be quick.
    let entries = engine::atlas::entries(shipped, rules::CaptureRule::Standard).map(Result::unwrap);
    let others = entries.filter(|(moves, ..)| moves != "3165263161");
    let lacking = engine::atlas::text(&others.map(|(moves, _, found)| (moves, found)).collect());
    assert_eq!(lacking.lines().count(), shipped.lines().count() - 1);
    fs::write(directory.join("atlas.txt"), lacking).unwrap();
    kalah(
        &directory,
        "atlas atlas.txt --endgame 14 --positions 622",
        "",
    )
    .unwrap();
    assert!(fs::read_to_string(directory.join("atlas.txt")).unwrap() == shipped);
}

#[test]
fn the_slowest_positions_are_others_than_the_likeliest_and_are_marked() {
    use engine::atlas::{entries, text};

    let shipped = include_str!("../../engine/data/atlas.txt");
    let entries = entries(shipped, rules::CaptureRule::Standard).map(Result::unwrap);
    let mut findings = BTreeMap::from_iter(entries.map(|(moves, _, found)| (moves, found)));
    // It has many stones in play, but is so one-sided that its proof is quick.
    let (moves, mut finding) = findings.remove_entry("613").unwrap();
    let directory = empty_directory("slowest");
    fs::write(directory.join("atlas.txt"), text(&findings)).unwrap();
    let after = |flags: &str| {
        let command = format!("atlas atlas.txt --endgame 14 --positions 200{flags}");
        kalah(&directory, &command, "").unwrap();
        fs::read_to_string(directory.join("atlas.txt")).unwrap()
    };
    assert!(after("") == text(&findings));
    finding.is_rare = true;
    findings.insert(moves, finding);
    assert!(after(" --slowest") == text(&findings));
}

#[test]
fn a_supplement_gains_the_slow_positions_that_its_atlas_lacks() {
    use engine::atlas::{entries, text};

    let shipped = include_str!("../../engine/data/atlas-supplement.txt");
    let entries = entries(shipped, rules::CaptureRule::Standard).map(Result::unwrap);
    // It is the fourth likeliest, and so one-sided that its proof is quick.
    let others = entries.filter(|(moves, ..)| moves != "3112326341");
    let lacking = text(&others.map(|(moves, _, found)| (moves, found)).collect());
    assert!(lacking != shipped);
    let (directory, atlas) = (
        empty_directory("supplement"),
        include_str!("../../engine/data/atlas.txt"),
    );
    fs::write(directory.join("atlas.txt"), atlas).unwrap();
    fs::write(directory.join("more.txt"), lacking).unwrap();
    let command = "atlas more.txt --supplement-to atlas.txt --endgame 14 --positions 4";
    kalah(&directory, command, "").unwrap();
    assert!(fs::read_to_string(directory.join("more.txt")).unwrap() == shipped);
}
