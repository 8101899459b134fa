//! The counting.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;
use gamewire::{Content, Direction, Finding, FlowSummary, Listener, Role};

/// The most flows that are listed one by one, so that memory does not grow with a capture's length.
const LISTED_FLOWS: usize = 10_000;

/// A kind of message: protocol, name and direction.
pub(super) type Kind = (&'static str, &'static str, Direction);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Amount {
    pub(super) count: u64,
    pub(super) bytes: u64,
    pub(super) is_wrapper: bool,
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
    /// The most frequent first.
    pub(super) messages: Vec<(Kind, Amount)>,
    pub(super) malformed: BTreeMap<Kind, u64>,
    /// The messages with no layout, by kind and id.
    pub(super) opaque: BTreeMap<(Kind, u64), u64>,
}

#[derive(Debug, Default)]
pub(super) struct Tally {
    totals: Totals,
    /// Keyed by where the names are in memory, which is quicker to hash than their letters.
    by_address: HashMap<(usize, usize, usize, Direction), (Kind, Amount)>,
}

impl Tally {
    pub(super) fn finish(self) -> Totals {
        let mut by_name: BTreeMap<Kind, Amount> = BTreeMap::new();
        for (kind, amount) in self.by_address.into_values() {
            let sum = by_name.entry(kind).or_insert(Amount { count: 0, bytes: 0, ..amount });
            (sum.count, sum.bytes) = (sum.count + amount.count, sum.bytes + amount.bytes);
            sum.is_wrapper &= amount.is_wrapper;
        }
        let mut totals = Totals { messages: by_name.into_iter().collect(), ..self.totals };
        totals.messages.sort_by_key(|(_, amount)| Reverse(amount.count));
        totals.flows.sort_by_key(|flow| (flow.start, flow.client));
        totals
    }
}

impl Listener for Tally {
    fn finding(&mut self, finding: &Finding<'_>) {
        let totals = &mut self.totals;
        let protocol = finding.game.map_or("", |game| game.name);
        let direction = finding.direction.unwrap_or(Direction::ToServer);
        match finding.content {
            Content::Message(item, role) => {
                let (name, fields) = item.parts();
                let kind = (protocol, name, direction);
                let address =
                    (protocol.as_ptr().addr(), name.as_ptr().addr(), name.len(), direction);
                let nothing = Amount { is_wrapper: true, ..Amount::default() };
                let (_, amount) = self.by_address.entry(address).or_insert((kind, nothing));
                amount.count += 1;
                amount.bytes += finding.data.len() as u64;
                amount.is_wrapper &= role != Role::Payload;
                totals.records += 1;
                totals.resends += u64::from(role == Role::Resend);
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

    fn flow(&mut self, flow: &FlowSummary) {
        self.totals.flow_count += 1;
        if self.totals.flows.len() < LISTED_FLOWS {
            self.totals.flows.push(flow.clone());
        }
    }
}
