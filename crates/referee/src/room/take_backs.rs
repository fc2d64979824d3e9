//! Taking a move back, with the friend's consent.

use protocol::{ErrorCode, Millis, room::Pace};
use rules::Side;

use super::state::RoomState;

impl RoomState {
    pub(super) fn can_take_back(&self, side: Side) -> bool {
        self.pace != Pace::Quick
            && self.mover().is_some()
            && self.game.has_moved(side)
            && self.take_backs.asker.is_none()
            && self.take_backs.asked_at[side.index()] != Some(self.game.plies().len() as u32)
    }

    pub(super) fn ask_take_back(
        &mut self,
        side: Side,
        game: u32,
        plies: u32,
        undone: u32,
    ) -> Result<(), ErrorCode> {
        let present = (
            self.number,
            self.game.plies().len() as u32,
            self.take_backs.count,
        );
        if (game, plies, undone) != present || !self.can_take_back(side) {
            return Err(ErrorCode::Stale);
        }
        self.take_backs.asker = Some(side);
        self.take_backs.asked_at[side.index()] = Some(plies);
        Ok(())
    }

    /// Accepting takes back the asker's last sowing and all of the friend's after it. Both clocks go
    /// back with the board.
    pub(super) fn answer_take_back(
        &mut self,
        side: Side,
        (game, undone): (u32, u32),
        accepts: bool,
        now: Millis,
    ) -> Result<(), ErrorCode> {
        let asker = (self.take_backs.asker)
            .filter(|_| (game, undone) == (self.number, self.take_backs.count));
        let asker = asker.ok_or(ErrorCode::Stale)?;
        if accepts && asker == side {
            return Err(ErrorCode::NotAllowed);
        }
        self.take_backs.asker = None;
        let last = self.game.plies().iter().rposition(|ply| ply.side == asker);
        if let Some(last) = last.filter(|_| accepts) {
            for _ in last..self.game.plies().len() {
                self.clocks = self.earlier_clocks.pop().or(self.clocks);
            }
            self.game = self.game.prefix(last);
            self.begin_turn(now);
            (self.take_backs.asked_at, self.take_backs.is_in_this_game) = ([None; 2], true);
            self.take_backs.count += 1;
        }
        Ok(())
    }
}
