//! Angles, directions, orientations and velocities. `y` is up.

use gamewire_core::codec::{Decode, Encode, Sink, Source};
use gamewire_core::inspect::Inspect;
use gamewire_core::{Error, Result, Vec3, message, scaled};

scaled! {
    #![binrw]

    /// How far an entity looks up, in radians from -1.6 to 1.6.
    pub struct Pitch { bits: 16, signed: true, step: 1.6 / 32767.0, offset: 0.0 }

    /// The way that an entity faces, in radians of up to a full turn either way.
    pub struct Yaw { bits: 16, signed: true, step: 6.333_185_7 / 32767.0, offset: 0.0 }

    /// A component of a [`PackedDirection`]. It stops a step short of 1.
    pub struct DirectionPart { bits: 16, signed: true, step: 0.000_030_517_5, offset: 0.0 }

    /// A component of a [`Velocity`]'s direction, from -1 to 1.
    ///
    /// It is rounded towards zero, as the game does. A direction that is rounded up can be longer
    /// than 1, and the game would then take the root of a negative number for its `z`.
    pub struct VelocityPart {
        bits: 8, signed: true, step: 1.0 / 127.0, offset: 0.0, truncates: true
    }
}

/// A unit vector in six bytes. To pack any, map it with [`DirectionPart::as_the_game_packs`].
#[doc(alias = "dir16")]
pub type PackedDirection = Vec3<DirectionPart>;

impl DirectionPart {
    /// Packs a component as the game does, which rounds towards zero and so has room for 1.
    pub fn as_the_game_packs(value: f32) -> Self {
        Self::from_steps(((value * 32767.0) as i16).into())
    }
}

/// An orientation, as an object's own three axes. The default is not turned at all.
#[message(little)]
#[derive(Copy)]
pub struct Mat3 {
    /// The way to its right.
    #[wire(default = Vec3::new(1.0, 0.0, 0.0))]
    pub right: Vec3,
    /// The way to its top.
    #[wire(default = Vec3::new(0.0, 1.0, 0.0))]
    pub up: Vec3,
    /// The way that it faces.
    #[wire(default = Vec3::new(0.0, 0.0, 1.0))]
    pub forward: Vec3,
}

/// A velocity in three bytes: a speed, and a direction of which `z` keeps only its sign.
///
/// ```
/// use gamewire_rf::Vec3;
/// use gamewire_rf::field::Velocity;
///
/// let falling = Velocity::saturating(Vec3::new(0.0, -9.0, 0.0));
/// assert_eq!((falling.speed, falling.get().y), (9, -9.0));
/// ```
#[message(manual, least_bits = 24, is_fixed = true)]
#[derive(Copy)]
pub struct Velocity {
    /// The direction's `x`.
    pub dir_x: VelocityPart,
    /// The direction's `y`.
    pub dir_y: VelocityPart,
    /// Whole units a second, up to 127.
    #[wire(bits = 7)]
    pub speed: u8,
    /// Whether the direction's `z` is below zero.
    pub z_negative: bool,
}

const SPEED_BITS: usize = 7;
const FASTEST: u8 = (1 << SPEED_BITS) - 1;

impl Velocity {
    /// The velocity with the nearest speed that the field can hold.
    pub fn saturating(Vec3 { x, y, z }: Vec3) -> Self {
        let speed = x.hypot(y).hypot(z);
        let part =
            |part: f32| VelocityPart::saturating(if speed > 0.0 { part / speed } else { 0.0 });
        let speed = (speed.round() as u8).min(FASTEST);
        Self { dir_x: part(x), dir_y: part(y), speed, z_negative: z < 0.0 }
    }

    /// The vector that the game sees. Where `dir_x` and `dir_y` cancel out, the game takes the
    /// direction's `z` for ±1, however large they are.
    pub fn get(self) -> Vec3 {
        let (x, y) = (self.dir_x.get(), self.dir_y.get());
        let z = if x + y == 0.0 { 1.0 } else { (1.0 - x * x - y * y).max(0.0).sqrt() };
        let direction: Vec3 = Vec3::new(x, y, if self.z_negative { -z } else { z });
        direction.map(|part| part * f32::from(self.speed))
    }
}

impl<S: Source> Decode<S> for Velocity {
    #[inline(always)]
    fn read(source: &mut S) -> Result<Self> {
        let (dir_x, dir_y) = (source.field("dir_x")?, source.field("dir_y")?);
        let start = source.position();
        let byte: u8 = source.read().map_err(|error| error.in_field("speed"))?;
        let (speed, z_negative) = (byte & FASTEST, byte > FASTEST);
        if let Some(tracer) = source.scope().tracer() {
            tracer.span("speed", start..start + SPEED_BITS, speed.view());
            tracer.span("z_negative", start + SPEED_BITS..start + 8, z_negative.view());
        }
        Ok(Self { dir_x, dir_y, speed, z_negative })
    }
}

impl<S: Sink> Encode<S> for Velocity {
    #[inline(always)]
    fn write(&self, sink: &mut S) -> Result<()> {
        sink.field("dir_x", &self.dir_x)?;
        sink.field("dir_y", &self.dir_y)?;
        if self.speed > FASTEST {
            return Err(Error::out_of_range(self.speed, "0 to 127").in_field("speed"));
        }
        sink.write(&(self.speed | u8::from(self.z_negative) << SPEED_BITS))
    }
}

gamewire_core::impl_binrw!([] Velocity);
