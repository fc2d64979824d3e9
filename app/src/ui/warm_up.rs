//! Takes one-off costs out of a visit's first tap, by paying them while the player is still looking.

use std::cell::Cell;

use dioxus::prelude::*;
use engine::message::Request;
use rules::Pit;

use super::{language::lang, state::SETTINGS};
use crate::{
    browser::{self, sound, timer::sleep},
    lang::Lang,
    play::{LocalGame, Mode},
    save::{Progress, Saves},
    stage::{Script, Stage},
    words::narration,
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
        sleep(PAUSE_MS).await;
        step();
    }
}

/// Makes a move that is neither kept nor shown, because Chromium compiles each wasm function only
/// when it is first called.
fn rehearse_move(lang: Lang) {
    let mut local = LocalGame::first(String::new(), Mode::Computer);
    let mut stage = Stage::new(Script::local(&local));
    let _ = local.play(Pit::ALL[0]);

    let mut scratch = Saves::new(None);
    scratch.save_progress(&Progress::default());
    scratch.save_running(&local);

    stage.follow(Script::local(&local));
    while stage.advance().is_some() {}
    std::hint::black_box((
        narration::caption(lang, &stage.clone()),
        local.reply_job().map(|job| Request { id: 0, job }.encode()),
    ));
}
