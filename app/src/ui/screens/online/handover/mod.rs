//! Moving everything to another device, by a link or by a code that the old device confirms.

mod account;
mod arrival;
mod arriving;
mod doors;
mod leaving;
mod offer;

pub use account::show_account;
pub use arrival::arrival;
pub use doors::{Mover, abandon, bring_button, controls, follow, install_steps, leave_button};
