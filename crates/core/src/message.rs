//! Whole messages: from bytes to a value and back.

use crate::codec::{Field, Scope};
use crate::inspect::first_difference;
use crate::trace::{Tracer, Tree};
use crate::{Context, Edition, Error, Result};

/// A value that a run of bytes decodes to, and that encodes to the same bytes again.
///
/// A struct stands for a message's body. A protocol's packet enum also reads and writes the id and
/// length in front of it.
///
/// Both round trips hold: `encode(decode(bytes)) == bytes` for all bytes that decode, and
/// `decode(encode(value)) == value` for every value that encodes, in an [`Edition`] that has its
/// variant.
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
        let context = &context.into();
        let start = out.len();
        let written = self.write_to(context, out);
        settle(self, written, self.may_be_ambiguous(), context, out, start)
    }

    /// The message as `context` would decode it: an opaque one becomes typed if the context's
    /// [`Edition`] has its layout.
    ///
    /// # Errors
    ///
    /// If it does not encode, or its bytes do not suit that layout.
    fn upgrade(&self, context: impl Into<Context>) -> Result<Self> {
        let context = context.into();
        Self::decode(&self.encode(context)?, context)
    }

    /// The same message with just the fields that the client of `context` has.
    ///
    /// A field that the version or the direction calls for gets its default, and one that they
    /// leave out is dropped, in nested structs and lists too. The message stays of its kind, even
    /// if that client lacks the kind.
    #[must_use]
    fn fitted_to(mut self, context: impl Into<Context>) -> Self {
        self.fit(&context.into());
        self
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

/// Takes back what was `written` to `out` from `start` on if that failed, or if it `is_in_doubt` and does not
/// decode to `value` again.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn settle<T: Message>(
    value: &T,
    written: Result<()>,
    is_in_doubt: bool,
    context: &Context,
    out: &mut Vec<u8>,
    start: usize,
) -> Result<()> {
    if written.is_ok() && !is_in_doubt {
        return written;
    }
    confirm_or_undo(value, written, context, out, start)
}

#[cold]
#[inline(never)]
fn confirm_or_undo<T: Message>(
    value: &T,
    written: Result<()>,
    context: &Context,
    out: &mut Vec<u8>,
    start: usize,
) -> Result<()> {
    let decode = |context: Context| T::decode(&out[start..], context);
    written.and_then(|()| confirm(value, context, decode)).inspect_err(|_| out.truncate(start))
}

/// Checks that the bytes just written for `value` decode to it again. Any edition will do, since
/// the opaque and the typed form of a message may both be written under each.
#[cold]
pub(crate) fn confirm<T: Field>(
    value: &T,
    context: &Context,
    decode: impl Fn(Context) -> Result<T>,
) -> Result<()> {
    let difference = |edition: Edition| match decode(context.with_edition(edition)) {
        Ok(decoded) => first_difference(value.view(), decoded.view()),
        Err(error) => Some(Error::ambiguous(error.kind()).in_field(error.path())),
    };
    let Some(error) = difference(context.edition()) else { return Ok(()) };
    let mut others = Edition::ALL.iter().filter(|&&edition| edition != context.edition());
    if others.any(|&edition| difference(edition).is_none()) {
        return Ok(());
    }
    Err(error.in_message(value.view().name().unwrap_or(T::SHAPE.name())))
}
