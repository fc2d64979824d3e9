//! Starting a game: from the dialog, or from a link.

use dioxus::prelude::*;
use engine::Level;
use protocol::Name;
use rules::{Side, Variant};

use super::ladder::Ladder;
use crate::{
    browser::{files, network, system},
    lang::Lang,
    named::Named,
    play::{
        LocalGame, Mode, Names, Opponent, Who,
        choices::Choices,
        house_rules::HouseRules,
        is_cut,
        ladder::{fitted, top_in_practice, top_level},
        link::{LinkError, Query},
    },
    stage::Orientation,
    ui::{
        services::{
            hooks::{in_scope, use_listeners},
            language::lang,
            notices::{self, Topic},
            state::{self, SETTINGS, change_settings, current_game, running},
        },
        widgets::{
            board::orientation,
            controls::{button, choice},
            dialog,
            game_picker::game_picker,
            house_rules, install,
        },
    },
    words,
};

/// Outside the dialog, so that the choices outlast a question that is laid over it.
static CHOSEN: GlobalSignal<Option<Choices>> = Signal::global(|| None);
/// The names of two players as they are typed. `None` follows their last game.
static TYPED: GlobalSignal<Option<[String; 2]>> = Signal::global(|| None);

pub fn open() {
    *TYPED.write() = None;
    let (last, mode) = (Mode::ALL.map(running), current_game().mode());
    let choices = Choices::after(&last, mode, SETTINGS.peek().level, *CHOSEN.peek());
    *CHOSEN.write() = Some(choices);
    dialog::open_later(Lang::new_title, |later| (later.new_game)());
}

/// Starts a game and then calls `then`, asking first if that would discard one in progress.
pub fn start(local: LocalGame, then: impl Fn() + 'static) {
    let in_progress = state::latest(local.mode()).in_progress();
    let begin = move || {
        dialog::close();
        let opener = local.players()[local.game.setup().opener.index()];
        notices::speak(format!("{} {}", lang().new_begun(), opener.turn(lang())));
        notices::withdraw(Topic::Passing);
        state::set_game(local.clone());
        then();
    };
    if in_progress {
        dialog::confirm(
            Lang::new_discard_title,
            Lang::new_discard_text,
            Lang::new_discard,
            begin,
        );
    } else {
        begin();
    }
}

/// Starts the game that a link sets up, against the link's opponent or else the current one.
pub fn start_from_link(query: &Query) {
    let complain = |error: LinkError| {
        notices::show(Topic::Passing, move |lang| words::link_error(lang, &error))
    };
    let setup = match query.new_setup() {
        Ok(setup) => setup,
        Err(error) => return complain(error),
    };
    let opponent = query.opponent().unwrap_or(current_game().opponent());
    if opponent == Opponent::Online {
        return complain(LinkError::Unknown {
            parameter: "vs",
            value: opponent.name().into(),
        });
    }
    let practice = query.get("position").is_some();
    let top = if practice {
        top_in_practice(setup.variant())
    } else {
        top_level(&setup)
    };
    let level = opponent.level().map(|level| fitted(level, top));
    let local = LocalGame {
        practice,
        ..LocalGame::new(system::random_id(), level, setup)
    };
    start(local, move || {
        if level != opponent.level() && top == Level::Hard {
            notices::show(Topic::Passing, |lang| lang.level_no_perfect().into());
        }
    });
}

fn choose(change: impl FnOnce(&mut Choices)) {
    CHOSEN.write().as_mut().map(change);
}

fn typed_names() -> [String; 2] {
    let last = || {
        running(Mode::SameDevice)
            .names
            .each()
            .map(|name| Name::new(name).as_str().into())
    };
    TYPED().unwrap_or_else(last)
}

fn name_fields(lang: Lang) -> Element {
    let typed = typed_names();
    let field = |side: Side| {
        let change = move |event: FormEvent| {
            let mut typed = typed_names();
            typed[side.index()] = event.value();
            *TYPED.write() = Some(typed);
        };
        rsx! {
            label { class: "fine",
                {Who::pair(None)[side.index()].name(lang)}
                input {
                    dir: "auto",
                    autocomplete: "off",
                    maxlength: "200",
                    placeholder: lang.today_name(),
                    value: typed[side.index()].as_str(),
                    oninput: change,
                }
            }
        }
    };
    rsx! {
        div { class: "two-names", {Side::BOTH.map(field).into_iter()} }
        if typed.iter().any(|name| is_cut(name)) {
            p { class: "fine", role: "status", {lang.identity_too_long(Name::MOST_CHARACTERS)} }
        }
    }
}

