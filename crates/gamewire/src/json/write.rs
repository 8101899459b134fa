use std::net::SocketAddr;
use std::ops::Range;
use std::time::Duration;

use gamewire_core::record::json::{
    write_fields_as, write_hex, write_integer, write_masked_fields, write_plain_text, write_value,
};
use gamewire_core::record::{Value, raw_forms};
use gamewire_core::trace::Tree;
use gamewire_core::{Content, Direction, Edition, Error, Role};

use crate::{Finding, Origin};

/// Writes findings as records.
///
/// A finding that has a field tree also gets `data` and `spans`.
#[derive(Clone, Debug, Default)]
pub struct Writer {
    redact: bool,
    by_name: bool,
    /// The text of the keys before `depth`. The records of one packet share it, so it is written anew
    /// only when `head_of` changes.
    head: Vec<u8>,
    head_of: Option<Head>,
    /// Room for the path of a span.
    path: String,
}

type Head = (Option<Origin>, Option<&'static str>, Option<Direction>, Edition);

impl Writer {
    /// A writer that withholds nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same writer. With `redact`, it masks secret fields, opaque bytes, what an error quotes and
    /// all fields of a message that may be misframed, and leaves `raw` and `data` out. Such records
    /// cannot be encoded.
    #[must_use]
    pub fn redacting(self, redact: bool) -> Self {
        Self { redact, ..self }
    }

    /// The same writer. With `by_name`, an enumeration or a set of flags that has a name is written
    /// as that, such as `"desert_eagle"` or `"fire|jump"`. Such records encode as any others do.
    #[must_use]
    pub fn naming(self, by_name: bool) -> Self {
        Self { by_name, ..self }
    }

    /// Appends one record and a line feed.
    pub fn write(&mut self, finding: &Finding<'_>, out: &mut Vec<u8>) {
        let redact = self.redact || finding.is_redacted();
        let head = (
            finding.origin,
            finding.game.map(|game| game.name),
            finding.direction,
            finding.edition,
        );
        if self.head_of != Some(head) {
            self.head.clear();
            write_head(head, &mut self.head);
            self.head_of = Some(head);
        }
        out.extend_from_slice(&self.head);
        let has_data = match finding.content {
            Content::Message(item, role) => {
                let (name, declared) = item.parts();
                write_integer(out, "\"depth\":", finding.depth);
                if redact && states_role(finding.edition, finding.is_anonymised) {
                    write_role(role, out);
                }
                write_plain_text(out, ",\"message\":", name);
                out.extend_from_slice(b",\"fields\":");
                if redact && finding.may_be_misframed {
                    write_masked_fields(declared, out);
                } else if write_fields_as(declared, redact, self.by_name, out) && !redact {
                    write_value(out, ",\"raw\":", &Value::Map(raw_forms(declared)));
                }
                finding.tree.is_some()
            }
            Content::Error(error) => {
                write_integer(out, "\"depth\":", finding.depth);
                write_error(
                    redact.then(|| finding.redacted_error()).flatten().as_ref().unwrap_or(error),
                    out,
                );
                true
            }
            Content::Warning(reason) => {
                write_value(out, "\"warning\":{\"reason\":", &reason);
                out.push(b'}');
                !finding.data.is_empty()
            }
            _ => false,
        };
        if has_data && !redact {
            out.extend_from_slice(b",\"data\":");
            write_hex(finding.data, out);
        }
        if let Some(tree) = finding.tree {
            write_spans(tree, &mut self.path, out);
        }
        out.extend_from_slice(match (redact, finding.is_anonymised) {
            (false, _) => b"}\n",
            (true, false) => b",\"redacted\":true}\n",
            (true, true) => b",\"redacted\":true,\"anonymised\":true}\n",
        });
    }
}

/// The roles that a record can state. One that states none is a payload.
pub(super) const ROLES: [(Role, &str); 2] = [(Role::Wrapper, "wrapper"), (Role::Resend, "resend")];

/// Whether a redacted record states its role, which may depend on the bytes that it withholds. The
/// first release wrote none, and its records stay as they were.
pub(super) fn states_role(edition: Edition, is_anonymised: bool) -> bool {
    is_anonymised || edition > Edition::V1
}

fn write_role(role: Role, out: &mut Vec<u8>) {
    if let Some((_, name)) = ROLES.iter().find(|(own, _)| *own == role) {
        write_plain_text(out, ",\"role\":", name);
    }
}

fn write_head((origin, protocol, direction, edition): Head, out: &mut Vec<u8>) {
    out.push(b'{');
    if let Some(Origin { frame, time, endpoints, is_timed, .. }) = origin {
        write_integer(out, "\"frame\":", frame);
        if is_timed {
            write_time(time, out);
        }
        if let Some((source, destination)) = endpoints {
            write_endpoint(",\"src\":", source, out);
            write_endpoint(",\"dst\":", destination, out);
        }
        out.push(b',');
    }
    if let (Some(protocol), Some(direction)) = (protocol, direction) {
        write_plain_text(out, "\"protocol\":", protocol);
        write_plain_text(out, ",\"direction\":", direction.name());
        out.push(b',');
    }
    if edition > Edition::V1 {
        write_integer(out, "\"edition\":", edition.number());
        out.push(b',');
    }
}

/// Writes a time from its integers, since a double would lose some of the capture's digits.
fn write_time(time: Duration, out: &mut Vec<u8>) {
    write_integer(out, ",\"time\":", time.as_secs());
    let point = out.len();
    // Adding 10^9 pads the nanoseconds with zeros, and the extra 1 is overwritten with the point.
    write_integer(out, "", 1_000_000_000 + time.subsec_nanos());
    out[point] = b'.';
    while out.len() > point + 2 && out.pop_if(|digit| *digit == b'0').is_some() {}
}

fn write_endpoint(key: &str, endpoint: SocketAddr, out: &mut Vec<u8>) {
    let SocketAddr::V4(endpoint) = endpoint else {
        return write_plain_text(out, key, &endpoint.to_string());
    };
    out.extend_from_slice(key.as_bytes());
    for (before, octet) in ["\"", ".", ".", "."].into_iter().zip(endpoint.ip().octets()) {
        write_integer(out, before, octet);
    }
    write_integer(out, ":", endpoint.port());
    out.push(b'"');
}

fn write_error(error: &Error, out: &mut Vec<u8>) {
    write_value(out, ",\"error\":{\"message\":", &error.message());
    write_value(out, ",\"path\":", &error.path());
    write_value(out, ",\"bit\":", &error.bit());
    write_value(out, ",\"reason\":", &error.kind().to_string());
    out.push(b'}');
}

/// A path is made of declared names, which need no escapes.
fn write_spans(tree: &Tree, room: &mut String, out: &mut Vec<u8>) {
    out.extend_from_slice(b",\"spans\":[");
    tree.visit_spans(room, |path, bits| write_span(path, bits, out));
    out.pop_if(|last| *last == b',');
    out.push(b']');
}

// Inlined into the closure that calls it, this would load the buffer's length again after every write.
#[inline(never)]
fn write_span(path: &str, bits: Range<usize>, out: &mut Vec<u8>) {
    write_plain_text(out, "{\"path\":", path);
    write_integer(out, ",\"bit\":", bits.start);
    write_integer(out, ",\"bits\":", bits.len());
    out.extend_from_slice(b"},");
}
