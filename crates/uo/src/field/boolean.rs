use gamewire_core::codec::{Decode, Encode, Field, Generator, Sink, Source};
use gamewire_core::inspect::{Inspect, Shape, View};
use gamewire_core::record::{Input, Value};
use gamewire_core::{Result, impl_serde};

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

impl From<Bool> for bool {
    #[inline]
    fn from(value: Bool) -> Self {
        value.get()
    }
}

impl Inspect for Bool {
    #[inline]
    fn view(&self) -> View<'_> {
        View::Bool(self.get())
    }

    #[inline]
    fn raw(&self) -> Option<Value> {
        (self.0 > 1).then(|| Value::hex([self.0]))
    }
}

impl Field for Bool {
    const SHAPE: Shape = bool::SHAPE;
    const LEAST_BITS: usize = 8;

    #[inline]
    fn initial() -> Self {
        Self(0)
    }

    fn generate(generator: &mut Generator<'_>) -> Self {
        Self(u8::generate(generator))
    }

    fn from_input(input: &Input<'_>) -> Result<Self> {
        let restored = input.restored(|raw| raw.as_bytes()?.first().copied().map(Self));
        restored.map_or_else(|| bool::from_input(input).map(Self::from), Ok)
    }
}

impl<S: Source> Decode<S> for Bool {
    #[inline(always)]
    fn read(source: &mut S) -> Result<Self> {
        Ok(Self(source.read()?))
    }
}

impl<S: Sink> Encode<S> for Bool {
    #[inline(always)]
    fn write(&self, sink: &mut S) -> Result<()> {
        sink.write(&self.0)
    }
}

impl_serde!([] Bool);
