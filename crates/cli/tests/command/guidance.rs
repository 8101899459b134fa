//! What the command says when it is used wrongly, or has little room.

use unicode_width::UnicodeWidthStr;

use crate::run::{all_captures, command, finish, output, run};

#[test]
fn bytes_that_decode_elsewhere_are_told_so() {
    for (arguments, status, hint) in [
        ("-p samp -d c2s cde803000000000000", 1, Some(("packet", "c2s", "stats_update"))),
        (
            "-p samp -l packet -d s2c cb04cdcccc3dcdcccc3dcdcccc3d000492c4009e294500708343000000000055",
            1,
            Some(("packet", "c2s", "aim_sync")),
        ),
        ("-p uo -d s2c a10000000100640064", 1, Some(("packet", "s2c", "hits"))),
        ("-p gro -d s2c 04010000003305", 1, Some(("bit_buffer", "s2c", "entity_commands"))),
        ("-p samp -l rpc -d c2s 0e0000af42", 0, Some(("rpc", "s2c", "set_health"))),
        ("-p samp -l packet -d c2s cde8030000", 1, None),
    ] {
        let outcome = run(&format!("decode {arguments}"), "");
        let hint = hint.map(|(layer, way, name)| {
            format!("gamewire: as a guess, try --layer {layer} --direction {way}: there these bytes decode, as {name}\n")
        });
        assert_eq!((outcome.status, outcome.errors), (status, hint.unwrap_or_default()));
    }
}

#[test]
fn filters_that_leave_nothing_say_what_there_is() {
    for flags in ["-p uo", "-Y health<0", "--host 192.0.2.9", "--from 100", "-m 9999"] {
        for subcommand in ["dissect", "stats"] {
            let outcome = run(&format!("{subcommand} samp-037.pcap {flags}"), "");
            let expected = "no message passed the filters. The input holds:\n  \
                samp: 180 c2s and 216 s2c records, with 127.0.0.1:7777\n    onfoot_sync 27, aim_sync 20,";
            assert!(outcome.errors.contains(expected) && outcome.status == 0, "{}", outcome.errors);
            assert!(outcome.errors.contains("from second 0.000 to 5.187"));
        }
    }
    assert!(
        run("dissect samp-037.pcap -Y frame==44", "")
            .errors
            .contains("but for 1 wrappers, which -a shows")
    );
    assert_eq!(output("dissect samp-037.pcap --errors"), "");
}

#[test]
fn a_port_that_fits_nothing_is_told_and_the_wrong_transport_is_refused() {
    for (port, status, expected) in [
        ("7777=samp", 0, ""),
        ("7777/udp=samp", 0, ""),
        (
            "7000=samp",
            0,
            "gamewire: --port 7000=samp matched no flow. The input has samp on 7777/udp\n",
        ),
        (
            "7777=uo",
            2,
            "gamewire: --port 7777=uo: Ultima Online runs on tcp, and port 7777 has only udp here. The input has samp on 7777/udp\n",
        ),
    ] {
        let outcome = run(&format!("dissect samp-037.pcap --port {port}"), "");
        assert_eq!((outcome.status, outcome.errors.as_str()), (status, expected));
    }
    let outcome = run("stats no-such-file --port 7777/udp=uo", "");
    assert!(outcome.status == 2 && outcome.errors.contains("Ultima Online runs on tcp only"));
}

#[test]
fn in_80_columns_no_line_wraps_and_each_shows_its_first_field() {
    let narrow = |arguments: &str, input: &str| {
        finish(command(arguments).env("COLUMNS", "80"), input.as_bytes()).output
    };
    for name in all_captures() {
        let text = narrow(&format!("dissect {name} -a --edition latest"), "");
        assert_eq!(text.lines().find(|line| line.width() > 80), None);
        let wide = output(&format!("dissect {name} -w --edition latest"));
        let has_fields = |line: &&str| line.contains('=') && !line.contains("warning: ");
        let text = narrow(&format!("dissect {name} --edition latest"), "");
        assert_eq!(
            text.lines().filter(has_fields).count(),
            wide.lines().filter(has_fields).count(),
            "{name}"
        );
    }
    let wide_letters = format!(
        r#"{{"frame":1,"time":0,"src":"[2001:db8::1]:50000","dst":"[2001:db8::2]:7777","protocol":"samp","direction":"c2s","message":"chat","fields":{{"text":"{}"}}}}"#,
        "中".repeat(60)
    );
    let line = narrow("dissect -", &wide_letters);
    assert!(
        line.starts_with("    1   0.000 :50000 samp  c2s  chat text=\"中")
            && line.trim_end().width() <= 80,
        "{line}"
    );

    let words = |text: String| {
        text.split("warning:")
            .nth(1)
            .unwrap()
            .split_whitespace()
            .take(14)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        words(narrow("dissect nexus-midstream.pcap", "")),
        words(output("dissect nexus-midstream.pcap"))
    );
}

#[test]
fn bits_are_drawn_as_the_manual_says_in_both_orders() {
    let drawn = |arguments: &str, field: &str| {
        let tree = output(&format!("decode -V {arguments}"));
        let line =
            tree.lines().find(|line| line.contains(&format!("= {field}: "))).unwrap().to_owned();
        let drawing =
            line.split_once(" =").unwrap().0.split_whitespace().skip(1).collect::<String>();
        u32::from_str_radix(drawing.trim_matches('.'), 2).unwrap()
    };
    // Low bit first: it reads as the number.
    assert_eq!(
        drawn("-p nexus -l message -d s2c 38067774a49cc4a5ee7f08150b0a7e9900", "state"),
        0x265f_8282
    );
    // High bit first: it reads as the wire has it, with the low byte on the left.
    let health = drawn("-p samp -l packet -d s2c 140ee200000af420", "health");
    assert_eq!(health.to_be_bytes(), 87.5_f32.to_le_bytes());
}
