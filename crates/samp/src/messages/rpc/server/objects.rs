//! Objects that the server adds to the map.

use gamewire_core::{Vec3, message};

use crate::field::{Abgr, Argb, CompressedText, NO_ID, Text8};

/// Places an object in the world.
#[message(Msb0, trailing)]
pub struct CreateObject {
    /// The object.
    pub object_id: u16,
    /// The game's number for its shape.
    pub model_id: i32,
    /// Where it stands.
    pub position: Vec3,
    /// Its turn about each axis, in degrees.
    pub rotation: Vec3,
    /// How far away it is drawn, in metres.
    pub draw_distance: f32,
    /// 1 if the camera passes through it.
    pub no_camera_collision: u8,
    /// The vehicle that it rides on, or 65535.
    #[wire(default = NO_ID)]
    pub attached_vehicle_id: u16,
    /// The object that it rides on, or 65535.
    #[wire(default = NO_ID)]
    pub attached_object_id: u16,
    /// How it rides, if it does.
    #[wire(flatten, if(attached_vehicle_id != NO_ID || attached_object_id != NO_ID))]
    #[wire(means = "attached_vehicle_id != 0xffff or attached_object_id != 0xffff")]
    pub attachment: Option<Attachment>,
    /// What replaces its own textures.
    #[wire(count = u8)]
    pub materials: Vec<Material>,
}

/// How an object sits on the vehicle or object that carries it.
#[message(Msb0)]
pub struct Attachment {
    /// Its place, from the carrier's centre.
    pub attach_offset: Vec3,
    /// Its turn about each of the carrier's axes, in degrees.
    pub attach_rotation: Vec3,
    /// 1 if it turns with the carrier.
    pub sync_rotation: u8,
}

/// Removes an object.
#[message(Msb0, trailing)]
pub struct DestroyObject {
    /// The object.
    pub object_id: u16,
}

/// Moves an object at once.
#[message(Msb0, trailing)]
#[doc(alias = "SetObjectPos")]
pub struct SetObjectPosition {
    /// The object.
    pub object_id: u16,
    /// Where to.
    pub position: Vec3,
}

/// Turns an object at once.
#[message(Msb0, trailing)]
#[doc(alias = "SetObjectRot")]
pub struct SetObjectRotation {
    /// The object.
    pub object_id: u16,
    /// Its turn about each axis, in degrees.
    pub rotation: Vec3,
}

/// Glides an object.
#[message(Msb0, trailing)]
pub struct MoveObject {
    /// The object.
    pub object_id: u16,
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// Metres a second.
    pub speed: f32,
    /// Its turn about each axis on arrival, in degrees.
    pub rotation: Vec3,
}

/// Stops an object that glides.
#[message(Msb0, trailing)]
pub struct StopObject {
    /// The object.
    pub object_id: u16,
}

/// Lets an object ride on a player.
#[message(Msb0, trailing)]
pub struct AttachObjectToPlayer {
    /// The object.
    pub object_id: u16,
    /// The player.
    pub player_id: u16,
    /// Its place, from the player's centre.
    pub offset: Vec3,
    /// Its turn about each axis, in degrees.
    pub rotation: Vec3,
}

/// Lets the camera pass through an object.
#[message(Msb0, trailing)]
#[doc(alias = "SetObjectNoCameraCol")]
pub struct SetObjectNoCameraCollision {
    /// The object.
    pub object_id: u16,
}

/// Replaces one of an object's textures.
#[message(Msb0, trailing)]
pub struct SetObjectMaterial {
    /// The object.
    pub object_id: u16,
    /// What takes its place.
    pub material: Material,
}

/// What replaces one of an object's textures.
#[message(Msb0, id_bits = 8, id_type = u8)]
pub enum Material {
    Texture(TextureMaterial) = 1,
    Text(TextMaterial) = 2,
}

/// A texture that is borrowed from another model.
#[message(Msb0)]
pub struct TextureMaterial {
    /// Which of the object's textures it replaces, 0 to 15.
    pub slot: u8,
    /// The model that has it.
    pub model_id: u16,
    /// The file that holds it.
    pub library: Text8,
    /// What it is called there.
    pub texture: Text8,
    /// A tint, or 0.
    pub colour: Abgr,
}

/// Text that is drawn in place of a texture.
#[message(Msb0)]
pub struct TextMaterial {
    /// Which of the object's textures it replaces, 0 to 15.
    pub slot: u8,
    /// The game's number for the size of the picture.
    pub size: u8,
    /// The name of a Windows font.
    pub font: Text8,
    /// The height of the letters.
    pub font_size: u8,
    /// 1 for bold.
    pub bold: u8,
    /// The colour of the letters.
    pub font_colour: Argb,
    /// The colour behind them.
    pub background_colour: Argb,
    /// 0 left, 1 centred, 2 right.
    pub alignment: u8,
    /// What it reads.
    #[wire(personal = Typed)]
    pub text: CompressedText,
}

/// Removes a part of the game's own map.
#[message(Msb0, trailing)]
#[doc(alias = "RemoveBuildingForPlayer")]
pub struct RemoveBuilding {
    /// The model to remove, or -1 for all.
    pub model_id: i32,
    /// The centre of the search.
    pub position: Vec3,
    /// How far it reaches, in metres.
    pub radius: f32,
}

/// Gives the player a mouse pointer to pick an object with.
#[message(Msb0, trailing)]
#[doc(alias = "SelectObject")]
pub struct BeginSelectObject {}

/// Opens the editor on an object.
#[message(Msb0, trailing)]
#[doc(alias = "EditObject")]
pub struct BeginEditObject {
    /// Whether the object exists for this player alone.
    pub player_object: bool,
    /// The object.
    pub object_id: u16,
}

/// Opens the editor on an object that the player wears.
#[message(Msb0, trailing)]
#[doc(alias = "EditAttachedObject")]
pub struct BeginEditAttachedObject {
    /// Which of the player's ten slots holds it.
    pub index: u32,
}

/// Closes the editor.
#[message(Msb0, trailing)]
pub struct CancelEdit {}
