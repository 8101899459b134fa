//! Hex as people paste it.

use gamewire::paste::{Syntax, interpret, parse_hex, parse_hex_as, read_text};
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

/// The bytes that a paste gives, in hex, if nothing was guessed.
#[track_caller]
fn surely(text: &str) -> String {
    let pasted = interpret(text, None).unwrap_or_else(|error| panic!("{text}\n{error}"));
    assert_eq!((pasted.syntax_guess, pasted.caveat), (None, None), "{text}");
    hex::encode(pasted.bytes)
}

#[test]
fn an_array_may_come_from_any_language() {
    for text in [
        "static const uint8_t data[0x04] = { 0x8cU, 0, 'A', 10, }; // \\x is no escape here",
        "unsigned char a[] = {140, 0x00, 0x41, 10};\nunsigned int a_len = 4;",
        "char a[] = {'\\x8c', '\\0', 'A', '\\n'};",
        "std::array<std::uint8_t, 4> data{{0x8c, 0x00, 0x41, 0x0a}};",
        "std::vector<std::byte> v = {std::byte{0x8c}, std::byte{0}, static_cast<std::byte>(65), std::byte(10)};",
        "byte[] packet = new byte[4] { 0x8C, 0x00, 0x41, 0x0A };",
        "var packet = new List<byte>\n{\n  140, // id\n  0, 65, 10\n}.ToArray();",
        "ReadOnlySpan<byte> packet = [0x8C, 0, 0x41, 0b0000_1010];",
        "private static final byte[] P = {(byte) 0x8c, (byte)0, 0x41, 10};",
        "new byte[]{-116, 0, 65, 10}",
        "[-116, 0, 65, 10]",
        "(byte)0x8c, (byte)0x00, (byte)0x41, (byte)0x0a,",
        "const P: &'static [u8; 4] = &[0x8c_u8, 0u8, b'A', 0o12 as u8];",
        "let packet: Vec<u8> = vec![140, 0, 65, 10];",
        "packet = bytes([\n    0x8c, 0,  # id, 2\n    65, 10,\n])",
        "bytearray((140, 0, 65, 10))",
        "const packet = Buffer.from([0x8c, 0x00, 0x41, 0x0a]);",
        "Uint8Array.of(140, 0, 65, 10)",
        "new packet[4] = {0x8C, 0, 65, 10};",
        "local packet = { 0x8c, 0, -- id, 2\n --[[ 7, ]] 65, 10 }",
        "local packet = string.char(0x8c, 0, 65, 10)",
        "packet := []byte{0x8c, 0x0, 0x41, 0xa}",
        "var packet = [...]uint8{140, 0, 65, 10}",
        "[4]byte{140, 0, 65, 10}",
    ] {
        assert_eq!(surely(text), "8c00410a");
    }
    assert_eq!(surely("let zeros = [0u8; 3];"), "000000");
}

#[test]
fn numbers_that_may_be_hex_or_decimal_are_a_guess() {
    for (text, bytes) in [
        ("[12, 34]", [0x12, 0x34]),
        ("[12, 5]", [12, 5]),
        ("byte[] a = {12, 34};", [12, 34]),
        ("a = [0x12, 34]", [0x12, 34]),
    ] {
        let pasted = interpret(text, None).unwrap();
        assert!(pasted.bytes == bytes && pasted.syntax_guess.is_some(), "{text}");
    }
    assert_eq!(parse_hex_as("a = {12, 34}", Syntax::Digits).unwrap(), [0x12, 0x34]);
    for text in ["a = [12, 05]", "12, 05", "a = {0x1205}", "// a -> b\na = 12\n05"] {
        assert_eq!(surely(text), "1205");
    }
}

