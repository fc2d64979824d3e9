//! An online game on the board.

use std::rc::Rc;

use dioxus::prelude::*;
use protocol::{
    RoomCode,
    client::{Action, Connection, Countdown, Phase, Table},
};
use rules::Side;

use super::{
    actions::{self, Moment, is_late_guest, waits_for_absent_friend},
    clubs,
    driver::report,
    menu,
    name_question::use_name_question,
    result::OnlineResult,
};
use crate::{
    browser::{system, timer::sleep},
    lang::Lang,
    online::{Event, LOW_TIME},
    play::{Finished, Who},
    stage::{Control, Script, Stage},
    ui::{
        services::{language::lang, notices, state},
        widgets::{
            board::{orientation, use_stage},
            controls::{Icon, icon, offer},
            dialog,
            face::portrait,
            house_rules,
            scene::{Scene, paragraphs},
        },
    },
    words::{narration, online as words, rounds},
};

/// `has_missed` says that the opponent's last turn is news to the player.
#[component]
pub fn RoomGame(
    code: RoomCode,
    table: ReadSignal<Rc<Table>>,
    connection: Connection,
    has_missed: bool,
    has_unsent_request: bool,
) -> Element {
    let stage = use_stage(script(&table.read()));
    use_hook(|| has_missed.then(|| stage.replay()));
    // Its dialogs ask about this game, and must not be answered in the next.
    use_drop(dialog::close);
    use_effect(move || *state::LOOKED_AT.write() = Some(table.peek().game.setup().variant()));
    let now = use_ticking(table);
    let plies_on_arrival = use_hook(|| table.peek().game.plies().len());
    notices::use_spoken(move || news(lang(), &table.read()));
    let on_sow = use_callback(move |pit| {
        state::note_first_move();
        report(Event::Act(code, Action::Move(pit)));
    });
    let question = use_name_question(table);
    let is_news = use_hook(|| has_missed || table.peek().phase == Phase::Playing);
    // A quick match or a club's round can take the place of a board that the player is about to tap.
    let is_sudden = use_hook(|| {
        let table = table.peek();
        (table.is_with_stranger() || table.facts.club_game.is_some())
            && table.side.is_some_and(|me| !table.game.has_moved(me))
    });
    let mut is_put_aside = use_signal(|| false);

    let (lang, room) = (lang(), table.read());
    let (viewer, busy) = (stage.read().viewer(), stage.read().is_busy());
    let ending = match room.phase {
        Phase::Over(ending) if !busy => Some(ending),
        _ => None,
    };
    let (far, is_connected) = (viewer.other(), connection == Connection::Connected);
    let finished = ending.and_then(|_| Finished::online(&room, code, 0));
    let moment = Moment {
        code,
        room: &room,
        ending,
        is_connected,
        has_unsent_request,
        now,
        has_card: finished.is_some() && !is_put_aside(),
    };
    let opponent = Who::online(&room)[far.index()];
    let mut scene = Scene::new(
        stage,
        opponent.name(lang),
        on_sow,
        actions::row(lang, stage, moment),
    );
    scene.score = (room.facts.game > 1).then(|| words::score(&room, far));
    scene.break_action =
        actions::answers(lang, stage, moment).or_else(|| actions::claim(lang, moment));
    scene.playable = room.can_move();
    scene.face = Some(portrait(room.facts.people[far.index()].face));
    let is_there = room.facts.connected[far.index()];
    scene.badge = Some(rsx! {
        {house_rules::badge(room.game.setup())}
        {is_connected.then(|| presence(is_there, if is_there { lang.room_connected() } else { lang.room_away() }))}
        {clock(&room, far, now)}
    });
    scene.aside = Some(rsx! {
        span { class: "own",
            match connection {
                Connection::Connected if is_late_guest(&room) && room.facts.seat_ask.is_none() => seat_button(lang, code, &room),
                Connection::Connected if room.side.is_none() => presence(room.facts.connected[viewer.index()], lang.room_watching()),
                Connection::Connected | Connection::Connecting => own_place(lang, code, &room, question.is_some()),
                _ => presence(false, lang.room_reconnecting()),
            }
        }
    });
    scene.clock = Some(rsx! {
        {question.map(|question| question.field(lang))}
        {clock(&room, viewer, now)}
    });
    let can_show_result = finished.is_some() && is_put_aside();
    scene.overlay = finished.filter(|_| moment.has_card).map(|finished| {
        rsx! {
            OnlineResult {
                finished,
                opponent: (opponent, room.facts.people[far.index()].face),
                reason: ending.and_then(|ending| words::reason(lang, &room, ending)),
                review_path: actions::review_path(&room),
                is_news,
                on_close: move |()| is_put_aside.set(true),
                {actions::next_game(lang, moment)}
            }
        }
    });
    if is_sudden && ending.is_none() {
        scene.overlay = Some(rsx! { div { class: "veil" } });
    }
    let is_down = !matches!(connection, Connection::Connected | Connection::Connecting);
    // The turn passes only when the room has the move.
    let is_held_up = is_down && !busy && words::has_unsent_move(&room) && !room.can_move();
    scene.headline = (ending.map(|ending| words::result(lang, &room, ending)))
        .or_else(|| is_held_up.then(|| lang.standing_unsent().into()));
    let has_just_come =
        room.game.plies().len() == plies_on_arrival && words::request(lang, &room).is_none();
    scene.caption = (!busy).then(|| {
        let told = match is_late_guest(&room) && has_just_come && !is_down && ending.is_none() {
            true => vec![lang.table_seat_taken().into()],
            false => caption(lang, &stage.read(), moment, is_down, question.is_some()),
        };
        rsx! {
            {paragraphs(&told)}
            div { class: "offers",
                {actions::offers(lang, moment)}
                if can_show_result {
                    {offer(lang.result_show()).on(move || is_put_aside.set(false))}
                }
            }
        }
    });
    scene.draw()
}

