//! JSON records back to hex.

use std::io;

use gamewire::gamewire_core::__private::Escaped;
use gamewire::json::{self, Encoded};

use crate::arguments::{Encode, Format, Layer};
use crate::failure::{Complaints, Failure, tell};
use crate::input::dissector;
use crate::output::Output;

pub(crate) fn encode(Encode { layer }: &Encode) -> Result<(), Failure> {
    if layer.protocol.is_none() {
        return encode_flows(layer);
    }
    let bytes =
        json::encode(io::stdin().lock(), &layer.codec(Format::Json)?).map_err(Failure::input)?;
    let mut output = Output::new();
    write_line(&bytes, &mut output);
    output.finish()
}

fn encode_flows(Layer { options, edition, .. }: &Layer) -> Result<(), Failure> {
    let dissector =
        dissector(edition.for_output(Format::Json), options)?.with_layouts(edition.own.all());
    let (mut output, mut complaints) = (Output::new(), Complaints::default());
    let outcome = json::encode_flows(io::stdin().lock(), &dissector, |step| {
        match step {
            Encoded::Bytes(bytes) => write_line(bytes, &mut output),
            Encoded::Note { line, text, .. } => tell(format_args!("line {line}: {text}")),
            Encoded::Error(error) => complaints.add(Escaped::bare(&error.to_string())),
            _ => {}
        }
        output.state()
    });
    outcome.unwrap_or_else(|error| complaints.add(error));
    output.finish().and(complaints.finish())
}

fn write_line(bytes: &[u8], output: &mut Output) {
    for piece in bytes.chunks(64 << 10) {
        output.buffer.extend_from_slice(hex::encode(piece).as_bytes());
        output.flush_if_full();
    }
    output.buffer.push(b'\n');
    output.flush_if_full();
}
