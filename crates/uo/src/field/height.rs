use gamewire_core::Result;
use gamewire_core::codec::{Packed, Sink, Source};
use gamewire_core::inspect::View;
use gamewire_core::record::Value;

/// A height of one signed byte, after a byte that writers fill as they like.
///
/// It is built with `(-5).into()`, which fills that byte with the sign, so that a reader who takes
/// both for an `i16` gets the same height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Height(pub [u8; 2]);

impl Height {
    /// The height.
    #[inline]
    pub const fn get(self) -> i8 {
        self.0[1].cast_signed()
    }
}

impl From<i8> for Height {
    #[inline]
    fn from(z: i8) -> Self {
        Self(i16::from(z).to_be_bytes())
    }
}

impl Packed for Height {
    const NAME: &str = "i8";
    const FEWEST_BITS: usize = 16;
    const HAS_ONE_WIDTH: bool = true;

    #[inline]
    fn unpack(source: &mut impl Source) -> Result<Self> {
        Ok(Self([source.read()?, source.read()?]))
    }

    #[inline]
    fn pack(self, sink: &mut impl Sink) -> Result<()> {
        sink.write_bytes(&self.0)
    }

    fn shown(self) -> View<'static> {
        View::Signed(self.get().into())
    }

    fn raw_form(self) -> Option<Value> {
        (self != self.get().into()).then(|| Value::hex(self.0))
    }

    fn with_raw_form(self, raw: &Value) -> Option<Self> {
        raw.as_bytes()?.try_into().ok().map(Self)
    }
}

gamewire_core::impl_packed!(Height as i8);
gamewire_core::impl_binrw!([] Height);
