//! The downloads that the app comes in.

/// Some screens with their strings. Each part needs all those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// Play, with every game.
    First,
    /// An online table, which is all that an invited friend waits for.
    Table,
    /// Every other screen that works offline.
    Later,
    /// A club's screens. They need the network, so a device stores them only once they are opened.
    Club,
}

impl Part {
    pub const ALL: [Part; 4] = [Part::First, Part::Table, Part::Later, Part::Club];

    /// The build names its files after this.
    pub fn name(self) -> &'static str {
        ["first", "table", "later", "club"][self as usize]
    }

    /// This part and all that it needs, in order.
    pub fn with_earlier(self) -> &'static [Part] {
        &Part::ALL[..=self as usize]
    }

    /// How the names of its files of strings begin.
    pub fn strings(self) -> &'static str {
        ["strings", "table-strings", "later-strings", "club-strings"][self as usize]
    }
}
