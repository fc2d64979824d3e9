//! The words for an online game.

use protocol::{
    Ending, ErrorCode,
    client::{Phase, Table},
    room::Reaction,
};
use rules::{Outcome, Side};

use crate::{
    lang::{Lang, arg},
    online::News,
    play::Who,
};

/// A countdown against a player who is present shows only for its last seconds.
const WARNING_SECONDS: u64 = 20;

/// Why the server has turned this tab away.
pub fn refusal(lang: Lang, code: ErrorCode) -> &'static str {
    match code {
        ErrorCode::TooOld => lang.room_too_old(),
        ErrorCode::TooNew => lang.room_too_new(),
        ErrorCode::UnknownCode => lang.room_unknown(),
        ErrorCode::RateLimited => lang.room_rate_limited(),
        ErrorCode::RoomFull => lang.room_full(),
        ErrorCode::TakenOver => lang.room_taken_over(),
        ErrorCode::SeatFreed => lang.room_seat_freed(),
        _ => lang.room_refused(),
    }
}

pub fn reaction(lang: Lang, reaction: Reaction) -> &'static str {
    match reaction {
        Reaction::Hello => lang.reaction_hello(),
        Reaction::GoodLuck => lang.reaction_good_luck(),
        Reaction::NiceMove => lang.reaction_nice_move(),
        Reaction::Oops => lang.reaction_oops(),
        Reaction::GoodGame => lang.reaction_good_game(),
        Reaction::Thanks => lang.reaction_thanks(),
    }
}

pub fn news(lang: Lang, news: News) -> String {
    match news {
        News::Matched => lang.online_found().into(),
        News::Requeued => lang.online_requeued().into(),
        News::MoveRefused => lang.room_move_refused().into(),
        News::Reaction(who, sent) => format!("{}: {}", who.name(lang), reaction(lang, sent)),
    }
}

pub fn result(lang: Lang, room: &Table, ending: Ending) -> String {
    let players = Who::online(room.side);
    match (ending, ending.outcome(&room.game)) {
        (Ending::PlayedOut, Some(outcome)) => super::result(lang, &room.game, outcome, players),
        (_, Some(Outcome::Win(winner))) => players[winner.index()].wins(lang),
        _ => lang.room_called_off().into(),
    }
}

/// A player's name and how many of the room's games they have won.
pub fn tally(lang: Lang, room: &Table, side: Side) -> String {
    let name = Who::online(room.side)[side.index()].name(lang);
    let wins = room.score.wins[side.index()];
    match room.side {
        Some(_) => format!("{name} {wins}"),
        // A watcher's names for the players end in a number.
        None => format!("{name} ({wins})"),
    }
}

pub fn series(lang: Lang, room: &Table, viewer: Side) -> String {
    let tally = |side| tally(lang, room, side);
    let draws = (room.score.draws > 0)
        .then(|| format!(", {}", lang.record_draws(room.score.draws as usize)));
    lang.room_tally(arg::Far(tally(viewer.other())), arg::Near(tally(viewer)))
        + &draws.unwrap_or_default()
}

/// What is going on apart from the moves. Without the time, a countdown goes unmentioned, so that a
/// screen reader is not told of every second.
pub fn status(lang: Lang, room: &Table, now: Option<u64>) -> Option<String> {
    let who = |side: Side| Who::online(room.side)[side.index()];
    if let Phase::Over(ending) = room.phase {
        let asker = Side::BOTH
            .into_iter()
            .find(|side| room.rematch[side.index()]);
        return match (asker, ending) {
            (Some(side), _) => {
                Some(who(side).says(lang, lang.room_rematch_sent(), Lang::room_rematch_wanted))
            }
            (None, Ending::PlayedOut) => None,
            (None, Ending::Resigned(side)) => Some(lang.room_resigned(who(side).doer(lang))),
            (None, Ending::Claimed(side)) => Some(lang.room_claimed(who(side).doer(lang))),
            (None, Ending::CalledOff(_)) => Some(lang.room_no_result().into()),
        };
    }
    if let Some(countdown) = room.countdown {
        let (slow, away) = (
            who(countdown.against),
            !room.connected[countdown.against.index()],
        );
        match now.map(|now| countdown.ends_at.saturating_sub(now).div_ceil(1000)) {
            None => return away.then(|| lang.room_gone(slow.name(lang))),
            Some(seconds) if seconds > WARNING_SECONDS && !away => {}
            Some(0) if slow == Who::Opponent && countdown.opens_claim => {
                return Some(lang.room_may_claim().into());
            }
            Some(0) if slow == Who::You => return Some(lang.room_move_now().into()),
            Some(seconds) if slow == Who::You => return Some(lang.room_move_within(seconds)),
            Some(seconds) if slow == Who::Opponent && countdown.opens_claim => {
                return Some(lang.room_claim_in(seconds));
            }
            Some(seconds) => {
                return Some(
                    lang.room_waiting_for(arg::Name(slow.name(lang)), arg::Seconds(seconds)),
                );
            }
        }
    }
    room.game.plies().is_empty().then(|| {
        let rules =
            super::house_rules(lang, &room.game.setup()).unwrap_or(lang.house_standard().into());
        format!(
            "{} {}",
            who(room.game.setup().opener).says(lang, lang.room_you_start(), Lang::room_they_start),
            lang.room_rules(rules)
        )
    })
}