fn script(table: &Table) -> Script {
    Script {
        viewer: table.side.unwrap_or(Side::South),
        control: table.side.map_or(Control::Nobody, |_| Control::Near),
        stopped: matches!(table.phase, Phase::Over(_)),
        is_timed: table.is_timed(),
        ..Script::new(table.game.clone(), Who::online(table))
    }
}

/// What a screen reader is told apart from the moves.
fn news(lang: Lang, room: &Table) -> Option<String> {
    let state = match room.phase {
        Phase::Over(ending) => words::reason(lang, room, ending),
        _ => words::deadline(lang, room, None).or_else(|| opening(lang, room)),
    };
    words::request(lang, room).or(state)
}

fn opening(lang: Lang, room: &Table) -> Option<String> {
    words::opening(lang, room, orientation(room.game.position().shape()))
}

fn caption(
    lang: Lang,
    stage: &Stage,
    Moment {
        code,
        room,
        ending,
        now,
        has_unsent_request,
        ..
    }: Moment<'_>,
    is_down: bool,
    asks_name: bool,
) -> Vec<String> {
    let (request, last_move) = (words::request(lang, room), || {
        narration::caption(lang, stage)
    });
    let Some(ending) = ending else {
        let waits = || {
            waits_for_absent_friend(room)
                .then(|| lang.table_waits(stage.player(stage.viewer().other()).name(lang)))
        };
        let has_gone_on = || {
            let friend = stage.player(stage.viewer().other());
            (stage.is_waiting() && stage.shown().len() < room.game.plies().len())
                .then(|| lang.table_gone_on(friend.doer(lang)))
        };
        let state = (is_down
            .then(|| words::offline(lang, room, has_unsent_request, now))
            .or(request))
        .or_else(|| words::deadline(lang, room, Some(now)))
        .or_else(|| opening(lang, room))
        .or_else(has_gone_on)
        .or_else(waits)
        .or_else(|| (asks_name && !room.can_move()).then(|| lang.identity_question().into()));
        // Between rounds nothing else says who is awaited.
        let told = state.unwrap_or_else(|| match room.game.turn().filter(|_| stage.is_waiting()) {
            Some(next) => format!("{} {}", last_move(), words::starter(lang, room, next)),
            None => last_move(),
        });
        // The player's name has the place where a game on this device shows its round.
        let of_pairing = clubs::game_number(code).filter(|_| !room.game.have_both_moved());
        let round = (of_pairing.map(|number| lang.clubs_game_of_two(number)))
            .or_else(|| rounds::progress(lang, stage));
        return vec![round.map_or(told.clone(), |round| format!("{round} · {told}"))];
    };
    let request = (is_down && has_unsent_request)
        .then(|| lang.table_request_unsent().into())
        .or(request);
    // The reason stays, whatever is asked afterwards.
    match (words::reason(lang, room, ending), request) {
        (reason, Some(request)) => reason.into_iter().chain([request]).collect(),
        (reason, None) if !room.has_rematch() => vec![reason.unwrap_or_else(last_move)],
        (reason, None) => vec![
            reason.unwrap_or_else(last_move),
            words::series(lang, room, stage.viewer()),
        ],
    }
}

