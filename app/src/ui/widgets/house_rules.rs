//! Choosing house rules, and explaining those in force.

use dioxus::prelude::*;
use rules::{Rounds, Ruleset, Setup, Side};

use super::{
    controls::{button, choice, switch},
    dialog,
};
use crate::{
    games,
    lang::{Lang, Passage, arg},
    play::{holds, house_rules::HouseRules, link::for_game},
    ui::services::language::lang,
    words,
};

type Explanation = fn(&Setup) -> Element;

/// [`explanation`], once a table's part has brought it.
pub static EXPLANATION: GlobalSignal<Option<Explanation>> = Signal::global(|| None);

/// The chosen game's options. If there are several, they are folded away behind their name.
pub fn picker(chosen: HouseRules, on_change: Callback<HouseRules>) -> Element {
    let (lang, variant, game) = (lang(), chosen.rules.variant(), chosen.rules.description());
    let uneven = games::words(variant)
        .uneven_start
        .map_or(VNode::empty(), |words| {
            let (Passage { title, text }, is_uneven) = (words(lang), !chosen.is_uneven);
            switch(title, text, chosen.is_uneven, move || {
                on_change(HouseRules {
                    is_uneven,
                    ..chosen
                })
            })
        });
    if game.stone_choices.is_empty() && game.house_rules.is_empty() {
        return uneven;
    }
    let setup = chosen.setup(Side::South, 0);
    let summary = words::departures(lang, &setup).unwrap_or(lang.house_standard().into());
    let counts: Vec<_> = game.stone_choices.iter().map(u8::to_string).collect();
    let counts: Vec<_> = counts.iter().map(|count| (count.as_str(), true)).collect();
    let place = game
        .stone_choices
        .iter()
        .position(|&stones| stones == chosen.stones);
    let choose_stones = move |place: usize| {
        on_change(HouseRules {
            stones: game.stone_choices[place],
            ..chosen
        })
    };
    let lengths = Rounds::ALL.map(|rounds| (words::rounds::length(lang, rounds), true));
    let choose_rounds = move |place: usize| {
        let rules = chosen.rules.with_rounds(Rounds::ALL[place]);
        on_change(HouseRules { rules, ..chosen })
    };
    rsx! {
        if game.has_rounds() {
            {choice(lang.round_title(), &lengths, chosen.rules.rounds() as usize, choose_rounds)}
        }
        details { class: "house-rules",
            summary {
                span { {lang.house_title()} }
                small { {summary} }
            }
            {uneven}
            if !chosen.is_uneven {
                {place.map(|place| choice(lang.house_stones(), &counts, place, choose_stones))}
                if let Some(note) = games::words(variant).stones_note.filter(|_| !setup.has_usual_start()) {
                    p { class: "fine", {note(lang)} }
                }
                {switches(chosen.rules, move |rules| on_change(HouseRules { rules, ..chosen }))}
            }
        }
        if !setup.is_usual() {
            {button(lang.house_use_standard()).on(move || on_change(HouseRules { rules: variant.rules().with_rounds(chosen.rules.rounds()), ..HouseRules::usual(variant) }))}
        }
    }
}

/// A switch for each of the game's house rules.
pub fn switches(
    rules: Ruleset,
    on_change: impl Fn(Ruleset) + Copy + 'static,
) -> impl Iterator<Item = Element> {
    let house_rules = games::words(rules.variant()).house_rules;
    house_rules.iter().enumerate().map(move |(place, words)| {
        let Passage { title, text } = words(lang());
        switch(title, text, rules.has(place), move || {
            on_change(rules.toggled(place))
        })
    })
}

/// Names the rules in force unless they are standard, and explains them when tapped.
pub fn badge(setup: Setup) -> Option<Element> {
    let name = words::house_rules(lang(), &setup)?;
    Some(rsx! {
        button { class: "badge", onclick: move |_| explain(setup),
            span { {name} }
        }
    })
}

pub fn explain(setup: Setup) {
    dialog::open_awaited(Lang::house_in_force, move || {
        EXPLANATION().map(|explanation| explanation(&setup))
    });
}

pub fn explanation(setup: &Setup) -> Element {
    let lang = lang();
    let board = match setup.stones_per_pit() {
        Some(stones) => lang.house_each_pit(lang.board_stones(stones)),
        None => words::uneven_start(lang, setup)
            .map_or(lang.house_custom_detail(), |words| words.text)
            .into(),
    };
    let play = (games::words(setup.variant()).summary)(lang, setup.rules);
    let goal = match words::rounds::goal(lang, setup.rules.rounds()) {
        Some(goal) => goal.into(),
        None => lang.house_goal(
            arg::Needed(setup.winning_store()),
            arg::Total(setup.start.total()),
        ),
    };
    let lines = (holds::number(setup)
        .map(|number| lang.holds_board(number))
        .into_iter())
    .chain([board])
    .chain(play.iter().map(|&line| line.into()))
    .chain([goal]);
    rsx! {
        ul {
            for line in lines {
                li { {line} }
            }
        }
        if !setup.variant().is_default() {
            a { class: "button", href: for_game("/learn", setup.variant()), {lang.learn_title()} }
        }
    }
}
