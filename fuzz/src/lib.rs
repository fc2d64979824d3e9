//! What must hold for any input to each parser. A check panics if it does not.

mod addresses;
mod data;
mod sockets;

pub struct Parser {
    pub name: &'static str,
    pub check: fn(&[u8]),
    /// Valid inputs for the fuzzer to start from.
    pub seeds: fn() -> Vec<String>,
}

pub const PARSERS: [Parser; 7] = [
    addresses::NOTATION,
    addresses::LINKS,
    addresses::CODES,
    data::SAVES,
    data::IMPORTS,
    sockets::REQUESTS,
    sockets::REPLIES,
];
