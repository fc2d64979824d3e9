//! Wins, losses and streaks, counted from the history so that they cannot drift from it.

use super::{Category, Finished, Opponent, Verdict};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// Wins without undo or a hint.
    pub wins: usize,
    pub assisted_wins: usize,
    pub losses: usize,
    pub draws: usize,
    /// The latest run of unassisted wins. Any other result ends it.
    pub streak: usize,
    pub best_streak: usize,
}

impl Record {
    /// `history` must be oldest first.
    pub fn of(history: &[Finished], opponent: Opponent, category: Category) -> Record {
        let mut record = Record::default();
        let counted = |game: &&Finished| game.opponent == opponent && game.category == category;
        for game in history.iter().filter(counted) {
            record.add(game);
        }
        record
    }

    /// Counts a game that is later than all the others.
    pub fn add(&mut self, game: &Finished) {
        match game.verdict {
            Verdict::Win if game.assisted => self.assisted_wins += 1,
            Verdict::Win => self.wins += 1,
            Verdict::Loss => self.losses += 1,
            Verdict::Draw => self.draws += 1,
        }
        let extends = game.verdict == Verdict::Win && !game.assisted;
        self.streak = if extends { self.streak + 1 } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
    }
}
