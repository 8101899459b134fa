//! Several messages as one.

use gamewire_core::codec::form::{EndMark, Form, ReadAs, WriteAs};
use gamewire_core::codec::{Generator, Sink, Source};
use gamewire_core::{Bytes, Context, Error, Message, Result, message};

use super::DoMessage;
use crate::frame::{SIZE_BYTES, stated_size};
use crate::limits;

/// Holds other messages, which may be bundles too.
///
/// ```
/// use gamewire_gro::DoMessage;
/// use gamewire_gro::do_message::{DoBundle, DoEmpty, DoEos};
///
/// let messages: [DoMessage; 2] = [DoEmpty::default().into(), DoEos::default().into()];
/// let bundle = DoBundle::of(&messages)?;
/// assert_eq!(bundle.messages().collect::<Result<Vec<_>, _>>()?, messages);
/// # Ok::<(), gamewire_gro::Error>(())
/// ```
#[message(little, verify, trailing = extra)]
pub struct DoBundle {
    /// The messages, each after its size. A connection leaves this empty, and reports them one by one.
    #[wire(with = UpToEndMark, omit_blank)]
    pub entries: Bytes,
    /// Whether it lacks the size of 0 that ends it.
    #[wire(with = EndMark::<32>(Some(0)), hidden)]
    pub unterminated: bool,
}

impl DoBundle {
    /// The bundle of these messages.
    ///
    /// # Errors
    ///
    /// If one of them does not encode.
    pub fn of<'a>(messages: impl IntoIterator<Item = &'a DoMessage>) -> Result<Self> {
        let mut bundle = Self::default();
        for message in messages {
            write_entry(&message.encode(Context::ANY)?, &mut bundle.entries)?;
        }
        Ok(bundle)
    }

    /// The messages that it holds. One that is malformed is an error, and the others still follow.
    pub fn messages(&self) -> impl Iterator<Item = Result<DoMessage>> {
        entries(&self.entries).map(|(_, message)| DoMessage::decode(message?, Context::ANY))
    }
}

/// Each entry with its size, and the message in it. A size that does not fit takes all that is left.
pub(crate) fn entries(mut rest: &[u8]) -> impl Iterator<Item = (&[u8], Result<&[u8]>)> {
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let message = first_message(rest);
        let length = message.as_ref().map_or(rest.len(), |message| SIZE_BYTES + message.len());
        Some((rest.split_off(..length)?, message))
    })
}

fn first_message(entries: &[u8]) -> Result<&[u8]> {
    let error = match (stated_size(entries), entries.get(SIZE_BYTES..)) {
        (Some(size), Some(rest)) if size <= rest.len() => return Ok(&rest[..size]),
        (Some(size), Some(rest)) => Error::truncated(size as u64 * 8, rest.len() * 8),
        _ => Error::truncated(SIZE_BYTES as u64 * 8, entries.len() * 8),
    };
    Err(error.at(0).in_field("size").in_message("do_bundle"))
}

/// Appends a message after its size.
pub(crate) fn write_entry(message: &[u8], out: &mut Vec<u8>) -> Result<()> {
    let size = u32::try_from(message.len()).map_err(Error::invalid)?;
    out.extend_from_slice(&size.to_le_bytes());
    out.extend_from_slice(message);
    Ok(())
}

/// Checks that a bundle may stand inside this many others.
pub(crate) fn check_bundle_depth(bundles: usize) -> Result<()> {
    if bundles < limits::BUNDLE_DEPTH {
        return Ok(());
    }
    Err(Error::limit("the depth of bundles", limits::BUNDLE_DEPTH).at(0).in_message("do_bundle"))
}

/// The form of a bundle's entries: all that comes before a size of 0.
#[derive(Clone, Copy)]
struct UpToEndMark;

impl Form<Bytes> for UpToEndMark {
    fn generate(self, generator: &mut Generator<'_>) -> Bytes {
        (0..generator.length())
            .flat_map(|_| [1, 0, 0, 0, generator.byte()])
            .collect::<Vec<_>>()
            .into()
    }
}

impl<S: Source> ReadAs<S, Bytes> for UpToEndMark {
    fn read(self, source: &mut S) -> Result<Bytes> {
        let (start, mut bytes) = (source.position(), source.read::<Bytes>()?);
        let before_mark = entries(&bytes).take_while(|(_, message)| !matches!(message, Ok([])));
        let length = before_mark.map(|(entry, _)| entry.len()).sum();
        bytes.truncate(length);
        source.rewind(start + length * 8);
        Ok(bytes)
    }
}

impl<S: Sink> WriteAs<S, Bytes> for UpToEndMark {
    fn write(self, entries: &Bytes, sink: &mut S) -> Result<()> {
        sink.write_bytes(entries)
    }
}
