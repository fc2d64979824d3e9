//! Moving a player to another device.

/// Followed by a secret of a token's form. PUT leaves a text there, and POST takes it, once.
pub const PATH: &str = "/api/handover/";
