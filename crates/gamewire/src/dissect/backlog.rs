//! A flow's first traffic, held back until it is known how to read it.

use std::ops::Range;

use gamewire_capture::{FlowInfo, Loss, LossCause, Side, Stamp, Transport};

use crate::limits;

/// What one side sent in one packet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival<'a> {
    pub(super) at: Stamp,
    pub(super) from: Side,
    pub(super) traffic: Traffic<'a>,
}

/// A side's next bytes, or the loss of some.
#[derive(Clone, Copy, Debug)]
pub(super) enum Traffic<'a> {
    Data(&'a [u8]),
    Loss(Loss<'a>),
}

#[derive(Debug, Default)]
pub(super) struct Backlog {
    held: Vec<Held>,
    /// The held bytes of each side.
    bytes: [Vec<u8>; 2],
    /// Where in `bytes` each side's first loss began, if it had one.
    broken_at: [Option<usize>; 2],
    /// Where in `bytes` each side's last loss ended, if it had one.
    resumed_at: [Option<usize>; 2],
}

#[derive(Debug)]
struct Held {
    at: Stamp,
    from: Side,
    bytes: Range<usize>,
    loss: Option<(u64, LossCause)>,
    follows_loss: bool,
}

impl Backlog {
    pub(super) fn push(&mut self, Arrival { at, from, traffic }: Arrival<'_>) {
        let (new, loss) = match traffic {
            Traffic::Data(bytes) => (bytes, None),
            Traffic::Loss(loss) => (loss.captured, Some((loss.missing, loss.cause))),
        };
        let (bytes, resumed_at) =
            (&mut self.bytes[from.index()], &mut self.resumed_at[from.index()]);
        let start = bytes.len();
        bytes.extend_from_slice(new);
        self.held.push(Held {
            at,
            from,
            bytes: start..bytes.len(),
            loss,
            follows_loss: resumed_at.is_some(),
        });
        if loss.is_some() {
            self.broken_at[from.index()].get_or_insert(start);
            *resumed_at = Some(bytes.len());
        }
    }

    /// A side's bytes before its first loss, and whether it has had one.
    pub(super) fn start(&self, from: Side) -> (&[u8], bool) {
        let (bytes, broken_at) = (&self.bytes[from.index()], self.broken_at[from.index()]);
        (&bytes[..broken_at.unwrap_or(bytes.len())], broken_at.is_some())
    }

    /// A side's bytes since its last loss, and whether it has had one.
    pub(super) fn unbroken(&self, from: Side) -> (&[u8], bool) {
        let resumed_at = self.resumed_at[from.index()];
        (&self.bytes[from.index()][resumed_at.unwrap_or(0)..], resumed_at.is_some())
    }

    pub(super) fn len(&self) -> usize {
        self.held.len()
    }

    pub(super) fn is_full(&self, info: &FlowInfo) -> bool {
        let most = match info.transport {
            Transport::Udp => limits::PROBED_DATAGRAMS,
            Transport::Tcp => limits::PROBED_SEGMENTS,
        };
        self.held.len() >= most || self.bytes[0].len() + self.bytes[1].len() >= limits::PROBED_BYTES
    }

    /// All of it, in its order.
    pub(super) fn replay(&self) -> impl Iterator<Item = Arrival<'_>> {
        self.replay_after([0, 0])
    }

    /// The same without the first `skipped` bytes of each side.
    pub(super) fn replay_after(&self, skipped: [usize; 2]) -> impl Iterator<Item = Arrival<'_>> {
        let is_left =
            move |it: &&Held| it.bytes.is_empty() || it.bytes.end > skipped[it.from.index()];
        self.held.iter().filter(is_left).map(move |Held { at, from, bytes, loss, .. }| {
            let start = bytes.start.max(skipped[from.index()]).min(bytes.end);
            let bytes = &self.bytes[from.index()][start..bytes.end];
            let loss = loss.map(|(missing, cause)| Loss::new(missing, cause, bytes));
            Arrival {
                at: *at,
                from: *from,
                traffic: loss.map_or(Traffic::Data(bytes), Traffic::Loss),
            }
        })
    }

    /// The whole datagrams, or each stream up to its first loss, without the first `skipped` arrivals.
    pub(super) fn intact(
        &self,
        info: &FlowInfo,
        skipped: usize,
    ) -> impl Iterator<Item = (Side, &[u8])> {
        let is_stream = info.transport == Transport::Tcp;
        let intact = self.held[skipped..]
            .iter()
            .filter(move |it| it.loss.is_none() && !(is_stream && it.follows_loss));
        intact.map(|it| (it.from, &self.bytes[it.from.index()][it.bytes.clone()]))
    }

    pub(super) fn held_bytes(&self) -> usize {
        self.bytes[0].capacity()
            + self.bytes[1].capacity()
            + self.held.capacity() * size_of::<Held>()
    }
}
