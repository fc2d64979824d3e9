//! Writes the prerendered pages and the stones' style sheet into the given folder.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    let out = env::args_os().nth(1).map(PathBuf::from);
    let out = out.ok_or(io::Error::other("usage: prerender FOLDER"))?;
    for (name, text) in app::prerender::files() {
        let path = out.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&out))?;
        fs::write(path, text)?;
    }
    Ok(())
}
