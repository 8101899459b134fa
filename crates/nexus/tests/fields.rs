//! The packed float, wide text, and the cipher.

use gamewire_nexus::command::SetScale;
use gamewire_nexus::field::PackedFloat;
use gamewire_nexus::packet::WorldHello;
use gamewire_nexus::{Cipher, Direction, Message};

#[test]
fn every_packed_pattern_survives() {
    for bits in 0..=u16::MAX {
        assert_eq!(PackedFloat::from(PackedFloat::from_bits(bits).get()).to_bits(), Some(bits));
    }
}

#[test]
fn packs_as_the_game_does() {
    let tiny = 2_f32.powi(-24);
    for (value, bits) in [
        (1.0, 0x3c00),
        (-2.5, 0xc100),
        (0.1, 0x2e66),
        (1.0 + 2_f32.powi(-11), 0x3c01),
        (2049.0, 0x6801),
        (65504.0, 0x7bff),
        (65520.0, 0x7c00),
        (131039.0, 0x7fff),
        (131040.0, 0x43ff),
        (-1e9, 0xc3ff),
        (f32::NAN.abs(), 0x43ff),
        (0.75 * tiny, 0x0000),
        (1.5 * tiny, 0x0002),
        (-0.0, 0x8000),
    ] {
        assert_eq!(PackedFloat::as_the_game_packs(value).to_bits(), Some(bits), "{value}");
    }
}

#[test]
fn a_float_that_does_not_fit_is_refused() {
    let error =
        SetScale { scale: 2e5.into(), blend: false }.encode(Direction::ToClient).unwrap_err();
    assert_eq!(
        error.to_string(),
        "set_scale.scale at bit 0: 200000 is out of range: -131008 to 131008"
    );
}

#[test]
fn long_text_takes_the_long_count() {
    for (letters, count_bytes) in [(127, 1), (128, 2)] {
        let hello = WorldHello { account_name: "a".repeat(letters).into(), ..Default::default() };
        let bytes = hello.encode(Direction::ToServer).unwrap();
        assert_eq!(bytes.len(), 32 + count_bytes + 2 * letters);
        assert_eq!(WorldHello::decode(&bytes, Direction::ToServer).unwrap(), hello);
    }
}

#[test]
fn a_needless_long_count_and_a_lone_surrogate_are_kept() {
    for name in [&[0x03, 0x00, b'a', 0x00][..], &[0x02, 0x00, 0xd8]] {
        let bytes = [&[0; 28], name, &[0; 4]].concat();
        let hello = WorldHello::decode(&bytes, Direction::ToServer).unwrap();
        assert_eq!(hello.encode(Direction::ToServer).unwrap(), bytes);
    }
}

#[test]
fn the_world_key_comes_from_the_session_key() {
    let cipher = Cipher::world(&std::array::from_fn(|index| index as u8 + 1).into());
    assert_eq!(cipher, Cipher::from_key(0xe096_253f_50c8_934e));

    let plain: Vec<u8> = (0..16).collect();
    let mut message = plain.clone();
    cipher.encipher(&mut message);
    assert_eq!(hex::encode(&message), "263fb398df9e62dae325a1e68917fd38");
    cipher.decipher(&mut message);
    assert_eq!(message, plain);
}
