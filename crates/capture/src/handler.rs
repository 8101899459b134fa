//! The trait through which a capture's traffic is handed over, and the values it is told.

use std::fmt;
use std::net::SocketAddr;
use std::ops::ControlFlow;
use std::time::Duration;

use crate::limits::{HELD_BYTES, TRACKED_FLOWS};
use crate::{Loss, Skipped, Warning};

/// Receives a capture's traffic from [`read`](crate::read), flow by flow.
///
/// A flow is one TCP connection, or the UDP datagrams between two endpoints. Calls for different
/// flows interleave, in the order of the capture.
pub trait Handler {
    /// The handler's state for one flow.
    type Flow;

    /// A flow begins: with a UDP datagram, or a TCP segment that has a SYN or data.
    fn open(&mut self, info: &FlowInfo, at: Stamp) -> Self::Flow;

    /// One UDP payload, which may be empty, or the next in-order bytes of one side of a TCP
    /// connection. `at` is the packet that made them deliverable, or else the flow's latest one.
    fn data(&mut self, flow: &mut Self::Flow, at: Stamp, from: Side, bytes: &[u8]);

    /// Something of this flow is missing: a hole in a TCP stream, or the end of a UDP datagram.
    fn loss(&mut self, flow: &mut Self::Flow, at: Stamp, from: Side, loss: &Loss<'_>);

    /// A flow is over. `at` is its last packet.
    fn close(&mut self, flow: Self::Flow, at: Stamp, why: Closing);

    /// A frame holds this UDP or TCP payload, and `bytes_after` more behind it. This comes before
    /// the payload goes to its flow, and not for one that was joined from IP fragments.
    fn payload(&mut self, _at: Stamp, _bytes: &[u8], _bytes_after: usize) {}

    /// Something that belongs to no flow could not be read.
    fn warning(&mut self, _at: Stamp, _warning: &Warning) {}

    /// A frame holds no UDP or TCP that can be read.
    fn skipped(&mut self, _at: Stamp, _kind: Skipped) {}

    /// A flow has been silent for its timeout, and all that was held of it has been delivered.
    /// `true` keeps it open in case it goes on, within [`RESTING_FLOWS`](crate::limits::RESTING_FLOWS);
    /// `false` closes it.
    fn rest(&mut self, _flow: &mut Self::Flow) -> bool {
        false
    }

    /// Whether time that leaps ahead counts only once the next frame confirms it, so that one stray
    /// timestamp ends no flow. Timeouts then take effect one frame later. Asked once.
    fn doubts_leaps(&self) -> bool {
        false
    }

    /// The bytes that the handler holds for this flow, which count towards [`HELD_BYTES`].
    /// Asked after each of the flow's packets.
    fn held_bytes(&self, _flow: &Self::Flow) -> usize {
        0
    }

    /// Whether the flow is worth reassembling. If not, no bytes are held for it and no losses are
    /// reported; [`data`](Self::data) is still called, skipping holes, so that it can be counted.
    fn is_wanted(&self, _flow: &Self::Flow) -> bool {
        true
    }

    /// Called before the input is read, which may block: the place to flush output.
    /// `Break` stops reading, and [`read`](crate::read) returns `Ok` with no further call.
    fn before_read(&mut self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// A packet's place in the capture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stamp {
    /// The packet's number as Wireshark shows it, from 1.
    pub frame: u64,
    /// When it was captured, since 1970.
    pub time: Duration,
}

impl Stamp {
    /// The stamp of packet number `frame`, captured at `time`.
    pub const fn new(frame: u64, time: Duration) -> Self {
        Self { frame, time }
    }
}

/// One end of a flow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The end that sent the SYN, or else the packet that opened the flow.
    First,
    /// The other end.
    Second,
}

impl Side {
    /// 0 for `First` and 1 for `Second`, as in [`FlowInfo::endpoints`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The opposite end.
    #[inline]
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// The protocol that carries a flow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Transport {
    /// Datagrams.
    Udp,
    /// A byte stream each way.
    Tcp,
}

/// What is known of a flow when it opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FlowInfo {
    /// UDP or TCP.
    pub transport: Transport,
    /// The two ends, by [`Side::index`].
    pub endpoints: [SocketAddr; 2],
    /// Whether this is a TCP connection whose SYN or SYN-ACK was seen, so that its streams are
    /// delivered from their first byte.
    pub from_start: bool,
}

impl FlowInfo {
    /// Describes a flow, for driving a [`Handler`] without a capture.
    pub const fn new(transport: Transport, endpoints: [SocketAddr; 2], from_start: bool) -> Self {
        Self { transport, endpoints, from_start }
    }
}

/// Why a flow was closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Closing {
    /// The TCP connection ended, or a new one took its ports.
    Finished,
    /// It was silent for too long. If it resumes, it opens as a new flow.
    Idle,
    /// It was dropped to keep within a limit. If it goes on, it opens as a new flow.
    Evicted(Limit),
    /// The capture ended first.
    EndOfCapture,
}

impl fmt::Display for Closing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finished => f.write_str("the connection ended"),
            Self::Idle => f.write_str("the flow went idle"),
            Self::Evicted(limit) => write!(f, "the flow was dropped at {limit}"),
            Self::EndOfCapture => f.write_str("the capture ended"),
        }
    }
}

/// A limit for which flows are evicted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// [`TRACKED_FLOWS`].
    Flows,
    /// [`HELD_BYTES`].
    HeldBytes,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flows => write!(f, "the limit of {TRACKED_FLOWS} flows at once"),
            Self::HeldBytes => {
                write!(f, "the limit of {} MiB held for all flows", HELD_BYTES >> 20)
            }
        }
    }
}
