use rules::{Game, Hole, MoveError, Pit, Ply, Side};

use super::{
    beats::{Beat, beats},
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
    script: Script,
    /// How many of the game's moves have begun to show.
    begun: usize,
    /// The rest of the move on show, last beat first.
    pending: Vec<Beat>,
    /// The moves before this one are being shown for a second time.
    replayed: usize,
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
        for ply in &game.plies()[..plies] {
            for beat in beats(&game.steps(ply), ply.side, *viewer) {
                stones.apply(beat);
            }
        }
        Stage {
            stones,
            beat: None,
            preview: None,
            rebuff: None,
            lift: None,
            script,
            begun: plies,
            pending: Vec::new(),
            replayed: 0,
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
        if let (None, Some(ply)) = (self.pending.last(), game.plies().get(self.begun)) {
            let is_prompt = self.begun >= self.replayed && self.script.is_made_here(ply.side);
            let beats = beats(&game.steps(ply), ply.side, *viewer).into_iter();
            self.pending = beats.skip(usize::from(is_prompt)).rev().collect();
            (self.begun, self.lift) = (self.begun + 1, None);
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
            self.stones.apply(beat);
            (self.preview, self.rebuff) = (None, None);
        }
        self.beat
    }

    /// Whether the side on show has no more beats queued in this turn.
    pub fn is_turn_shown(&self) -> bool {
        let next = self.game().plies().get(self.begun);
        self.pending.is_empty() && next.is_none_or(|ply| Some(ply.side) != self.turn())
    }

    pub fn is_busy(&self) -> bool {
        self.beat.is_some() || self.begun < self.game().plies().len()
    }

    /// Whether the game is over and all of it has been shown.
    pub fn has_ended(&self) -> bool {
        !self.is_busy() && self.turn().is_none()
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
        let (latest, earlier) = self.shown().split_last()?;
        let is_aiming = matches!(self.beat, Some(Beat::Aim(_)));
        match earlier
            .last()
            .filter(|_| is_aiming)
            .and_then(|ply| self.story(ply))
        {
            Some(story) if story.again || story.taken > 0 => Some((story, true)),
            _ => Some((self.story(latest)?, !self.pending.contains(&Beat::Land))),
        }
    }

    /// The side whose move is on show or, at rest, the side to move.
    pub fn turn(&self) -> Option<Side> {
        match (self.beat, self.game().plies().get(self.begun)) {
            (Some(_), _) => self.shown().last().map(|ply| ply.side),
            (None, Some(next)) => Some(next.side),
            (None, None) => self.game().turn().filter(|_| !self.script.stopped),
        }
    }

    /// The side whose store on show has decided the game.
    pub fn decided(&self) -> Option<Side> {
        let needed = usize::from(self.game().setup().winning_store());
        let is_full = |&side: &Side| self.stones.count(self.store_of(side)) >= needed;
        Side::BOTH.into_iter().find(is_full)
    }
}

#[cfg(test)]
mod tests {
    use rules::{Setup, Variant};

    use super::*;

    fn script(moves: &str, control: Control) -> Script {
        let game = Game::replay(Setup::STANDARD, moves).unwrap();
        Script {
            control,
            ..Script::new(game, Who::pair(None))
        }
    }

    /// The pit of each beat that `pit_of` picks, until the stage rests.
    fn play_out(stage: &mut Stage, pit_of: fn(Beat) -> Option<Hole>) -> Vec<Hole> {
        std::iter::from_fn(|| stage.advance())
            .filter_map(pit_of)
            .collect()
    }

    fn aimed(beat: Beat) -> Option<Hole> {
        if let Beat::Aim(pit) = beat {
            Some(pit)
        } else {
            None
        }
    }

    fn lifted(beat: Beat) -> Option<Hole> {
        if let Beat::Lift(pit) = beat {
            Some(pit)
        } else {
            None
        }
    }

    fn far(pit: u8) -> Hole {
        Hole::Far(Pit::new(pit).unwrap())
    }

