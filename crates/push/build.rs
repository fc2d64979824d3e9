//! Takes the `[push]` section of each of the app's languages, which the app's build has checked.

use std::{env, error::Error, fs, path::Path};

const LOCALES: &str = "../../app/locales";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={LOCALES}");
    let mut rows = Vec::new();
    for folder in fs::read_dir(LOCALES)? {
        let path = folder?.path();
        if !path.is_dir() {
            continue;
        }
        let code = path.file_name().unwrap_or_default().display().to_string();
        let locale: toml::Table = fs::read_to_string(path.join("online.toml"))?.parse()?;
        let section = locale.get("push").and_then(toml::Value::as_table);
        for (key, text) in section.ok_or(format!("{code}/online.toml has no [push]"))? {
            rows.push([
                code.clone(),
                key.clone(),
                text.as_str().unwrap_or_default().into(),
            ]);
        }
    }
    rows.sort();
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("strings.rs"),
        format!("&{rows:?}"),
    )?)
}
