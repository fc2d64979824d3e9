//! The homework that a teacher is putting together. It is stored as the query of its link.

use serde::{Deserialize, Serialize};

use super::{
    Saves,
    format::{Fault, Saved},
    keys::HOMEWORK_KEY,
};
use crate::{coach::homework::Homework, play::link::Query};

#[derive(Serialize, Deserialize)]
pub struct StoredHomework {
    pub version: u32,
    link: String,
}

impl Saved for Homework {
    type Stored = StoredHomework;
    const NEWEST: u32 = 1;

    fn store(&self) -> StoredHomework {
        StoredHomework {
            version: Homework::NEWEST,
            link: self.query(None).0,
        }
    }

    fn restore(stored: StoredHomework) -> Result<Homework, Fault> {
        let (homework, _) = Homework::read(&Query(stored.link)).or(Err(Fault::Field("link")))?;
        Ok(homework)
    }
}

impl Saves {
    pub fn homework_draft(&mut self) -> Homework {
        self.read(HOMEWORK_KEY).unwrap_or_default()
    }

    /// Changes what is stored, which another tab may have changed as well.
    pub fn change_homework_draft(&mut self, change: &dyn Fn(&mut Homework)) {
        let mut draft = self.homework_draft();
        change(&mut draft);
        self.write(HOMEWORK_KEY, &draft);
    }
}
