//! A wrong declaration is a compile error that says what to do.

fn refusal(arguments: &str, item: &str) -> String {
    match super::expand(arguments.parse().unwrap(), item.parse().unwrap()) {
        Err(error) => error.to_string(),
        // A wrong layout is reported beside the rest of the output.
        Ok(output) => {
            let output = output.to_string();
            output
                .split_once("compile_error ! { \"")
                .unwrap()
                .1
                .split_once("\" }")
                .unwrap()
                .0
                .to_owned()
        }
    }
}

#[test]
fn wrong_fields() {
    for (codec, field, expected) in [
        ("Lsb0", "a: Vec<u8>", "a `Vec` needs `count`, `same_count_as`, `until` or `until_end`"),
        ("Lsb0", "a: Option<u8>", "an `Option` needs `if`, `opt` or `tail`"),
        ("Lsb0", "#[wire(opt)] a: u8", "`if`, `opt` and `tail` need an `Option`"),
        ("Lsb0", "#[wire(bitz = 3)] a: u8", "`bitz` is no attribute of a field"),
        ("Lsb0", "#[wire(bits = 65)] a: u64", "`bits` is 1 to 64"),
        ("Lsb0", "#[wire(count = 8)] a: Vec<u8>", "`count` takes a width, such as `u8` or `u10`"),
        ("Lsb0", "#[wire(until = 0)] a: Vec<u8>", "`until` takes a typed mark, such as `0_u32`"),
        ("Lsb0", "#[wire(same_count_as = b)] a: Vec<u8>", "`same_count_as` names no earlier field"),
        (
            "Lsb0",
            "#[wire(opt, tail)] a: Option<u8>",
            "`tail` conflicts with another attribute of this field",
        ),
        ("Lsb0", "#[br(temp)] a: u8", "`temp` is binrw's, so it needs `little` or `big`"),
        ("big", "#[wire(bits = 3)] a: u8", "a byte-aligned message holds whole bytes only"),
        (
            "big",
            "#[br(seek_before = 1)] a: u8",
            "`seek_before` is not supported here; `#[wire(with = ...)]` takes any form",
        ),
    ] {
        assert_eq!(refusal(codec, &format!("struct A {{ {field} }}")), expected);
    }
}

#[test]
fn wrong_items() {
    for (arguments, item, expected) in [
        (
            "",
            "struct A {}",
            "the first argument is `Lsb0`, `Msb0`, `little`, `big`, `manual` or `items`",
        ),
        ("big, fill", "struct A {}", "`fill` is for bit-level messages"),
        ("Lsb0", "struct A(u8);", "a message has named fields, or `{}`"),
        (
            "Lsb0",
            "enum A { B(B) }",
            "a member needs its id, as in `= 0x1c`, or `= _` for all other ids",
        ),
        ("Lsb0", "enum A { B = 1 }", "a variant holds one struct: `Name(Name)`"),
        ("Lsb0", "enum A { B(B) = 1, C(C) = 0x01 }", "`B` has this id already"),
        ("Lsb0, id_bits = 2", "enum A { B(B) = 4 }", "this id does not fit `id_bits`"),
        ("Lsb0, frame", "struct A {}", "`frame` is for byte-level messages"),
        (
            "big, frame",
            "struct A { #[wire(id)] a: u8 }",
            "a frame has one `id`, one `length` or `total_length`, and its `after_body` fields last",
        ),
        (
            "big, id_bits = 8, frame = F",
            "enum A { B(B) = 1 }",
            "`id_bits`, `frame` and `framing` exclude each other",
        ),
        ("big", "enum A { #[wire(since = 2)] B(B) = _ }", "`since` is no attribute of a catch-all"),
        (
            "big",
            "struct A { #[br(magic = 1_u8)] a: u8 }",
            "`magic` goes in `#[brw(...)]`, so that it is both read and written",
        ),
        ("Lsb0", "fn a() {}", "a message is a struct or an enum"),
    ] {
        assert_eq!(refusal(arguments, item), expected);
    }
}
