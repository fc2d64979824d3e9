//! The beats in which a move's steps are shown. Holes are the viewer's.

use rules::{Hole, Side, Step};

use super::story::seen;

/// One moment of a move on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beat {
    /// A pause on the pit that is about to be sown.
    Aim(Hole),
    Lift(Hole),
    Drop(Hole),
    /// A pause on a pit that the hand passes over.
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
}

/// They begin with a [`Beat::Aim`].
pub fn beats(steps: &[Step], mover: Side, viewer: Side) -> Vec<Beat> {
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
            Step::Skip(pit) => beats.push(Beat::Skip(seen(pit))),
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
