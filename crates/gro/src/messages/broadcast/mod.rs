//! Broadcast messages (BM): what a [`DoRmcCall`](crate::do_message::DoRmcCall) hands to the game's
//! message broker.
//!
//! Their two lengths are little-endian, and the body is big-endian.

mod parameter;

use gamewire_core::{Bytes, Context, Error, Message, Result, message};

pub use self::parameter::{Buffer, Parameter, Unknown, Word};
use self::parameter::{Filling, size_of_all};
pub(crate) use self::parameter::{WORD_BYTES, keep_list};
use crate::BitBuffer;
use crate::field::BroadcastId;

const BROKER_TYPE_OFFSET: usize = 4;
/// The shortest body: a broker type and an id.
const LEAST_BODY: usize = 3;

/// The arguments of `process_message`, whatever their broker type.
#[message(big, id_type = u8, id_bits = 8, id_at = 32, cut_short = "bm_message")]
pub enum Broadcast {
    BmMessage(BmMessage) = 0x0a,
    Unknown(BmUnknown) = _,
}

/// A message for the game's own code: an id and its parameters.
#[message(big)]
#[doc(alias = "BM_Message")]
pub struct BmMessage {
    #[br(temp)]
    #[bw(try_calc = outer_length_of(LEAST_BODY + size_of_all(params)))]
    #[brw(little)]
    outer_length: u16,
    #[br(
        temp,
        assert(lengths_agree(outer_length, body_length), "3 or more, and `outer_length` - 2")
    )]
    #[bw(calc = outer_length - 2)]
    #[brw(little)]
    body_length: u16,
    #[br(temp, assert(broker_type == BmMessage::ID, "10, as any other makes a `bm_unknown`"))]
    #[bw(calc = BmMessage::ID)]
    broker_type: u8,
    /// What it says.
    pub id: BroadcastId,
    /// The values that go with this id.
    #[wire(with = Filling(usize::from(body_length).saturating_sub(LEAST_BODY)))]
    pub params: Vec<Parameter>,
    /// Not known. Emulators write four zeros, and read none.
    #[wire(default = [0; 4].into())]
    pub trailer: Bytes,
}

/// A message of another broker type, whose layout is not known.
#[message(big)]
pub struct BmUnknown {
    #[br(temp)]
    #[bw(try_calc = outer_length_of(1 + data.len()))]
    #[brw(little)]
    outer_length: u16,
    #[br(
        temp,
        assert(lengths_agree(outer_length, body_length), "3 or more, and `outer_length` - 2")
    )]
    #[bw(calc = outer_length - 2)]
    #[brw(little)]
    body_length: u16,
    /// The broker type.
    #[wire(id)]
    pub broker_type: u8,
    /// The rest of the body: two bytes or more.
    #[br(count = body_length.saturating_sub(1))]
    pub data: Bytes,
    /// What follows the body.
    pub trailer: Bytes,
}

/// The outer length counts the body and the body's own length.
fn outer_length_of(body: usize) -> Result<u16> {
    let too_long = |_| Error::out_of_range(format_args!("a body of {body} bytes"), "at most 65533");
    u16::try_from(body + 2).map_err(too_long)
}

fn lengths_agree(outer: u16, body: u16) -> bool {
    usize::from(body) >= LEAST_BODY && outer.checked_sub(2) == Some(body)
}

impl BmMessage {
    /// The message that carries commands to an entity.
    ///
    /// # Errors
    ///
    /// If the buffer does not encode.
    pub fn entity_command(buffer: &BitBuffer) -> Result<Self> {
        let params = vec![buffer.to_parameter()?];
        Ok(Self { id: BroadcastId::ENTITY_COMMAND, params, ..Self::default() })
    }

    /// The commands that it carries, if its id is one that does.
    ///
    /// For [`SEQUENCE_CAST`](BroadcastId::SEQUENCE_CAST) and
    /// [`ANIMATION_EVENT`](BroadcastId::ANIMATION_EVENT) that is a guess, made if the bits fit.
    ///
    /// # Errors
    ///
    /// If it is an [`ENTITY_COMMAND`](BroadcastId::ENTITY_COMMAND) whose first parameter is missing
    /// or holds no commands.
    pub fn commands(&self) -> Result<Option<BitBuffer>> {
        self.command_data()?.map(|data| BitBuffer::decode(data, Context::ANY)).transpose()
    }

    /// The data of the buffer that is taken to hold commands.
    pub(crate) fn command_data(&self) -> Result<Option<&[u8]>> {
        let data = self.params.first().and_then(Parameter::buffer);
        match self.id {
            BroadcastId::ENTITY_COMMAND if data.is_none() => {
                let error = Error::invalid("an `entity_command` has to start with a buffer");
                let start = (BROKER_TYPE_OFFSET + LEAST_BODY) * 8;
                Err(error.at(start).in_field("params").in_message("bm_message"))
            }
            BroadcastId::ENTITY_COMMAND => Ok(data),
            BroadcastId::SEQUENCE_CAST | BroadcastId::ANIMATION_EVENT => {
                Ok(data.filter(|data| BitBuffer::decode(data, Context::ANY).is_ok()))
            }
            _ => Ok(None),
        }
    }
}
