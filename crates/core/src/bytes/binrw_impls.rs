//! binrw's traits for types that this crate's codec reads and writes.

/// Implements binrw's `BinRead` and `BinWrite` for a type that implements `Decode` and `Encode` for
/// the byte-level codec, so that it goes into any binrw struct.
///
/// | call | byte order |
/// | --- | --- |
/// | `impl_binrw!(Packet, Endian::Little)` | always this one |
/// | `impl_binrw!([] Serial)`, `impl_binrw!([F: TextFormat] Text<F>)` | that of the struct around it |
///
/// The brackets hold the type's generic parameters. Its binrw argument is a
/// [`Scope`](crate::codec::Scope), which may be left out.
#[macro_export]
macro_rules! impl_binrw {
    ([$($generics:tt)*] $type:ty) => {
        $crate::impl_binrw!(@traits [$($generics)*] $type, endian => endian);
    };
    (@traits [$($generics:tt)*] $type:ty, $given:pat => $endian:expr) => {
        impl<$($generics)*> $crate::binrw::BinRead for $type {
            type Args<'a> = $crate::codec::Scope<'a>;

            fn read_options<R: ::std::io::Read + ::std::io::Seek>(
                stream: &mut R,
                $given: $crate::binrw::Endian,
                scope: Self::Args<'_>,
            ) -> $crate::binrw::BinResult<Self> {
                $crate::__private::bin_read(stream, $endian, scope)
            }
        }

        impl<$($generics)*> $crate::binrw::BinWrite for $type {
            type Args<'a> = $crate::codec::Scope<'a>;

            fn write_options<W: ::std::io::Write + ::std::io::Seek>(
                &self,
                stream: &mut W,
                $given: $crate::binrw::Endian,
                scope: Self::Args<'_>,
            ) -> $crate::binrw::BinResult<()> {
                $crate::__private::bin_write(self, stream, $endian, scope)
            }
        }
    };
    ($type:ty, $endian:expr) => {
        $crate::impl_binrw!(@traits [] $type, _ => $endian);

        impl $crate::binrw::meta::ReadEndian for $type {
            const ENDIAN: $crate::binrw::meta::EndianKind =
                $crate::binrw::meta::EndianKind::Endian($endian);
        }

        impl $crate::binrw::meta::WriteEndian for $type {
            const ENDIAN: $crate::binrw::meta::EndianKind =
                $crate::binrw::meta::EndianKind::Endian($endian);
        }
    };
}

/// Calls [`impl_binrw!`] for each type in the input of `enumeration!`, `flags!` or `scaled!`.
#[doc(hidden)]
#[macro_export]
macro_rules! impl_binrw_for_each {
    ($(
        $(#[$meta:meta])*
        $vis:vis struct $name:ident $(($integer:ty))? $(as $notation:ident)? { $($body:tt)* }
    )*) => {
        $($crate::impl_binrw!([] $name);)*
    };
}
