//! The words for an online game.

use protocol::{
    Ending, ErrorCode,
    client::Table,
    room::{ClubGame, Pace, Reaction},
};
use rules::{Outcome, Setup, Side};

use crate::{
    lang::{Lang, arg},
    online::{DEADLINE_WARNING, News, Standing},
    play::Who,
    stage::Orientation,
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
        ErrorCode::SeatMoved => lang.table_seat_moved(),
        ErrorCode::Withdrawn => lang.table_withdrawn(),
        ErrorCode::SeatFreed => lang.room_seat_freed(),
        _ => lang.room_refused(),
    }
}

/// Why a club has not done what it was asked.
fn club_refusal(lang: Lang, code: ErrorCode) -> &'static str {
    match code {
        ErrorCode::ClubFull => lang.clubs_full(),
        ErrorCode::NameNeeded => lang.clubs_name_needed(),
        ErrorCode::NameTaken => lang.clubs_name_taken(),
        ErrorCode::LastOrganiser => lang.clubs_last_organiser(),
        ErrorCode::TooManyTables => lang.clubs_too_many_tables(),
        ErrorCode::TooFewPlayers => lang.clubs_too_few(),
        ErrorCode::NoMoreRounds => lang.clubs_no_more_rounds(),
        ErrorCode::UnknownGame => lang.clubs_unknown_game(),
        ErrorCode::Unavailable => lang.clubs_unsent(),
        _ => lang.clubs_refused(),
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
        News::MoveRefused(opponent) => lang.room_move_refused(opponent.mention(lang)),
        News::LowTime(seconds) => lang.table_low_time(seconds),
        News::Overtaken => lang.table_overtaken().into(),
        News::SeatDeclined => lang.table_seat_declined().into(),
        News::Joined(friend) => lang.table_joined(friend.doer(lang)),
        News::TakeBackDeclined(friend) => lang.table_take_back_declined(friend.doer(lang)),
        News::TakenBack => lang.play_undone().into(),
        News::ClubTable => lang.clubs_new_table().into(),
        News::Knock(newcomer) => lang.clubs_knock(newcomer.name(lang)),
        News::FreeRound => lang.clubs_no_opponent().into(),
        News::LetIn => lang.clubs_let_in().into(),
        News::ClubRefused(code) => club_refusal(lang, code).into(),
        News::Reaction(who, sent) => format!("{}: {}", who.name(lang), reaction(lang, sent)),
    }
}

pub fn result(lang: Lang, room: &Table, ending: Ending) -> String {
    let players = Who::online(room);
    match (ending, ending.outcome(&room.game)) {
        (Ending::PlayedOut, Some(outcome)) => super::result(lang, &room.game, outcome, players),
        (_, Some(Outcome::Win(winner))) => players[winner.index()].wins(lang),
        (Ending::CalledOff(side), _) if room.facts.club_game == Some(ClubGame::Tournament) => {
            players[side.other().index()].wins(lang)
        }
        _ => lang.room_called_off().into(),
    }
}

pub fn draws(lang: Lang, room: &Table) -> Option<String> {
    let draws = room.facts.score.draws as usize;
    (draws > 0).then(|| lang.record_draws(draws))
}

/// How many of the room's games each has won. After a player's name theirs come first, and elsewhere the reader's.
pub fn score(room: &Table, first: Side) -> String {
    let [one, other] = [first, first.other()].map(|side| room.facts.score.wins[side.index()]);
    format!("{one}–{other}")
}

/// The result and its reason, for a game that has ended.
pub fn ending(lang: Lang, room: &Table) -> Option<String> {
    let ending = room.facts.ending?;
    let told = [
        Some(lang.app_sentence(result(lang, room, ending))),
        reason(lang, room, ending),
    ];
    Some(told.into_iter().flatten().collect::<Vec<_>>().join(" "))
}

/// A player's name and how many of the room's games they have won.
fn tally(lang: Lang, room: &Table, side: Side) -> String {
    let name = Who::online(room)[side.index()].name(lang);
    let wins = room.facts.score.wins[side.index()];
    // A name may end in a number.
    match name.ends_with(char::is_numeric) {
        true => format!("{name} ({wins})"),
        false => format!("{name} {wins}"),
    }
}

pub fn series(lang: Lang, room: &Table, viewer: Side) -> String {
    let tally = |side| tally(lang, room, side);
    let draws = draws(lang, room).map(|draws| format!(", {draws}"));
    lang.room_tally(arg::Far(tally(viewer.other())), arg::Near(tally(viewer)))
        + &draws.unwrap_or_default()
}

