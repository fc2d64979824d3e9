//! An online game on the board.

use dioxus::prelude::*;
use gloo_timers::future::TimeoutFuture;
use protocol::{
    Ending,
    client::{self, Action, Connection, Phase},
    room::{Kind, Reaction},
};
use rules::{Outcome, Side};

use super::{search, session::act};
use crate::{
    browser::system,
    lang::{Lang, arg},
    play::{Opponent, link::Query, with_player_south},
    ui::{
        board::{Stage, narration, use_stage},
        dialog, house_rules, notices, route,
        state::{SETTINGS, change_settings, lang},
        table::{Table, lines, replay_action},
        warm_up::use_warm_up,
        widgets::{Icon, action, button, icon, switch},
        words::{self, Who},
    },
};

/// A countdown against a player who is present shows only for its last seconds.
const WARNING_SECONDS: u64 = 20;

/// South and North, as the player in this seat, or a watcher, calls them.
pub fn players(me: Option<Side>) -> [Who; 2] {
    match me {
        Some(Side::South) => [Who::You, Who::Opponent],
        Some(Side::North) => [Who::Opponent, Who::You],
        None => [Who::PlayerOne, Who::PlayerTwo],
    }
}

#[component]
pub fn RoomTable(table: ReadSignal<client::Table>, connection: Connection) -> Element {
    let stage = use_stage(|| {
        let table = table.peek();
        Stage::new(
            &table.game,
            table.side.unwrap_or(Side::South),
            players(table.side),
        )
    });
    use_effect(move || {
        let table = table.read();
        stage.follow(&table.game);
        stage.set_stopped(matches!(table.phase, Phase::Over(_)));
    });
    // Its dialogs ask about this game, and must not be answered in the next.
    use_drop(dialog::close);
    use_warm_up();
    let now = use_ticking(table);
    let news = use_memo(move || status(lang(), &table.read(), None));
    use_effect(move || news().into_iter().for_each(notices::speak));
    let on_sow = use_callback(move |pit| {
        let mut game = table.peek().game.clone();
        if game.play(pit).is_ok() {
            stage.follow_tap(&game);
            act(Action::Move(pit));
        }
    });

    let (lang, room) = (lang(), table.read());
    let (viewer, busy) = (stage.read().viewer, stage.read().is_busy());
    let (far, online) = (viewer.other(), connection == Connection::Connected);
    let ending = match room.phase {
        Phase::Over(ending) if !busy => Some(ending),
        _ => None,
    };
    let actions = rsx! {
        if ending.is_none() || room.kind == Kind::Invite {
            {replay_action(stage)}
        }
        {actions(lang, &room, ending, online, now)}
    };
    let title = match room.number {
        1 => players(room.side)[far.index()].name(lang).into(),
        _ => format!(
            "{} · {}",
            tally(lang, &room, far),
            tally(lang, &room, viewer)
        ),
    };
    let mut drawn = Table::new(stage, title, on_sow, actions);
    drawn.playable = room.can_move();
    let opponent_words = if room.connected[far.index()] {
        lang.room_connected()
    } else {
        lang.room_away()
    };
    drawn.badge = Some(rsx! {
        {house_rules::badge(room.game.setup())}
        {online.then(|| presence(room.connected[far.index()], opponent_words))}
    });
    drawn.aside = Some(match (online, room.side) {
        (false, _) => presence(false, lang.room_reconnecting()),
        (true, None) => presence(room.connected[viewer.index()], lang.room_watching()),
        (true, Some(_)) => presence(true, lang.room_connected()),
    });
    drawn.headline = ending.map(|ending| result(lang, &room, ending));
    drawn.caption = match (status(lang, &room, Some(now)), ending) {
        _ if busy => None,
        (status, Some(_)) => {
            let story = status.unwrap_or_else(|| narration::caption(lang, &stage.read()));
            Some(lines([story, series(lang, &room, viewer)]))
        }
        _ if !online && room.can_move() && room.game.have_both_moved() => {
            Some(lines([lang.room_offline_turn().into()]))
        }
        _ if !online => Some(lines([lang.room_offline().into()])),
        (status, None) => status.map(|status| lines([status])),
    };
    drawn.draw()
}

/// The time, kept fresh while a countdown runs.
fn use_ticking(table: ReadSignal<client::Table>) -> u64 {
    let mut tick = use_signal(|| false);
    use_hook(|| {
        spawn(async move {
            loop {
                TimeoutFuture::new(500).await;
                if table.peek().countdown.is_some() {
                    tick.toggle();
                }
            }
        })
    });
    tick.read();
    system::now()
}