/// The time, kept fresh while a countdown runs.
fn use_ticking(table: ReadSignal<Rc<Table>>) -> u64 {
    let mut tick = use_signal(|| false);
    use_hook(|| {
        spawn(async move {
            let mut shown = None;
            loop {
                sleep(500).await;
                let minutes_left = |countdown: Countdown| {
                    countdown
                        .ends_at
                        .saturating_sub(system::now())
                        .div_ceil(60_000)
                };
                let minutes = table.peek().countdown.map(minutes_left);
                // A relaxed table shows no seconds.
                if std::mem::replace(&mut shown, minutes) != minutes
                    || (minutes.is_some() && table.peek().is_timed())
                {
                    tick.toggle();
                }
            }
        })
    });
    tick.read();
    system::now()
}

/// The player's own name and face, which open the table's menu. Beside a box for the name it is only the face.
fn own_place(lang: Lang, code: RoomCode, room: &Table, asks_name: bool) -> Element {
    let Some(person) = room.side.map(|me| &room.facts.people[me.index()]) else {
        return VNode::empty();
    };
    let nameless = if !room.is_with_stranger() && !asks_name {
        lang.identity_add_name()
    } else {
        lang.identity_face()
    };
    rsx! {
        button { class: "badge", onclick: move |_| menu::open_table(code),
            span { {portrait(person.face)} bdi { class: if asks_name { "unseen" }, {person.name.in_text().filter(|_| !asks_name).unwrap_or(nameless.into())} } }
        }
    }
}

/// A watcher's place, which opens the way to ask for a seat.
fn seat_button(lang: Lang, code: RoomCode, room: &Table) -> Element {
    let (faces, can_ask) = (menu::faces(room), room.facts.can_ask_seat);
    rsx! {
        button { class: "badge", onclick: move |_| menu::open_watching(code, faces, can_ask),
            span { {lang.room_watching()} }
        }
    }
}

fn clock(room: &Table, side: Side, now: u64) -> Option<Element> {
    let left = room.clock(side, now)?;
    let is_running = (room.countdown).is_some_and(|countdown| countdown.against == side);
    let class = format!(
        "clock{}{}",
        if is_running { " running" } else { "" },
        if left <= LOW_TIME { " low" } else { "" }
    );
    Some(rsx! { span { class, role: "timer", "translate": "no", {words::clock(left)} } })
}

fn presence(connected: bool, words: &str) -> Element {
    rsx! {
        span { class: if connected { "presence" } else { "presence lost" },
            {icon(Icon::Signal)}
            {words}
        }
    }
}
