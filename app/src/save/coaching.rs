//! What the coach keeps: finished reviews, which can be worked out again, and the player's mistakes.

use engine::{
    Situation,
    review::Review,
    values::{PitValues, Value},
};
use rules::{Game, Pit, Position, Setup};
use serde::{Deserialize, Serialize};

use super::{
    Saves,
    format::{Fault, Saved, field},
    keys::{MISTAKES_KEY, REVIEW},
};
use crate::{
    named::Named,
    play::mistakes::{self, Mistake, Mistakes},
};

/// About half a megabyte of reviews. Past it the oldest tenth goes.
const MOST_REVIEWS: usize = 400;

#[derive(Serialize, Deserialize)]
struct StoredReview {
    version: u32,
    at: u64,
    /// For each move, its six pits as `kalah solve --moves` prints them, with `~` before an
    /// estimate, and with `?` in front unless the best pits are proven.
    values: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredMistakes {
    version: u32,
    mistakes: Vec<StoredMistake>,
}

#[derive(Serialize, Deserialize)]
struct StoredMistake {
    position: String,
    capture: String,
    best: String,
    days: Vec<u32>,
}

impl Saves {
    /// The review of this game, if it is kept. One that cannot be read is simply made again.
    pub fn review(&self, game: &Game) -> Option<Review> {
        let stored = self.stored_review(&review_key(&game.setup(), &game.to_string()))?;
        let mut review = Review::new(game.clone());
        for index in 0..game.plies().len() {
            review.record(
                index,
                read_values(stored.values.get(index)?, &game.prefix(index))?,
            );
        }
        Some(review)
    }

    pub fn has_review(&self, setup: &Setup, moves: &str) -> bool {
        self.store.get(&review_key(setup, moves)).is_some()
    }

    /// Keeps a review if there is room for it. It never takes room from anything else.
    pub fn save_review(&mut self, review: &Review, at: u64) {
        let game = review.game();
        let values = (0..game.plies().len()).map(|index| review.values(index).map(write_values));
        let Some(values) = values.collect() else {
            return;
        };
        if self.keys_under(REVIEW).len() >= MOST_REVIEWS {
            self.drop_oldest_reviews(MOST_REVIEWS / 10);
        }
        let text = serde_json::to_string(&StoredReview {
            version: 1,
            at,
            values,
        });
        self.store.set(
            &review_key(&game.setup(), &game.to_string()),
            &text.unwrap_or_default(),
        );
    }

    fn drop_oldest_reviews(&mut self, count: usize) {
        let dated = |key: String| (self.stored_review(&key).map(|stored| stored.at), key);
        let oldest_first: std::collections::BTreeSet<_> =
            self.keys_under(REVIEW).into_iter().map(dated).collect();
        oldest_first
            .iter()
            .take(count)
            .for_each(|(_, key)| self.store.remove(key));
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
        let stored: StoredReview = serde_json::from_str(&self.store.get(key)?).ok()?;
        (stored.version == 1).then_some(stored)
    }
}

/// A review's link has no id, so its key is the game itself. Values do not depend on who opened.
fn review_key(setup: &Setup, moves: &str) -> String {
    format!("{REVIEW}{}.{}.{moves}", setup.start, setup.capture.name())
}

fn write_values(values: PitValues) -> String {
    let field = |value: Option<Value>| match value {
        Some(Value { stones, exact }) => format!("{}{stones}", if exact { "" } else { "~" }),
        None => "-".into(),
    };
    format!(
        "{}{}",
        if values.proven { "" } else { "?" },
        values.pits.map(field).join(",")
    )
}

fn read_values(text: &str, game: &Game) -> Option<PitValues> {
    let fields: Vec<_> = text.trim_start_matches('?').split(',').collect();
    let mut pits = [None; 6];
    for pit in game.sowings().map(|sowing| sowing.pit) {
        let field = fields.get(pit.index())?;
        let stones: i8 = field.trim_start_matches('~').parse().ok()?;
        let value = Value {
            stones,
            exact: !field.starts_with('~'),
        };
        pits[pit.index()] =
            Some((stones.unsigned_abs() <= game.position().total()).then_some(value)?);
    }
    Some(PitValues {
        pits,
        proven: !text.starts_with('?'),
    })
}

impl Saved for Mistakes {
    type Stored = StoredMistakes;
    const NEWEST: u32 = 1;

    fn store(&self) -> StoredMistakes {
        let store = |mistake: &Mistake| StoredMistake {
            position: mistake.situation.position.to_string(),
            capture: mistake.situation.capture.name().into(),
            best: mistake.best.iter().map(Pit::to_string).collect(),
            days: mistake.days.clone(),
        };
        StoredMistakes {
            version: 1,
            mistakes: self.0.iter().map(store).collect(),
        }
    }

    fn restore(stored: StoredMistakes) -> Result<Mistakes, Fault> {
        let restore = |stored: StoredMistake| {
            let position: Position = stored
                .position
                .parse()
                .map_err(|_| Fault::Field("position"))?;
            let situation = Situation {
                position,
                capture: field("capture", &stored.capture)?,
            };
            let best: Vec<_> = (situation.game().sowings().map(|sowing| sowing.pit))
                .filter(|pit| stored.best.contains(&pit.to_string()))
                .collect();
            best.first().ok_or(Fault::Field("best"))?;
            Ok(Mistake {
                situation,
                best,
                days: stored.days,
            })
        };
        let mistakes = stored
            .mistakes
            .into_iter()
            .take(mistakes::MOST)
            .map(restore);
        mistakes.collect::<Result<_, _>>().map(Mistakes)
    }
}
