//! The project's folders, and trees of files held in memory.

use std::{
    collections::BTreeMap,
    env, fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

/// File contents by relative path, with `/` between folders.
pub type Tree = BTreeMap<String, Vec<u8>>;

/// The root of the repository.
pub fn root() -> PathBuf {
    let xtask = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    let mut root = PathBuf::from(xtask);
    root.pop();
    root
}

/// Cargo's target folder, wherever it is set to be: this program is `debug/xtask` in it.
pub fn target() -> Result<PathBuf> {
    let program = env::current_exe()?;
    Ok(program
        .ancestors()
        .nth(2)
        .context("cannot find cargo's target folder")?
        .to_owned())
}

pub fn digest(content: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    hasher.finish()
}

pub fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| format!("cannot read {}", file.display()))
}

pub fn write(file: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let folder = file.parent().map_or(Ok(()), fs::create_dir_all);
    folder
        .and_then(|()| fs::write(file, content))
        .with_context(|| format!("cannot write {}", file.display()))
}

pub fn remove_folder(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)
            .with_context(|| format!("cannot remove {}", folder.display()))?;
    }
    Ok(())
}

/// Every file at or under `path`, in order, but for hidden ones. A missing path has none.
pub fn list(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.to_owned()];
    }
    let entries = fs::read_dir(path).into_iter().flatten().flatten();
    let visible = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut files: Vec<_> = visible.flat_map(|entry| list(&entry.path())).collect();
    files.sort();
    files
}

pub fn read_tree(folder: &Path) -> Result<Tree> {
    let entry = |file: &PathBuf| {
        Ok((
            file.strip_prefix(folder)?
                .to_string_lossy()
                .replace('\\', "/"),
            read(file)?,
        ))
    };
    list(folder).iter().map(entry).collect()
}

/// Makes `folder` hold just `tree`. It touches only what differs, since wrangler may be serving it.
pub fn mirror(tree: &Tree, folder: &Path) -> Result<()> {
    for (name, content) in tree {
        let file = folder.join(name);
        if fs::read(&file).ok().as_ref() != Some(content) {
            write(&file, content)?;
        }
    }
    for file in list(folder) {
        if !tree.keys().any(|name| folder.join(name) == file) {
            fs::remove_file(&file).with_context(|| format!("cannot remove {}", file.display()))?;
            // Removing a folder fails unless it is empty.
            let _ = file
                .ancestors()
                .skip(1)
                .take_while(|parent| *parent != folder)
                .try_for_each(fs::remove_dir);
        }
    }
    Ok(())
}
