use rules::{Game, Hole, MoveError, Next, Pit, Ply, Side};

use super::{
    beats::{Beat, beats},
    feat::Feat,
    script::{Control, Script},
    stones::Stones,
    story::{Story, seen},
};
use crate::play::Who;

const MOST_TURNS_BEHIND: usize = 3;

/// A script as far as it has been shown. It trails the game, and can be thrown away at any moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub stones: Stones,
    /// The beat on show, or `None` at rest.
    pub beat: Option<Beat>,
    /// The pit of the side to move that the player is considering.
    pub preview: Option<Pit>,
    pub rebuff: Option<Rebuff>,
    /// The latest lift of the move on show.
    pub lift: Option<Lift>,
    /// It stays until the next move lands.
    pub feat: Option<Feat>,
    script: Script,
    /// How many of the game's moves have begun to show.
    begun: usize,
    /// The rest of the move on show, last beat first.
    pending: Vec<Beat>,
    /// How many beats the whole of it has.
    length: usize,
    /// The moves before this one are being shown for a second time.
    replayed: usize,
    /// How many moves had been shown when the player last asked for the next round.
    gone_on: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lift {
    /// Counted from 1. Only a relay has more than one.
    pub number: usize,
    pub pit: Hole,
    pub stones: usize,
}

/// Why the last tap did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rebuff {
    EmptyPit,
    /// The pit is out of play.
    Closed,
    /// The pit does not reach the opponent, who has no stones.
    MustFeed,
    OtherRow,
    NotNow,
    /// The next round has not been asked for.
    NextRound,
    /// It was a long press, which only previews.
    Held,
}

impl Stage {
    /// At rest after the game's last move.
    pub fn new(script: Script) -> Stage {
        Stage::after(script.game.plies().len(), script)
    }

