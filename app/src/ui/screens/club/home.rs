//! A club as its members see it.

use dioxus::prelude::*;
use protocol::{
    ErrorCode,
    client::Connection,
    club::{GamePlace, OwnTable},
    room::Pace,
};

use super::{
    door, games, invitation, members, organising,
    requests::{act, is_reachable, roster},
    rounds::{self, Rounds},
};
use crate::{
    browser::update,
    lang::Lang,
    online::{ClubAction, ClubView, club_path},
    tournament::Roster,
    ui::{
        screens::online::{home::refusal, notify},
        services::language::lang,
        widgets::{
            controls::{Icon, button, card, icon, offer},
            dialog,
            face::portrait,
        },
    },
    words,
};

#[component]
pub fn ClubHome(view: ClubView) -> Element {
    // Its dialogs are about this club.
    use_drop(dialog::close);
    let (lang, roster, code) = (lang(), roster(lang(), &view, |_| true), view.code);
    let Some((me, about)) = view.club.me().zip(view.club.about) else {
        return VNode::empty();
    };
    let pace = if about.pace == Pace::Clock {
        lang.table_clock()
    } else {
        lang.table_relaxed()
    };
    let rules = words::house_rules(lang, &about.setup.0)
        .unwrap_or_else(|| words::variant(lang, about.setup.0.variant()).title.into());
    let others = view.club.members.iter().filter(|other| other.id != me.id);
    let (is_needed, is_alone) = (
        me.is_organiser && others.clone().all(|other| !other.is_organiser),
        others.count() == 0,
    );
    let lend = move || match is_needed {
        true => explain_need(),
        false => dialog::confirm(
            Lang::club_lend_title,
            Lang::club_lend_text,
            Lang::club_lend,
            move || act(code, ClubAction::Lend),
        ),
    };
    let leave = move || match is_needed && !is_alone {
        true => explain_need(),
        false => dialog::confirm(
            Lang::club_leave_title,
            Lang::club_leave_text,
            Lang::club_leave,
            move || door::leave(code),
        ),
    };
    let projector = rsx! { a { class: "button", href: club_path(code, true), {icon(Icon::Eye)} span { {lang.club_projector()} } } };
    rsx! {
        div { class: "page club",
            div { class: "club-head",
                h1 { dir: "auto", {view.name()} }
                p { class: "fine", "{rules} · {pace}" }
                p { class: "club-self",
                    {portrait(me.person.face)}
                    bdi { {me.person.name.as_str()} }
                    {offer(lang.club_not_you()).on(lend)}
                }
            }
            {outage(lang, &view)}
            div { class: "club-column",
                {view.club.own_tables().iter().map(|table| own_table(lang, table, &roster))}
                {organising::knocks(lang, &view)}
                {invitation::section(lang, &view)}
                if me.is_organiser {
                    div { class: "buttons club-tools",
                        {projector.clone()}
                        {button(lang.club_manage()).icon(Icon::Settings).enabled(is_reachable(&view)).on(move || organising::open_settings(code))}
                    }
                }
                Rounds { view: view.clone() }
            }
            div { class: "club-column",
                {members::section(lang, &view)}
                {games::section(lang, &view, &roster)}
                {rounds::past(lang, &view, &roster)}
                if !me.is_organiser {
                    {projector}
                }
                {notify::setting(lang)}
                details { class: "house-rules",
                    summary { span { {lang.club_kept_title()} } }
                    p { class: "fine", {lang.club_kept()} }
                }
                div { class: "buttons dangerous", {button(lang.club_leave()).on(leave)} }
            }
        }
    }
}

fn explain_need() {
    dialog::open(Lang::club_only_organiser, || {
        rsx! {
            p { {lang().club_only_organiser_text()} }
            div { class: "buttons", {button(lang().app_ok()).primary().on(dialog::close)} }
        }
    });
}

fn outage(lang: Lang, view: &ClubView) -> Option<Element> {
    let (told, is_too_old) = match view.connection {
        Connection::Unreachable => (lang.club_as_last_seen().into(), false),
        Connection::Stopped(reason) => (refusal(lang, reason), reason == ErrorCode::TooOld),
        _ => return None,
    };
    let code = view.code;
    Some(rsx! {
        div { class: "banner", role: "status",
            p { {told} }
            if is_too_old {
                {button(lang.install_update()).on(update::switch)}
            } else {
                {button(lang.lesson_try_again()).on(move || act(code, ClubAction::Retry))}
            }
        }
    })
}

fn own_table(lang: Lang, table: &OwnTable, roster: &Roster) -> Element {
    let detail = match table.place {
        Some(GamePlace(round, _, game)) => format!(
            "{} · {}",
            lang.tournament_round(round.1 + 1),
            lang.tournament_game(game + 1)
        ),
        None => lang.club_to_the_board().into(),
    };
    let opponent = format!("\u{2068}{}\u{2069}", roster.name(lang, table.opponent));
    rsx! { div { class: "own-table", {card(&table.code.join_path(), Icon::Play, &lang.club_own_game(opponent), &detail)} } }
}
