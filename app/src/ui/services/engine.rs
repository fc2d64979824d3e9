//! Asking the engine from a screen.

use std::{cell::RefCell, rc::Rc};

use dioxus::prelude::*;
use engine::message::{Answer, Job};

use super::{
    hooks::in_scope,
    notices::{self, Topic},
};
use crate::browser::{self, engine::Heard};

/// Keeps the engine on the job that `wanted` names. An answer to any other is dropped, and
/// leaving the screen stops the work.
pub fn use_engine(
    wanted: impl Fn() -> Option<Job> + 'static,
    on_answer: impl FnMut(Answer) + 'static,
) {
    use_engine_job(use_memo(wanted), use_callback(on_answer));
}

fn use_engine_job(wanted: Memo<Option<Job>>, on_answer: Callback<Answer>) {
    let lease = use_hook(|| Rc::new(RefCell::new(None)));
    let held = Rc::clone(&lease);
    use_drop(move || {
        drop(held.take());
        notices::withdraw(Topic::Engine);
    });
    use_effect(move || {
        let asked = wanted().map(|job| {
            let asked = Some(job.clone());
            let hear = move |heard| match heard {
                Heard::Answer(answer) if wanted() == asked => {
                    notices::withdraw(Topic::Engine);
                    on_answer.call(answer);
                }
                Heard::Answer(_) => {}
                Heard::Failing => {
                    notices::show(Topic::Engine, |lang| lang.notice_engine_failing().into())
                }
            };
            browser::engine::ask(job, in_scope(hear))
        });
        lease.replace(asked);
    });
}
