use bitter::{BitReader, LittleEndianReader as Reader};
use gamewire::gamewire_core::Fill;
use gamewire::nexus::command::*;
use gamewire::nexus::field::*;
use gamewire::nexus::packet::{ClientMovement, UnitMovement};
use gamewire::nexus::{Packet, Vec3};

/// Zeros after the input: more than any command has outside its lists, and a word for the refill.
const PADDING_BYTES: usize = 64;

/// A macro, since a function that is passed to another is not always compiled into it.
macro_rules! list {
    ($reader:ident, $count:expr, $least_bits:expr, $item:expr) => {{
        require($reader, $count * $least_bits)?;
        let mut items = Vec::with_capacity($count);
        for _ in 0..$count {
            items.push($item);
        }
        items
    }};
}

/// The input as [`decode`] needs it. A server would receive into a buffer with this room to spare.
pub fn padded(bytes: &[u8]) -> Vec<u8> {
    [bytes, &[0; PADDING_BYTES]].concat()
}

/// Decodes a `client_movement` or a `unit_movement` that is [`padded`].
///
/// It uses bitter's manual mode, so that a field needs no check and no refill takes the slow way at
/// the end of the input. That beats bitter's checked reads.
#[inline]
pub fn decode(padded: &[u8]) -> Option<Packet> {
    let r = &mut Reader::new(padded);
    Some(match refilled(r, 16) {
        0x0637 => {
            let (client_time, count) = (word(r), word(r) as usize);
            let commands = list!(r, count, 6, command(r)?);
            Packet::ClientMovement(ClientMovement { client_time, commands, fill: fill(r)? })
        }
        0x0638 => {
            let (unit_id, time, bits) = (word(r), word(r), take(r, 7));
            let (reset, server_moved) = (bits & 1 != 0, bits & 2 != 0);
            let commands = list!(r, bits as usize >> 2, 6, command(r)?);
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

/// Fails unless `bits` of the input are left, and so also once reading has run into the padding.
#[inline(always)]
fn require(r: &Reader<'_>, bits: usize) -> Option<()> {
    let left = r.unbuffered_bytes_remaining() * 8 + r.lookahead_bits() as usize;
    (left >= bits + PADDING_BYTES * 8).then_some(())
}

#[inline(always)]
fn fill(r: &mut Reader<'_>) -> Option<Fill> {
    let bits = r.bits_remaining()?.checked_sub(PADDING_BYTES * 8).filter(|&bits| bits < 8)?;
    Some(Fill(refilled(r, bits as u32) as u8))
}

/// For the short fields, which always fit in what the last refill left of its 56 bits.
#[inline(always)]
fn take(r: &mut Reader<'_>, bits: u32) -> u64 {
    let value = r.peek(bits);
    r.consume(bits);
    value
}

#[inline(always)]
fn refilled(r: &mut Reader<'_>, bits: u32) -> u64 {
    r.refill_lookahead();
    take(r, bits)
}

#[inline(always)]
fn flag(r: &mut Reader<'_>) -> bool {
    take(r, 1) != 0
}

#[inline(always)]
fn word(r: &mut Reader<'_>) -> u32 {
    refilled(r, 32) as u32
}

#[inline(always)]
fn float(r: &mut Reader<'_>) -> f32 {
    f32::from_bits(word(r))
}

#[inline(always)]
fn vector(r: &mut Reader<'_>) -> Vec3 {
    Vec3 { x: float(r), y: float(r), z: float(r) }
}

#[inline(always)]
fn packed(r: &mut Reader<'_>) -> PackedFloat {
    PackedFloat::from_bits(refilled(r, 16) as u16)
}

#[inline(always)]
fn packed_vector(r: &mut Reader<'_>) -> PackedVec3 {
    let bits = refilled(r, 48);
    let [x, y, z] = [0, 16, 32].map(|shift| PackedFloat::from_bits((bits >> shift) as u16));
    Vec3 { x, y, z }
}

#[inline(always)]
fn command(r: &mut Reader<'_>) -> Option<Command> {
    require(r, 6)?;
    Some(match refilled(r, 5) {
        0 => Command::SetTime(SetTime { time: word(r) }),
        1 => Command::SetPlatform(SetPlatform { unit_id: word(r) }),
        2 => Command::SetPosition(SetPosition { position: vector(r), blend: flag(r) }),
        3 => {
            let count = take(r, 10) as usize;
            Command::SetPositionKeys(SetPositionKeys {
                times: list!(r, count, 32, word(r)),
                positions: list!(r, count, 96, vector(r)),
                interpolation: Interpolation(take(r, 2) as u8),
                offset: word(r),
                blend: flag(r),
            })
        }
        4 => {
            let count = take(r, 10) as usize;
            Command::SetPositionPath(SetPositionPath {
                positions: list!(r, count, 96, vector(r)),
                speed: packed(r),
                spline_type: SplineType(take(r, 2) as u8),
                spline_mode: SplineMode(take(r, 4) as u8),
                offset: word(r),
                blend: flag(r),
            })
        }
        5 => Command::SetPositionSpline(SetPositionSpline {
            spline_id: word(r),
            speed: float(r),
            spline_position: float(r),
            formation: packed_vector(r),
            spline_mode: SplineMode(take(r, 4) as u8),
            offset: word(r),
            blend: flag(r),
            is_continuing: flag(r),
            adjust_speed_to_length: flag(r),
        }),
        6 => {
            let count = take(r, 10) as usize;
            Command::SetPositionMultiSpline(SetPositionMultiSpline {
                spline_ids: list!(r, count, 32, word(r)),
                speed: packed(r),
                spline_position: float(r),
                takeoff_height: float(r),
                landing_height: float(r),
                formation: packed_vector(r),
                spline_mode: SplineMode(take(r, 4) as u8),
                offset: word(r),
                flags: word(r),
                blend: flag(r),
                is_continuing: flag(r),
            })
        }
        7 => Command::SetPositionProjectile(SetPositionProjectile {
            target_position: vector(r),
            start_position: vector(r),
            flight_time: word(r),
            gravity: float(r),
            offset: word(r),
            blend: flag(r),
        }),
        8 => Command::SetVelocity(SetVelocity { velocity: packed_vector(r), blend: flag(r) }),
        9 => {
            let count = take(r, 10) as usize;
            Command::SetVelocityKeys(SetVelocityKeys {
                times: list!(r, count, 32, word(r)),
                velocities: list!(r, count, 48, packed_vector(r)),
                interpolation: Interpolation(take(r, 2) as u8),
                offset: word(r),
                blend: flag(r),
            })
        }
        10 => Command::SetVelocityDefaults(SetVelocityDefaults { blend: flag(r) }),
        11 => Command::SetMove(SetMove { commanded_velocity: packed_vector(r), blend: flag(r) }),
        12 => {
            let count = take(r, 10) as usize;
            Command::SetMoveKeys(SetMoveKeys {
                times: list!(r, count, 32, word(r)),
                commanded_velocities: list!(r, count, 48, packed_vector(r)),
                interpolation: Interpolation(take(r, 2) as u8),
                offset: word(r),
                blend: flag(r),
            })
        }
        13 => Command::SetMoveDefaults(SetMoveDefaults { blend: flag(r) }),
        14 => Command::SetRotation(SetRotation { rotation: vector(r), blend: flag(r) }),
        15 => {
            let count = take(r, 10) as usize;
            Command::SetRotationKeys(SetRotationKeys {
                times: list!(r, count, 32, word(r)),
                rotations: list!(r, count, 96, vector(r)),
                interpolation: Interpolation(take(r, 2) as u8),
                offset: word(r),
                blend: flag(r),
            })
        }
        16 => Command::SetRotationSpline(SetRotationSpline {
            spline_id: word(r),
            speed: packed(r),
            spline_position: float(r),
            spline_mode: SplineMode(take(r, 4) as u8),
            offset: word(r),
            blend: flag(r),
            adjust_speed_to_length: flag(r),
        }),
        17 => {
            let count = take(r, 10) as usize;
            Command::SetRotationMultiSpline(SetRotationMultiSpline {
                spline_ids: list!(r, count, 32, word(r)),
                speed: packed(r),
                spline_position: float(r),
                takeoff_height: float(r),
                landing_height: float(r),
                spline_mode: SplineMode(take(r, 4) as u8),
                offset: word(r),
                flags: word(r),
                blend: flag(r),
            })
        }
        18 => {
            Command::SetRotationFaceUnit(SetRotationFaceUnit { unit_id: word(r), blend: flag(r) })
        }
        19 => Command::SetRotationFacePosition(SetRotationFacePosition {
            position: vector(r),
            blend: flag(r),
        }),
        20 => Command::SetRotationSpin(SetRotationSpin {
            rotation: vector(r),
            duration: word(r),
            spin_rate: packed(r),
            offset: word(r),
            blend: flag(r),
        }),
        21 => Command::SetRotationDefaults(SetRotationDefaults { blend: flag(r) }),
        22 => Command::SetScale(SetScale { scale: packed(r), blend: flag(r) }),
        23 => {
            let count = take(r, 8) as usize;
            Command::SetScaleKeys(SetScaleKeys {
                times: list!(r, count, 32, word(r)),
                scales: list!(r, count, 16, packed(r)),
                interpolation: Interpolation(take(r, 2) as u8),
                offset: word(r),
                blend: flag(r),
            })
        }
        24 => Command::SetState(SetState { state: State(word(r)) }),
        25 => {
            let count = take(r, 8) as usize;
            Command::SetStateKeys(SetStateKeys {
                times: list!(r, count, 32, word(r)),
                states: list!(r, count, 32, State(word(r))),
                offset: word(r),
            })
        }
        26 => Command::SetStateDefault(SetStateDefault { strafe: flag(r) }),
        27 => Command::SetMode(SetMode { mode: Mode(word(r)) }),
        28 => {
            let count = take(r, 8) as usize;
            Command::SetModeKeys(SetModeKeys {
                times: list!(r, count, 32, word(r)),
                modes: list!(r, count, 32, Mode(word(r))),
                offset: word(r),
            })
        }
        29 => Command::SetModeDefault(SetModeDefault { unused: flag(r) }),
        _ => return None,
    })
}
