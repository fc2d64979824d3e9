//! Reviewing finished games while the player is doing nothing that needs the engine, so that the trend has them.

use std::{cell::RefCell, rc::Rc};

use dioxus::{core::Task, prelude::*};
use engine::{
    coach::review::Review,
    message::{Answer, Job},
};

use crate::{
    browser::{
        self,
        battery::{Battery, battery},
        engine::Heard,
        system,
        timer::sleep,
    },
    coach::idle::{Power, may_work},
    route::Page,
    ui::{
        services::{
            hooks::use_visible,
            navigation::ROUTE,
            state::{COACHING_CHANGED, HISTORY, current_game, with_saves},
        },
        widgets::dialog,
    },
};

/// How long a screen must have stayed before the work begins.
const QUIET_MS: u32 = 6_000;
/// How often the work is looked at.
const TICK_MS: u32 = 250;

#[component]
pub fn IdleReviews() -> Element {
    let is_visible = use_visible();
    let is_idle = use_memo(move || {
        is_visible()
            && !dialog::is_open()
            && match ROUTE.read().page {
                Page::Play => !current_game().in_progress(),
                Page::Learn | Page::Games => true,
                _ => false,
            }
    });
    let mut running = use_hook(|| CopyValue::new(None::<Task>));
    let visit_ms = use_hook(|| CopyValue::new(0));
    use_effect(move || {
        // A new screen, a new result or an erasure starts the wait again.
        let _ = (ROUTE.read(), HISTORY.read());
        let next = is_idle().then(|| spawn(review_all(visit_ms)));
        if let Some(earlier) = running.replace(next) {
            earlier.cancel();
        }
    });
    VNode::empty()
}

/// `visit_ms` is the time that this visit has spent on it while on battery.
async fn review_all(visit_ms: CopyValue<u32>) {
    sleep(QUIET_MS).await;
    let battery = battery().await;
    if !may_work(power(&battery), 0, visit_ms()) {
        return;
    }
    for review in with_saves(|saves| saves.unfinished_reviews()) {
        if carry_on(review, &battery, visit_ms).await == Err(NoRoom) {
            return;
        }
    }
}

#[derive(PartialEq)]
struct NoRoom;

/// Stores each step, as it stops when the battery cannot spare more or the engine is wanted for anything else.
async fn carry_on(
    mut review: Review,
    battery: &Option<Battery>,
    mut visit_ms: CopyValue<u32>,
) -> Result<(), NoRoom> {
    if browser::engine::is_busy() || !may_work(power(battery), 0, visit_ms()) {
        return Ok(());
    }
    let heard = Rc::new(RefCell::new(Vec::new()));
    let inbox = Rc::clone(&heard);
    let job = Job::review(&review.game().prefix(review.open_moves()));
    let lease = browser::engine::ask(job, move |news| inbox.borrow_mut().push(news));
    let (mut game_ms, mut has_ended) = (0, false);
    while !has_ended && lease.is_running() && may_work(power(battery), game_ms, visit_ms()) {
        sleep(TICK_MS).await;
        if power(battery) != Power::Mains {
            game_ms += TICK_MS;
            visit_ms += TICK_MS;
        }
        let proven = review.exact_moves();
        for news in heard.take() {
            match news {
                Heard::Answer(Answer::Ply { index, values, .. }) => review.record(index, values),
                _ => has_ended = true,
            }
        }
        if review.exact_moves() > proven {
            if !with_saves(|saves| saves.save_review_if_room(&review, system::now())) {
                return Err(NoRoom);
            }
            if review.is_nearly_exact() {
                *COACHING_CHANGED.write() = ();
            }
        }
    }
    Ok(())
}

fn power(battery: &Option<Battery>) -> Power {
    match battery {
        Some(battery) if battery.is_charging() => Power::Mains,
        _ => Power::Battery(battery.as_ref().and_then(Battery::charge)),
    }
}
