//! Following the best moves on from a sowing.

use rules::{CaptureRule, Next, Sowing};

use super::{
    study::{Study, for_mover},
    tables::Tables,
};
use crate::{Situation, lines::Line};

/// `first`, and the best sowings after it until the turn has passed `turns` times. The line is
/// proven as far as `budget` lasts, if `value` gives what `first` is worth to its mover.
pub async fn follow(
    first: Sowing,
    capture: CaptureRule,
    mut value: Option<i8>,
    mut turns: u8,
    tables: &Tables,
    budget: &mut u64,
) -> Line {
    let (mut pits, mut last) = (vec![first.pit], first);
    loop {
        turns -= u8::from(last.next == Next::Pass);
        let position = last.next_position();
        if turns == 0 || position.is_over() {
            break;
        }
        let mut study = Study::new(Situation { position, capture }, tables).await;
        value = value.map(|value| for_mover(&last, value));
        if let Some(value) = value {
            study.prove_reach(value, tables, budget).await;
        }
        value = value.filter(|&value| study.assured() >= value);
        let best = (study.moves().iter()).max_by_key(|known| {
            (
                value.is_some_and(|value| known.least >= value),
                known.likely(),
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
