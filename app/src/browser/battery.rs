//! The device's battery, which only some browsers tell of.

use js_sys::Reflect;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

use super::{call, property, window};

pub struct Battery(JsValue);

pub async fn battery() -> Option<Battery> {
    let asked = call(&window().navigator(), "getBattery", &JsValue::UNDEFINED)?;
    JsFuture::from(js_sys::Promise::from(asked))
        .await
        .ok()
        .map(Battery)
}

impl Battery {
    /// Also true of a device that has no battery.
    pub fn is_charging(&self) -> bool {
        property(&self.0, "charging").is_some()
    }

    /// From 0 to 1.
    pub fn charge(&self) -> Option<f64> {
        Reflect::get(&self.0, &"level".into()).ok()?.as_f64()
    }
}
