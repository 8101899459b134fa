//! Messages as JSON, and back.

use gamewire_core::Direction::ToClient;
use gamewire_core::inspect::{Inspect, Shown};
use gamewire_core::record::Record;
use gamewire_core::record::json::write_fields;
use gamewire_core::{Bytes, Message, Vec2, enumeration, flags, message};
use serde_json::{from_str, to_string};

enumeration! {
    struct Team(u8) {
        RED = 0,
    }
}

#[message(Lsb0)]
struct Login {
    team: Team,
    #[wire(secret)]
    pin: u16,
    #[wire(count = u8)]
    places: Vec<Vec2>,
    clock: u64,
    #[wire(hidden)]
    padding: u8,
    #[wire(omit_blank)]
    rest: Bytes,
}

#[message(Lsb0)]
struct Unknown {
    #[wire(id)]
    id: u8,
    body: Bytes,
}

#[message(Lsb0, id_bits = 8)]
enum Packet {
    Login(Login) = 1,
    Unknown(Unknown) = _,
}

fn record(name: &str, fields: &str) -> Record {
    Record::new(name, from_str(fields).unwrap(), Default::default()).on_line(3)
}

fn fields_of(login: &Login, redact: bool) -> String {
    let mut text = Vec::new();
    write_fields(login, redact, &mut text);
    String::from_utf8(text).unwrap()
}

fn through_json(login: &Login, edit: impl Fn(String) -> String) -> Login {
    from_str(&edit(to_string(login).unwrap())).unwrap()
}

#[test]
fn an_ordinary_message_has_no_raw_forms() {
    let login = Login { places: vec![Vec2::new(0.1, f32::NEG_INFINITY)], ..Login::default() };
    let expected = r#"{"team":0,"pin":0,"places":[{"x":0.1,"y":"-Infinity"}],"clock":0}"#;
    assert_eq!(to_string(&login).unwrap(), expected);
    assert_eq!(fields_of(&login, false), expected);
    assert_eq!(from_str::<Login>(expected).unwrap(), login);
}

#[test]
fn floats_keep_their_bits() {
    for bits in [
        0x7fc0_0000,
        0xffc0_0000,
        0x7f80_0001,
        0x8000_0000,
        1,
        0x15ae_43fd,
        0x95ae_43fd,
        0x7f7f_ffff,
    ] {
        let login =
            Login { places: vec![Vec2::new(f32::from_bits(bits), 0.0)], ..Login::default() };
        assert_eq!(through_json(&login, |json| json).places[0].x.to_bits(), bits);
    }
}

#[test]
fn a_raw_form_counts_only_while_it_agrees_with_the_value() {
    let nan = Vec2::new(f32::from_bits(0x7f80_0001), 0.0);
    let login =
        Login { places: vec![nan], clock: 132_537_600_123_456_789, padding: 7, ..Login::default() };
    let with_clock =
        |digits| through_json(&login, |json| json.replacen("132537600123456789", digits, 1));
    for rounded in ["132537600123456780", "132537600123456784", "1.3253760012345678e17"] {
        assert_eq!(with_clock(rounded).clock, login.clock, "{rounded}");
    }
    assert_eq!(with_clock("132537600123456790").clock, login.clock + 1);

    let edited = through_json(&login, |json| json.replace("\"NaN\"", "2"));
    assert_eq!((edited.places[0].x, edited.padding), (2.0, 7));
}

