//! The planes of a custom house: its tiles, in zlib streams.
//!
//! Each library deflates in its own way, and servers disagree on the two numbers in front of the
//! planes. So all that was read is kept, and written back while it still holds the same planes.

use gamewire_core::codec::form::{Form, ReadAs, WriteAs};
use gamewire_core::codec::{Field, Generator, Sink, Source};
use gamewire_core::inspect::{Inspect, View};
use gamewire_core::{Bytes, Error, Result, enumeration, message, zlib};

use super::form::{bytes_since, inflate_exactly, still_holds};
use super::{Graphic, PackedList};
use crate::limits::HOUSE_PLANES;

/// The most that a plane's header can state, in 12 bits, for its size inflated and deflated.
const PLANE_BYTES: usize = 0xfff;

/// The largest mode or index, of 4 bits each.
const LARGEST_NIBBLE: u8 = 0xf;

enumeration! {
    #![binrw]

    /// How a [`HousePlane`] gives the places of its tiles.
    pub struct PlaneMode(u8) {
        /// Each tile has its place and its height.
        LIST = 0,
        /// Each tile has its place, and the height of the plane. No server is known to send it.
        LEVEL_LIST = 1,
        /// Every place has a graphic, at the height of the plane.
        GRID = 2,
    }

    /// What a server does to the player's editing of a house.
    pub struct CustomizationAction(u8) {
        BEGIN = 4,
        END = 5,
    }
}

/// Some of the tiles of a [`HouseDesign`](crate::packet::HouseDesign), in at most 4,095 bytes.
#[message(manual)]
pub struct HousePlane {
    /// Which of the three fields below it has.
    pub mode: PlaneMode,
    /// Up to 15. In a grid, 0 is the ground, 1 to 4 are floors and 5 to 8 are their walls. ServUO and
    /// Sphere number their lists from 9.
    pub index: u8,
    /// The tiles of a list.
    #[wire(default = Some(Vec::new()))]
    pub tiles: Option<Vec<HouseTile>>,
    /// The places of a grid, column by column, with 0 for nothing.
    pub graphics: Option<Vec<Graphic>>,
    /// The inflated bytes of a mode that is not known.
    pub data: Option<Bytes>,
}

/// A tile in a list of a [`HousePlane`].
#[message(manual)]
pub struct HouseTile {
    /// Its art.
    pub graphic: Graphic,
    /// Tiles east of the house's centre.
    pub x: i8,
    /// Tiles south of it.
    pub y: i8,
    /// The height above the ground, unless the plane gives it.
    #[wire(default = Some(0))]
    pub z: Option<i8>,
}

impl HousePlane {
    fn holding(mode: PlaneMode, index: u8, plain: Vec<u8>) -> Self {
        let graphic = |bytes: &[u8]| Graphic(u16::from_be_bytes([bytes[0], bytes[1]]));
        let tile = |bytes: &[u8]| HouseTile {
            graphic: graphic(bytes),
            x: bytes[2].cast_signed(),
            y: bytes[3].cast_signed(),
            z: bytes.get(4).map(|z| z.cast_signed()),
        };
        let mut plane = Self { mode, index, tiles: None, graphics: None, data: None };
        match mode {
            PlaneMode::LIST => plane.tiles = Some(plain.chunks_exact(5).map(tile).collect()),
            PlaneMode::LEVEL_LIST => plane.tiles = Some(plain.chunks_exact(4).map(tile).collect()),
            PlaneMode::GRID => plane.graphics = Some(plain.chunks_exact(2).map(graphic).collect()),
            _ => plane.data = Some(plain.into()),
        }
        plane
    }

    /// What its zlib stream holds.
    fn plain(&self) -> Result<Vec<u8>> {
        let mut plain = Vec::new();
        for (index, tile) in self.tiles.iter().flatten().enumerate() {
            if tile.z.is_some() != (self.mode == PlaneMode::LIST) {
                let error = Error::ambiguous("the tiles of mode 0 have a height, and no others do");
                return Err(error.in_field("z").in_item(index).in_field("tiles"));
            }
            plain.extend(tile.graphic.0.to_be_bytes());
            plain.extend([tile.x, tile.y].into_iter().chain(tile.z).map(i8::cast_unsigned));
        }
        plain.extend(self.graphics.iter().flatten().flat_map(|graphic| graphic.0.to_be_bytes()));
        plain.extend(self.data.iter().flat_map(|data| data.iter()));
        Ok(plain)
    }

    /// Its fields that hold tiles, each with its name.
    fn contents(&self) -> [(&'static str, View<'_>); 3] {
        [
            ("tiles", self.tiles.view()),
            ("graphics", self.graphics.view()),
            ("data", self.data.view()),
        ]
    }
}

/// A header of four bytes, and a zlib stream.
#[derive(Clone, Copy)]
struct DeflatedPlane;

