//! The totals as JSON and as text.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use serde_json::{Value, json};

use super::tally::{Amount, Kind, Totals};
use crate::text::Align::{Left, Right};
use crate::text::{Paint, Palette, Table, byte_count};

const SHOWN_FLOWS: usize = 20;
const BAR_WIDTH: u64 = 24;

pub(super) fn json(totals: &Totals) -> Value {
    let counted = |(protocol, message, direction): Kind, count: u64| json!({ "protocol": protocol, "direction": direction.name(), "message": message, "count": count });
    let with = |mut object: Value, key: &str, value: u64| {
        object[key] = value.into();
        object
    };
    let flows = totals.flows.iter().map(|flow| {
        json!({
            "protocol": flow.game.name,
            "client": flow.client.to_string(),
            "server": flow.server.to_string(),
            "start": flow.start.as_secs_f64(),
            "duration": flow.duration.as_secs_f64(),
            "bytes": flow.bytes,
            "client_version": flow.client_version,
        })
    });
    let mut messages = totals.payloads.clone();
    for (kind, amount) in &totals.wrappers {
        *messages.entry(*kind).or_default() += *amount;
    }
    let messages = by_count(&messages)
        .into_iter()
        .map(|(kind, it)| with(counted(kind, it.count), "bytes", it.bytes));
    let malformed = totals.malformed.iter().map(|(kind, count)| counted(*kind, *count));
    let opaque =
        totals.opaque.iter().map(|((kind, id), count)| with(counted(*kind, *count), "id", *id));
    json!({
        "records": totals.records,
        "errors": totals.errors,
        "warnings": totals.warnings,
        "resends": totals.resends,
        "flow_count": totals.flow_count,
        "flows": Value::from_iter(flows),
        "messages": Value::from_iter(messages),
        "malformed": Value::from_iter(malformed),
        "no_layout": Value::from_iter(opaque),
    })
}

pub(super) struct Text<'a>(pub(super) &'a Totals, pub(super) Palette);

impl Text<'_> {
    fn section<const COLUMNS: usize>(
        &self,
        f: &mut fmt::Formatter<'_>,
        heading: &str,
        table: &Table<COLUMNS>,
    ) -> fmt::Result {
        match table.to_string() {
            rows if rows.is_empty() => Ok(()),
            rows => write!(f, "\n{}\n{rows}", Paint(self.1.heading(), heading)),
        }
    }

    fn flows(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.0.flows.iter().take(SHOWN_FLOWS).map(|flow| {
            [
                flow.game.name.to_owned(),
                flow.client.to_string(),
                format!("→ {}", flow.server),
                format!("{:.3} s", flow.duration.as_secs_f64()),
                byte_count(flow.bytes),
                flow.client_version
                    .as_ref()
                    .map(|it| format!("client {}", it.escape_debug()))
                    .unwrap_or_default(),
            ]
        });
        self.section(f, "flows", &Table::new([Left, Right, Left, Right, Right, Left], rows))?;
        match self.0.flow_count.saturating_sub(SHOWN_FLOWS as u64) {
            0 => Ok(()),
            more => writeln!(f, "  and {more} more"),
        }
    }

    fn messages(
        &self,
        f: &mut fmt::Formatter<'_>,
        heading: &str,
        amounts: &BTreeMap<Kind, Amount>,
    ) -> fmt::Result {
        let messages = by_count(amounts);
        let most = messages.first().map_or(1, |(_, amount)| amount.count);
        let rows = messages.iter().map(|(kind, amount)| {
            [
                label(*kind),
                amount.count.to_string(),
                byte_count(amount.bytes),
                bar(amount.count, most),
            ]
        });
        self.section(f, heading, &Table::new([Left, Right, Right, Left], rows))
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Totals { records, errors, warnings, resends, flow_count, malformed, opaque, .. } =
            self.0;
        writeln!(
            f,
            "flows {flow_count}, records {records}, errors {errors}, warnings {warnings}, resends {resends}"
        )?;
        self.flows(f)?;
        self.messages(f, "messages", &self.0.payloads)?;
        self.messages(f, "wrappers", &self.0.wrappers)?;
        let rows = malformed.iter().map(|(kind, count)| [label(*kind), count.to_string()]);
        self.section(f, "malformed", &Table::new([Left, Right], rows))?;
        let rows = opaque
            .iter()
            .map(|((kind, id), count)| [label(*kind), format!("id {id:#04x}"), count.to_string()]);
        self.section(f, "ids with no layout", &Table::new([Left, Left, Right], rows))
    }
}

/// The most frequent first.
fn by_count(amounts: &BTreeMap<Kind, Amount>) -> Vec<(Kind, Amount)> {
    let mut sorted: Vec<(Kind, Amount)> = amounts.clone().into_iter().collect();
    sorted.sort_by_key(|(_, amount)| Reverse(amount.count));
    sorted
}

fn label((protocol, message, direction): Kind) -> String {
    format!("{protocol:<5} {direction}  {message}")
}

/// A bar in eighths of a character, which is never empty.
fn bar(count: u64, most: u64) -> String {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (count * BAR_WIDTH * 8).div_ceil(most) as usize;
    "█".repeat(eighths / 8) + PARTS[eighths % 8]
}
