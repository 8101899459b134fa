//! Whole messages: from bytes to a value and back.

use crate::codec::{Field, Scope};
use crate::inspect::first_difference;
use crate::trace::{Tracer, Tree};
use crate::{Context, Error, Result};

/// A value that a run of bytes decodes to, and that encodes to the same bytes again.
///
/// A struct stands for a message's body. A protocol's packet enum also reads and writes the id and
/// length in front of it.
///
/// Both round trips hold: `encode(decode(bytes)) == bytes` for all bytes that decode, and
/// `decode(encode(value)) == value` for every value that encodes.
pub trait Message: Field {
    /// Decodes exactly one message from all of `bytes`.
    ///
    /// # Errors
    ///
    /// If the bytes are malformed. The error names the message, the field and the bit.
    #[inline(always)]
    fn decode(bytes: &[u8], context: impl Into<Context>) -> Result<Self> {
        Self::read_from(bytes, Scope::new(&context.into()))
    }

    /// Decodes as [`decode`](Self::decode) does, and also tells which bits each field came from.
    ///
    /// After an error, the tree holds the fields that were read before it.
    fn trace(bytes: &[u8], context: impl Into<Context>) -> (Result<Self>, Tree) {
        let tracer = Tracer::new(true);
        let result = Self::read_from(bytes, tracer.scope(&context.into()));
        let mut tree = tracer.finish().unwrap_or_default();
        if result.is_err() {
            tree.mark_unread(bytes.len() * 8);
        }
        (result, tree)
    }

    /// Encodes the message.
    ///
    /// # Errors
    ///
    /// If a value does not fit its field, or the bytes would decode as something else.
    #[inline]
    fn encode(&self, context: impl Into<Context>) -> Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(Self::LEAST_BITS.div_ceil(8).max(64));
        self.encode_into(context, &mut bytes)?;
        Ok(bytes)
    }

    /// Appends the message to `out`, which is left as it was after an error.
    ///
    /// # Errors
    ///
    /// As for [`encode`](Self::encode).
    #[inline]
    fn encode_into(&self, context: impl Into<Context>, out: &mut Vec<u8>) -> Result<()> {
        let (context, start) = (context.into(), out.len());
        let mut result = self.write_to(&context, out);
        if result.is_ok() && self.may_be_ambiguous() {
            result = confirm(self, Self::decode(&out[start..], context));
        }
        if result.is_err() {
            out.truncate(start);
        }
        result
    }

    /// What an implementation provides for decoding: reads all of `bytes`, tracing as `scope` asks.
    ///
    /// # Errors
    ///
    /// If the bytes are malformed.
    fn read_from(bytes: &[u8], scope: Scope<'_>) -> Result<Self>;

    /// What an implementation provides for encoding: appends to `out`, without the check for
    /// ambiguity.
    ///
    /// # Errors
    ///
    /// If a value does not fit its field.
    fn write_to(&self, context: &Context, out: &mut Vec<u8>) -> Result<()>;
}

/// Checks that what was just written for `value` decoded to the same again.
#[cold]
pub(crate) fn confirm<T: Field>(value: &T, decoded: Result<T>) -> Result<()> {
    let error = match decoded {
        Ok(decoded) => match first_difference(value.view(), decoded.view()) {
            None => return Ok(()),
            Some(error) => error,
        },
        Err(error) => Error::ambiguous(error.kind()).in_field(error.path()),
    };
    Err(error.in_message(value.view().name().unwrap_or(T::SHAPE.name())))
}
