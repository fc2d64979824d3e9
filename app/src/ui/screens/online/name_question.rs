//! Asking a nameless player for their name, once, after their first move at a table where no time runs.

use std::rc::Rc;

use dioxus::prelude::*;
use protocol::client::{Phase, Table};

use super::driver::{ONLINE, change_profile};
use crate::{
    lang::Lang,
    ui::services::{
        language::lang,
        notices,
        state::{self, PROGRESS},
    },
};

/// A question that is left alone goes after so many more sowings.
const PATIENCE: usize = 10;

#[derive(Clone, Copy, PartialEq)]
enum Asking {
    No,
    /// Until the game has so many sowings.
    Until(usize),
    Answering,
}

/// A box beside the headline. It covers nothing and takes no focus, so the game goes on around it.
#[derive(Clone, Copy)]
pub struct NameQuestion(Signal<Asking>);

fn is_nameless() -> bool {
    ONLINE.read().profile.person.name.as_str().is_empty()
}

pub fn use_name_question(table: ReadSignal<Rc<Table>>) -> Option<NameQuestion> {
    let mut asking = use_signal(|| Asking::No);
    use_effect(move || {
        let table = table.read();
        let is_due = |me| {
            table.game.has_moved(me) && table.facts.people[me.index()].name.as_str().is_empty()
        };
        if !PROGRESS.peek().name_asked
            && table.phase == Phase::Playing
            && !table.is_timed()
            && table.side.is_some_and(is_due)
            && is_nameless()
        {
            state::add_progress(|progress| progress.name_asked = true);
            asking.set(Asking::Until(table.game.plies().len() + PATIENCE));
            notices::speak(lang().identity_question().into());
        }
    });
    let table = table.read();
    let is_open = match asking() {
        Asking::No => false,
        Asking::Until(end) => {
            table.game.plies().len() < end && table.phase == Phase::Playing && is_nameless()
        }
        Asking::Answering => true,
    };
    is_open.then_some(NameQuestion(asking))
}

impl NameQuestion {
    pub fn field(self, lang: Lang) -> Element {
        let NameQuestion(mut asking) = self;
        rsx! {
            form {
                class: "name-question",
                onsubmit: move |event| {
                    event.prevent_default();
                    asking.set(Asking::No);
                },
                input {
                    dir: "auto",
                    autocomplete: "nickname",
                    maxlength: "200",
                    enterkeyhint: "done",
                    aria_label: lang.identity_name(),
                    placeholder: lang.identity_ask(),
                    onfocus: move |_| asking.set(Asking::Answering),
                    onblur: move |_| asking.set(Asking::No),
                    oninput: move |event| {
                        asking.set(Asking::Answering);
                        change_profile(|profile| profile.person.name = event.value().into());
                    },
                }
            }
        }
    }
}
