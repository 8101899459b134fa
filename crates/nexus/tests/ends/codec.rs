//! The ends as the codec of a `Framed`.

use std::io::ErrorKind;

use futures_util::{FutureExt, SinkExt, StreamExt};
use gamewire_nexus::end::{ClientEvent, CloseReason, Codec, Due, Grant, ServerEvent, StreamEnd};
use gamewire_nexus::limits::LOGIN_TIMEOUT;
use tokio::io::{AsyncWriteExt, duplex};
use tokio::time::{Instant, sleep_until};
use tokio_util::codec::Framed;

use crate::support::*;

#[tokio::test(start_paused = true)]
async fn a_connection_runs_from_greeting_to_close() {
    let (near, far) = duplex(1024);
    let mut server = Framed::new(near, Codec::new(world_server()));
    let mut client = Framed::new(far, Codec::new(world_client()));
    server.send(Due).await.unwrap();
    assert_eq!(server.send(&tell("early")).await.unwrap_err().kind(), ErrorKind::InvalidInput);
    assert!(matches!(client.next().await, Some(Ok(ClientEvent::Packet(_)))));
    assert_eq!(client.next().await.unwrap().unwrap(), ClientEvent::Connected);
    client.send(&ping(3)).await.unwrap();

    assert!(matches!(server.next().await, Some(Ok(ServerEvent::Join(_)))));
    server.codec_mut().accept(Grant::World(KEY)).unwrap();
    assert_eq!(server.next().await.unwrap().unwrap(), ServerEvent::Connected);
    assert_eq!(server.next().await.unwrap().unwrap(), ServerEvent::Packet(ping(3)));
    server.send(&tell("bye")).await.unwrap();
    drop(server);

    let expected = [
        ClientEvent::Packet(answer(3)),
        ClientEvent::Packet(tell("bye")),
        ClientEvent::Closed(CloseReason::Remote),
    ];
    assert_eq!(client.map(Result::unwrap).collect::<Vec<_>>().await, expected);
}

#[tokio::test(start_paused = true)]
async fn a_cut_stream_is_told_from_a_clean_one() {
    let (near, mut far) = duplex(1024);
    far.write_all(&[7, 0, 0]).await.unwrap();
    drop(far);
    let server = Framed::new(near, Codec::new(connected().0));
    let events: Vec<_> = server.map(Result::unwrap).collect().await;
    assert!(matches!(
        events[..],
        [ServerEvent::Malformed(_), ServerEvent::Closed(CloseReason::Cut)]
    ));
}

#[tokio::test(start_paused = true)]
async fn what_no_bytes_have_caused_is_taken_from_the_codec() {
    let ((near, _far), start) = (duplex(1024), Instant::now());
    let mut server = Framed::new(near, Codec::new(login_server()));
    server.send(Due).await.unwrap();
    sleep_until(server.codec().poll_timeout().unwrap().into()).await;
    server.send(Due).await.unwrap();
    assert_eq!(start.elapsed(), LOGIN_TIMEOUT);
    assert!(server.next().now_or_never().is_none());
    assert_eq!(server.codec_mut().next_event(), Some(ServerEvent::Closed(CloseReason::TimedOut)));
}
