use gamewire::rf::field::{DirectionPart, Pitch, Velocity, VelocityPart, Weapon, Yaw};
use gamewire::rf::packet::*;
use gamewire::rf::{Direction, Packet, Vec3};

use crate::baseline::slice::{Slice, before_nul, windows_1252};

/// Decodes one packet, from its type on.
pub fn decode(bytes: &[u8], direction: Direction) -> Option<Packet> {
    let s = &mut Slice(bytes);
    let (kind, size, is_to_server) = (s.byte()?, short(s)?, direction == Direction::ToServer);
    if usize::from(size) != s.0.len() {
        return None;
    }
    Some(match kind {
        0x0c => {
            let ([player_id, team_only], text) = (s.array()?, before_nul(s.0)?);
            s.take(text.len() + 1)?;
            Packet::ChatLine(ChatLine {
                player_id,
                team_only,
                text: windows_1252(text),
                trailing: s.rest(),
            })
        }
        0x26 => {
            let mut objects = Vec::with_capacity(s.0.len() / 24);
            while let handle @ ..=0xffff_fffe = long(s)? {
                objects.push(object(handle, is_to_server, s)?);
            }
            Packet::ObjUpdate(ObjUpdate { objects, trailing: s.rest() })
        }
        0x28 => Packet::ItemApply(ItemApply {
            item_handle: long(s)?.into(),
            entity_handle: long(s)?.into(),
            weapon: Weapon(long(s)?.cast_signed()),
            clip_ammo: long(s)?.cast_signed(),
            reserve_ammo: long(s)?.cast_signed(),
            trailing: s.rest(),
        }),
        0x2e => Packet::Reload(Reload {
            entity_handle: long(s)?.into(),
            weapon: Weapon(long(s)?.cast_signed()),
            reserve_ammo: long(s)?.cast_signed(),
            clip_ammo: long(s)?.cast_signed(),
            trailing: s.rest(),
        }),
        0x30 => {
            let (weapon, flags) = (weapon(s)?, s.byte()?);
            Packet::WeaponFire(WeaponFire {
                weapon,
                flags: flags.into(),
                player_id: if is_to_server { None } else { Some(s.byte()?) },
                aim: if is_to_server || flags & 4 == 0 { Some(aim(s)?) } else { None },
                lag_samples: if is_to_server && flags & 2 != 0 {
                    Some(lag_samples(s)?)
                } else {
                    None
                },
                trailing: s.rest(),
            })
        }
        _ => return None,
    })
}

#[inline(always)]
fn object(handle: u32, is_to_server: bool, s: &mut Slice<'_>) -> Option<ObjectState> {
    let flags = s.byte()?;
    let vitals =
        |[health, armor, damage_directions]: [u8; 3]| Vitals { health, armor, damage_directions };
    Some(ObjectState {
        handle: handle.into(),
        flags: flags.into(),
        movement: if flags & 0x01 != 0 { Some(movement(s)?) } else { None },
        selected_weapon: if flags & 0x01 != 0 && is_to_server { Some(weapon(s)?) } else { None },
        powerup_flags: if flags & 0x80 != 0 { Some(s.byte()?.into()) } else { None },
        lag_samples: if flags & 0x08 != 0 { Some(lag_samples(s)?) } else { None },
        updates_received: if flags & 0x02 != 0 { Some(short(s)?) } else { None },
        weapon: if flags & 0x04 != 0 { Some(weapon(s)?) } else { None },
        vitals: if flags & 0x20 != 0 { Some(vitals(s.array()?)) } else { None },
    })
}

#[inline(always)]
fn movement(s: &mut Slice<'_>) -> Option<Movement> {
    let s = &mut Slice(s.take(22)?);
    let (tick, pos, pitch, yaw) = (short(s)?, vector(s)?, steps(s)?, steps(s)?);
    let [state_flags, x, y, speed] = s.array()?;
    let [dir_x, dir_y] = [x, y].map(|part| VelocityPart::from_steps(part.cast_signed().into()));
    let velocity = Velocity { dir_x, dir_y, speed: speed & 0x7f, z_negative: speed > 0x7f };
    let (pitch, yaw) = (Pitch::from_steps(pitch), Yaw::from_steps(yaw));
    Some(Movement { tick, pos, pitch, yaw, state_flags: state_flags.into(), velocity })
}

#[inline(always)]
fn aim(s: &mut Slice<'_>) -> Option<Aim> {
    let s = &mut Slice(s.take(18)?);
    let pos = vector(s)?;
    Some(Aim { pos, dir: [steps(s)?, steps(s)?, steps(s)?].map(DirectionPart::from_steps).into() })
}

#[inline(always)]
fn lag_samples(s: &mut Slice<'_>) -> Option<Vec<LagSample>> {
    let count = usize::from(s.byte()?);
    let sample = |&[player_id, low, high]: &[u8; 3]| LagSample {
        player_id,
        tick: u16::from_le_bytes([low, high]),
    };
    Some(s.take(count * 3)?.as_chunks().0.iter().map(sample).collect())
}

#[inline(always)]
fn vector(s: &mut Slice<'_>) -> Option<Vec3> {
    Some([long(s)?, long(s)?, long(s)?].map(f32::from_bits).into())
}

#[inline(always)]
fn weapon(s: &mut Slice<'_>) -> Option<Weapon> {
    Some(Weapon(s.byte()?.cast_signed().into()))
}

#[inline(always)]
fn steps(s: &mut Slice<'_>) -> Option<i32> {
    Some(short(s)?.cast_signed().into())
}

#[inline(always)]
fn short(s: &mut Slice<'_>) -> Option<u16> {
    s.array().map(u16::from_le_bytes)
}

#[inline(always)]
fn long(s: &mut Slice<'_>) -> Option<u32> {
    s.array().map(u32::from_le_bytes)
}
