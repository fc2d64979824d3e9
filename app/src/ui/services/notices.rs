//! Messages for the player: banners that stay until closed, and speech for screen readers.

use std::rc::Rc;

use dioxus::prelude::*;

use super::language::lang;
use crate::lang::Lang;

/// Enough for the longest run of free turns to be read out before any is dropped.
const SPOKEN_LINES: usize = 40;

/// What a banner is about. The gravest comes first, and shows first.
#[derive(Clone, Copy)]
pub enum Topic {
    CannotSave,
    Damaged,
    Newer,
    Full,
    Engine,
    /// Something that the player has just done. It goes with their next move or screen.
    Passing,
}

/// Worded when drawn, so that it follows the language.
pub type Notice = Rc<dyn Fn(Lang) -> String>;

pub static NOTICES: GlobalSignal<[Option<Notice>; Topic::Passing as usize + 1]> =
    Signal::global(Default::default);
pub static FLASH: GlobalSignal<Option<(u32, String)>> = Signal::global(|| None);
pub static SPOKEN: GlobalSignal<Vec<(u32, String)>> = Signal::global(Vec::new);

/// Replaces any other notice on this topic.
pub fn show(topic: Topic, words: impl Fn(Lang) -> String + 'static) {
    NOTICES.write()[topic as usize] = Some(Rc::new(words));
}

/// For when its cause has gone.
pub fn withdraw(topic: Topic) {
    if NOTICES.peek()[topic as usize].is_some() {
        NOTICES.write()[topic as usize] = None;
    }
}

/// Shows a few words for a moment, over the foot of the page.
pub fn flash(words: impl Fn(Lang) -> String) {
    let text = words(lang());
    speak(text.clone());
    let number = FLASH.peek().as_ref().map_or(0, |(number, _)| number + 1);
    *FLASH.write() = Some((number, text));
}

pub fn close_first() {
    NOTICES.write().iter_mut().find_map(Option::take);
}

pub fn speak(text: String) {
    let mut lines = SPOKEN.write();
    let number = lines.last().map_or(0, |(number, _)| number + 1);
    if lines.len() == SPOKEN_LINES {
        lines.remove(0);
    }
    lines.push((number, text));
}

/// Speaks what `news` gives, each time that it changes.
pub fn use_spoken(news: impl Fn() -> Option<String> + 'static) {
    use_spoken_boxed(Box::new(news));
}

fn use_spoken_boxed(news: Box<dyn Fn() -> Option<String>>) {
    let news = use_memo(news);
    use_effect(move || news().into_iter().for_each(speak));
}
