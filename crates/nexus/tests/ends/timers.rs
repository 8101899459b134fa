//! The login deadline, the idle limit and the client's pings.

use std::time::{Duration, Instant};

use gamewire_nexus::end::{ClientEvent, CloseReason, Grant, ServerEvent, StreamEnd};
use gamewire_nexus::limits::{IDLE_TIMEOUT, LOGIN_TIMEOUT, PING_INTERVAL};

use crate::support::*;

/// Polls whenever the end asks for it, and tells when it has closed.
fn closing_time(end: &mut impl StreamEnd, start: Instant) -> Duration {
    let mut now = start;
    loop {
        poll_at(end, now);
        let Some(next) = end.poll_timeout() else { return now - start };
        assert!(next > now && !end.is_closed());
        now = next;
    }
}

#[test]
fn a_peer_that_never_speaks_is_given_the_login_time() {
    let (mut server, mut client, start) = (login_server(), world_client(), Instant::now());
    assert_eq!(closing_time(&mut server, start), LOGIN_TIMEOUT);
    assert_eq!(closing_time(&mut client, start), LOGIN_TIMEOUT);
    assert_eq!(events(&mut server), [ServerEvent::Closed(CloseReason::TimedOut)]);
    assert_eq!(events(&mut client), [ClientEvent::Closed(CloseReason::TimedOut)]);
    assert_eq!(closing_time(&mut login_server().with_login_timeout(seconds(2)), start), seconds(2));
    assert_eq!(closing_time(&mut login_client().with_login_timeout(seconds(2)), start), seconds(2));
}

#[test]
fn pings_do_not_put_the_login_deadline_off() {
    let (mut server, start) = (world_server(), Instant::now());
    for second in 0..LOGIN_TIMEOUT.as_secs() {
        assert_eq!(feed(&mut server, &bare(&plain(&ping(0)))).len(), 1);
        poll_at(&mut server, start + seconds(second));
    }
    poll_at(&mut server, start + LOGIN_TIMEOUT);
    assert_eq!(events(&mut server), [ServerEvent::Closed(CloseReason::TimedOut)]);
}

#[test]
fn the_deadline_also_ends_a_join_with_no_answer_and_a_refused_client_that_stays() {
    for (refuses, reason) in [(false, CloseReason::TimedOut), (true, CloseReason::Refused)] {
        let mut server = login_server();
        feed(&mut server, &under_build_key(login_hello()));
        if refuses {
            server.refuse(Default::default()).unwrap();
        }
        assert_eq!(closing_time(&mut server, Instant::now()), LOGIN_TIMEOUT);
        assert!(server.accept(Grant::Login(Default::default())).is_err());
        assert_eq!(events(&mut server), [ServerEvent::Closed(reason)]);
    }
}

#[test]
fn a_dead_peer_times_out_on_both_sides() {
    let (mut server, mut client) = connected();
    assert_eq!(closing_time(&mut server, Instant::now()), IDLE_TIMEOUT);
    assert_eq!(closing_time(&mut client, Instant::now()), IDLE_TIMEOUT);
    assert_eq!(events(&mut server), [ServerEvent::Closed(CloseReason::TimedOut)]);
    assert_eq!(events(&mut client), [ClientEvent::Closed(CloseReason::TimedOut)]);

    let (mut server, mut client) = connect(
        world_server().with_idle_timeout(seconds(7)),
        world_client().with_idle_timeout(seconds(8)),
    );
    assert_eq!(closing_time(&mut server, Instant::now()), seconds(7));
    assert_eq!(closing_time(&mut client, Instant::now()), seconds(8));
}

#[test]
fn a_slow_verdict_is_no_part_of_the_idle_time() {
    let (mut server, start) = (world_server().with_idle_timeout(seconds(5)), Instant::now());
    feed(&mut server, &under_build_key(world_hello()));
    poll_at(&mut server, start);
    poll_at(&mut server, start + seconds(20));
    server.accept(Grant::World(KEY)).unwrap();
    assert_eq!(closing_time(&mut server, start + seconds(21)), seconds(5));
}

#[test]
fn pings_keep_a_quiet_connection_open() {
    let ((mut server, mut client), start) = (connected(), Instant::now());
    poll_at(&mut client, start);
    for count in 0..45 {
        let (now, index) = (client.poll_timeout().unwrap(), count as u8 % 20);
        assert_eq!(now - start, PING_INTERVAL * (count + 1));
        assert_eq!(
            feed(&mut server, &poll_at(&mut client, now)),
            [ServerEvent::Packet(ping(index))]
        );
        let got = feed(&mut client, &poll_at(&mut server, now));
        assert_eq!(got, [ClientEvent::Packet(answer(index))]);
    }
}

#[test]
fn extreme_settings_neither_overflow_nor_flood() {
    let server = world_server().with_login_timeout(Duration::MAX).with_idle_timeout(Duration::MAX);
    let (mut server, mut client) =
        connect(server, world_client().with_ping_interval(Duration::ZERO));
    let start = Instant::now();
    assert!(closing_time(&mut server, start) > seconds(1 << 24));
    assert_eq!(poll_at(&mut client, start), b"");
    assert_eq!(client.poll_timeout(), Some(start + seconds(1)));
}