#[test]
fn what_would_change_the_bytes_is_refused() {
    for (text, expected) in [
        ("byte a[] = {1, 256};", "column 16: \"256\" does not fit a byte"),
        ("byte a[] = {1, -129};", "column 17: \"129\" does not fit a byte"),
        ("byte a[] = {1, 010};", "column 16: \"010\" is octal in some"),
        ("byte a[] = {OPCODE,\n0x01, 0x02};", "column 13: \"OPCODE\" is no number"),
        ("byte a[] = {1 << 2, 3};", "column 18: \"2\" follows an item with no comma"),
        ("a = [1, 2] * 4", "column 12: \"*\" follows the end"),
        ("a = [1, 2];\nb = [3];", "line 2, column 5: \"[\" starts more bytes"),
        ("let a = [0; 99999999];", "passes the limit"),
        ("a = new byte[100];", "line 1"),
        ("Buffer.alloc(100, 0)", "line 1"),
        ("0000: 8C -- 00 02 : ....", "column 10: `--` stands for a byte"),
        ("O000   8C C0 00 02\n0004   07 42   .B", "line 1, column 1"),
        ("A -> B, length 1\n0000   01\n\nB -> A, length 1\n0000   02", "line 4, column 1: a line"),
        (" 61 62 63 64 65 66 67 68  abcdefgh\n 69 6a --  xy", "line 2, column 8: this is neither"),
        ("0000000 49292   512\n0000004", "column 9: only rows of octal or hex"),
        ("0000000 140 192   0\n0000003", "column 13: only rows of octal or hex"),
        ("0000000 c08c 0068", "the line with the length is missing"),
        ("0000000 c08c 6168\n0000003", "the offset is 0o3, but the lines before it end at 0o4"),
        ("0000000 000 001\n*\n7777777777", "passes the limit"),
    ] {
        let error = parse_hex(text).expect_err(text).to_string();
        assert!(error.contains(expected), "{text}\n{error}");
    }
}

#[test]
fn an_entry_of_a_log_may_keep_its_heading() {
    const RULERS: &str = "        0  1  2  3  4  5  6  7   8  9  A  B  C  D  E  F\n       \
        -- -- -- -- -- -- -- --  -- -- -- -- -- -- -- --";
    for text in [
        &format!(
            "21:07:10.0417: Client -> Server 0x61 (Length: 3)\n{RULERS}\n0000   61 62 00      ab."
        ),
        &format!(
            "client->server Packet len=3 id=0x61 [2024/03/14 21:07:10]\n{RULERS}\n0000   61 62 00"
        ),
        &format!("{RULERS}\n61 62 00"),
        "Offset(h) 00 01 02 03 04 05 06 07\n\n00000000  61 62 00                 ab.",
        "Client -> Server: 0x61, 3 bytes\n0000 61 62 00            ab...... ........",
        "--- ^(0) s(+3 => 7) 14-03-2019 21:07:10 Client:: Ping\n0000: 61 62 00 -- -- : ab.",
        "[RECV]Packet   : CPIDblClick 0x61 --> Length: 3\nID : 0x6200\n  Raw dump :\n 61 62 00 -- --  ab.",
        "192.0.2.23:7777 UDP(50860)-->\nBuffer length: 3 bytes\n61 62 00 \na  b     ",
        "09:07:10.041 >>>> client -> proxy: RawPacket Speech, length = 24\n0x61, 0x62, 0x00, ",
        "14/03/2021 21:07:10 : [10][UDP Dedicated Server] received : 61 62 00 ",
        "[21:07:10.041] < [Packet Send] ID_X[97](length: 3 bytes, 24 bits)\n< dump:\n0000  61 62 00    ab.",
    ] {
        for ending in ["\n", "\r\n", "\r"] {
            assert_eq!(surely(&text.replace('\n', ending)), "616200");
        }
    }
    let counting =
        "[SEND]Packet: 0x00\n 00 01 02 03 04 05 06 07  ........\n -- -- -- -- -- -- -- --  ";
    assert_eq!(surely(counting), "0001020304050607");
}

#[test]
fn a_logged_rpc_gets_its_id_from_the_heading() {
    let text = "[21:07:10.353] > [RPC Recv] RPC_SetHealth[14](length: 4 bytes, 32 bits)\n\
        > params:\nhealth: 159.356\n> dump:\n0000  23 5B 1F 43          #[.C";
    let pasted = interpret(text, None).unwrap();
    assert!(pasted.bytes == [14, 0x23, 0x5b, 0x1f, 0x43] && pasted.caveat.is_some());
}

