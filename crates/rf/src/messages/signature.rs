//! What two programs put after a packet, outside its size and with no header of its own.

use gamewire_core::binrw::Endian;
use gamewire_core::codec::{DecodeBody, EncodeBody, Scope, Sink, read_slice, write_vec};
use gamewire_core::inspect::View;
use gamewire_core::{Bytes, Context, Error, Message, Result, message};

use crate::packet::{GameInfo, JoinRequest};

/// The end of a datagram in which a program names itself. A member's id is the mark that it starts
/// with.
#[message(little, id_type = u32)]
pub enum Signature {
    PfServerSignature(PfServerSignature) = 0xdead_beef,
    BrowserSignature(BrowserSignature) = 0xeb,
}

/// A Pure Faction server names itself, straight after its [`GameInfo`].
#[message(little, trailing)]
pub struct PfServerSignature {
    /// Only 0x30DF has been seen.
    #[wire(default = 0x30df)]
    pub pf_version: u16,
}

/// The RF Server Browser names itself, straight after its [`JoinRequest`].
#[message(little)]
pub struct BrowserSignature {
    /// Its version, in a layout that differs between versions.
    pub data: Bytes,
}

impl Signature {
    /// Whether `rest` is a signature, given the type of the packet before it.
    #[inline]
    pub(crate) fn starts(rest: &[u8], after: Option<u8>) -> bool {
        matches!(
            (after.map(u16::from), rest),
            (Some(GameInfo::ID), [0xde, 0xad, 0xbe, 0xef, _, _, ..])
                | (Some(JoinRequest::ID), [0xeb, ..])
        )
    }
}

impl Message for Signature {
    fn read_from(bytes: &[u8], scope: Scope<'_>) -> Result<Self> {
        let (id, mark) = match bytes {
            [0xde, 0xad, 0xbe, 0xef, ..] => (PfServerSignature::ID, &bytes[..4]),
            [0xeb, ..] => (BrowserSignature::ID, &bytes[..1]),
            _ => {
                return Err(Error::invalid("no known mark starts it")
                    .at(0)
                    .in_message("signature"));
            }
        };
        scope.span("signature", 0..mark.len() * 8, View::Bytes(mark));
        read_slice(bytes, mark.len(), Endian::Little, scope, |source| Self::read_body(id, source))
    }

    fn write_to(&self, context: &Context, out: &mut Vec<u8>) -> Result<()> {
        write_vec(out, Endian::Little, context, |sink| {
            sink.write_bytes(&self.id().to_be_bytes()[self.id().leading_zeros() as usize / 8..])?;
            self.write_body(sink)
        })
    }
}
