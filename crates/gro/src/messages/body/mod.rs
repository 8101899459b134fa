//! What a [`BmMessage`] says, where its parameters are no commands.
//!
//! ```
//! use gamewire_gro::body::NetObjectDestroy;
//! use gamewire_gro::field::BroadcastId;
//! use gamewire_gro::{BmMessage, BroadcastBody};
//!
//! let destroy = NetObjectDestroy { handle: 2, ..Default::default() };
//! let message = BmMessage::default().with_body(destroy.clone())?;
//! assert_eq!(message.id, BroadcastId::NET_OBJECT_DESTROY);
//! assert_eq!(message.body()?, Some(BroadcastBody::NetObjectDestroy(destroy)));
//! # Ok::<(), gamewire_gro::Error>(())
//! ```

mod object;
mod rules;

use gamewire_core::codec::Choice;
use gamewire_core::{Error, Message, Result, message};

pub use self::object::*;
pub use self::rules::*;
use super::held::{CONTEXT, Held, Inner};
use crate::BmMessage;
use crate::broadcast::{Buffer, Parameter, WORD_BYTES};
use crate::field::BroadcastId;

/// The parameters of a broadcast message, in the layout of its id.
///
/// A member's bytes are the data of the message's one buffer. Only [`NetRuleSynchronize`] is the
/// parameters themselves.
#[message(little, id_type = BroadcastId)]
pub enum BroadcastBody {
    SendReplicaData(SendReplicaData) = 0x098,
    ReceiveReplicaData(ReceiveReplicaData) = 0x099,
    Connection(Connection) = 0x266,
    NetObjectCreate(NetObjectCreate) = 0x271,
    NetObjectDestroy(NetObjectDestroy) = 0x272,
    NetRuleSynchronize(NetRuleSynchronize) = 0x29c,
    StartRound(StartRound) = 0x384,
    Warmup(Warmup) = 0x385,
}

impl BmMessage {
    /// What its parameters say, if its id has a layout. For commands, see
    /// [`commands`](Self::commands).
    ///
    /// # Errors
    ///
    /// If the parameters do not fit that layout.
    pub fn body(&self) -> Result<Option<BroadcastBody>> {
        self.held_body()?.map(Held::decode).transpose()
    }

    /// The same message, with the id and the parameters of `body`.
    ///
    /// # Errors
    ///
    /// If the body does not encode.
    pub fn with_body(self, body: impl Into<BroadcastBody>) -> Result<Self> {
        let body = body.into();
        let (id, data) = (body.id(), body.to_bytes()?);
        let params = match id {
            NetRuleSynchronize::ID => {
                let words = data.chunks(WORD_BYTES).map(|word| Parameter::decode(word, CONTEXT));
                words.collect::<Result<_>>()?
            }
            _ => vec![Buffer { data }.into()],
        };
        Ok(Self { id, params, ..self })
    }

    pub(crate) fn held_body(&self) -> Result<Option<Held<'_, BroadcastBody>>> {
        let id = self.id.0.into();
        match (self.id, self.params.as_slice()) {
            _ if !BroadcastBody::has_layout(id) => Ok(None),
            (NetRuleSynchronize::ID, params) => {
                let mut bytes = Vec::new();
                params.iter().try_for_each(|parameter| parameter.write_to(&CONTEXT, &mut bytes))?;
                Ok(Held::new(id, bytes))
            }
            (_, [Parameter::Buffer(buffer)]) => Ok(Held::new(id, buffer.data.as_slice())),
            _ => Err(Error::invalid("this id takes one buffer, and nothing else")
                .in_field("params")
                .in_message("bm_message")),
        }
    }
}
