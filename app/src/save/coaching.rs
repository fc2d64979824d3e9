//! What the coach keeps: reviews, which can be worked out again, and the player's mistakes.

use std::collections::HashSet;

use engine::{
    Situation,
    coach::review::{Review, ends_exact},
    values::{PitValues, Value},
};
use rules::{Game, Pit, Setup, Side, Variant};
use serde::{Deserialize, Serialize};

use super::{
    Saves,
    format::{Fault, Saved, encode, parse, rules_of},
    keys::{MISTAKES_KEY, REVIEW},
};
use crate::{
    coach::mistakes::{Mistake, Mistakes},
    order,
    play::{Finished, Opponent},
};

/// How many reviewed games the trend draws.
const TREND_GAMES: usize = 30;

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredReview {
    version: u32,
    at: u64,
    /// For each move, its pits as `kalah solve --moves` prints them, with `~` before an
    /// estimate, and with `?` in front unless the best pits are proven.
    values: Vec<String>,
}

/// A review in an export.
#[derive(Serialize, Deserialize)]
pub struct KeptReview {
    /// `START.CAPTURE.MOVES`, as in its key.
    game: String,
    review: StoredReview,
}

#[derive(Serialize, Deserialize)]
pub struct StoredMistakes {
    pub version: u32,
    mistakes: Vec<StoredMistake>,
}

#[derive(Serialize, Deserialize)]
struct StoredMistake {
    position: String,
    capture: String,
    best: String,
    days: Vec<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hinted: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    followed: Option<u32>,
}

impl Saves {
    /// The review of this game, if it is kept. One that cannot be read is simply made again.
    pub fn review(&self, game: &Game) -> Option<Review> {
        (self.stored_review(&review_key(&game.setup(), &game.to_string()))?).of(game)
    }

    pub fn save_review(&mut self, review: &Review, at: u64) {
        if let Some((key, text)) = record_of(review, at) {
            self.put_review(&key, text);
        }
    }

    /// For a review that nobody asked for or that is unfinished, so nothing gives way for it, not even
    /// the same review if that has proven as much. Returns whether there was room.
    pub fn save_review_if_room(&mut self, review: &Review, at: u64) -> bool {
        let kept = self.review(review.game());
        if kept.map_or(0, |kept| kept.exact_moves()) >= review.exact_moves() {
            return true;
        }
        self.changes += 1;
        record_of(review, at).is_some_and(|(key, text)| self.store.set(&key, &text))
    }

    /// The reviews that the trend lacks or that are unfinished, as far as they have come, the newest first.
    pub fn unfinished_reviews(&mut self) -> Vec<Review> {
        let history = self.history();
        let lines = history
            .iter()
            .rev()
            .filter(is_of_the_trend)
            .filter_map(|game| game.line.as_ref());
        let provable = lines
            .filter(|(setup, moves)| ends_exact(setup) && !moves.is_empty())
            .filter_map(|(setup, moves)| Game::replay(*setup, moves).ok());
        let mut reviews: Vec<Review> = Vec::new();
        for game in provable.take(TREND_GAMES) {
            let review = self.review(&game).unwrap_or_else(|| Review::new(game));
            if !review.is_exact() && !reviews.contains(&review) {
                reviews.push(review);
            }
        }
        reviews
    }

    /// What the trend draws: the player's latest games of the default game whose costs are nearly all
    /// known, with their reviews, the newest first.
    pub fn reviewed_games<'a>(&self, history: &'a [Finished]) -> Vec<(&'a Finished, Review)> {
        let kept: HashSet<_> = self.keys_under(REVIEW).into_iter().collect();
        let reviewed = |game: &'a Finished| {
            let (setup, moves) = game.line.as_ref()?;
            kept.get(&review_key(setup, moves))?;
            let review = self.review(&Game::replay(*setup, moves).ok()?)?;
            review.is_nearly_exact().then_some((game, review))
        };
        let latest = history.iter().rev().take_while(|_| !kept.is_empty());
        (latest
            .filter(is_of_the_trend)
            .filter_map(reviewed)
            .take(TREND_GAMES))
        .collect()
    }

    pub(super) fn review_time(&self, key: &str) -> u64 {
        self.stored_review(key).map_or(0, |stored| stored.at)
    }

    pub(super) fn kept_reviews(&self) -> Vec<KeptReview> {
        let mut keys = self.keys_under(REVIEW);
        order::sort(&mut keys);
        let kept = |key: &String| {
            Some(KeptReview {
                game: key.strip_prefix(REVIEW)?.into(),
                review: self.stored_review(key)?,
            })
        };
        keys.iter().filter_map(kept).collect()
    }

    /// Those of `theirs` that can be read and are not here, by key.
    pub(super) fn missing_reviews<'a>(
        &self,
        theirs: &'a [KeptReview],
    ) -> Vec<(String, &'a StoredReview)> {
        let missing = |kept: &'a KeptReview| {
            let game = kept.replay()?;
            kept.review.of(&game)?;
            let key = review_key(&game.setup(), &game.to_string());
            self.review(&game).is_none().then_some((key, &kept.review))
        };
        let mut reviews: Vec<_> = theirs.iter().rev().filter_map(missing).collect();
        order::sort_by(&mut reviews, |a, b| a.0.cmp(&b.0));
        reviews.dedup_by(|a, b| a.0 == b.0);
        reviews
    }

    pub fn mistakes(&mut self) -> Mistakes {
        self.read(MISTAKES_KEY).unwrap_or_default()
    }

    /// Changes what is stored, which another tab may have changed as well.
    pub fn change_mistakes<R>(&mut self, change: impl FnOnce(&mut Mistakes) -> R) -> R {
        let before = self.mistakes();
        let mut mistakes = before.clone();
        let result = change(&mut mistakes);
        if mistakes != before {
            self.write(MISTAKES_KEY, &mistakes);
        }
        result
    }

    fn stored_review(&self, key: &str) -> Option<StoredReview> {
        parse(&self.get(key)?)
    }
}

