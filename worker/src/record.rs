//! A room's one stored value, with a copy that spares each move reading and replaying it.

use std::cell::RefCell;

use referee::room::{RecordError, RoomState};
use worker::{Error, Result, Storage};

use crate::faults::failure;

const KEY: &str = "room";
const FAILED_READS: &str = "failed-reads";

pub struct StoredRecord {
    storage: Storage,
    /// Only ever what storage holds. Hibernation drops it.
    copy: RefCell<Option<RoomState>>,
}

impl StoredRecord {
    pub fn new(storage: Storage) -> StoredRecord {
        let copy = RefCell::default();
        StoredRecord { storage, copy }
    }

    pub async fn read(&self) -> Result<Option<RoomState>> {
        if self.copy.borrow().is_none() {
            let text: Option<String> = self.storage.get(KEY).await?;
            let record = text.as_deref().map(RoomState::parse).transpose();
            self.copy.replace(record.map_err(without_content)?);
        }
        Ok(self.copy.borrow().clone())
    }

    /// `text` must be `record`'s. Without a record, the next read goes to storage.
    pub async fn write(&self, text: String, record: Option<RoomState>) -> Result<()> {
        self.storage.put(KEY, &text).await?;
        self.copy.replace(record);
        Ok(())
    }

    /// Counts one more time that the record could not be read, and returns the count.
    pub async fn count_failed_read(&self) -> Result<u32> {
        let count = self.storage.get(FAILED_READS).await?.unwrap_or(0) + 1;
        self.storage.put(FAILED_READS, count).await?;
        Ok(count)
    }

    pub async fn erase(&self) -> Result<()> {
        self.copy.take();
        self.storage.delete_all().await
    }
}

/// The parser's own words may quote a name or a token.
fn without_content(error: RecordError) -> Error {
    match error {
        RecordError::Damaged(_) => failure("the stored room is damaged"),
        RecordError::Format(_) => failure(error),
    }
}
