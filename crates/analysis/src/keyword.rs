//! Fields that hold one of a fixed list of words.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// One word of a list. As an alias, it keeps serde from borrowing the field from its input.
pub(crate) type Keyword = &'static str;

pub(crate) fn read<'de, D: Deserializer<'de>>(
    input: D,
    words: &'static [Keyword],
) -> Result<Keyword, D::Error> {
    let word = String::deserialize(input)?;
    words.iter().copied().find(|known| *known == word).ok_or_else(|| D::Error::unknown_variant(&word, words))
}

/// Displays an enum's variants as the words that they are serialised as.
macro_rules! display_as_serialised {
    ($name:ty) => {
        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                serde::Serialize::serialize(self, f)
            }
        }
    };
}

pub(crate) use display_as_serialised;
