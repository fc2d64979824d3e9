use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

const LENGTH: usize = 6;

/// No vowels, so no words; and none of C, G, L, Q, V and Y, which pass for other letters.
const ALPHABET: &[u8; 15] = b"BDFHJKMNPRSTWXZ";

/// What reads as rude or hateful even without vowels, in English or in romanised Hindi.
const AVOIDED: &str = "BHN BHD BHS BKD BSD BSTR BTH DKH DMN FK FFS HRM JHT JRK KKK KMN KNT KTT KTW \
    MDR MF MKB NZ PHK PMP PNS PRN PSS RND RP RTRD SHT SPRM STF SX TMK TTS TTT TWT WHR WNK WTF XX";

/// The six letters that name a room. A code is used again once its room has expired.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct RoomCode([u8; LENGTH]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("no code was given")]
    Empty,
    #[error("a code is six of the letters BDFHJKMNPRSTWXZ")]
    NotACode,
}

impl RoomCode {
    /// The letters that a code can have.
    pub fn letters() -> impl Iterator<Item = char> {
        ALPHABET.iter().copied().map(char::from)
    }

    /// The code that a random number picks.
    pub fn generate(mut random: u64) -> RoomCode {
        loop {
            let mut digits = random;
            let code = RoomCode(std::array::from_fn(|_| {
                let letter = ALPHABET[(digits % 15) as usize];
                digits /= 15;
                letter
            }));
            if !AVOIDED.split(' ').any(|word| code.as_str().contains(word)) {
                return code;
            }
            // A full-period step, so that the loop ends from any start.
            random = random.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        }
    }

    /// The code in whatever a player typed or pasted: any case, with spaces or hyphens, a link, or
    /// a whole message in any language. A link wins over other text.
    ///
    /// ```
    /// # use protocol::RoomCode;
    /// let code = RoomCode::find("मेरे साथ खेलो! कोड: bdf-hjk")?;
    /// assert_eq!(code.as_str(), "BDFHJK");
    /// # Ok::<(), protocol::CodeError>(())
    /// ```
    ///
    /// # Errors
    /// When the text is blank or holds no code.
    pub fn find(text: &str) -> Result<RoomCode, CodeError> {
        if text.trim_ascii().is_empty() {
            return Err(CodeError::Empty);
        }
        let text = text.to_ascii_uppercase();
        // An apostrophe and what follows it, as in "it's", must not lend a letter to the code.
        let is_in_word = |symbol: char| symbol.is_ascii_alphanumeric() || "'’".contains(symbol);
        let words: Vec<&str> = text
            .split(|symbol| !is_in_word(symbol))
            .map(|word| word.trim_matches(['\'', '’']))
            .filter(|word| !word.is_empty())
            .collect();
        let linked = text.split("/JOIN/").skip(1).find_map(|rest| {
            let mut words = rest.split(|symbol: char| !symbol.is_ascii_alphanumeric());
            words.next()?.parse().ok()
        });
        linked
            .or_else(|| words.iter().find_map(|word| word.parse().ok()))
            .or_else(|| (0..words.len()).find_map(|first| spelled_by(&words[first..])))
            .ok_or(CodeError::NotACode)
    }

    pub fn as_str(&self) -> &str {
        std::str::from_utf8(&self.0).unwrap_or_default()
    }

    /// The path of the page that an invite links to.
    pub fn join_path(&self) -> String {
        format!("/join/{self}")
    }
}

/// The code that the first few words make up between them.
fn spelled_by(words: &[&str]) -> Option<RoomCode> {
    let mut letters = String::new();
    for word in words {
        letters.push_str(word);
        if letters.len() >= LENGTH {
            break;
        }
    }
    letters.parse().ok()
}

/// Takes exactly six capitals. For what a player enters, use [`RoomCode::find`].
impl FromStr for RoomCode {
    type Err = CodeError;

    fn from_str(text: &str) -> Result<RoomCode, CodeError> {
        <[u8; LENGTH]>::try_from(text.as_bytes())
            .ok()
            .filter(|letters| letters.iter().all(|letter| ALPHABET.contains(letter)))
            .map(RoomCode)
            .ok_or(CodeError::NotACode)
    }
}

impl TryFrom<String> for RoomCode {
    type Error = CodeError;

    fn try_from(text: String) -> Result<RoomCode, CodeError> {
        text.parse()
    }
}

impl From<RoomCode> for String {
    fn from(code: RoomCode) -> String {
        code.as_str().to_owned()
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
