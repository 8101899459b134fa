//! The ends on `TcpDriver`. The clock is paused, so it jumps whenever all tasks wait.

use std::io::ErrorKind;

use gamewire_nexus::end::{ClientEvent, CloseReason, Grant, ServerEvent, TcpDriver};
use gamewire_nexus::limits::{IDLE_TIMEOUT, LOGIN_TIMEOUT};
use gamewire_nexus::{ClientEnd, ServerEnd};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, duplex};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Duration, Instant, sleep, timeout};

use crate::support::*;

const LINGER: Duration = Duration::from_secs(5);
const TIMED_OUT: Option<ServerEvent> = Some(ServerEvent::Closed(CloseReason::TimedOut));

type Server = TcpDriver<ServerEnd, DuplexStream>;
type Client = TcpDriver<ClientEnd, DuplexStream>;

/// A connected server, and the far side of a stream that holds `capacity` bytes.
fn server_and_stream(capacity: usize) -> (Server, DuplexStream) {
    let (near, far) = duplex(capacity);
    (TcpDriver::new(near, connected().0), far)
}

fn pair(capacity: usize) -> (Server, Client) {
    let (server, far) = server_and_stream(capacity);
    (server, TcpDriver::new(far, connected().1))
}

async fn echo(mut server: Server) -> Vec<ServerEvent> {
    let mut others = Vec::new();
    while let Some(event) = server.next_event().await.unwrap() {
        match event {
            ServerEvent::Join(_) => {
                sleep(seconds(3)).await;
                server.accept(Grant::World(KEY)).unwrap();
            }
            ServerEvent::Packet(packet) if packet.id() > 2 => server.send(&packet).await.unwrap(),
            other => others.push(other),
        }
    }
    others
}

#[tokio::test(start_paused = true)]
async fn a_connection_runs_from_greeting_to_close_through_a_narrow_stream() {
    let (near, far) = duplex(3);
    let server = tokio::spawn(echo(TcpDriver::new(near, world_server())));
    let mut client = TcpDriver::new(far, world_client());
    assert!(matches!(client.next_event().await, Ok(Some(ClientEvent::Packet(_)))));
    assert_eq!(client.next_event().await.unwrap(), Some(ClientEvent::Connected));
    client.send(&opaque(5000)).await.unwrap();
    assert_eq!(client.next_event().await.unwrap(), Some(ClientEvent::Packet(opaque(5000))));

    let start = Instant::now();
    client.close().await.unwrap();
    assert_eq!(start.elapsed(), Duration::ZERO);
    assert_eq!(client.next_event().await.unwrap(), Some(ClientEvent::Closed(CloseReason::Local)));
    assert_eq!(client.next_event().await.unwrap(), None);
    assert_eq!(client.send(&say("late")).await.unwrap_err().kind(), ErrorKind::InvalidInput);
    let expected = [ServerEvent::Connected, ServerEvent::Closed(CloseReason::Remote)];
    assert_eq!(server.await.unwrap(), expected);
}

#[tokio::test(start_paused = true)]
async fn a_quiet_connection_lives_on_pings() {
    let (server, mut client) = pair(64);
    let (server, start) = (tokio::spawn(echo(server)), Instant::now());
    for index in 0..20 {
        assert_eq!(client.next_event().await.unwrap(), Some(ClientEvent::Packet(answer(index))));
    }
    assert!(start.elapsed() > IDLE_TIMEOUT && !server.is_finished());
}

#[tokio::test(start_paused = true)]
async fn a_silent_peer_times_out_and_sees_the_stream_end() {
    let ((near, mut far), start) = (duplex(1024), Instant::now());
    let mut server = TcpDriver::new(near, login_server());
    assert_eq!(server.next_event().await.unwrap(), TIMED_OUT);
    assert_eq!(start.elapsed(), LOGIN_TIMEOUT);
    let read = timeout(seconds(1), far.read_to_end(&mut Vec::new())).await.map(Result::unwrap);
    assert_eq!(read, Ok(0x35));
}

#[tokio::test(start_paused = true)]
async fn a_send_to_a_peer_that_never_reads_fails_in_time() {
    let ((mut server, _far), start) = (server_and_stream(64), Instant::now());
    assert_eq!(server.send(&opaque(100)).await.unwrap_err().kind(), ErrorKind::TimedOut);
    assert_eq!(server.next_event().await.unwrap(), TIMED_OUT);
    assert_eq!(server.next_event().await.unwrap(), None);
    assert_eq!(start.elapsed(), IDLE_TIMEOUT + LINGER);
}

