//! Empties library functions that the page's wasm links but never calls.
//!
//! Dioxus reaches them through trait objects, so neither the linker nor wasm-opt can tell that
//! they are dead. An emptied function traps; the browser tests run the trimmed build.

use std::{collections::HashSet, path::Path};

use anyhow::Result;
use wasm_encoder::{CodeSection, Function, Module, RawSection};
use wasmparser::{CodeSectionReader, KnownCustom, Name, Parser, Payload, TypeRef};

use crate::files;

/// Parts of the names of those functions.
pub const UNUSED: &[&str] = &[
    // Backtraces, which wasm does not have.
    "anyhow::fmt::",
    "backtrace",
    "rustc_demangle",
    // Keys are read through web-sys. To use one of these kinds of event in `rsx!`, remove its line.
    "keyboard_types::",
    "dioxus_web::events::keyboard",
    "dioxus_web::events::drag",
    "dioxus_web::events::touch",
    "dioxus_web::data_transfer",
    "dioxus_web::files",
];

/// The compiler merges small functions that happen to be equal, so a small one's name may mislead.
const LEAST_BYTES: usize = 96;

/// Rewrites a wasm file that still has its names.
pub fn trim(path: &Path) -> Result<()> {
    let wasm = files::read(path)?;
    let payloads = Parser::new(0)
        .parse_all(&wasm)
        .collect::<Result<Vec<_>, _>>()?;
    let unused = unused_functions(&payloads)?;
    let (mut module, mut index) = (Module::new(), 0);
    for payload in &payloads {
        if let Payload::ImportSection(imports) = payload {
            for import in imports.clone().into_imports() {
                index += u32::from(matches!(import?.ty, TypeRef::Func(_)));
            }
        }
        let Some((id, range)) = payload.as_section() else {
            continue;
        };
        let data = &wasm[usize::try_from(range.start)?..usize::try_from(range.end)?];
        if !matches!(payload, Payload::CodeSectionStart { .. }) {
            module.section(&RawSection { id, data });
            continue;
        }
        let mut code = CodeSection::new();
        let bodies = CodeSectionReader::new(wasmparser::BinaryReader::new(data, 0))?;
        for (body, index) in bodies.into_iter().zip(index..) {
            let body = body?.as_bytes();
            if unused.contains(&index) && body.len() >= LEAST_BYTES {
                let mut trap = Function::new([]);
                trap.instructions().unreachable().end();
                code.function(&trap);
            } else {
                code.raw(body);
            }
        }
        module.section(&code);
    }
    files::write(path, module.finish())
}

fn unused_functions(payloads: &[Payload]) -> Result<HashSet<u32>> {
    let mut unused = HashSet::new();
    for payload in payloads {
        let Payload::CustomSection(section) = payload else {
            continue;
        };
        let KnownCustom::Name(subsections) = section.as_known() else {
            continue;
        };
        for subsection in subsections {
            let Name::Function(functions) = subsection? else {
                continue;
            };
            for function in functions {
                let function = function?;
                let is_unused = UNUSED.iter().any(|part| function.name.contains(part));
                // Dropping a value happens whether or not it was used.
                if is_unused && !function.name.contains("drop") {
                    unused.insert(function.index);
                }
            }
        }
    }
    Ok(unused)
}
