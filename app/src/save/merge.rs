//! Merging another device's games into ours. It only ever adds, or replaces with a later state.
//!
//! Copies of one game share the *root* of their id. Where they have parted, the copy that arrives
//! takes a new id with that root, and so is known again by any device that it reaches.
//!
//! A finished game is added unless the same end is here. It replaces a result that it was undone from,
//! unless that is a win. An unfinished game takes ours further if ours leads to it, and is left out if it
//! leads to ours or to a result here. Any other goes on the board, or waits in Games if that is in use.

use std::collections::{HashMap, HashSet};

use rules::Game;

use super::{format::Fault, imported::Imported};
use crate::play::{Conclusion, Finished, LocalGame, Opponent};

const FORK: &str = "--";
/// Leaves room in an id for the number of a fork.
const LONGEST_ROOT: usize = 70;
/// Far more than a game has, and few enough to compare each with each.
const MOST_COPIES: usize = 100;
const MOST_UNFINISHED: usize = 100;

/// One device's games.
#[derive(Clone, Default)]
pub struct Games {
    pub history: Vec<Finished>,
    /// At most one for each mode.
    pub running: Vec<LocalGame>,
    pub waiting: Vec<LocalGame>,
}

pub struct Merge {
    /// The results to store.
    pub arrived: Vec<Finished>,
    pub running: Vec<LocalGame>,
    pub waiting: Vec<LocalGame>,
    pub imported: Imported,
    results: HashMap<String, Vec<Finished>>,
    taken: HashSet<String>,
}

fn root(id: &str) -> &str {
    let root = id.split(FORK).next().unwrap_or(id);
    let root = root.get(..LONGEST_ROOT).unwrap_or(root);
    root.trim_end_matches('-')
}

fn replay(result: &Finished) -> Option<Game> {
    let (setup, moves) = result.line.as_ref()?;
    Game::replay(*setup, moves).ok()
}

fn is_copy(local: &LocalGame, id: &str, opponent: Opponent) -> bool {
    root(&local.id) == root(id) && local.opponent() == opponent
}

impl Merge {
    /// `history` and `unfinished` are the other device's.
    pub fn new(
        ours: Games,
        history: Vec<Finished>,
        unfinished: Vec<LocalGame>,
    ) -> Result<Merge, Fault> {
        if unfinished.len() > MOST_UNFINISHED {
            return Err(Fault::Field("running"));
        }
        let open = ours
            .running
            .iter()
            .chain(&ours.waiting)
            .map(|local| &local.id);
        let taken = open
            .chain(ours.history.iter().map(|game| &game.id))
            .cloned()
            .collect();
        let mut results: HashMap<_, Vec<_>> = HashMap::new();
        for game in ours.history {
            results
                .entry(root(&game.id).to_owned())
                .or_default()
                .push(game);
        }
        let mut merge = Merge {
            arrived: Vec::new(),
            running: ours.running,
            waiting: ours.waiting,
            imported: Imported::default(),
            results,
            taken,
        };
        for result in history {
            merge.take_result(result)?;
        }
        // An export lists the games on its board last.
        for local in unfinished.into_iter().rev() {
            match local.in_progress() {
                true => merge.take_unfinished(local),
                false => merge.take_idle(local),
            }
        }
        Ok(merge)
    }

    /// A game that is over or not begun goes on a board that has none, if its id is still its own.
    fn take_idle(&mut self, theirs: LocalGame) {
        let is_own_result = |result: &Finished| {
            let ours = theirs.finished(result.at);
            result.id == theirs.id && ours.is_some_and(|ours| ours.ends_like(result))
        };
        let is_free = self.running.iter().all(|ours| ours.mode() != theirs.mode());
        if is_free
            && (self.arrived.iter().any(is_own_result) || self.taken.insert(theirs.id.clone()))
        {
            self.running.push(theirs);
        }
    }

