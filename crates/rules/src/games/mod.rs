//! The list of games. Each has a file here with its [`Description`] and its move.

pub mod avalanche;
pub mod kalah;
mod mangala;
mod oware;
pub mod pallanguzhi;
pub mod toguz;

use std::str::FromStr;

use crate::Description;

/// A game of the family. Puzzle ids depend on the order, so a new game goes last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Variant {
    /// Addresses and records that name no game mean this one.
    #[default]
    Kalah,
    Avalanche,
    Oware,
    Mangala,
    Toguz,
    Pallanguzhi,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the games are {}", Variant::names("and"))]
pub struct UnknownVariant;

impl Variant {
    pub const ALL: [Variant; 6] = [
        Variant::Kalah,
        Variant::Avalanche,
        Variant::Oware,
        Variant::Mangala,
        Variant::Toguz,
        Variant::Pallanguzhi,
    ];

    pub const fn description(self) -> &'static Description {
        match self {
            Variant::Kalah => &kalah::DESCRIPTION,
            Variant::Avalanche => &avalanche::DESCRIPTION,
            Variant::Oware => &oware::DESCRIPTION,
            Variant::Mangala => &mangala::DESCRIPTION,
            Variant::Toguz => &toguz::DESCRIPTION,
            Variant::Pallanguzhi => &pallanguzhi::DESCRIPTION,
        }
    }

    /// The game's name in commands and links.
    pub const fn name(self) -> &'static str {
        self.description().name
    }

    /// Whether this is the game that goes without saying.
    pub fn is_default(self) -> bool {
        self == Variant::default()
    }

    /// All the names as an English list, with `conjunction` before the last.
    pub fn names(conjunction: &str) -> String {
        let [others @ .., last] = Variant::ALL.map(Variant::name);
        format!("{} {conjunction} {last}", others.join(", "))
    }
}

impl FromStr for Variant {
    type Err = UnknownVariant;

    fn from_str(name: &str) -> Result<Variant, UnknownVariant> {
        let is_named = |variant: &Variant| variant.name() == name;
        Variant::ALL
            .into_iter()
            .find(is_named)
            .ok_or(UnknownVariant)
    }
}
