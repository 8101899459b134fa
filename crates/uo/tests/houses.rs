//! The zlib planes of custom houses.

use gamewire_core::zlib;
use gamewire_uo::Direction::ToClient;
use gamewire_uo::field::{
    Footprint, Graphic, HousePlane, HouseTile, PlacedTile, PlaneMode, Serial,
};
use gamewire_uo::packet::HouseDesign;
use gamewire_uo::{ErrorKind, Message, limits};

const FOOTPRINT: Footprint = Footprint { west: -2, north: -2, depth: 5 };

fn plane(kind: u8, plain: &[u8], stated: usize) -> Vec<u8> {
    let stream = zlib::deflate(plain).unwrap();
    let high_bits = (stated >> 8 << 4 | stream.len() >> 8) as u8;
    [&[kind, stated as u8, stream.len() as u8, high_bits], &stream[..]].concat()
}

/// The body of a design whose two numbers in front of the planes are wrong.
fn body(planes: &[u8]) -> Vec<u8> {
    [&[3; 12][..], &[0, 0, 9], planes].concat()
}

fn tile(graphic: u16, x: i8, y: i8, z: i8) -> PlacedTile {
    PlacedTile { graphic: Graphic(graphic), x, y, z }
}

fn grid(index: u8, cells: usize, cell: usize) -> HousePlane {
    let graphics = (0..cells).map(|at| Graphic((at == cell).into())).collect();
    HousePlane { mode: PlaneMode::GRID, index, tiles: None, graphics: Some(graphics), data: None }
}

#[test]
fn a_grid_is_placed_by_its_index_and_the_footprint() {
    for (plane, expected) in [
        (grid(0, 25, 24), tile(1, 2, 2, 0)),
        (grid(1, 12, 4), tile(1, 0, 0, 7)),
        (grid(4, 12, 0), tile(1, -1, -1, 67)),
        (grid(6, 20, 7), tile(1, -1, 1, 27)),
    ] {
        assert_eq!(plane.placed_tiles(FOOTPRINT).collect::<Vec<_>>(), [expected]);
    }
}

#[test]
fn a_footprint_that_cannot_hold_a_grid_gives_no_tiles() {
    for footprint in [Footprint { depth: 2, ..FOOTPRINT }, Footprint { west: 127, ..FOOTPRINT }] {
        assert_eq!(grid(1, 12, 4).placed_tiles(footprint).count(), 0);
    }
}

#[test]
fn a_level_list_has_the_height_of_its_plane() {
    let design = HouseDesign::decode(&body(&plane(0x12, &[0, 9, 0xff, 3], 4)), ToClient).unwrap();
    assert_eq!(design.placed_tiles(FOOTPRINT).collect::<Vec<_>>(), [tile(9, -1, 3, 27)]);
}

#[test]
fn a_large_house_of_noise_is_split_into_planes_that_fit() {
    let noise = |index: u32| index.wrapping_mul(0x9e37_79b9).wrapping_pow(3).to_be_bytes();
    let tiles: Vec<_> = (0..9000)
        .map(noise)
        .map(|[a, b, c, d]| tile(u16::from_be_bytes([a, b]), c as i8, d as i8, (a ^ d) as i8))
        .collect();
    let bytes = HouseDesign::new(Serial(1), 2, &tiles).encode(ToClient).unwrap();
    assert_eq!(bytes[12..15], [&(bytes.len() as u16 - 14).to_be_bytes()[..], &[12]].concat());
    let design = HouseDesign::decode(&bytes, ToClient).unwrap();
    assert_eq!((design.tile_count, design.placed_tiles(FOOTPRINT).collect()), (9000, tiles));
}

#[test]
fn odd_planes_come_back_as_they_were_until_one_is_edited() {
    let planes = [plane(0x09, &[0, 1, 2, 3, 4, 5], 6), vec![0x21, 8, 0, 0], plane(0x70, &[7], 1)];
    let bytes = body(&planes.concat());
    let mut design = HouseDesign::decode(&bytes, ToClient).unwrap();
    assert_eq!(design.planes[1].graphics, Some(Vec::new()));
    assert_eq!(design.planes[2].data, Some([7].into()));
    assert_eq!(design.encode(ToClient).unwrap(), bytes);

    design.planes[0].index = 10;
    let edited = design.encode(ToClient).unwrap();
    assert_eq!(edited[14..16], [3, 0x0a]);
    assert_eq!(HouseDesign::decode(&edited, ToClient).unwrap(), design);
}

#[test]
fn inflating_is_bounded_by_the_stated_size_and_by_the_number_of_planes() {
    let full = plane(0x20, &[0; 4094], 4094);
    assert!(HouseDesign::decode(&body(&full.repeat(limits::HOUSE_PLANES)), ToClient).is_ok());
    for (planes, path) in [
        (full.repeat(limits::HOUSE_PLANES + 1), "planes"),
        (plane(0x20, &vec![0; 1 << 20], 4094), "planes[0]"),
    ] {
        let error = HouseDesign::decode(&body(&planes), ToClient).unwrap_err();
        assert!(error.path() == path && matches!(error.kind(), ErrorKind::Limit { .. }), "{error}");
    }
}

#[test]
fn a_plane_that_would_not_come_back_is_refused() {
    let level = Some(vec![HouseTile { z: None, ..Default::default() }]);
    for (plane, expected) in [
        (grid(16, 1, 0), "planes[0].index"),
        (grid(0, 2048, 0), "a plane of 4096 bytes"),
        (HousePlane { tiles: Some(Vec::new()), ..grid(0, 1, 0) }, "planes[0].tiles"),
        (HousePlane { graphics: None, ..grid(0, 1, 0) }, "planes[0].graphics"),
        (HousePlane { tiles: level, ..Default::default() }, "planes[0].tiles[0].z"),
    ] {
        let design = HouseDesign { planes: vec![plane].into(), ..Default::default() };
        let error = design.encode(ToClient).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
