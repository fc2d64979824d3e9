//! Setting a board up, by keypad, keyboard or pasting.

use dioxus::prelude::*;
use rules::{Game, Hole, Pit, PositionError, Setup, Side, written};

use crate::{
    browser::{page, timer::Timeout},
    coach::{
        analysis::Exploration,
        draft::{Draft, Key, Typing},
        pasted::{self, Unreadable},
    },
    games,
    play::{
        Who,
        house_rules::{HouseRules, RuleChoices},
    },
    stage::Orientation,
    ui::{
        screens::hiding::keeping_hidden,
        services::{hooks::use_keys, language::lang, navigation, notices},
        widgets::{
            board::{editable, orientation, table_class},
            controls::{Icon, action, button, choice},
            game_picker::game_picker,
            house_rules,
        },
    },
    words::{narration, pasted::unreadable},
};

/// A keyboard's second digit must follow the first this soon.
const SECOND_DIGIT_MS: u32 = 900;
const FIRST_HOLE: Hole = Hole::Near(Pit::ALL[0]);

/// `fault` and `typed` are those of a link whose board could not be read.
#[component]
pub fn Editor(draft: ReadSignal<Draft>, fault: Option<Unreadable>, typed: String) -> Element {
    let mut typing = use_signal(|| Typing::at(FIRST_HOLE));
    let mut text = use_signal(|| typed.clone());
    let (mut board_fault, mut text_fault) = (use_signal(|| fault), use_signal(|| None));
    let mut pause = use_hook(|| CopyValue::new(None::<Timeout>));
    // A game's house rules outlast a look at another game.
    let mut remembered = use_hook(|| CopyValue::new(RuleChoices::default()));
    let rules_of = move |variant| {
        let mut remembered = remembered.write();
        remembered.choose(HouseRules::of(&draft().rules.setup()));
        remembered.choose_game(variant);
        remembered.chosen().rules
    };
    let shape = move || draft().board.shape();
    let mut show = move |next: Draft| {
        if next.board.shape() != shape() {
            typing.set(Typing::at(FIRST_HOLE));
        }
        board_fault.set(None);
        navigation::redirect(&keeping_hidden(&next.address()));
    };
    let mut choose = move |next: Typing| {
        typing.set(next);
        notices::speak(narration::hole_name(
            lang(),
            Who::pair(None)[usize::from(next.hole.is_far())],
            next.hole,
        ));
    };
    let mut press = move |key| {
        let (mut next, mut place) = (draft(), typing());
        match place.press(key, &mut next) {
            Ok(()) if place.hole == typing().hole => typing.set(place),
            Ok(()) => choose(place),
            Err(PositionError::TooManyStones { found, most }) => {
                let fault = written::Unreadable::TooManyStones { found, most };
                return board_fault.set(Some(Unreadable::Written(fault)));
            }
            Err(_) => return,
        }
        show(next);
    };
    let mut finish = move || match draft().setup() {
        setup if setup.is_over() => board_fault.set(Some(Unreadable::Over(setup.variant()))),
        setup => navigation::redirect(&keeping_hidden(
            &Exploration::new(Game::new(setup)).address(),
        )),
    };
    let on_pause = use_callback(move |()| press(Key::End));
    use_keys(move |key| {
        let is_on_control = ["type", "href"]
            .into_iter()
            .any(|name| page::focused_attribute(name).is_some());
        match (key, key.parse()) {
            (_, Ok(digit @ 0..=9)) => {
                // Space and Enter belong to the typing from here on.
                page::focus("[data-board]");
                press(Key::Digit(digit));
                pause.set(Some(Timeout::new(SECOND_DIGIT_MS, move || on_pause(()))));
            }
            ("x" | "X", _) if shape().closes_pits => press(Key::Close),
            (",", _) => press(Key::End),
            (" ", _) if !is_on_control => press(Key::End),
            ("Enter", _) if !is_on_control => finish(),
            ("ArrowRight", _) => choose(typing().moved(1, shape())),
            ("ArrowLeft" | "Backspace", _) => choose(typing().moved(shape().size() - 1, shape())),
            _ => return false,
        }
        true
    });
    let mut refill = move |board| {
        typing.set(Typing::at(FIRST_HOLE));
        show(Draft { board, ..draft() });
    };
    let usual = move || Setup {
        opener: draft().mover,
        ..draft().rules.setup()
    };
    let read = move || match pasted::read(&text.read(), usual()) {
        Ok(read) => {
            navigation::redirect(&keeping_hidden(&read.board.address()));
            if read.is_cut_short {
                let moves = read.board.line.plies().len();
                notices::show(notices::Topic::Passing, move |lang| {
                    lang.editor_cut_short(moves)
                });
            }
            page::scroll_to(0.0);
        }
        Err(cause) => text_fault.set(Some(cause)),
    };
    let on_choose = use_callback(move |hole| choose(Typing::at(hole)));

    let (lang, now) = (lang(), draft());
    let keys = (0..10).map(|digit| (digit.to_string(), Key::Units(digit)));
    let keys = keys.chain([10, 20].map(|tens| (format!("{tens}+"), Key::Tens(tens))));
    let held_pit = games::words(now.rules.variant()).held_pit;
    let closing = held_pit.map_or(lang.closed_state(), |name| name(lang));
    let keys = keys.chain(shape().closes_pits.then(|| (closing.into(), Key::Close)));
    let rows = match orientation(shape()) {
        Orientation::Across => [(lang.editor_near(), true), (lang.editor_far(), true)],
        Orientation::Upright => [(lang.upright_near(), true), (lang.upright_far(), true)],
    };
    rsx! {
        div { class: "review editor",
            div { class: table_class(shape()),
                div { class: "seat",
                    h1 { {lang.editor_title()} }
                    span { class: "tag", {lang.board_stones(now.board.total())} }
                }
                div { class: "board-space", {editable(now.rules.variant(), now.board, typing().hole, on_choose)} }
                if let Some(cause) = board_fault() {
                    p { class: "advice wrong", role: "alert", {unreadable(lang, &cause)} }
                } else {
                    p { class: "advice", {lang.editor_advice()} }
                }
                div { class: "keypad", role: "group", aria_label: lang.editor_keypad(), "translate": "no",
                    for (label, key) in keys {
                        {button(&label).repeating().on(move || press(key))}
                    }
                }
                div { class: "actions",
                    {action(Icon::Close, lang.editor_clear()).on(move || refill(shape().empty()))}
                    {action(Icon::Stones, lang.editor_usual()).on(move || refill(draft().rules.setup().start))}
                    {action(Icon::Rematch, lang.editor_turn()).on(move || show(draft().turned()))}
                    {action(Icon::Search, lang.review_analyse()).primary().on(finish)}
                }
            }
            section { class: "panel", aria_label: lang.editor_options(),
                {game_picker(now.rules.variant(), move |variant| { show }(draft().under({ rules_of }(variant))))}
                {choice(lang.editor_mover(), &rows, now.mover.index(), move |index| { show }(Draft { mover: Side::BOTH[index], ..draft() }))}
                {house_rules::switches(now.rules, move |rules| { show }(draft().under(rules)))}
                div { class: "data",
                    label { class: "fine", r#for: "board-text", {lang.editor_paste(shape().size())} }
                    textarea {
                        id: "board-text",
                        rows: "3",
                        spellcheck: "false",
                        autocapitalize: "off",
                        initial_value: typed,
                        aria_invalid: text_fault.read().is_some().then_some("true"),
                        oninput: move |event| {
                            text.set(event.value());
                            text_fault.set(None);
                        },
                    }
                    if let Some(cause) = text_fault() {
                        p { class: "callout", role: "alert", {unreadable(lang, &cause)} }
                    }
                    {button(lang.editor_read()).on(read)}
                }
            }
        }
    }
}
