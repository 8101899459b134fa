//! Packets with no known layout, which pass through whole.

use gamewire_core::codec::form::{Form, ReadAs, WriteAs};
use gamewire_core::codec::{Field, Generator, Sink, Source};
use gamewire_core::inspect::View;
use gamewire_core::{Bytes, Direction, Result, message};

use crate::frame::{self, Length};

/// The first release took this id to state its length. Its records of it still encode to the bytes
/// that they came from.
const ONCE_STATED: u8 = 0xeb;

/// A packet with no known layout in its direction. Its record has the name of its id.
#[message(big, name_by = |packet: &Self| frame::name(packet.id, Direction::ToServer))]
pub struct Unknown {
    /// The packet's id.
    #[wire(id)]
    pub id: u8,
    /// All that follows the id and any length.
    #[wire(with = Body(id))]
    pub data: Bytes,
}

/// A packet of id 0xbf whose subcommand has no known layout in its direction.
#[message(big, verify)]
#[doc(alias = "GeneralInformation")]
pub struct Extended {
    /// What the packet is for.
    #[wire(id)]
    pub subcommand: u16,
    /// All that follows it.
    pub data: Bytes,
}

/// The body of a packet of this id, after its length if it states one.
#[derive(Clone, Copy)]
struct Body(u8);

impl Form<Bytes> for Body {
    fn generate(self, generator: &mut Generator<'_>) -> Bytes {
        match frame::length(self.0, generator.context()) {
            Length::Fixed(whole) => (1..whole).map(|_| generator.byte()).collect::<Vec<_>>().into(),
            Length::Stated | Length::Unknown => Bytes::generate(generator),
        }
    }
}

impl<S: Source> ReadAs<S, Bytes> for Body {
    fn read(self, source: &mut S) -> Result<Bytes> {
        let length = frame::length(self.0, source.context());
        let whole = match length {
            Length::Fixed(whole) => whole.into(),
            Length::Stated => source.read_uint(16)?,
            Length::Unknown => frame::check(self.0, length, 0)?.into(),
        };
        if length == Length::Stated {
            source.mark_prefix("length", View::Unsigned(whole));
        }
        let body = whole.checked_sub(length.head_bytes() as u64);
        source.read_vec(body.ok_or_else(|| frame::too_short(whole as usize))?).map(Bytes)
    }
}

impl<S: Sink> WriteAs<S, Bytes> for Body {
    fn write(self, body: &Bytes, sink: &mut S) -> Result<()> {
        let length = match frame::length(self.0, sink.context()) {
            Length::Fixed(whole)
                if self.0 == ONCE_STATED && body.len() + 1 != usize::from(whole) =>
            {
                Length::Stated
            }
            length => length,
        };
        let whole = frame::check(self.0, length, length.head_bytes() + body.len())?;
        if length == Length::Stated {
            sink.write(&whole)?;
        }
        sink.write_bytes(body)
    }
}
