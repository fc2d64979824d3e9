//! Moving a player to another device: one offer, and what one address may ask of them all.

mod allowance;
mod offer;
#[cfg(test)]
mod tests;

pub use crate::gate::address_key;
pub use allowance::{Allowance, Charge};
pub use offer::{Effect, Offer};
