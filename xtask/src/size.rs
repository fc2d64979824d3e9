//! The size budgets, in bytes after Brotli at its highest quality.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use crate::{
    files,
    parts::{self, TABLE},
    process::{Run, announce},
    site::{FRONT, INVITE, LATER_STYLE, Site},
    tools::Tools,
};

struct Budget {
    name: &'static str,
    limit: u64,
    /// Whether a file, by its path in `dist/`, counts.
    covers: fn(&str) -> bool,
}

const BUDGETS: [Budget; 4] = [
    Budget {
        name: "before the first move",
        limit: 250_000,
        covers: precedes_first_move,
    },
    Budget {
        name: "before an invited friend's first move",
        limit: 390_000,
        covers: precedes_invited_move,
    },
    Budget {
        name: "engine",
        limit: 150_000,
        covers: is_engine,
    },
    Budget {
        name: "whole install",
        limit: 1_000_000,
        covers: |file| file != INVITE,
    },
];

/// A first visit needs one language. Hindi's files are the larger, so those count.
const NOT_FIRST: [&str; 3] = ["/data/", LATER_STYLE, "strings-en.json"];

/// Node has Brotli built in; a crate for it would slow every first build.
const PRINT_SIZES: &str = "for (const file of process.argv.slice(1)) \
    console.log(String(zlib.brotliCompressSync(fs.readFileSync(file)).length))";
/// Cloudflare compresses as it sends, and so less. Its free zones prefer Zstandard.
const PRINT_SENT: &str = "const kB = (pack) => (process.argv.slice(1) \
    .reduce((sum, file) => sum + pack(fs.readFileSync(file)).length, 0) / 1000).toFixed(1); \
    const quick = (bytes) => zlib.brotliCompressSync(bytes, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 4 } }); \
    console.log(`Before the first move, as sent: ${kB(zlib.zstdCompressSync)} kB with Zstandard 3, \
    ${kB(quick)} with Brotli 4, ${kB(zlib.gzipSync)} with gzip 6`)";

/// Prints the sizes of the site that is in `dist/`, and fails if a budget is exceeded.
pub fn check(tools: &Tools, site: &Site) -> Result<()> {
    announce("Sizes with Brotli");
    let measured = [site.installed.as_slice(), &[INVITE.into()]].concat();
    let mut measure = tools.line("node --eval");
    let output = measure
        .arg(PRINT_SIZES)
        .args(&measured)
        .current_dir(files::root().join("dist"))
        .read()?;
    let sizes: Vec<u64> = str::from_utf8(&output)?
        .lines()
        .map(str::parse)
        .collect::<Result<_, _>>()?;
    ensure!(
        sizes.len() == measured.len(),
        "Node did not measure every file"
    );
    enforce(&measured.iter().map(String::as_str).zip(sizes).collect())?;
    let first = (site.installed.iter()).filter(|file| precedes_first_move(file));
    let mut measure = tools.line("node --eval");
    measure
        .arg(PRINT_SENT)
        .args(first)
        .current_dir(files::root().join("dist"))
        .run()
}

fn enforce(sizes: &BTreeMap<&str, u64>) -> Result<()> {
    let kilobytes = |bytes: u64| bytes as f64 / 1000.0;
    for (file, &size) in sizes {
        println!("{:8.1} kB  {file}", kilobytes(size));
    }
    println!();
    let mut exceeded = Vec::new();
    for Budget {
        name,
        limit,
        covers,
    } in BUDGETS
    {
        let total: u64 = sizes
            .iter()
            .filter(|(file, _)| covers(file))
            .map(|(_, size)| size)
            .sum();
        println!(
            "{:8.1} kB  {name} (at most {})",
            kilobytes(total),
            kilobytes(limit)
        );
        if total > limit {
            exceeded.push(format!("{name} by {} bytes", total - limit));
        }
    }
    ensure!(exceeded.is_empty(), "over budget: {}", exceeded.join(", "));
    Ok(())
}

fn precedes_first_move(file: &str) -> bool {
    file == FRONT || (is_early_asset(file) && parts::of(file).is_none())
}

fn precedes_invited_move(file: &str) -> bool {
    file == INVITE || (is_early_asset(file) && parts::of(file).is_none_or(|part| part == TABLE))
}

/// An asset counts unless it is known to load later, so a new one cannot escape the budget.
fn is_early_asset(file: &str) -> bool {
    let is_later = is_engine(file) || NOT_FIRST.iter().any(|name| file.contains(name));
    file.starts_with("assets/") && !is_later
}

fn is_engine(file: &str) -> bool {
    file.starts_with("assets/") && file.contains("/engine")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_byte_over_fails_the_budgets_that_cover_the_file() {
        let full = BTreeMap::from([
            ("index.html", 10_000),
            ("assets/0/app_bg.wasm", 240_000),
            ("assets/0/engine_bg.wasm", 150_000),
            ("assets/0/table.wasm", BUDGETS[1].limit - 240_000),
            ("assets/0/data/puzzles.txt", 840_000 - BUDGETS[1].limit),
        ]);
        assert!(enforce(&full).is_ok());
        for (file, first_exceeded) in [
            ("assets/0/app.js", "before the first move"),
            ("assets/0/print-style.css", "before the first move"),
            ("join.html", "before an invited friend's first move"),
            (
                "assets/0/table-strings-hi.json",
                "before an invited friend's first move",
            ),
            ("assets/0/later.wasm", "whole install"),
            ("assets/0/later.css", "whole install"),
            ("assets/0/data/atlas.txt", "whole install"),
            ("assets/0/data/guide.bin", "whole install"),
            ("assets/0/engine-worker.js", "engine"),
            ("sw.js", "whole install"),
        ] {
            let mut sizes = full.clone();
            sizes.insert(file, 1);
            let error = enforce(&sizes).unwrap_err().to_string();
            assert!(
                error.starts_with(&format!("over budget: {first_exceeded} by 1 ")),
                "{error}"
            );
        }
    }
}
