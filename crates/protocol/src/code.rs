use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// No vowels, so no words; and none of C, G, L, Q, V and Y, which pass for other letters.
const ALPHABET: &[u8; 15] = b"BDFHJKMNPRSTWXZ";

/// What reads as rude or hateful even without vowels, in English or in romanised Hindi.
const AVOIDED: &str = "BHN BHD BHS BKD BSD BSTR BTH DKH DMN FK FFS HRM JHT JRK KKK KMN KNT KTT KTW \
    MDR MF MKB NZ PHK PMP PNS PRN PSS RND RP RTRD SHT SPRM STF SX TMK TTS TTT TWT WHR WNK WTF XX";

/// Letters that are easy to read out, to copy from a blackboard and to type.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Code<const LENGTH: usize>([u8; LENGTH]);

/// Names a room. A code is used again once its room has expired.
pub type RoomCode = Code<6>;

/// Leads to a club. It is the club's [`ClubId`], and three letters that its organiser can change.
pub type ClubCode = Code<9>;

/// Names a club for all its life. It is not enough to enter one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ClubId(Code<6>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("no code was given")]
    Empty,
    #[error("a code is six of the letters BDFHJKMNPRSTWXZ, or nine for a club")]
    NotACode,
}

impl<const LENGTH: usize> Code<LENGTH> {
    /// The letters that a code can have.
    pub fn letters() -> impl Iterator<Item = char> {
        ALPHABET.iter().copied().map(char::from)
    }

    /// The code that a random number picks.
    pub fn generate(random: u64) -> Self {
        let mut letters = [0; LENGTH];
        draw(&mut letters, 0, random);
        Code(letters)
    }

    pub fn as_str(&self) -> &str {
        std::str::from_utf8(&self.0).unwrap_or_default()
    }
}

impl RoomCode {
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
        find(text, "/JOIN/", 6)?.parse()
    }

    /// The path of the page that an invite links to.
    pub fn join_path(&self) -> String {
        format!("/join/{self}")
    }
}

impl ClubCode {
    /// As [`RoomCode::find`]. Ask this first where either may be meant, since the first two of a
    /// club's three groups of letters read as a room's code.
    ///
    /// # Errors
    /// When the text is blank, holds no code, or holds a link to a room.
    pub fn find(text: &str) -> Result<ClubCode, CodeError> {
        match linked(&text.to_ascii_uppercase(), "/JOIN/", 6) {
            Some(_) => Err(CodeError::NotACode),
            None => find(text, "/CLUB/", 9)?.parse(),
        }
    }

    pub fn id(&self) -> ClubId {
        ClubId(Code(std::array::from_fn(|index| self.0[index])))
    }

    /// Another code for the same club.
    #[must_use]
    pub fn changed(self, mut random: u64) -> ClubCode {
        let mut letters = self.0;
        while letters == self.0 {
            random = draw(&mut letters, 6, random);
        }
        Code(letters)
    }

    /// The path of the club's page.
    pub fn path(&self) -> String {
        format!("/club/{self}")
    }
}

/// Replaces all but the first `kept` letters with some that spell nothing to avoid. Returns a number for the next draw.
fn draw(letters: &mut [u8], kept: usize, mut random: u64) -> u64 {
    loop {
        let mut digits = random;
        for letter in &mut letters[kept..] {
            *letter = ALPHABET[(digits % 15) as usize];
            digits /= 15;
        }
        // A full-period step, so that the loop ends from any start.
        random = random.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        let has_drawn = |word: &str| {
            let ending_in_drawn = &letters[kept.saturating_sub(word.len() - 1)..];
            (ending_in_drawn.windows(word.len())).any(|part| part == word.as_bytes())
        };
        if !AVOIDED.split_ascii_whitespace().any(has_drawn) {
            return random;
        }
    }
}

fn is_code(text: &str, length: usize) -> bool {
    text.len() == length && text.bytes().all(|letter| ALPHABET.contains(&letter))
}

fn find(text: &str, route: &str, length: usize) -> Result<String, CodeError> {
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
    linked(&text, route, length)
        .or_else(|| words.iter().copied().find(|word| is_code(word, length)))
        .map(String::from)
        .or_else(|| (0..words.len()).find_map(|first| spelled_by(&words[first..], length)))
        .ok_or(CodeError::NotACode)
}

fn linked<'a>(capitals: &'a str, route: &str, length: usize) -> Option<&'a str> {
    capitals.split(route).skip(1).find_map(|rest| {
        let mut words = rest.split(|symbol: char| !symbol.is_ascii_alphanumeric());
        words.next().filter(|word| is_code(word, length))
    })
}

/// The code that the first few words make up between them.
fn spelled_by(words: &[&str], length: usize) -> Option<String> {
    let mut letters = String::new();
    for word in words {
        letters.push_str(word);
        if letters.len() >= length {
            break;
        }
    }
    is_code(&letters, length).then_some(letters)
}

/// Takes the capitals alone. For what a player enters, use [`RoomCode::find`] or [`ClubCode::find`].
impl<const LENGTH: usize> FromStr for Code<LENGTH> {
    type Err = CodeError;

    fn from_str(text: &str) -> Result<Self, CodeError> {
        let letters = text.as_bytes().try_into().ok();
        (letters.filter(|_| is_code(text, LENGTH)).map(Code)).ok_or(CodeError::NotACode)
    }
}

impl<const LENGTH: usize> TryFrom<String> for Code<LENGTH> {
    type Error = CodeError;

    fn try_from(text: String) -> Result<Self, CodeError> {
        text.parse()
    }
}

impl<const LENGTH: usize> From<Code<LENGTH>> for String {
    fn from(code: Code<LENGTH>) -> String {
        code.as_str().to_owned()
    }
}

impl<const LENGTH: usize> fmt::Display for Code<LENGTH> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl<const LENGTH: usize> fmt::Debug for Code<LENGTH> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl FromStr for ClubId {
    type Err = CodeError;

    fn from_str(text: &str) -> Result<ClubId, CodeError> {
        text.parse().map(ClubId)
    }
}

impl fmt::Display for ClubId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
