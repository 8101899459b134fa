//! What `Debug` and a redacted error keep to themselves.

use gamewire_core::{Error, message};

#[test]
fn debug_masks_a_secret_that_is_there() {
    #[message(big)]
    struct Login {
        account: u8,
        #[wire(secret)]
        pin: u16,
        #[wire(secret, tail)]
        token: Option<u8>,
    }

    let login = Login { account: 1, pin: 4711, token: None };
    assert_eq!(format!("{login:?}"), "Login { account: 1, pin: <redacted>, token: None }");
}

#[test]
fn a_redacted_error_keeps_its_place_and_quotes_nothing() {
    for (error, reason) in [
        (Error::invalid(r#""open sesame" is no number"#), "<redacted> is no number"),
        (Error::invalid(r#"needs digits, not "a\" b" here"#), "needs digits, not <redacted> here"),
        (
            Error::invalid("the client's byte is ' ', at 0x1f"),
            "the client's byte is <redacted> at <redacted>",
        ),
        (Error::out_of_range("sesame", "a bool"), "<redacted> is out of range: a bool"),
        (Error::unknown_id(0x7365), "<redacted> is not a known id"),
        (
            Error::limit("a frame of 1936028513 bytes", 9),
            "a frame of <redacted> bytes passes the limit of 9",
        ),
        (Error::truncated(32, 8), "needs 32 bits, 8 left"),
    ] {
        let placed = error.at(8).in_field("pin").in_message("login");
        assert_eq!(placed.redacted().to_string(), format!("login.pin at bit 8: {reason}"));
    }
}