#[test]
fn a_wrong_record_gets_an_error_that_names_the_place() {
    for (fields, expected) in [
        (r#"{"team":0,"pin":0,"places":[]}"#, "login.clock: is missing"),
        (r#"{"taem":0}"#, "login: has no field \"taem\"; did you mean `team`?"),
        (r#"{"team":0,"team":1}"#, "login.team: is given twice"),
        (r#"{"team":256}"#, "login.team: 256 is out of range: 0 to 255"),
        (r#"{"team":0.5}"#, "login.team: needs an integer, not a fraction"),
        (
            r#"{"team":0,"pin":0,"places":[{"x":1,"y":"up"}]}"#,
            "login.places[0].y: needs a number, not a string",
        ),
        (
            r#"{"team":0,"pin":0,"places":[{"x":1e39,"y":0}]}"#,
            "login.places[0].x: 1e39 is out of range: it is no f32",
        ),
    ] {
        let error = record("login", fields).parse::<Packet>().unwrap_err();
        assert_eq!(error.to_string(), format!("line 3: {expected}"));
    }
    let error = record("logni", "{}").parse::<Packet>().unwrap_err();
    assert!(error.to_string().ends_with("did you mean `login`?"), "{error}");
}

#[test]
fn the_opaque_form_of_a_message_that_has_a_layout_is_still_accepted() {
    for name in ["unknown", "login"] {
        let mut bytes = Vec::new();
        record(name, r#"{"id":1,"body":"aabb"}"#).write::<Packet>(ToClient, &mut bytes).unwrap();
        assert_eq!(bytes, [1, 0xaa, 0xbb]);
    }
    assert!(Packet::from(Unknown { id: 1, body: [0xaa].into() }).encode(ToClient).is_err());
}

#[test]
fn redaction_masks_secrets_and_opaque_bytes() {
    let login = Login { pin: 4711, rest: [0x47].into(), ..Login::default() };
    let json = r#"{"team":0,"pin":"<redacted>","places":[],"clock":0,"rest":"<redacted>"}"#;
    assert_eq!(fields_of(&login, true), json);
    let text = "{team=red pin=<redacted> places=[] clock=0 rest=<redacted>}";
    assert_eq!(Shown::new(login.view(), true).to_string(), text);

    let (_, tree) = Login::trace(&login.encode(ToClient).unwrap(), ToClient);
    let sensitive: Vec<_> =
        tree.nodes().iter().filter(|it| it.sensitive).map(|it| &it.name).collect();
    assert_eq!(sensitive, ["pin", "rest"]);
}

#[test]
fn records_nest_by_depth_up_to_a_limit() {
    let nest =
        |depths: &[usize]| Record::nest(depths.iter().map(|&it| record("a", "{}").at_depth(it)));
    let nested = nest(&[0, 1, 2, 1, 0]).unwrap();
    assert_eq!(nested.iter().map(|it| it.children().len()).collect::<Vec<_>>(), [2, 0]);
    assert!(nest(&[64]).is_ok() && nest(&[65]).is_err());
}

enumeration! {
    struct Owner(u64) {
        NOBODY = 0,
        EVERYBODY = u64::MAX,
    }
}

flags! {
    struct Rights(u64) {
        READ = 1,
        ROOT = 1 << 63,
    }
}

#[message(Lsb0)]
struct Deed {
    owner: Owner,
    rights: Rights,
    price: f64,
}

#[test]
fn named_values_of_64_bits_keep_their_sign_and_their_digits() {
    gamewire_testkit::round_trips::<Deed>(&[ToClient.into()]);
    let deed = Deed { owner: Owner(u64::MAX - 1), rights: Rights::READ | Rights::ROOT, price: 0.1 };
    assert_eq!(
        format!("{} {} {}", deed.owner, Owner::EVERYBODY, deed.rights),
        "18446744073709551614 everybody read|root"
    );
    let stored = to_string(&deed).unwrap();
    assert!(
        stored.starts_with(
            r#"{"owner":18446744073709551614,"rights":9223372036854775809,"price":0.1"#
        )
    );
    let rounded = stored.replacen("9223372036854775809", "9223372036854776000", 1);
    assert_eq!(from_str::<Deed>(&rounded).unwrap(), deed);
}

#[test]
fn a_double_keeps_its_bits() {
    for bits in
        [0x7ff8 << 48, 0xfff0_0000_0000_0001, 0x7ff << 52, 1 << 63, 1, 0x3ff0_0000_0000_0001]
    {
        let deed = Deed { price: f64::from_bits(bits), ..Deed::default() };
        let stored = to_string(&deed).unwrap();
        assert_eq!(from_str::<Deed>(&stored).unwrap().price.to_bits(), bits, "{stored}");
    }
    let mut text = Vec::new();
    write_fields(&Deed { price: 1.0000000000000002, ..Deed::default() }, false, &mut text);
    assert_eq!(text, br#"{"owner":0,"rights":0,"price":1.0000000000000002}"#);
}

#[test]
fn a_float_is_shown_with_the_digits_of_debug() {
    // Those with few binary places can lie just between two shortest texts.
    let round = (0..40_000).map(|step| -7.0 + step as f32 / 256.0);
    let spread = (0..u32::MAX).step_by(65_521).map(f32::from_bits);
    for value in round.chain(spread) {
        assert_eq!(gamewire_core::inspect::View::Float(value).to_string(), format!("{value:?}"));
    }
}