/// How the game ended, unless the board says it.
pub fn reason(lang: Lang, room: &Table, ending: Ending) -> Option<String> {
    let who = |side: Side| Who::online(room)[side.index()];
    Some(match ending {
        Ending::PlayedOut => return None,
        Ending::Resigned(side) => lang.room_resigned(who(side).doer(lang)),
        Ending::Claimed(side) if room.facts.pace == Pace::Clock => {
            who(side.other()).says(lang, lang.table_your_time_up(), Lang::table_their_time_up)
        }
        Ending::Claimed(side) => lang.room_claimed(who(side).doer(lang)),
        Ending::CalledOff(side) => match room.facts.club_game {
            Some(ClubGame::Stopped) => lang.clubs_stopped().into(),
            Some(ClubGame::Tournament) => lang.room_resigned(who(side).doer(lang)),
            Some(ClubGame::Friendly) if room.is_declined() => {
                lang.clubs_declined(who(side).doer(lang))
            }
            Some(ClubGame::Friendly) | None => lang.room_no_result().into(),
        },
    })
}

/// How a watcher says that this seat is theirs.
pub fn seat_claim(lang: Lang, side: Side) -> &'static str {
    match side {
        Side::South => lang.table_i_invited(),
        Side::North => lang.table_i_was_invited(),
    }
}

/// Who is waiting for an answer, or has left.
pub fn request(lang: Lang, room: &Table) -> Option<String> {
    let who = |side: Side| Who::online(room)[side.index()];
    let first = |sides: [bool; 2]| {
        Side::BOTH
            .into_iter()
            .find(|side| sides[side.index()])
            .map(who)
    };
    Some(
        match (
            &room.facts.seat_ask,
            first(room.facts.take_back),
            first(room.facts.left),
            first(room.facts.rematch),
        ) {
            (Some(ask), ..) if room.side.is_none() => {
                lang.table_seat_asked(seat_claim(lang, ask.side))
            }
            (Some(ask), ..) => lang.table_seat_wanted(who(ask.side).mention(lang)),
            (_, Some(asker), ..) => asker.says(
                lang,
                lang.table_take_back_sent(),
                Lang::table_take_back_wanted,
            ),
            (_, _, Some(leaver), _) => lang.table_left(leaver.doer(lang)),
            (_, _, _, Some(asker)) => {
                asker.says(lang, lang.room_rematch_sent(), Lang::room_rematch_wanted)
            }
            _ if room.facts.is_replaced => lang.table_seat_moved().into(),
            _ if room.facts.is_barred => lang.room_seat_freed().into(),
            _ => return None,
        },
    )
}

pub fn has_unsent_move(room: &Table) -> bool {
    room.confirmed < room.game.plies().len()
}

/// What a player whose connection is down should know.
pub fn offline(lang: Lang, room: &Table, has_unsent_request: bool, now: u64) -> String {
    let is_unsent = has_unsent_move(room);
    let is_out_of_time = room.side.and_then(|me| room.clock(me, now)) == Some(0);
    // Until the server has the move, it is still the player's turn there.
    let is_at_risk =
        room.is_timed() && (is_unsent || room.can_move()) && room.game.have_both_moved();
    let state = if is_unsent {
        lang.table_unsent()
    } else if has_unsent_request {
        lang.table_request_unsent()
    } else {
        lang.room_offline()
    };
    match (is_at_risk, room.facts.clocks) {
        (false, _) => state.into(),
        (true, Some(_)) if is_out_of_time => format!("{state} {}", lang.table_clock_may_be_out()),
        (true, Some(_)) => format!("{state} {}", lang.table_clock_runs()),
        (true, None) if is_unsent => format!("{state} {}", lang.room_offline_turn()),
        (true, None) => format!("{} {}", lang.room_down(), lang.room_offline_turn()),
    }
}

/// A deadline that is near or past. Without the time it goes unmentioned, so that a screen reader is
/// not told of every second.
pub fn deadline(lang: Lang, room: &Table, now: Option<u64>) -> Option<String> {
    let countdown = room.countdown.filter(|_| room.facts.clocks.is_none())?;
    if !room.is_timed() && now.is_none_or(|now| now < countdown.ends_at) {
        return last_day(lang, room, now?);
    }
    let (slow, away) = (
        Who::online(room)[countdown.against.index()],
        !room.facts.connected[countdown.against.index()],
    );
    let may_claim = room.side == Some(countdown.against.other()) && countdown.opens_claim;
    Some(
        match now.map(|now| countdown.ends_at.saturating_sub(now).div_ceil(1000)) {
            None => return away.then(|| lang.room_gone(slow.name(lang))),
            Some(seconds) if seconds > WARNING_SECONDS && !away => return None,
            Some(0) if may_claim => lang.room_may_claim(slow.doer(lang)),
            Some(0) if slow == Who::You => lang.room_move_now().into(),
            Some(seconds) if slow == Who::You => lang.room_move_within(seconds),
            Some(seconds) if may_claim => lang.room_claim_in(seconds),
            Some(seconds) => {
                lang.room_waiting_for(arg::Name(slow.mention(lang)), arg::Seconds(seconds))
            }
        },
    )
}