    #[test]
    fn beats_end_on_the_games_position_and_move_no_resting_stone() {
        let games = [
            (
                Variant::Kalah,
                40,
                include_str!("../../../tests/vectors/games.txt"),
            ),
            (
                Variant::Avalanche,
                6,
                include_str!("../../../tests/vectors/avalanche-games.txt"),
            ),
            (
                Variant::Oware,
                6,
                include_str!("../../../tests/vectors/oware-games.txt"),
            ),
        ];
        let games = games.into_iter().flat_map(|(variant, count, file)| {
            file.lines().take(count).map(move |line| (variant, line))
        });
        for ((variant, line), viewer) in games.zip(Side::BOTH.into_iter().cycle()) {
            let moves = line.split(' ').next().unwrap();
            let after = |plies: usize| Script {
                viewer,
                game: Game::replay(variant.setup(), &moves[..plies]).unwrap(),
                ..script("", Control::Near)
            };
            let mut shown = Stage::new(after(0));
            for plies in 1..=moves.len() {
                assert!(shown.follow(after(plies)));
                let mut before = shown.stones.places();
                while shown.advance().is_some() {
                    let after = shown.stones.places();
                    assert_eq!(after.len(), 48);
                    let mut stayed = before
                        .iter()
                        .zip(&after)
                        .filter(|(a, b)| a.hole == b.hole && !a.held && !b.held);
                    assert!(stayed.all(|(a, b)| a.slot == b.slot));
                    before = after;
                }
                let counts: Vec<u8> = rules::Shape::SIX
                    .holes()
                    .map(|hole| shown.stones.count(hole) as u8)
                    .collect();
                assert_eq!(counts, after(plies).game.seen_by(viewer).counts());
            }
            assert_eq!(shown.stones, Stage::new(after(moves.len())).stones);
        }
    }

    #[test]
    fn an_undo_in_mid_sowing_jumps_and_leaves_nothing_queued() {
        let mut shown = Stage::new(script("", Control::Near));
        shown.follow(script("3621", Control::Near));
        (0..4).for_each(|_| assert!(shown.advance().is_some()));
        assert!(!shown.follow(script("", Control::Near)));
        assert_eq!(shown, Stage::new(script("", Control::Near)));
    }

    #[test]
    fn only_moves_made_elsewhere_are_aimed_first() {
        for (control, pauses) in [(Control::Nobody, 4), (Control::Near, 2), (Control::Both, 0)] {
            let mut shown = Stage::new(script("", control));
            shown.follow(script("3621", control));
            assert_eq!(play_out(&mut shown, aimed).len(), pauses);
        }
    }

    #[test]
    fn stepping_sows_one_move_on_and_jumps_over_more() {
        let mut shown = Stage::new(script("", Control::Stepping));
        shown.follow(script("36", Control::Stepping));
        assert!(!shown.is_busy());
        shown.follow(script("362", Control::Stepping));
        shown.advance();
        shown.follow(script("3621", Control::Stepping));
        assert_eq!(play_out(&mut shown, lifted), [far(1)]);
    }

    #[test]
    fn a_turn_is_shown_when_its_last_sowing_is() {
        let mut shown = Stage::new(script("", Control::Near));
        shown.follow(script("3621", Control::Near));
        while !shown.is_turn_shown() {
            shown.advance();
        }
        assert_eq!(play_out(&mut shown, lifted), [far(2), far(1)]);
    }

    #[test]
    fn fault_48_a_stage_that_is_far_behind_skips_to_the_last_turn() {
        let mut shown = Stage::new(script("", Control::Nobody));
        shown.follow(script("55", Control::Nobody));
        shown.follow(script("55256335461465256253454645", Control::Nobody));
        let last_turn = shown
            .script
            .game
            .plies()
            .chunk_by(|one, next| one.side == next.side)
            .last()
            .unwrap()
            .len();
        assert_eq!(play_out(&mut shown, lifted).len(), last_turn);
    }

    #[test]
    fn a_replay_shows_the_whole_last_turn() {
        let mut shown = Stage::new(script("3621", Control::Both));
        shown.rewind();
        assert_eq!(play_out(&mut shown, aimed), [far(2), far(1)]);
    }
}
