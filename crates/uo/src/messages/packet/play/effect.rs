//! Sights, sounds and surroundings.

use gamewire_core::message;

use crate::field::{Bool, EffectType, Graphic, Layer, SeasonKind, Serial};

/// What every kind of effect has.
#[message(big)]
pub struct EffectPath {
    /// How it moves.
    pub r#type: EffectType,
    /// The object that it starts at, or none.
    pub source: Serial,
    /// The object that it flies to, or none.
    pub target: Serial,
    /// Its art, or the kind of a screen fade.
    pub graphic: Graphic,
    /// The tile where it starts, from the west.
    pub source_x: u16,
    /// The same from the north.
    pub source_y: u16,
    /// The height where it starts.
    pub source_z: i8,
    /// The tile where it ends, from the west.
    pub target_x: u16,
    /// The same from the north.
    pub target_y: u16,
    /// The height where it ends.
    pub target_z: i8,
    /// How fast it plays.
    pub speed: u8,
    /// How long it stays.
    pub duration: u8,
    /// Not known.
    pub unknown_1: u16,
    /// Whether its art is left unturned in flight.
    pub fixed_direction: Bool,
    /// Whether it ends in an explosion.
    pub explodes: Bool,
}

/// Shows an effect, such as a spell's.
#[message(big, trailing)]
pub struct Effect {
    /// What it shows, and where.
    #[wire(flatten)]
    pub path: EffectPath,
}

/// Shows an effect in a colour.
#[message(big, trailing)]
pub struct HuedEffect {
    /// What it shows, and where.
    #[wire(flatten)]
    pub path: EffectPath,
    /// Its colour, or 0 for that of the art.
    pub hue: u32,
    /// How it blends with what is behind it.
    pub render_mode: u32,
}

/// Shows an effect, with particles in the 3D client.
#[message(big, trailing)]
pub struct ParticleEffect {
    /// What it shows, and where.
    #[wire(flatten)]
    pub path: EffectPath,
    /// Its colour, or 0 for that of the art.
    pub hue: u32,
    /// How it blends with what is behind it.
    pub render_mode: u32,
    /// The particles.
    pub effect: u16,
    /// Those of the explosion.
    pub explode_effect: u16,
    /// The sound of the explosion.
    pub explode_sound: u16,
    /// The object that the particles cling to.
    pub serial: Serial,
    /// Where on it.
    pub layer: Layer,
    /// Not known.
    pub unknown_2: u16,
}

/// Plays a sound at a place.
#[message(big, trailing)]
#[doc(alias = "PlaySound")]
pub struct Sound {
    /// 1 to play it once.
    #[wire(default = 1)]
    pub mode: u8,
    /// Its number in the client's files.
    pub sound: u16,
    /// RunUO sends 0.
    pub volume: u16,
    /// The tile from the west.
    pub x: u16,
    /// The tile from the north.
    pub y: u16,
    /// The height.
    pub z: i16,
}

/// Plays a piece of music.
#[message(big, trailing)]
#[doc(alias = "PlayMusic")]
pub struct Music {
    /// Its number in the client's files.
    pub music: u16,
}

/// Sets the light around a mobile.
#[message(big, trailing)]
#[doc(alias = "PersonalLightLevel")]
pub struct PersonalLight {
    /// The mobile.
    pub serial: Serial,
    /// 0 for none, and more for brighter.
    pub level: u8,
}

/// Sets the daylight.
#[message(big, trailing)]
#[doc(alias = "GlobalLightLevel")]
pub struct GlobalLight {
    /// 0 for day, and more for darker.
    pub level: u8,
}

/// Sets the weather.
#[message(big, trailing)]
pub struct Weather {
    /// 0 rain, 1 a storm, 2 snow.
    pub r#type: u8,
    /// How many drops or flakes are on the screen.
    pub density: u8,
    /// The temperature, which clients do not show.
    pub temperature: u8,
}

/// Sets the season, which changes the art of plants and ground.
#[message(big, trailing)]
#[doc(alias = "SeasonChange")]
pub struct Season {
    /// The season.
    pub season: SeasonKind,
    /// Whether the change is heard.
    pub play_sound: Bool,
}

/// Gives the server's time of day.
#[message(big, trailing)]
#[doc(alias = "CurrentTime")]
pub struct Time {
    /// From 0 to 23.
    #[wire(volatile)]
    pub hour: u8,
    /// From 0 to 59.
    #[wire(volatile)]
    pub minute: u8,
    /// From 0 to 59.
    #[wire(volatile)]
    pub second: u8,
}
