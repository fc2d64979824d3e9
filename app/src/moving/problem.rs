use protocol::{
    ErrorCode, decode,
    handover::{Denial, Reply},
    room,
};

use crate::save::ImportError;

/// Why a move cannot go on.
#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    Unreachable,
    /// This address has asked too often in the last minute.
    Busy,
    QuotaSpent,
    Denied(Denial),
    /// The browser has no WebCrypto, as on a page that is not served securely.
    CannotSeal,
    /// What came was not sealed by the other device, or has been changed.
    Garbled,
    BrokenLink,
    /// The link or code was made in this very browser.
    OwnOffer,
    /// The parcel came whole, and this device could not store it.
    NotStored(ImportError),
}

impl Problem {
    /// Whether the same request may well succeed in a moment.
    pub fn is_passing(&self) -> bool {
        matches!(self, Problem::Unreachable | Problem::Busy)
    }

    /// Whether the same link or code is worth another try.
    pub fn may_be_retried(&self) -> bool {
        use Problem::{BrokenLink, CannotSeal, Denied, OwnOffer};
        !matches!(
            self,
            Denied(Denial::Gone | Denial::CodeInUse) | BrokenLink | OwnOffer | CannotSeal
        )
    }
}

/// What the server has said, given the status and body of any answer.
pub fn reply(answer: Option<(u16, String)>) -> Result<Reply, Problem> {
    let (status, body) = answer.ok_or(Problem::Unreachable)?;
    match decode(&body) {
        Some(Reply::Refused(denial)) => Err(Problem::Denied(denial)),
        Some(reply) => Ok(reply),
        None => Err(match decode(&body) {
            Some(room::Reply::Error(refusal)) => match refusal.code {
                ErrorCode::RateLimited => Problem::Busy,
                ErrorCode::QuotaSpent => Problem::QuotaSpent,
                _ => Problem::Unreachable,
            },
            // Cloudflare has answered in our place.
            _ if status == 429 => Problem::QuotaSpent,
            _ => Problem::Unreachable,
        }),
    }
}
