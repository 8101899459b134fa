use gamewire_core::end::Malformed;
use gamewire_core::{Context, Result};

use super::wire;
use crate::batch::{self, Piece};
use crate::packet::JoinRequest;
use crate::signature::BrowserSignature;
use crate::{Batch, Packet, Signature};

/// What a client says to be let in. One is made from its request.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Join {
    /// The player's name and password, the game's version, and a patch's extension.
    pub request: JoinRequest,
    /// What the RF Server Browser puts after its request.
    pub signature: Option<BrowserSignature>,
}

impl From<JoinRequest> for Join {
    fn from(request: JoinRequest) -> Self {
        Self { request, signature: None }
    }
}

impl Join {
    /// The request that these packets start with, if they do.
    pub(super) fn read(packets: &[u8], context: Context) -> Result<Option<Self>, Malformed> {
        let mut pieces = batch::split(packets);
        let Some(first) = pieces.next().filter(|it| wire::has_type(*it, JoinRequest::ID)) else {
            return Ok(None);
        };
        let Packet::JoinRequest(request) = wire::decode(first.bytes(), context)? else {
            return Ok(None);
        };
        let signature = match pieces.next() {
            Some(Piece::Signature(bytes)) => {
                wire::decode::<Signature>(bytes, context)?.try_into().ok()
            }
            _ => None,
        };
        Ok(Some(Self { request, signature }))
    }

    pub(super) fn into_datagram(self, context: Context) -> Result<Vec<u8>> {
        let signature = self.signature.map(Signature::from);
        wire::unreliable(&Batch { signature, ..self.request.into() }, context)
    }
}
