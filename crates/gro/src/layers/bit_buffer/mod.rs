//! The bits in a broadcast message's parameter: an entity's handle, and commands for it.
//!
//! ```
//! use gamewire_gro::command::AbstractPlayerChangeState;
//! use gamewire_gro::field::{PlayerState, Target};
//! use gamewire_gro::{BitBuffer, Direction, Message, bit_buffer};
//!
//! let play = AbstractPlayerChangeState { target: Target::ALL, state: PlayerState::LOOP };
//! let buffer = BitBuffer::new(1, play);
//! assert_eq!(BitBuffer::from_parameter(&buffer.to_parameter()?)?, buffer);
//!
//! let data = buffer.encode(Direction::ToClient)?;
//! assert_eq!(data, [4, 1, 0, 0, 0, 0x33, 5]);
//! assert_eq!(bit_buffer::unpack(&data)?.len(), 44);
//! # Ok::<(), gamewire_gro::Error>(())
//! ```

mod padding;

use std::ops::Range;

use gamewire_core::bitvec::order::Lsb0;
use gamewire_core::codec::form::{Form, Plain, ReadAs, Tail, UntilEnd};
use gamewire_core::codec::{BitReader, BitWriter, Field, Generator, Scope, Sink, Source};
use gamewire_core::inspect::View;
use gamewire_core::{Context, Error, Fill, Message, Result, message};

pub use self::padding::{pack, unpack};
use crate::Command;
use crate::broadcast::{Buffer, Parameter};
use crate::field::{AllLeft, Rest};

/// Commands for one entity. As a [`Message`], its bytes are the data of a buffer parameter, from
/// the pad count.
#[message(manual)]
pub struct BitBuffer {
    /// The entity. Under the emulators 1 is the client's own player, 2 is its pawn, and the other
    /// players follow.
    pub handle: u32,
    /// At least one command. One that has a [`Rest`] can only be the last.
    pub commands: Vec<Command>,
    /// What is left after the last command, if that is no command itself.
    pub trailing: Option<TrailingBits>,
    /// The bits that fill the last byte. Receivers ignore them.
    #[wire(hidden)]
    pub fill: Fill,
}

/// The start of a [`BitBuffer`], as a connection reports it. The commands follow it.
#[message(manual)]
pub struct EntityCommands {
    /// The entity that the commands are for.
    pub handle: u32,
    /// The bits that fill the buffer's last byte. Receivers ignore them.
    #[wire(hidden)]
    pub fill: Fill,
}

/// Bits after a whole command that are not another: too few, a bad id, or a payload cut short.
#[message(Lsb0, verify)]
pub struct TrailingBits {
    /// All of them.
    #[wire(flatten, with = AllLeft)]
    pub rest: Rest,
}

impl BitBuffer {
    /// A buffer with one command for the entity `handle`.
    pub fn new(handle: u32, command: impl Into<Command>) -> Self {
        Self { handle, commands: vec![command.into()], ..Self::default() }
    }

    /// The commands in a parameter of a broadcast message.
    ///
    /// # Errors
    ///
    /// If the parameter is no buffer, or does not hold a handle and a command.
    pub fn from_parameter(parameter: &Parameter) -> Result<Self> {
        let no_buffer = || Error::invalid("the parameter is no buffer").in_message("bit_buffer");
        Self::decode(parameter.buffer().ok_or_else(no_buffer)?, Context::ANY)
    }

    /// The buffer as a parameter of a broadcast message.
    ///
    /// # Errors
    ///
    /// If it has no command, or one that does not encode or would not be found again.
    #[doc(alias = "WriteToBM")]
    pub fn to_parameter(&self) -> Result<Parameter> {
        Ok(Buffer { data: self.encode(Context::ANY)?.into() }.into())
    }

    fn read<const TRACED: bool>(data: &[u8], scope: Scope<'_>) -> Result<Self> {
        let (EntityCommands { handle, fill }, bits) = read_head(data, scope)?;
        let mut reader = BitReader::<Lsb0, TRACED>::within(data, bits.clone(), scope);
        let commands = reader.field_as("commands", WhileValid(data))?;
        let trailing = (reader.remaining() > 0).then(|| reader.field("trailing")).transpose()?;
        trace_fill(scope, bits.end, fill);
        Ok(Self { handle, commands, trailing, fill })
    }

