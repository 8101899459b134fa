//! Builds a command, routes it, and wraps it in a broadcast message.

use gamewire_gro::command::DamageGivenFeedback;
use gamewire_gro::field::{BodyPart, Position, Target};
use gamewire_gro::routing::{EntityFlags, route};
use gamewire_gro::{BitBuffer, BmMessage, Direction, Message, Result};

fn main() -> Result<()> {
    let (shooter, victim) = (2, 3);
    let command = DamageGivenFeedback {
        target: Target::MASTER,
        impact: Position::new(12.5, -40.0, 1.7),
        body_part: BodyPart::HEAD,
        damage: 75,
        victim_handle: victim,
        headshot: true,
        ..Default::default()
    };

    // This is the server's copy of the shooter's pawn. Its player's copy is the master.
    let route = route(command.target, EntityFlags::SERVER);
    println!("runs here: {}", route.runs_here);

    if let Some(destination) = route.sent_to {
        let message = BmMessage::entity_command(&BitBuffer::new(shooter, command))?;
        println!("to {destination:?}: {:02x?}", message.encode(Direction::ToClient)?);
    }
    Ok(())
}