#[tokio::test(start_paused = true)]
async fn a_peer_that_pings_and_never_reads_is_held_back_and_dropped() {
    let (mut server, mut far) = server_and_stream(70);
    tokio::spawn(async move { while far.write_all(&bare(&plain(&ping(0)))).await.is_ok() {} });
    let mut count = 0;
    while server.next_event().await.unwrap() != TIMED_OUT {
        count += 1;
        assert!(count <= 20);
    }
}

#[tokio::test(start_paused = true)]
async fn cancelling_does_not_put_the_last_deadline_off() {
    let ((near, _far), start) = (duplex(1), Instant::now());
    let mut server = TcpDriver::new(near, login_server());
    while timeout(seconds(2), server.next_event()).await.is_err() {
        assert!(start.elapsed() <= LOGIN_TIMEOUT + LINGER);
    }
    assert_eq!(start.elapsed(), LOGIN_TIMEOUT + LINGER);
}

#[tokio::test(start_paused = true)]
async fn cancelling_next_event_loses_nothing() {
    let (mut server, mut far) = server_and_stream(2);
    let peer = tokio::spawn(async move {
        let mut answers = [0; 70];
        for (index, answer) in (0..).zip(answers.chunks_mut(7)) {
            for byte in bare(&plain(&ping(index))) {
                far.write_u8(byte).await.unwrap();
                sleep(Duration::from_millis(3)).await;
            }
            for byte in answer {
                *byte = far.read_u8().await.unwrap();
                sleep(Duration::from_millis(3)).await;
            }
        }
        answers
    });
    let mut events = Vec::new();
    while !peer.is_finished() {
        if let Ok(event) = timeout(Duration::from_millis(1), server.next_event()).await {
            let Some(event) = event.unwrap() else { break };
            events.push(event);
        }
    }
    assert_eq!(events[..10], Vec::from_iter((0..10).map(|it| ServerEvent::Packet(ping(it)))));
    let answers: Vec<u8> = (0..10).flat_map(|it| bare(&plain(&answer(it)))).collect();
    assert_eq!(peer.await.unwrap()[..], answers);
}

#[tokio::test(start_paused = true)]
async fn cancelled_sends_neither_pile_up_nor_tear_a_message() {
    let (mut server, mut client) = pair(64);
    for length in 100..200 {
        assert!(timeout(Duration::from_millis(1), server.send(&opaque(length))).await.is_err());
    }
    tokio::spawn(async move { server.send(&tell("last")).await });
    for expected in [opaque(100), tell("last")] {
        assert_eq!(client.next_event().await.unwrap(), Some(ClientEvent::Packet(expected)));
    }
}

#[tokio::test(start_paused = true)]
async fn what_has_arrived_is_reported_before_a_failure_to_write() {
    let (mut server, mut far) = server_and_stream(1024);
    far.write_all(&[bare(&plain(&ping(0))), under_world_key(&plain(&say("bye")))].concat())
        .await
        .unwrap();
    drop(far);
    for expected in [ping(0), say("bye")] {
        assert_eq!(server.next_event().await.unwrap(), Some(ServerEvent::Packet(expected)));
    }
    assert_eq!(server.next_event().await.unwrap_err().kind(), ErrorKind::BrokenPipe);
}

#[tokio::test(start_paused = true)]
async fn a_peer_cannot_keep_a_close_open() {
    let ((mut server, mut far), start) = (server_and_stream(64), Instant::now());
    tokio::spawn(async move {
        while far.write_u8(0).await.is_ok() {
            sleep(Duration::from_millis(300)).await;
        }
    });
    server.close().await.unwrap();
    server.close().await.unwrap();
    assert!(start.elapsed() <= LINGER);
}

/// Dropping a socket with unread bytes resets the connection, which discards those still unsent.
#[tokio::test]
async fn a_close_delivers_the_last_message_to_a_peer_that_is_still_talking() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let mut far = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
    let mut server = TcpDriver::new(listener.accept().await.unwrap().0, connected().0);
    far.write_all(&bare(&plain(&ping(0)))).await.unwrap();
    server.stream().readable().await.unwrap();
    tokio::spawn(async move {
        server.send(&opaque(1_000_000)).await.unwrap();
        server.close().await.unwrap();
    });
    assert_eq!(far.read_to_end(&mut Vec::new()).await.unwrap(), 1_000_012);
}
