//! From the planes of a custom house to tiles with their places, and back.

use super::{Graphic, HousePlane, HouseTile, PlaneMode};

/// The tiles of one list. They fit a plane even if they do not compress at all.
const LIST_TILES: usize = 750;

/// The indices of lists. Those below are the grids'.
const LIST_INDICES: std::ops::RangeInclusive<u8> = 9..=15;

/// The ground that a house covers, with the row of its front steps. No packet says it: a client knows
/// it from the house's art.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Footprint {
    /// The `x` of its west edge, counted from the centre.
    pub west: i8,
    /// The `y` of its north edge.
    pub north: i8,
    /// Its tiles from north to south.
    pub depth: u8,
}

/// A tile of a house, at its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PlacedTile {
    /// Its art.
    pub graphic: Graphic,
    /// Tiles east of the house's centre.
    pub x: i8,
    /// Tiles south of it.
    pub y: i8,
    /// The height above the ground.
    pub z: i8,
}

impl HousePlane {
    /// Its tiles. Only a grid needs the footprint, and its places that are empty, or that a wrong
    /// footprint puts out of range, are left out.
    pub fn placed_tiles(&self, footprint: Footprint) -> impl Iterator<Item = PlacedTile> {
        let z = self.height();
        let listed = self.tiles.iter().flatten().map(move |tile| PlacedTile {
            graphic: tile.graphic,
            x: tile.x,
            y: tile.y,
            z: tile.z.unwrap_or(z),
        });
        let cells = self.graphics.iter().flatten().enumerate().filter(|(_, it)| it.0 != 0);
        listed.chain(cells.filter_map(move |(cell, &graphic)| {
            let (x, y) = self.place_of(cell, footprint)?;
            Some(PlacedTile { graphic, x, y, z })
        }))
    }

    /// The lists that hold these tiles.
    pub(crate) fn lists_of(tiles: &[PlacedTile]) -> impl Iterator<Item = Self> {
        let listed = |&PlacedTile { graphic, x, y, z }| HouseTile { graphic, x, y, z: Some(z) };
        tiles.chunks(LIST_TILES).zip(LIST_INDICES.cycle()).map(move |(tiles, index)| Self {
            mode: PlaneMode::LIST,
            index,
            tiles: Some(tiles.iter().map(listed).collect()),
            ..Self::default()
        })
    }

    fn height(&self) -> i8 {
        self.index.checked_sub(1).map_or(0, |above| 7 + 20 * (above % 4).cast_signed())
    }

    fn place_of(&self, cell: usize, footprint: Footprint) -> Option<(i8, i8)> {
        // Floors start inside the north and west walls, and only the ground has the steps.
        let (inset, missing_rows) = match self.index {
            0 => (0, 0),
            1..=4 => (1, 2),
            _ => (0, 1),
        };
        let rows = usize::from(footprint.depth.saturating_sub(missing_rows));
        let from =
            |edge: i8, tiles: usize| edge.checked_add_unsigned((inset + tiles).try_into().ok()?);
        Some((from(footprint.west, cell.checked_div(rows)?)?, from(footprint.north, cell % rows)?))
    }
}
