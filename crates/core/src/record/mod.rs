//! Messages as records: named values, as JSON has them.
//!
//! A record's `fields` hold the values that the game would see. Where those would not give the same
//! bits back, its `raw` holds the rest, by path. Encoding uses a raw form only while it still agrees
//! with the value, so an edited field always changes the bytes.

mod input;
#[cfg(feature = "json")]
pub mod json;
mod nested;
mod raw;
#[cfg(feature = "serde")]
pub(crate) mod serde_support;
mod shares;
mod suggest;
mod value;

pub use self::input::Input;
pub use self::nested::Record;
pub use self::raw::raw_forms;
pub use self::shares::even_shares;
pub use self::suggest::suggestion;
pub use self::value::Value;
