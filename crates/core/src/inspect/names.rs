use std::fmt;

use super::View;

/// How the values of an integer type are written for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// A name, or else a decimal number.
    Decimal,
    /// A name, or else a hexadecimal number.
    Hex,
    /// The names of the bits that are set, joined by `|`.
    Flags,
}

/// The named values of an enumeration, or the named bits of a set of flags.
#[derive(Debug)]
pub struct Names {
    integer: &'static str,
    notation: Notation,
    entries: &'static [(&'static str, i64)],
}

impl Names {
    #[doc(hidden)]
    pub const fn new(
        integer: &'static str,
        notation: Notation,
        entries: &'static [(&'static str, i64)],
    ) -> Self {
        Self { integer, notation, entries }
    }

    /// The name of the integer type.
    pub(crate) const fn integer(&self) -> &'static str {
        self.integer
    }

    /// How values are written.
    pub const fn notation(&self) -> Notation {
        self.notation
    }

    /// Each constant's name, in upper case, and its value. A `u64` keeps its bits.
    pub const fn entries(&self) -> &'static [(&'static str, i64)] {
        self.entries
    }

    /// The view of a value. [`View::Named`] cannot hold the upper half of a `u64`, so that is a
    /// plain number.
    #[doc(hidden)]
    #[inline]
    pub fn view(&'static self, value: i128) -> View<'static> {
        i64::try_from(value).map_or(View::Unsigned(value as u64), |value| View::Named(value, self))
    }

    /// Writes `value` by its name, in lower case. A `u64` is given by its bits.
    ///
    /// # Errors
    ///
    /// If the formatter fails.
    pub fn write(&self, value: i64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_to(value, f)
    }

    pub(super) fn write_to(&self, value: i64, f: &mut impl fmt::Write) -> fmt::Result {
        if let Some((name, _)) = self.entries.iter().find(|entry| entry.1 == value) {
            return write_lower_case(name, f);
        }
        match self.notation {
            Notation::Hex => write!(f, "{value:#x}"),
            Notation::Flags if value != 0 => self.write_flags(value, f),
            Notation::Decimal if self.integer == "u64" => write!(f, "{}", value.cast_unsigned()),
            Notation::Decimal | Notation::Flags => write!(f, "{value}"),
        }
    }

    /// The value that [`write`](Self::write) spells so, in any case: a name, a number, or for flags
    /// several of either joined by `|`.
    pub fn parse(&self, text: &str) -> Option<i64> {
        let one = |word: &str| {
            let named = self.entries.iter().find(|entry| entry.0.eq_ignore_ascii_case(word));
            match (named, word.strip_prefix("0x")) {
                (Some(entry), _) => Some(entry.1),
                (None, Some(hex)) => u64::from_str_radix(hex, 16).ok().map(u64::cast_signed),
                (None, None) => word.parse().ok(),
            }
        };
        match self.notation {
            Notation::Flags => text.split('|').try_fold(0, |all, word| Some(all | one(word)?)),
            Notation::Decimal | Notation::Hex => one(text),
        }
    }

    /// Whether [`write`](Self::write) uses any name for this value.
    pub fn has_name_for(&self, value: i64) -> bool {
        let is_in_flags =
            |bits| self.notation == Notation::Flags && bits != 0 && value & bits == bits;
        self.entries.iter().any(|&(_, own)| own == value || is_in_flags(own))
    }

    /// A hint at the name that `given` may be a misspelling of, to end an error message.
    #[doc(hidden)]
    pub fn suggestion(&self, given: &str) -> String {
        let unknown = given.split('|').find(|word| self.parse(word).is_none()).unwrap_or(given);
        let names: Vec<String> = self.entries.iter().map(|entry| entry.0.to_lowercase()).collect();
        crate::record::suggestion(unknown, names.iter().map(String::as_str))
    }

    fn write_flags(&self, value: i64, f: &mut impl fmt::Write) -> fmt::Result {
        let (mut unnamed, mut separator) = (value, "");
        for &(name, bits) in self.entries {
            if bits != 0 && unnamed & bits == bits {
                f.write_str(std::mem::replace(&mut separator, "|"))?;
                write_lower_case(name, f)?;
                unnamed &= !bits;
            }
        }
        if unnamed == 0 { Ok(()) } else { write!(f, "{separator}{unnamed:#x}") }
    }
}

fn write_lower_case(name: &str, f: &mut impl fmt::Write) -> fmt::Result {
    name.chars().try_for_each(|letter| f.write_char(letter.to_ascii_lowercase()))
}
