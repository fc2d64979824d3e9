//! Soft synthesised sounds. Browsers allow them only after a gesture.

use std::cell::RefCell;

use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioContextState};

use super::{Listener, document, ignore_failure};
use crate::stage::timing::Sound;

/// A chain climbs one note further with each free turn.
const RISING: [f32; 7] = [659.0, 784.0, 988.0, 1175.0, 1319.0, 1568.0, 1976.0];

thread_local! {
    static CONTEXT: RefCell<Option<AudioContext>> = const { RefCell::new(None) };
}

/// Wakes the audio at each gesture for which `wanted` holds: iOS suspends it whenever the page is left.
///
/// Opening the audio device blocks, so that is done while the first finger is still down.
pub fn wake_on_gestures(wanted: impl FnMut(()) -> bool + Clone + 'static) -> [Listener; 4] {
    ["pointerdown", "touchend", "click", "keydown"].map(|name| {
        let mut wanted = wanted.clone();
        Listener::new(&document(), name, move |event| {
            if wanted(()) && event.is_trusted() {
                CONTEXT.with_borrow_mut(wake);
            }
        })
    })
}

/// iOS can leave a context silent for good once the page has been hidden. The next gesture makes another.
pub fn close() {
    let closing = CONTEXT.take().and_then(|context| context.close().ok());
    closing.into_iter().for_each(ignore_failure);
}

fn wake(context: &mut Option<AudioContext>) {
    match context {
        None => *context = AudioContext::new().ok(),
        Some(context) if context.state() == AudioContextState::Running => {}
        Some(context) => context.resume().into_iter().for_each(ignore_failure),
    }
}

pub fn play(sound: Sound) {
    // Pitches in hertz, played in turn, and how long each rings in seconds.
    let (pitches, ring): (&[f32], f64) = match sound {
        Sound::Stone(pile) => (&[880.0 + 45.0 * f32::from(pile.min(12))], 0.07),
        Sound::Store => (&[523.0], 0.16),
        Sound::FreeTurn => (&[659.0, 988.0], 0.25),
        Sound::Chain(turns) => (&RISING[..RISING.len().min(turns + 1)], 0.3),
        Sound::Haul => (&[196.0, 392.0, 784.0, 587.0, 880.0, 1175.0], 0.4),
        Sound::Capture => (&[784.0, 587.0, 880.0], 0.2),
        Sound::GameOver => (&[523.0, 659.0, 784.0, 1047.0], 0.45),
        Sound::Chime => (&[1175.0, 1568.0], 0.5),
        Sound::Warning => (&[1760.0; 3], 0.07),
        Sound::Refusal => (&[196.0], 0.12),
    };
    CONTEXT.with_borrow(|context| {
        let running = context
            .as_ref()
            .filter(|context| context.state() == AudioContextState::Running);
        if let Some(context) = running {
            for (&pitch, place) in pitches.iter().zip(0u8..) {
                let _ = ping(
                    context,
                    pitch,
                    context.current_time() + 0.09 * f64::from(place),
                    ring,
                );
            }
        }
    });
}

fn ping(context: &AudioContext, pitch: f32, start: f64, ring: f64) -> Result<(), JsValue> {
    let (tone, volume) = (context.create_oscillator()?, context.create_gain()?);
    tone.frequency().set_value(pitch);
    let gain = volume.gain();
    gain.set_value_at_time(0.0, start)?;
    gain.linear_ramp_to_value_at_time(0.09, start + 0.004)?;
    gain.exponential_ramp_to_value_at_time(0.001, start + ring)?;
    tone.connect_with_audio_node(&volume)?
        .connect_with_audio_node(&context.destination())?;
    tone.start_with_when(start)?;
    tone.stop_with_when(start + ring)
}
