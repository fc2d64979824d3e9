//! The one stored value of a room or a club, and its alarm. A copy of each spares most events a read.

use std::cell::{Cell, RefCell};

use protocol::{Millis, quota};
use referee::{Output, RecordError, room::Effect};
use worker::{Error, Result, Storage};

use crate::{faults::failure, platform};

const FAILED_READS: &str = "failed-reads";
/// A failed alarm is tried this often within a table's life, which by default is daily. A record
/// that nothing could read in all that time is deleted.
const RETRIES: u32 = 60;

pub struct StoredRecord<T> {
    storage: Storage,
    key: &'static str,
    parse: fn(&str) -> Result<T, RecordError>,
    /// Only ever what storage holds. Hibernation drops it.
    copy: RefCell<Option<T>>,
    /// What the alarm is set to, once [`StoredRecord::read_alarm`] has been called.
    alarm: Cell<Option<Millis>>,
}

impl<T: Clone> StoredRecord<T> {
    pub fn new(
        storage: Storage,
        key: &'static str,
        parse: fn(&str) -> Result<T, RecordError>,
    ) -> Self {
        StoredRecord {
            storage,
            key,
            parse,
            copy: RefCell::default(),
            alarm: Cell::default(),
        }
    }

    pub async fn read(&self) -> Result<Option<T>> {
        if self.copy.borrow().is_none() {
            let text: Option<String> = self.storage.get(self.key).await?;
            let record = text.as_deref().map(self.parse).transpose();
            self.copy
                .replace(record.map_err(|error| self.without_content(error))?);
        }
        Ok(self.copy.borrow().clone())
    }

    pub async fn read_alarm(&self) -> Result<()> {
        let alarm = self.storage.get_alarm().await?;
        self.alarm.set(alarm.map(|time| time as Millis));
        Ok(())
    }

    pub fn alarm(&self) -> Option<Millis> {
        self.alarm.get()
    }

    /// Carries out the referee's effects, which have left this `record`.
    pub async fn carry_out(
        &self,
        effects: Vec<Effect>,
        mut record: Option<T>,
        output: impl Fn(usize, &Output),
    ) -> Result<()> {
        for effect in effects {
            match effect {
                Effect::Store(text) => {
                    self.storage.put(self.key, &text).await?;
                    self.copy.replace(record.take());
                }
                Effect::Erase => self.erase().await?,
                Effect::SetAlarm(time) => self.set_alarm(time).await?,
                Effect::Socket(peer, what) => output(peer, &what),
            }
        }
        Ok(())
    }

    /// The platform gives up on an alarm that has failed six times, so a failure sets a new one.
    pub async fn retry_alarm(&self, table_life: Millis) -> Result<()> {
        if self.read().await.is_err() && self.count_failed_read().await? > RETRIES {
            return self.erase().await;
        }
        let now = platform::now();
        self.set_alarm(quota::alarm_time(
            now + table_life / Millis::from(RETRIES),
            now,
        ))
        .await
    }

    async fn set_alarm(&self, time: Millis) -> Result<()> {
        platform::set_alarm(&self.storage, time).await?;
        self.alarm.set(Some(time));
        Ok(())
    }

    /// Counts one more time that the record could not be read, and returns the count.
    async fn count_failed_read(&self) -> Result<u32> {
        let count = self.storage.get(FAILED_READS).await?.unwrap_or(0) + 1;
        self.storage.put(FAILED_READS, count).await?;
        Ok(count)
    }

    async fn erase(&self) -> Result<()> {
        self.copy.take();
        self.alarm.take();
        self.storage.delete_all().await
    }

    /// The parser's own words may quote a name or a token.
    fn without_content(&self, error: RecordError) -> Error {
        let key = self.key;
        failure(match error {
            RecordError::Damaged(_) => format!("the stored {key} is damaged"),
            RecordError::Format { found, newest } => {
                format!(
                    "the stored {key} has format {found}, but this server reads up to format {newest}"
                )
            }
        })
    }
}
