//! What happens should the app ever panic. Every move is saved before then, so a reload resumes.

/// Logs a panic, and has `boot.js` offer a reload.
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        raise("mancala-crash");
        web_sys::console::error_1(&panic.to_string().into());
    }));
}

pub fn report_failed_download() {
    raise("mancala-unloaded");
}

fn raise(name: &str) {
    if let Ok(event) = web_sys::Event::new(name) {
        let _ = super::window().dispatch_event(&event);
    }
}
