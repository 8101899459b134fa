//! Tries a layout of one's own on a command whose payload is not known.
//!
//! The layout and the bytes are made up: nobody has published what `teleport` holds.

use gamewire_gro::field::{CommandId, Position};
// The output of `#[message]` names `gamewire_core`, so that has to be in scope.
use gamewire_gro::gamewire_core;
use gamewire_gro::{BitBuffer, BitMessage, Command, Direction, Message, Result, message};

/// A guess at the payload of `teleport`.
#[message(Lsb0)]
struct Teleport {
    position: Position,
    #[wire(bits = 9)]
    heading: u16,
    keeps_stance: bool,
}

/// The `data` of a broadcast message's buffer, as `gamewire dissect` shows it.
const DATA: [u8; 16] =
    [0x07, 0x02, 0, 0, 0, 0x08, 0x14, 0x73, 0x0f, 0xc0, 0xd4, 0x91, 0x23, 0x3d, 0x87, 0x01];

fn main() -> Result<()> {
    for command in BitBuffer::decode(&DATA, Direction::ToClient)?.commands {
        if let Command::Unknown(unknown) = command
            && unknown.id == CommandId::TELEPORT
        {
            // A guess that needs more bits or leaves some over is an error that says where.
            let teleport = Teleport::decode_bits(&unknown.rest, Direction::ToClient)?;
            println!("{} bits: {teleport:?}", unknown.rest.len());
        }
    }
    Ok(())
}