/// While there is no network, the last game that was chosen whose computer needs a file that is not stored.
fn use_unplayable_game() -> Option<Variant> {
    let (mut unplayable, mut is_online) = (use_signal(|| None), use_signal(network::is_online));
    use_listeners(|| network::on_change(in_scope(move |()| is_online.set(network::is_online()))));
    use_effect(move || {
        if let Some(chosen) = CHOSEN().filter(|_| !is_online()) {
            let variant = chosen.rules().variant();
            spawn(async move {
                for name in engine::games::facts(variant).files_on_demand {
                    if files::fetch_asset(&format!("data/{name}")).await.is_none() {
                        unplayable.set(Some(variant));
                    }
                }
            });
        }
    });
    unplayable().filter(|_| !is_online())
}

#[component]
pub fn NewGame() -> Element {
    let unplayable = use_unplayable_game();
    let choose_rules = use_callback(|rules| choose(|choices| choices.rules_mut().choose(rules)));
    let (lang, Some(chosen)) = (lang(), CHOSEN()) else {
        return VNode::empty();
    };
    let top = top_level(&chosen.setup(0));
    let level = fitted(chosen.level, top);

    let modes = [(lang.who_computer(), true), (lang.new_two_players(), true)];
    let openers = [(lang.new_me(), true), (lang.who_computer(), true)];
    let choose_mode = |index: usize| choose(|choices| choices.choose_mode(Mode::ALL[index]));
    let choose_level = |level| choose(|choices| choices.level = level);
    let choose_opener = |index: usize| choose(|choices| choices.choose_opener(Side::BOTH[index]));
    let begin = move || {
        let level = (chosen.mode == Mode::Computer).then_some(level);
        let remember =
            move || change_settings(|settings| settings.level = level.unwrap_or(settings.level));
        let mut local = LocalGame::new(system::random_id(), level, chosen.setup(system::random()));
        if level.is_none() {
            local.names = Names::new(typed_names().each_ref().map(String::as_str));
        }
        start(local, remember);
    };
    let resume = move || {
        dialog::close();
        change_settings(|settings| settings.mode = chosen.mode);
    };
    let (variant, rules) = (chosen.rules().variant(), chosen.rules().chosen());
    let lacks_computer = chosen.mode == Mode::Computer && unplayable == Some(variant);
    let rows = match orientation(variant.description().shape) {
        Orientation::Across => lang.new_two_players_detail(),
        Orientation::Upright => lang.upright_two_players(),
    };
    let about = match level {
        Level::Perfect if rules.is_uneven => lang.level_perfect_fair(),
        Level::Perfect if rules != HouseRules::usual(variant) => lang.level_perfect_house(),
        _ => words::level_line(lang, variant, level),
    };
    rsx! {
        {install::update_offer()}
        {game_picker(variant, |variant| choose(|choices| choices.rules_mut().choose_game(variant)))}
        if lacks_computer {
            p { class: "callout", role: "alert", {lang.new_needs_download()} }
        }
        {choice(lang.new_opponent(), &modes, chosen.mode as usize, choose_mode)}
        if chosen.mode == Mode::Computer {
            div {
                Ladder { variant, chosen: level, top, on_choose: choose_level }
                p { class: "fine level-about", aria_live: "polite", b { "{words::animal(lang, level)}: " } {about} }
                if top < top_in_practice(variant) {
                    p { class: "fine", {lang.level_no_perfect()} }
                }
            }
            {choice(lang.new_opener(), &openers, chosen.opener().index(), choose_opener)}
        } else {
            p { class: "fine", {rows} }
            {name_fields(lang)}
        }
        {house_rules::picker(rules, choose_rules)}
        div { class: "buttons sticky",
            // On a phone, the house rules that carry over from the last game are out of sight.
            if let Some(departures) = words::departures(lang, &chosen.setup(0)) {
                p { class: "fine", aria_hidden: "true", {departures} }
            }
            if chosen.mode != current_game().mode() && running(chosen.mode).in_progress() {
                {button(lang.new_resume()).on(resume)}
            }
            {button(lang.new_start()).primary().enabled(!lacks_computer).on(begin)}
        }
    }
}
