//! Finding a flow's protocol, while its traffic is held back.

use std::ops::Range;

use gamewire_capture::{self as capture, FlowInfo, LossCause, Side, Stamp};
use gamewire_core::Direction;
use gamewire_core::protocol::{Sample, Transport, Verdict};

use super::Dissector;
use crate::{GAMES, limits};

/// The most bytes of a stream that a protocol is shown again with each new segment.
const SAMPLE_BYTES: usize = 8 << 10;

/// How many likely samples decide, away from a protocol's usual ports.
const VOTES_NEEDED: u8 = 3;

/// A flow's protocol, as an index into [`GAMES`], and the side that its server is on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Decision {
    pub(super) game: usize,
    pub(super) server: Side,
}

#[derive(Debug)]
pub(super) struct Probe {
    candidates: Vec<Candidate>,
    /// What to assume if no protocol speaks up.
    fallback: Option<Decision>,
    held: Vec<Held>,
    /// The held bytes of each side.
    bytes: [Vec<u8>; 2],
    /// Where in `bytes` each side's last loss ended, if it had one.
    resumed_at: [Option<usize>; 2],
}

#[derive(Debug)]
struct Candidate {
    game: usize,
    /// The likely samples so far, by the side that they put the server on.
    votes: [u8; 2],
}

#[derive(Debug)]
struct Held {
    at: Stamp,
    from: Side,
    bytes: Range<usize>,
    loss: Option<(u64, LossCause)>,
}

/// Traffic of one side: its next bytes, or the loss of some.
#[derive(Clone, Copy, Debug)]
pub(super) enum Traffic<'a> {
    Data(&'a [u8]),
    Loss(capture::Loss<'a>),
}

pub(super) fn transport_of(info: &FlowInfo) -> Transport {
    match info.transport {
        capture::Transport::Udp => Transport::Udp,
        capture::Transport::Tcp => Transport::Tcp,
    }
}

impl Probe {
    /// The decision that the user's ports force, or else a probe.
    pub(super) fn start(dissector: &Dissector, info: &FlowInfo) -> Result<Decision, Box<Self>> {
        let suits = |game: usize| GAMES[game].transport == transport_of(info);
        let forced = |server: Side| {
            let port = info.endpoints[server.index()].port();
            let (_, game) =
                *dissector.ports.iter().rfind(|&&(own, game)| own == port && suits(game))?;
            Some(Decision { game, server })
        };
        let fallback =
            match (forced(Side::Second), forced(Side::First).filter(|_| !info.from_start)) {
                (Some(decision), None) | (None, Some(decision)) => return Ok(decision),
                // Both ends are on a given port, so the traffic has to tell which is the server.
                (fallback, _) => fallback,
            };
        let is_candidate = |&game: &usize| fallback.map_or(suits(game), |it| it.game == game);
        let candidates =
            (0..GAMES.len()).filter(is_candidate).map(|game| Candidate { game, votes: [0; 2] });
        Err(Box::new(Self {
            candidates: candidates.collect(),
            fallback,
            held: Vec::new(),
            bytes: Default::default(),
            resumed_at: [None; 2],
        }))
    }

    /// Holds `traffic` back, and asks the protocols about it.
    pub(super) fn offer(
        &mut self,
        dissector: &Dissector,
        info: &FlowInfo,
        (at, from, traffic): (Stamp, Side, Traffic<'_>),
    ) -> Option<Decision> {
        let (new, loss) = match traffic {
            Traffic::Data(bytes) => (bytes, None),
            Traffic::Loss(loss) => (loss.captured, Some((loss.missing, loss.cause))),
        };
        let bytes = &mut self.bytes[from.index()];
        let start = bytes.len();
        bytes.extend_from_slice(new);
        self.held.push(Held { at, from, bytes: start..bytes.len(), loss });
        if loss.is_some() {
            self.resumed_at[from.index()] = Some(bytes.len());
            return None;
        }
        let sample =
            sample(info, from, &self.bytes[from.index()], start, self.resumed_at[from.index()]);
        let mut decision = None;
        self.candidates.retain_mut(|candidate| {
            let verdict = dissector.engines[candidate.game].recognise(&sample);
            // A protocol that is sure goes before one that has merely gathered votes.
            match (candidate.judge(verdict, from, info), verdict) {
                (Some(sure), Verdict::Sure(_)) => decision = Some(sure),
                (likely, _) => decision = decision.or(likely),
            }
            // A TCP stream that starts wrong is never this protocol. In UDP the datagram may be a stray
            // one, so the protocol is asked again about the next.
            verdict != Verdict::Never || transport_of(info) == Transport::Udp
        });
        decision
    }

    /// Whether there is no point in holding more.
    pub(super) fn is_spent(&self, info: &FlowInfo) -> bool {
        let most = match transport_of(info) {
            Transport::Udp => limits::PROBED_DATAGRAMS,
            Transport::Tcp => limits::PROBED_SEGMENTS,
        };
        let bytes = self.bytes[0].len() + self.bytes[1].len();
        self.candidates.is_empty() || self.held.len() >= most || bytes >= limits::PROBED_BYTES
    }

    pub(super) fn fallback(&self) -> Option<Decision> {
        self.fallback
    }

    /// The traffic that was held back, in its order.
    pub(super) fn replay(&self) -> impl Iterator<Item = (Stamp, Side, Traffic<'_>)> {
        self.held.iter().map(|Held { at, from, bytes, loss }| {
            let bytes = &self.bytes[from.index()][bytes.clone()];
            let loss = loss.map(|(missing, cause)| capture::Loss::new(missing, cause, bytes));
            (*at, *from, loss.map_or(Traffic::Data(bytes), Traffic::Loss))
        })
    }

    pub(super) fn held_bytes(&self) -> usize {
        let bytes = self.bytes[0].capacity() + self.bytes[1].capacity();
        size_of::<Self>() + bytes + self.held.capacity() * size_of::<Held>()
    }
}

impl Candidate {
    fn judge(&mut self, verdict: Verdict, from: Side, info: &FlowInfo) -> Option<Decision> {
        if verdict == Verdict::Never {
            self.votes = [0; 2];
        }
        let (Verdict::Sure(direction) | Verdict::Likely(direction)) = verdict else { return None };
        let server = if direction == Direction::ToServer { from.other() } else { from };
        self.votes[server.index()] += 1;
        let is_decided = matches!(verdict, Verdict::Sure(_))
            || self.votes[server.index()] >= VOTES_NEEDED
            || GAMES[self.game].ports.contains(&info.endpoints[server.index()].port());
        is_decided.then_some(Decision { game: self.game, server })
    }
}

/// What the protocols are shown of a side's `bytes`, the newest of which start at `newest`.
fn sample<'a>(
    info: &FlowInfo,
    from: Side,
    bytes: &'a [u8],
    newest: usize,
    resumed_at: Option<usize>,
) -> Sample<'a> {
    let [source, destination] =
        [from, from.other()].map(|side| info.endpoints[side.index()].port());
    let of = |bytes| Sample::new(bytes, source, destination);
    match (transport_of(info), resumed_at) {
        (Transport::Udp, _) => of(&bytes[newest..]),
        (Transport::Tcp, None) if info.from_start => {
            let direction =
                if from == Side::First { Direction::ToServer } else { Direction::ToClient };
            of(&bytes[..bytes.len().min(SAMPLE_BYTES)]).from_start(direction)
        }
        (Transport::Tcp, _) => {
            of(&bytes[newest.saturating_sub(SAMPLE_BYTES).max(resumed_at.unwrap_or(0))..])
        }
    }
}
