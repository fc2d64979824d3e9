use std::fmt;

use serde::{Deserialize, Serialize};

/// 128 secret bits, written as 32 hexadecimal digits. Whoever presents a seat's token has the seat.
///
/// It has no `Display`, and its `Debug` hides it, so that it reaches no link or log by accident.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Token(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a token is 32 lower-case hexadecimal digits")]
pub struct TokenError;

impl Token {
    /// `random` must come from a secure source, such as `crypto.getRandomValues`.
    pub fn new(random: [u8; 16]) -> Token {
        let digits = random.iter().flat_map(|byte| [byte >> 4, byte & 15]);
        Token(
            digits
                .map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)]))
                .collect(),
        )
    }
}

impl TryFrom<String> for Token {
    type Error = TokenError;

    fn try_from(text: String) -> Result<Token, TokenError> {
        let is_digit = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
        if text.len() == 32 && text.bytes().all(is_digit) {
            Ok(Token(text))
        } else {
            Err(TokenError)
        }
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}
