//! Writes `NAME.js` and `NAME_bg.wasm`: a wasm file with the JavaScript that loads it.

use std::env;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [name, wasm, folder] = &arguments[..] else {
        bail!("usage: glue app|engine|server WASM FOLDER");
    };
    let mut bindgen = Bindgen::new();
    match name.as_str() {
        // The part that is loaded later reaches the first through the linker's exports.
        "app" => bindgen.web(true)?.keep_lld_exports(true),
        "engine" => bindgen.no_modules(true)?,
        // With these, the next call after a panic gets a new instance.
        "server" => (bindgen.module(true)?)
            .reset_state_function(true)
            .force_enable_abort_handler(true),
        _ => bail!("there is no module `{name}`"),
    };
    bindgen
        .input_path(wasm)
        .out_name(name)
        .omit_default_module_path(false)
        .generate(folder)
}
