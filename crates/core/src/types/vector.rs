//! Vectors and quaternions, of floats or of any quantised type.

use binrw::io::{Read, Seek, Write};
use binrw::{BinRead, BinResult, BinWrite, Endian};

use crate::codec::{Decode, Encode, Field, Sink, Source};
use crate::{Result, message};

macro_rules! vector {
    ($(#[$doc:meta])* $name:ident[$count:literal] { $($(#[$part_doc:meta])* $part:ident),* }) => {
        $(#[$doc])*
        #[message(manual, vector, least_bits = $count * T::LEAST_BITS, is_fixed = T::IS_FIXED)]
        #[derive(Copy)]
        pub struct $name<T: Field = f32> {
            $($(#[$part_doc])* pub $part: T,)*
        }

        impl<T: Field> $name<T> {
            /// Builds one from ordinary numbers.
            pub fn new($($part: f32),*) -> Self where T: From<f32> {
                Self { $($part: $part.into()),* }
            }

            /// Converts each component.
            pub fn map<U: Field>(self, mut convert: impl FnMut(T) -> U) -> $name<U> {
                $name { $($part: convert(self.$part)),* }
            }
        }

        impl<T: Field, U: Into<T>> From<[U; $count]> for $name<T> {
            fn from([$($part),*]: [U; $count]) -> Self {
                Self { $($part: $part.into()),* }
            }
        }

        impl<T: Field> From<$name<T>> for [T; $count] {
            fn from(value: $name<T>) -> Self {
                [$(value.$part),*]
            }
        }

        impl<S: Source, T: Field + Decode<S>> Decode<S> for $name<T> {
            #[inline(always)]
            fn read(source: &mut S) -> Result<Self> {
                Ok(Self { $($part: source.field(stringify!($part))?),* })
            }

            #[inline(always)]
            fn read_present(source: &mut S) -> Self {
                Self { $($part: T::read_present(source)),* }
            }
        }

        impl<S: Sink, T: Field + Encode<S>> Encode<S> for $name<T> {
            #[inline(always)]
            fn write(&self, sink: &mut S) -> Result<()> {
                $(sink.field(stringify!($part), &self.$part)?;)*
                Ok(())
            }
        }

        impl<T: Field + BinRead> BinRead for $name<T>
        where
            for<'a> T::Args<'a>: Clone,
        {
            type Args<'a> = T::Args<'a>;

            fn read_options<R: Read + Seek>(
                stream: &mut R,
                endian: Endian,
                arguments: Self::Args<'_>,
            ) -> BinResult<Self> {
                Ok(Self { $($part: T::read_options(stream, endian, arguments.clone())?),* })
            }
        }

        impl<T: Field + BinWrite> BinWrite for $name<T>
        where
            for<'a> T::Args<'a>: Clone,
        {
            type Args<'a> = T::Args<'a>;

            fn write_options<W: Write + Seek>(
                &self,
                stream: &mut W,
                endian: Endian,
                arguments: Self::Args<'_>,
            ) -> BinResult<()> {
                $(self.$part.write_options(stream, endian, arguments.clone())?;)*
                Ok(())
            }
        }
    };
}

vector! {
    /// A point or a size in a plane.
    Vec2[2] {
        /// The first component.
        x,
        /// The second component.
        y
    }
}

vector! {
    /// A point or a direction in space. Which axis points up depends on the game.
    Vec3[3] {
        /// The first component.
        x,
        /// The second component.
        y,
        /// The third component.
        z
    }
}

vector! {
    /// A rotation, as a quaternion with its real part first.
    Quat[4] {
        /// The real part.
        w,
        /// The first imaginary part.
        x,
        /// The second imaginary part.
        y,
        /// The third imaginary part.
        z
    }
}