impl StoredReview {
    fn of(&self, game: &Game) -> Option<Review> {
        let mut review = Review::new(game.clone());
        for index in 0..game.plies().len() {
            let values = read_values(self.values.get(index)?, &game.prefix(index))?;
            review.record(index, values);
        }
        (self.version == Self::NEWEST).then_some(review)
    }
}

impl Saved for StoredReview {
    type Stored = StoredReview;
    const NEWEST: u32 = 1;

    fn store(&self) -> StoredReview {
        self.clone()
    }

    fn restore(stored: StoredReview) -> Result<StoredReview, Fault> {
        Ok(stored)
    }
}

impl KeptReview {
    pub fn is_of(&self, game: &Finished) -> bool {
        game.rounds()
            .iter()
            .any(|(setup, moves)| review_key(setup, moves).strip_prefix(REVIEW) == Some(&self.game))
    }

    fn replay(&self) -> Option<Game> {
        let mut parts = self.game.splitn(3, '.');
        let setup = Setup::read(parts.next()?, parts.next()?.parse().ok()?, Side::South).ok()?;
        Game::replay(setup, parts.next()?).ok()
    }
}

fn is_of_the_trend(game: &&Finished) -> bool {
    game.opponent != Opponent::SameDevice && game.category.variant() == Some(Variant::default())
}

/// The key and the text of a review that has values for every move.
fn record_of(review: &Review, at: u64) -> Option<(String, String)> {
    let game = review.game();
    let row = game.setup().start.shape().row();
    let values =
        (0..game.plies().len()).map(|index| Some(write_values(review.values(index)?, row)));
    let stored = StoredReview {
        version: StoredReview::NEWEST,
        at,
        values: values.collect::<Option<_>>()?,
    };
    Some((
        review_key(&game.setup(), &game.to_string()),
        encode(&stored),
    ))
}

/// A review's link has no id, so its key is the game itself. Values do not depend on who opened.
pub(super) fn review_key(setup: &Setup, moves: &str) -> String {
    format!("{REVIEW}{}.{}.{moves}", setup.start, setup.rules)
}

fn write_values(values: PitValues, row: u8) -> String {
    let field = |value: Option<Value>| match value {
        Some(Value { stones, exact }) => format!("{}{stones}", if exact { "" } else { "~" }),
        None => "-".into(),
    };
    format!(
        "{}{}",
        if values.proven { "" } else { "?" },
        values.pits.map(field)[..row.into()].join(",")
    )
}

fn read_values(text: &str, game: &Game) -> Option<PitValues> {
    let fields: Vec<_> = text.trim_start_matches('?').split(',').collect();
    let mut pits = [None; Pit::MOST];
    for pit in game.sowings().map(|sowing| sowing.pit) {
        let field = fields.get(pit.index())?;
        let stones: i16 = field.trim_start_matches('~').parse().ok()?;
        let value = Value {
            stones,
            exact: !field.starts_with('~'),
        };
        pits[pit.index()] =
            Some((stones.unsigned_abs() <= game.position().total().into()).then_some(value)?);
    }
    Some(PitValues {
        pits,
        proven: !text.starts_with('?'),
    })
}

impl Saved for Mistakes {
    type Stored = StoredMistakes;
    const NEWEST: u32 = 3;

    fn store(&self) -> StoredMistakes {
        let store = |mistake: &Mistake| StoredMistake {
            position: mistake.situation.position.to_string(),
            capture: mistake.situation.rules.to_string(),
            best: mistake.best.iter().map(Pit::to_string).collect(),
            days: mistake.days.clone(),
            hinted: mistake.hinted,
            followed: mistake.followed,
        };
        StoredMistakes {
            version: Self::NEWEST,
            mistakes: self.0.iter().map(store).collect(),
        }
    }

    fn restore(stored: StoredMistakes) -> Result<Mistakes, Fault> {
        let restore = |stored: StoredMistake| {
            let rules = rules_of(&stored.capture)?;
            let position = rules
                .shape()
                .read(&stored.position)
                .map_err(|_| Fault::Field("position"))?;
            let situation = Situation { position, rules };
            let best: Vec<_> = (situation.game().sowings().map(|sowing| sowing.pit))
                .filter(|pit| stored.best.contains(&pit.to_string()))
                .collect();
            best.first().ok_or(Fault::Field("best"))?;
            Ok(Mistake {
                situation,
                best,
                days: stored.days,
                hinted: stored.hinted,
                followed: stored.followed,
            })
        };
        let mistakes = stored.mistakes.into_iter().map(restore);
        mistakes.collect::<Result<_, _>>().map(Mistakes)
    }
}
