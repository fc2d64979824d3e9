//! Under cargo-fuzz, fuzzes the parser that `PARSER` names. Run by itself, writes the seeds to `corpus/`.
#![cfg_attr(fuzzing, no_main)]

#[cfg(fuzzing)]
static CHECK: std::sync::LazyLock<fn(&[u8])> = std::sync::LazyLock::new(|| {
    let name = std::env::var("PARSER").unwrap_or_default();
    let parser = fuzz::PARSERS.iter().find(|parser| parser.name == name);
    parser.expect("PARSER names a folder of fuzz/corpus").check
});

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|input: &[u8]| CHECK(input));

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    use std::{fs, path::Path};

    for parser in fuzz::PARSERS {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("corpus")
            .join(parser.name);
        fs::create_dir_all(&folder)?;
        for (number, seed) in (parser.seeds)().iter().enumerate() {
            fs::write(folder.join(format!("seed-{number}")), seed)?;
        }
    }
    Ok(())
}
