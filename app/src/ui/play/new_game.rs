//! Starting a game: from the dialog, or from a link.

use dioxus::prelude::*;
use engine::{Level, perfect};
use rules::{Setup, Side};

use crate::{
    browser::system,
    lang::Lang,
    play::{LocalGame, Mode, Opponent, Who, house_rules::HouseRules, link::Query},
    ui::{
        dialog, house_rules, install,
        language::lang,
        notices,
        state::{self, SETTINGS, change_settings, current_game, running},
        widgets::{button, choice},
    },
    words,
};

#[derive(Clone, Copy, PartialEq)]
struct Options {
    mode: Mode,
    level: Level,
    opener: Side,
    rules: HouseRules,
}

impl Options {
    fn setup(self, random: u32) -> Setup {
        let opener = if self.mode == Mode::Computer {
            self.opener
        } else {
            Side::South
        };
        self.rules.setup(opener, random)
    }
}

pub fn open() {
    dialog::open(Lang::new_title, || rsx! { NewGame {} });
}

/// Starts a game, asking first if that would discard one in progress.
pub fn start(local: LocalGame) {
    let in_progress = running(local.mode()).in_progress();
    let begin = move || {
        dialog::close();
        let opener = Who::pair(Some(local.opponent()))[local.game.setup().opener.index()];
        notices::speak(format!("{} {}", lang().new_begun(), opener.turn(lang())));
        state::set_game(local.clone());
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
    let setup = match query.setup() {
        Ok(setup) => setup,
        Err(error) => return notices::show(move |lang| words::link_error(lang, &error)),
    };
    let practice = query.get("position").is_some();
    let opponent = query
        .opponent()
        .filter(|&opponent| opponent != Opponent::Online);
    let level = opponent.map_or(current_game().level, Opponent::level);
    let level = level.map(|level| {
        if practice {
            level
        } else {
            level.min(top_level(&setup))
        }
    });
    start(LocalGame {
        practice,
        ..LocalGame::new(system::random_id(), level, setup)
    });
}

fn top_level(setup: &Setup) -> Level {
    if perfect::covers(setup) {
        Level::Perfect
    } else {
        Level::Hard
    }
}

#[component]
fn NewGame() -> Element {
    let mut options = use_signal(|| {
        let (current, computer) = (current_game(), running(Mode::Computer));
        Options {
            mode: current.mode(),
            level: computer
                .level
                .filter(|_| !computer.practice)
                .unwrap_or(SETTINGS.peek().level),
            opener: computer.game.setup().opener,
            rules: HouseRules::of(&current.game.setup()).unwrap_or(HouseRules::STANDARD),
        }
    });
    let choose_rules = use_callback(move |rules| options.write().rules = rules);
    let (lang, chosen) = (lang(), options());
    let top = top_level(&chosen.setup(0));
    let level = chosen.level.min(top);

    let modes = [
        (Who::Computer.name(lang), true),
        (lang.new_two_players(), true),
    ];
    let levels = Level::ALL.map(|level| (words::level(lang, level).title, level <= top));
    let openers = [(lang.new_me(), true), (Who::Computer.name(lang), true)];
    let choose_mode =
        move |index: usize| { options }.write().mode = [Mode::Computer, Mode::SameDevice][index];
    let choose_level = move |index: usize| { options }.write().level = Level::ALL[index];
    let choose_opener = move |index: usize| { options }.write().opener = Side::BOTH[index];
    let begin = move || {
        change_settings(|settings| settings.level = level);
        let level = (chosen.mode == Mode::Computer).then_some(level);
        start(LocalGame::new(
            system::random_id(),
            level,
            chosen.setup(system::random()),
        ));
    };
    let resume = move || {
        dialog::close();
        change_settings(|settings| settings.mode = chosen.mode);
    };
    let about = match level {
        Level::Perfect if chosen.rules != HouseRules::STANDARD => lang.level_perfect_house(),
        _ => words::level(lang, level).text,
    };
    rsx! {
        {install::update_offer()}
        {choice(lang.new_opponent(), &modes, chosen.mode as usize, choose_mode)}
        if chosen.mode == Mode::Computer {
            div {
                {choice(lang.new_level(), &levels, level as usize, choose_level)}
                p { class: "fine level-about", aria_live: "polite", {about} }
                if top < Level::Perfect {
                    p { class: "fine", {lang.level_no_perfect()} }
                }
            }
            {choice(lang.new_opener(), &openers, chosen.opener.index(), choose_opener)}
        } else {
            p { class: "fine", {lang.new_two_players_detail()} }
        }
        {house_rules::picker(chosen.rules, choose_rules)}
        div { class: "buttons sticky",
            if chosen.mode != current_game().mode() && running(chosen.mode).in_progress() {
                {button(lang.new_resume()).on(resume)}
            }
            {button(lang.new_start()).primary().on(begin)}
        }
    }
}
