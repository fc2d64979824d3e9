//! The names that saves and links give to values. A released name never changes.

use rules::Side;

pub trait Named: Copy + PartialEq + 'static {
    /// Every value, with its name.
    const NAMES: &[(Self, &'static str)];

    fn name(self) -> &'static str {
        let entry = Self::NAMES.iter().find(|(value, _)| *value == self);
        entry.map_or("", |(_, name)| name)
    }

    fn named(name: &str) -> Option<Self> {
        let entry = Self::NAMES.iter().find(|(_, known)| *known == name);
        entry.map(|(value, _)| *value)
    }
}

impl Named for Side {
    const NAMES: &[(Self, &'static str)] = &[(Side::South, "south"), (Side::North, "north")];
}
