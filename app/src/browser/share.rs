//! Handing a link to someone else. Both ways need a gesture that is still live.

use wasm_bindgen_futures::JsFuture;
use web_sys::ShareData;

use super::{call, ignore_failure, property, window};

/// Opens the device's share sheet. Returns false where there is none.
pub fn share(text: &str, link: &str) -> bool {
    let navigator = window().navigator();
    let available = property(&navigator, "share").is_some();
    if available {
        let data = ShareData::new();
        data.set_text(text);
        data.set_url(link);
        ignore_failure(navigator.share_with_data(&data));
    }
    available
}

/// Opens the share sheet with a file of text. Returns false where that cannot be done.
pub fn share_file(name: &str, text: &str) -> bool {
    let (navigator, data) = (window().navigator(), ShareData::new());
    let file = gloo_file::File::new_with_options(name, text, Some("text/plain"), None);
    data.set_files(&js_sys::Array::of1(AsRef::<web_sys::File>::as_ref(&file)));
    let available = call(&navigator, "canShare", &data).is_some_and(|can| can.is_truthy());
    if available {
        ignore_failure(navigator.share_with_data(&data));
    }
    available
}

/// Starts copying at once, and resolves to whether it worked.
pub fn copy(text: &str) -> impl Future<Output = bool> + use<> {
    let navigator = window().navigator();
    let writing = property(&navigator, "clipboard").map(|_| navigator.clipboard().write_text(text));
    async move {
        match writing {
            Some(writing) => JsFuture::from(writing).await.is_ok(),
            None => false,
        }
    }
}
