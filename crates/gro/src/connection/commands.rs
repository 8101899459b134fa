//! From a bit buffer to the records of its commands.

use std::ops::Range;

use gamewire_core::__private::{Assembled, spare};
use gamewire_core::inspect::View;
use gamewire_core::protocol::Output;
use gamewire_core::trace::Tracer;
use gamewire_core::{BitMessage, Error, Result, Role};

use super::recycling::recycle;
use crate::bit_buffer::{TrailingBits, read_command, read_head, trace_fill};
use crate::protocol::layouts;
use crate::{Command, Item};

/// A command that has been read, and is yet to be reported.
enum Found {
    Declared(Command),
    LaidOut(Assembled),
}

pub(crate) fn bit_buffer(data: &[u8], output: &mut Output<'_, Item>) {
    let (head_tracer, first_tracer) = (output.tracer(), output.tracer());
    let (head, bits) = match read_head(data, head_tracer.scope(&output.context())) {
        Ok(read) => read,
        Err(error) => return output.error(&error.in_message("entity_commands"), data, head_tracer),
    };
    let Ok((first, end)) = read(data, bits.clone(), &first_tracer, output) else {
        // The whole buffer is malformed, so its error's tree needs both the head and the command.
        if let Err(error) = read(data, bits.clone(), &head_tracer, output) {
            announce(data, bits, output);
            output.error(&error, data, head_tracer);
        }
        return;
    };
    head_tracer.span("commands", bits.clone(), View::Bytes(&data[bits.start / 8..]));
    trace_fill(head_tracer.scope(&output.context()), bits.end, head.fill);
    output.message(&head.into(), Role::Payload, data, head_tracer);

    let output = &mut output.inside();
    report(first, data, bits.start..end, first_tracer, output);
    further_commands(data, end..bits.end, output);
}

fn further_commands(data: &[u8], mut bits: Range<usize>, output: &mut Output<'_, Item>) {
    while !bits.is_empty() {
        let tracer = output.tracer();
        let end = match read(data, bits.clone(), &tracer, output) {
            Ok((command, end)) => {
                report(command, data, bits.start..end, tracer, output);
                end
            }
            Err(error) => return trailing_bits(data, bits, &error, output),
        };
        bits.start = end;
    }
}

/// Reads the command at the start of `bits`, and gives where it ends.
#[inline]
fn read(
    data: &[u8],
    bits: Range<usize>,
    tracer: &Tracer,
    output: &Output<'_, Item>,
) -> Result<(Found, usize)> {
    let context = output.context();
    match layouts::read(data, bits.clone(), tracer.scope(&context), output) {
        Some(read) => read.map(|(command, end)| (Found::LaidOut(command), end)),
        None => spare::lend(|| read_command(data, bits, tracer.scope(&context)))
            .map(|(command, end)| (Found::Declared(command), end)),
    }
}

#[inline]
fn report(
    command: Found,
    data: &[u8],
    bits: Range<usize>,
    tracer: Tracer,
    output: &mut Output<'_, Item>,
) {
    announce(data, bits.clone(), output);
    match command {
        Found::Declared(it) => report_item(it.into(), data, bits, tracer, output),
        Found::LaidOut(it) => output.assembled(&it, data, bits, tracer),
    }
}

fn report_item(
    item: Item,
    data: &[u8],
    bits: Range<usize>,
    tracer: Tracer,
    output: &mut Output<'_, Item>,
) {
    output.message_within(&item, Role::Payload, data, bits, tracer);
    recycle(item);
}

#[inline]
fn announce(data: &[u8], bits: Range<usize>, output: &Output<'_, Item>) {
    if let Some(member) = output.overlay().and_then(|_| layouts::member(data, bits)) {
        output.announce(&member);
    }
}

/// Reports bits that are no command, as `misfit` has shown.
fn trailing_bits(data: &[u8], bits: Range<usize>, misfit: &Error, output: &mut Output<'_, Item>) {
    let (tracer, context) = (output.tracer(), output.context());
    if layouts::read(data, bits.clone(), Tracer::default().scope(&context), output).is_some() {
        // A warning is never redacted, so it quotes nothing of the bits.
        let reason = format_args!("the bits below do not fit their layout: {}", misfit.redacted());
        output.warning(reason, &[]);
    }
    match spare::lend(|| TrailingBits::read_within(data, bits.clone(), tracer.scope(&context))) {
        Ok(rest) => report_item(rest.into(), data, bits, tracer, output),
        Err(error) => output.error(&error, data, output.tracer()),
    }
}
