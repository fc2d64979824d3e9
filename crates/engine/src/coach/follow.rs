//! Following the best moves on from a sowing.

use rules::{Game, Next, Sowing};

use super::survey::Survey;
use crate::{search::tables::Tables, values::Line};

/// `first`, and the best sowings after it until the turn has passed `turns` times. The line is
/// proven as far as `budget` lasts, if `value` gives what `first` is worth to its mover.
pub async fn follow(
    game: &Game,
    first: Sowing,
    mut value: Option<i16>,
    mut turns: u8,
    tables: &Tables,
    budget: &mut u64,
) -> Line {
    let (mut game, mut pits, mut last) = (game.clone(), vec![first.pit], first);
    loop {
        turns -= u8::from(last.next == Next::Pass);
        game = game.after(&last);
        if turns == 0 || game.is_over() {
            break;
        }
        let mut survey = Survey::new(&game, tables).await;
        value = value.map(|value| last.for_mover(value));
        if let Some(value) = value {
            survey.prove_reach(value, tables, budget).await;
        }
        value = value.filter(|&value| survey.assured() >= value);
        let best = (survey.moves().iter()).max_by_key(|known| {
            (
                value.is_some_and(|value| known.least >= value),
                known.likely(),
                known.value().exact,
            )
        });
        let Some(best) = best else { break };
        last = best.sowing;
        pits.push(last.pit);
    }
    Line {
        pits,
        proven: value.is_some(),
    }
}
