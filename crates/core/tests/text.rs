//! Text in each kind of layout.

use gamewire_core::Direction::ToClient;
use gamewire_core::codec::{Charset, Extent, Format, Nul, TextFormat};
use gamewire_core::record::Record;
use gamewire_core::{CodePage, Message, Text, message};
use gamewire_testkit::config;
use proptest::prelude::*;

fn check<T: Message + gamewire_core::inspect::Struct>(bytes: &[u8]) {
    let Ok(message) = T::decode(bytes, ToClient) else { return };
    let parsed: T = Record::of(message.name(), &message).parse().unwrap();
    assert_eq!(parsed.encode(ToClient).unwrap(), bytes, "{message:?}");
}

macro_rules! layouts {
    ($($format:ident $message:ident: $extent:expr, $nul:ident, $charset:ident, $hi:literal;)*) => {
        $(
            #[derive(Debug)]
            enum $format {}

            impl TextFormat for $format {
                const FORMAT: Format = Format::new($extent, Nul::$nul, Charset::$charset);
            }

            #[message(big, trailing)]
            struct $message {
                text: Text<$format>,
            }
        )*

        #[test]
        fn each_layout_writes_its_usual_form() {$(
            let message = $message { text: "hi".into(), ..Default::default() };
            assert_eq!(message.encode(ToClient).unwrap(), $hi);
            assert_eq!($message::decode($hi, ToClient).unwrap().text.wire_form(), None);
        )*}

        proptest! {
            #![proptest_config(config(600))]

            #[test]
            fn any_bytes_survive_a_record(
                bytes in prop::collection::vec(prop_oneof![0..4_u8, Just(0xd8), any::<u8>()], 0..9),
            ) {
                $(check::<$message>(&bytes);)*
            }
        }
    };
}

layouts! {
    FixedFormat Fixed: Extent::Fixed(4), Ends, CodePage, b"hi\0\0";
    CountedFormat Counted: Extent::Bytes(8), None, Latin1, b"\x02hi";
    CutFormat Cut: Extent::Bytes(8), MayEnd, CodePage, b"\x02hi";
    KeyFormat Key: Extent::Bytes(8), Last, CodePage, b"\x03hi\0";
    BareKeyFormat BareKey: Extent::Bytes(8), MaybeLast, CodePage, b"\x02hi";
    UnitsFormat Units: Extent::Units(8), None, Utf16Be, b"\x02\0h\0i";
    WideBytesFormat WideBytes: Extent::Bytes(8), None, Utf16Le, b"\x04h\0i\0";
    TerminatedFormat Terminated: Extent::Nul, Ends, Utf8, b"hi\0";
    WideFormat Wide: Extent::NulOrEnd, Ends, Utf16Le, b"h\0i\0\0\0";
    RestFormat Rest: Extent::End, Last, CodePage, b"hi\0";
}

#[test]
fn junk_after_the_nul_is_dropped_once_the_text_is_edited() {
    let fixed = Fixed::decode(b"a\0xy", ToClient).unwrap();
    let raw = gamewire_core::record::Value::Map(gamewire_core::record::raw_forms(&fixed));
    let fields = serde_json::from_str(r#"{"text":"b"}"#).unwrap();
    let edited: Fixed = Record::new("fixed", fields, raw).parse().unwrap();
    assert_eq!(edited.encode(ToClient).unwrap(), b"b\0\0\0");
}

#[test]
fn text_that_is_too_long_is_refused() {
    let error = Fixed { text: "hello".into(), ..Default::default() }.encode(ToClient).unwrap_err();
    assert_eq!(error.kind().to_string(), "a text of 5 bytes is out of range: at most 4");
    let error = Counted { text: "a".repeat(256).into(), ..Default::default() }
        .encode(ToClient)
        .unwrap_err();
    assert_eq!(error.kind().to_string(), "a length of 256 is out of range: at most 255");
}

#[test]
fn a_terminator_is_found_at_any_distance() {
    for length in 0..300 {
        let bytes = ["a".repeat(length).as_bytes(), b"\0rest"].concat();
        assert_eq!(Terminated::decode(&bytes, ToClient).unwrap().text.len(), length);
        assert!(Terminated::decode(&bytes[..length], ToClient).is_err());
    }
}

#[test]
fn every_byte_of_windows_1252_has_a_character_of_its_own() {
    let page = CodePage::WINDOWS_1252;
    assert!((0..=u8::MAX).all(|byte| page.encode(page.decode(byte)) == Some(byte)));
    assert_eq!([0x80, 0x81, 0x9f, 0xe9].map(|byte| page.decode(byte)), ['€', '\u{81}', 'Ÿ', 'é']);
    assert_eq!(CodePage::new(&['é'; 128]), None);
}