/// At a relaxed table, the time that is left on the last day before the win can be claimed.
pub fn last_day(lang: Lang, room: &Table, now: u64) -> Option<String> {
    let countdown = room
        .countdown
        .filter(|_| !room.is_timed() && room.side.is_some())
        .filter(|countdown| countdown.ends_at <= now + DEADLINE_WARNING)?;
    let minutes = countdown.ends_at.saturating_sub(now).div_ceil(60_000) as usize;
    let time = match minutes {
        0 => return room.can_move().then(|| lang.room_move_now().into()),
        1..60 => lang.table_minutes(minutes),
        60.. => lang.table_hours(minutes / 60),
    };
    Some(if room.can_move() {
        lang.table_move_within(time)
    } else {
        lang.table_claim_in(time)
    })
}

/// For a guest who has yet to move, and for the start of any other game.
pub fn opening(lang: Lang, room: &Table, orientation: Orientation) -> Option<String> {
    let players = Who::online(room);
    if is_welcome(room) {
        let task = match (orientation, room.can_move()) {
            (Orientation::Across, true) => lang.table_welcome_move(),
            (Orientation::Across, false) => lang.table_welcome_row(),
            (Orientation::Upright, true) => lang.upright_welcome_move(),
            (Orientation::Upright, false) => lang.upright_welcome_row(),
        };
        // A narrow screen cuts the house rules' badge short.
        let setup = room.game.setup();
        let news = super::departures(lang, &setup).map_or_else(
            || lang.table_invited(players[Side::South.index()].doer(lang)),
            |rules| lang.room_rules(rules),
        );
        return Some(format!("{news} {task}"));
    }
    room.game.plies().is_empty().then(|| {
        let setup = room.game.setup();
        [Some(starter(lang, room, setup.opener)), rules(lang, &setup)]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" ")
    })
}

pub fn starter(lang: Lang, room: &Table, side: Side) -> String {
    Who::online(room)[side.index()].says(lang, lang.room_you_start(), Lang::room_they_start)
}

pub fn is_welcome(room: &Table) -> bool {
    !room.is_with_stranger()
        && room.facts.club_game.is_none()
        && (room.facts.game, room.facts.undone) == (1, 0)
        && room.side == Some(Side::North)
        && !room.game.has_moved(Side::North)
}

/// Nothing for the standard ones.
pub fn rules(lang: Lang, setup: &Setup) -> Option<String> {
    let rules = super::house_rules(lang, setup)?;
    Some(
        lang.room_rules(match super::rounds::extent(lang, setup.rules.rounds()) {
            Some(extent) => format!("{rules} · {extent}"),
            None => rules,
        }),
    )
}

pub fn clock(left: u64) -> String {
    let seconds = left.div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn standing(lang: Lang, standing: Standing, friend: Who) -> String {
    match standing {
        Standing::Unseen => lang.standing_unseen().into(),
        Standing::Inviting => lang.standing_inviting().into(),
        Standing::YourTurn => Who::You.turn(lang),
        Standing::TheirTurn => friend.turn(lang),
        Standing::Asked => lang.standing_asked().into(),
        Standing::Claimable => lang.standing_claimable().into(),
        Standing::Unsent { is_move: true } => lang.standing_unsent().into(),
        Standing::Unsent { is_move: false } => lang.standing_request_unsent().into(),
        Standing::AskingSeat => lang.standing_asking_seat().into(),
        Standing::Closed(ErrorCode::NotAllowed) => lang.standing_seat_refused().into(),
        Standing::AskingRematch => lang.standing_asking().into(),
        Standing::NewResult | Standing::Over => lang.standing_over().into(),
        Standing::JustLeft | Standing::FriendLeft => lang.standing_left().into(),
        Standing::Closed(ErrorCode::SeatMoved) => lang.standing_moved().into(),
        Standing::Closed(_) => lang.standing_closed().into(),
    }
}
