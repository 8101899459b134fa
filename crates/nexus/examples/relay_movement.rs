//! Splits a client's movement into the messages that other clients get.

use gamewire_nexus::command::{SetPosition, SetScale};
use gamewire_nexus::packet::ClientMovement;
use gamewire_nexus::{Command, Direction, Message, Packet, Result, Vec3};

fn main() -> Result<()> {
    let received = what_a_client_sends()?;

    if let Packet::ClientMovement(movement) = Packet::decode(&received, Direction::ToServer)? {
        let (unit_id, server_time) = (4711, 90_000);
        for part in movement.relayed(unit_id, server_time) {
            let commands = part.commands.len();
            let bytes = Packet::from(part).encode(Direction::ToClient)?;
            println!("unit_movement: {commands} commands in {} bytes", bytes.len());
        }
    }
    Ok(())
}

/// More commands than one `unit_movement` holds.
fn what_a_client_sends() -> Result<Vec<u8>> {
    let steps =
        (0..40_u8).map(|x| SetPosition { position: Vec3::new(x.into(), 0.0, 5.0), blend: true });
    let mut commands: Vec<Command> = steps.map(Command::from).collect();
    commands.push(SetScale { scale: 1.5.into(), blend: false }.into());
    let movement = ClientMovement { client_time: 1000, commands, ..Default::default() };
    Packet::from(movement).encode(Direction::ToServer)
}
