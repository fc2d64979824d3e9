//! Files in and out: the build's own data, downloads, and the file that a player picks.

use gloo_timers::callback::Timeout;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, HtmlInputElement, Response, Url};

use super::{document, page, window};

/// The text of a file of this build, or `None` if it cannot be had.
pub async fn fetch_asset(name: &str) -> Option<String> {
    fetch(&page::asset(name)).await
}

pub(super) async fn fetch(path: &str) -> Option<String> {
    let response = JsFuture::from(window().fetch_with_str(path)).await.ok()?;
    let response = response.dyn_into::<Response>().ok().filter(Response::ok)?;
    JsFuture::from(response.text().ok()?)
        .await
        .ok()?
        .as_string()
}

pub fn download_json(name: &str, text: &str) -> Result<(), JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type("application/json");
    let blob = Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &options)?;
    let address = Url::create_object_url_with_blob(&blob)?;
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
    // Safari reads the blob only once the player has agreed to the download.
    Timeout::new(60_000, move || drop(Url::revoke_object_url(&address))).forget();
    Ok(())
}

/// The start of the file chosen in the page's file field, which is emptied so that the same file
/// can be chosen again.
pub async fn take_chosen_file(most_bytes: u32) -> Option<Result<Vec<u8>, JsValue>> {
    let field: HtmlInputElement = page::find("input[type=file]")?.dyn_into().ok()?;
    let start = field
        .files()?
        .get(0)?
        .slice_with_f64_and_f64(0.0, most_bytes.into())
        .ok()?;
    let bytes = JsFuture::from(start.array_buffer()).await;
    field.set_value("");
    Some(bytes.map(|bytes| Uint8Array::new(&bytes).to_vec()))
}
