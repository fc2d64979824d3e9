/// One of the two players. Either may start: see [`Setup::opener`](crate::Setup::opener).
///
/// South is the player against the computer, the near player on a shared device, and the host of
/// an invite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    South,
    North,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::South, Side::North];

    #[must_use]
    pub const fn other(self) -> Side {
        match self {
            Side::South => Side::North,
            Side::North => Side::South,
        }
    }

    /// This side's place in [`Side::BOTH`].
    pub const fn index(self) -> usize {
        self as usize
    }
}
