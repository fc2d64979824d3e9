//! The buttons of an online game.

use dioxus::prelude::*;
use protocol::{
    Ending, RoomCode,
    client::{Action, Table},
};
use rules::Side;

use super::{
    clubs,
    driver::{ask_to_leave, report, search},
    menu, notify,
};
use crate::{
    lang::Lang,
    online::Event,
    play::{
        Conclusion, Opponent,
        link::{Query, for_game},
        with_player_south,
    },
    ui::{
        services::{navigation, state::PROGRESS},
        widgets::{
            board::StageHandle,
            controls::{Icon, action, offer},
            dialog, house_rules,
            scene::replay_action,
        },
    },
    words::online::is_welcome,
};

/// A table as the screen has it now.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub code: RoomCode,
    pub room: &'a Table,
    /// Once all of the game has been shown.
    pub ending: Option<Ending>,
    pub is_connected: bool,
    /// Whether something other than a move waits to be sent.
    pub has_unsent_request: bool,
    pub now: u64,
    /// Whether the result card is on show, which then has the way to the next game.
    pub has_card: bool,
}

fn act(code: RoomCode, action: Action) -> impl Fn() {
    move || report(Event::Act(code, action))
}

pub fn review_path(room: &Table) -> String {
    let me = room.side.unwrap_or(Side::South);
    let game = with_player_south(&room.game, me);
    let conclusion = Conclusion::online(room);
    let friend = (room.side.is_some() && !room.is_with_stranger())
        .then(|| room.facts.people[me.other().index()].name.as_str());
    let query = Query::of_game(
        &game.setup(),
        &game.to_string(),
        room.side.map(|_| Opponent::Online),
    );
    (query
        .concluded(conclusion.unwrap_or(Conclusion::Played))
        .with_friend(friend))
    .review_path()
}

/// Four places, each kept through the game: whatever comes takes the place of one that has gone.
pub fn row(lang: Lang, stage: StageHandle, moment: Moment<'_>) -> Element {
    let Moment {
        code,
        room,
        ending,
        is_connected,
        has_card,
        ..
    } = moment;
    let (setup, is_seated, path) = (room.game.setup(), room.side.is_some(), review_path(room));
    let calls_off = !room.game.have_both_moved();
    let is_free_of_cost = calls_off && room.has_rematch();
    let resign = move || {
        let warning = if is_free_of_cost {
            Lang::room_call_off_text
        } else {
            Lang::room_resign_text
        };
        dialog::confirm(
            Lang::room_resign_title,
            warning,
            Lang::room_resign,
            act(code, Action::Concede { calls_off }),
        );
    };
    let free_seat = move || {
        dialog::confirm(
            Lang::room_free_title,
            Lang::room_free_text,
            Lang::room_free,
            act(code, Action::FreeSeat),
        )
    };
    let may_take_back = ending.is_none()
        && !room.is_with_stranger()
        && room.side.is_some_and(|me| room.game.has_moved(me));
    rsx! {
        if let Some(answers) = answers(lang, stage, moment) {
            {answers}
        } else {
            if ending.is_some() && is_seated && room.is_with_stranger() {
                {action(Icon::Globe, lang.room_new_opponent()).on(search)}
            } else {
                {replay_action(stage)}
            }
            if is_seated {
                {action(Icon::Smile, lang.room_react()).enabled(is_connected && room.facts.left == [false; 2]).on(move || menu::open_reactions(code))}
            }
        }
        if ending.is_some() || !is_seated {
            {action(Icon::Chart, lang.review_title()).enabled(ending.is_some() && !room.game.plies().is_empty()).on(move || navigation::go(&path))}
        } else {
            {action(Icon::Flag, lang.room_resign()).enabled(is_connected && !room.game.is_over()).on(resign)}
        }
        if let Some(way_on) = clubs::way_on(lang, code).filter(|_| !is_seated) {
            {way_on}
        } else if ending.is_some() && is_seated && !has_card {
            {next_game(lang, moment)}
        } else if let Some(claim) = claim(lang, moment) {
            {claim}
        } else if room.can_free_seat {
            {action(Icon::Close, lang.room_free()).on(free_seat)}
        } else if may_take_back {
            {action(Icon::Undo, lang.table_take_back()).enabled(room.facts.can_take_back && is_connected).on(act(code, Action::AskTakeBack))}
        } else {
            {action(Icon::Book, lang.room_show_rules()).on(move || house_rules::explain(setup))}
        }
    }
}

pub fn claim(
    lang: Lang,
    Moment {
        code, room, now, ..
    }: Moment<'_>,
) -> Option<Element> {
    let claim = action(Icon::Check, lang.room_claim()).primary();
    (room.can_claim(now)).then(|| claim.on(act(code, Action::Claim)))
}

