//! Choosing house rules, and explaining those in force.

use dioxus::prelude::*;
use rules::{CaptureRule, Setup, Variant};

use super::{
    controls::{button, choice, switch},
    dialog,
};
use crate::{
    lang::{Lang, arg},
    play::{
        house_rules::{HouseRules, is_fair_start},
        link::for_game,
    },
    ui::services::language::lang,
    words,
};

/// The row that chooses among the games.
pub fn games(chosen: Variant, on_choose: impl Fn(Variant) + 'static) -> Element {
    let names = Variant::ALL.map(|variant| (words::variant(lang(), variant).title, true));
    choice(lang().house_game(), &names, chosen as usize, move |index| {
        on_choose(Variant::ALL[index])
    })
}

/// The chosen game's options.
pub fn picker(rules: HouseRules, on_change: Callback<HouseRules>) -> Element {
    let flip = move || {
        on_change(HouseRules {
            fair_start: !rules.fair_start,
            ..rules
        })
    };
    match rules.capture.variant() {
        Variant::Kalah => kalah_picker(rules, on_change),
        Variant::Avalanche => switch(
            lang().house_random(),
            lang().house_random_detail(),
            rules.fair_start,
            flip,
        ),
        Variant::Oware => VNode::empty(),
    }
}

/// Folded away behind their name.
fn kalah_picker(rules: HouseRules, on_change: Callback<HouseRules>) -> Element {
    let lang = lang();
    let summary = words::house_rules(lang, &rules.setup(rules::Side::South, 0));
    let counts = HouseRules::STONES.map(|stones| stones.to_string());
    let counts = counts.each_ref().map(|count| (count.as_str(), true));
    let chosen = HouseRules::STONES
        .iter()
        .position(|&stones| stones == rules.stones);
    let choose_stones = move |index: usize| {
        on_change(HouseRules {
            stones: HouseRules::STONES[index],
            ..rules
        })
    };
    let empty = rules.capture == CaptureRule::Empty;
    let capture = if empty {
        CaptureRule::Standard
    } else {
        CaptureRule::Empty
    };
    let fair_start = !rules.fair_start;
    rsx! {
        details { class: "house-rules",
            summary {
                span { {lang.house_title()} }
                small { {summary.clone().unwrap_or(lang.house_standard().into())} }
            }
            {switch(lang.house_fair(), lang.house_fair_detail(), rules.fair_start, move || on_change(HouseRules { fair_start, ..rules }))}
            if !rules.fair_start {
                {choice(lang.house_stones(), &counts, chosen.unwrap_or(0), choose_stones)}
                {switch(lang.house_empty(), lang.house_empty_detail(), empty, move || on_change(HouseRules { capture, ..rules }))}
            }
        }
        if summary.is_some() {
            {button(lang.house_use_standard()).on(move || on_change(HouseRules::STANDARD))}
        }
    }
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
    dialog::open(Lang::house_in_force, move || explanation(&setup));
}

pub fn explanation(setup: &Setup) -> Element {
    let lang = lang();
    let board = match setup.stones_per_pit() {
        Some(stones) => lang.house_each_pit(lang.board_stones(stones)),
        None if is_fair_start(setup) => lang.house_fair_detail().into(),
        None => lang.house_custom_detail().into(),
    };
    let play = match setup.capture {
        CaptureRule::Standard => &[lang.house_standard_capture(), lang.house_leftovers()][..],
        CaptureRule::Empty => &[lang.house_empty_detail(), lang.house_leftovers()],
        CaptureRule::Avalanche => &[
            lang.avalanche_rule_relay(),
            lang.rule_free_turn(),
            lang.house_leftovers(),
        ],
        CaptureRule::Oware => &[
            lang.oware_rule_capture(),
            lang.oware_rule_slam(),
            lang.oware_rule_feed(),
            lang.oware_rule_ending(),
        ],
    };
    let goal = lang.house_goal(
        arg::Needed(setup.winning_store()),
        arg::Total(setup.start.total()),
    );
    let lines = [board]
        .into_iter()
        .chain(play.iter().map(|&line| line.into()))
        .chain([goal]);
    rsx! {
        ul {
            for line in lines {
                li { {line} }
            }
        }
        if setup.variant() != Variant::Kalah {
            a { class: "button", href: for_game("/learn", setup.variant()), {lang.learn_title()} }
        }
    }
}
