//! A game in the history.

use engine::{Level, games};
use protocol::{Ending, RoomCode, client::Table, room::Pace};
use rules::{Game, Outcome, Rounds, Setup, Side, Variant};

use super::{Names, Opponent};
use crate::named::Named;

/// A finished game, with the player as South.
#[derive(Clone, Debug, PartialEq)]
pub struct Finished {
    pub id: String,
    /// Milliseconds since 1970.
    pub at: u64,
    pub opponent: Opponent,
    pub category: Category,
    pub assisted: bool,
    pub ending: Conclusion,
    pub verdict: Verdict,
    /// South's store, then North's.
    pub score: [u8; 2],
    /// The set-up and the moves. Old games give them up when storage is full.
    pub line: Option<(Setup, String)>,
    /// The times of this game's earlier results, which were undone and played to this one.
    pub replaces: Vec<u64>,
    pub friend: Option<Friend>,
    /// Of two who played on one device.
    pub names: Names,
}

/// Who an invite's game was with, and where. Both are as they were stored, and unchecked.
#[derive(Clone, Debug, PartialEq)]
pub struct Friend {
    pub name: String,
    pub table: String,
}

/// Which record a game counts in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Game(Variant),
    /// The default game with other rules or another start. The others have one record each.
    HouseRules,
    /// None.
    Practice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    Played,
    /// Against the computer, this side had lost already, and the player ended the game there.
    Resigned(Side),
    /// This side stayed away, and the other claimed the win.
    Left(Side),
    /// This side's clock ran out.
    OutOfTime(Side),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Win,
    Loss,
    Draw,
}

impl Finished {
    /// The set-up and the moves of each round, if the moves are kept.
    pub fn rounds(&self) -> Vec<(Setup, String)> {
        match &self.line {
            Some((setup, moves)) if setup.rules.rounds() != Rounds::One => {
                let rounds = Game::replay(*setup, moves).map_or(Vec::new(), |game| game.rounds());
                rounds
                    .iter()
                    .map(|round| (round.setup(), round.to_string()))
                    .collect()
            }
            line => line.iter().cloned().collect(),
        }
    }

    /// `None` if the game was to be played out and is not over.
    pub fn new(
        id: &str,
        at: u64,
        opponent: Opponent,
        game: &Game,
        ending: Conclusion,
    ) -> Option<Finished> {
        let verdict = match ending.outcome(game)? {
            Outcome::Win(Side::South) => Verdict::Win,
            Outcome::Win(Side::North) => Verdict::Loss,
            Outcome::Draw => Verdict::Draw,
        };
        Some(Finished {
            id: id.to_owned(),
            at,
            opponent,
            category: Category::of(&game.setup(), false),
            assisted: false,
            ending,
            verdict,
            score: Side::BOTH.map(|side| game.store(side)),
            line: Some((game.setup(), game.to_string())),
            replaces: Vec::new(),
            friend: None,
            names: Names::default(),
        })
    }

    /// A table's game, if it is one's own and has a result. `now` dates one whose room does not.
    pub fn online(table: &Table, code: RoomCode, now: u64) -> Option<Finished> {
        let (me, facts) = (table.side?, &table.facts);
        // Both players of a game may end up in one history, by an import.
        let id = format!("{}-{}", table.id(), me.name());
        let (game, at) = (
            with_player_south(&table.game, me),
            facts.ended_at.unwrap_or(now),
        );
        let finished = Finished::new(&id, at, Opponent::Online, &game, Conclusion::online(table)?)?;
        let friend = (!table.is_with_stranger()).then(|| Friend {
            name: facts.people[me.other().index()].name.as_str().into(),
            table: code.into(),
        });
        Some(Finished {
            friend,
            ..finished.helped(facts.assisted, false)
        })
    }

    /// Whether its score tells who won. Whoever resigns online or runs out of time may well have been ahead.
    pub fn do_stones_decide(&self) -> bool {
        self.ending == Conclusion::Played || self.opponent != Opponent::Online
    }

    /// The game that was played, unless it was practice and its moves are gone.
    pub fn variant(&self) -> Option<Variant> {
        (self.line.as_ref().map(|(setup, _)| setup.variant())).or(self.category.variant())
    }

    /// Its set-up, if the player had no help and did not lose to Perfect on a board that is a draw.
    pub fn held_setup(&self) -> Option<Setup> {
        let counts = self.opponent.level() == Some(Level::Perfect)
            && self.verdict != Verdict::Loss
            && self.category != Category::Practice
            && !self.assisted;
        let (setup, _) = self.line.as_ref().filter(|_| counts)?;
        games::facts(setup.variant())
            .drawn_start(setup)
            .and(Some(*setup))
    }

