//! One JSON object a difference.

use gamewire::diff::{Change, Comparison, Difference};
use gamewire::gamewire_core::record::json::{write_value, write_view};
use gamewire::json::Writer;

use super::{frames, lone};
use crate::output::Output;

pub(super) fn print(comparison: &Comparison<'_>, redact: bool, output: &mut Output) {
    for difference in comparison.differences() {
        write(&difference, redact, &mut output.buffer);
        output.flush_if_full();
        if output.state().is_break() {
            return;
        }
    }
}

fn write(difference: &Difference<'_>, redact: bool, out: &mut Vec<u8>) {
    let ([frame_a, frame_b], changes) = (frames(difference), difference.changes());
    write_value(out, "{\"kind\":", difference.kind().name());
    write_value(out, ",\"protocol\":", difference.game().name);
    write_value(out, ",\"direction\":", difference.direction().name());
    write_value(out, ",\"message\":", difference.message());
    write_value(out, ",\"frame_a\":", &frame_a);
    write_value(out, ",\"frame_b\":", &frame_b);
    write_value(out, ",\"paths\":", &changes.iter().map(Change::path).collect::<Vec<_>>());
    out.extend_from_slice(b",\"values\":[");
    for (index, change) in changes.iter().enumerate() {
        let [a, b] = change.values(redact);
        write_view(out, if index == 0 { "{\"a\":" } else { ",{\"a\":" }, a, redact);
        write_view(out, ",\"b\":", b, redact);
        out.push(b'}');
    }
    out.push(b']');
    for (key, finding) in
        [(",\"heading\":", difference.heading()), (",\"record\":", lone(difference))]
    {
        if let Some(finding) = finding {
            out.extend_from_slice(key.as_bytes());
            Writer::new().redacting(redact).write(&finding, out);
            // The record's line feed.
            out.pop();
        }
    }
    out.extend_from_slice(b"}\n");
}
