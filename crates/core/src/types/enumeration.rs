//! Enumerations and flag sets: integer newtypes with named constants, so that unknown values pass.

/// Declares enumerations. Any value of the integer is legal; the constants name the known ones.
///
/// With `as hex`, values that have no name are shown in hexadecimal, which suits handles. With `#![binrw]`
/// as its first line, the types implement `BinRead` and `BinWrite`.
///
/// ```
/// gamewire_core::enumeration! {
///     /// A player's side.
///     pub struct Team(u8) {
///         RED = 0,
///         BLUE = 1,
///     }
/// }
///
/// assert_eq!(Team::from(1), Team::BLUE);
/// assert_eq!(format!("{} {}", Team::RED, Team(7)), "red 7");
/// ```
#[macro_export]
macro_rules! enumeration {
    (#![binrw] $($types:tt)*) => {
        $crate::enumeration! { $($types)* }
        $crate::impl_binrw_for_each! { $($types)* }
    };
    (@notation) => { $crate::inspect::Notation::Decimal };
    (@notation hex) => { $crate::inspect::Notation::Hex };
    ($(
        $(#[$meta:meta])*
        $vis:vis struct $name:ident($integer:ty) $(as $notation:ident)? {
            $($(#[$constant_meta:meta])* $constant:ident = $value:expr),* $(,)?
        }
    )*) => {$(
        $crate::named_integer! {
            $(#[$meta])*
            $vis struct $name($integer) as $crate::enumeration!(@notation $($notation)?);
            $($constant)*
        }

        impl $name {
            $(
                $(#[$constant_meta])*
                #[doc = ""]
                #[doc = concat!("The value `", stringify!($value), "`.")]
                pub const $constant: Self = Self($value);
            )*
        }
    )*};
}

/// Declares sets of flags, with the methods and operators of the bitflags crate. Bits that have no
/// name are kept. It takes `#![binrw]` as [`enumeration!`](crate::enumeration) does.
///
/// ```
/// gamewire_core::flags! {
///     /// The keys that a player holds down.
///     pub struct Keys(u16) {
///         CROUCH = 0x2,
///         FIRE = 0x4,
///     }
/// }
///
/// assert!(Keys(0x86).contains(Keys::CROUCH | Keys::FIRE));
/// assert_eq!(Keys(0x86).to_string(), "crouch|fire|0x80");
/// ```
#[macro_export]
macro_rules! flags {
    (#![binrw] $($types:tt)*) => {
        $crate::flags! { $($types)* }
        $crate::impl_binrw_for_each! { $($types)* }
    };
    ($(
        $(#[$meta:meta])*
        $vis:vis struct $name:ident($integer:ty) {
            $($(#[doc = $doc:literal])* $constant:ident = $value:expr),* $(,)?
        }
    )*) => {$(
        $crate::named_integer! {
            $(#[$meta])*
            $vis struct $name($integer) as $crate::inspect::Notation::Flags;
            $($constant)*
        }

        $crate::__private::bitflags! {
            impl $name: $integer {
                $(
                    $(#[doc = $doc])*
                    #[doc = ""]
                    #[doc = concat!("The mask `", stringify!($value), "`.")]
                    const $constant = $value;
                )*
                const _ = !0;
            }
        }
    )*};
}

/// What enumerations and flag sets have in common.
#[doc(hidden)]
#[macro_export]
macro_rules! named_integer {
    ($(#[$meta:meta])* $vis:vis struct $name:ident($integer:ty) as $notation:expr; $($constant:ident)*) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis struct $name(pub $integer);

        const _: () = {
            use ::std::fmt;
            use $crate::codec::{Decode, Encode, Field, Generator, Integer, Sink, Source};
            use $crate::inspect::{Inspect, Names, Shape, View};

            static NAMES: Names = Names::new(
                stringify!($integer),
                $notation,
                &[$((stringify!($constant), $name::$constant.0 as i64)),*],
            );

            impl From<$integer> for $name {
                #[inline]
                fn from(value: $integer) -> Self {
                    Self(value)
                }
            }

            impl From<$name> for $integer {
                #[inline]
                fn from(value: $name) -> Self {
                    value.0
                }
            }

            impl fmt::Display for $name {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    NAMES.write(self.0.to_word().cast_signed(), f)
                }
            }

            impl fmt::Debug for $name {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    write!(f, "{}({self})", stringify!($name))
                }
            }

            impl Inspect for $name {
                #[inline]
                fn view(&self) -> View<'_> {
                    NAMES.view(self.0.into())
                }

                #[inline]
                fn raw(&self) -> Option<$crate::record::Value> {
                    self.0.raw()
                }
            }

            impl Field for $name {
                const SHAPE: Shape = Shape::Named(&NAMES);
                const LEAST_BITS: usize = <$integer>::LEAST_BITS;
                const IS_FIXED: bool = true;

                #[inline]
                fn initial() -> Self {
                    Self(0)
                }

                #[inline]
                fn generate(generator: &mut Generator<'_>) -> Self {
                    Self::from_word($crate::__private::generate_named(&NAMES, <$integer>::BITS, generator))
                }

                #[inline]
                fn from_input(input: &$crate::record::Input<'_>) -> $crate::Result<Self> {
                    $crate::__private::named_from_input(&NAMES, input, <$integer>::from_input).map(Self)
                }
            }

            impl Integer for $name {
                const BITS: u32 = <$integer>::BITS;
                const SIGNED: bool = <$integer as Integer>::SIGNED;

                #[inline(always)]
                fn to_word(self) -> u64 {
                    self.0.to_word()
                }

                #[inline(always)]
                fn from_word(word: u64) -> Self {
                    Self(<$integer>::from_word(word))
                }
            }

            impl<S: Source> Decode<S> for $name {
                #[inline(always)]
                fn read(source: &mut S) -> $crate::Result<Self> {
                    Ok(Self(source.read()?))
                }
            }

            impl<S: Sink> Encode<S> for $name {
                #[inline(always)]
                fn write(&self, sink: &mut S) -> $crate::Result<()> {
                    sink.write(&self.0)
                }
            }

            $crate::impl_serde!([] $name);
        };
    };
}
