//! Taking the buffers of a reported message back, so that the next one need not allocate.

use gamewire_core::__private::spare;

use crate::broadcast::{Parameter, keep_list};
use crate::{Broadcast, Command, DoMessage, Item, Rmc};

/// Gives back the bytes of the messages that a match or a lobby keeps sending.
pub(super) fn recycle(item: Item) {
    let bytes = match item {
        Item::PrudpPacket(packet) => {
            spare::give_back(packet.zlib.0);
            packet.payload
        }
        Item::DoMessage(DoMessage::DoUpdate(it)) => it.data,
        Item::DoMessage(DoMessage::DoAction(it)) => it.data,
        Item::DoMessage(DoMessage::DoRmcCall(it)) => it.arguments,
        Item::DoMessage(DoMessage::DoRmcResponse(it)) => it.data,
        Item::DoMessage(DoMessage::DoCreateDuplica(it)) => it.data,
        Item::DoMessage(DoMessage::Unknown(it)) => it.data,
        Item::Broadcast(Broadcast::BmMessage(mut message)) => {
            spare::give_back(message.trailer.0);
            for parameter in message.params.drain(..).rev() {
                match parameter {
                    Parameter::Buffer(it) => spare::give_back(it.data.0),
                    Parameter::Unknown(it) => spare::give_back(it.data.0),
                    Parameter::Word(_) => {}
                }
            }
            return keep_list(message.params);
        }
        Item::Broadcast(Broadcast::Unknown(message)) => {
            spare::give_back(message.trailer.0);
            message.data
        }
        Item::Command(Command::HasHitATarget(it)) => it.rest.into_bytes(),
        Item::Command(Command::Unknown(it)) => it.rest.into_bytes(),
        Item::TrailingBits(it) => it.rest.into_bytes(),
        Item::Rmc(Rmc::RmcRequest(it)) => it.arguments,
        Item::Rmc(Rmc::RmcResponse(it)) => it.data,
        _ => return,
    };
    spare::give_back(bytes.0);
}
