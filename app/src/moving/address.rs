//! The two ways to an offer, as people type and paste them.

use hex::FromHex;
use protocol::handover::MoveCode;
use rules::written;
use serde::{Deserialize, Serialize};

use crate::route::Page;

/// The secret is in the fragment, which a browser sends to no server.
const MARK: &str = "#move=";

/// What the parcel's key and the pass to fetch it are both made from.
pub type Secret = [u8; 16];

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub code: MoveCode,
    pub secret: Secret,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Address {
    Link(Link),
    /// A link that has lost its end, or been changed.
    BrokenLink,
    Code(MoveCode),
    /// Digits alone, but too few or too many.
    BrokenCode,
}

impl Link {
    pub fn path(&self) -> String {
        format!(
            "{}{MARK}{}{}",
            Page::Online.path(),
            self.code,
            hex::encode(self.secret)
        )
    }

    fn read(text: &str) -> Option<Link> {
        let (code, rest) = text.split_at_checked(MoveCode::DIGITS)?;
        Some(Link {
            code: code.parse().ok()?,
            secret: Secret::from_hex(rest.get(..2 * size_of::<Secret>())?).ok()?,
        })
    }
}

impl Address {
    /// A link anywhere in `text`, or a code if it has no letters. `None` if it is not about moving.
    pub fn find(text: &str) -> Option<Address> {
        if let Some((_, rest)) = text.to_ascii_lowercase().split_once(MARK) {
            let unwrapped: String = rest.split_whitespace().collect();
            return Some(Link::read(&unwrapped).map_or(Address::BrokenLink, Address::Link));
        }
        let digits = written::plain(text).replace(|symbol: char| !symbol.is_alphanumeric(), "");
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| digits.parse().map_or(Address::BrokenCode, Address::Code))
    }
}

/// A code in two halves, to be read out.
pub fn spaced(code: MoveCode) -> String {
    let mut digits = code.to_string();
    digits.insert(MoveCode::DIGITS / 2, ' ');
    digits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_and_a_link_work_as_they_are_typed_and_pasted() {
        let code = MoveCode::generate(1_234_567);
        for typed in [
            &spaced(code),
            "01234567",
            " 0123-4567.\n",
            "०१२३ ४५६७",
            "௦௧௨௩ ௪௫௬௭",
            "\u{200E}01 23 45 67",
        ] {
            assert!(Address::find(typed) == Some(Address::Code(code)), "{typed}");
        }
        let link = Link {
            code,
            secret: [0xAB; 16],
        };
        let whole = format!("https://mancala.example{}", link.path());
        let (head, tail) = whole.split_at(50);
        for pasted in [
            format!("[9:14] Asha: {whole}. खोलो"),
            whole.to_uppercase(),
            format!("{head}\n{tail}"),
        ] {
            assert!(
                Address::find(&pasted) == Some(Address::Link(link)),
                "{pasted}"
            );
        }
        for broken in [head, "#move=", "#move=०१२३४५६७", "#move=+1234567"] {
            assert!(
                Address::find(broken) == Some(Address::BrokenLink),
                "{broken}"
            );
        }
        assert!(Address::find("0123 456") == Some(Address::BrokenCode));
        for other in ["", " - ", "BDFHJK", "call 12345678 and join BDFHJK"] {
            assert!(Address::find(other).is_none(), "{other}");
        }
    }
}
