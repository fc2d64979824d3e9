//! Exact values for the first turns of standard Kalah, where solving is slow.

use std::collections::HashMap;

use rules::Position;

use crate::search::files::DataFile;

/// The value after each pit, and `None` for an empty one.
pub type Openings = HashMap<Position, Vec<Option<i16>>>;

/// Written by `kalah openings`. A line is a position and the value after each of its pits.
pub static FILE: DataFile<Openings> = DataFile {
    name: "openings.txt",
    read,
};

fn read(file: &[u8]) -> Option<Openings> {
    let entry = |line: &str| {
        let (position, values) = line.split_once(' ')?;
        let values = values.split(',').map(|value| value.parse().ok());
        Some((position.parse().ok()?, values.collect()))
    };
    str::from_utf8(file).ok()?.lines().map(entry).collect()
}
