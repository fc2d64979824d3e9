//! A round's pairings with their results, which an organiser can set.

use std::rc::Rc;

use dioxus::prelude::*;
use tournament::{Pairing, Player, Round, Score, Tournament, points_text};

use super::badge::badge;
use crate::{
    lang::Lang,
    tournament::Roster,
    ui::widgets::controls::{Icon, icon, truth},
};

/// An earlier round that has been opened, with how many rounds there were then and how the last was
/// seated. Any other last round closes it, be that a new one or another tournament's.
static OPENED: GlobalSignal<Option<(usize, usize, Vec<Player>)>> = Signal::global(|| None);

/// An organiser's tap, as the arguments of [`Tournament::set_score`].
#[derive(Clone, Copy)]
pub struct Ruling {
    pub round: usize,
    pub pairing: usize,
    pub game: usize,
    pub score: Option<Score>,
}

pub type OnRuling = Rc<dyn Fn(Ruling)>;

/// The latest round, with a way back to the earlier ones. With `on_ruling`, one tap sets a game's result.
///
/// `extra` is given the indexes of a round and a pairing, and may add something to it, such as a link.
pub fn pairings(
    lang: Lang,
    tournament: &Tournament,
    roster: &Roster,
    on_ruling: Option<OnRuling>,
    extra: &dyn Fn(usize, usize) -> Option<Element>,
) -> Option<Element> {
    let count = tournament.rounds().len();
    let seating = tournament.rounds().last()?.players();
    let number = match OPENED() {
        Some((number, then, seated)) if then == count && seated == seating => number,
        _ => count - 1,
    };
    let round = tournament.rounds().get(number)?;
    let step = |picture, label: &str, to: usize| {
        let seating = seating.clone();
        rsx! {
            button {
                r#type: "button",
                class: "button bare",
                "data-repeats": "",
                disabled: to >= count,
                onclick: move |_| *OPENED.write() = Some((to, count, seating.clone())),
                {icon(picture)}
                span { {label} }
            }
        }
    };
    let item = |(index, pairing): (usize, &Pairing)| {
        let is_mine = roster.me.is_some_and(|me| pairing.players.contains(&me));
        let game = |game| {
            // A game of an earlier round is never waited for again.
            let score = (number + 1 < count).then_some(Score::Unplayed);
            let cleared = Ruling {
                round: number,
                pairing: index,
                game,
                score,
            };
            Some(result_buttons(
                lang,
                pairing,
                roster,
                cleared,
                on_ruling.as_ref()?,
            ))
        };
        rsx! {
            li { "data-pairing": "{index + 1}", class: if pairing.is_over() { "over" }, aria_current: is_mine.then_some("true"),
                {versus(lang, index, pairing, roster)}
                {(0..2).filter_map(game)}
                {extra(number, index)}
            }
        }
    };
    Some(rsx! {
        section { class: "pairings",
            div { class: "round-head",
                h2 { aria_live: "polite", {lang.tournament_round(number + 1)} }
                if count > 1 {
                    {step(Icon::Back, lang.tournament_earlier(), number.wrapping_sub(1))}
                    {step(Icon::Forward, lang.tournament_later(), number + 1)}
                }
            }
            if on_ruling.is_some() {
                p { class: "fine", {lang.tournament_tap_winner()} }
            }
            {sitting_out(lang, round, roster)}
            ol { class: "boards", {round.pairings.iter().enumerate().map(item)} }
        }
    })
}

/// The board's number, the two players and their points so far.
pub(super) fn versus(lang: Lang, index: usize, pairing: &Pairing, roster: &Roster) -> Element {
    let [first, second] = pairing.half_points().map(points_text);
    let score = match pairing.games {
        [None, None] => "–".into(),
        _ => format!("{first}–{second}"),
    };
    rsx! {
        div { class: "versus",
            small { "{index + 1}" }
            {badge(lang, roster, pairing.players[0])}
            b { {score} }
            {badge(lang, roster, pairing.players[1])}
        }
    }
}

/// Who has the bye or rests, if anyone does.
pub(super) fn sitting_out(lang: Lang, round: &Round, roster: &Roster) -> Option<Element> {
    let name = |&player: &_| format!("\u{2068}{}\u{2069}", roster.name(lang, player));
    let words = match &round.bye {
        Some(player) => lang.tournament_bye(name(player)),
        None if round.resting.is_empty() => return None,
        None => lang.tournament_resting(Vec::from_iter(round.resting.iter().map(name)).join(", ")),
    };
    Some(rsx! { p { class: "sitting-out", {words} } })
}

/// One game's three results. A tap on the chosen one clears it, which is the ruling `cleared`.
fn result_buttons(
    lang: Lang,
    pairing: &Pairing,
    roster: &Roster,
    cleared: Ruling,
    on_ruling: &OnRuling,
) -> Element {
    let names = pairing.players.map(|player| roster.name(lang, player));
    let (game, chosen) = (cleared.game, pairing.games[cleared.game]);
    let option = |(score, label): (Score, &str)| {
        let (on_ruling, is_chosen) = (Rc::clone(on_ruling), chosen == Some(score));
        let score = if is_chosen {
            cleared.score
        } else {
            Some(score)
        };
        rsx! {
            button {
                r#type: "button",
                aria_pressed: truth(is_chosen),
                onclick: move |_| on_ruling(Ruling { score, ..cleared }),
                bdi { {label} }
            }
        }
    };
    let options = [
        (Score::FirstWins, &*names[0]),
        (Score::Draw, lang.tournament_draw()),
        (Score::SecondWins, &*names[1]),
    ];
    let state = match chosen {
        Some(Score::Unplayed) => lang.tournament_unplayed().into(),
        _ => lang.tournament_starts(format!("\u{2068}{}\u{2069}", names[game])),
    };
    rsx! {
        fieldset { class: "ruling",
            legend { "{lang.tournament_game(game + 1)} · {state}" }
            div { {options.into_iter().map(option)} }
        }
    }
}