    /// Whether it stays even if its game is undone and played to another end.
    pub fn is_earned(&self) -> bool {
        (self.verdict == Verdict::Win && self.opponent != Opponent::SameDevice)
            || self.held_setup().is_some()
    }

    /// Whether the game was played to the same end, as far as both still have their moves.
    pub fn ends_like(&self, other: &Finished) -> bool {
        let outcome = |game: &Finished| (game.opponent, game.ending, game.verdict, game.score);
        let lines = self.line.as_ref().zip(other.line.as_ref());
        outcome(self) == outcome(other) && lines.is_none_or(|(one, other)| one == other)
    }

    /// The same game, marked with the help that the player had.
    pub fn helped(mut self, assisted: bool, practice: bool) -> Finished {
        self.assisted = assisted;
        if practice {
            self.category = Category::Practice;
        }
        self
    }
}

/// The same game with the sides named so that `player` is South.
pub fn with_player_south(game: &Game, player: Side) -> Game {
    let setup = if player == Side::South {
        game.setup()
    } else {
        game.setup().rematch()
    };
    Game::replay(setup, &game.to_string()).unwrap_or_else(|_| game.clone())
}

impl Category {
    pub fn of(setup: &Setup, practice: bool) -> Category {
        match setup.variant() {
            _ if practice => Category::Practice,
            variant if variant.is_default() && !setup.is_usual() => Category::HouseRules,
            variant => Category::Game(variant),
        }
    }

    /// The game whose record this is.
    pub fn variant(self) -> Option<Variant> {
        match self {
            Category::Game(variant) => Some(variant),
            Category::HouseRules => Some(Variant::default()),
            Category::Practice => None,
        }
    }

    /// Every category, in the order in which records are shown.
    pub fn all() -> impl Iterator<Item = Category> {
        let [first, others @ ..] = Variant::ALL.map(Category::Game);
        [first, Category::HouseRules]
            .into_iter()
            .chain(others)
            .chain([Category::Practice])
    }

    /// Its name in an archive.
    pub fn name(self) -> &'static str {
        match self {
            Category::Game(variant) => variant.description().stored,
            Category::HouseRules => "house",
            Category::Practice => "practice",
        }
    }

    pub fn named(name: &str) -> Option<Category> {
        Category::all().find(|category| category.name() == name)
    }
}

impl Conclusion {
    /// How a table's game ended, with its player as South. `None` if it has not, or was called off.
    pub fn online(table: &Table) -> Option<Conclusion> {
        Conclusion::of_ending(
            table.facts.ending?,
            table.facts.pace,
            table.side.unwrap_or(Side::South),
        )
    }

    /// With `player` as South. A game that was called off has none.
    pub fn of_ending(ending: Ending, pace: Pace, player: Side) -> Option<Conclusion> {
        let ours = |side| {
            if side == player {
                Side::South
            } else {
                Side::North
            }
        };
        match ending {
            Ending::PlayedOut => Some(Conclusion::Played),
            Ending::Resigned(loser) => Some(Conclusion::Resigned(ours(loser))),
            Ending::Claimed(winner) if pace == Pace::Clock => {
                Some(Conclusion::OutOfTime(ours(winner.other())))
            }
            Ending::Claimed(winner) => Some(Conclusion::Left(ours(winner.other()))),
            Ending::CalledOff(_) => None,
        }
    }

    pub fn outcome(self, game: &Game) -> Option<Outcome> {
        match self {
            Conclusion::Played => game.outcome(),
            Conclusion::Resigned(loser)
            | Conclusion::Left(loser)
            | Conclusion::OutOfTime(loser) => Some(Outcome::Win(loser.other())),
        }
    }
}

impl Named for Conclusion {
    const NAMES: &[(Self, &'static str)] = &[
        (Conclusion::Played, "played"),
        (Conclusion::Resigned(Side::South), "south-resigned"),
        (Conclusion::Resigned(Side::North), "north-resigned"),
        (Conclusion::Left(Side::South), "south-left"),
        (Conclusion::Left(Side::North), "north-left"),
        (Conclusion::OutOfTime(Side::South), "south-timeout"),
        (Conclusion::OutOfTime(Side::North), "north-timeout"),
    ];
}

impl Named for Verdict {
    const NAMES: &[(Self, &'static str)] = &[
        (Verdict::Win, "win"),
        (Verdict::Loss, "loss"),
        (Verdict::Draw, "draw"),
    ];
}
