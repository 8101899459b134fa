use gamewire_core::codec::form::{Exactly, Form, Plain, ReadAs, WriteAs};
use gamewire_core::codec::{Generator, Sink, Source};
use gamewire_core::{Bytes, Result, message};

/// Says which fields of a block follow. Only masks of zeros are known, after which all do.
#[message(big)]
pub struct Mask {
    #[br(temp)]
    #[bw(try_calc = u8::try_from(bits.len()))]
    size: u8,
    /// How many fields the block has. The game goes by its own count.
    pub field_count: u8,
    /// One bit for each field, or none at all.
    #[wire(with = Zeros(size), assert(bits.iter().all(|&byte| byte == 0), "only zeros are known"))]
    pub bits: Bytes,
}

/// The form of this many bytes, which are generated as zeros.
#[derive(Clone, Copy)]
struct Zeros(u8);

impl Form<Bytes> for Zeros {
    fn generate(self, _: &mut Generator<'_>) -> Bytes {
        vec![0; self.0.into()].into()
    }
}

impl<S: Source> ReadAs<S, Bytes> for Zeros {
    fn read(self, source: &mut S) -> Result<Bytes> {
        Exactly(self.0.into(), Plain).read(source)
    }
}

impl<S: Sink> WriteAs<S, Bytes> for Zeros {
    fn write(self, bits: &Bytes, sink: &mut S) -> Result<()> {
        sink.write_bytes(bits)
    }
}
