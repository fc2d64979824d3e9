//! How the types of `rules`, which know no serde, are written in messages.

const NOT_A_PIT: &str = "it is not a pit";

/// A value in its own notation.
pub mod text {
    use std::{fmt::Display, str::FromStr};

    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&value.to_string())
    }

    pub fn deserialize<'de, D, T>(from: D) -> Result<T, D::Error>
    where
        D: Deserializer<'de>,
        T: FromStr<Err: Display>,
    {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}

/// A pit as its number.
pub mod pit {
    use rules::Pit;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(pit: &Pit, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u8(pit.number())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Pit, D::Error> {
        Pit::new(u8::deserialize(from)?).ok_or_else(|| D::Error::custom(super::NOT_A_PIT))
    }
}

/// Pits as their digits.
pub mod pits {
    use rules::Pit;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(pits: &[Pit], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&pits.iter().map(Pit::to_string).collect::<String>())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Pit>, D::Error> {
        let pits: Option<_> = String::deserialize(from)?
            .chars()
            .map(Pit::from_digit)
            .collect();
        pits.ok_or_else(|| D::Error::custom(super::NOT_A_PIT))
    }
}