    fn take_result(&mut self, mut theirs: Finished) -> Result<(), Fault> {
        let copies = self
            .results
            .get(root(&theirs.id))
            .map_or(&[][..], Vec::as_slice);
        if copies.len() >= MOST_COPIES {
            return Err(Fault::Field("id"));
        }
        let supersedes = |later: &Finished, earlier: &Finished| {
            later.replaces.contains(&earlier.at) && later.at > earlier.at && !earlier.is_earned()
        };
        if (copies.iter()).any(|ours| ours.ends_like(&theirs) || supersedes(ours, &theirs)) {
            return Ok(());
        }
        let outdated = copies
            .iter()
            .find(|ours| supersedes(&theirs, ours))
            .map(|ours| ours.id.clone());
        let recorded: Vec<_> = copies.iter().map(|ours| ours.id.clone()).collect();
        let ended = self.end_copy(&theirs);
        theirs.id = match (outdated, ended.filter(|id| !recorded.contains(id))) {
            (Some(id), _) => {
                self.imported.replaced += 1;
                id
            }
            (None, id) => {
                self.imported.games += 1;
                id.unwrap_or_else(|| self.free_id(&theirs.id))
            }
        };
        let copies = self.results.entry(root(&theirs.id).to_owned()).or_default();
        copies.retain(|ours| ours.id != theirs.id);
        copies.push(theirs.clone());
        self.arrived.push(theirs);
        Ok(())
    }

    /// Ends the game in progress here that `result` has played to its end, and returns its id.
    fn end_copy(&mut self, result: &Finished) -> Option<String> {
        let ends = |local: &LocalGame| {
            is_copy(local, &result.id, result.opponent)
                && !local.is_over()
                && replay(result).is_some_and(|whole| local.leads_to(&whole))
        };
        let id = match self.running.iter_mut().find(|local| ends(local)) {
            Some(local) => {
                local.game = replay(result)?;
                local.assisted |= result.assisted;
                local.ended_early = result.ending != Conclusion::Played && local.can_end_early();
                local.revision = local.revision.saturating_add(1);
                local.id.clone()
            }
            None => self.waiting.remove(self.waiting.iter().position(ends)?).id,
        };
        self.imported.ended += 1;
        Some(id)
    }

    fn take_unfinished(&mut self, mut theirs: LocalGame) {
        let results = self
            .results
            .get(root(&theirs.id))
            .map_or(&[][..], Vec::as_slice);
        let is_past =
            |result: &Finished| replay(result).is_none_or(|whole| theirs.leads_to(&whole));
        let is_ours = |ours: &&mut LocalGame| is_copy(ours, &theirs.id, theirs.opponent());
        let mut copies: Vec<_> = self
            .running
            .iter_mut()
            .chain(&mut self.waiting)
            .filter(is_ours)
            .collect();
        if results.iter().any(is_past) || copies.iter().any(|ours| theirs.leads_to(&ours.game)) {
            return;
        }
        self.imported.running += 1;
        if let Some(ours) =
            (copies.iter_mut()).find(|ours| !ours.is_over() && ours.leads_to(&theirs.game))
        {
            ours.game = theirs.game;
            ours.assisted |= theirs.assisted;
            ours.revision = ours.revision.max(theirs.revision).saturating_add(1);
            return;
        }
        // One that was undone after its end keeps the id of that result, which it may replace.
        if !self.arrived.iter().any(|result| result.id == theirs.id)
            || copies.iter().any(|ours| ours.id == theirs.id)
        {
            theirs.id = self.free_id(&theirs.id);
        }
        if (self.running.iter()).any(|ours| ours.mode() == theirs.mode() && ours.in_progress()) {
            self.imported.running_skipped += 1;
            self.waiting.push(theirs);
        } else {
            self.running.retain(|ours| ours.mode() != theirs.mode());
            self.running.push(theirs);
        }
    }

    /// `wanted`, or a fork of it if that is in use here.
    fn free_id(&mut self, wanted: &str) -> String {
        let forks = (1u32..).map(|number| format!("{}{FORK}{number}", root(wanted)));
        let mut ids = std::iter::once(wanted.to_owned()).chain(forks);
        ids.find(|id| self.taken.insert(id.clone()))
            .unwrap_or_default()
    }
}
