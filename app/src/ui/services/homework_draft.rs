//! The homework that is being put together in this tab, and the name for a result. They outlive a reload.

use dioxus::prelude::*;

use super::notices;
use crate::{
    browser::{self, storage},
    coach::homework::{Homework, MOST_TASKS, Task},
    play::link::Query,
    save::keys::{HOMEWORK_KEY, PUPIL_KEY},
};

pub static DRAFT: GlobalSignal<Homework> = Signal::global(|| {
    let kept = browser::is_live().then(|| storage::tab_value(HOMEWORK_KEY));
    let read = Homework::read(&Query(kept.flatten().unwrap_or_default()));
    read.unwrap_or_default().0
});

/// Whether another screen has added a task, which the homework's page has yet to show.
pub static HAS_UNSEEN_TASK: GlobalSignal<bool> = Signal::global(|| false);

pub fn change(change: &dyn Fn(&mut Homework)) {
    change(&mut DRAFT.write());
    storage::set_tab_value(HOMEWORK_KEY, &DRAFT.peek().query(None).0);
}

/// Returns whether there was room, and says so if not.
pub fn add(task: Task) -> bool {
    let mut homework = DRAFT.peek().clone();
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

pub fn erase() {
    change(&|draft| *draft = Homework::default());
    keep_pupil("");
}
