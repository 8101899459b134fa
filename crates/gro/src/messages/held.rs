//! A message in the opaque bytes of another, its *holder*, whose other fields select the layout.

use std::borrow::Cow;
use std::marker::PhantomData;

use gamewire_core::binrw::Endian;
use gamewire_core::codec::{
    DecodeMember, EncodeMember, Scope, SliceSink, SliceSource, Source, read_slice, write_vec,
};
use gamewire_core::{Bytes, Context, Edition, Error, Result};

/// The context of what a holder's methods read and write. They are new in edition 2.
pub(crate) const CONTEXT: Context = Context::ANY.with_edition(Edition::V2);

/// A union whose id is not among its own bytes, but in its holder.
pub(crate) trait Inner:
    for<'a, 'b> DecodeMember<SliceSource<'a, 'b>> + for<'a, 'b> EncodeMember<SliceSink<'a, 'b>>
{
    /// The member's bytes.
    fn to_bytes(&self) -> Result<Bytes> {
        let mut bytes = Vec::new();
        write_vec(&mut bytes, Endian::Little, &CONTEXT, |sink| self.write_member(sink))?;
        Ok(bytes.into())
    }
}

impl<U> Inner for U where
    U: for<'a, 'b> DecodeMember<SliceSource<'a, 'b>> + for<'a, 'b> EncodeMember<SliceSink<'a, 'b>>
{
}

/// Bytes that should be one member of `U`.
pub(crate) struct Held<'a, U> {
    pub(crate) id: u32,
    pub(crate) bytes: Cow<'a, [u8]>,
    union: PhantomData<U>,
}

impl<'a, U: Inner> Held<'a, U> {
    /// The bytes of the member with this id, if there is one.
    pub(crate) fn new(id: u32, bytes: impl Into<Cow<'a, [u8]>>) -> Option<Self> {
        U::has_layout(id).then(|| Self { id, bytes: bytes.into(), union: PhantomData })
    }

    /// Reads the member from all of the bytes.
    pub(crate) fn read(&self, scope: Scope<'_>) -> Result<U> {
        read_slice(&self.bytes, 0, Endian::Little, scope, |source| {
            let member = U::read_member(self.id, 0, source)?;
            match source.remaining() {
                0 => Ok(member),
                left => Err(Error::leftover(left).at(source.position()).within(&member)),
            }
        })
    }

    /// The same, with no spans.
    pub(crate) fn decode(self) -> Result<U> {
        self.read(Scope::new(&CONTEXT))
    }
}
