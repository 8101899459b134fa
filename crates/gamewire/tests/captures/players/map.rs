//! The picture, as an XML parser reads it.

use std::collections::BTreeSet;

use gamewire::gamewire_core::Vec3;
use gamewire::limits::MAP_POINTS;
use gamewire::players::Map;
use gamewire::samp::rpc::server::SetInterior;
use roxmltree::{Document, Node};

use super::samp::{join, order, own, sync_at};
use super::{Script, in_file};

fn svg(script: &Script) -> String {
    Map::new(&script.players()).to_string()
}

fn of_class<'a>(document: &'a Document<'a>, class: &str) -> Vec<Node<'a, 'a>> {
    document.descendants().filter(|node| node.attribute("class") == Some(class)).collect()
}

fn texts<'a>(document: &'a Document<'a>, class: &str) -> Vec<&'a str> {
    of_class(document, class).iter().map(|node| node.text().unwrap()).collect()
}

fn number(node: &Node<'_, '_>, name: &str) -> f64 {
    node.attribute(name).unwrap().parse().unwrap()
}

/// The numbers of the first path of a class.
fn path(document: &Document<'_>, class: &str) -> Vec<f64> {
    let data = of_class(document, class)[0].attribute("d").unwrap();
    data.split(['M', 'L', ' ', 'v', 'h']).filter_map(|it| it.parse().ok()).collect()
}

fn walk(script: &mut Script, id: u16, places: impl IntoIterator<Item = [f32; 2]>) {
    for [x, y] in places {
        script.to(1, sync_at(id, Vec3::new(x, y, 0.0)));
    }
}

#[test]
fn any_name_stays_text() {
    let names = ["</text><script/>", "]]>&amp;\"'", "a\u{1}\n\u{202e}\u{ffff}", &"W".repeat(200)];
    let mut script = Script::new("samp");
    for (id, name) in (0..).zip(names) {
        script.to(1, join(id, name));
        walk(&mut script, id, [[0.0, 0.0]]);
    }
    let svg = svg(&script);
    let long = format!("{}…", "W".repeat(24));
    let expected = [names[0], names[1], r"a\u{1}\n\u{202e}\u{ffff}", &long];
    assert_eq!(texts(&Document::parse(&svg).unwrap(), "label"), expected);
}

#[test]
fn the_scale_is_true_north_is_up_and_a_jump_is_no_move() {
    let mut script = Script::new("samp");
    walk(&mut script, 1, [[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [90.0, 10.0]]);
    let svg = svg(&script);
    let document = Document::parse(&svg).unwrap();
    assert_eq!(of_class(&document, "scale")[0].last_child().unwrap().text(), Some("10 m"));
    let ten_metres = path(&document, "rule")[3];
    let [x0, y0, x1, y1, x2, y2] = path(&document, "track")[..] else { panic!("{svg}") };
    let [from_x, from_y, to_x, _] = path(&document, "jump")[..] else { panic!("{svg}") };
    assert_eq!([y0, x1, x2, y2], [y1, x2, from_x, from_y]);
    for length in [x1 - x0, y1 - y2, (to_x - from_x) / 8.0] {
        assert!((length - ten_metres).abs() < 0.2, "{length} {ten_metres}");
    }
}

#[test]
fn a_stray_position_does_not_flatten_the_rest() {
    for stray in [20_000.0, f32::MAX] {
        let mut script = Script::new("samp");
        walk(&mut script, 1, [[0.0, 0.0], [15.0, 0.0], [stray, -stray], [30.0, 0.0], [45.0, 0.0]]);
        let svg = svg(&script);
        let document = Document::parse(&svg).unwrap();
        assert!(path(&document, "track")[2] - path(&document, "track")[0] > 200.0, "{svg}");
        assert!(path(&document, "jump").iter().all(|it| (0.0..1040.0).contains(it)), "{svg}");
        assert_eq!(texts(&document, "note"), ["1 player or NPC, 1 far position put on the edge"]);
    }
}

#[test]
fn two_hundred_labels_on_one_spot_do_not_touch() {
    let mut script = Script::new("samp");
    for id in 0..200 {
        script.to(1, join(id, &format!("Somebody_Number{id}")));
        walk(&mut script, id, [[0.0, 0.0]]);
    }
    let svg = svg(&script);
    let document = Document::parse(&svg).unwrap();
    let sides = |plate| ["x", "y", "width", "height"].map(|name| number(plate, name));
    let plates = of_class(&document, "plate");
    let plates: Vec<[f64; 4]> = plates.iter().map(sides).collect();
    assert_eq!(plates.len(), 200);
    let names: BTreeSet<&str> = texts(&document, "name").into_iter().collect();
    assert!(names.len() == 200 && names.contains("Somebody_Number199"));
    assert_eq!(texts(&document, "label"), texts(&document, "number"));
    for (index, [x, y, width, height]) in plates.iter().enumerate() {
        for [other_x, other_y, other_width, _] in &plates[..index] {
            assert!(
                (y - other_y).abs() > *height || x + width < *other_x || other_x + other_width < *x
            );
        }
    }
}

#[test]
fn each_server_has_a_panel() {
    let players =
        [in_file("captures/rf-ctf-session.pcap"), in_file("captures/rf-alpine-session.pcap")];
    let svg = Map::new(players.iter().flatten()).to_string();
    let expected = [
        "Red Faction · 192.0.2.10:7755 · ctf-canyon2.rfl",
        "Red Faction · 192.0.2.11:7755 · DM-OreLift.rfl",
    ];
    assert_eq!(texts(&Document::parse(&svg).unwrap(), "title"), expected);
    assert!(Document::parse(&Map::new([]).to_string()).is_ok());
}

#[test]
fn a_track_is_not_drawn_across_its_time_on_another_map() {
    let mut script = Script::new("samp");
    for (interior, x) in [(0, 0.0), (0, 5.0), (3, 6.0), (0, 7.0), (0, 9.0)] {
        script.to(1, order(SetInterior { interior, ..Default::default() })).from(1, own(x));
    }
    let svg = svg(&script);
    let document = Document::parse(&svg).unwrap();
    assert!(texts(&document, "title")[1].ends_with(" · interior 3"), "{svg}");
    assert_eq!(of_class(&document, "track")[0].attribute("d").unwrap().matches('M').count(), 2);
    // The one that is left is the key's.
    assert_eq!(of_class(&document, "jump").len(), 1);
}

#[test]
fn the_size_is_bounded_however_long_the_tracks() {
    let (mut script, mut random) = (Script::new("samp"), fastrand::Rng::with_seed(1));
    walk(&mut script, 1, (0..2000).map(|_| [random.f32() * 3000.0, random.f32() * 3000.0]));
    let players = script.players();
    let svg = Map::new([&players[0]; 100]).to_string();
    assert!((MAP_POINTS / 4..=MAP_POINTS).contains(&svg.matches('L').count()));
    assert!(svg.len() < 2 << 20 && svg.contains("tracks simplified"), "{}", svg.len());
}
