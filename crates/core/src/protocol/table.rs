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
type StartStream<P> = fn(&P, Direction) -> Box<dyn StreamEncoder + '_>;

/// Encodes the outermost records of a stream one at a time, so that they need not all be in memory.
pub trait StreamEncoder {
    /// Appends the next record's bytes to `out`, which holds those of the records before it.
    ///
    /// # Errors
    ///
    /// If the record does not belong where it stands, or does not encode.
    fn write(&mut self, record: &Record, out: &mut Vec<u8>) -> Result<()>;

    /// Ends the stream.
    ///
    /// # Errors
    ///
    /// If it cannot end here.
    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}

impl<F: FnMut(&Record, &mut Vec<u8>) -> Result<()>> StreamEncoder for F {
    fn write(&mut self, record: &Record, out: &mut Vec<u8>) -> Result<()> {
        self(record, out)
    }
}

#[derive(Debug)]
enum Encoding<P> {
    AllAtOnce(EncodeLayer<P>),
    Streamed(StartStream<P>),
}

/// A place in a protocol's stack where bytes can start.
#[derive(Debug)]
pub struct Layer<P: Protocol> {
    name: &'static str,
    summary: &'static str,
    direction: Option<Direction>,
    decode: DecodeLayer<P>,
    encoding: Encoding<P>,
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
        Self { name, summary, direction: None, decode, encoding: Encoding::AllAtOnce(encode) }
    }

    /// A layer that holds any number of messages, and encodes them one at a time.
    pub const fn of_stream(
        name: &'static str,
        summary: &'static str,
        decode: DecodeLayer<P>,
        start_encoding: StartStream<P>,
    ) -> Self {
        Self {
            name,
            summary,
            direction: None,
            decode,
            encoding: Encoding::Streamed(start_encoding),
        }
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
        match self.encoding {
            Encoding::AllAtOnce(encode) => encode(protocol, direction, records, &mut bytes)?,
            Encoding::Streamed(start) => {
                let mut encoder = start(protocol, direction);
                records.iter().try_for_each(|record| encoder.write(record, &mut bytes))?;
                encoder.finish()?;
            }
        }
        Ok(bytes)
    }

    /// What encodes its records one at a time, if it is [a stream's](Self::of_stream).
    pub fn stream_encoder<'a>(
        &self,
        protocol: &'a P,
        direction: Direction,
    ) -> Option<Box<dyn StreamEncoder + 'a>> {
        match self.encoding {
            Encoding::AllAtOnce(_) => None,
            Encoding::Streamed(start) => Some(start(protocol, direction)),
        }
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
