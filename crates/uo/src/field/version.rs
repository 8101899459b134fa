//! Client versions: those that change the protocol, and their text.
//!
//! A [`Context`](crate::Context) carries the version. One that has none stands for the newest.
//!
//! ```
//! use gamewire_uo::{Context, Direction, Version, version};
//!
//! assert_eq!(version::parse("4.0.11c")?, Version::new(4, 0, 11, 3));
//! let context = Context::new(Direction::ToClient).with_version(version::parse("6.0.1.7")?);
//! assert!(context.since(version::CONTAINER_GRID) && !context.since(version::HIGH_SEAS));
//! # Ok::<(), gamewire_uo::Error>(())
//! ```

use gamewire_core::{Error, Result, Version};

/// 4.0.7a: id 0x0b is [`Damage`](crate::packet::Damage).
pub const DAMAGE: Version = Version::new(4, 0, 7, 1);

/// 5.0.0a: gumps come compressed, and ids 0x16 and 0x31 get a length field.
pub const COMPRESSED_GUMPS: Version = Version::new(5, 0, 0, 1);

/// 6.0.1.7: items in containers have a grid slot.
pub const CONTAINER_GRID: Version = Version::new(6, 0, 1, 7);

/// 6.0.5.0: a login connection opens with a [`LoginSeed`](crate::packet::LoginSeed).
pub const LOGIN_SEED: Version = Version::new(6, 0, 5, 0);

/// 6.0.14.2: [`SupportedFeatures`](crate::packet::SupportedFeatures) has 32 bits.
pub const LONG_FEATURES: Version = Version::new(6, 0, 14, 2);

/// 7.0.0.0: [`WorldObject`](crate::packet::WorldObject) replaces
/// [`WorldItem`](crate::packet::WorldItem), and the flag for poison comes to mean flying.
pub const STYGIAN_ABYSS: Version = Version::new(7, 0, 0, 0);

/// 7.0.9.0: ids 0x24, 0x99, 0xba and 0xf3 grow.
pub const HIGH_SEAS: Version = Version::new(7, 0, 9, 0);

/// 7.0.13.0: a [`City`](crate::packet::City) has a place.
pub const CITY_PLACES: Version = Version::new(7, 0, 13, 0);

/// 7.0.16.0: a new character has four skills.
pub const FOUR_SKILLS: Version = Version::new(7, 0, 16, 0);

/// 7.0.30.0: [`Status`](crate::packet::Status) has a level 6.
pub const EXTENDED_STATUS: Version = Version::new(7, 0, 30, 0);

/// 7.0.33.1: [`Equipment`](crate::field::Equipment) always has a hue.
pub const EQUIPMENT_HUES: Version = Version::new(7, 0, 33, 1);

/// 7.0.104.0: id 0xfd exists, and id 0xd5 has a fixed length.
pub const LOGIN_DELAY: Version = Version::new(7, 0, 104, 0);

/// Reads a version as clients write it: `7.0.50.0`, or `4.0.11c`, where `a` is patch 1.
///
/// Anything after a space is ignored.
///
/// # Errors
///
/// If the text has neither form.
pub fn parse(text: &str) -> Result<Version> {
    numbers(text.split(' ').next().unwrap_or_default()).ok_or_else(|| {
        Error::invalid(format_args!("{text:?} is no client version such as 7.0.50.0 or 4.0.11c"))
    })
}

fn numbers(text: &str) -> Option<Version> {
    let mut parts = text.splitn(4, '.');
    let (major, minor, revision) = (parts.next()?, parts.next()?, parts.next()?);
    let letter = revision.bytes().last().filter(u8::is_ascii_alphabetic);
    let (revision, patch) = match (parts.next(), letter) {
        (Some(patch), _) => (revision, number(patch)?),
        (None, Some(letter)) => {
            (&revision[..revision.len() - 1], (letter.to_ascii_lowercase() - b'a' + 1).into())
        }
        (None, None) => (revision, 0),
    };
    Some(Version::new(number(major)?, number(minor)?, number(revision)?, patch))
}

fn number(digits: &str) -> Option<u16> {
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}
