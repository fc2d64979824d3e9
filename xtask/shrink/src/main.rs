//! Passes that only a release needs. They are no part of xtask, so that `dev` need not compile them.

mod imports;
mod prune;
mod split;

use std::env;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [pass, wasm, first, parts @ ..] if pass == "split" => {
            split::split(wasm.as_ref(), first.as_ref(), parts)
        }
        [pass, wasm, glue] if pass == "imports" => imports::shorten(wasm.as_ref(), glue.as_ref()),
        _ => bail!("usage: shrink split WASM FIRST-PART NAME… | shrink imports WASM GLUE"),
    }
}
