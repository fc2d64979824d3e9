//! The first three of a tournament that has ended.

use dioxus::prelude::*;
use tournament::Standing;

use super::badge::badge;
use crate::{
    lang::Lang,
    tournament::{
        Roster,
        podium::{picture, winners},
    },
    ui::{
        services::sharing,
        widgets::controls::{Icon, button},
    },
};

/// A step shows this many names, and counts the rest.
const MOST_ON_A_STEP: usize = 4;

/// The podium and Share picture, unless nobody has scored. `title` heads the picture.
pub fn podium(lang: Lang, title: &str, standings: &[Standing], roster: &Roster) -> Option<Element> {
    let steps = steps(lang, standings, roster)?;
    let (title, standings, roster) = (title.to_owned(), standings.to_vec(), roster.clone());
    let share = move || {
        let svg = picture(lang, &title, &standings, &roster);
        sharing::share_picture("mancala-podium", svg, title.clone());
    };
    Some(rsx! {
        section { class: "podium",
            {steps}
            {button(lang.tournament_share_picture()).icon(Icon::Share).primary().on(share)}
        }
    })
}

pub(super) fn steps(lang: Lang, standings: &[Standing], roster: &Roster) -> Option<Element> {
    let winners = winners(standings);
    winners.first()?;
    let step = |rank: usize| {
        let sharing = Vec::from_iter(winners.iter().filter(|row| row.rank == rank));
        let points = sharing.first()?.points();
        Some(rsx! {
            li { "data-rank": "{rank}",
                {sharing.iter().take(MOST_ON_A_STEP).map(|row| badge(lang, roster, row.player))}
                if sharing.len() > MOST_ON_A_STEP {
                    small { {lang.tournament_more(sharing.len() - MOST_ON_A_STEP)} }
                }
                p {
                    b { "{rank}" }
                    {lang.tournament_scored(points)}
                }
            }
        })
    };
    Some(rsx! {
        ol { class: "podium-steps", aria_label: lang.tournament_podium(), {(1..=3).filter_map(step)} }
    })
}
