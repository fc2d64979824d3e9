//! The one picker, for every place where a game is chosen.

use std::rc::Rc;

use dioxus::prelude::*;
use rules::Variant;

use crate::{games, ui::services::language::lang, words};

/// Where a row begins in a picture, and its width. They are in tenths, so that no fraction is printed.
const ROW_START: u32 = 180;
const ROW_WIDTH: u32 = 600;

/// A tile for each game, beginning with the one that the language offers first.
pub fn game_picker(chosen: Variant, on_choose: impl Fn(Variant) + 'static) -> Element {
    tiles(chosen, Rc::new(on_choose))
}

fn tiles(chosen: Variant, on_choose: Rc<dyn Fn(Variant)>) -> Element {
    let (lang, first) = (lang(), lang().first_game());
    let others = Variant::ALL.into_iter().filter(|&game| game != first);
    let tile = |game: Variant| {
        let (name, on_choose) = (words::variant(lang, game), Rc::clone(&on_choose));
        let home = (games::words(game).home)(lang);
        rsx! {
            label {
                input {
                    r#type: "radio",
                    name: "game",
                    "data-game": game.name(),
                    checked: game == chosen,
                    aria_label: name.title,
                    "aria-description": "{home}. {name.text}",
                    onchange: move |_| on_choose(game),
                }
                span { aria_hidden: "true",
                    {picture(game)}
                    b { {name.title} }
                    small { {home} }
                    small { class: "about", {name.text} }
                }
            }
        }
    };
    rsx! {
        fieldset { class: "choice game-picker",
            legend { {lang.house_game()} }
            div { {[first].into_iter().chain(others).map(tile)} }
            p { class: "fine", {words::variant(lang, chosen).text} }
        }
    }
}

/// A row is one dashed line, and each of its pits is a dash of no length with round ends.
fn picture(game: Variant) -> Element {
    let words = games::words(game);
    let pitch = ROW_WIDTH / u32::from(game.description().shape.row());
    let tenths = |length: u32| format!("{length}e-1");
    let (start, length) = (tenths(ROW_START + pitch / 2), tenths(ROW_WIDTH - pitch / 2));
    let (rows, dashes) = (
        format!("M{start} 11h{length}M{start} 29h{length}"),
        format!("0 {}", tenths(pitch)),
    );
    rsx! {
        svg { class: words.look.class(), view_box: "0 0 96 40",
            path { class: "wood", d: "M10 0H86Q96 0 96 10V30Q96 40 86 40H10Q0 40 0 30V10Q0 0 10 0" }
            path { d: "M9 11V29M87 11V29", stroke_width: "10" }
            path { d: "{rows}", stroke_width: tenths(pitch * 6 / 7), stroke_dasharray: "{dashes}" }
            path { class: "seeds", d: "{rows}", stroke_dasharray: "{dashes}" }
            path { class: "motif", d: words.motif }
        }
    }
}
