//! Text in the multi-byte code pages.

use gamewire_core::record::Record;
use gamewire_core::{CodePage, Context, Message, message, text_formats};
use gamewire_testkit::config;
use proptest::prelude::*;

const SAMPLES: [(&str, &str, &[u8]); 7] = [
    ("utf-8", "云雀", b"\xe4\xba\x91\xe9\x9b\x80"),
    ("gbk", "你好", b"\xc4\xe3\xba\xc3"),
    ("gb18030", "a¥", b"a\x81\x30\x84\x36"),
    ("big5", "中文", b"\xa4\xa4\xa4\xe5"),
    ("shift-jis", "表ｱ", b"\x95\x5c\xb1"),
    ("euc-kr", "한글", b"\xc7\xd1\xb1\xdb"),
    ("euc-jp", "日本", b"\xc6\xfc\xcb\xdc"),
];

text_formats! {
    type Name as Padded = (Extent::Fixed(6), Nul::Ends, Charset::CodePage);
}

#[message(big)]
struct Player {
    name: Name,
}

fn context(label: &str) -> Context {
    Context::ANY.with_code_page(label.parse().unwrap())
}

fn padded(bytes: &[u8]) -> Vec<u8> {
    [bytes, &[0; 6][bytes.len()..]].concat()
}

fn through_record(bytes: &[u8], label: &str) -> Vec<u8> {
    let player = Player::decode(bytes, context(label)).unwrap();
    let parsed: Player = Record::of("player", &player).parse().unwrap();
    parsed.encode(context(label)).unwrap()
}

#[test]
fn each_page_has_its_known_codes() {
    for (label, text, bytes) in SAMPLES {
        assert_eq!(Player { name: text.into() }.encode(context(label)), Ok(padded(bytes)));
        let name = Player::decode(&padded(bytes), context(label)).unwrap().name;
        assert_eq!((name.as_str(), name.wire_form()), (text, None));
    }
}

#[test]
fn text_that_would_be_written_otherwise_keeps_its_bytes() {
    for (label, bytes, text) in [
        ("utf-8", &b"ab\xe4\xba"[..], "ab\u{fffd}"),
        ("utf-8", b"\xef\xbb\xbfa", "\u{feff}a"),
        ("gbk", b"\xc4\xe3\xba", "你\u{fffd}"),
        ("gbk", b"\xa2\xe3", "€"),
        ("gbk", b"\x81\x30\x84\x36", "¥"),
        ("shift_jis", b"\x87\x90", "≒"),
    ] {
        assert_eq!(Player::decode(&padded(bytes), context(label)).unwrap().name, text);
        assert_eq!(through_record(&padded(bytes), label), padded(bytes), "{text}");
    }
}

#[test]
fn a_field_counts_bytes_and_names_what_the_page_lacks() {
    for (label, text, reason) in [
        ("utf-8", "云雀a", "a text of 7 bytes is out of range: at most 6"),
        ("euc-kr", "한🗡", "'🗡' is out of range: the code page lacks it"),
        ("shift_jis", "5¥", "'¥' is out of range: the code page lacks it"),
    ] {
        let error = Player { name: text.into() }.encode(context(label)).unwrap_err();
        assert!(error.to_string().ends_with(reason), "{error}");
    }
    assert_eq!(Name::lossy("你🗡好吗", context("gbk")), "你?好");
}

#[test]
fn encodings_that_change_the_meaning_of_ascii_are_refused() {
    for label in ["utf-16", "utf-16be", "iso-2022-jp", "iso-2022-kr", "klingon", ""] {
        assert_eq!(CodePage::for_label(label), None, "{label}");
    }
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn any_bytes_survive_a_record(bytes: [u8; 6]) {
        for (label, ..) in SAMPLES {
            prop_assert_eq!(through_record(&bytes, label), bytes);
        }
    }
}
