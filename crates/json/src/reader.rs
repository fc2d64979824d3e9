use std::fmt::{self, Display};

use serde::{
    Deserialize,
    de::{
        self, DeserializeSeed, Deserializer, EnumAccess, Expected, IgnoredAny, MapAccess,
        SeqAccess, Unexpected, VariantAccess, Visitor,
    },
};
use serde_json::value::RawValue;

/// How far arrays and objects may lie within each other.
const MOST_DEPTH: usize = 32;
/// Stands beneath the items of an array or an object. No value's text is empty.
const END: &str = "";

pub struct Reader<'de> {
    text: &'de str,
    /// The text of each value that is yet to be read, with the next one last. A key counts as a value.
    unread: Vec<&'de str>,
    last: &'de str,
    depth: usize,
}

/// It says nothing, so that no type's reader carries words for it.
#[derive(Debug, thiserror::Error)]
#[error("not as expected")]
pub struct Mismatch;

type Read<T> = Result<T, Mismatch>;

impl<'de> Reader<'de> {
    pub fn new(text: &'de str) -> Self {
        Reader {
            text,
            unread: vec![text.trim_matches([' ', '\t', '\r', '\n'])],
            last: text,
            depth: 0,
        }
    }

    pub fn line(&self) -> usize {
        let offset = self.last.as_ptr().addr() - self.text.as_ptr().addr();
        let before = self.text.bytes().take(offset);
        1 + before.filter(|&byte| byte == b'\n').count()
    }

    fn peek(&self) -> &'de str {
        self.unread.last().copied().unwrap_or(END)
    }

    fn take(&mut self) -> Read<&'de str> {
        self.last = self.unread.pop_if(|next| *next != END).ok_or(Mismatch)?;
        Ok(self.last)
    }

    #[inline(never)]
    fn plain<T: Deserialize<'de>>(&mut self) -> Read<T> {
        serde_json::from_str(self.take()?).map_err(|_| Mismatch)
    }

    #[inline(never)]
    fn has_more(&self) -> bool {
        self.peek() != END
    }

    #[inline(never)]
    fn take_null(&mut self) -> bool {
        self.peek() == "null" && self.take().is_ok()
    }

    /// Takes a value that begins with this bracket, and makes its items the next ones.
    #[inline(never)]
    fn open(&mut self, bracket: char) -> Read<()> {
        let text = self.take()?;
        if !text.starts_with(bracket) || self.depth == MOST_DEPTH {
            return Err(Mismatch);
        }
        self.depth += 1;
        self.unread.push(END);
        let first = self.unread.len();
        let (mut parser, items) = (
            serde_json::Deserializer::from_str(text),
            Items(&mut self.unread),
        );
        let parsed = match bracket {
            '[' => parser.deserialize_seq(items),
            _ => parser.deserialize_map(items),
        };
        self.unread[first..].reverse();
        parsed.and_then(|()| parser.end()).map_err(|_| Mismatch)
    }

    /// Fails if an item is left.
    #[inline(never)]
    fn close(&mut self) -> Read<()> {
        self.unread.pop_if(|next| *next == END).ok_or(Mismatch)?;
        self.depth -= 1;
        Ok(())
    }
}

/// Adds the text of each item to a list.
struct Items<'a, 'de>(&'a mut Vec<&'de str>);

impl<'de> Visitor<'de> for Items<'_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("items")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element::<&RawValue>()? {
            self.0.push(item.get());
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some((key, value)) = entries.next_entry::<&RawValue, &RawValue>()? {
            self.0.extend([key.get(), value.get()]);
        }
        Ok(())
    }
}

/// Defines methods of a deserializer that each read one plain value as the type given.
macro_rules! plain {
    ($($visit:ident($kind:ty): $($method:ident)+;)+) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
            visitor.$visit(self.plain::<$kind>()?)
        }
    )+)+};
}

/// Defines methods that ignore all their arguments but the visitor, and do as another does.
macro_rules! alike {
    ($($method:ident($($ignored:ty),*) => $model:ident;)+) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $ignored,)* visitor: V) -> Read<V::Value> {
            self.$model(visitor)
        }
    )+};
}

type Names = &'static [&'static str];

