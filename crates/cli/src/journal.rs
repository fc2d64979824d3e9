//! What `kalah book` has decided so far, so that an interrupted run can go on.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use engine::perfect::book::Entry;
use rules::Position;

/// The verdicts so far, on disk: a heading, then an entry or a bare position on each line.
pub struct Journal {
    path: PathBuf,
    file: File,
    verdicts: HashMap<Position, Option<Entry>>,
}

impl Journal {
    pub fn open(book: &Path, heading: &str) -> Result<Journal> {
        let path = book.with_added_extension("partial");
        let name = path.display();
        let options = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(&path);
        let mut file = options.with_context(|| format!("cannot write {name}"))?;
        let text = io::read_to_string(&file).with_context(|| format!("cannot read {name}"))?;
        // An interruption may have cut the last line short.
        let whole = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
        let mut lines = whole.lines();
        let same_run = lines.next().is_none_or(|first| first == heading);
        ensure!(
            same_run,
            "{name} was made with other options: use those, or delete it"
        );
        let mut verdicts = HashMap::new();
        for (number, line) in (2..).zip(lines).filter(|(_, line)| !line.trim().is_empty()) {
            if let Ok(position) = line.parse() {
                verdicts.insert(position, None);
            } else {
                let entry: Entry = line
                    .parse()
                    .with_context(|| format!("{name}, line {number}"))?;
                verdicts.insert(entry.position, Some(entry));
            }
        }
        file.set_len(whole.len() as u64)?;
        if whole.is_empty() {
            writeln!(file, "{heading}")?;
        }
        Ok(Journal {
            path,
            file,
            verdicts,
        })
    }

    pub fn has(&self, position: &Position) -> bool {
        self.verdicts.contains_key(position)
    }

    pub fn recall_or(
        &mut self,
        position: &Position,
        decide: impl FnOnce() -> Result<Option<Entry>>,
    ) -> Result<Option<Entry>> {
        if let Some(&verdict) = self.verdicts.get(position) {
            return Ok(verdict);
        }
        let verdict = decide()?;
        let line = verdict.map_or(position.to_string(), |entry| entry.to_string());
        let written = self.file.write_all(format!("{line}\n").as_bytes());
        written.with_context(|| format!("cannot write {}", self.path.display()))?;
        Ok(verdict)
    }

    pub fn delete(self) -> io::Result<()> {
        fs::remove_file(self.path)
    }
}
