use gamewire::rf::field::Weapon;
use gamewire::rf::packet::{Aim, LagSample, Movement, ObjectState};
use gamewire::rf::{Direction, Packet, Vec3};

use crate::baseline::append::{put, rest, windows_1252};

/// Appends one packet, unless a value does not fit its field or the flags.
pub fn encode(packet: &Packet, direction: Direction, out: &mut Vec<u8>) -> Option<()> {
    let (start, is_to_server) = (out.len(), direction == Direction::ToServer);
    let trailing = match packet {
        Packet::ChatLine(it) => {
            put!(out: [0x0c, 0, 0, it.player_id, it.team_only]);
            windows_1252(&it.text, out)?;
            out.push(0);
            &it.trailing
        }
        Packet::ObjUpdate(it) => {
            put!(out: [0x26, 0, 0]);
            for each in &it.objects {
                object(each, is_to_server, out)?;
            }
            put!(out: [0xff; 4]);
            &it.trailing
        }
        Packet::ItemApply(it) => {
            put!(out:
                [0x28, 0, 0],
                it.item_handle.0.to_le_bytes(),
                it.entity_handle.0.to_le_bytes(),
                it.weapon.0.to_le_bytes(),
                it.clip_ammo.to_le_bytes(),
                it.reserve_ammo.to_le_bytes(),
            );
            &it.trailing
        }
        Packet::Reload(it) => {
            put!(out:
                [0x2e, 0, 0],
                it.entity_handle.0.to_le_bytes(),
                it.weapon.0.to_le_bytes(),
                it.reserve_ammo.to_le_bytes(),
                it.clip_ammo.to_le_bytes(),
            );
            &it.trailing
        }
        Packet::WeaponFire(it) => {
            let flags = it.flags.bits();
            put!(out: [0x30, 0, 0, weapon(it.weapon)?, flags]);
            if let Some(&player_id) = given_if(!is_to_server, &it.player_id)? {
                out.push(player_id);
            }
            if let Some(it) = given_if(is_to_server || flags & 4 == 0, &it.aim)? {
                aim(it, out)?;
            }
            if let Some(samples) = given_if(is_to_server && flags & 2 != 0, &it.lag_samples)? {
                lag_samples(samples, out)?;
            }
            &it.trailing
        }
        _ => return None,
    };
    rest(trailing, out);
    let size = u16::try_from(out.len() - start - 3).ok()?;
    out[start + 1..start + 3].copy_from_slice(&size.to_le_bytes());
    Some(())
}

#[inline(always)]
fn object(it: &ObjectState, is_to_server: bool, out: &mut Vec<u8>) -> Option<()> {
    let (handle @ ..=0xffff_fffe, flags) = (it.handle.0, it.flags.bits()) else { return None };
    put!(out: handle.to_le_bytes(), [flags]);
    if let Some(it) = given_if(flags & 0x01 != 0, &it.movement)? {
        movement(it, out)?;
    }
    if let Some(&selected) = given_if(flags & 0x01 != 0 && is_to_server, &it.selected_weapon)? {
        out.push(weapon(selected)?);
    }
    if let Some(powerups) = given_if(flags & 0x80 != 0, &it.powerup_flags)? {
        out.push(powerups.bits());
    }
    if let Some(samples) = given_if(flags & 0x08 != 0, &it.lag_samples)? {
        lag_samples(samples, out)?;
    }
    if let Some(count) = given_if(flags & 0x02 != 0, &it.updates_received)? {
        put!(out: count.to_le_bytes());
    }
    if let Some(&held) = given_if(flags & 0x04 != 0, &it.weapon)? {
        out.push(weapon(held)?);
    }
    if let Some(it) = given_if(flags & 0x20 != 0, &it.vitals)? {
        put!(out: [it.health, it.armor, it.damage_directions]);
    }
    Some(())
}

#[inline(always)]
fn movement(it: &Movement, out: &mut Vec<u8>) -> Option<()> {
    let velocity = it.velocity;
    let speed @ ..0x80 = velocity.speed else { return None };
    put!(out:
        it.tick.to_le_bytes(),
        vector(it.pos),
        short(it.pitch.steps())?,
        short(it.yaw.steps())?,
        [it.state_flags.bits(), byte(velocity.dir_x.steps())?, byte(velocity.dir_y.steps())?],
        [speed | u8::from(velocity.z_negative) << 7],
    );
    Some(())
}

#[inline(always)]
fn aim(Aim { pos, dir }: &Aim, out: &mut Vec<u8>) -> Option<()> {
    put!(out: vector(*pos), short(dir.x.steps())?, short(dir.y.steps())?, short(dir.z.steps())?);
    Some(())
}

#[inline(always)]
fn lag_samples(samples: &[LagSample], out: &mut Vec<u8>) -> Option<()> {
    out.push(samples.len().try_into().ok()?);
    for sample in samples {
        put!(out: [sample.player_id], sample.tick.to_le_bytes());
    }
    Some(())
}

/// The field, if it is there exactly when it is `wanted`.
#[inline(always)]
fn given_if<T>(wanted: bool, field: &Option<T>) -> Option<Option<&T>> {
    (field.is_some() == wanted).then_some(field.as_ref())
}

#[inline(always)]
fn vector(Vec3 { x, y, z }: Vec3) -> [u8; 12] {
    let mut bytes = [0; 12];
    bytes.copy_from_slice([x.to_le_bytes(), y.to_le_bytes(), z.to_le_bytes()].as_flattened());
    bytes
}

#[inline(always)]
fn weapon(weapon: Weapon) -> Option<u8> {
    byte(weapon.0)
}

#[inline(always)]
fn byte(value: i32) -> Option<u8> {
    i8::try_from(value).ok().map(i8::cast_unsigned)
}

#[inline(always)]
fn short(value: i32) -> Option<[u8; 2]> {
    i16::try_from(value).ok().map(i16::to_le_bytes)
}
