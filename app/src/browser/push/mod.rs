//! Web Push, and what it leaves outside the page.

mod address;
pub mod tray;

pub use address::{Failure, Posted, is_supported, on_posted, renew, subscribe, unsubscribe};
