//! What happens should the app ever panic. Every move is saved before then, so a reload resumes.

/// Logs a panic and raises the event on which `boot.js` offers a reload.
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        if let Ok(event) = web_sys::Event::new("mancala-crash") {
            let _ = super::window().dispatch_event(&event);
        }
        web_sys::console::error_1(&panic.to_string().into());
    }));
}
