//! The counting.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::ops::AddAssign;

use foldhash::{HashMap, HashSet};
use gamewire::{Content, Direction, Finding, FlowSummary, Game, Interest, Listener, Origin, Role};

use crate::edition::EditionHint;
use crate::selection::Selector;

/// The most flows that are listed one by one, so that memory does not grow with a capture's length.
const LISTED_FLOWS: usize = 10_000;

/// A kind of message: protocol, name and direction.
pub(super) type Kind = (&'static str, &'static str, Direction);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Amount {
    pub(super) count: u64,
    pub(super) bytes: u64,
}

impl AddAssign for Amount {
    fn add_assign(&mut self, more: Self) {
        (self.count, self.bytes) = (self.count + more.count, self.bytes + more.bytes);
    }
}

#[derive(Debug, Default)]
pub(super) struct Totals {
    pub(super) records: u64,
    pub(super) errors: u64,
    pub(super) warnings: u64,
    pub(super) resends: u64,
    pub(super) flow_count: u64,
    /// In the order of their first packets.
    pub(super) flows: Vec<FlowSummary>,
    /// A kind can be in both, as some messages wrap others only at times.
    pub(super) payloads: BTreeMap<Kind, Amount>,
    pub(super) wrappers: BTreeMap<Kind, Amount>,
    pub(super) malformed: BTreeMap<Kind, u64>,
    /// The messages with no layout, by kind and id.
    pub(super) opaque: BTreeMap<(Kind, u64), u64>,
}

/// Where a kind's two names are in memory, the length of the message's, its direction, and whether it is a
/// payload.
type Address = (usize, usize, u8, bool, bool);

#[derive(Debug)]
pub(super) struct Tally<'a> {
    pub(super) selector: Selector<'a>,
    /// The ends of the open flows that a record was taken from, if some are left out.
    selected_flows: Option<HashSet<(SocketAddr, SocketAddr)>>,
    pub(super) hint: EditionHint,
    totals: Totals,
    /// Keyed by where the names are in memory, which is quicker to hash than their letters.
    by_address: HashMap<Address, (Kind, Amount)>,
}

impl<'a> Tally<'a> {
    pub(super) fn new(selector: Selector<'a>, hint: EditionHint) -> Self {
        let selected_flows = (!selector.takes_all()).then(HashSet::default);
        Self {
            selector,
            selected_flows,
            hint,
            totals: Totals::default(),
            by_address: HashMap::default(),
        }
    }

    pub(super) fn finish(self) -> Totals {
        let mut totals = self.totals;
        for ((.., is_payload), (kind, amount)) in self.by_address {
            let amounts = if is_payload { &mut totals.payloads } else { &mut totals.wrappers };
            *amounts.entry(kind).or_default() += amount;
        }
        totals.flows.sort_by_key(|flow| (flow.start, flow.client));
        totals
    }
}

impl Listener for Tally<'_> {
    fn finding(&mut self, finding: &Finding<'_>) {
        if let Some(flows) = &mut self.selected_flows {
            if !self.selector.takes(finding) {
                return;
            }
            flows.extend(finding.game.and(finding.origin).and_then(|origin| origin.endpoints));
        }
        let totals = &mut self.totals;
        let protocol = finding.game.map_or("", |game| game.name);
        let direction = finding.direction.unwrap_or(Direction::ToServer);
        match finding.content {
            Content::Message(item, role) => {
                let (name, fields) = item.parts();
                let kind = (protocol, name, direction);
                let (is_to_server, is_payload) =
                    (direction == Direction::ToServer, role == Role::Payload);
                let address = (
                    protocol.as_ptr().addr(),
                    name.as_ptr().addr(),
                    name.len() as u8,
                    is_to_server,
                    is_payload,
                );
                let amount = Amount { count: 1, bytes: finding.data.len() as u64 };
                // `entry` is not inlined, and this is the command's hottest line.
                match self.by_address.get_mut(&address) {
                    Some((_, total)) => *total += amount,
                    None => _ = self.by_address.insert(address, (kind, amount)),
                }
                totals.records += 1;
                totals.resends += u64::from(role == Role::Resend);
                self.hint.watch(finding);
                if let Some(id) = fields.opaque_id() {
                    *totals.opaque.entry((kind, id)).or_default() += 1;
                }
            }
            Content::Error(error) => {
                totals.errors += 1;
                let kind = (protocol, error.message().unwrap_or_default(), direction);
                *totals.malformed.entry(kind).or_default() += 1;
            }
            _ => totals.warnings += 1,
        }
    }

    fn interest(&mut self, game: &'static Game, origin: &Origin) -> Interest {
        self.selector.lack_of_interest(game, origin).unwrap_or(Interest::All)
    }

    fn flow(&mut self, flow: &FlowSummary) {
        if let Some(flows) = &mut self.selected_flows {
            let ways = [(flow.client, flow.server), (flow.server, flow.client)];
            if ways.map(|ends| flows.remove(&ends)) == [false; 2] {
                return;
            }
        }
        self.totals.flow_count += 1;
        if self.totals.flows.len() < LISTED_FLOWS {
            self.totals.flows.push(flow.clone());
        }
    }
}
