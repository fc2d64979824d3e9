//! Reads JSON into serde's types with little code for each type, for the sake of the page's download.
//!
//! `serde_json::from_str` compiles its parser into every type's reader, twice over, with the words of
//! every error. Here `serde_json` still does all of the parsing, but only ever into a list of raw values
//! or one plain value. Unlike it, this takes no array for a struct, and no number as a map's key.

mod reader;

use serde::de::DeserializeOwned;

use crate::reader::Reader;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} of the JSON is not as expected")]
pub struct Error {
    /// Where the value that was read last begins, from 1.
    pub line: usize,
}

/// ```
/// assert_eq!(json::decode::<Vec<u8>>("[1,\n2]"), Ok(vec![1, 2]));
/// assert_eq!(json::decode::<Vec<u8>>("[1,\n-2]"), Err(json::Error { line: 2 }));
/// ```
///
/// # Errors
/// When the text is not JSON, or not a `T`. Unknown fields are ignored.
pub fn decode<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let mut reader = Reader::new(text);
    T::deserialize(&mut reader).map_err(|_| Error {
        line: reader.line(),
    })
}
