use protocol::Millis;

const SECOND: Millis = 1000;
pub(crate) const DAY: Millis = 24 * 60 * 60 * SECOND;

/// Every deadline and limit that a deployment may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// How long a quick match in which nothing was played outlives its players' last visit.
    pub invite_life: Millis,
    /// The same for one in which something was.
    pub played_life: Millis,
    /// How long a move may take in a quick match before the win can be claimed.
    pub quick_move: Millis,
    /// How long a first move may take before a quick match is called off.
    pub first_move: Millis,
    /// How long a socket may be silent before its player counts as gone.
    pub silence: Millis,
    /// How long an answer to the lobby's roll call may take, and how long it then holds.
    pub roll_call: Millis,
    pub watchers: u64,
    /// For each socket.
    pub messages_per_10_seconds: u64,
    /// New rooms, codes tried and queue entries, for each address.
    pub tries_per_minute: u64,
    /// Codes that no room has, for each address.
    pub wrong_codes_per_hour: u64,
    /// How long a table that nobody has joined outlives its host's last visit.
    pub unused_table_life: Millis,
    /// The same once the friend has come, from the last visit of either.
    pub table_life: Millis,
    /// How long a turn may take at a relaxed table before the other may end the game.
    pub relaxed_turn: Millis,
    /// How long a page that is being looked at has to say that it showed a change, before a push tells of it.
    pub confirmation: Millis,
    /// The wait before a push that failed is tried again. Each further wait is four times as long.
    pub push_retry: Millis,
    /// Each side's time at a table with a clock, and what a sowing adds.
    pub clock: Millis,
    pub increment: Millis,
    /// What both clocks gain between the rounds of a match, while the players watch the pits refill.
    pub round_break: Millis,
    /// How long a link that hands tables to another device works.
    pub handover: Millis,
    /// How long a club outlives its last game.
    pub club_life: Millis,
    /// How long a new or reopened club lets in anyone who has its link.
    pub club_open: Millis,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the variable {name} must be a number from 0 to 1000000000, but it is '{value}'")]
pub struct VariableError {
    name: &'static str,
    value: String,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            invite_life: DAY,
            played_life: 7 * DAY,
            quick_move: 60 * SECOND,
            first_move: 30 * SECOND,
            silence: 40 * SECOND,
            roll_call: 5 * SECOND,
            watchers: 20,
            messages_per_10_seconds: 100,
            tries_per_minute: 240,
            wrong_codes_per_hour: 120,
            unused_table_life: 7 * DAY,
            table_life: 60 * DAY,
            relaxed_turn: 3 * DAY,
            confirmation: 8 * SECOND,
            push_retry: 10 * SECOND,
            clock: 300 * SECOND,
            increment: 3 * SECOND,
            round_break: 30 * SECOND,
            handover: 900 * SECOND,
            club_life: 366 * DAY,
            club_open: 3600 * SECOND,
        }
    }
}

impl Limits {
    /// The defaults, changed by whichever variables `lookup` knows. Seconds may have a fraction.
    ///
    /// # Errors
    /// At the first variable that is not a number in range.
    pub fn from_variables(
        lookup: impl Fn(&str) -> Option<String>,
    ) -> Result<Limits, VariableError> {
        let mut limits = Limits::default();
        for (name, unit, field) in [
            ("INVITE_SECONDS", SECOND, &mut limits.invite_life),
            ("PLAYED_ROOM_SECONDS", SECOND, &mut limits.played_life),
            ("QUICK_MOVE_SECONDS", SECOND, &mut limits.quick_move),
            ("FIRST_MOVE_SECONDS", SECOND, &mut limits.first_move),
            ("SILENCE_SECONDS", SECOND, &mut limits.silence),
            ("ROLL_CALL_SECONDS", SECOND, &mut limits.roll_call),
            ("MAX_WATCHERS", 1, &mut limits.watchers),
            (
                "MESSAGES_PER_10_SECONDS",
                1,
                &mut limits.messages_per_10_seconds,
            ),
            ("TRIES_PER_MINUTE", 1, &mut limits.tries_per_minute),
            ("WRONG_CODES_PER_HOUR", 1, &mut limits.wrong_codes_per_hour),
            (
                "UNUSED_TABLE_SECONDS",
                SECOND,
                &mut limits.unused_table_life,
            ),
            ("TABLE_SECONDS", SECOND, &mut limits.table_life),
            ("RELAXED_TURN_SECONDS", SECOND, &mut limits.relaxed_turn),
            ("CONFIRMATION_SECONDS", SECOND, &mut limits.confirmation),
            ("PUSH_RETRY_SECONDS", SECOND, &mut limits.push_retry),
            ("CLOCK_SECONDS", SECOND, &mut limits.clock),
            ("INCREMENT_SECONDS", SECOND, &mut limits.increment),
            ("ROUND_BREAK_SECONDS", SECOND, &mut limits.round_break),
            ("HANDOVER_SECONDS", SECOND, &mut limits.handover),
            ("CLUB_SECONDS", SECOND, &mut limits.club_life),
            ("CLUB_OPEN_SECONDS", SECOND, &mut limits.club_open),
        ] {
            let Some(value) = lookup(name) else { continue };
            match value.trim().parse::<f64>() {
                Ok(number @ 0.0..=1e9) => *field = (number * unit as f64) as u64,
                _ => return Err(VariableError { name, value }),
            }
        }
        Ok(limits)
    }

    /// How often clients are told to speak. One lost heartbeat does not make a player gone.
    pub(crate) fn heartbeat(&self) -> Millis {
        self.silence * 3 / 8
    }
}
