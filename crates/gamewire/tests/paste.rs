//! Hex as people paste it.

use gamewire::paste::{parse_hex, read_text};
use gamewire_testkit::config;
use proptest::prelude::*;

const BYTES: &[u8] = b"\xcd\xe8\x03\x00ab cd ef 12 34 5\nab";

#[test]
fn every_form_gives_the_same_bytes() {
    for text in [
        "cde80300616220636420656620313220333420350a6162",
        "CD E8 03 00 61 62 20 63  64 20 65 66 20 31 32 20\n33 34 20 35 0A 61 62",
        "cd:e8:03:00:61:62:20:63:64:20:65:66:20:31:32:20:33:34:20:35:0a:61:62",
        "CD-E8-03-00-61-62-20-63-64-20-65-66-20-31-32-20-33-34-20-35-0A-61-62",
        "cde80300 61622063 64206566 20313220 33342035 0a6162",
        "cde80300616220636420656\n620313220333420350a6162",
        "\"0xcde80300616220636420656620313220333420350a6162\"",
        "{0xCD,0xE8,0x3,0x0,0x61,0x62,0x20,0x63,0x64,0x20,0x65,0x66,0x20,0x31,0x32,0x20,0x33,0x34,0x20,0x35,0xA,0x61,0x62}",
        "/* Frame (23 bytes) */\nstatic const unsigned char pkt1[23] = {\n\
         0xcd, 0xe8, 0x03, 0x00, 0x61, 0x62, 0x20, 0x63, /* ....ab c */\n\
         0x64, 0x20, 0x65, 0x66, 0x20, 0x31, 0x32, 0x20, /* d ef 12  */\n\
         0x33, 0x34, 0x20, 0x35, 0x0a, 0x61, 0x62        /* 34 5.ab */\n};\nunsigned int pkt1_len = 23;",
        r"\xcd\xe8\x03\x00\x61\x62\x20\x63\x64\x20\x65\x66\x20\x31\x32\x20\x33\x34\x20\x35\x0a\x61\x62",
        r"b'\xcd\xe8\x03\x00ab cd ef 12 34 5\nab'",
        "data = \"\\xcd\\xe8\\x03\\0ab cd \" \\\n\"ef 12 34 5\\nab\";",
        "00000000: cde8 0300 6162 2063 6420 6566 2031 3220  ....ab cd ef 12 \n\
         00000010: 3334 2035 0a61 62                        34 5.ab",
        "00000000: cd e8 03 00 61 62 20 63 64 20 65 66 20 31 32 20  ....ab cd ef 12 \n\
         00000010: 33 34 20 35 0a 61 62                             34 5.ab",
        "00000000  cd e8 03 00 61 62 20 63  64 20 65 66 20 31 32 20  |....ab cd ef 12 |\n\
         00000010  33 34 20 35 0a 61 62                              |34 5.ab|\n00000017",
        "0000   cd e8 03 00 61 62 20 63 64 20 65 66 20 31 32 20   ....ab cd ef 12 \n\
         0010   33 34 20 35 0a 61 62                              34 5.ab",
        "    0020  cd e8 03 00 61 62 20 63  64 20 65 66 20 31 32 20   ····ab c d ef 12 \n\
         \x20   0030  33 34 20 35 0a 61 62                               34 5·ab",
        "\t0x0000:  cde8 0300 6162 2063 6420 6566 2031 3220  ....ab.cd.ef.12.\n\
         \t0x0010:  3334 2035 0a61 62                        34.5.ab",
        "000000 cd e8 03 00 61 62 20 63 64 20 65 66 20 31 32 20  >....ab cd ef 12 <\n\
         000010 33 34 20 35 0a 61 62                             >34 5.ab<\n000017",
    ] {
        assert_eq!(parse_hex(text).as_deref(), Ok(BYTES), "{text}");
        let saved = format!("\u{feff}\r\n{}\r\n\r\n", text.replace('\n', "\r\n"));
        assert_eq!(parse_hex(&saved).as_deref(), Ok(BYTES), "{saved}");
    }
}

#[test]
fn plain_digits_are_not_taken_for_an_offset() {
    for (text, length) in
        [("0000 03 00", 4), ("00000000 11223344", 8), ("cde8  03 00", 4), ("0000\n0000", 4)]
    {
        assert_eq!(parse_hex(text).unwrap().len(), length, "{text}");
    }
}

#[test]
fn a_star_repeats_the_line_before_it() {
    let row = "00000000  07 07 07 07 07 07 07 07  07 07 07 07 07 07 07 07  |................|\n*\n";
    let bytes = parse_hex(&format!("{row}00000030  01  |.|\n00000031")).unwrap();
    assert_eq!(bytes, [[7; 48].as_slice(), &[1]].concat());
    assert_eq!(parse_hex(&format!("{row}01000000")).unwrap().len(), gamewire::limits::PASTED_BYTES);
    assert!(parse_hex(&format!("{row}01000010")).unwrap_err().reason.contains("limit"));
}

#[test]
fn a_mistake_is_named_with_its_place() {
    for (text, expected) in [
        ("cd e8\n03 0 00", "line 2, column 4: an odd number of hex digits, 1, starts here"),
        ("cd e8 O3", "line 1, column 7: 'O' is not a hex digit"),
        ("0xcd, 0x", "line 1, column 7: no digits follow `0x`"),
        (r"\xcd\xe", "line 1, column 5: `\\x` needs two hex digits"),
        ("0000   cd e8 0g   ...", "line 1, column 15: 'g' is not a hex digit"),
        (
            "0000   cd e8\n0010   00",
            "line 2, column 1: the offset is 0x10, but the lines before it end at 0x2",
        ),
    ] {
        assert_eq!(parse_hex(text).unwrap_err().to_string(), expected);
    }
}

#[test]
fn text_may_be_utf_16() {
    let saved: Vec<u8> = "\u{feff}cd e8\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_text(saved.as_slice()).unwrap(), "cd e8\r\n");
}

proptest! {
    #![proptest_config(config(300))]

    /// The text column is made of what looks like digits, which must not be read as such.
    #[test]
    fn a_dump_of_any_bytes_reads_back(text in "[a-f0-9 |]{1,40}", style in 0..3_usize) {
        let rows = text.as_bytes().chunks(16).enumerate().map(|(index, row)| {
            let (offset, shown) = (index * 16, String::from_utf8_lossy(row));
            let groups = |size| row.chunks(size).map(hex::encode).collect::<Vec<_>>();
            let halves: Vec<_> = groups(1).chunks(8).map(|half| half.join(" ")).collect();
            match style {
                0 => format!("{offset:08x}: {:39}  {shown}\n", groups(2).join(" ")),
                1 => format!("{offset:08x}  {:48}  |{shown}|\n", halves.join("  ")),
                _ => format!("{offset:04x}   {:47}   {shown}\n", groups(1).join(" ")),
            }
        });
        prop_assert_eq!(parse_hex(&rows.collect::<String>()).unwrap(), text.as_bytes());
    }
}