fn actions(
    lang: Lang,
    room: &client::Table,
    ending: Option<Ending>,
    online: bool,
    now: u64,
) -> Element {
    let (game, vs) = match room.side {
        Some(me) => (with_player_south(&room.game, me), Some(Opponent::Online)),
        None => (room.game.clone(), None),
    };
    let review = move || {
        route::go(&format!(
            "/review?{}",
            Query::of_game(&game.setup(), &game.to_string(), vs).0
        ))
    };
    let warning = if room.game.have_both_moved() {
        Lang::room_resign_text
    } else {
        Lang::room_call_off_text
    };
    let resign = move || {
        dialog::confirm(
            Lang::room_resign_title,
            warning,
            Lang::room_resign,
            move || act(Action::Resign),
        )
    };
    let free_seat = move || {
        dialog::confirm(
            Lang::room_free_title,
            Lang::room_free_text,
            Lang::room_free,
            move || act(Action::FreeSeat),
        );
    };
    let react = move || dialog::open(Lang::room_react, reactions);
    rsx! {
        if room.side.is_some() {
            {action(Icon::Smile, lang.room_react()).enabled(online).on(react)}
        }
        if room.can_free_seat {
            {action(Icon::Close, lang.room_free()).on(free_seat)}
        }
        if room.side.is_some() && ending.is_none() {
            {action(Icon::Flag, lang.room_resign()).enabled(online && !room.game.is_over()).on(resign)}
        }
        if room.can_claim(now) {
            {action(Icon::Check, lang.room_claim()).primary().on(move || act(Action::Claim))}
        }
        if ending.is_some() && !room.game.plies().is_empty() {
            {action(Icon::Chart, lang.review_title()).on(review)}
        }
        if ending.is_some() && room.side.is_some() && room.kind == Kind::Quick {
            {action(Icon::Globe, lang.room_new_opponent()).on(search_again)}
        }
        if let (Some(me), Some(_)) = (room.side, ending) {
            {action(Icon::Rematch, lang.play_rematch()).primary().enabled(!room.rematch[me.index()]).on(move || act(Action::Rematch))}
        }
    }
}

fn search_again() {
    route::redirect("/online");
    search::start();
}

fn reactions() -> Element {
    let lang = lang();
    let reaction = |(reaction, words): (Reaction, &&str)| {
        button(words).on(move || {
            dialog::close();
            act(Action::React(reaction));
        })
    };
    let flip = || change_settings(|settings| settings.reactions ^= true);
    rsx! {
        div { class: "reactions", {Reaction::ALL.into_iter().zip(lang.room_reactions()).map(reaction)} }
        {switch(lang.settings_reactions(), lang.settings_reactions_detail(), SETTINGS.read().reactions, flip)}
    }
}

fn presence(connected: bool, words: &str) -> Element {
    rsx! {
        span { class: if connected { "presence" } else { "presence lost" },
            {icon(Icon::Signal)}
            {words}
        }
    }
}

fn result(lang: Lang, room: &client::Table, ending: Ending) -> String {
    let players = players(room.side);
    match (ending, ending.outcome(&room.game)) {
        (Ending::PlayedOut, Some(outcome)) => words::result(lang, &room.game, outcome, players),
        (_, Some(Outcome::Win(winner))) => players[winner.index()].wins(lang),
        _ => lang.room_called_off().into(),
    }
}

/// A player's name and how many of the room's games they have won.
fn tally(lang: Lang, room: &client::Table, side: Side) -> String {
    let name = players(room.side)[side.index()].name(lang);
    let wins = room.score.wins[side.index()];
    match room.side {
        Some(_) => format!("{name} {wins}"),
        // A watcher's names for the players end in a number.
        None => format!("{name} ({wins})"),
    }
}

fn series(lang: Lang, room: &client::Table, viewer: Side) -> String {
    let tally = |side| tally(lang, room, side);
    let draws = (room.score.draws > 0)
        .then(|| format!(", {}", lang.record_draws(room.score.draws as usize)));
    lang.room_tally(arg::Far(tally(viewer.other())), arg::Near(tally(viewer)))
        + &draws.unwrap_or_default()
}

/// What is going on apart from the moves. Without the time, a countdown goes unmentioned, so that a
/// screen reader is not told of every second.
fn status(lang: Lang, room: &client::Table, now: Option<u64>) -> Option<String> {
    let who = |side: Side| players(room.side)[side.index()];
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
            words::house_rules(lang, &room.game.setup()).unwrap_or(lang.house_standard().into());
        format!(
            "{} {}",
            who(room.game.setup().opener).says(lang, lang.room_you_start(), Lang::room_they_start),
            lang.room_rules(rules)
        )
    })
}
