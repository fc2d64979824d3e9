//! Moving a player to another device.
//!
//! The old device is the *owner* of an offer, and the new one its *taker*. Whatever is secret is in
//! a request's body, and whatever they pass to each other is sealed or is a public key.
//! `app/src/browser/courier.rs` has the hashes.
//!
//! # With the link
//!
//! 1. The owner makes a secret of 128 bits, and opens an offer. It compresses its data, encrypts it
//!    with AES-256-GCM under a hash of the secret, and uploads this *parcel*.
//! 2. The link is `/online#move=`, followed by the offer's code and the secret. A browser sends
//!    nothing after `#` to the server.
//! 3. The taker shows the server a different hash of the secret, downloads the parcel, and merges it
//!    as an import.
//! 4. The taker reports that it has stored the parcel. Only then is the link spent, so a move that
//!    fails can be tried again.
//! 5. If the owner's data has changed meanwhile, it sends a new parcel. Then it closes the offer, and
//!    the server deletes it.
//!
//! # With the code
//!
//! The eight digits only name the offer. The two devices agree on a key by ECDH on P-256, and the
//! secret travels under that key.
//!
//! 1. The offer holds a hash of the owner's public key. The taker fetches that hash before it shows
//!    its own key.
//! 2. The owner then shows its key, and the taker checks it against the hash. Both show four digits
//!    that come from the shared key.
//! 3. When the player confirms that the digits agree, the owner sends the secret.
//!
//! A server that put its own keys in between would have to choose them before it knew either number.
//! It would succeed once in 10,000 tries, and a code allows one try.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::Token;

/// Takes a [`Request`] by POST, and gives a [`Reply`].
pub const PATH: &str = "/api/handover";

/// A parcel travels in parts, so that no request needs much of the Worker's time.
pub const PART_BYTES: usize = 256 * 1024;
pub const MOST_PARTS: usize = 24;
/// The longest key, promise or sealed secret.
pub const MOST_KEY_BYTES: usize = 128;
pub const MAX_BODY_BYTES: usize = PART_BYTES + 1024;

/// The eight digits that name an offer. They open nothing unless its owner agrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct MoveCode(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a code for moving is eight digits")]
pub struct MoveCodeError;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Open(Terms),
    Owner {
        code: MoveCode,
        owner: Token,
        step: OwnerStep,
    },
    Taker {
        code: MoveCode,
        taker: Token,
        step: TakerStep,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub owner: Token,
    /// A hash of the link's secret. Whoever shows it may fetch the parcel.
    pub pass: Token,
    /// A hash of the owner's public key, which is shown only once the taker's is known.
    pub promise: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OwnerStep {
    /// Parts come in order. The last makes them the parcel, in place of any earlier one.
    Put {
        index: usize,
        count: usize,
        text: String,
    },
    Watch,
    Answer(Answer),
    Close,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TakerStep {
    /// Asks for the promise behind a typed code. Only the first taker is given it.
    Find,
    /// Shows the taker's public key, and asks for the answer.
    Knock { key: String },
    /// Asks for a part of a parcel later than revision `have`. Having any spends the link.
    Fetch {
        pass: Token,
        have: u32,
        index: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// The owner's public key.
    pub key: String,
    /// The link's secret, sealed for the taker, once the player has agreed.
    pub secret: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Opened {
        code: MoveCode,
        minutes: u64,
    },
    Done,
    /// `knock` is the public key of whoever typed the code. `taken` and `revision` count parcels from 1.
    Standing {
        knock: Option<String>,
        taken: u32,
        revision: u32,
    },
    Promise(String),
    Answer(Answer),
    Part {
        revision: u32,
        count: usize,
        text: String,
    },
    NotYet,
    Refused(Denial),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Denial {
    /// No such offer, or none for whoever asks. The two look alike, so that nothing is given away.
    Gone,
    /// Another device has typed this code.
    CodeInUse,
    /// A part is out of order, or is none of the parcel's.
    BadPart,
    TooLarge,
    /// The address has all the offers or bytes that it may, or the offer all its revisions.
    TooMuchStored,
    TooManyWrongCodes,
}

impl Denial {
    pub fn status(self) -> u16 {
        match self {
            Denial::BadPart => 400,
            Denial::Gone => 404,
            Denial::CodeInUse => 409,
            Denial::TooLarge => 413,
            Denial::TooMuchStored | Denial::TooManyWrongCodes => 429,
        }
    }
}

impl MoveCode {
    pub const DIGITS: usize = 8;

    pub fn generate(random: u64) -> MoveCode {
        MoveCode((random % 10u64.pow(MoveCode::DIGITS as u32)) as u32)
    }
}

impl FromStr for MoveCode {
    type Err = MoveCodeError;

    fn from_str(text: &str) -> Result<MoveCode, MoveCodeError> {
        let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
        (text.parse().ok().map(MoveCode))
            .filter(|_| is_digits && text.len() == MoveCode::DIGITS)
            .ok_or(MoveCodeError)
    }
}

impl TryFrom<String> for MoveCode {
    type Error = MoveCodeError;

    fn try_from(text: String) -> Result<MoveCode, MoveCodeError> {
        text.parse()
    }
}

impl From<MoveCode> for String {
    fn from(code: MoveCode) -> String {
        code.to_string()
    }
}

impl fmt::Display for MoveCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:01$}", self.0, MoveCode::DIGITS)
    }
}
