//! How each of Kalah's levels chooses a move.

use std::rc::Rc;

use rand::{RngExt, seq::IteratorRandom};
use rules::{Game, Hole, Pit, Position};

use super::{
    fair,
    perfect::{
        Choice,
        book::{self, Book},
    },
    sowing::packing,
};
use crate::{
    Level, Situation,
    games::interface::Random,
    search::{
        files::Files,
        lookahead::{Horizon, Judge, Lookahead, STONE},
        tables::Tables,
    },
};

/// How often Easy looks at what a move gains instead of guessing.
const EASY_LOOKS: f64 = 0.35;

/// Stones in a row tend to end up with its owner.
pub static JUDGE: Judge = Judge {
    row_stone: STONE / 4,
    promise,
};

pub async fn choose(
    game: &Game,
    level: Level,
    random: &mut Random,
    tables: &Tables,
) -> Option<Pit> {
    let situation @ Situation { position, rules } = Situation::of(game);
    let horizon = match level {
        Level::Perfect => {
            let book = book_for(game, &tables.files).await;
            let mut choice = Choice::with_book(&position, &book, random.random())?;
            return tables
                .work(packing(rules), &mut { u64::MAX }, |solver, nodes| {
                    choice.step(solver, nodes)
                })
                .await;
        }
        _ if situation.sowings().count() == 1 => Horizon::plain(1),
        Level::Easy if random.random_bool(EASY_LOOKS) => Horizon::plain(1),
        Level::Easy => return position.legal_pits().choose(random),
        Level::Casual => Horizon::plain(random.random_range(1..=2)),
        Level::Medium => Horizon::plain(random.random_range(4..=6)),
        Level::Skilled => Horizon::plain(random.random_range(6..=9)),
        Level::Hard | Level::Master => Horizon::HARD,
    };
    // A bonus of less than a stone varies the play, and hides no real gain.
    let bonus = Pit::ALL.map(|_| random.random_range(0..STONE));
    let sowing = Lookahead::new(rules, &JUDGE, horizon)
        .choose(position, bonus)
        .await?;
    Some(sowing.pit)
}

/// Only a game that is known to be from a fair start waits for that book.
async fn book_for(game: &Game, files: &Files) -> Rc<Book> {
    let Situation { position, rules } = Situation::of(game);
    if fair::is_start(&game.setup()) {
        return files.wait(&book::FAIR).await;
    }
    let own = files.wait(book::file(rules)).await;
    let needs_other = rules.is_usual() && own.get(&position).is_none();
    (files.at_hand(&book::FAIR).filter(|_| needs_other)).unwrap_or(own)
}

/// Free turns come first, and then captures by their size.
fn promise(position: &Position, pit: Pit) -> u8 {
    let (shape, last) = (position.shape(), pit.number() + position[Hole::Near(pit)]);
    match Pit::new(last).filter(|&last| shape.has(last)) {
        _ if last == shape.row() + 1 => u8::MAX - 1,
        Some(last) if position[Hole::Near(last)] == 0 => position[Hole::Far(shape.facing(last))],
        _ => 0,
    }
}
