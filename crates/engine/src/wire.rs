//! How the types of `rules`, which know no serde, are written in messages.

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
    use rules::{MoveError, Pit};
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(pit: &Pit, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u8(pit.number())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Pit, D::Error> {
        Pit::new(u8::deserialize(from)?).ok_or_else(|| D::Error::custom(MoveError::NotAPit))
    }
}

/// Pits as their digits.
pub mod pits {
    use rules::{MoveError, Pit};
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(pits: &[Pit], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&pits.iter().map(Pit::to_string).collect::<String>())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Pit>, D::Error> {
        let pits: Option<_> = String::deserialize(from)?
            .chars()
            .map(Pit::from_digit)
            .collect();
        pits.ok_or_else(|| D::Error::custom(MoveError::NotAPit))
    }
}

/// A rule of Kalah as whether empty capture is on, and another game's as the game's name.
pub mod capture {
    use std::fmt;

    use rules::{CaptureRule, Variant};
    use serde::{
        Deserializer, Serializer,
        de::{Error, Visitor},
    };

    struct Form;

    impl Visitor<'_> for Form {
        type Value = CaptureRule;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a boolean or a game's name")
        }

        fn visit_bool<E: Error>(self, is_empty: bool) -> Result<CaptureRule, E> {
            Ok(if is_empty {
                CaptureRule::Empty
            } else {
                CaptureRule::Standard
            })
        }

        fn visit_str<E: Error>(self, name: &str) -> Result<CaptureRule, E> {
            Ok(name.parse::<Variant>().map_err(E::custom)?.setup().capture)
        }
    }

    pub fn serialize<S: Serializer>(rule: &CaptureRule, to: S) -> Result<S::Ok, S::Error> {
        match rule.variant() {
            Variant::Kalah => to.serialize_bool(*rule == CaptureRule::Empty),
            other => to.serialize_str(other.name()),
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<CaptureRule, D::Error> {
        from.deserialize_any(Form)
    }
}
