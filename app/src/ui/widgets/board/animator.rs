//! Plays a stage's beats in time, with their sounds and speech.

use dioxus::{
    core::{Runtime, Task},
    prelude::*,
};

use crate::{
    browser::{self, page, sound, system, timer::sleep},
    save::Speed,
    stage::{
        Beat, Script, Stage,
        timing::{self, Sound},
    },
    ui::services::{language::lang, notices, state::SETTINGS},
    words::{narration, rounds},
};

#[derive(Clone, Copy, PartialEq)]
pub struct StageHandle {
    pub(super) stage: Signal<Stage>,
    player: CopyValue<Option<Task>>,
}

/// A stage that follows `script`. This is the only way that a move reaches one.
pub fn use_stage(script: Script) -> StageHandle {
    let handle = use_hook(|| StageHandle {
        stage: Signal::new(Stage::new(script.clone())),
        player: CopyValue::new(None),
    });
    handle.follow(script);
    handle
}

/// The chosen speed or, until one is chosen, what the system's motion setting suggests.
pub fn speed() -> Speed {
    let reduced = || browser::is_live() && system::prefers_reduced_motion();
    let suggested = || {
        if reduced() {
            Speed::Instant
        } else {
            Speed::Normal
        }
    };
    SETTINGS.read().speed.unwrap_or_else(suggested)
}

impl StageHandle {
    pub fn read(&self) -> ReadableRef<'_, Signal<Stage>> {
        self.stage.read()
    }

    /// Takes down the reason why a tap did nothing, to make way for other words.
    pub fn clear_rebuff(mut self) {
        self.stage.write().rebuff = None;
    }

    /// Shows the rest of the turn at once. Every sowing of it is still announced.
    pub fn hurry(self) {
        self.stop();
        while !self.stage.peek().is_turn_shown() {
            self.advance();
        }
        self.start();
    }

    /// Goes on to the next round.
    pub fn go_on(mut self) {
        self.stop();
        self.stage.write().go_on();
        notices::speak(rounds::beginning(lang(), &self.stage.peek()));
        self.start();
    }

    pub fn replay(mut self) {
        self.stop();
        self.stage.write().rewind();
        self.start();
    }

    /// Shows every move after the first `plies`, whatever was on show.
    pub fn replay_from(mut self, plies: usize) {
        self.stop();
        self.stage.write().rewind_to(plies);
        self.start();
    }

    fn follow(mut self, script: Script) {
        if *self.stage.peek().script() == script {
            return;
        }
        if !self.stage.write().follow(script) {
            self.stop();
        }
        if self.player.read().is_none() && self.stage.peek().is_busy() {
            self.start();
        }
    }

    fn stop(mut self) {
        if let Some(task) = self.player.take() {
            task.cancel();
        }
    }

    fn start(mut self) {
        let playing = async move {
            loop {
                let beat = self.advance();
                timing::sound(&self.stage.peek(), speed())
                    .into_iter()
                    .for_each(feedback);
                let Some(beat) = beat else { break };
                // A hidden page's timers crawl, and nobody is watching.
                let wait = timing::duration(&self.stage.peek(), beat, speed());
                if wait > 0 && page::is_visible() {
                    sleep(wait).await;
                }
            }
            self.player.set(None);
        };
        // The task must end with the screen, whichever of its parts started it. `Runtime::spawn`
        // would leave it running.
        let task = Runtime::current().in_scope(self.stage.origin_scope(), || spawn(playing));
        self.player.set(Some(task));
    }

    fn advance(mut self) -> Option<Beat> {
        let beat = self.stage.write().advance();
        let stage = self.stage.peek();
        if beat == Some(Beat::Land) {
            notices::speak(narration::spoken(lang(), &stage));
        }
        beat
    }
}

pub fn feedback(sound: Sound) {
    let settings = *SETTINGS.peek();
    if settings.sound {
        sound::play(sound);
    }
    match sound {
        Sound::Capture | Sound::Chain(_) | Sound::GameOver | Sound::Chime if settings.vibration => {
            system::vibrate(40)
        }
        Sound::Haul if settings.vibration => system::vibrate(90),
        Sound::Warning if settings.vibration => system::vibrate(200),
        Sound::FreeTurn | Sound::Refusal if settings.vibration => system::vibrate(15),
        _ => {}
    }
}