impl Form<HousePlane> for DeflatedPlane {
    fn generate(self, generator: &mut Generator<'_>) -> HousePlane {
        let (mode, index) = (PlaneMode(generator.byte() % 4), generator.byte() & LARGEST_NIBBLE);
        HousePlane::holding(
            mode,
            index,
            (0..generator.below(16)).map(|_| generator.byte()).collect(),
        )
    }
}

impl<S: Source> ReadAs<S, HousePlane> for DeflatedPlane {
    fn read(self, source: &mut S) -> Result<HousePlane> {
        let start = source.position();
        let header @ [kind, inflated, deflated, high_bits] = source.read::<u32>()?.to_be_bytes();
        source.mark("header", start, View::Bytes(&header));
        let stated = usize::from(inflated) | usize::from(high_bits >> 4) << 8;
        let stream_start = source.position();
        let stream = source.read_vec(u64::from(deflated) | u64::from(high_bits & 0xf) << 8)?;
        let plain = if stream.is_empty() { Vec::new() } else { inflate_exactly(&stream, stated)? };
        let plane = HousePlane::holding(PlaneMode(kind >> 4), kind & LARGEST_NIBBLE, plain);
        for (name, content) in plane.contents() {
            if !matches!(content, View::Absent) {
                source.mark(name, stream_start, content);
            }
        }
        Ok(plane)
    }
}

fn write_plane(plane: &HousePlane, out: &mut Vec<u8>) -> Result<()> {
    for (name, value) in [("mode", plane.mode.0), ("index", plane.index)] {
        if value > LARGEST_NIBBLE {
            return Err(Error::out_of_range(value, "4 bits hold 0 to 15").in_field(name));
        }
    }
    let empty = HousePlane::holding(plane.mode, plane.index, Vec::new());
    for ((name, given), (_, wanted)) in plane.contents().into_iter().zip(empty.contents()) {
        let reason = match (given, wanted) {
            (View::Absent, View::Absent) => continue,
            (View::Absent, _) => "it is missing, but the mode calls for it",
            (_, View::Absent) => "it is given, but the mode leaves it out",
            _ => continue,
        };
        return Err(Error::ambiguous(reason).in_field(name));
    }
    let plain = plane.plain()?;
    let inflated = split_size(plain.len())?;
    let stream = if plain.is_empty() { Vec::new() } else { zlib::deflate(&plain)? };
    let deflated = split_size(stream.len())?;
    let (kind, high_bits) = (plane.mode.0 << 4 | plane.index, inflated[0] << 4 | deflated[0]);
    out.extend([kind, inflated[1], deflated[1], high_bits]);
    out.extend(stream);
    Ok(())
}

/// The high 4 bits and the low 8 of one of a plane's sizes.
fn split_size(bytes: usize) -> Result<[u8; 2]> {
    if bytes > PLANE_BYTES {
        return Err(Error::limit(format_args!("a plane of {bytes} bytes"), PLANE_BYTES));
    }
    Ok((bytes as u16).to_be_bytes())
}

type Planes = PackedList<HousePlane>;

/// The bytes that follow, a count of planes, and then planes up to the packet's end whatever those
/// two numbers say: POL counts floors, and may split one.
#[derive(Clone, Copy)]
pub(crate) struct DeflatedPlanes;

impl Form<Planes> for DeflatedPlanes {
    fn generate(self, generator: &mut Generator<'_>) -> Planes {
        (0..generator.length()).map(|_| DeflatedPlane.generate(generator)).collect()
    }
}

impl<S: Source> ReadAs<S, Planes> for DeflatedPlanes {
    fn read(self, source: &mut S) -> Result<Planes> {
        read_planes(source)
    }
}

fn read_planes(source: &mut impl Source) -> Result<Planes> {
    let start = source.position();
    for (name, bits) in [("length", 16), ("count", 8)] {
        let stated = source.read_uint(bits).map_err(|error| error.in_field(name))?;
        source.mark_prefix(name, View::Unsigned(stated));
    }
    let mut planes = Planes::initial();
    while source.remaining() > 0 {
        check_count(planes.len() + 1)?;
        source.push_item(&mut planes, DeflatedPlane)?;
    }
    planes.remember(bytes_since(source, start)?);
    Ok(planes)
}

impl<S: Sink> WriteAs<S, Planes> for DeflatedPlanes {
    fn write(self, planes: &Planes, sink: &mut S) -> Result<()> {
        if let Some(bytes) = planes.wire_form()
            && still_holds(bytes, planes, sink.context(), |source| read_planes(source))
        {
            return sink.write_bytes(bytes);
        }
        let mut bytes = vec![check_count(planes.len())?];
        for (index, plane) in planes.iter().enumerate() {
            write_plane(plane, &mut bytes).map_err(|error| error.in_item(index))?;
        }
        sink.write_count(bytes.len(), 16)?;
        sink.write_bytes(&bytes)
    }
}

fn check_count(planes: usize) -> Result<u8> {
    if planes > HOUSE_PLANES {
        return Err(Error::limit("the number of planes", HOUSE_PLANES));
    }
    Ok(planes as u8)
}
