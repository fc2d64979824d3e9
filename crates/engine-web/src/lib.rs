//! [`Service`] with strings for messages, as `public/engine-worker.js` drives it.

use engine::{atlas, message::Request, service::Service};
use rules::CaptureRule;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine(Service);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Engine {
        Engine::default()
    }

    /// # Errors
    /// When the text is not a request. There is no id to answer to, so it is thrown.
    pub fn receive(&mut self, request: &str) -> Result<(), JsError> {
        self.0.receive(Request::decode(request)?);
        Ok(())
    }

    /// Does a few milliseconds of work, and tells whether any is left.
    pub fn step(&mut self) -> bool {
        self.0.step()
    }

    /// The name of an asset that the running job could use.
    #[wasm_bindgen(js_name = takeWantedFile)]
    pub fn take_wanted_file(&mut self) -> Option<String> {
        Some(atlas::file_name(self.0.take_wanted_atlas()?)?.into())
    }

    /// A file that cannot be read, such as a captive portal's page, is asked for again by a later job.
    #[wasm_bindgen(js_name = supplyFile)]
    pub fn supply_file(&mut self, name: &str, text: &str) {
        for rule in [CaptureRule::Standard, CaptureRule::Empty] {
            if Some(name) == atlas::file_name(rule) {
                let _ = self.0.supply_atlas(rule, text);
            }
        }
    }

    #[wasm_bindgen(js_name = takeReply)]
    pub fn take_reply(&mut self) -> Option<String> {
        self.0.take_reply().map(|reply| reply.encode())
    }
}
