use gamewire::gamewire_core::Fill;
use gamewire::nexus::command::Command;
use gamewire::nexus::field::{PackedFloat, PackedVec3};
use gamewire::nexus::{Packet, Vec3};

/// Appends a `client_movement` or a `unit_movement`, unless a value does not fit its field.
#[inline]
pub fn encode(packet: &Packet, out: &mut Vec<u8>) -> Option<()> {
    let mut w = Writer { out, bits: 0, used: 0 };
    let (commands, fill) = match packet {
        Packet::ClientMovement(it) => {
            w.put(0x0637, 16);
            w.word(it.client_time);
            w.narrow(it.commands.len() as u64, 32)?;
            (&it.commands, it.fill)
        }
        Packet::UnitMovement(it) => {
            w.put(0x0638, 16);
            w.word(it.unit_id);
            w.word(it.time);
            w.flag(it.reset);
            w.flag(it.server_moved);
            w.narrow(it.commands.len() as u64, 5)?;
            (&it.commands, it.fill)
        }
        _ => return None,
    };
    for each in commands {
        command(each, &mut w)?;
    }
    w.finish(fill)
}

/// An accumulator of 64 bits, which is emptied when it is full.
struct Writer<'a> {
    out: &'a mut Vec<u8>,
    bits: u64,
    used: u32,
}

impl Writer<'_> {
    #[inline(always)]
    fn put(&mut self, value: u64, bits: u32) {
        self.bits |= value << self.used;
        self.used += bits;
        if self.used >= 64 {
            self.out.extend_from_slice(&self.bits.to_le_bytes());
            self.used -= 64;
            self.bits = value >> (bits - self.used);
        }
    }

    #[inline(always)]
    fn narrow(&mut self, value: u64, bits: u32) -> Option<()> {
        (value >> bits == 0).then(|| self.put(value, bits))
    }

    #[inline(always)]
    fn flag(&mut self, value: bool) {
        self.put(value.into(), 1);
    }

    #[inline(always)]
    fn word(&mut self, value: u32) {
        self.put(value.into(), 32);
    }

    #[inline(always)]
    fn float(&mut self, value: f32) {
        self.word(value.to_bits());
    }

    #[inline(always)]
    fn vector(&mut self, Vec3 { x, y, z }: Vec3) {
        self.float(x);
        self.float(y);
        self.float(z);
    }

    #[inline(always)]
    fn packed(&mut self, value: PackedFloat) -> Option<()> {
        value.to_bits().map(|bits| self.put(bits.into(), 16))
    }

    #[inline(always)]
    fn packed_vector(&mut self, Vec3 { x, y, z }: PackedVec3) -> Option<()> {
        let [x, y, z] = [x.to_bits()?, y.to_bits()?, z.to_bits()?].map(u64::from);
        self.put(x | y << 16 | z << 32, 48);
        Some(())
    }

    #[inline(always)]
    fn finish(mut self, fill: Fill) -> Option<()> {
        self.narrow(fill.0.into(), self.used.wrapping_neg() % 8)?;
        let length = self.out.len() + self.used as usize / 8;
        self.out.extend_from_slice(&self.bits.to_le_bytes());
        self.out.truncate(length);
        Some(())
    }
}

