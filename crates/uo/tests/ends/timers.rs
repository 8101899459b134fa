//! Time-outs and pings.

use std::io::ErrorKind;
use std::time::{Duration, Instant};

use gamewire_uo::end::{ClientEvent, CloseReason, ServerEvent, StreamEnd, TcpDriver};
use gamewire_uo::limits::{IDLE_TIMEOUT, LOGIN_TIMEOUT, OWED_ECHOES, PING_INTERVAL};
use gamewire_uo::packet::*;
use gamewire_uo::{ClientEnd, Seed, ServerEnd};

use crate::pair::*;

/// How long an end lasts that is polled whenever it asks, and hears nothing.
fn lifetime(end: &mut impl StreamEnd, start: Instant) -> Duration {
    let mut now = start;
    loop {
        polled(end, now);
        let Some(next) = end.poll_timeout() else { return now - start };
        assert!(next > now);
        now = next;
    }
}

#[test]
fn bytes_that_are_no_login_do_not_put_off_its_deadline() {
    let (mut server, start) = (ServerEnd::new(), Instant::now());
    server.receive(&[10, 0, 0, 1]);
    for second in 0..=LOGIN_TIMEOUT.as_secs() {
        assert!(!server.is_closed());
        server.receive(&[0x73, 1]);
        events(&mut server);
        assert_eq!(polled(&mut server, start + Duration::from_secs(second)), b"");
    }
    assert_eq!(events(&mut server), [ServerEvent::Closed(CloseReason::TimedOut)]);
}

#[test]
fn a_client_gives_up_on_a_login_that_is_not_answered() {
    let mut client = client_of(Seed { seed: KEY }, NEW);
    sent(&mut client, &game_login());
    assert_eq!(lifetime(&mut client, Instant::now()), LOGIN_TIMEOUT);
    assert_eq!(events(&mut client), [ClientEvent::Closed(CloseReason::TimedOut)]);
}

#[test]
fn a_dead_peer_times_out_on_both_sides() {
    let Pair { mut client, mut server, now, .. } = Pair::playing(|it| it, ServerEnd::new());
    assert_eq!([lifetime(&mut client, now), lifetime(&mut server, now)], [IDLE_TIMEOUT; 2]);
    assert_eq!(events(&mut server), [ServerEvent::Closed(CloseReason::TimedOut)]);
}

#[test]
fn the_limits_can_be_set_to_anything() {
    const SHORT: Duration = Duration::from_secs(3);
    let client = |it: ClientEnd| it.with_idle_timeout(SHORT).with_login_timeout(Duration::MAX);
    let mut pair = Pair::playing(client, ServerEnd::new().with_idle_timeout(Duration::MAX));
    assert_eq!(lifetime(&mut pair.client, pair.now), SHORT);
    assert!(lifetime(&mut pair.server, pair.now) >= Duration::from_hours(24 * 365));
    assert_eq!(lifetime(&mut ServerEnd::new().with_login_timeout(SHORT), pair.now), SHORT);
}

#[test]
fn pings_keep_a_quiet_connection_open() {
    let mut pair = Pair::playing(ClientEnd::enciphered, ServerEnd::new());
    let start = pair.now;
    assert_eq!(pair.poll_client(), []);
    for sequence in (0..=255).chain(0..9) {
        pair.now = pair.client.poll_timeout().unwrap();
        assert_eq!(pair.poll_client(), [ServerEvent::Packet(packet!(Ping { sequence }))]);
        assert_eq!(pair.poll_server(), [ClientEvent::Packet(packet!(Ping { sequence }))]);
    }
    assert_eq!(pair.now - start, PING_INTERVAL * 265);
}

#[test]
fn a_client_that_is_put_into_the_world_with_no_game_login_pings_too() {
    let client = client_of(login_opening(9, NEW), NEW).enciphered();
    let mut pair = Pair::new(client, ServerEnd::new(), 1);
    pair.up(account_login());
    pair.down(ServerList::default().into());
    for _ in 0..2 {
        assert_eq!(pair.poll_client(), []);
        pair.now += PING_INTERVAL;
    }
    pair.down(LoginConfirm::default().into());
    assert_eq!(pair.poll_client(), []);
    pair.now += PING_INTERVAL;
    assert_eq!(pair.poll_client(), [ServerEvent::Packet(Ping::default().into())]);
    assert_eq!(pair.poll_server(), [ClientEvent::Packet(Ping::default().into())]);
}

#[test]
fn pings_can_be_left_to_the_application() {
    let mut pair = Pair::playing(ClientEnd::without_pings, ServerEnd::new().without_pings());
    pair.poll_client();
    pair.now += PING_INTERVAL;
    assert_eq!(pair.poll_client(), []);
    pair.up(Ping::default().into());
    assert_eq!(pair.poll_server(), []);

    let mut pair = Pair::playing(|it| it, ServerEnd::new());
    pair.server.receive(&[0x73, 1]);
    assert!(pair.server.next_packet().unwrap().is_some());
    pair.down(LoginComplete::default().into());
}

#[test]
fn echoes_go_before_what_is_sent_later_and_are_bounded() {
    let mut pair = Pair::playing(|it| it, ServerEnd::new());
    assert_eq!(pair.carry_to_server([0x73, 1].repeat(1000)).len(), 1000);
    let found = pair.server_sends(&LoginComplete::default().into());
    assert_eq!(found[OWED_ECHOES..], [ClientEvent::Packet(LoginComplete::default().into())]);
}

#[tokio::test(start_paused = true)]
async fn a_client_that_does_not_read_holds_up_a_sender_until_it_times_out() {
    let (socket, _client) = tokio::io::duplex(64);
    let mut server = TcpDriver::new(socket, Pair::playing(|it| it, ServerEnd::new()).server);
    let start = tokio::time::Instant::now();
    let error = server.send(&packet!(OpenUrl { url: "x".repeat(999).into() })).await.unwrap_err();
    assert!(error.kind() == ErrorKind::TimedOut && start.elapsed() >= IDLE_TIMEOUT);
}
