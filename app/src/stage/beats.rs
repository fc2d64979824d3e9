//! The beats in which a move's steps are shown. Holes are the viewer's.

use rules::{Game, Hole, Position, Side, Step};

use super::story::seen;

/// A move of more drops than this, and none into a store, is shown a handful at a time.
const MOST_SINGLE_DROPS: usize = 20;
const HANDFUL: u8 = 9;

/// One moment of a move on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beat {
    /// A pause on the pit that is about to be sown.
    Aim(Hole),
    Lift(Hole),
    Drop(Hole),
    /// So many stones drop into each hole, by [`Hole::index`], and the hand stops over the `last`.
    Handful {
        drops: [u8; Hole::MOST],
        last: Hole,
    },
    /// A pause on a pit that is about to be taken in passing.
    Ripe(Hole),
    Reap {
        pit: Hole,
        store: Hole,
    },
    /// A pause on a pit that the hand passes over, or finds empty.
    Skip(Hole),
    /// The last stone is down, so the move can be told.
    Land,
    /// A pause on the pits that are about to be captured, or spared.
    Catch,
    /// The pits, marked by [`Hole::index`], go to the store together.
    Capture {
        pits: [bool; Hole::MOST],
        store: Hole,
    },
    /// The pit goes out of play.
    Close(Hole),
    /// The stone in a closed pit goes on to a store.
    Drain {
        pit: Hole,
        store: Hole,
    },
    /// A pause before the sweep.
    End,
    /// One pit's leftover stones go to its store.
    Sweep {
        pit: Hole,
        store: Hole,
    },
    /// A pause on the full stores, before the board is laid for another round.
    Tally,
    /// A pit opens, and gets so many stones from its store.
    Fill {
        pit: Hole,
        stones: u8,
    },
}

/// The beats of a game's move, from a [`Beat::Aim`] on. If another round follows, they lay its board.
pub fn beats(game: &Game, index: usize, viewer: Side) -> Vec<Beat> {
    let ply = &game.plies()[index];
    let mut beats = in_handfuls(of_steps(&game.steps(ply), ply.side, viewer));
    if let Some((opener, board)) = game.round_after(index + 1) {
        beats.push(Beat::Tally);
        beats.extend(refill(if opener == viewer {
            board
        } else {
            board.flipped()
        }));
    }
    beats
}

fn refill(board: Position) -> impl Iterator<Item = Beat> {
    let pits = board.shape().holes().filter(|&hole| hole != hole.store());
    pits.map(move |pit| match board.is_closed(pit) {
        true => Beat::Close(pit),
        false => Beat::Fill {
            pit,
            stones: board[pit],
        },
    })
}

fn in_handfuls(beats: Vec<Beat>) -> Vec<Beat> {
    let drops = || {
        beats.iter().filter_map(|beat| {
            if let Beat::Drop(hole) = beat {
                Some(*hole)
            } else {
                None
            }
        })
    };
    if drops().count() <= MOST_SINGLE_DROPS || drops().any(|hole| hole == hole.store()) {
        return beats;
    }
    let mut gathered = Vec::new();
    for beat in beats {
        match (beat, gathered.last_mut()) {
            (Beat::Drop(hole), Some(Beat::Handful { drops, last }))
                if drops.iter().sum::<u8>() < HANDFUL =>
            {
                drops[hole.index()] += 1;
                *last = hole;
            }
            (Beat::Drop(last), _) => {
                let mut drops = [0; Hole::MOST];
                drops[last.index()] = 1;
                gathered.push(Beat::Handful { drops, last });
            }
            (Beat::Ripe(_), _) => {}
            _ => gathered.push(beat),
        }
    }
    gathered
}

fn of_steps(steps: &[Step], mover: Side, viewer: Side) -> Vec<Beat> {
    let seen = |hole| seen(hole, mover, viewer);
    let last_drop = steps.iter().rposition(|step| matches!(step, Step::Drop(_)));
    let mut beats = Vec::new();
    for (place, &step) in steps.iter().enumerate() {
        match step {
            Step::Lift { pit, .. } => {
                beats.extend((place == 0).then_some(Beat::Aim(seen(pit))));
                beats.push(Beat::Lift(seen(pit)));
            }
            Step::Drop(hole) => {
                beats.push(Beat::Drop(seen(hole)));
                beats.extend((Some(place) == last_drop).then_some(Beat::Land));
            }
            Step::Capture { pit, store, .. } => {
                if !matches!(beats.last(), Some(Beat::Capture { .. })) {
                    beats.extend([
                        Beat::Catch,
                        Beat::Capture {
                            pits: [false; Hole::MOST],
                            store: seen(store),
                        },
                    ]);
                }
                if let Some(Beat::Capture { pits, .. }) = beats.last_mut() {
                    pits[seen(pit).index()] = true;
                }
            }
            Step::Close(pit) => beats.push(Beat::Close(seen(pit))),
            Step::Drain { pit, store } => beats.push(Beat::Drain {
                pit: seen(pit),
                store: seen(store),
            }),
            Step::End => beats.push(Beat::End),
            Step::Sweep { pit, store, .. } => beats.push(Beat::Sweep {
                pit: seen(pit),
                store: seen(store),
            }),
            Step::Reap { pit, store, .. } => {
                let (pit, store) = (seen(pit), seen(store));
                beats.extend([Beat::Ripe(pit), Beat::Reap { pit, store }]);
            }
            Step::Skip(pit) | Step::Wipe(pit) => beats.push(Beat::Skip(seen(pit))),
            Step::Spare(_) if beats.last() != Some(&Beat::Catch) => beats.push(Beat::Catch),
            Step::Onward => beats.push(Beat::Capture {
                pits: [false; Hole::MOST],
                store: seen(Hole::NearStore),
            }),
            Step::Again | Step::Spare(_) | Step::Halt(_) => {}
        }
    }
    beats
}
