//! WildStar's two movement batches, by hand on the bitter crate.

use bitter::{BitReader, LittleEndianReader as Reader};
use gamewire::gamewire_core::Fill;
use gamewire::nexus::command::*;
use gamewire::nexus::field::*;
use gamewire::nexus::packet::{ClientMovement, UnitMovement};
use gamewire::nexus::{Packet, Vec3};

/// Decodes a `client_movement` or a `unit_movement`.
#[inline]
pub fn decode(bytes: &[u8]) -> Option<Packet> {
    let r = &mut Reader::new(bytes);
    Some(match r.read_u16()? {
        0x0637 => {
            let (client_time, count) = (r.read_u32()?, r.read_u32()? as usize);
            let commands = list(r, count, 6, command)?;
            Packet::ClientMovement(ClientMovement { client_time, commands, fill: fill(r)? })
        }
        0x0638 => {
            let (unit_id, time, bits) = (r.read_u32()?, r.read_u32()?, r.read_bits(7)?);
            let (reset, server_moved) = (bits & 1 != 0, bits & 2 != 0);
            let commands = list(r, bits as usize >> 2, 6, command)?;
            Packet::UnitMovement(UnitMovement {
                unit_id,
                time,
                reset,
                server_moved,
                commands,
                fill: fill(r)?,
            })
        }
        _ => return None,
    })
}

#[inline(always)]
fn fill(r: &mut Reader<'_>) -> Option<Fill> {
    let bits = r.bits_remaining().filter(|&bits| bits < 8)?;
    Some(Fill(r.read_bits(bits as u32)? as u8))
}

#[inline(always)]
fn list<'a, T>(
    r: &mut Reader<'a>,
    count: usize,
    least_bits: usize,
    item: impl Fn(&mut Reader<'a>) -> Option<T>,
) -> Option<Vec<T>> {
    if !r.has_bits_remaining(count * least_bits) {
        return None;
    }
    let mut items = Vec::with_capacity(count);
    for _ in 0..count {
        items.push(item(r)?);
    }
    Some(items)
}

#[inline(always)]
fn vector(r: &mut Reader<'_>) -> Option<Vec3> {
    Some(Vec3 { x: r.read_f32()?, y: r.read_f32()?, z: r.read_f32()? })
}

#[inline(always)]
fn packed(r: &mut Reader<'_>) -> Option<PackedFloat> {
    r.read_u16().map(PackedFloat::from_bits)
}

#[inline(always)]
fn packed_vector(r: &mut Reader<'_>) -> Option<PackedVec3> {
    let bits = r.read_bits(48)?;
    let [x, y, z] = [0, 16, 32].map(|shift| PackedFloat::from_bits((bits >> shift) as u16));
    Some(Vec3 { x, y, z })
}

