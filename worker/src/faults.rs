//! The owner's log: one line for each fault, with nothing about a person.

use protocol::ErrorCode;
use worker::{Error, console_error};

/// How Cloudflare's errors end once any daily meter of the objects has run out.
const QUOTA_SPENT: &str = "in Durable Objects free tier";

/// Logs that `what` went wrong, and returns what a player may be told.
pub fn report(what: &str, error: &Error) -> ErrorCode {
    let cause = error.to_string();
    // The rest would be a stack.
    console_error!(
        "fault: {what}: {}",
        cause.lines().next().unwrap_or_default()
    );
    if cause.contains(QUOTA_SPENT) {
        ErrorCode::QuotaSpent
    } else {
        ErrorCode::Unavailable
    }
}

pub fn failure(cause: impl ToString) -> Error {
    Error::RustError(cause.to_string())
}
