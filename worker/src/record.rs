//! A room's one stored value, with a copy that spares each move a read.

use std::cell::RefCell;

use referee::room::RoomState;
use worker::{Result, Storage};

use crate::platform::failure;

const KEY: &str = "room";

pub struct StoredRecord {
    storage: Storage,
    /// Only ever the text that storage holds. Hibernation drops it.
    copy: RefCell<Option<String>>,
}

impl StoredRecord {
    pub fn new(storage: Storage) -> StoredRecord {
        let copy = RefCell::default();
        StoredRecord { storage, copy }
    }

    pub async fn read(&self) -> Result<Option<RoomState>> {
        if self.copy.borrow().is_none() {
            self.copy.replace(self.storage.get(KEY).await?);
        }
        let record = self.copy.borrow().as_deref().map(RoomState::parse);
        record.transpose().map_err(failure)
    }

    pub async fn write(&self, text: String) -> Result<()> {
        self.storage.put(KEY, &text).await?;
        self.copy.replace(Some(text));
        Ok(())
    }

    pub async fn erase(&self) -> Result<()> {
        self.copy.take();
        self.storage.delete_all().await
    }
}
