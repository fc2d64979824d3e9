//! The list of games. Each has a folder here, which gives the three parts of [`interface`].

pub mod avalanche;
pub mod interface;
pub mod kalah;
mod mangala;
mod mining;
pub mod oware;
pub mod pallanguzhi;
mod toguz;

pub use interface::{Facts, Random, Strategy, Tools, UnevenStart};
use rules::Variant;

/// One part of a game. The parts are kept apart so that a program links only those that it uses.
macro_rules! part {
    ($variant:expr, $part:ident) => {
        match $variant {
            Variant::Kalah => &kalah::$part,
            Variant::Avalanche => &avalanche::$part,
            Variant::Oware => &oware::$part,
            Variant::Mangala => &mangala::$part,
            Variant::Toguz => &toguz::$part,
            Variant::Pallanguzhi => &pallanguzhi::$part,
        }
    };
}

pub fn facts(variant: Variant) -> &'static Facts {
    part!(variant, FACTS)
}

pub fn strategy(variant: Variant) -> &'static dyn Strategy {
    part!(variant, STRATEGY)
}

pub fn tools(variant: Variant) -> &'static Tools {
    part!(variant, TOOLS)
}

/// A file that jobs wait for, as it is compiled into native programs.
pub fn shipped(name: &str) -> Option<&'static [u8]> {
    find(name, |tools| tools.files)
}

/// The same for any file, also one that only speeds jobs up.
pub fn shipped_or_optional(name: &str) -> Option<&'static [u8]> {
    shipped(name).or_else(|| find(name, |tools| tools.optional_files))
}

fn find(name: &str, list: fn(&Tools) -> interface::Shipped) -> Option<&'static [u8]> {
    let mut files = Variant::ALL
        .into_iter()
        .flat_map(|variant| list(tools(variant)));
    files.find(|(own, _)| *own == name).map(|&(_, bytes)| bytes)
}
