//! Custom houses, as a server describes them.

use gamewire_core::message;

use crate::field::{
    Bool, CustomizationAction, DeflatedPlanes, Footprint, Graphic, HousePlane, PackedList,
    PlacedTile, Serial,
};

/// Gives all the tiles of a custom house.
///
/// ```
/// use gamewire_uo::field::{Footprint, Graphic, PlacedTile, Serial};
/// use gamewire_uo::packet::HouseDesign;
/// use gamewire_uo::{Context, Direction, Edition, Message, ServerPacket};
///
/// let wall = PlacedTile { graphic: Graphic(0x64), x: -3, y: 2, z: 7 };
/// let design = HouseDesign::new(Serial(0x4000_0001), 1, &[wall]);
///
/// let context = Context::new(Direction::ToClient).with_edition(Edition::V2);
/// let bytes = ServerPacket::from(design).encode(context)?;
/// let ServerPacket::HouseDesign(design) = ServerPacket::decode(&bytes, context)? else { panic!() };
///
/// let footprint = Footprint { west: -3, north: -3, depth: 8 };
/// assert_eq!(design.placed_tiles(footprint).collect::<Vec<_>>(), [wall]);
/// # Ok::<(), gamewire_uo::Error>(())
/// ```
#[message(big)]
#[doc(alias = "DesignStateDetailed")]
pub struct HouseDesign {
    /// Always 3, for zlib.
    #[wire(default = 3)]
    pub compression: u8,
    /// Whether the client is to send a [`HouseReply`](crate::packet::HouseReply).
    pub wants_reply: Bool,
    /// The house.
    pub serial: Serial,
    /// Changes with the design, so that the client can use its cache.
    pub revision: u32,
    /// How many tiles the server says that there are.
    pub tile_count: u16,
    /// The tiles, in parts.
    #[wire(with = DeflatedPlanes)]
    pub planes: PackedList<HousePlane>,
}

impl HouseDesign {
    /// The design of these tiles. They go in lists, as POL sends them, which takes no footprint.
    pub fn new(serial: Serial, revision: u32, tiles: &[PlacedTile]) -> Self {
        let tile_count = tiles.len().try_into().unwrap_or(u16::MAX);
        let planes = HousePlane::lists_of(tiles).collect();
        Self { serial, revision, tile_count, planes, ..Self::default() }
    }

    /// The tiles of all its planes, as [`HousePlane::placed_tiles`] gives them.
    pub fn placed_tiles(&self, footprint: Footprint) -> impl Iterator<Item = PlacedTile> {
        self.planes.iter().flat_map(move |plane| plane.placed_tiles(footprint))
    }
}

/// Begins or ends the player's editing of a house.
#[message(big, trailing)]
#[doc(alias = "BeginHouseCustomization")]
pub struct HouseCustomization {
    /// The house.
    pub serial: Serial,
    /// Which of the two.
    pub action: CustomizationAction,
    /// Servers send 0.
    pub graphic: Graphic,
    /// Servers send 0xffff.
    #[wire(default = 0xffff)]
    pub x: u16,
    /// Servers send 0xffff.
    #[wire(default = 0xffff)]
    pub y: u16,
    /// Servers send -1.
    #[wire(default = -1)]
    pub z: i8,
}

/// Says whether the player wants to see into public houses from outside.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct ShowHouseContents {
    pub show: Bool,
}
