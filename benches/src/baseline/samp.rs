//! SA-MP's on-foot sync from a client, with `from_le_bytes`.

use gamewire::samp::packet::client::OnfootSync;
use gamewire::samp::{Bits, ClientPacket, Quat, Vec3};

/// Decodes one packet, from its id on.
#[inline(always)]
pub fn decode(packet: &[u8]) -> Option<ClientPacket> {
    let [OnfootSync::ID, body @ ..] = packet else { return None };
    let body: &[u8; 68] = body.try_into().ok()?;
    let short = |at: usize| u16::from_le_bytes([body[at], body[at + 1]]);
    let float =
        |at: usize| f32::from_le_bytes([body[at], body[at + 1], body[at + 2], body[at + 3]]);
    let vector = |at: usize| Vec3 { x: float(at), y: float(at + 4), z: float(at + 8) };
    Some(ClientPacket::OnfootSync(OnfootSync {
        left_right: short(0).cast_signed(),
        up_down: short(2).cast_signed(),
        keys: short(4).into(),
        position: vector(6),
        rotation: Quat { w: float(18), x: float(22), y: float(26), z: float(30) },
        health: body[34],
        armour: body[35],
        additional_key: (body[36] >> 6).into(),
        weapon_id: gamewire::samp::field::Weapon((body[36] & 0x3f).into()),
        special_action: body[37].into(),
        velocity: vector(38),
        surfing_offset: vector(50),
        surfing_id: short(62),
        animation_id: short(64),
        animation_flags: short(66).into(),
        trailing: Bits::default(),
    }))
}
