//! Passwords in packets that an edition leaves opaque.

use std::ops::ControlFlow;

use gamewire_core::inspect::Shown;
use gamewire_core::protocol::{Item as _, Output, Protocol};
use gamewire_core::record::json::write_fields;
use gamewire_uo::Direction::ToServer;
use gamewire_uo::{Content, Edition, Event, Item, Uo, frame};

/// The fields of a client's packet, as JSON and as text.
fn shown(packet: &[u8], edition: Edition, redact: bool) -> String {
    let mut text = Vec::new();
    let sink = &mut |event: Event<'_, Item>| {
        let Content::Message(item, _) = event.content else { panic!("{event:?}") };
        write_fields(item.parts().1, redact, &mut text);
        let _: ControlFlow<()> = item.parts().1.visit(&mut |info, view| {
            text.extend(Shown::field(info, view, redact).to_string().bytes());
            ControlFlow::Continue(())
        });
    };
    let (layer, mut output) = (Uo::layer("packet").unwrap(), Output::new(ToServer, sink));
    layer.decode(&Uo::default(), packet, &mut output.in_edition(edition));
    String::from_utf8(text).unwrap()
}

#[test]
fn no_edition_shows_a_password_under_redaction() {
    let framed = |id: u8, before: &[u8], password: &[u8], zeros: usize| {
        let mut packet = Vec::new();
        let body = [before, password, &vec![0; zeros]].concat();
        frame::write(id, &body, ToServer, &mut packet).unwrap();
        (packet, password.to_vec())
    };
    let admin_login = [&[0xf1, 0, 64, 2][..], &[0; 30], b"sesame", &[0; 24]].concat();
    for (packet, password) in [
        framed(0xcf, &[0; 32], b"sesame", 39),
        framed(0x8d, &[0; 38], b"sesame", 99),
        framed(0xac, &[0, 0, 0, 1, 0, 0, 1, 0, 7], b"sesame", 1),
        framed(0xb3, b"ENU\0\0\x62", b"\0s\0e\0s\0a\0m\0e", 2),
        (admin_login, b"sesame".to_vec()),
    ] {
        for edition in [Edition::V1, Edition::V2] {
            let holds_password = |redact: bool| {
                let text = shown(&packet, edition, redact);
                text.contains("sesame") || text.contains(&hex::encode(&password))
            };
            assert_eq!([false, true].map(holds_password), [true, false], "{:#x}", packet[0]);
        }
    }
}
