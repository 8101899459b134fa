//! The bodies of the messages.

mod greeting;
mod login;
mod movement;

use gamewire_core::{Bytes, message};

pub use self::greeting::*;
pub use self::login::*;
pub use self::movement::*;
use crate::opcode_name;

/// A plain message: its opcode and its body. Each has one layout, whichever way it travels.
///
/// A message whose layout is of a later [`Edition`](crate::Edition) is [`Unknown`] until that is asked for:
///
/// ```
/// use gamewire_nexus::packet::ClientHelloAuth;
/// use gamewire_nexus::{Context, Direction::ToServer, Edition, Message, Packet};
///
/// let bytes = Packet::from(ClientHelloAuth::default()).encode(ToServer)?;
/// assert!(matches!(Packet::decode(&bytes, ToServer)?, Packet::Unknown(_)));
///
/// let context = Context::new(ToServer).with_edition(Edition::V2);
/// assert!(matches!(Packet::decode(&bytes, context)?, Packet::ClientHelloAuth(_)));
/// # Ok::<(), gamewire_nexus::Error>(())
/// ```
#[message(Lsb0, id_bits = 16, id_name = opcode, id_type = u16)]
pub enum Packet {
    Ping(Ping) = 0x0000,
    PingAnswer(PingAnswer) = 0x0001,
    ServerHello(ServerHello) = 0x0003,
    MovementInterval(MovementInterval) = 0x0070,
    Dash(Dash) = 0x00de,
    FallingDamage(FallingDamage) = 0x00fb,
    RapidTransportCast(RapidTransportCast) = 0x0141,
    KnockdownDash(KnockdownDash) = 0x015c,
    VehicleDisembark(VehicleDisembark) = 0x01af,
    RealmHandoff(RealmHandoff) = 0x03db,
    WorldHello(WorldHello) = 0x058f,
    MovementControlReceipt(MovementControlReceipt) = 0x0635,
    MovementControl(MovementControl) = 0x0636,
    ClientMovement(ClientMovement) = 0x0637,
    UnitMovement(UnitMovement) = 0x0638,
    MovementControlEnd(MovementControlEnd) = 0x0639,
    ZoneChange(ZoneChange) = 0x063a,
    Unknown(Unknown) = _,
    #[wire(since = 2)]
    ClientHelloAuth(ClientHelloAuth) = 0x0592,
}

/// A message with no known layout. Its record has the opcode's name, if that has one.
#[message(Lsb0, name_by = |message: &Self| opcode_name(message.opcode).unwrap_or("unknown"))]
pub struct Unknown {
    /// The opcode.
    #[wire(id)]
    pub opcode: u16,
    /// All that follows it.
    pub body: Bytes,
}
