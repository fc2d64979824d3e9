//! A level's move, hints, and replies for playing on from any position.

use rand::SeedableRng;
use rules::{Game, Hole, MoveError, Next, Pit, Sowing, Step};

use super::{
    findings::Explanation,
    follow::follow,
    hint::{Hint, Outlook, Reason},
    survey::Survey,
};
use crate::{
    Level, Situation,
    games::{self, Random},
    search::tables::Tables,
    situation::fingerprint,
    skill::ENDING_STONES,
    values::Value,
};

/// The solver's nodes for a pit, and for the line of play behind it.
const PIT_NODES: u64 = 700_000;
const LINE_NODES: u64 = 100_000;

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
    let (mut survey, mut budget) = (Survey::new(game, tables).await, PIT_NODES);
    survey.prove_pit(played.pit, tables, &mut budget).await;
    let worth =
        (survey.values().of(played.pit)).and_then(|worth| worth.exact.then_some(worth.stones));
    let follow =
        async |first, value| follow(game, first, value, 2, tables, &mut { PIT_NODES }).await;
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

/// The move of one of the game's levels; `None` if the game is over.
pub async fn choose(game: &Game, level: Level, seed: u32, tables: &Tables) -> Option<Pit> {
    let strategy = games::strategy(game.setup().variant());
    if strategy.follows_hints(level) {
        return Some(advise(game, tables, &mut { PIT_NODES }).await?.0.pit);
    }
    let mut random = Random::seed_from_u64(fingerprint(&game.position()) ^ u64::from(seed));
    strategy.choose(game, level, &mut random, tables).await
}

/// A move that is proven best or proven to win, or else that of the strongest level below Perfect;
/// `None` if the game is over.
pub async fn best_reply(game: &Game, seed: u32, tables: &Tables) -> Option<Pit> {
    let variant = game.setup().variant();
    let level = *games::facts(variant)
        .levels
        .iter()
        .rfind(|&&level| level < Level::Perfect)?;
    match advise(game, tables, &mut { PIT_NODES }).await? {
        (_, Outlook::Unproven) if !games::strategy(variant).follows_hints(level) => {
            choose(game, level, seed, tables).await
        }
        (sowing, _) => Some(sowing.pit),
    }
}

/// The best move that the budget can prove, else the one that looks best.
async fn advise(game: &Game, tables: &Tables, budget: &mut u64) -> Option<(Sowing, Outlook)> {
    let mut survey = Survey::new(game, tables).await;
    let most = games::strategy(game.setup().variant()).hint_stones();
    if game.position().in_play() <= most && !survey.knows_value() {
        survey.prove_win(tables, budget).await;
        survey.prove_best(tables, budget).await;
    }
    let outlook = match survey.assured() {
        value if survey.knows_value() => Outlook::Exact(value),
        1.. => Outlook::Wins,
        _ => Outlook::Unproven,
    };
    if !survey.knows_value() {
        survey.look_closely(tables).await;
    }
    // Among equals, the move that is easiest to explain.
    let best = survey.moves().iter().max_by_key(|known| {
        let Sowing { next, capture, .. } = known.sowing;
        let captured = capture.map(|capture| capture.stones);
        (
            outlook != Outlook::Unproven && known.least == survey.assured(),
            known.likely(),
            next == Next::Again,
            captured,
        )
    })?;
    Some((best.sowing, outlook))
}

async fn reason(game: &Game, sowing: Sowing, outlook: Outlook, tables: &Tables) -> Option<Reason> {
    let mut line = Continuation {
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
    let strategy = games::strategy(game.setup().variant());
    match strategy.saved_pile(Situation::of(game), &sowing) {
        Some((pit, stones)) if stones > captured => Some(Reason::Saves { pit, stones }),
        _ if captured > 0 => Some(Reason::Capture { stones: captured }),
        _ if strategy.rewards_hoarding() => line.ending().await,
        _ => None,
    }
}

/// The line of play behind a hint. Each of its moves is proven as well as the hinted one.
struct Continuation<'a> {
    /// Before the last sowing.
    game: Game,
    last: Sowing,
    outlook: Outlook,
    tables: &'a Tables,
    budget: u64,
}

impl Continuation<'_> {
    /// Plays the next move; `None` at the game's end, or where the proof gives out.
    async fn extend(&mut self) -> Option<Sowing> {
        self.game = self.game.after(&self.last);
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
        let steps = self.game.preview(self.last.pit).ok()?;
        let feeds = steps
            .iter()
            .any(|step| matches!(step, Step::Drop(Hole::Far(_))));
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