#[test]
fn od_and_hexdump_are_read_in_their_own_bases() {
    for text in [
        "0000000 140214 001000 041007 161450 173677 060512 061542 062544\n0000020 063546 000150\n0000023",
        "0000000 214 300 000 002 007 102 050 343 277 367 112 141 142 143 144 145\n0000020 146 147 150\n0000023",
        "0000000 c08c 0200 4207 e328 f7bf 614a 6362 6564\n0000020 6766 0068\n0000023",
        "0000000 c08c 0200 4207 e328 f7bf 614a 6362 6564\n0000010 6766 0068      \n0000013",
        "0000000 0200c08c e3284207 614af7bf 65646362\n0000020 00686766\n0000023",
        "0000000 8c c0 00 02 07 42 28 e3 bf f7 4a 61 62 63 64 65\n0000020 66 67 68\n0000023",
        "$ od -Ad -tx1\n0000000 8c c0 00 02 07 42 28 e3 bf f7 4a 61 62 63 64 65\n0000016 66 67 68\n0000019",
    ] {
        assert_eq!(surely(text), "8cc00002074228e3bff74a6162636465666768");
    }
}

#[test]
fn a_star_may_leave_the_base_of_the_offsets_open() {
    let read = |end: &str| {
        let text = format!("0000000{}\n*\n{end}", " 0707".repeat(8));
        interpret(&text, None).map(|it| (it.bytes.len(), it.caveat.is_some()))
    };
    assert_eq!(read("0000030"), Ok((0x30, false)));
    assert_eq!(read("0000040 0001          \n0000041"), Ok((0x41, false)));
    assert_eq!(read("0000040 0001\n0000041"), Ok((0o41, true)));
    assert!(read("0000040").unwrap_err().reason.contains("give either `-v`"));
}

/// The bytes as a log shows them, where `raw` leaves those that are no text as they are.
fn letters(row: &[u8], raw: bool) -> Vec<u8> {
    let is_shown = |byte| if raw { !b"\0\r\n".contains(&byte) } else { (32..127).contains(&byte) };
    row.iter().map(|&byte| if is_shown(byte) { byte } else { b'.' }).collect()
}

fn logged_row(style: usize, offset: usize, row: &[u8]) -> Vec<u8> {
    let cells = |count: usize, filler: &str| {
        let cell = |at| row.get(at).map_or(filler.to_owned(), |byte| format!("{byte:02x}"));
        (0..count).map(cell).collect::<Vec<_>>().join(" ")
    };
    let (digits, letters) = match style {
        0 => (format!("{offset:04x}: {} : ", cells(16, "--")), letters(row, false)),
        1 => (format!("{offset:04x}: {} ->", cells(16, "  ")), letters(row, false)),
        2 => (format!("{offset:04x}  {}    ", cells(16, "  ")), letters(row, true)),
        3 => {
            let mut letters = letters(row, false);
            letters.resize(16, b'.');
            letters.insert(8, b' ');
            (format!("{offset:04x} {}   ", cells(16, "  ")), letters)
        }
        4 => (format!(" {}  ", cells(16, "--")), letters(row, true)),
        _ => {
            let spaced =
                |&byte: &u8| [if byte.is_ascii_graphic() { byte } else { b' ' }, b' ', b' '];
            (format!("{} \n", cells(row.len(), "")), row.iter().flat_map(spaced).collect())
        }
    };
    [digits.as_bytes(), &letters, b"\r\n"].concat()
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn the_rows_of_any_log_read_back(
        bytes in prop_oneof![
            proptest::collection::vec(any::<u8>(), 1..50),
            "[a-f0-9]{1,40}".prop_map(String::into_bytes),
            "[a1 :.>|\\x00-]{1,20}".prop_map(String::into_bytes),
        ],
        style in 0..6_usize,
    ) {
        let rows = bytes.chunks(16).enumerate().flat_map(|(at, row)| logged_row(style, at * 16, row));
        let text = read_text(rows.collect::<Vec<_>>().as_slice()).unwrap();
        prop_assert_eq!(parse_hex(&text), Ok(bytes), "{}", text);
    }

    #[test]
    fn any_text_gives_bytes_or_a_place_in_it(
        text in "(0000|0000000|8c|12|0x1|1| |  |\n|\r|--|->|: |[*,;=<>(){}\\[\\]'é.-]|byte|\\\\x){0,14}",
    ) {
        if let Err(error) = parse_hex(&text) {
            let line = text.split('\n').nth(error.line - 1).unwrap();
            prop_assert!(error.column <= line.chars().count() + 1);
        }
    }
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
