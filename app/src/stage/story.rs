use rules::{Halt, Hole, Side, Step};

/// A move's steps summed up, for marks and words. Holes are the viewer's.
#[derive(Clone, Debug, PartialEq)]
pub struct Story {
    pub mover: Side,
    /// The pit that was chosen, and how many stones it held.
    pub source: Hole,
    pub lifted: u8,
    /// How many pits are lifted, the chosen one included.
    pub lifts: usize,
    /// Where each stone drops.
    pub path: Vec<Hole>,
    /// The pits that are captured, and the stones in them all.
    pub captured: Vec<Hole>,
    pub taken: u8,
    /// The stones that are taken in passing, for the near store and for the far one.
    pub reaped: [u8; 2],
    /// Whether the hand ends a relay by finding an empty pit.
    pub wipes: bool,
    /// The pits of a grand slam, which takes nothing.
    pub spared: Vec<Hole>,
    /// Whether a pit goes out of play.
    pub closes: bool,
    /// How many stones fall into closed pits, and go on to a store.
    pub drained: u8,
    /// Whether the hand passes over the chosen pit.
    pub skips: bool,
    pub halt: Option<Halt>,
    pub again: bool,
    pub ends: bool,
    /// The store that gets the leftovers, and how many, where a row has run out.
    pub swept: Option<(Hole, u8)>,
}

/// A hole of the player `owner`, as `viewer` sees it.
pub fn seen(hole: Hole, owner: Side, viewer: Side) -> Hole {
    if owner == viewer {
        hole
    } else {
        hole.flipped()
    }
}

impl Story {
    /// `None` unless the steps begin with a lift.
    pub fn of(steps: &[Step], mover: Side, viewer: Side) -> Option<Story> {
        let seen = |hole| seen(hole, mover, viewer);
        let &Step::Lift { pit, stones } = steps.first()? else {
            return None;
        };
        let mut story = Story {
            mover,
            source: seen(pit),
            lifted: stones,
            lifts: 0,
            path: Vec::new(),
            captured: Vec::new(),
            taken: 0,
            reaped: [0; 2],
            wipes: false,
            spared: Vec::new(),
            closes: false,
            drained: 0,
            skips: false,
            halt: None,
            again: false,
            ends: false,
            swept: None,
        };
        for &step in steps {
            match step {
                Step::Lift { .. } => story.lifts += 1,
                Step::Skip(_) => story.skips = true,
                Step::Onward => {}
                Step::Reap { store, stones, .. } => {
                    story.reaped[usize::from(seen(store).is_far())] += stones
                }
                Step::Wipe(_) => story.wipes = true,
                Step::Spare(pit) => story.spared.push(seen(pit)),
                Step::Halt(halt) => story.halt = Some(halt),
                Step::Drop(hole) => story.path.push(seen(hole)),
                Step::Capture { pit, stones, .. } => {
                    story.captured.push(seen(pit));
                    story.taken += stones;
                }
                Step::Close(_) => story.closes = true,
                Step::Drain { .. } => story.drained += 1,
                Step::End => story.ends = true,
                Step::Sweep { store, stones, .. } => {
                    story.swept.get_or_insert((seen(store), 0)).1 += stones
                }
                Step::Again => story.again = true,
            }
        }
        Some(story)
    }

    /// How many stones drop into a store.
    pub fn stored(&self) -> usize {
        self.path
            .iter()
            .filter(|hole| matches!(hole, Hole::NearStore | Hole::FarStore))
            .count()
    }

    /// All that the mover captures, in passing too.
    pub fn won(&self) -> u8 {
        self.taken + self.reaped[usize::from(self.source.is_far())]
    }

    /// Where the last stone drops.
    pub fn landing(&self) -> Hole {
        self.path.last().copied().unwrap_or(self.source)
    }
}
