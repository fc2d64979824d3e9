//! Reading what a room or a club has stored.

use serde::{Deserialize, de::DeserializeOwned};

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("the stored record is damaged: {0}")]
    Damaged(#[from] serde_json::Error),
    #[error("the stored record has format {found}, but this server reads up to format {newest}")]
    Format { found: u32, newest: u32 },
}

/// What every format has in common.
#[derive(Deserialize)]
struct Header {
    format: u32,
}

pub(crate) fn check_format(found: u32, newest: u32) -> Result<(), RecordError> {
    (1..=newest)
        .contains(&found)
        .then_some(())
        .ok_or(RecordError::Format { found, newest })
}

/// A later format is named as the cause, even if it does not read as this one.
pub(crate) fn parse<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T, RecordError> {
    let Header { format } = serde_json::from_str(text)?;
    check_format(format, newest)?;
    Ok(serde_json::from_str(text)?)
}
