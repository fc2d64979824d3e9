//! The games whose players have a notation of their own. Each has a file here with its [`Notation`].

mod oware;
mod toguz;

use super::notation::Notation;
use crate::Variant;

pub fn notation(variant: Variant) -> Option<&'static Notation> {
    match variant {
        Variant::Oware => Some(&oware::NOTATION),
        Variant::Toguz => Some(&toguz::NOTATION),
        _ => None,
    }
}
