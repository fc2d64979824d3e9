//! Plays a stage's beats in time, with their sounds and speech.

use dioxus::{
    core::{Runtime, Task},
    prelude::*,
};
use gloo_timers::future::TimeoutFuture;
use rules::{Game, Hole, Next};

use super::{narration, stage::Stage, stones::Beat};
use crate::{
    browser::{
        self, page,
        sound::{self, Sound},
        system,
    },
    save::Speed,
    ui::{
        notices,
        state::{SETTINGS, lang},
    },
};

#[derive(Clone, Copy, PartialEq)]
pub struct StageHandle {
    pub(super) stage: Signal<Stage>,
    player: CopyValue<Option<Task>>,
}

pub fn use_stage(first: impl FnOnce() -> Stage) -> StageHandle {
    use_hook(|| StageHandle {
        stage: Signal::new(first()),
        player: CopyValue::new(None),
    })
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

    /// Shows the moves that `game` adds, each after a pause on its pit. Any other change is a jump.
    pub fn follow(self, game: &Game) {
        self.catch_up(game, true);
    }

    /// As [`StageHandle::follow`], but the first move starts at once: the player has just made it.
    pub fn follow_tap(self, game: &Game) {
        self.catch_up(game, false);
    }

    /// Shows a stage at once.
    pub fn jump(mut self, stage: Stage) {
        self.stop();
        self.stage.set(stage);
    }

    pub fn set_stopped(mut self, stopped: bool) {
        if self.stage.peek().stopped != stopped {
            let mut stage = self.stage.write();
            (stage.stopped, stage.refusal, stage.preview) = (stopped, None, None);
        }
    }

    /// Takes down the reason why a tap did nothing, to make way for other words.
    pub fn clear_refusal(mut self) {
        self.stage.write().refusal = None;
    }

    pub fn replay(mut self) {
        self.stop();
        self.stage.write().rewind();
        self.start(true);
    }

    fn catch_up(mut self, game: &Game, aim: bool) {
        if self.stage.peek().game() == game {
            return;
        }
        if !self.stage.write().follow(game) {
            self.stop();
        } else if self.player.read().is_none() {
            self.start(aim);
        }
    }

    fn stop(mut self) {
        if let Some(task) = self.player.take() {
            task.cancel();
        }
    }

    fn start(mut self, mut aim: bool) {
        let playing = async move {
            while let Some(beat) = self.advance() {
                let skipped = matches!(beat, Beat::Aim(_)) && !std::mem::replace(&mut aim, true);
                // A hidden page's timers crawl, and nobody is watching.
                match duration(beat, speed()) {
                    wait if wait > 0 && !skipped && page::is_visible() => {
                        TimeoutFuture::new(wait).await
                    }
                    _ => {}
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
        if let Some(sound) = sound_of(&stage) {
            feedback(sound);
        }
        beat
    }
}

/// In milliseconds. The style sheet's `--beat` is the time of a drop at each speed.
fn duration(beat: Beat, speed: Speed) -> u32 {
    let normal = match beat {
        Beat::Aim(_) => 600,
        Beat::Lift(_) => 140,
        Beat::Drop(_) => 200,
        Beat::Land => 0,
        Beat::Catch | Beat::Capture { .. } => 500,
        Beat::RowEmpty => 700,
        Beat::Sweep { .. } => 300,
    };
    match (speed, beat) {
        (Speed::Slow, _) => normal * 8 / 5,
        (Speed::Normal, _) => normal,
        (Speed::Fast, _) => normal / 2,
        // Even so, the opponent's moves come one at a time.
        (Speed::Instant, Beat::Aim(_)) => 250,
        (Speed::Instant, _) => 0,
    }
}

fn sound_of(stage: &Stage) -> Option<Sound> {
    let instant = speed() == Speed::Instant;
    match stage.beat {
        Some(Beat::Drop(_) | Beat::Sweep { .. }) if instant => None,
        Some(Beat::Drop(Hole::NearStore | Hole::FarStore) | Beat::Sweep { .. }) => {
            Some(Sound::Store)
        }
        Some(Beat::Drop(pit)) => Some(Sound::Stone(stage.stones.count(pit) as u8)),
        Some(Beat::Land) if stage.shown().last()?.sowing.next == Next::Again => {
            Some(Sound::FreeTurn)
        }
        Some(Beat::Land) if instant => Some(Sound::Stone(0)),
        Some(Beat::Capture { .. }) => Some(Sound::Capture),
        None if stage.has_ended() => Some(Sound::GameOver),
        _ => None,
    }
}

pub(super) fn feedback(sound: Sound) {
    let settings = *SETTINGS.peek();
    if settings.sound {
        sound::play(sound);
    }
    match sound {
        Sound::Capture | Sound::GameOver if settings.vibration => system::vibrate(40),
        Sound::FreeTurn | Sound::Refusal if settings.vibration => system::vibrate(15),
        _ => {}
    }
}
