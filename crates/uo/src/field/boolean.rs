use gamewire_core::Result;
use gamewire_core::codec::{Packed, Sink, Source};
use gamewire_core::inspect::View;
use gamewire_core::record::Value;

/// A byte that is true unless it is 0. It is built with `true.into()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bool(pub u8);

impl Bool {
    /// Whether it is true.
    #[inline]
    pub const fn get(self) -> bool {
        self.0 != 0
    }
}

impl From<bool> for Bool {
    #[inline]
    fn from(value: bool) -> Self {
        Self(value.into())
    }
}

impl Packed for Bool {
    const NAME: &str = "bool";
    const FEWEST_BITS: usize = 8;
    const HAS_ONE_WIDTH: bool = true;

    #[inline(always)]
    fn unpack(source: &mut impl Source) -> Result<Self> {
        Ok(Self(source.read()?))
    }

    #[inline(always)]
    fn pack(self, sink: &mut impl Sink) -> Result<()> {
        sink.write(&self.0)
    }

    fn shown(self) -> View<'static> {
        View::Bool(self.get())
    }

    fn raw_form(self) -> Option<Value> {
        (self.0 > 1).then(|| Value::hex([self.0]))
    }

    fn with_raw_form(self, raw: &Value) -> Option<Self> {
        raw.as_bytes()?.first().copied().map(Self)
    }
}

gamewire_core::impl_packed!(Bool as bool);
gamewire_core::impl_binrw!([] Bool);
