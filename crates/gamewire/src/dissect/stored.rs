//! JSON records as an input: they become the findings that they were written from.

use std::collections::BTreeMap;
use std::io::BufRead;
use std::net::SocketAddr;
use std::time::Duration;

use super::{Dissector, FlowSummary, InputError, Listener};
use crate::json::{Stored, Texts};
use crate::limits::STORED_FLOWS;
use crate::{Finding, layouts};

/// Sums up the flows that records name.
#[derive(Default)]
pub(super) struct StoredFlows {
    open: BTreeMap<(&'static str, SocketAddr, SocketAddr), FlowSummary>,
    first_time: Option<Duration>,
    pub(super) inputs: u64,
    pub(super) records: u64,
}

impl StoredFlows {
    pub(super) fn read(
        &mut self,
        dissector: &Dissector,
        text: &mut dyn BufRead,
        listener: &mut dyn Listener,
        on_error: &mut dyn FnMut(InputError),
    ) -> Result<(), InputError> {
        self.inputs += 1;
        let mut texts = Texts::new(text);
        while let Some(text) = texts.next(|| listener.before_read())? {
            text.for_each_record(&mut |record| {
                let shown = record.and_then(|record| self.show(dissector, record, listener));
                shown.unwrap_or_else(|error| on_error(InputError::Record(error)));
            });
        }
        Ok(())
    }

    fn show(
        &mut self,
        dissector: &Dissector,
        mut record: Stored,
        listener: &mut dyn Listener,
    ) -> crate::Result<()> {
        if let Some(origin) = &mut record.origin {
            origin.elapsed =
                origin.time.saturating_sub(*self.first_time.get_or_insert(origin.time));
        }
        record.bind(&dissector.layouts);
        record.with_finding(|finding| {
            layouts::read_again(dissector, finding, &mut |finding| listener.finding(finding));
            self.count(finding);
        })?;
        if self.open.len() >= STORED_FLOWS {
            self.close_all(listener);
        }
        Ok(())
    }

    fn count(&mut self, finding: &Finding<'_>) {
        self.records += 1;
        let (Some(origin), Some(game), Some(direction)) =
            (finding.origin, finding.game, finding.direction)
        else {
            return;
        };
        let Some((client, server)) = origin.client_and_server(direction) else { return };
        let (start, duration) = (origin.time, Duration::ZERO);
        let new =
            FlowSummary { game, client, server, start, duration, bytes: 0, client_version: None };
        let flow = self.open.entry((game.name, client, server)).or_insert(new);
        flow.duration = flow.duration.max(origin.time.saturating_sub(flow.start));
        flow.bytes += if finding.depth == 0 { finding.data.len() as u64 } else { 0 };
    }

    pub(super) fn close_all(&mut self, listener: &mut dyn Listener) {
        std::mem::take(&mut self.open).values().for_each(|flow| listener.flow(flow));
    }
}