/// Accept and Decline, if a question waits. The caption asks it only once the stones are still.
pub fn answers(
    lang: Lang,
    stage: StageHandle,
    Moment { code, room, .. }: Moment<'_>,
) -> Option<Element> {
    let answer = question(room).filter(|_| !stage.read().is_busy())?;
    let decline = move |refusal| match refusal {
        Action::AnswerSeat(_) => dialog::confirm(
            Lang::table_decline_seat_title,
            Lang::table_decline_seat_text,
            Lang::table_decline_seat,
            act(code, refusal),
        ),
        _ => act(code, refusal)(),
    };
    Some(rsx! {
        {action(Icon::Check, lang.table_accept()).primary().on(act(code, answer(true)))}
        {action(Icon::Close, lang.table_decline()).on(move || decline(answer(false)))}
    })
}

/// What answers the question that waits for the player, if one does.
fn question(room: &Table) -> Option<fn(bool) -> Action> {
    let friend = room.side?.other();
    match () {
        () if room.facts.seat_ask.is_some() => Some(Action::AnswerSeat),
        () if room.facts.take_back[friend.index()] => Some(Action::AnswerTakeBack),
        () => None,
    }
}

/// What a player does once the game is over, on the result card or else in the row.
pub fn next_game(lang: Lang, Moment { code, room, .. }: Moment<'_>) -> Element {
    if let Some(way_on) = clubs::way_on(lang, code).filter(|_| !room.has_rematch()) {
        return way_on;
    }
    if room.side.is_some_and(|me| room.facts.rematch[me.index()]) {
        return action(Icon::Close, lang.table_withdraw()).on(act(code, Action::WithdrawRematch));
    }
    let rematch = action(Icon::Rematch, lang.play_rematch()).primary();
    (rematch.enabled(room.has_rematch() && room.facts.left == [false; 2]))
        .on(act(code, Action::Rematch))
}

/// What may follow from what the caption says, as links under it.
pub fn offers(
    lang: Lang,
    Moment {
        code,
        room,
        ending,
        is_connected,
        ..
    }: Moment<'_>,
) -> Option<Element> {
    let Some(me) = room.side else {
        if room.facts.seat_ask.is_some() {
            let faces = menu::faces(room);
            return Some(offer(lang.table_wrong_seat()).on(move || menu::open_seats(code, faces)));
        }
        let (setup, pace) = (room.game.setup(), room.facts.pace);
        let invite = move || report(Event::Invite(setup, pace));
        let own_invite = offer(lang.invite_title()).enabled(is_connected);
        return is_late_guest(room).then(|| own_invite.on(move || ask_to_leave(invite)));
    };
    let (facts, friend) = (&room.facts, me.other().index());
    Some(match ending {
        _ if question(room).is_some() => return None,
        _ if facts.take_back[me.index()] => {
            offer(lang.table_withdraw()).on(act(code, Action::AnswerTakeBack(false)))
        }
        Some(_) if room.has_rematch() => clubs::way_back(lang, code)?,
        None if is_welcome(room)
            && (!PROGRESS.read().lesson_offered || !room.game.setup().variant().is_default()) =>
        {
            rsx! { a { class: "offer", href: for_game(&format!("/lesson?table={code}"), room.game.setup().variant()), {lang.lesson_offer()} } }
        }
        None if room.can_decline() => {
            let decline = offer(lang.clubs_decline()).enabled(is_connected);
            decline.on(act(code, Action::Concede { calls_off: true }))
        }
        None if facts.club_game.is_some() && !facts.connected[friend] => rsx! {
            if notify::is_on_offer() && !room.is_timed() {
                {offer(notify::offer_words(lang)).on(notify::turn_on)}
            }
            {clubs::way_back(lang, code)}
        },
        None if is_connected && waits_for_absent_friend(room) => rsx! {
            if notify::is_on_offer() {
                {offer(notify::offer_words(lang)).on(notify::turn_on)}
            }
            if !facts.notified[friend] {
                {offer(lang.notify_remind()).on(move || notify::remind(lang, code))}
            }
        },
        _ => return None,
    })
}

pub fn waits_for_absent_friend(room: &Table) -> bool {
    let is_absent_mover =
        |friend: Side| room.game.turn() == Some(friend) && !room.facts.connected[friend.index()];
    let is_patient = !room.is_timed() || (!room.is_with_stranger() && room.countdown.is_none());
    is_patient && room.side.is_some_and(|me| is_absent_mover(me.other()))
}

/// Whether the player watches because someone else has opened the invite first.
pub fn is_late_guest(room: &Table) -> bool {
    room.side.is_none() && !room.is_with_stranger() && room.facts.club_game.is_none()
}