#[inline(always)]
fn command(command: &Command, w: &mut Writer<'_>) -> Option<()> {
    match command {
        Command::SetTime(it) => {
            w.put(0, 5);
            w.word(it.time);
        }
        Command::SetPlatform(it) => {
            w.put(1, 5);
            w.word(it.unit_id);
        }
        Command::SetPosition(it) => {
            w.put(2, 5);
            w.vector(it.position);
            w.flag(it.blend);
        }
        Command::SetPositionKeys(it) => {
            w.put(3, 5);
            w.narrow(it.times.len() as u64, 10)?;
            for &item in &it.times {
                w.word(item);
            }
            (it.positions.len() == it.times.len()).then_some(())?;
            for &item in &it.positions {
                w.vector(item);
            }
            w.narrow(it.interpolation.0.into(), 2)?;
            w.word(it.offset);
            w.flag(it.blend);
        }
        Command::SetPositionPath(it) => {
            w.put(4, 5);
            w.narrow(it.positions.len() as u64, 10)?;
            for &item in &it.positions {
                w.vector(item);
            }
            w.packed(it.speed)?;
            w.narrow(it.spline_type.0.into(), 2)?;
            w.narrow(it.spline_mode.0.into(), 4)?;
            w.word(it.offset);
            w.flag(it.blend);
        }
        Command::SetPositionSpline(it) => {
            w.put(5, 5);
            w.word(it.spline_id);
            w.float(it.speed);
            w.float(it.spline_position);
            w.packed_vector(it.formation)?;
            w.narrow(it.spline_mode.0.into(), 4)?;
            w.word(it.offset);
            w.flag(it.blend);
            w.flag(it.is_continuing);
            w.flag(it.adjust_speed_to_length);
        }
        Command::SetPositionMultiSpline(it) => {
            w.put(6, 5);
            w.narrow(it.spline_ids.len() as u64, 10)?;
            for &item in &it.spline_ids {
                w.word(item);
            }
            w.packed(it.speed)?;
            w.float(it.spline_position);
            w.float(it.takeoff_height);
            w.float(it.landing_height);
            w.packed_vector(it.formation)?;
            w.narrow(it.spline_mode.0.into(), 4)?;
            w.word(it.offset);
            w.word(it.flags);
            w.flag(it.blend);
            w.flag(it.is_continuing);
        }
        Command::SetPositionProjectile(it) => {
            w.put(7, 5);
            w.vector(it.target_position);
            w.vector(it.start_position);
            w.word(it.flight_time);
            w.float(it.gravity);
            w.word(it.offset);
            w.flag(it.blend);
        }
        Command::SetVelocity(it) => {
            w.put(8, 5);
            w.packed_vector(it.velocity)?;
            w.flag(it.blend);
        }
        Command::SetVelocityKeys(it) => {
            w.put(9, 5);
            w.narrow(it.times.len() as u64, 10)?;
            for &item in &it.times {
                w.word(item);
            }
            (it.velocities.len() == it.times.len()).then_some(())?;
            for &item in &it.velocities {
                w.packed_vector(item)?;
            }
            w.narrow(it.interpolation.0.into(), 2)?;
            w.word(it.offset);
            w.flag(it.blend);
        }
        Command::SetVelocityDefaults(it) => {
            w.put(10, 5);
            w.flag(it.blend);
        }
        Command::SetMove(it) => {
            w.put(11, 5);
            w.packed_vector(it.commanded_velocity)?;
            w.flag(it.blend);
        }
        Command::SetMoveKeys(it) => {
            w.put(12, 5);
            w.narrow(it.times.len() as u64, 10)?;
            for &item in &it.times {
                w.word(item);
            }
            (it.commanded_velocities.len() == it.times.len()).then_some(())?;
            for &item in &it.commanded_velocities {
                w.packed_vector(item)?;
            }
            w.narrow(it.interpolation.0.into(), 2)?;
            w.word(it.offset);
            w.flag(it.blend);
        }
        Command::SetMoveDefaults(it) => {
            w.put(13, 5);
            w.flag(it.blend);
        }
        Command::SetRotation(it) => {
            w.put(14, 5);
            w.vector(it.rotation);
            w.flag(it.blend);
        }
        Command::SetRotationKeys(it) => {
            w.put(15, 5);
            w.narrow(it.times.len() as u64, 10)?;
            for &item in &it.times {
                w.word(item);
            }
            (it.rotations.len() == it.times.len()).then_some(())?;
            for &item in &it.rotations {
                w.vector(item);
            }
            w.narrow(it.interpolation.0.into(), 2)?;
            w.word(it.offset);
            w.flag(it.blend);
        }
        Command::SetRotationSpline(it) => {
            w.put(16, 5);
            w.word(it.spline_id);
            w.packed(it.speed)?;
            w.float(it.spline_position);
            w.narrow(it.spline_mode.0.into(), 4)?;
            w.word(it.offset);
            w.flag(it.blend);
            w.flag(it.adjust_speed_to_length);
        }
        Command::SetRotationMultiSpline(it) => {
            w.put(17, 5);
            w.narrow(it.spline_ids.len() as u64, 10)?;
            for &item in &it.spline_ids {
                w.word(item);
            }
            w.packed(it.speed)?;
            w.float(it.spline_position);
            w.float(it.takeoff_height);
            w.float(it.landing_height);
            w.narrow(it.spline_mode.0.into(), 4)?;
            w.word(it.offset);
            w.word(it.flags);
            w.flag(it.blend);
        }
        Command::SetRotationFaceUnit(it) => {
            w.put(18, 5);
            w.word(it.unit_id);
            w.flag(it.blend);
        }
        Command::SetRotationFacePosition(it) => {
            w.put(19, 5);
            w.vector(it.position);
            w.flag(it.blend);
        }
        Command::SetRotationSpin(it) => {
            w.put(20, 5);
            w.vector(it.rotation);
            w.word(it.duration);
            w.packed(it.spin_rate)?;
            w.word(it.offset);
            w.flag(it.blend);
        }
        Command::SetRotationDefaults(it) => {
            w.put(21, 5);
            w.flag(it.blend);
        }
        Command::SetScale(it) => {
            w.put(22, 5);
            w.packed(it.scale)?;
            w.flag(it.blend);
        }
        Command::SetScaleKeys(it) => {
            w.put(23, 5);
            w.narrow(it.times.len() as u64, 8)?;
            for &item in &it.times {
                w.word(item);
            }
            (it.scales.len() == it.times.len()).then_some(())?;
            for &item in &it.scales {
                w.packed(item)?;
            }
            w.narrow(it.interpolation.0.into(), 2)?;
            w.word(it.offset);
            w.flag(it.blend);
        }
        Command::SetState(it) => {
            w.put(24, 5);
            w.word(it.state.0);
        }
        Command::SetStateKeys(it) => {
            w.put(25, 5);
            w.narrow(it.times.len() as u64, 8)?;
            for &item in &it.times {
                w.word(item);
            }
            (it.states.len() == it.times.len()).then_some(())?;
            for &item in &it.states {
                w.word(item.0);
            }
            w.word(it.offset);
        }
        Command::SetStateDefault(it) => {
            w.put(26, 5);
            w.flag(it.strafe);
        }
        Command::SetMode(it) => {
            w.put(27, 5);
            w.word(it.mode.0);
        }
        Command::SetModeKeys(it) => {
            w.put(28, 5);
            w.narrow(it.times.len() as u64, 8)?;
            for &item in &it.times {
                w.word(item);
            }
            (it.modes.len() == it.times.len()).then_some(())?;
            for &item in &it.modes {
                w.word(item.0);
            }
            w.word(it.offset);
        }
        Command::SetModeDefault(it) => {
            w.put(29, 5);
            w.flag(it.unused);
        }
        _ => return None,
    }
    Some(())
}
