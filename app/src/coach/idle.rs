//! How much work the battery can spare for reviews that nobody has asked for.

/// On battery, the engine's time for one game and for a whole visit.
const GAME_MS: u32 = 20_000;
const VISIT_MS: u32 = 60_000;
/// With a smaller share of its charge, the battery gives nothing.
const LOW_CHARGE: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Power {
    Mains,
    /// With its charge from 0 to 1, where the browser tells that.
    Battery(Option<f64>),
}

/// Whether to go on with a game that has had `game_ms` of the engine, in a visit that has had `visit_ms`.
pub fn may_work(power: Power, game_ms: u32, visit_ms: u32) -> bool {
    match power {
        Power::Mains => true,
        Power::Battery(charge) => {
            charge.is_none_or(|charge| charge >= LOW_CHARGE)
                && game_ms < GAME_MS
                && visit_ms < VISIT_MS
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_battery_gives_a_minute_a_visit_and_a_low_one_nothing() {
        let allowed = |power| {
            [(0, 0), (GAME_MS, GAME_MS), (0, VISIT_MS)]
                .map(|(game, visit)| may_work(power, game, visit))
        };
        assert_eq!(allowed(Power::Mains), [true; 3]);
        assert_eq!(allowed(Power::Battery(None)), [true, false, false]);
        assert_eq!(allowed(Power::Battery(Some(0.8))), [true, false, false]);
        assert_eq!(allowed(Power::Battery(Some(0.2))), [false; 3]);
    }
}
