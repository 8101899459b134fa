use std::io;
use std::ops::{Deref, DerefMut};

use tokio_util::bytes::BytesMut;
use tokio_util::codec::{Decoder, Encoder};

use super::tcp::KEPT_CAPACITY;
use super::{invalid_input, now};
use crate::__private::Secret;
use crate::end::StreamEnd;

/// A TCP game's end as a codec for `Framed`: a stream of its events, and a sink of its messages.
/// It dereferences to the end.
///
/// A decoder can neither write nor wait. So send [`Due`] at the start, after each event and at
/// [`poll_timeout`](StreamEnd::poll_timeout), and stop at `Closed`. `Framed` may ask for no event
/// until more bytes come, so after `Due` or a call on the end, take the events from the codec's own
/// [`next_event`](StreamEnd::next_event). A [`TcpDriver`](super::TcpDriver) does all that.
#[derive(Debug)]
pub struct Codec<E> {
    end: E,
    outgoing: Secret<Vec<u8>>,
}

/// Sent through a [`Codec`], it runs the end's timers and writes the end's own bytes.
#[derive(Clone, Copy, Debug)]
pub struct Due;

impl<E> Codec<E> {
    /// The codec of this end.
    pub fn new(end: E) -> Self {
        Self { end, outgoing: Secret(Vec::new()) }
    }

    /// The end.
    pub fn into_inner(self) -> E {
        self.end
    }

    fn hand_over(&mut self, out: &mut BytesMut) {
        out.extend_from_slice(&self.outgoing.0);
        self.outgoing.0.clear();
        self.outgoing.0.shrink_to(KEPT_CAPACITY);
    }
}

impl<E: StreamEnd> Decoder for Codec<E> {
    type Item = E::Event;
    type Error = io::Error;

    fn decode(&mut self, bytes: &mut BytesMut) -> io::Result<Option<E::Event>> {
        self.end.receive(bytes);
        bytes.clear();
        Ok(self.end.next_event())
    }

    fn decode_eof(&mut self, bytes: &mut BytesMut) -> io::Result<Option<E::Event>> {
        if let Some(event) = self.decode(bytes)? {
            return Ok(Some(event));
        }
        self.end.receive_end();
        Ok(self.end.next_event())
    }
}

impl<E: StreamEnd> Encoder<&E::Outgoing> for Codec<E> {
    type Error = io::Error;

    fn encode(&mut self, message: &E::Outgoing, out: &mut BytesMut) -> io::Result<()> {
        let sent = self.end.send(message, &mut self.outgoing.0);
        self.hand_over(out);
        sent.map_err(invalid_input)
    }
}

impl<E: StreamEnd> Encoder<Due> for Codec<E> {
    type Error = io::Error;

    fn encode(&mut self, _: Due, out: &mut BytesMut) -> io::Result<()> {
        self.end.poll_transmit(now(), &mut self.outgoing.0);
        self.hand_over(out);
        Ok(())
    }
}

impl<E> Deref for Codec<E> {
    type Target = E;

    fn deref(&self) -> &E {
        &self.end
    }
}

impl<E> DerefMut for Codec<E> {
    fn deref_mut(&mut self) -> &mut E {
        &mut self.end
    }
}
