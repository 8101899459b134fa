use super::{Output, Protocol};
use crate::record::Record;
use crate::{Direction, Result};

/// The end of each byte that a protocol's bit offsets count from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BitOrder {
    /// Bit 0 is the least significant.
    LeastFirst,
    /// Bit 0 is the most significant.
    MostFirst,
}

type DecodeLayer<P> = fn(&P, &[u8], &mut Output<'_, <P as Protocol>::Item>);
type EncodeLayer<P> = fn(&P, Direction, &[Record], &mut Vec<u8>) -> Result<()>;

/// A place in a protocol's stack where bytes can start.
#[derive(Debug)]
pub struct Layer<P: Protocol> {
    name: &'static str,
    summary: &'static str,
    direction: Option<Direction>,
    decode: DecodeLayer<P>,
    encode: EncodeLayer<P>,
}

impl<P: Protocol> Layer<P> {
    /// A layer with its two functions. What `decode` reports, `encode` has to turn back into the same
    /// bytes, errors included.
    pub const fn new(
        name: &'static str,
        summary: &'static str,
        decode: DecodeLayer<P>,
        encode: EncodeLayer<P>,
    ) -> Self {
        Self { name, summary, direction: None, decode, encode }
    }

    /// The same layer, which only the bytes that travel this way have.
    #[must_use]
    pub const fn only(self, direction: Direction) -> Self {
        Self { direction: Some(direction), ..self }
    }

    /// The way that its bytes travel, if they cannot travel both.
    pub const fn direction(&self) -> Option<Direction> {
        self.direction
    }

    /// Its name.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What its bytes are.
    pub const fn summary(&self) -> &'static str {
        self.summary
    }

    /// Reports all that `bytes` hold, with no earlier state.
    pub fn decode(&self, protocol: &P, bytes: &[u8], output: &mut Output<'_, P::Item>) {
        (self.decode)(protocol, bytes, output);
    }

    /// The bytes of [nested](Record::nest) records.
    ///
    /// # Errors
    ///
    /// If a record does not belong where it stands, or does not encode.
    pub fn encode(
        &self,
        protocol: &P,
        direction: Direction,
        records: &[Record],
    ) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        (self.encode)(protocol, direction, records, &mut bytes)?;
        Ok(bytes)
    }
}

/// An option of a protocol: context that the bytes do not carry.
#[derive(Debug)]
pub struct Setting<P> {
    key: &'static str,
    summary: &'static str,
    set: fn(&mut P, &str) -> Result<()>,
}

impl<P> Setting<P> {
    /// An option with the function that sets it.
    pub const fn new(
        key: &'static str,
        summary: &'static str,
        set: fn(&mut P, &str) -> Result<()>,
    ) -> Self {
        Self { key, summary, set }
    }

    /// Its name.
    pub const fn key(&self) -> &'static str {
        self.key
    }

    /// Its values and its default.
    pub const fn summary(&self) -> &'static str {
        self.summary
    }

    /// Sets it.
    ///
    /// # Errors
    ///
    /// If the option cannot take this value.
    pub fn set(&self, protocol: &mut P, value: &str) -> Result<()> {
        (self.set)(protocol, value)
    }
}
