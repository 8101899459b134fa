//! Quantised numbers, text, and the relaying of sync.

use gamewire_core::inspect::Inspect;
use gamewire_samp::Direction::{ToClient, ToServer};
use gamewire_samp::field::{CompressedText, PackedHealth, PackedQuat, PackedVec3};
use gamewire_samp::gamewire_core::BitMessage;
use gamewire_samp::gamewire_core::bitvec::prelude::*;
use gamewire_samp::packet::{client, server};
use gamewire_samp::rpc::client::Chat;
use gamewire_samp::{CodePage, Context, Message, Quat, ServerPacket, Vec3, code_page};
use gamewire_testkit::config;
use proptest::prelude::*;

fn coded(text: &CompressedText) -> BitVec<u8, Msb0> {
    text.encode_bits(ToClient).unwrap()
}

#[test]
fn compressed_text_has_the_known_code_and_keeps_odd_padding() {
    let hello = coded(&"hello".into());
    assert_eq!((hello.len(), hello.as_raw_slice()), (34, &[0x86, 0x30, 0x25, 0x28, 0x40][..]));

    let mut odd = coded(&"hell".into());
    let last = odd.pop().unwrap();
    odd.push(!last);
    let text = CompressedText::decode_bits(&odd, ToClient).unwrap();
    assert!(text.starts_with("hell"));
    assert_eq!(coded(&text), odd);
    assert_eq!(coded(&CompressedText::from("hello").with_wire_form([0, 8, 0, 0xff])), hello);
}

#[test]
fn every_byte_survives_compression_and_every_code_page() {
    let bytes: Vec<u8> = [255].into_iter().chain(1..=255).collect();
    let numbered = (1250..=1258).map(|page| format!("windows-{page}"));
    let iso = [2, 3, 4, 5, 6, 7, 8, 10, 13, 14, 15, 16].map(|part| format!("iso-8859-{part}"));
    let others = ["ibm866", "koi8-r", "koi8-u", "macintosh", "windows-874", "x-mac-cyrillic"];
    for label in numbered.chain(iso).chain(others.map(String::from)) {
        let context = Context::new(ToServer).with_code_page(code_page(&label).unwrap());
        let chat = Chat::decode(&bytes, context).unwrap();
        assert_eq!(chat.encode(context).unwrap(), bytes, "{label}");

        let text: CompressedText = chat.text.cast();
        let bits: BitVec<u8, Msb0> = text.encode_bits(context).unwrap();
        let again = CompressedText::decode_bits(&bits, context).unwrap();
        assert_eq!((again.raw(), again), (None, text));
    }
    assert_eq!(code_page("windows-1252"), Some(CodePage::WINDOWS_1252));
    assert_eq!(code_page("windows-1253").unwrap().decode(0xaa), '\u{f7aa}');
    assert_eq!(code_page("shift_jis"), None);
}

#[test]
fn compressed_text_that_is_not_valid_keeps_its_bits() {
    let context = Context::new(ToClient).with_code_page("gbk".parse().unwrap());
    // In Windows-1252, these are the bytes of two characters of GBK, and of one and a half.
    for (bytes, expected) in [("ÄãºÃ", "你好"), ("Äãº", "你\u{fffd}")] {
        let bits = coded(&bytes.into());
        let text = CompressedText::decode_bits(&bits, context).unwrap();
        assert_eq!(text, expected);
        let again: BitVec<u8, Msb0> = text.encode_bits(context).unwrap();
        assert_eq!(again, bits);
    }
}

#[test]
fn values_that_do_not_fit_are_refused() {
    let refusal = |sync: server::OnfootSync| sync.encode(ToClient).unwrap_err().path().to_owned();
    let rotation = Quat::new(0.0, 1.5, 0.0, 0.0).into();
    let velocity = Vec3::new(f32::NAN, 0.0, 0.0).into();
    assert_eq!(refusal(server::OnfootSync { health: 101.into(), ..Default::default() }), "health");
    assert_eq!(refusal(server::OnfootSync { rotation, ..Default::default() }), "rotation");
    assert_eq!(refusal(server::OnfootSync { velocity, ..Default::default() }), "velocity");
    assert!(ServerPacket::default().to_body(ToServer).is_err());
}

#[test]
fn health_is_rounded_up() {
    let packed = [0, 1, 7, 8, 98, 99, 100].map(|health: u8| PackedHealth::from(health).get());
    assert_eq!(packed, [0.0, 7.0, 7.0, 14.0, 98.0, 100.0, 100.0]);
}

#[test]
fn health_loses_its_fraction_first() {
    let steps = [0.9, 7.5, 8.0].map(|health: f32| PackedHealth::from(health).steps());
    assert_eq!(steps, [0, 1, 2].map(Some));
}

#[test]
fn a_quaternion_is_multiplied_in_double_precision() {
    let step = |steps: u16| f32::from(steps) / 65535.0;
    // This part is a hair below its step, which single precision would round up to.
    let (on_steps, other) =
        (Quat::new(1.0, 0.0, step(17_819), 0.0), Quat::new(1.0, 0.66, step(17_819), 0.0));
    assert_eq!(PackedQuat::as_the_game_packs(on_steps).get().y, step(17_818));
    assert_eq!(PackedQuat::from(other).get().y, step(17_818));
    assert_eq!(PackedQuat::from(on_steps).get().y, step(17_819));
}

#[test]
fn every_step_of_a_quaternion_comes_back_from_its_value() {
    for steps in 0..=u16::MAX {
        let part = f32::from(steps) / 65535.0;
        assert_eq!(PackedQuat::from(Quat::new(1.0, part, -part, 0.0)).get().y, -part);
    }
}

#[test]
fn nearly_every_packed_velocity_comes_back_from_its_value() {
    let part = |index: u16, turn: f32| (f32::from(index) * turn).sin() * 0.7;
    let velocity = |index| Vec3::new(part(index, 0.37), part(index, 1.91), part(index, 0.11) / 9.0);
    let packed = (1..=10_000).map(|index| PackedVec3::as_the_game_packs(velocity(index)));
    let with_raw_form = packed.filter(|packed| packed.raw().is_some()).count();
    assert!(with_raw_form < 100, "{with_raw_form}");
}

#[test]
fn relayed_sync_leaves_out_what_is_zero() {
    let sent =
        client::OnfootSync { up_down: -128, health: 250, surfing_id: 7, ..Default::default() };
    let relayed = sent.relayed(3);
    assert_eq!((relayed.player_id, relayed.left_right, relayed.up_down), (3, None, Some(-128)));
    assert_eq!((relayed.health.get(), relayed.animation), (100.0, None));
    assert_eq!(relayed.surfing.unwrap().surfing_id, 7);

    let sent =
        client::DriverSync { vehicle_health: 999.9, siren: 1, trailer_id: 4, ..Default::default() };
    let relayed = sent.relayed(3);
    assert_eq!((relayed.vehicle_health, relayed.siren), (999, true));
    assert_eq!((relayed.model_data, relayed.trailer_id), (None, Some(4)));
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn whatever_a_client_sends_can_be_relayed(bytes in prop::collection::vec(any::<u8>(), 70)) {
        let onfoot = client::OnfootSync::decode(&bytes, ToServer).unwrap().relayed(1);
        let driver = client::DriverSync::decode(&bytes, ToServer).unwrap().relayed(1);
        prop_assert!(onfoot.encode(ToClient).is_ok() && driver.encode(ToClient).is_ok());
    }
}
