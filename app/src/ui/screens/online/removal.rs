//! The question before a table is removed.

use dioxus::prelude::*;
use protocol::{
    RoomCode,
    client::{Phase, Table},
};

use super::driver::{ONLINE, report};
use crate::{
    browser::network,
    lang::{Lang, Phrase},
    online::{Event, OnlineView, Standing},
    ui::{services::notices, widgets::dialog},
};

/// What the player gives up.
#[derive(Clone, Copy, PartialEq)]
enum Stake {
    Invite,
    ClosedTable,
    Game,
    Table,
}

static ASKED: GlobalSignal<Option<(RoomCode, Stake)>> = Signal::global(|| None);

fn stake(online: &OnlineView, code: RoomCode) -> Stake {
    let is_playing = |table: &Table| table.phase == Phase::Playing && table.game.have_both_moved();
    match online.seat(code) {
        Some(seat) if seat.standing == Some(Standing::Inviting) => Stake::Invite,
        Some(seat) if !seat.is_seated() => Stake::ClosedTable,
        _ if online.table(code).is_some_and(is_playing) => Stake::Game,
        _ => Stake::Table,
    }
}

pub fn ask_to_remove(code: RoomCode) {
    let stake = stake(&ONLINE.peek(), code);
    let text: Phrase = match stake {
        Stake::Invite => Lang::invite_forget_text,
        Stake::ClosedTable => Lang::table_remove_closed,
        Stake::Game => Lang::table_remove_playing,
        Stake::Table => Lang::table_remove_text,
    };
    let (title, yes): (Phrase, Phrase) = match stake {
        Stake::Invite => (Lang::invite_forget_title, Lang::invite_forget),
        _ => (Lang::table_remove_title, Lang::table_remove),
    };
    dialog::confirm(title, text, yes, move || {
        report(Event::Remove(code));
        if stake != Stake::ClosedTable && !network::is_online() {
            notices::flash(|lang| lang.table_request_unsent().into());
        }
    });
    *ASKED.write() = Some((code, stake));
}

/// Withdraws the question once it is no longer true, as when the friend joins meanwhile.
pub fn use_true_question() {
    use_effect(|| {
        let Some((code, asked)) = ASKED() else {
            return;
        };
        if !dialog::is_open() || stake(&ONLINE.read(), code) != asked {
            *ASKED.write() = None;
            dialog::dismiss();
        }
    });
}
