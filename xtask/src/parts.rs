//! The files of the parts that follow the first download. `app/src/part.rs` says what each holds.

/// In order. Each needs all those before it.
pub const PARTS: [&str; 3] = [TABLE, "later", CLUB];
/// All that an invite needs.
pub const TABLE: &str = "table";
/// A device stores it only once it has been opened.
pub const CLUB: &str = "club";

/// A part's wasm files in a release. The splitter gives each part an entry, and moves all that the
/// next part shares with it to a second file.
pub fn wasm_files(part: &str) -> Vec<String> {
    let shared = (PARTS.last() != Some(&part)).then(|| format!("{part}.wasm"));
    (shared.into_iter().chain([format!("split_{part}.wasm")])).collect()
}

/// The part whose wasm or strings are at this path.
pub fn of(path: &str) -> Option<&'static str> {
    let name = path.rsplit('/').next()?;
    PARTS.into_iter().find(|part| {
        name.starts_with(&format!("{part}-strings-"))
            || wasm_files(part).iter().any(|file| file == name)
    })
}
