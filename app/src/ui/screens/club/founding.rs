//! The page that creates a club.

use dioxus::prelude::*;
use protocol::{ClubName, Name, Person, WireSetup, club::Founding, room::Pace};
use rules::Side;

use super::fields::{name_field, use_person};
use crate::{
    browser::{page, system},
    online::{Event, MOST_CLUBS},
    play::house_rules::RuleChoices,
    ui::{
        screens::online::driver::{ONLINE, report},
        services::{
            chosen_game::{choose_game, chosen_game},
            language::lang,
        },
        widgets::{controls::choice, game_picker::game_picker, house_rules},
    },
};

#[component]
pub fn NewClub() -> Element {
    let (typed, (own_name, face)) = (use_signal(String::new), use_person(false));
    let (mut choices, pace) = (
        use_signal(RuleChoices::default),
        use_signal(|| Pace::Relaxed),
    );
    let mut was_refused = use_signal(|| false);
    let choose_rules = use_callback(move |chosen| choices.write().choose(chosen));
    let rules = move || {
        let mut choices = choices();
        choices.choose_game(chosen_game());
        choices.chosen()
    };
    let lang = lang();
    let (name, organiser) = (ClubName::new(&typed.read()), Name::new(&own_name.read()));
    let is_nameless = name.as_str().is_empty();
    let fields = rsx! {
        {name_field(lang, "club-name", lang.club_name(), typed, name.as_str(), ClubName::MOST_CHARACTERS)}
        p { class: "fault", role: "alert", {(was_refused() && is_nameless).then(|| lang.clubs_name_needed())} }
        {name_field(lang, "name", lang.identity_name(), own_name, organiser.as_str(), Name::MOST_CHARACTERS)}
    };
    let create = move |event: FormEvent| {
        event.prevent_default();
        was_refused.set(is_nameless);
        if is_nameless {
            return page::reveal("#club-name");
        }
        let own = Some(organiser.clone()).filter(|name| !name.as_str().is_empty());
        report(Event::CreateClub(Founding {
            name: name.clone(),
            setup: WireSetup(rules().setup(Side::South, system::random())),
            pace: pace(),
            organiser: Person {
                name: own.unwrap_or_else(|| Name::new(lang.club_organiser())),
                face: Some(face()),
            },
        }));
    };
    let (paces, has_clock) = (
        [(lang.table_relaxed(), true), (lang.table_clock(), true)],
        pace() == Pace::Clock,
    );
    rsx! {
        div { class: "page online",
            h1 { {lang.club_new()} }
            p { class: "fine", {lang.club_new_detail()} }
            if ONLINE.read().has_room_for_club() {
                form { class: "identity club-form", onsubmit: create,
                    {fields}
                    {game_picker(chosen_game(), choose_game)}
                    {choice(lang.table_time(), &paces, usize::from(has_clock), move |index| { pace }.set([Pace::Relaxed, Pace::Clock][index]))}
                    p { class: "fine", {if has_clock { lang.club_clock_detail() } else { lang.club_relaxed_detail() }} }
                    {house_rules::picker(rules(), choose_rules)}
                    button { class: "button primary", {lang.clubs_create()} }
                }
            } else {
                p { role: "status", {lang.club_too_many(MOST_CLUBS)} }
            }
        }
    }
}