    /// Writes all that follows the pad count, and returns the pad count.
    fn write(&self, writer: &mut BitWriter<'_, Lsb0>) -> Result<u8> {
        let Some((_, earlier)) = self.commands.split_last() else {
            return Err(Error::invalid("needs at least one command").in_field("commands"));
        };
        if let Some(index) = earlier.iter().position(Command::is_open_ended) {
            let error = Error::ambiguous("its `rest` would take in the commands after it");
            return Err(error.in_item(index).in_field("commands"));
        }
        writer.field("handle", &self.handle)?;
        writer.field_as("commands", &self.commands, UntilEnd(Plain))?;
        writer.field_as("trailing", &self.trailing, Tail(0, Plain))?;
        let pad_count = padding::pad_count(writer.position());
        writer.field("fill", &self.fill)?;
        Ok(pad_count)
    }
}

impl Message for BitBuffer {
    fn read_from(data: &[u8], scope: Scope<'_>) -> Result<Self> {
        let read = if scope.tracer().is_some() { Self::read::<true> } else { Self::read::<false> };
        read(data, scope).map_err(|error| error.in_message("bit_buffer"))
    }

    fn write_to(&self, context: &Context, out: &mut Vec<u8>) -> Result<()> {
        let start = out.len();
        let mut writer = BitWriter::new(out, context);
        // The pad count is known only at the end.
        writer.write_uint(0, 8)?;
        let pad_count = self.write(&mut writer).map_err(|error| error.in_message("bit_buffer"))?;
        writer.finish();
        out[start] = pad_count;
        Ok(())
    }
}

/// Reads the pad count and the handle, and gives the bits that are left for commands.
pub(crate) fn read_head(data: &[u8], scope: Scope<'_>) -> Result<(EntityCommands, Range<usize>)> {
    let bits = padding::content(data)?;
    let pad_count = padding::pad_count(bits.end);
    scope.span("pad_count", 0..8, View::Unsigned(pad_count.into()));
    let mut reader = BitReader::<Lsb0, true>::within(data, bits.clone(), scope);
    let handle = reader.field("handle")?;
    let fill = Fill(data.last().map_or(0, |last| last.unbounded_shr(8 - u32::from(pad_count))));
    Ok((EntityCommands { handle, fill }, reader.position()..bits.end))
}

/// Reads the command at the start of `bits`, and gives where it ends.
pub(crate) fn read_command(
    data: &[u8],
    bits: Range<usize>,
    scope: Scope<'_>,
) -> Result<(Command, usize)> {
    match scope.tracer() {
        None => read_command_with(BitReader::<Lsb0, false>::within(data, bits, scope)),
        Some(_) => read_command_with(BitReader::<Lsb0, true>::within(data, bits, scope)),
    }
}

fn read_command_with<const TRACED: bool>(
    mut reader: BitReader<'_, Lsb0, TRACED>,
) -> Result<(Command, usize)> {
    let start = reader.position();
    match reader.read() {
        Ok(command) => Ok((command, reader.position())),
        // The id comes first. If that is at fault, no member's name would be right.
        Err(error) if error.bit() == Some(start) => Err(error.in_message("command")),
        Err(error) => Err(error),
    }
}

/// Gives the pad bits, which start at `end`, their span.
pub(crate) fn trace_fill(scope: Scope<'_>, end: usize, fill: Fill) {
    scope.span("fill", end..end.next_multiple_of(8), View::Unsigned(fill.0.into()));
}

/// The form of a buffer's commands: one, and then more for as long as the bits make them.
#[derive(Clone, Copy)]
struct WhileValid<'a>(&'a [u8]);

impl Form<Vec<Command>> for WhileValid<'_> {
    fn generate(self, generator: &mut Generator<'_>) -> Vec<Command> {
        vec![Command::generate(generator)]
    }
}

impl<const TRACED: bool> ReadAs<BitReader<'_, Lsb0, TRACED>, Vec<Command>> for WhileValid<'_> {
    fn read(self, reader: &mut BitReader<'_, Lsb0, TRACED>) -> Result<Vec<Command>> {
        let mut commands = vec![reader.item_as(0, Plain)?];
        let end = reader.position() + reader.remaining();
        // Each further command is first tried untraced, so that one which fails leaves no spans.
        let context = *reader.context();
        let is_command = |start| read_command(self.0, start..end, Scope::new(&context)).is_ok();
        while reader.remaining() > 0 && is_command(reader.position()) {
            reader.push_item(&mut commands, Plain)?;
        }
        Ok(commands)
    }
}
