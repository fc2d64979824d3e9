use std::{cell::RefCell, rc::Rc};

use engine::Level;
use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::IteratorRandom};
use rules::{Position, Setup};

use super::{
    device::Device,
    samples::{WON, lost, running, won},
};
use crate::{play::Finished, save::*};

fn import(into: &mut Saves, from: &mut Saves) -> Imported {
    into.import(from.export().as_bytes()).unwrap()
}

fn devices() -> [Saves; 2] {
    [(); 2].map(|()| Device::default().tab())
}

#[test]
fn fault_24_a_game_that_arrives_finished_ends_here() {
    let [mut a, mut b] = devices();
    a.save_running(&running("x", &WON[..5]));
    b.save_finished(&won("x", 1));
    assert_eq!(
        import(&mut a, &mut b),
        Imported {
            games: 1,
            ended: 1,
            ..Imported::default()
        }
    );
    assert!(a.running(Mode::Computer).unwrap().is_over());
    assert_eq!(a.history(), [won("x", 1)]);
}

#[test]
fn fault_24_copies_that_parted_are_both_kept() {
    let [mut a, mut b] = devices();
    a.save_running(&running("x", "12"));
    b.save_running(&running("x", "1345"));
    assert_eq!(
        import(&mut a, &mut b),
        Imported {
            running: 1,
            running_skipped: 1,
            ..Imported::default()
        }
    );
    assert_eq!(
        (a.running(Mode::Computer), a.waiting()),
        (Some(running("x", "12")), vec![running("x--1", "1345")])
    );

    b.save_finished(&won("x", 1));
    import(&mut a, &mut b);
    a.save_finished(&lost("x", 2));
    assert_eq!(a.history(), [won("x--2", 1), lost("x", 2)]);
    assert_eq!(import(&mut b, &mut a).games, 1);
    assert_eq!(b.history(), [won("x", 1), lost("x--1", 2)]);
}

#[test]
fn fault_25_a_replaced_result_is_told_as_such() {
    let [mut a, mut b] = devices();
    a.save_finished(&lost("x", 1));
    import(&mut b, &mut a);
    a.save_finished(&won("x", 2).helped(true, false));
    assert_eq!(import(&mut a, &mut b), Imported::default());
    assert_eq!(
        import(&mut b, &mut a),
        Imported {
            replaced: 1,
            ..Imported::default()
        }
    );
    assert_eq!(b.history(), a.history());
}

/// Does what the Play tab does, on a board so small that games end and part often.
fn act(saves: &mut Saves, random: &mut SmallRng, now: u64) {
    let setup = Setup {
        start: Position::start(1).unwrap(),
        ..Setup::STANDARD
    };
    let fresh = || LocalGame::new(format!("game-{now}"), Some(Level::Easy), setup);
    let mut local = saves.running(Mode::Computer).unwrap_or_else(fresh);
    match random.random_range(0..20) {
        0 => {
            return saves
                .waiting()
                .first()
                .into_iter()
                .for_each(|local| saves.take_up(local));
        }
        1 | 2 => local.undo(),
        3 => local.end_early(),
        _ if local.is_over() => local = fresh(),
        _ => local
            .play(local.game.position().legal_pits().choose(random).unwrap())
            .unwrap(),
    }
    local
        .finished(now)
        .inspect(|finished| saves.save_finished(finished));
    saves.save_running(&local);
}

/// Whether a result is in the history, or was undone and played to an end that is.
fn holds(history: &[Finished], result: &Finished) -> bool {
    let root = |game: &Finished| game.id.split("--").next().unwrap().to_owned();
    let is_redone = |kept: &Finished| !result.is_earned() && kept.replaces.contains(&result.at);
    let mut copies = history.iter().filter(|kept| root(kept) == root(result));
    copies.any(|kept| kept.ends_like(result) || is_redone(kept))
}

fn assert_nothing_lost(before: &[Finished], after: &[Finished], seed: u64) {
    for result in before {
        let kept = after.iter().find(|kept| kept.id == result.id);
        let is_same = |kept: &Finished| {
            kept.ends_like(result) && (kept.at, kept.assisted) == (result.at, result.assisted)
        };
        // Undone and finished anew. An archived one no longer lists what it replaces.
        let is_redone = |kept: &Finished| {
            !result.is_earned()
                && kept.at > result.at
                && (kept.replaces.contains(&result.at) || kept.line.is_none())
        };
        assert!(
            kept.is_some_and(|kept| is_same(kept) || is_redone(kept)),
            "seed {seed}: {result:?} became {kept:?}"
        );
    }
}

#[test]
fn three_devices_with_failing_writes_lose_no_result_and_import_nothing_twice() {
    let (mut total, mut failures) = (Imported::default(), 0);
    for seed in 0..60 {
        let mut random = SmallRng::seed_from_u64(seed);
        let luck = Rc::new(RefCell::new(SmallRng::seed_from_u64(!seed)));
        let chance = [0.0, 0.02, 0.2][seed as usize % 3];
        let disks = [(); 3].map(|()| Device::default());
        let open = |disk: &Device| {
            let (mut disk, luck) = (disk.clone(), Rc::clone(&luck));
            disk.fails = Some(Rc::new(move || luck.borrow_mut().random_bool(chance)));
            disk.tab()
        };
        let (mut tabs, mut files) = (disks.each_ref().map(open), Vec::new());
        for now in 1..300 {
            let device = random.random_range(0..3);
            let (saves, disk) = (&mut tabs[device], &disks[device]);
            let (shown, stored) = (saves.history(), disk.tab().history());
            match random.random_range(0..20) {
                0 | 1 => files.push((saves.export(), shown.clone())),
                2..5 if !files.is_empty() => {
                    let (file, theirs) =
                        &files[random.random_range(files.len().saturating_sub(4)..files.len())];
                    if let Ok(imported) = saves.import(file.as_bytes()) {
                        let (history, contents) = (saves.history(), disk.contents());
                        assert!(
                            theirs.iter().all(|result| holds(&history, result)),
                            "seed {seed}"
                        );
                        assert_eq!(
                            saves.import(file.as_bytes()),
                            Ok(Imported::default()),
                            "seed {seed}"
                        );
                        assert_eq!(disk.contents(), contents);
                        total.ended += imported.ended;
                        total.replaced += imported.replaced;
                        total.running_skipped += imported.running_skipped;
                    } else {
                        failures += 1;
                    }
                }
                5 if saves.is_reliable() => *saves = open(disk),
                _ => act(saves, &mut random, now),
            }
            assert_nothing_lost(&shown, &saves.history(), seed);
            assert_nothing_lost(&stored, &disk.tab().history(), seed);
        }
    }
    let reached = [total.ended, total.replaced, total.running_skipped, failures];
    assert!(reached.iter().all(|&count| count > 0), "{reached:?}");
}
