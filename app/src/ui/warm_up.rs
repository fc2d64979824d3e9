//! Takes one-off costs out of a visit's first tap, by paying them while the player is still looking.

use std::cell::Cell;

use dioxus::prelude::*;
use engine::{
    Level, Situation,
    message::{Job, Request},
};
use gloo_timers::future::TimeoutFuture;
use rules::{Pit, Side};

use super::{
    board::{Stage, narration},
    state::{SETTINGS, lang},
    words::Who,
};
use crate::{
    browser::{self, sound},
    lang::Lang,
    play::{LocalGame, Mode},
    save::{Progress, Saves},
};

/// Before each step, so that the screen is drawn first and no task is long.
const PAUSE_MS: u32 = 100;

thread_local! {
    static DONE: Cell<bool> = const { Cell::new(false) };
}

/// For a screen on which a game is played.
pub fn use_warm_up() {
    use_hook(|| (browser::is_live() && !DONE.get()).then(|| spawn(warm_up())));
}

async fn warm_up() {
    let steps: [fn(); 3] = [
        || rehearse_move(lang()),
        // Whatever reads the settings is drawn again, unchanged, which rehearses a redraw.
        || drop(SETTINGS.write()),
        || {
            DONE.set(true);
            if SETTINGS.peek().sound {
                sound::prepare();
            }
        },
    ];
    for step in steps {
        TimeoutFuture::new(PAUSE_MS).await;
        step();
    }
}

/// Makes a move that is neither kept nor shown, because Chromium compiles each wasm function only
/// when it is first called.
fn rehearse_move(lang: Lang) {
    let mut local = LocalGame::first(String::new(), Mode::Computer);
    let mut stage = Stage::new(&local.game, Side::South, Who::pair(None));
    let _ = local.play(Pit::ALL[0]);

    let mut scratch = Saves::new(None);
    scratch.save_progress(&Progress::default());
    scratch.save_running(&local);

    stage.follow(&local.game);
    while stage.advance().is_some() {}
    let job = Job::Move {
        situation: Situation::of(&local.game),
        level: Level::Easy,
        seed: local.seed(),
    };
    std::hint::black_box((
        narration::caption(lang, &stage.clone()),
        Request { id: 0, job }.encode(),
    ));
}
