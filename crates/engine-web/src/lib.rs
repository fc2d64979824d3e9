//! [`Service`] with strings for messages, as `public/engine-worker.js` drives it.

use engine::{message::Request, service::Service};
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

    #[wasm_bindgen(js_name = takeReply)]
    pub fn take_reply(&mut self) -> Option<String> {
        self.0.take_reply().map(|reply| reply.encode())
    }
}
