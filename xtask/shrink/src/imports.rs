//! Shortens the names by which a wasm file calls its glue. Each ends in a hash, which does not compress.
//! That takes 7 kB off the first download.

use std::{fs, path::Path};

use anyhow::{Result, ensure};
use wasm_encoder::{
    ImportSection, Module, RawSection,
    reencode::{Reencode, RoundtripReencoder},
};
use wasmparser::{Parser, Payload};

/// Rewrites both files. `glue` is the script that wasm-bindgen wrote for `wasm`.
pub fn shorten(wasm: &Path, glue: &Path) -> Result<()> {
    let (bytes, mut script) = (fs::read(wasm)?, fs::read_to_string(glue)?);
    let mut module = Module::new();
    for payload in Parser::new(0).parse_all(&bytes) {
        let payload = payload?;
        if let Payload::ImportSection(imports) = payload {
            let mut section = ImportSection::new();
            for (import, number) in imports.into_imports().zip(0..) {
                let import = import?;
                let mut name = import.name.to_owned();
                if name.starts_with("__wbg_") {
                    let key = format!(" {name}:");
                    ensure!(
                        script.matches(&key).count() == 1,
                        "the glue does not define {name} exactly once"
                    );
                    name = format!("_{number}");
                    script = script.replace(&key, &format!(" {name}:"));
                }
                section.import(
                    import.module,
                    &name,
                    RoundtripReencoder.entity_type(import.ty)?,
                );
            }
            module.section(&section);
        } else if let Some((id, range)) = payload.as_section() {
            let data = &bytes[usize::try_from(range.start)?..usize::try_from(range.end)?];
            module.section(&RawSection { id, data });
        }
    }
    fs::write(wasm, module.finish())?;
    Ok(fs::write(glue, script)?)
}
