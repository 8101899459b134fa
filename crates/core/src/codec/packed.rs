use super::{Field, Generator, Sink, Source};
use crate::Result;
use crate::inspect::View;
use crate::record::Value;

/// A field type with bits of its own that stands for a plain value, as a 16-bit float does for an
/// `f32`. [`impl_packed!`](crate::impl_packed) turns this into all that a message needs of it.
///
/// ```
/// use gamewire_core::codec::{Packed, Sink, Source};
/// use gamewire_core::inspect::View;
/// use gamewire_core::{Result, impl_packed};
///
/// /// Seconds, sent as whole minutes in a byte.
/// #[derive(Clone, Copy, Debug, Default, PartialEq)]
/// struct Minutes(u32);
///
/// impl Minutes {
///     fn get(self) -> u32 {
///         self.0 * 60
///     }
/// }
///
/// impl From<u32> for Minutes {
///     fn from(seconds: u32) -> Self {
///         Self(seconds / 60)
///     }
/// }
///
/// impl Packed for Minutes {
///     const NAME: &str = "minutes";
///     const FEWEST_BITS: usize = 8;
///
///     fn unpack(source: &mut impl Source) -> Result<Self> {
///         Ok(Self(source.read_uint(8)? as u32))
///     }
///
///     fn pack(self, sink: &mut impl Sink) -> Result<()> {
///         sink.write_uint(self.0.into(), 8)
///     }
///
///     fn shown(self) -> View<'static> {
///         View::Unsigned(self.get().into())
///     }
/// }
///
/// impl_packed!(Minutes as u32);
/// assert_eq!(u32::from(Minutes::from(150)), 120);
/// ```
pub trait Packed: Copy + Default {
    /// What `gamewire list` calls the type.
    const NAME: &'static str;

    /// The fewest bits that a value takes.
    const FEWEST_BITS: usize;

    /// Whether every value takes just that many, so that `gamewire list` can state the width.
    const HAS_ONE_WIDTH: bool = false;

    /// Reads one value.
    ///
    /// # Errors
    ///
    /// If the input is malformed or ends too soon.
    fn unpack(source: &mut impl Source) -> Result<Self>;

    /// Writes the value.
    ///
    /// # Errors
    ///
    /// If it was made from a plain value that does not fit.
    fn pack(self, sink: &mut impl Sink) -> Result<()>;

    /// The value as a record has it.
    fn shown(self) -> View<'static>;

    /// What else a record needs, where the plain value would pack to other bits.
    fn raw_form(self) -> Option<Value> {
        None
    }

    /// The value that has this [`raw_form`](Self::raw_form), given that of the plain value alone.
    fn with_raw_form(self, raw: &Value) -> Option<Self> {
        let _ = raw;
        None
    }
}

/// Implements the traits of a field for a [`Packed`](crate::codec::Packed) type.
///
/// `impl_packed!(PackedFloat as f32)` needs `From<f32>` and a method `get` that gives the `f32`. With
/// `, Debug` after it, the type is also debugged as that plain value.
#[macro_export]
macro_rules! impl_packed {
    ($type:ty as $plain:ty, Debug) => {
        $crate::impl_packed!($type as $plain);

        impl ::std::fmt::Debug for $type {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                ::std::fmt::Debug::fmt(&self.get(), f)
            }
        }
    };
    ($type:ty as $plain:ty) => {
        const _: () = {
            use $crate::codec::{Decode, Encode, Field, Generator, Packed, Sink, Source};
            use $crate::inspect::{Inspect, Shape, View};
            use $crate::record::{Input, Value};

            impl From<$type> for $plain {
                #[inline]
                fn from(value: $type) -> Self {
                    value.get()
                }
            }

            impl Inspect for $type {
                fn view(&self) -> View<'_> {
                    self.shown()
                }

                fn raw(&self) -> Option<Value> {
                    self.raw_form()
                }
            }

            impl Field for $type {
                const SHAPE: Shape = Shape::Scalar(<Self as Packed>::NAME);
                const DETAILS: &'static [$crate::__private::Detail] = {
                    use $crate::__private::Detail;
                    &[
                        Detail::Plain(&<$plain as Field>::SHAPE),
                        if Self::HAS_ONE_WIDTH {
                            Detail::Bits(Self::FEWEST_BITS)
                        } else {
                            Detail::Form(<Self as Packed>::NAME)
                        },
                    ]
                };
                const LEAST_BITS: usize = Self::FEWEST_BITS;

                #[inline]
                fn initial() -> Self {
                    Self::default()
                }

                fn generate(generator: &mut Generator<'_>) -> Self {
                    $crate::__private::generate_packed(generator)
                }

                fn from_input(input: &Input<'_>) -> $crate::Result<Self> {
                    $crate::__private::packed_from_input::<Self, $plain>(input)
                }
            }

            impl<S: Source> Decode<S> for $type {
                #[inline(always)]
                fn read(source: &mut S) -> $crate::Result<Self> {
                    Self::unpack(source)
                }
            }

            impl<S: Sink> Encode<S> for $type {
                #[inline(always)]
                fn write(&self, sink: &mut S) -> $crate::Result<()> {
                    self.pack(sink)
                }
            }

    $crate::impl_serde!([] $type);
        };
    };
}

#[doc(hidden)]
pub(crate) mod plumbing {
    use bitvec::order::Lsb0;

    use super::{Field, Generator, Packed};
    use crate::codec::{BitReader, BitWriter, Scope};
    use crate::record::Input;
    use crate::{Context, Result};

    /// Unpacks random bits, which reaches the unusual forms too.
    pub fn generate_packed<T: Packed>(generator: &mut Generator<'_>) -> T {
        let bytes = [(); 2].map(|()| generator.word(64).to_le_bytes());
        let mut reader = BitReader::<Lsb0>::new(bytes.as_flattened(), Scope::new(&Context::ANY));
        T::unpack(&mut reader).unwrap_or_default()
    }

    pub fn packed_from_input<T: Packed + Field + From<P>, P: Field>(
        input: &Input<'_>,
    ) -> Result<T> {
        let plain = T::from(P::from_input(input)?);
        let value = input.restored(|raw| plain.with_raw_form(raw)).unwrap_or(plain);
        // An odd value needs its raw form to be packed, but a redacted record never is.
        if input.is_redacted() {
            return Ok(value);
        }
        // Packing it now reports a value that does not fit under the record's own path.
        value.pack(&mut BitWriter::<Lsb0>::new(&mut Vec::new(), &Context::ANY)).map(|()| value)
    }
}
