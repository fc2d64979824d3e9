//! How time runs in a room, and how long the room lives.

use protocol::{Ending, ErrorCode, Millis, room::Pace};
use rules::Side;

use super::state::RoomState;
use crate::Limits;

impl RoomState {
    pub(super) fn claim(
        &mut self,
        side: Side,
        game: u32,
        limits: &Limits,
        now: Millis,
    ) -> Result<(), ErrorCode> {
        self.require_play(game)?;
        let is_overdue = self.deadline(limits).is_some_and(|time| now >= time);
        if !(is_overdue && self.mover() == Some(side.other()) && self.game.have_both_moved()) {
            return Err(ErrorCode::TooEarly);
        }
        self.end(Ending::Claimed(side), now);
        Ok(())
    }

    pub(super) fn set_present(&mut self, side: Side, is_present: bool, now: Millis) {
        let since = &mut self.gone_since[side.index()];
        *since = if is_present {
            None
        } else {
            since.or(Some(now))
        };
        // A stranger who has gone is not coming back for it.
        self.rematch[side.index()] &= is_present || self.pace != Pace::Quick;
    }

    pub(super) fn is_anyone_present(&self) -> bool {
        self.gone_since.contains(&None)
    }

    /// Gives the side to move its whole time again.
    pub(super) fn renew_deadline(&mut self, now: Millis) {
        if !self.is_relaxed() && self.ending.is_none() {
            self.turn_since = now;
        }
    }

    /// Calls a quick match off if a first move is overdue, and ends a game whose clock has run out.
    /// A clock starts once both have moved and both are there.
    pub(super) fn mind_deadlines(&mut self, limits: &Limits, now: Millis) {
        let has_clock = self.pace == Pace::Clock;
        let is_ready =
            self.game.have_both_moved() && self.ending.is_none() && self.gone_since == [None; 2];
        if has_clock && is_ready && self.clocks.is_none() {
            (self.clocks, self.turn_since) = (Some([limits.clock; 2]), now);
        }
        match self
            .deadline(limits)
            .filter(|&time| now >= time)
            .zip(self.mover())
        {
            Some((time, side)) if has_clock => self.end(Ending::Claimed(side.other()), time),
            Some((time, side)) if !self.game.have_both_moved() => {
                self.end(Ending::CalledOff(side), time)
            }
            _ => {}
        }
    }

    /// When the time of the side to move ends, if it is running.
    pub(super) fn deadline(&self, limits: &Limits) -> Option<Millis> {
        let mover = self.mover()?;
        let allowed = match (self.pace, self.game.have_both_moved()) {
            (Pace::Quick, false) => limits.first_move,
            (Pace::Quick, true) => limits.quick_move,
            (Pace::Clock, _) => self.clocks?[mover.index()],
            (Pace::Relaxed, false) => return None,
            (Pace::Relaxed, true) => limits.relaxed_turn,
        };
        Some(self.turn_since.saturating_add(allowed))
    }

    /// When the side to move at a relaxed table is due a warning: with a third of its time left,
    /// which by default is a day.
    pub(super) fn reminder_time(&self, limits: &Limits) -> Option<Millis> {
        let has_push = self.occupants[self.mover()?.index()].push.is_some();
        let deadline = self
            .deadline(limits)
            .filter(|_| self.is_relaxed() && has_push && !self.is_reminded)?;
        Some(deadline - limits.relaxed_turn / 3)
    }

    pub(super) fn is_played(&self) -> bool {
        self.number > 1 || self.ending.is_some() || !self.game.plies().is_empty()
    }

    /// How long it outlives the last visit now, and the longest that it ever may.
    pub(super) fn lives(&self, limits: &Limits) -> [Millis; 2] {
        match self.pace {
            Pace::Quick if self.is_played() => [limits.played_life; 2],
            Pace::Quick => [limits.invite_life, limits.played_life],
            // It holds nothing but the result, which either may still have to fetch.
            _ if self.left == [true; 2] => [limits.played_life; 2],
            _ if self.is_played() || self.has_guest() => [limits.table_life; 2],
            _ => [limits.unused_table_life, limits.table_life],
        }
    }

    /// How stale `visited` may be. A relaxed table stores no mere visit until then, and lives that much longer.
    pub(super) fn slack(&self, limits: &Limits) -> Millis {
        if self.is_relaxed() {
            self.lives(limits)[0] / 20
        } else {
            0
        }
    }

    pub(super) fn expiry(&self, limits: &Limits) -> Millis {
        (self.visited).saturating_add(self.lives(limits)[0] + self.slack(limits))
    }

    /// No deadline of such a table depends on who is there, so comings and goings are not stored.
    pub(super) fn is_relaxed(&self) -> bool {
        self.pace == Pace::Relaxed
    }
}
