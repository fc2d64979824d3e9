//! [`Service`] with strings for messages, as `public/engine-worker.js` drives it.

use engine::{message::Request, service::Service};

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Engine(Service);

/// No file is compiled in.
impl Default for Engine {
    fn default() -> Engine {
        Engine(Service::with_shelf(|_| None))
    }
}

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

    /// The name of a data file to fetch.
    #[wasm_bindgen(js_name = takeWantedFile)]
    pub fn take_wanted_file(&mut self) -> Option<String> {
        self.0.take_wanted_file().map(Into::into)
    }

    /// # Errors
    /// When the running job needs the file, and these bytes are not it.
    #[wasm_bindgen(js_name = supplyFile)]
    pub fn supply_file(&mut self, name: &str, bytes: &[u8]) -> Result<(), JsError> {
        Ok(self.0.supply_file(name, bytes)?)
    }

    #[wasm_bindgen(js_name = takeReply)]
    pub fn take_reply(&mut self) -> Option<String> {
        self.0.take_reply().map(|reply| reply.encode())
    }
}