#[inline(always)]
fn command(r: &mut Reader<'_>) -> Option<Command> {
    Some(match r.read_bits(5)? {
        0 => Command::SetTime(SetTime { time: r.read_u32()? }),
        1 => Command::SetPlatform(SetPlatform { unit_id: r.read_u32()? }),
        2 => Command::SetPosition(SetPosition { position: vector(r)?, blend: r.read_bit()? }),
        3 => {
            let count = r.read_bits(10)? as usize;
            Command::SetPositionKeys(SetPositionKeys {
                times: list(r, count, 32, Reader::read_u32)?,
                positions: list(r, count, 96, vector)?,
                interpolation: Interpolation(r.read_bits(2)? as u8),
                offset: r.read_u32()?,
                blend: r.read_bit()?,
            })
        }
        4 => {
            let count = r.read_bits(10)? as usize;
            Command::SetPositionPath(SetPositionPath {
                positions: list(r, count, 96, vector)?,
                speed: packed(r)?,
                spline_type: SplineType(r.read_bits(2)? as u8),
                spline_mode: SplineMode(r.read_bits(4)? as u8),
                offset: r.read_u32()?,
                blend: r.read_bit()?,
            })
        }
        5 => Command::SetPositionSpline(SetPositionSpline {
            spline_id: r.read_u32()?,
            speed: r.read_f32()?,
            spline_position: r.read_f32()?,
            formation: packed_vector(r)?,
            spline_mode: SplineMode(r.read_bits(4)? as u8),
            offset: r.read_u32()?,
            blend: r.read_bit()?,
            is_continuing: r.read_bit()?,
            adjust_speed_to_length: r.read_bit()?,
        }),
        6 => {
            let count = r.read_bits(10)? as usize;
            Command::SetPositionMultiSpline(SetPositionMultiSpline {
                spline_ids: list(r, count, 32, Reader::read_u32)?,
                speed: packed(r)?,
                spline_position: r.read_f32()?,
                takeoff_height: r.read_f32()?,
                landing_height: r.read_f32()?,
                formation: packed_vector(r)?,
                spline_mode: SplineMode(r.read_bits(4)? as u8),
                offset: r.read_u32()?,
                flags: r.read_u32()?,
                blend: r.read_bit()?,
                is_continuing: r.read_bit()?,
            })
        }
        7 => Command::SetPositionProjectile(SetPositionProjectile {
            target_position: vector(r)?,
            start_position: vector(r)?,
            flight_time: r.read_u32()?,
            gravity: r.read_f32()?,
            offset: r.read_u32()?,
            blend: r.read_bit()?,
        }),
        8 => {
            Command::SetVelocity(SetVelocity { velocity: packed_vector(r)?, blend: r.read_bit()? })
        }
        9 => {
            let count = r.read_bits(10)? as usize;
            Command::SetVelocityKeys(SetVelocityKeys {
                times: list(r, count, 32, Reader::read_u32)?,
                velocities: list(r, count, 48, packed_vector)?,
                interpolation: Interpolation(r.read_bits(2)? as u8),
                offset: r.read_u32()?,
                blend: r.read_bit()?,
            })
        }
        10 => Command::SetVelocityDefaults(SetVelocityDefaults { blend: r.read_bit()? }),
        11 => Command::SetMove(SetMove {
            commanded_velocity: packed_vector(r)?,
            blend: r.read_bit()?,
        }),
        12 => {
            let count = r.read_bits(10)? as usize;
            Command::SetMoveKeys(SetMoveKeys {
                times: list(r, count, 32, Reader::read_u32)?,
                commanded_velocities: list(r, count, 48, packed_vector)?,
                interpolation: Interpolation(r.read_bits(2)? as u8),
                offset: r.read_u32()?,
                blend: r.read_bit()?,
            })
        }
        13 => Command::SetMoveDefaults(SetMoveDefaults { blend: r.read_bit()? }),
        14 => Command::SetRotation(SetRotation { rotation: vector(r)?, blend: r.read_bit()? }),
        15 => {
            let count = r.read_bits(10)? as usize;
            Command::SetRotationKeys(SetRotationKeys {
                times: list(r, count, 32, Reader::read_u32)?,
                rotations: list(r, count, 96, vector)?,
                interpolation: Interpolation(r.read_bits(2)? as u8),
                offset: r.read_u32()?,
                blend: r.read_bit()?,
            })
        }
        16 => Command::SetRotationSpline(SetRotationSpline {
            spline_id: r.read_u32()?,
            speed: packed(r)?,
            spline_position: r.read_f32()?,
            spline_mode: SplineMode(r.read_bits(4)? as u8),
            offset: r.read_u32()?,
            blend: r.read_bit()?,
            adjust_speed_to_length: r.read_bit()?,
        }),
        17 => {
            let count = r.read_bits(10)? as usize;
            Command::SetRotationMultiSpline(SetRotationMultiSpline {
                spline_ids: list(r, count, 32, Reader::read_u32)?,
                speed: packed(r)?,
                spline_position: r.read_f32()?,
                takeoff_height: r.read_f32()?,
                landing_height: r.read_f32()?,
                spline_mode: SplineMode(r.read_bits(4)? as u8),
                offset: r.read_u32()?,
                flags: r.read_u32()?,
                blend: r.read_bit()?,
            })
        }
        18 => Command::SetRotationFaceUnit(SetRotationFaceUnit {
            unit_id: r.read_u32()?,
            blend: r.read_bit()?,
        }),
        19 => Command::SetRotationFacePosition(SetRotationFacePosition {
            position: vector(r)?,
            blend: r.read_bit()?,
        }),
        20 => Command::SetRotationSpin(SetRotationSpin {
            rotation: vector(r)?,
            duration: r.read_u32()?,
            spin_rate: packed(r)?,
            offset: r.read_u32()?,
            blend: r.read_bit()?,
        }),
        21 => Command::SetRotationDefaults(SetRotationDefaults { blend: r.read_bit()? }),
        22 => Command::SetScale(SetScale { scale: packed(r)?, blend: r.read_bit()? }),
        23 => {
            let count = r.read_bits(8)? as usize;
            Command::SetScaleKeys(SetScaleKeys {
                times: list(r, count, 32, Reader::read_u32)?,
                scales: list(r, count, 16, packed)?,
                interpolation: Interpolation(r.read_bits(2)? as u8),
                offset: r.read_u32()?,
                blend: r.read_bit()?,
            })
        }
        24 => Command::SetState(SetState { state: State(r.read_u32()?) }),
        25 => {
            let count = r.read_bits(8)? as usize;
            Command::SetStateKeys(SetStateKeys {
                times: list(r, count, 32, Reader::read_u32)?,
                states: list(r, count, 32, |r| r.read_u32().map(State))?,
                offset: r.read_u32()?,
            })
        }
        26 => Command::SetStateDefault(SetStateDefault { strafe: r.read_bit()? }),
        27 => Command::SetMode(SetMode { mode: Mode(r.read_u32()?) }),
        28 => {
            let count = r.read_bits(8)? as usize;
            Command::SetModeKeys(SetModeKeys {
                times: list(r, count, 32, Reader::read_u32)?,
                modes: list(r, count, 32, |r| r.read_u32().map(Mode))?,
                offset: r.read_u32()?,
            })
        }
        29 => Command::SetModeDefault(SetModeDefault { unused: r.read_bit()? }),
        _ => return None,
    })
}
