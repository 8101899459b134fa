//! What two programs put after a packet, outside its size and with no header of its own.

use gamewire_core::codec::{Choice, Scope};
use gamewire_core::inspect::View;
use gamewire_core::{Bytes, Context, Error, Message, Result, message};

use crate::layers::framing;

/// The end of a datagram in which a program names itself. A member's id is the mark that it starts
/// with.
#[message(little)]
pub enum Signature {
    PfServerSignature(PfServerSignature) = 0xdead_beef,
    BrowserSignature(BrowserSignature) = 0xeb,
}

/// A Pure Faction server names itself, straight after its [`GameInfo`](crate::packet::GameInfo).
#[message(little, trailing)]
pub struct PfServerSignature {
    /// Only 0x30DF has been seen.
    #[wire(default = 0x30df)]
    pub pf_version: u16,
}

/// The RF Server Browser names itself, straight after its
/// [`JoinRequest`](crate::packet::JoinRequest).
#[message(little)]
pub struct BrowserSignature {
    /// Its version, in a layout that differs between versions.
    pub data: Bytes,
}

const GAME_INFO: u8 = 0x01;
const JOIN_REQUEST: u8 = 0x02;

impl Signature {
    /// Whether `rest` is a signature, given the type of the packet before it.
    #[inline]
    pub(crate) fn starts(rest: &[u8], after: Option<u8>) -> bool {
        matches!(
            (after, rest),
            (Some(GAME_INFO), [0xde, 0xad, 0xbe, 0xef, _, _, ..])
                | (Some(JOIN_REQUEST), [0xeb, ..])
        )
    }
}

impl Message for Signature {
    fn read_from(bytes: &[u8], scope: Scope<'_>) -> Result<Self> {
        let (id, mark) = match bytes {
            [0xde, 0xad, 0xbe, 0xef, ..] => (0xdead_beef, &bytes[..4]),
            [0xeb, ..] => (0xeb, &bytes[..1]),
            _ => {
                return Err(Error::invalid("no known mark starts it")
                    .at(0)
                    .in_message("signature"));
            }
        };
        if let Some(tracer) = scope.tracer() {
            tracer.span("signature", 0..mark.len() * 8, View::Bytes(mark));
        }
        framing::read_body(id, bytes, mark.len(), scope)
    }

    fn write_to(&self, context: &Context, out: &mut Vec<u8>) -> Result<()> {
        let id = self.member_id().unwrap_or_default();
        let mark = &id.to_be_bytes()[id.leading_zeros() as usize / 8..];
        out.extend_from_slice(mark);
        framing::write_body(self, mark.len(), context, out)
    }
}
