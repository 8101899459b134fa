use gamewire_core::{Error, Result};

/// The key that goes into the checksums of the login and the lobby. A match uses none.
///
/// The default is the game's own, `8dtRv2oj`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AccessKey {
    /// Only the sum of its bytes counts.
    pub(super) sum: u8,
}

impl AccessKey {
    /// The key with this text.
    pub fn new(key: &str) -> Self {
        Self { sum: byte_sum(key.as_bytes()) }
    }
}

impl Default for AccessKey {
    fn default() -> Self {
        Self::new("8dtRv2oj")
    }
}

/// The checksum of a frame, or of a packet without its key.
///
/// It is not the sum of the bytes: whole words are added first, and carries pass between their bytes.
pub(crate) fn checksum(bytes: &[u8]) -> u8 {
    let (words, left_over) = bytes.as_chunks();
    let sum = words.iter().fold(0_u32, |sum, &word| sum.wrapping_add(u32::from_le_bytes(word)));
    byte_sum(&sum.to_le_bytes()).wrapping_add(byte_sum(left_over))
}

pub(crate) fn check_checksum(stated: u8, right: u8) -> Result<()> {
    if stated == right {
        return Ok(());
    }
    let reason = format_args!("is {stated:#04x}, but the bytes before it give {right:#04x}");
    Err(Error::invalid(reason).in_field("checksum"))
}

fn byte_sum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, &byte| sum.wrapping_add(byte))
}
