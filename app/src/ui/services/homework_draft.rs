//! The homework that is being put together on this device, and this tab's name for a result.

use dioxus::prelude::*;

use super::{
    notices,
    state::{HOMEWORK_CHANGED, with_saves},
};
use crate::{
    browser::storage,
    coach::homework::{Homework, MOST_TASKS, Task},
    save::{Saves, keys::PUPIL_KEY},
};

pub fn draft() -> Homework {
    HOMEWORK_CHANGED.read();
    with_saves(Saves::homework_draft)
}

pub fn change(change: &dyn Fn(&mut Homework)) {
    with_saves(|saves| saves.change_homework_draft(change));
    *HOMEWORK_CHANGED.write() = ();
}

/// Returns whether there was room, and says so if not.
pub fn add(task: Task) -> bool {
    let mut homework = draft();
    let has_room = homework.add(task);
    match has_room {
        true => change(&|draft| *draft = homework.clone()),
        false => notices::flash(|lang| lang.homework_full(MOST_TASKS)),
    }
    has_room
}

pub fn remove(task: &Task) {
    change(&|draft| draft.tasks.retain(|own| own != task));
}

pub fn pupil() -> Option<String> {
    storage::tab_value(PUPIL_KEY).filter(|name: &String| !name.is_empty())
}

pub fn keep_pupil(name: &str) {
    storage::set_tab_value(PUPIL_KEY, &name.to_owned());
}
