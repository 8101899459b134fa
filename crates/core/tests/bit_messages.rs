//! Bit-level declarations.

use gamewire_core::Direction::ToClient;
use gamewire_core::bitvec::prelude::*;
use gamewire_core::{BitMessage, Bits, Fill, Message, message, scaled, strategy};
use gamewire_testkit::{config, round_trips};
use proptest::prelude::*;

scaled! {
    struct Stretch { bits: 10, signed: false, step: 0.01, offset: -1.0 }
    struct Lean { bits: 6, signed: true, step: 0.25, offset: 0.0 }
}

#[message(Msb0)]
struct Surfing {
    surfing_id: u16,
    lean: Lean,
}

#[message(Msb0, trailing)]
struct Sync {
    #[wire(bits = 3)]
    turn: i8,
    #[wire(opt, flatten)]
    surfing: Option<Surfing>,
    active: bool,
    #[wire(if(active))]
    stretch: Option<Stretch>,
}

#[message(Lsb0, fill)]
struct Dash {
    #[wire(bits = 3)]
    direction: u8,
}

#[test]
fn they_round_trip() {
    round_trips::<Sync>(&[ToClient.into()]);
    round_trips::<Dash>(&[ToClient.into()]);
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn whatever_decodes_encodes_to_the_same_bytes(bytes in proptest::collection::vec(any::<u8>(), 0..8)) {
        if let Ok(sync) = Sync::decode(&bytes, ToClient) {
            prop_assert_eq!(sync.encode(ToClient).unwrap(), bytes);
        }
    }

    #[test]
    fn the_strategy_gives_messages_that_round_trip_in_bits(sync in strategy::<Sync>(ToClient)) {
        prop_assert_eq!(Sync::decode_bits(&sync.encode_bits(ToClient).unwrap(), ToClient), Ok(sync));
    }
}

#[test]
fn a_presence_bit_and_the_fill_have_spans() {
    let sync = Sync {
        turn: -2,
        surfing: Some(Surfing { surfing_id: 9, lean: (-0.5).into() }),
        ..Sync::default()
    };
    let (decoded, tree) = Sync::trace(&sync.encode(ToClient).unwrap(), ToClient);
    assert_eq!(decoded, Ok(sync));
    let spans: Vec<_> =
        tree.spans().iter().map(|it| format!("{} {:?}", it.path, it.bits)).collect();
    let expected = "turn 0..3, surfing.present 3..4, surfing_id 4..20, lean 20..26, active 26..27, fill 27..32";
    assert_eq!(spans.join(", "), expected);
}

#[test]
fn zeros_that_fill_a_byte_are_not_trailing_bits_but_stated_ones_are() {
    assert!(Sync::decode(&[0], ToClient).unwrap().trailing.is_empty());
    assert_eq!(
        Sync::decode(&[1], ToClient).unwrap().trailing,
        Bits::from(bits![u8, Msb0; 0, 0, 1])
    );
    assert_eq!(Sync::decode_bits(bits![u8, Msb0; 0; 7], ToClient).unwrap().trailing.len(), 2);
}

#[test]
fn fill_is_kept_and_a_byte_more_is_an_error() {
    assert_eq!(
        Dash::decode(&[0b1010_1011], ToClient),
        Ok(Dash { direction: 3, fill: Fill(0b10101) })
    );
    let error = Dash::decode(&[3, 0], ToClient).unwrap_err();
    assert_eq!(error.to_string(), "dash at bit 8: 8 bits are left after the last field");
}

#[test]
fn a_scaled_number_is_refused_out_of_range_unless_it_is_saturated() {
    let with =
        |stretch| Sync { active: true, stretch: Some(stretch), ..Sync::default() }.encode(ToClient);
    let error = with(9.5.into()).unwrap_err();
    assert_eq!(error.to_string(), "sync.stretch at bit 5: 9.5 is out of range: -1 to 9.23");
    assert!(with(f32::NAN.into()).is_err());
    assert_eq!(with(Stretch::saturating(9.5)), with(9.23.into()));
}

#[message(Lsb0)]
struct Party {
    #[wire(bits = 3, count_of = members)]
    member_count: u8,
    leader: bool,
    members: Vec<u8>,
    #[wire(same_count_as = members, bits = 4)]
    roles: Vec<u8>,
}

#[test]
fn a_count_that_stands_apart_is_worked_out_and_checked() {
    round_trips::<Party>(&[ToClient.into()]);
    let party = Party { leader: true, members: vec![0x21], roles: vec![3] };
    assert_eq!(party.encode(ToClient).unwrap(), [0x19, 0x32]);
    let crowd = Party { members: vec![0; 8], roles: vec![0; 8], ..party };
    assert_eq!(
        crowd.encode(ToClient).unwrap_err().to_string(),
        "party.member_count at bit 0: a length of 8 is out of range: at most 7"
    );
}

#[message(Lsb0, id_bits = 8, id_type = u8)]
enum Packet {
    Dash(Dash) = 0,
    Party(Box<Party>) = 1,
}

#[test]
fn a_boxed_member_is_used_as_its_struct_is() {
    gamewire_testkit::every_member_round_trips::<Packet>(&[ToClient.into()]);
    let party = Party { leader: true, members: vec![0x21], roles: vec![3] };
    let packet = Packet::from(party.clone());
    assert_eq!(packet.encode(ToClient).unwrap(), [Party::ID, 0x19, 0x32]);
    assert_eq!(<&Party>::try_from(&packet), Ok(&party));
    assert_eq!(Party::try_from(packet), Ok(party));
    assert!(size_of::<Packet>() < size_of::<Party>());
}

#[message(Msb0, id_bits = 16)]
enum Input {
    Keys(Keys) = 0x0102,
}

#[message(Msb0, trailing)]
struct Keys {
    #[wire(bits = 3)]
    turn: u8,
    #[wire(bits = 13)]
    held: u16,
}

#[test]
fn a_fixed_member_reads_as_it_does_field_by_field() {
    let bytes = [0x02, 0x01, 0xa5, 0x3c, 0x77];
    for length in 0..=bytes.len() {
        let (bytes, traced) = (&bytes[..length], Input::trace(&bytes[..length], ToClient).0);
        assert_eq!(traced.is_ok(), length >= 4);
        assert_eq!(Input::decode(bytes, ToClient), traced);
        assert_eq!(Input::decode_bits(bytes.view_bits::<Msb0>(), ToClient), traced);
    }
}
