//! A picture to share: an SVG, drawn as the PNG that chat apps show.
//!
//! The canvas is called by name, since typed bindings would add their glue to the first download.

use gloo_file::File;
use js_sys::{Array, Function, Promise, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::ShareData;

use super::{call, document, files, property, window};

/// Opens the share sheet with `NAME.png`, or downloads it where files cannot be shared.
///
/// The SVG needs `xmlns`, `width` and `height`. It is drawn as an image, so it runs no script and has
/// none of the page's styles. Put users' text in it through [`crate::svg::escape`].
pub async fn share(name: &str, svg: &str, message: &str) -> Result<(), JsValue> {
    let name = format!("{name}.png");
    let file = File::new_with_options(&name, png(svg).await?, Some("image/png"), None);
    let (navigator, data) = (window().navigator(), ShareData::new());
    data.set_files(&Array::of1(AsRef::<web_sys::File>::as_ref(&file)));
    data.set_text(message);
    if call(&navigator, "canShare", &data).is_some_and(|can| can.is_truthy()) {
        let refusal = JsFuture::from(navigator.share_with_data(&data)).await.err();
        // On a slow phone the tap can grow too old for sharing while the picture is drawn.
        let cause = refusal.and_then(|error| property(&error, "name")?.as_string());
        if cause.as_deref() != Some("NotAllowedError") {
            return Ok(());
        }
    }
    files::download(&name, (*file).clone())
}

async fn png(svg: &str) -> Result<gloo_file::Blob, JsValue> {
    let image = document().create_element("img")?;
    image.set_attribute("src", &crate::svg::address(svg))?;
    JsFuture::from(invoke(&image, "decode", &[])?.unchecked_into::<Promise>()).await?;

    let canvas = document().create_element("canvas")?;
    for side in ["width", "height"].map(JsValue::from) {
        Reflect::set(&canvas, &side, &Reflect::get(&image, &side)?)?;
    }
    let context = invoke(&canvas, "getContext", &["2d".into()])?;
    invoke(&context, "drawImage", &[image.into(), 0.into(), 0.into()])?;
    let drawn = Promise::new(&mut |done, failed| {
        if let Err(error) = invoke(&canvas, "toBlob", &[done.into()]) {
            _ = failed.call1(&JsValue::NULL, &error);
        }
    });
    let blob: web_sys::Blob = JsFuture::from(drawn).await?.dyn_into()?;
    Ok(blob.into())
}

fn invoke(object: &JsValue, method: &str, arguments: &[JsValue]) -> Result<JsValue, JsValue> {
    let method: Function = Reflect::get(object, &method.into())?.dyn_into()?;
    method.apply(object, &Array::from_iter(arguments))
}