impl<'de> Deserializer<'de> for &mut Reader<'de> {
    type Error = Mismatch;

    plain! {
        visit_bool(bool): deserialize_bool;
        visit_u64(u64): deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64;
        visit_i64(i64): deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64;
        visit_f64(f64): deserialize_f32 deserialize_f64;
        visit_string(String): deserialize_char deserialize_str deserialize_string deserialize_identifier;
    }

    alike! {
        deserialize_bytes() => deserialize_seq;
        deserialize_byte_buf() => deserialize_seq;
        deserialize_tuple(usize) => deserialize_seq;
        deserialize_tuple_struct(&'static str, usize) => deserialize_seq;
        deserialize_unit_struct(&'static str) => deserialize_unit;
        deserialize_struct(&'static str, Names) => deserialize_map;
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        let next = self.peek();
        match next.bytes().next() {
            Some(b'{') => self.deserialize_map(visitor),
            Some(b'[') => self.deserialize_seq(visitor),
            Some(b'"') => self.deserialize_string(visitor),
            Some(b't' | b'f') => self.deserialize_bool(visitor),
            Some(b'n') => self.deserialize_unit(visitor),
            _ if next.parse::<u64>().is_ok() => self.deserialize_u64(visitor),
            _ if next.parse::<i64>().is_ok_and(i64::is_negative) => self.deserialize_i64(visitor),
            _ => self.deserialize_f64(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.plain::<IgnoredAny>()?;
        visitor.visit_unit()
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.take_null() {
            true => visitor.visit_unit(),
            false => Err(Mismatch),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        match self.take_null() {
            true => visitor.visit_none(),
            false => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Read<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.open('[')?;
        let value = visitor.visit_seq(&mut *self)?;
        self.close().map(|()| value)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Read<V::Value> {
        self.open('{')?;
        let value = visitor.visit_map(&mut *self)?;
        self.close().map(|()| value)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: Names,
        visitor: V,
    ) -> Read<V::Value> {
        let has_content = self.peek().starts_with('{');
        if has_content {
            self.open('{')?;
        }
        let value = visitor.visit_enum(Variant(self, has_content))?;
        if has_content {
            self.close()?;
        }
        Ok(value)
    }
}

impl<'de> SeqAccess<'de> for Reader<'de> {
    type Error = Mismatch;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        self.has_more().then(|| seed.deserialize(self)).transpose()
    }
}

impl<'de> MapAccess<'de> for Reader<'de> {
    type Error = Mismatch;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        self.next_element_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Read<S::Value> {
        seed.deserialize(self)
    }
}

/// An enum's variant, and whether a value follows its name.
struct Variant<'a, 'de>(&'a mut Reader<'de>, bool);

impl<'a, 'de> Variant<'a, 'de> {
    fn content(self) -> Read<&'a mut Reader<'de>> {
        self.1.then_some(self.0).ok_or(Mismatch)
    }
}

impl<'de> EnumAccess<'de> for Variant<'_, 'de> {
    type Error = Mismatch;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<(S::Value, Self)> {
        Ok((seed.deserialize(&mut *self.0)?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_, 'de> {
    type Error = Mismatch;

    fn unit_variant(self) -> Read<()> {
        self.content().map_or(Ok(()), <()>::deserialize)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Read<S::Value> {
        seed.deserialize(self.content()?)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Read<V::Value> {
        self.content()?.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: Names, visitor: V) -> Read<V::Value> {
        self.content()?.deserialize_map(visitor)
    }
}

/// Serde's own versions of all but `custom` would prepare words.
impl de::Error for Mismatch {
    fn custom<T: Display>(_: T) -> Self {
        Mismatch
    }

    fn invalid_type(_: Unexpected<'_>, _: &dyn Expected) -> Self {
        Mismatch
    }

    fn invalid_value(_: Unexpected<'_>, _: &dyn Expected) -> Self {
        Mismatch
    }

    fn invalid_length(_: usize, _: &dyn Expected) -> Self {
        Mismatch
    }

    fn unknown_variant(_: &str, _: Names) -> Self {
        Mismatch
    }

    fn unknown_field(_: &str, _: Names) -> Self {
        Mismatch
    }

    fn missing_field(_: &'static str) -> Self {
        Mismatch
    }

    fn duplicate_field(_: &'static str) -> Self {
        Mismatch
    }
}
