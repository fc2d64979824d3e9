//! Files in and out: the build's own data, downloads, and the file that a player picks.

use gloo_file::{Blob, File, ObjectUrl, futures::read_as_text};
use gloo_timers::callback::Timeout;
use js_sys::{Promise, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlAnchorElement, HtmlInputElement};

use super::{Listener, document, network, page, property, window};

/// Where `boot.js` keeps the downloads that it has begun, by file name.
const BEGUN: &str = "downloads";

/// The text of a file of this build, or `None` if it cannot be had.
pub async fn fetch_asset(name: &str) -> Option<String> {
    let begun = property(&window(), BEGUN).and_then(|all| {
        let download = property(&all, name)?;
        Reflect::delete_property(all.unchecked_ref::<js_sys::Object>(), &name.into()).ok()?;
        Some(download.unchecked_into())
    });
    let download = begun.unwrap_or_else(|| window().fetch_with_str(&page::asset(name)));
    let (status, text) = network::read(download).await?;
    (status == 200).then_some(text)
}

/// Brings in the later screens' styles, which the front page and an invite's lack. Returns whether they are here.
pub async fn load_later_styles() -> bool {
    let Some(link) = page::find("link[data-later]") else {
        return true;
    };
    let mut listeners = Vec::new();
    let settled = Promise::new(&mut |loaded, failed| {
        for (name, settle) in [("load", loaded), ("error", failed)] {
            listeners.push(Listener::new(&link, name, move |_| {
                _ = settle.call0(&JsValue::NULL)
            }));
        }
    });
    // A failed download is tried again only if the address is new.
    let _ = link.remove_attribute("href");
    let _ = link.set_attribute(
        "href",
        &link.get_attribute("data-later").unwrap_or_default(),
    );
    JsFuture::from(settled).await.is_ok() && link.remove_attribute("data-later").is_ok()
}

pub fn download_json(name: &str, text: &str) -> Result<(), JsValue> {
    download(name, Blob::new_with_options(text, Some("application/json")))
}

pub fn download_csv(name: &str, text: &str) -> Result<(), JsValue> {
    download(name, Blob::new_with_options(text, Some("text/csv")))
}

pub(super) fn download(name: &str, contents: Blob) -> Result<(), JsValue> {
    let address = ObjectUrl::from(contents);
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
    // Safari reads the blob only once the player has agreed to the download.
    Timeout::new(60_000, move || drop(address)).forget();
    Ok(())
}

pub enum Unread {
    TooLarge,
    Failed,
}

/// The text of the file chosen in the page's file field, which is emptied so that the same file can
/// be chosen again. The browser decodes it: as UTF-8, or as its byte-order mark says.
pub async fn take_chosen_text(most_bytes: u64) -> Option<Result<String, Unread>> {
    let field: HtmlInputElement = page::find("input[type=file]")?.dyn_into().ok()?;
    let file = File::from(field.files()?.get(0)?);
    let text = match file.size() > most_bytes {
        true => Err(Unread::TooLarge),
        false => read_as_text(&file).await.map_err(|_| Unread::Failed),
    };
    field.set_value("");
    Some(text)
}
