//! The way between a homework's list and its tasks.

use dioxus::prelude::*;

use crate::ui::services::navigation::ROUTE;

/// That of the task at this place in the homework on show, or else of its list. A result that came with it is kept.
pub fn address(task: Option<usize>) -> String {
    let task = task.map(|place| format!("&task={}", place + 1));
    let list = ROUTE.read().query.without("task").0;
    format!("/homework?{list}{}", task.unwrap_or_default())
}
