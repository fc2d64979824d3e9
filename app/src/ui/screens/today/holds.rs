//! The dialog that offers the boards on which to hold Perfect to a draw.

use dioxus::prelude::*;
use engine::Level;
use rules::{Setup, Side, Variant};

use crate::{
    browser::system,
    lang::{Lang, arg},
    play::{Finished, LocalGame, holds},
    stage::Mood,
    ui::{
        screens::play::new_game,
        services::{
            language::lang,
            navigation,
            state::{self, HISTORY},
        },
        widgets::{
            controls::{Icon, choice, icon},
            dialog,
            face::face,
        },
    },
    words,
};

/// Outside the dialog, so that it outlasts a question that is laid over it.
static OPENER: GlobalSignal<Side> = Signal::global(|| Side::South);

fn tally(lang: Lang, marks: &[bool]) -> String {
    let held = marks.iter().filter(|&&is_held| is_held).count();
    lang.holds_tally(arg::Count(held), arg::Total(marks.len()))
}

/// The way to the dialog, once it is on offer. It names its game, as another's journey may be above it.
pub fn card(lang: Lang, history: &[Finished]) -> Option<Element> {
    let game = words::variant(lang, Variant::default()).title;
    holds::is_offered(history).then(|| rsx! {
        button { class: "card", onclick: |_| dialog::open(Lang::level_hold, || rsx! { Holds {} }),
            {face(Level::Perfect, Mood::Calm)}
            span {
                strong { {lang.level_hold()} }
                small { "{game} · " {tally(lang, &holds::marks(history))} }
            }
        }
    })
}

#[component]
pub fn Holds() -> Element {
    use_effect(state::load_history);
    let (lang, marks) = (
        lang(),
        holds::marks(HISTORY.read().as_deref().unwrap_or_default()),
    );
    let openers = [(lang.new_me(), true), (lang.who_computer(), true)];
    let board = |(number, (setup, &is_held)): (usize, (Setup, &bool))| {
        let play = move |_| {
            let local = LocalGame::new(system::random_id(), Some(Level::Perfect), setup);
            new_game::start(local, || navigation::go("/"));
        };
        let label = if is_held {
            lang.holds_board_held(number)
        } else {
            lang.holds_board(number)
        };
        rsx! {
            button { "data-held": is_held.then_some(""), aria_label: label, onclick: play,
                "{number}"
                if is_held {
                    {icon(Icon::Check)}
                }
            }
        }
    };
    rsx! {
        p { {lang.holds_about()} }
        {choice(lang.new_opener(), &openers, OPENER().index(), |index| *OPENER.write() = Side::BOTH[index])}
        h3 { {tally(lang, &marks)} }
        div { class: "holds", {(1..).zip(holds::boards(OPENER()).zip(&marks)).map(board)} }
    }
}
