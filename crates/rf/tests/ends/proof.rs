//! What someone can do who forges a client's address, and so sees none of the answers.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use gamewire_rf::end::{CloseReason, Endpoint, SendError, ServerEvent};
use gamewire_rf::limits::{HANDSHAKE_TIMEOUT, PROOF_ATTEMPTS, UNPROVED_BYTES};
use gamewire_rf::packet::{LeftGame, Ping};
use gamewire_rf::reliable::{ReliableConnectConfirm, ReliableConnectRequest, ReliableDisconnect};
use gamewire_rf::{Reliable, ServerEnd};
use gamewire_testkit::client_address;

use crate::support::*;

#[test]
fn a_blind_handshake_draws_few_bytes_and_expires() {
    let mut server = Scripted::accepted(&config());
    let start = server.now;
    let forged = [
        unreliable(request()),
        control(ReliableConnectRequest::default()),
        control(ReliableConnectConfirm::default()),
        data(0, chat("forged")),
        unreliable(chat("forged")),
        unreliable(LeftGame::default()),
        control(ReliableDisconnect::default()),
    ];
    let mut sent_bytes = 0;
    while server.now < start + HANDSHAKE_TIMEOUT {
        for datagram in &forged {
            sent_bytes += server.exchange(datagram).concat().len();
        }
        assert_eq!(events(&mut server.end), []);
        assert_eq!(server.end.send(&Ping::default().into()), Err(SendError::NotConnected));
        server.now += Duration::from_millis(100);
    }
    assert!((UNPROVED_BYTES - 10..=UNPROVED_BYTES).contains(&sent_bytes), "{sent_bytes}");
    assert!(server.transmit().is_empty());
    assert_eq!(events(&mut server.end), [ServerEvent::Closed(CloseReason::TimedOut)]);
}

#[test]
fn only_the_exact_echo_proves_an_address_and_only_within_the_attempts() {
    for wrong_count in 0..=PROOF_ATTEMPTS {
        let (mut server, probe) = Scripted::probing(&config());
        assert_eq!(server.wait(), std::slice::from_ref(&probe), "a resend has the same secret");
        for error in [1, u32::MAX, 750].into_iter().cycle().take(wrong_count.into()) {
            server.receive(&ack_off_by(&probe, error));
        }
        assert!(!server.end.is_connected());
        server.receive(&ack(&probe));
        assert_eq!(server.end.is_connected(), wrong_count < PROOF_ATTEMPTS);
    }
}

#[test]
fn the_secret_depends_on_the_key_the_address_and_the_time() {
    let start = Instant::now();
    let secret = |key: u8, client: usize, now: Instant| {
        let mut config = config();
        config.key = [key; 16].into();
        let mut end = ServerEnd::new(now, client_address(client), &config);
        end.receive(now, client_address(client), &unreliable(request()));
        end.accept(&accept()).unwrap();
        end.receive(now, client_address(client), &control(ReliableConnectConfirm::default()));
        Reliable::open(&transmit(&mut end, now)[0]).unwrap().0.header().send_time
    };
    assert_eq!(secret(1, 0, start), secret(1, 0, start));
    let others = [secret(2, 0, start), secret(1, 1, start), secret(1, 0, start + seconds(1))];
    assert_eq!(others.into_iter().chain([secret(1, 0, start)]).collect::<HashSet<_>>().len(), 4);
}

#[test]
fn data_that_overtakes_the_proof_is_delivered_and_acknowledged_after_it() {
    let (mut server, probe) = Scripted::probing(&config());
    let early = data(0, chat("early"));
    assert!(server.exchange(&early).is_empty() && events(&mut server.end).is_empty());
    assert_eq!(server.exchange(&ack(&probe)), [ack(&early)]);
    assert_eq!(
        events(&mut server.end),
        [ServerEvent::Connected, ServerEvent::Packet(chat("early"))]
    );
}

#[test]
fn an_ack_with_a_time_that_its_datagram_never_had_does_not_count() {
    let mut server = Scripted::connected(&config());
    server.end.send(&chat("hi")).unwrap();
    let first = server.transmit().remove(0);
    server.receive(&ack_off_by(&first, 1));
    server.receive(&ack_off_by(&first, u32::MAX));
    let again = server.wait().remove(0);
    assert_eq!((data_number(&first), data_number(&again)), (Some(1), Some(1)));

    server.receive(&ack(&first));
    assert_eq!(data_number(&server.wait()[0]), None, "only a heartbeat is left to send");
}
