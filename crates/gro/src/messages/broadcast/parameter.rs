//! The parameters of a broadcast message.

use std::cell::Cell;
use std::io::{Read, Seek};

use gamewire_core::codec::form::{Exactly, Form, Plain, ReadAs, UntilEnd, WriteAs};
use gamewire_core::codec::{ByteSource, Choice, Encode, Generator, Source};
use gamewire_core::{Bytes, Error, Result, message};

/// The bytes of a [`Word`] with its tag.
pub(crate) const WORD_BYTES: usize = 5;

/// One value in a broadcast message, after a tag.
#[message(big, id_bits = 8, id_type = u8)]
pub enum Parameter {
    Word(Word) = 0x00,
    Buffer(Buffer) = 0x80,
    #[wire(id_by = |unknown: &Unknown| unknown.data.first().copied().unwrap_or_default())]
    Unknown(Unknown) = _,
}

/// A signed integer or a float. The wire does not say which.
#[message(big)]
pub struct Word {
    /// Its 32 bits.
    pub value: u32,
}

/// A run of bytes, such as a [`BitBuffer`](crate::BitBuffer).
#[message(big)]
pub struct Buffer {
    /// The bytes.
    #[wire(count = u16)]
    pub data: Bytes,
}

/// A parameter with any other tag. Its length is not known, so it is the last.
#[message(big)]
pub struct Unknown {
    /// The tag, and all the rest of the message's body.
    pub data: Bytes,
}

impl Parameter {
    /// The bytes, if it is a buffer.
    pub fn buffer(&self) -> Option<&[u8]> {
        match self {
            Self::Buffer(buffer) => Some(&buffer.data),
            Self::Word(_) | Self::Unknown(_) => None,
        }
    }
}

/// The bytes that these parameters take, with their tags and lengths.
pub(super) fn size_of_all(parameters: &[Parameter]) -> usize {
    let size = |parameter: &Parameter| match parameter {
        Parameter::Word(_) => WORD_BYTES,
        Parameter::Buffer(buffer) => 3 + buffer.data.len(),
        Parameter::Unknown(unknown) => unknown.data.len(),
    };
    parameters.iter().map(size).sum()
}

/// A longer list of parameters is rare, and is freed.
const MOST_SPARE_PARAMETERS: usize = 16;

thread_local! {
    static SPARE_LIST: Cell<Vec<Parameter>> = const { Cell::new(Vec::new()) };
}

/// Keeps the room of a list for the next message that this thread reads.
pub(crate) fn keep_list(mut list: Vec<Parameter>) {
    list.clear();
    if list.capacity() <= MOST_SPARE_PARAMETERS {
        // It fails only while the thread ends.
        SPARE_LIST.try_with(|spare| spare.set(list)).ok();
    }
}

impl From<i32> for Parameter {
    fn from(value: i32) -> Self {
        Word { value: value.cast_unsigned() }.into()
    }
}

impl From<f32> for Parameter {
    fn from(value: f32) -> Self {
        Word { value: value.to_bits() }.into()
    }
}

/// The form of the parameters that fill this many bytes.
#[derive(Clone, Copy)]
pub(super) struct Filling(pub(super) usize);

impl Form<Vec<Parameter>> for Filling {
    fn generate(self, generator: &mut Generator<'_>) -> Vec<Parameter> {
        UntilEnd(Plain).generate(generator)
    }
}

impl<R: Read + Seek> ReadAs<ByteSource<'_, R>, Vec<Parameter>> for Filling {
    fn read(self, source: &mut ByteSource<'_, R>) -> Result<Vec<Parameter>> {
        let end = source.position() + source.require(self.0 as u64, 8)? * 8;
        let mut parameters = SPARE_LIST.try_with(Cell::take).unwrap_or_default();
        while source.position() < end {
            source.push_item(&mut parameters, EndingBy(end))?;
        }
        Ok(parameters)
    }
}

impl<S> WriteAs<S, Vec<Parameter>> for Filling
where
    Parameter: Encode<S>,
{
    fn write(self, parameters: &Vec<Parameter>, sink: &mut S) -> Result<()> {
        UntilEnd(Plain).write(parameters, sink)
    }
}

/// The form of one parameter that has to end by this bit, where the trailer starts.
#[derive(Clone, Copy)]
struct EndingBy(usize);

impl Form<Parameter> for EndingBy {
    fn generate(self, generator: &mut Generator<'_>) -> Parameter {
        Plain.generate(generator)
    }
}

impl<R: Read + Seek> ReadAs<ByteSource<'_, R>, Parameter> for EndingBy {
    fn read(self, source: &mut ByteSource<'_, R>) -> Result<Parameter> {
        let start = source.position();
        let (tag, left) = (source.peek(Source::read::<u8>)?, self.0 - start);
        if !Parameter::has_layout_in(tag.into(), source.context().edition()) {
            let data = source.field_as("data", Exactly(left as u64 / 8, Plain))?;
            return Ok(Unknown { data }.into());
        }
        let parameter = source.read()?;
        match source.position() - start {
            taken if taken > left => Err(Error::truncated(taken as u64, left)),
            _ => Ok(parameter),
        }
    }
}
