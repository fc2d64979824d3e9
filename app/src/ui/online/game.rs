//! An online game on the board.

use dioxus::prelude::*;
use protocol::{
    Ending, RoomCode,
    client::{Action, Connection, Phase, Table},
    room::{Kind, Reaction},
};
use rules::Side;

use super::driver::{report, search};
use crate::{
    browser::{system, timer::sleep},
    lang::Lang,
    online::Event,
    play::{Conclusion, Opponent, Who, link::Query, with_player_south},
    stage::{Control, Script},
    ui::{
        board::{StageHandle, use_stage},
        dialog, house_rules,
        language::lang,
        navigation, notices,
        scene::{Scene, lines, replay_action},
        state::{SETTINGS, change_settings},
        widgets::{Icon, action, button, icon, switch},
    },
    words::{
        narration,
        online::{self as words, result, series, status, tally},
    },
};

#[component]
pub fn RoomGame(code: RoomCode, table: ReadSignal<Table>, connection: Connection) -> Element {
    let stage = use_stage(script(&table.read()));
    // Its dialogs ask about this game, and must not be answered in the next.
    use_drop(dialog::close);
    let now = use_ticking(table);
    let news = use_memo(move || status(lang(), &table.read(), None));
    use_effect(move || news().into_iter().for_each(notices::speak));
    let on_sow = use_callback(move |pit| report(Event::Act(code, Action::Move(pit))));

    let (lang, room) = (lang(), table.read());
    let (viewer, busy) = (stage.read().viewer(), stage.read().is_busy());
    let (far, online) = (viewer.other(), connection == Connection::Connected);
    let ending = match room.phase {
        Phase::Over(ending) if !busy => Some(ending),
        _ => None,
    };
    let actions = actions(lang, code, stage, &room, ending, online, now);
    let title = match room.number {
        1 => Who::online(room.side)[far.index()].name(lang).into(),
        _ => format!(
            "{} · {}",
            tally(lang, &room, far),
            tally(lang, &room, viewer)
        ),
    };
    let mut scene = Scene::new(stage, title, on_sow, actions);
    scene.playable = room.can_move();
    let opponent_words = if room.connected[far.index()] {
        lang.room_connected()
    } else {
        lang.room_away()
    };
    scene.badge = Some(rsx! {
        {house_rules::badge(room.game.setup())}
        {online.then(|| presence(room.connected[far.index()], opponent_words))}
    });
    scene.aside = Some(match (online, room.side) {
        (false, _) => presence(false, lang.room_reconnecting()),
        (true, None) => presence(room.connected[viewer.index()], lang.room_watching()),
        (true, Some(_)) => presence(true, lang.room_connected()),
    });
    scene.headline = ending.map(|ending| result(lang, &room, ending));
    scene.caption = match (status(lang, &room, Some(now)), ending) {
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
    scene.draw()
}

fn script(table: &Table) -> Script {
    Script {
        viewer: table.side.unwrap_or(Side::South),
        control: table.side.map_or(Control::Nobody, |_| Control::Near),
        stopped: matches!(table.phase, Phase::Over(_)),
        ..Script::new(table.game.clone(), Who::online(table.side))
    }
}

/// The time, kept fresh while a countdown runs.
fn use_ticking(table: ReadSignal<Table>) -> u64 {
    let mut tick = use_signal(|| false);
    use_hook(|| {
        spawn(async move {
            loop {
                sleep(500).await;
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
    code: RoomCode,
    stage: StageHandle,
    room: &Table,
    ending: Option<Ending>,
    online: bool,
    now: u64,
) -> Element {
    let (game, vs) = match room.side {
        Some(me) => (with_player_south(&room.game, me), Some(Opponent::Online)),
        None => (room.game.clone(), None),
    };
    let conclusion =
        ending.and_then(|ending| Conclusion::online(ending, room.side.unwrap_or(Side::South)));
    let query = Query::of_game(&game.setup(), &game.to_string(), vs);
    let path = query
        .concluded(conclusion.unwrap_or(Conclusion::Played))
        .review_path();
    let review = move || navigation::go(&path);
    let act = move |action| report(Event::Act(code, action));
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
    let react = move || dialog::open(Lang::room_react, move || reactions(code));
    let (setup, is_seated) = (room.game.setup(), room.side.is_some());
    // Four places, each kept through the game: whatever comes takes the place of one that has gone.
    rsx! {
        if ending.is_some() && is_seated && room.kind == Kind::Quick {
            {action(Icon::Globe, lang.room_new_opponent()).on(search)}
        } else {
            {replay_action(stage)}
        }
        if is_seated {
            {action(Icon::Smile, lang.room_react()).enabled(online).on(react)}
        }
        if ending.is_some() || !is_seated {
            {action(Icon::Chart, lang.review_title()).enabled(ending.is_some() && !room.game.plies().is_empty()).on(review)}
        } else {
            {action(Icon::Flag, lang.room_resign()).enabled(online && !room.game.is_over()).on(resign)}
        }
        if let (Some(me), Some(_)) = (room.side, ending) {
            {action(Icon::Rematch, lang.play_rematch()).primary().enabled(!room.rematch[me.index()]).on(move || act(Action::Rematch))}
        } else if room.can_claim(now) {
            {action(Icon::Check, lang.room_claim()).primary().on(move || act(Action::Claim))}
        } else if room.can_free_seat {
            {action(Icon::Close, lang.room_free()).on(free_seat)}
        } else {
            {action(Icon::Book, lang.room_show_rules()).on(move || house_rules::explain(setup))}
        }
    }
}

fn reactions(code: RoomCode) -> Element {
    let lang = lang();
    let reaction = |reaction| {
        button(words::reaction(lang, reaction)).on(move || {
            dialog::close();
            report(Event::Act(code, Action::React(reaction)));
        })
    };
    let flip = || change_settings(|settings| settings.reactions ^= true);
    rsx! {
        div { class: "reactions", {Reaction::ALL.into_iter().map(reaction)} }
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
