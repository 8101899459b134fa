//! UltimaLive, an add-on that changes the client's map files, in blocks of 8 by 8 tiles.

use gamewire_core::{ByteArray, message};

use crate::field::{AsManyAsFit, Graphic, Map, StrRest};

/// Replaces all the fixed items of a block.
#[message(big, trailing)]
pub struct LiveMapStatics {
    /// The block's number on its facet.
    pub block: u32,
    #[wire(count_of = statics)]
    count: u32,
    /// Not known.
    pub unknown_1: u16,
    /// The facet.
    #[brw(magic = 0x00_u8)]
    pub map: Map,
    /// The items.
    pub statics: Vec<LiveStatic>,
}

/// A fixed item, as the client's files have it.
#[message(little)]
pub struct LiveStatic {
    /// Its art.
    pub graphic: Graphic,
    /// The tile from the block's west edge.
    pub x: u8,
    /// The tile from its north edge.
    pub y: u8,
    /// The height.
    pub z: i8,
    /// Its colour, or 0 for that of the art.
    pub hue: u16,
}

/// What stands in front of the subcommand in UltimaLive's other packets.
#[message(big)]
pub struct LiveMapHead {
    /// The block's number on its facet.
    pub block: u32,
    /// From a server, the bytes after `map`, in units of 7.
    pub count: u32,
    /// Not known.
    pub unknown_1: u16,
}

/// Gives the size of each facet.
#[message(big, trailing)]
pub struct LiveMapSizes {
    /// The block and the count.
    #[wire(flatten)]
    pub head: LiveMapHead,
    /// The facet.
    #[brw(magic = 0x01_u8)]
    pub map: Map,
    /// The facets. Zeros follow them, up to a multiple of 7 bytes.
    #[wire(with = AsManyAsFit(9))]
    pub maps: Vec<LiveMapSize>,
}

/// One facet of [`LiveMapSizes`], measured in tiles.
#[message(big)]
#[expect(missing_docs, reason = "the names say it")]
pub struct LiveMapSize {
    pub map: Map,
    pub width: u16,
    pub height: u16,
    /// Where its east edge joins its west edge.
    pub wrap_width: u16,
    /// Where its south edge joins its north edge.
    pub wrap_height: u16,
}

/// Names the shard, so that the client keeps its map files apart.
#[message(big)]
pub struct LiveMapLogin {
    /// The block and the count.
    #[wire(flatten)]
    pub head: LiveMapHead,
    /// The facet.
    #[brw(magic = 0x02_u8)]
    pub map: Map,
    /// The shard's.
    #[wire(personal = Name)]
    pub name: StrRest,
}

/// Makes the client draw the world anew.
#[message(big, trailing)]
pub struct LiveMapRefresh {
    /// The block and the count.
    #[wire(flatten)]
    pub head: LiveMapHead,
    /// The facet.
    #[brw(magic = 0x03_u8)]
    pub map: Map,
}

/// Asks for [`LiveMapChecksums`].
#[message(big, trailing)]
pub struct LiveMapChecksumsRequest {
    /// The block and the count.
    #[wire(flatten)]
    pub head: LiveMapHead,
    /// The facet.
    #[brw(magic = 0xff_u8)]
    pub map: Map,
}

/// Gives the checksums of the blocks around one, so that the server can send those that differ.
#[message(big, trailing)]
pub struct LiveMapChecksums {
    /// The block and the count.
    #[wire(flatten)]
    pub head: LiveMapHead,
    /// The facet.
    #[brw(magic = 0xff_u8)]
    pub map: Map,
    /// ClassicUO sends those of 5 by 5 blocks.
    #[wire(with = AsManyAsFit(2))]
    pub checksums: Vec<u16>,
}

/// Replaces the ground of a block.
#[message(big, trailing)]
pub struct LiveMapTerrain {
    /// The block's number on its facet.
    pub block: u32,
    /// Always 64.
    #[br(count = 64)]
    #[wire(default = vec![LiveTerrainTile::default(); 64])]
    pub tiles: Vec<LiveTerrainTile>,
    /// Not known.
    pub unknown_1: ByteArray<3>,
    /// The facet.
    pub map: Map,
}

/// A tile of the ground, as the client's files have it.
#[message(little)]
pub struct LiveTerrainTile {
    /// Its art.
    pub graphic: Graphic,
    /// The height.
    pub z: i8,
}
