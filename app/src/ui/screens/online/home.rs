//! The Online tab's first page: invite, join, or find a stranger.

use dioxus::prelude::*;
use protocol::{
    ClubCode, CodeError, ErrorCode, RoomCode,
    client::{Connection, LobbyView},
    quota,
    room::Pace,
};
use rules::Side;

use super::{
    clubs,
    driver::{ONLINE, ask_to_leave, report, search},
    handover, notify,
    tables::Tables,
};
use crate::{
    browser::{
        self,
        language::format_time,
        network::{self, Health},
        page, system,
        timer::sleep,
    },
    lang::Lang,
    moving::Address,
    online::{Event, SeatView},
    play::{Mode, house_rules::RuleChoices},
    ui::{
        services::{
            chosen_game::{choose_game, chosen_game},
            hooks::{in_scope, use_listeners},
            language::lang,
            navigation, state,
        },
        widgets::{
            controls::{Icon, button, choice},
            game_picker::game_picker,
            house_rules, install,
        },
    },
    words,
};

const PROBE_AGAIN_MS: u32 = 3000;

#[component]
pub fn OnlineHome() -> Element {
    let mut choices = use_signal(RuleChoices::default);
    let choose_rules = use_callback(move |chosen| choices.write().choose(chosen));
    let rules = move || {
        let mut choices = choices();
        choices.choose_game(chosen_game());
        choices
    };
    let (opener, pace) = (use_signal(|| Side::North), use_signal(|| Pace::Relaxed));
    let mut health = use_signal(|| Health::Well);
    let probe = move || {
        spawn(async move { health.set(network::health().await) });
    };
    use_listeners(|| network::on_change(in_scope(move |()| probe())));
    use_listeners(|| {
        spawn(async move {
            loop {
                health.set(network::health().await);
                // Only a server that is away is asked again, since each answer counts against its quota.
                sleep(PROBE_AGAIN_MS).await;
                while *health.peek() != Health::Unreachable {
                    sleep(PROBE_AGAIN_MS).await;
                }
            }
        })
    });

    let (lang, ready) = (lang(), health() == Health::Well && browser::is_live());
    let create = move || {
        report(Event::Invite(
            rules().chosen().setup(opener(), system::random()),
            pace(),
        ))
    };
    let openers = [(lang.table_friend_starts(), true), (lang.new_me(), true)];
    let paces = [(lang.table_relaxed(), true), (lang.table_clock(), true)];
    let has_clock = pace() == Pace::Clock;
    let online = ONLINE.read();
    let invite = button(lang.online_create()).icon(Icon::Share);
    // A table that waits is the next step.
    let invite = if online.awaiting() == 0 {
        invite.primary()
    } else {
        invite
    };
    let trouble = match health() {
        Health::Well => None,
        Health::Unreachable => Some(unreachable(lang).into()),
        Health::QuotaSpent => Some(refusal(lang, ErrorCode::QuotaSpent)),
    };
    rsx! {
        div { class: "page online",
            {install::update_offer()}
            h1 { {lang.page_online()} }
            if let Some(trouble) = trouble {
                div { class: "banner", role: "alert",
                    p { {trouble} }
                    {button(lang.lesson_try_again()).on(probe)}
                }
            }
            {handover::arrival()}
            {clubs::list(lang)}
            Tables {}
            section {
                h2 { {lang.online_friend()} }
                p { class: "fine", {lang.online_friend_detail()} }
                {game_picker(chosen_game(), choose_game)}
                {invite.enabled(ready).on(move || ask_to_leave(create))}
                details { class: "house-rules",
                    summary {
                        span { {lang.table_pace()} }
                        small { {paces[usize::from(has_clock)].0} }
                    }
                    {choice(lang.table_time(), &paces, usize::from(has_clock), move |index| { pace }.set([Pace::Relaxed, Pace::Clock][index]))}
                    p { class: "fine", {if has_clock { lang.table_clock_detail() } else { lang.table_relaxed_detail() }} }
                    {choice(lang.new_opener(), &openers, usize::from(opener() == Side::South), move |index| { opener }.set([Side::North, Side::South][index]))}
                }
                {house_rules::picker(rules().chosen(), choose_rules)}
                CodeForm {}
            }
            section {
                h2 { {lang.clubs_group()} }
                p { class: "fine", {lang.clubs_group_detail()} }
                {button(lang.clubs_create()).icon(Icon::People).enabled(ready).on(|| navigation::go("/club"))}
                a { class: "button", href: "/tournament", {lang.sheet_title()} }
            }
            section {
                h2 { {lang.online_stranger()} }
                if let Some(view) = online.search {
                    {searching(lang, view)}
                } else {
                    p { class: "fine", {lang.online_stranger_detail()} }
                    {button(lang.online_quick()).icon(Icon::Globe).enabled(ready).on(|| ask_to_leave(search))}
                }
            }
            if online.tables().any(SeatView::is_seated) {
                {notify::setting(lang)}
            }
            {handover::controls(lang, ready)}
            a { class: "fine aside-link", href: "/about", {lang.about_server()} }
        }
    }
}

