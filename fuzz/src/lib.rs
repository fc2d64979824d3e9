//! What must hold for any input to each parser. A check panics if it does not.

mod addresses;
mod clubs;
mod data;
mod moving;
mod parser;
mod sockets;

pub use parser::Parser;

pub const PARSERS: [Parser; 12] = [
    addresses::NOTATION,
    addresses::LINKS,
    addresses::BOARDS,
    addresses::CODES,
    moving::ADDRESSES,
    moving::STEPS,
    data::SAVES,
    data::IMPORTS,
    sockets::REQUESTS,
    sockets::REPLIES,
    clubs::REQUESTS,
    clubs::REPLIES,
];
