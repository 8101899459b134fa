//! Finding a flow's protocol and its server.

use gamewire_capture::{self as capture, FlowInfo, Side};
use gamewire_core::Direction;
use gamewire_core::protocol::{Sample, Transport, Verdict};

use super::Dissector;
use super::backlog::Backlog;
use crate::GAMES;

/// The most bytes of a stream that a protocol is shown again with each new segment.
const SAMPLE_BYTES: usize = 8 << 10;

/// How many likely samples decide, away from a protocol's usual ports.
const VOTES_NEEDED: u8 = 3;

/// A flow's protocol, as an index into [`GAMES`], and the side that its server is on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Decision {
    pub(super) game: usize,
    pub(super) server: Side,
    /// Whether no bytes have shown that side.
    pub(super) is_server_guessed: bool,
}

#[derive(Debug)]
pub(super) struct Probe {
    /// The flow as the protocols are told of it: behind a SOCKS proxy, with the server it asked for.
    info: FlowInfo,
    candidates: Vec<Candidate>,
}

#[derive(Debug)]
struct Candidate {
    game: usize,
    /// The likely samples so far, by the side that they put the server on.
    votes: [u8; 2],
    /// The side that a sample's bytes have shown the server to be on.
    shown_server: Option<Side>,
    /// Once the flow is known to be this game's: the side to take if no sample shows one.
    guessed_server: Option<Side>,
}

pub(super) fn transport_of(info: &FlowInfo) -> Transport {
    match info.transport {
        capture::Transport::Udp => Transport::Udp,
        capture::Transport::Tcp => Transport::Tcp,
    }
}

impl Probe {
    /// The decision that the user's ports force, or else a probe.
    pub(super) fn start(dissector: &Dissector, info: &FlowInfo) -> Result<Decision, Self> {
        let suits = |game: usize| GAMES[game].transport == transport_of(info);
        let forced = |server: Side| {
            let given = dissector
                .servers
                .iter()
                .filter(|it| it.is_at(info.endpoints[server.index()]) && suits(it.game));
            given.max_by_key(|it| it.address.is_some()).map(|it| (it, server))
        };
        let candidate = |game, guessed_server| Candidate {
            game,
            votes: [0; 2],
            shown_server: None,
            guessed_server,
        };
        let (given, server) =
            match (forced(Side::Second), forced(Side::First).filter(|_| !info.from_start)) {
                (None, None) => {
                    let games = (0..GAMES.len()).filter(|&game| suits(game));
                    return Err(Self {
                        info: *info,
                        candidates: games.map(|game| candidate(game, None)).collect(),
                    });
                }
                (Some(only), None) | (None, Some(only)) => only,
                (Some(second), Some(first)) => match (second.0.address, first.0.address) {
                    (Some(_), None) => second,
                    (None, Some(_)) => first,
                    // Both ends are given alike, so the traffic has to tell which is the server.
                    _ => {
                        return Err(Self {
                            info: *info,
                            candidates: vec![candidate(second.0.game, Some(Side::Second))],
                        });
                    }
                },
            };
        Ok(Decision { game: given.game, server, is_server_guessed: false })
    }

    /// Asks the protocols about the `new` bytes that `from` has just added to `backlog`.
    pub(super) fn ask(
        &mut self,
        dissector: &Dissector,
        backlog: &Backlog,
        (from, new): (Side, &[u8]),
    ) -> Option<Decision> {
        let info = &self.info;
        let (sample, mut decision) = (sample(info, backlog, from, new), None);
        self.candidates.retain_mut(|candidate| {
            let (game, engine) = (candidate.game, &dissector.engines[candidate.game]);
            let server =
                |direction| if direction == Direction::ToServer { from.other() } else { from };
            let decided = |server| Decision { game, server, is_server_guessed: false };
            match engine.recognise(&sample) {
                // A protocol that is sure goes before one that has merely gathered votes.
                Verdict::Sure(direction) => decision = Some(decided(server(direction))),
                Verdict::EitherWay(direction) => {
                    decision =
                        decision.or(candidate.vote(server(direction), true, true).map(decided));
                }
                Verdict::Likely(direction) => {
                    let server = server(direction);
                    let [client_end, server_end] =
                        [server.other(), server].map(|side| info.endpoints[side.index()]);
                    let is_expected = GAMES[game].ports.contains(&server_end.port())
                        || engine.expects(client_end.ip(), server_end);
                    let mut swapped = sample;
                    (swapped.source_port, swapped.destination_port) =
                        (sample.destination_port, sample.source_port);
                    // A client may bind a server's port for datagrams, but hardly connects from one.
                    let is_by_port = transport_of(info) == Transport::Udp
                        && engine.recognise(&swapped) == Verdict::Likely(direction.reversed());
                    decision =
                        decision.or(candidate.vote(server, is_expected, is_by_port).map(decided));
                }
                // A TCP stream that starts wrong is never this protocol. In UDP the datagram may be a
                // stray one, so the protocol is asked again about the next.
                Verdict::Never if transport_of(info) == Transport::Tcp => {
                    return candidate.guessed_server.is_some();
                }
                Verdict::Never => (candidate.votes, candidate.shown_server) = ([0; 2], None),
                _ => {}
            }
            true
        });
        decision
    }

    pub(super) fn has_candidates(&self) -> bool {
        !self.candidates.is_empty()
    }

    /// What to assume if the traffic tells no more.
    pub(super) fn guess(&self) -> Option<Decision> {
        self.candidates.iter().find_map(|Candidate { game, guessed_server, .. }| {
            Some(Decision { game: *game, server: (*guessed_server)?, is_server_guessed: true })
        })
    }

    pub(super) fn held_bytes(&self) -> usize {
        self.candidates.capacity() * size_of::<Candidate>()
    }
}

impl Candidate {
    /// Counts a likely sample, and gives the server's side once the game and that are both known.
    fn vote(&mut self, server: Side, is_expected: bool, is_guess: bool) -> Option<Side> {
        let votes = &mut self.votes[server.index()];
        *votes = votes.saturating_add(1);
        if is_expected || *votes >= VOTES_NEEDED {
            self.guessed_server.get_or_insert(server);
        }
        if !is_guess {
            self.shown_server = Some(server);
        }
        self.guessed_server.and(self.shown_server)
    }
}

/// What the protocols are shown of a side whose newest bytes are `new`.
fn sample<'a>(info: &FlowInfo, backlog: &'a Backlog, from: Side, new: &'a [u8]) -> Sample<'a> {
    let [source, destination] = [from, from.other()].map(|side| info.endpoints[side.index()]);
    let mut sample = Sample::new(new, source.port(), destination.port());
    sample.hosts = Some((source.ip(), destination.ip()));
    if transport_of(info) == Transport::Udp {
        return sample;
    }
    let (stream, has_lost) = backlog.unbroken(from);
    let seen = stream.len() - new.len();
    if info.from_start && !has_lost {
        (sample.bytes, sample.seen) =
            (&stream[..stream.len().min(SAMPLE_BYTES)], seen.min(SAMPLE_BYTES));
        return sample.from_start(if from == Side::First {
            Direction::ToServer
        } else {
            Direction::ToClient
        });
    }
    let start = seen.saturating_sub(SAMPLE_BYTES);
    (sample.bytes, sample.seen, sample.is_continued) = (&stream[start..], seen - start, start > 0);
    sample
}