pub fn unreachable(lang: Lang) -> &'static str {
    if network::is_online() {
        lang.online_no_server()
    } else {
        lang.online_no_network()
    }
}

pub fn refusal(lang: Lang, code: ErrorCode) -> String {
    match code {
        ErrorCode::QuotaSpent => {
            lang.online_quota_spent(format_time(quota::next_renewal(system::now()), lang))
        }
        _ => words::online::refusal(lang, code).into(),
    }
}

fn searching(lang: Lang, view: LobbyView) -> Element {
    let (status, waiting) = match view.connection {
        Connection::Stopped(code) => (refusal(lang, code), false),
        Connection::Unreachable => (unreachable(lang).into(), true),
        _ if view.offers_computer => (lang.online_nobody_yet().into(), true),
        _ => (lang.online_searching().into(), true),
    };
    let play_computer = || {
        state::change_settings(|settings| settings.mode = Mode::Computer);
        if state::latest(Mode::Computer).is_over() {
            state::set_game(state::current_game().rematch(system::random_id()));
        }
        navigation::go("/");
    };
    rsx! {
        p { class: if waiting { "waiting" }, role: "status", {status} }
        div { class: "buttons",
            if view.offers_computer && waiting {
                {button(lang.online_play_computer()).primary().on(play_computer)}
            }
            {button(lang.app_cancel()).on(|| report(Event::CancelSearch))}
        }
    }
}

#[component]
pub fn CodeForm() -> Element {
    let mut typed = use_signal(String::new);
    let mut fault = use_signal(|| None);
    let join = move |event: FormEvent| {
        event.prevent_default();
        if handover::follow(&typed.read()) {
            return;
        }
        let club = ClubCode::find(&typed.read()).map(|code| code.path());
        match club.or_else(|_| RoomCode::find(&typed.read()).map(|code| code.join_path())) {
            Ok(path) => navigation::go(&path),
            Err(error) => fault.set(Some(error)),
        }
    };
    use_effect(move || {
        if fault().is_some() {
            page::reveal(".code-form");
        }
    });
    let lang = lang();
    let message = fault().map(|fault| match fault {
        CodeError::Empty => lang.online_code_empty().into(),
        CodeError::NotACode if Address::find(&typed.peek()) == Some(Address::BrokenCode) => {
            lang.handover_not_a_code().into()
        }
        CodeError::NotACode => {
            let letters: Vec<_> = RoomCode::letters().map(String::from).collect();
            lang.online_code_wrong(letters.join(" "))
        }
    });
    rsx! {
        form { class: "code-form", onsubmit: join,
            label { r#for: "code", class: "fine", {lang.online_code_label()} }
            input {
                id: "code",
                autocomplete: "off",
                autocapitalize: "characters",
                spellcheck: "false",
                disabled: !browser::is_live(),
                aria_invalid: fault().map(|_| "true"),
                oninput: move |event| {
                    typed.set(event.value());
                    fault.set(None);
                },
            }
            button { class: "button", disabled: !browser::is_live(), {lang.online_join()} }
            p { role: "alert", {message} }
        }
    }
}
