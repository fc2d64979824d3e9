//! Hints, and replies for playing on from any position.

use rules::{Game, Hole, MoveError, Next, Pit, Sowing, Variant};

use super::{
    levels, lines,
    study::{Study, after},
    tables::Tables,
};
use crate::{
    Level, Situation,
    hint::{Hint, Outlook, Reason},
    lines::Explanation,
    report::ENDING_STONES,
    threats::saved_pile,
    values::Value,
};

/// The solver's nodes for a pit, and for the line of play behind it.
const PIT_NODES: u64 = 700_000;
const LINE_NODES: u64 = 100_000;
/// With more stones in play no proof fits those budgets, unless the game is all but decided.
const HOPELESS_STONES: u8 = 44;

/// `None` if the game is over.
pub async fn hint(game: &Game, tables: &Tables) -> Option<Hint> {
    let mut budget = PIT_NODES;
    let (sowing, outlook) = advise(game, tables, &mut budget).await?;
    let reason = reason(game, sowing, outlook, tables).await;
    Some(Hint {
        pit: sowing.pit,
        outlook,
        reason,
    })
}

/// Why `better`, which is best and worth `value`, was better than `played`.
pub async fn explain(
    game: &Game,
    [played, better]: [Pit; 2],
    value: Value,
    tables: &Tables,
) -> Result<Explanation, MoveError> {
    let (played, better) = (game.sowing(played)?, game.sowing(better)?);
    let (mut study, mut budget) = (Study::new(game, tables).await, PIT_NODES);
    study.prove_pit(played.pit, tables, &mut budget).await;
    let worth =
        (study.values().of(played.pit)).and_then(|worth| worth.exact.then_some(worth.stones));
    let follow =
        async |first, value| lines::follow(game, first, value, 2, tables, &mut { PIT_NODES }).await;
    let proven = value.exact.then_some(value.stones);
    Ok(Explanation {
        better: follow(better, proven).await,
        punishment: follow(played, worth).await,
        reason: reason(
            game,
            better,
            proven.map_or(Outlook::Unproven, Outlook::Exact),
            tables,
        )
        .await,
    })
}

/// A move that is proven best or proven to win, or else Hard's, or in Oware Master's; `None` if the game is over.
pub async fn best_reply(game: &Game, seed: u32, tables: &Tables) -> Option<Pit> {
    let mut budget = PIT_NODES;
    match advise(game, tables, &mut budget).await? {
        // In Avalanche, this is Hard.
        (_, Outlook::Unproven) if game.setup().variant() != Variant::Avalanche => {
            levels::choose(game, Level::Master, seed, tables).await
        }
        (sowing, _) => Some(sowing.pit),
    }
}

/// The best move that the budget can prove, else the one that looks best.
async fn advise(game: &Game, tables: &Tables, budget: &mut u64) -> Option<(Sowing, Outlook)> {
    let mut study = Study::new(game, tables).await;
    if game.position().in_play() <= HOPELESS_STONES && !study.knows_value() {
        study.prove_win(tables, budget).await;
        study.prove_best(tables, budget).await;
    }
    let outlook = match study.assured() {
        value if study.knows_value() => Outlook::Exact(value),
        1.. => Outlook::Wins,
        _ => Outlook::Unproven,
    };
    if !study.knows_value() {
        study.look_closely(tables).await;
    }
    // Among equals, the move that is easiest to explain.
    let best = study.moves().iter().max_by_key(|known| {
        let Sowing { next, capture, .. } = known.sowing;
        let captured = capture.map(|capture| capture.stones);
        (
            outlook != Outlook::Unproven && known.least == study.assured(),
            known.likely(),
            next == Next::Again,
            captured,
        )
    })?;
    Some((best.sowing, outlook))
}

async fn reason(game: &Game, sowing: Sowing, outlook: Outlook, tables: &Tables) -> Option<Reason> {
    let mut line = Line {
        game: game.clone(),
        last: sowing,
        outlook,
        tables,
        budget: LINE_NODES,
    };
    if sowing.next == Next::Again {
        return Some(line.rest_of_turn().await);
    }
    let captured = sowing.capture.map_or(0, |capture| capture.stones);
    if game.setup().variant() != Variant::Kalah {
        return (captured > 0).then_some(Reason::Capture { stones: captured });
    }
    match saved_pile(Situation::of(game), &sowing) {
        Some((pit, stones)) if stones > captured => Some(Reason::Saves { pit, stones }),
        _ if captured > 0 => Some(Reason::Capture { stones: captured }),
        _ => line.ending().await,
    }
}

/// The line of play behind a hint. Each of its moves is proven as well as the hinted one.
struct Line<'a> {
    /// Before the last sowing.
    game: Game,
    last: Sowing,
    outlook: Outlook,
    tables: &'a Tables,
    budget: u64,
}

impl Line<'_> {
    /// Plays the next move; `None` at the game's end, or where the proof gives out.
    async fn extend(&mut self) -> Option<Sowing> {
        self.game = after(&self.game, &self.last);
        let (sowing, outlook) = advise(&self.game, self.tables, &mut self.budget).await?;
        self.last = sowing;
        match (self.outlook, outlook) {
            (Outlook::Exact(_), Outlook::Wins | Outlook::Unproven)
            | (Outlook::Wins, Outlook::Unproven) => None,
            _ => Some(sowing),
        }
    }

    async fn rest_of_turn(&mut self) -> Reason {
        let mut count = 1;
        while let Some(sowing) = self.extend().await {
            match sowing.capture {
                Some(capture) if capture.stones > count => {
                    return Reason::FreeTurnThenCapture {
                        stones: capture.stones,
                    };
                }
                _ if sowing.next == Next::Again => count += 1,
                _ => break,
            }
        }
        Reason::FreeTurns { count }
    }

    /// The leftovers, if the move gives the opponent no stone and their row then runs out first.
    async fn ending(&mut self) -> Option<Reason> {
        let feeds = self.last.path().any(|hole| matches!(hole, Hole::Far(_)));
        let late = self.game.position().in_play() <= ENDING_STONES;
        if feeds || !late || !matches!(self.outlook, Outlook::Exact(_)) {
            return None;
        }
        let mut own_turn = true;
        loop {
            if let Some(sweep) = self.last.sweep {
                let stones = if own_turn { sweep.near } else { sweep.far };
                return (stones > 1).then_some(Reason::Ending { stones });
            }
            own_turn ^= self.last.next == Next::Pass;
            self.extend().await?;
        }
    }
}
