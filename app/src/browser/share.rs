//! Handing a link to someone else. Both ways need a gesture that is still live.

use wasm_bindgen_futures::JsFuture;
use web_sys::ShareData;

use super::{ignore_failure, property, window};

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
