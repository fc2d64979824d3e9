//! The messages of an inbox: one socket on which a player hears of changes at any number of tables.

use serde::{Deserialize, Serialize};

use crate::{Refusal, VERSION};

pub const PATH: &str = "/api/inbox/";

/// Names one browser's inbox, as 16 hexadecimal digits. It is no secret: an inbox tells only of room
/// ids and revisions, and neither opens a room.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct InboxId(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an inbox's id is 16 hexadecimal digits")]
pub struct InboxIdError;

/// A room's id, and the revision at which it last had news for the player.
pub type Change = (String, u32);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// Asks for the last change of every room, and then for each change as it comes.
    Listen {},
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Changed { rooms: Vec<Change> },
    Error(Refusal),
}

impl InboxId {
    pub fn new(random: u64) -> InboxId {
        InboxId(format!("{random:016x}"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The path of its socket.
    pub fn path(&self) -> String {
        format!("{PATH}{}?v={VERSION}", self.0)
    }
}

impl TryFrom<String> for InboxId {
    type Error = InboxIdError;

    fn try_from(text: String) -> Result<InboxId, InboxIdError> {
        let is_id = text.len() == 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_id.then_some(InboxId(text)).ok_or(InboxIdError)
    }
}
