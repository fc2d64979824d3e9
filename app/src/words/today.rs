//! The words for prizes, and for the rows of the record.

use super::{animal, excerpt, level};
use crate::{
    lang::{Lang, Passage, arg},
    play::{
        Who,
        prizes::{Deeds, Goal, Prize},
        rivals::Rival,
    },
};

/// Its name, and where it comes from.
pub fn prize(lang: Lang, prize: Prize) -> Passage {
    match prize {
        Prize::Nickernuts => lang.prize_nickernuts(),
        Prize::Kente => lang.prize_kente(),
        Prize::Manjadi => lang.prize_manjadi(),
        Prize::Iznik => lang.prize_iznik(),
        Prize::Turquoise => lang.prize_turquoise(),
        Prize::Shyrdak => lang.prize_shyrdak(),
    }
}

/// What is still to do for a prize.
pub fn goal(lang: Lang, goal: Goal, deeds: Deeds) -> String {
    match goal {
        Goal::Beat(strength) => lang.prize_beat(
            arg::Level(level(lang, strength).title),
            arg::Name(animal(lang, strength)),
        ),
        Goal::Days(days) => lang.prize_days(days.saturating_sub(deeds.days)),
        Goal::Lessons(lessons) => lang.prize_lessons(lessons.saturating_sub(deeds.lessons)),
    }
}

pub fn rival(lang: Lang, rival: &Rival) -> String {
    match rival {
        Rival::Computer(strength) => level(lang, *strength).title.into(),
        Rival::Friend(name) => Who::friend(name.in_text().as_deref()).name(lang),
        Rival::Table(code) => format!("{} · {}", lang.who_friend(), excerpt(code)),
        Rival::Strangers => lang.tab_online().into(),
    }
}
