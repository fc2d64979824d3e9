//! Empties the functions that the page never runs, and that the linker keeps because a table of
//! Dioxus's methods names them. The splitter then drops all that only they use.

use std::ops::Range;

use anyhow::{Result, bail};
use wasm_encoder::{CustomSection, Encode, Module, RawSection};
use wasmparser::{KnownCustom, Name, Parser, Payload, TypeRef};

/// A part of each function's mangled name, with the beginnings of the listeners that would need it.
/// None is generic, since the compiler merges functions that come out alike.
const UNUSED: [(&str, &[&str]); 12] = [
    // Dioxus's errors can print a backtrace, but wasm never captures one.
    ("7Printer10print_path", &[]),
    ("print_raw_with_column", &[]),
    // No component fails with an error, so none is ever printed.
    (
        "6anyhow3fmt42_$LT$impl$u20$anyhow..error..ErrorImpl$GT$5debug",
        &[],
    ),
    // The page reads each field by itself, and not a whole form. `clippy.toml` forbids the call.
    ("HasFormData$GT$6values", &[]),
    // Nor does it read a file through Dioxus.
    ("NativeFileData$GT$11byte_stream", &[]),
    ("convert_drag_data", &["ondrag", "ondrop"]),
    ("convert_keyboard_data", &["onkey"]),
    ("convert_resize_data", &["onresize"]),
    ("convert_scroll_data", &["onscroll"]),
    ("convert_touch_data", &["ontouch"]),
    ("convert_visible_data", &["onvisible"]),
    ("convert_wheel_data", &["onwheel"]),
];

const UNREACHABLE: u8 = 0x00;
const CODE_RELOCATIONS: &str = "reloc.CODE";

/// Each emptied function keeps its length, so that the other functions' relocations still hold.
pub fn prune(wasm: &[u8]) -> Result<Vec<u8>> {
    let (code_start, bodies) = unused_bodies(wasm)?;
    let mut emptied = wasm.to_vec();
    for body in &bodies {
        // The first zero says that there are no locals, and the last byte is already `end`.
        emptied[body.start..body.end - 1].fill(UNREACHABLE);
    }
    let is_emptied = |offset| (bodies.iter()).any(|body| body.contains(&(code_start + offset)));

    let mut module = Module::new();
    for payload in Parser::new(0).parse_all(wasm) {
        let payload = payload?;
        let Some((id, range)) = payload.as_section() else {
            continue;
        };
        let range = places(range);
        if let Payload::CustomSection(section) = &payload
            && section.name() == CODE_RELOCATIONS
            && let KnownCustom::Reloc(relocations) = section.as_known()
        {
            let entries = relocations.entries().into_iter_with_offsets();
            let (mut kept, mut end) = (Vec::new(), range.end);
            for (start, entry) in entries.collect::<Result<Vec<_>, _>>()?.into_iter().rev() {
                if !is_emptied(entry.offset as usize) {
                    kept.push(&wasm[start as usize..end]);
                }
                end = start as usize;
            }
            let mut data = Vec::new();
            relocations.section_index().encode(&mut data);
            kept.len().encode(&mut data);
            data.extend(kept.into_iter().rev().flatten());
            module.section(&CustomSection {
                name: CODE_RELOCATIONS.into(),
                data: data.into(),
            });
        } else {
            let data = &emptied[range];
            module.section(&RawSection { id, data });
        }
    }
    Ok(module.finish())
}

/// Where the code section begins, and where the functions of [`UNUSED`] lie.
fn unused_bodies(wasm: &[u8]) -> Result<(usize, Vec<Range<usize>>)> {
    let (mut code_start, mut bodies, mut names) = (0, Vec::new(), Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    bodies.extend(matches!(import?.ty, TypeRef::Func(_)).then_some(None));
                }
            }
            Payload::CodeSectionStart { range, .. } => code_start = places(range).start,
            Payload::CodeSectionEntry(body) => bodies.push(Some(places(body.range()))),
            Payload::CustomSection(section) => {
                if let KnownCustom::Name(kinds) = section.as_known() {
                    for kind in kinds {
                        if let Name::Function(functions) = kind? {
                            names = functions.into_iter().collect::<Result<_, _>>()?;
                        }
                    }
                }
            }
            _ => {}
        }
    }
    let body_of = |(part, _): (&str, _)| {
        let named = names.iter().filter(|naming| naming.name.contains(part));
        let found = named.filter_map(|naming| bodies[naming.index as usize].clone());
        match &found.collect::<Vec<_>>()[..] {
            [body] => Ok(body.clone()),
            _ => bail!("`{part}` in xtask/shrink/src/prune.rs must name exactly one function"),
        }
    };
    let unused = UNUSED.into_iter().map(body_of).collect::<Result<_>>()?;
    Ok((code_start, unused))
}

fn places(range: Range<u64>) -> Range<usize> {
    range.start as usize..range.end as usize
}

#[cfg(test)]
mod tests {
    use std::{fs, path::Path};

    use super::UNUSED;

    fn sources(path: &Path) -> String {
        match fs::read_dir(path) {
            Ok(folder) => folder.map(|file| sources(&file.unwrap().path())).collect(),
            Err(_) => fs::read_to_string(path).unwrap(),
        }
    }

    #[test]
    fn no_component_listens_for_an_event_that_is_pruned() {
        let ui = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../app/src/ui"));
        assert!(ui.contains(" onclick"));
        for (part, listeners) in UNUSED {
            for listener in listeners {
                assert!(
                    !ui.contains(&format!(" {listener}")),
                    "the app uses `{listener}…`, so `{part}` must leave the list"
                );
            }
        }
    }
}