    /// With this many moves made, and the others queued.
    fn after(plies: usize, script: Script) -> Stage {
        let Script { game, viewer, .. } = &script;
        let mut stones = Stones::new(&game.prefix(0).seen_by(*viewer));
        for index in 0..plies {
            for beat in beats(game, index, *viewer) {
                stones.apply(beat);
            }
        }
        Stage {
            stones,
            beat: None,
            preview: None,
            rebuff: None,
            lift: None,
            feat: None,
            script,
            begun: plies,
            pending: Vec::new(),
            length: 0,
            replayed: 0,
            gone_on: 0,
        }
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    pub fn game(&self) -> &Game {
        &self.script.game
    }

    pub fn viewer(&self) -> Side {
        self.script.viewer
    }

    pub fn player(&self, side: Side) -> Who {
        self.script.players[side.index()]
    }

    pub fn owner(&self, hole: Hole) -> Side {
        match hole {
            Hole::Near(_) | Hole::NearStore => self.viewer(),
            Hole::Far(_) | Hole::FarStore => self.viewer().other(),
        }
    }

    pub fn store_of(&self, side: Side) -> Hole {
        seen(Hole::NearStore, side, self.viewer())
    }

    /// The pit at this hole, if it belongs to the side to move.
    pub fn mover_pit(&self, hole: Hole) -> Option<Pit> {
        match seen(hole, self.turn()?, self.viewer()) {
            Hole::Near(pit) => Some(pit),
            _ => None,
        }
    }

    /// Why the side to move may not sow this pit of theirs, if they may not.
    pub fn objection(&self, pit: Pit) -> Option<Rebuff> {
        Some(match self.game().sowing(pit).err()? {
            MoveError::MustFeed(_) => Rebuff::MustFeed,
            _ => Rebuff::EmptyPit,
        })
    }

    /// Queues the moves that `script` adds, and returns true. If it does not continue what is on
    /// show, the stage jumps and this returns false.
    pub fn follow(&mut self, script: Script) -> bool {
        let (old, plies) = (&self.script, script.game.plies());
        let is_same_game = (&script.id, script.viewer, script.game.setup())
            == (&old.id, old.viewer, old.game.setup());
        if is_same_game && script.control != Control::Stepping && plies.starts_with(self.shown()) {
            if script.stopped != old.stopped {
                (self.preview, self.rebuff) = (None, None);
            }
            // A watcher of a fast game would otherwise never catch up.
            let queued = &plies[self.begun..];
            let turns: Vec<_> = queued.chunk_by(|one, next| one.side == next.side).collect();
            if let [.., last] = turns[..]
                && turns.len() > MOST_TURNS_BEHIND
            {
                *self = Stage::after(plies.len() - last.len(), script);
                return false;
            }
            self.script = script;
            return true;
        }
        let earlier = plies.split_last().map(|(_, earlier)| earlier);
        let is_one_on = is_same_game && earlier == Some(old.game.plies());
        *self = Stage::after(plies.len() - usize::from(is_one_on), script);
        false
    }

    /// Goes back to show the last turn again, and a capture just before it.
    pub fn rewind(&mut self) {
        let plies = self.game().plies();
        let last_side = plies.last().map(|ply| ply.side);
        let captures = |ply| self.story(ply).is_some_and(|story| story.taken > 0);
        let start = match plies.iter().rposition(|ply| Some(ply.side) != last_side) {
            Some(before) if captures(&plies[before]) => before,
            Some(before) => before + 1,
            None => 0,
        };
        *self = Stage {
            replayed: plies.len(),
            gone_on: self.gone_on,
            ..Stage::after(start, self.script.clone())
        };
    }

    /// Goes back to show every move after the first `plies`.
    pub fn rewind_to(&mut self, plies: usize) {
        *self = Stage::after(plies.min(self.game().plies().len()), self.script.clone());
    }

    /// Shows the next beat, or comes to rest.
    pub fn advance(&mut self) -> Option<Beat> {
        let Script { game, viewer, .. } = &self.script;
        if let (None, Some(ply)) = (self.pending.last(), game.plies().get(self.begun))
            && !self.must_wait()
        {
            let is_prompt = self.begun >= self.replayed && self.script.is_made_here(ply.side);
            let beats = beats(game, self.begun, *viewer).into_iter();
            self.pending = beats.skip(usize::from(is_prompt)).rev().collect();
            (self.begun, self.lift, self.length) = (self.begun + 1, None, self.pending.len());
        }
        self.beat = self.pending.pop();
        if let Some(Beat::Lift(pit)) = self.beat {
            let number = self.lift.map_or(1, |lift| lift.number + 1);
            self.lift = Some(Lift {
                number,
                pit,
                stones: self.stones.count(pit),
            });
        }
        if let Some(beat) = self.beat {
            self.feat = self.feat_at(beat);
            self.stones.apply(beat);
            (self.preview, self.rebuff) = (None, None);
        }
        self.beat
    }

    /// The feat to show from this beat on, whose stones have yet to move.
    fn feat_at(&self, beat: Beat) -> Option<Feat> {
        match beat {
            Beat::Land => {
                let side = self.shown().last()?.side;
                let is_free = |ply: &&Ply| {
                    ply.side == side && self.story(ply).is_some_and(|story| story.again)
                };
                let chain = self.shown().iter().rev().take_while(is_free).count();
                Feat::chain(chain, self.store_of(side))
            }
            Beat::Capture { pits, store } => {
                let taken = self.stones.shape().holes().filter(|pit| pits[pit.index()]);
                let count = taken.map(|pit| self.stones.count(pit)).sum();
                Feat::haul(count, self.game().position().total().into(), store)
            }
            _ => self.feat,
        }
    }

    /// Whether the side on show has no more beats queued in this turn.
    pub fn is_turn_shown(&self) -> bool {
        let next = self.game().plies().get(self.begun);
        self.pending.is_empty()
            && (self.must_wait() || next.is_none_or(|ply| Some(ply.side) != self.turn()))
    }

    pub fn is_busy(&self) -> bool {
        self.beat.is_some() || (self.begun < self.game().plies().len() && !self.must_wait())
    }

    /// How many beats the opponent's move on show has, if watching it costs the player their own time.
    /// A replay is their choice, and the end of a round brings time of its own.
    pub fn beats_on_own_time(&self) -> Option<usize> {
        let (script, ply) = (&self.script, self.shown().last()?);
        let is_news = ply.side != script.viewer && self.begun > self.replayed;
        let is_charged = script.is_timed && script.control == Control::Near;
        (is_news && is_charged && ply.sowing.next != Next::Over).then_some(self.length)
    }

    pub fn next_beat(&self) -> Option<Beat> {
        self.pending.last().copied()
    }

    /// Whether another round's board is laid, and the player has yet to ask for that round.
    pub fn is_waiting(&self) -> bool {
        self.beat.is_none() && self.must_wait()
    }

    /// Ends the wait for the next round.
    pub fn go_on(&mut self) {
        (self.gone_on, self.rebuff) = (self.begun, None);
    }

    /// Whether the board on show is being laid for another round, or has just been.
    pub fn is_between_rounds(&self) -> bool {
        self.game().round_after(self.begun).is_some() && !self.pending.contains(&Beat::Tally)
    }

    /// The round whose board is on show, counted from 1.
    pub fn round(&self) -> usize {
        1 + self.game().rounds_ended(self.begun.saturating_sub(1))
            + usize::from(self.is_between_rounds())
    }

    fn must_wait(&self) -> bool {
        self.has_break_after(self.begun)
    }

    /// Whether the first `plies` moves end a round, and the player has yet to ask for the next.
    pub fn has_break_after(&self, plies: usize) -> bool {
        let Script {
            game,
            control,
            stopped,
            is_timed,
            ..
        } = &self.script;
        let has_breaks = matches!(control, Control::Near | Control::Both) && !stopped && !is_timed;
        has_breaks && self.gone_on != plies && game.round_after(plies).is_some()
    }

    /// Whether the game is over and all of it has been shown.
    pub fn has_ended(&self) -> bool {
        !self.is_busy() && !self.is_waiting() && self.turn().is_none()
    }

    /// The moves that have begun to show.
    pub fn shown(&self) -> &[Ply] {
        &self.game().plies()[..self.begun]
    }

    pub fn story(&self, ply: &Ply) -> Option<Story> {
        Story::of(&self.game().steps(ply), ply.side, self.viewer())
    }

    /// What the pit that the player is considering would do.
    pub fn previewed(&self) -> Option<Story> {
        let steps = self.game().preview(self.preview?).ok()?;
        Story::of(&steps, self.game().turn()?, self.viewer())
    }

    /// The move to mark and describe, and whether its last stone is down. A free turn or a capture
    /// keeps the place while the next move is aimed.
    pub fn featured(&self) -> Option<(Story, bool)> {
        let (latest, earlier) = self
            .shown()
            .split_last()
            .filter(|_| !self.is_between_rounds())?;
        let is_aiming = matches!(self.beat, Some(Beat::Aim(_)));
        match earlier
            .last()
            .filter(|_| is_aiming)
            .and_then(|ply| self.story(ply))
        {
            Some(story) if !story.ends && (story.again || story.taken > 0) => Some((story, true)),
            _ => Some((self.story(latest)?, !self.pending.contains(&Beat::Land))),
        }
    }

    /// The side whose move is on show or, at rest, the side to move.
    pub fn turn(&self) -> Option<Side> {
        match (self.beat, self.game().plies().get(self.begun)) {
            (Some(_), _) => self.shown().last().map(|ply| ply.side),
            (None, _) if self.must_wait() => None,
            (None, Some(next)) => Some(next.side),
            (None, None) => self.game().turn().filter(|_| !self.script.stopped),
        }
    }

    /// The side whose store on show has decided the game.
    pub fn decided(&self) -> Option<Side> {
        let needed = usize::from(self.game().setup().winning_store());
        let is_full = |&side: &Side| self.stones.count(self.store_of(side)) >= needed;
        let is_last =
            || self.game().setup().rules.rounds().last() == Some(self.round()) || self.has_ended();
        Side::BOTH.into_iter().find(is_full).filter(|_| is_last())
    }
}

#[cfg(test)]
mod tests;
