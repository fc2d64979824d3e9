//! A room's one stored value, with a copy that spares each move reading and replaying it.

use std::cell::RefCell;

use referee::room::RoomState;
use worker::{Result, Storage};

use crate::platform::failure;

const KEY: &str = "room";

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
            self.copy.replace(record.map_err(failure)?);
        }
        Ok(self.copy.borrow().clone())
    }

    /// `text` must be `record`'s. Without a record, the next read goes to storage.
    pub async fn write(&self, text: String, record: Option<RoomState>) -> Result<()> {
        self.storage.put(KEY, &text).await?;
        self.copy.replace(record);
        Ok(())
    }

    pub async fn erase(&self) -> Result<()> {
        self.copy.take();
        self.storage.delete_all().await
    }
}
