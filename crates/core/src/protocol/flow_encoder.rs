use super::Protocol;
use crate::record::Record;
use crate::{Direction, Error, Result};

/// Encodes the outermost records of one flow, both ways and in their order. It learns versions and keys
/// from them, as the connection that reported them did.
pub trait FlowEncoder {
    /// Looks at a record that it will be given later, since a version may be told after the first
    /// messages that depend on it.
    fn preview(&mut self, direction: Direction, record: &Record) {
        let _ = (direction, record);
    }

    /// The bytes of the next record. `on_guess` is told of an assumption that they rest on.
    ///
    /// # Errors
    ///
    /// If the record does not belong where it stands, or does not encode.
    fn encode(
        &mut self,
        direction: Direction,
        record: &Record,
        on_guess: &mut dyn FnMut(&str),
    ) -> Result<Vec<u8>>;
}

/// Encodes each record by itself, at the protocol's outermost layer.
pub(super) struct Stateless<'a, P>(pub(super) &'a P);

impl<P: Protocol> FlowEncoder for Stateless<'_, P> {
    fn encode(
        &mut self,
        direction: Direction,
        record: &Record,
        _: &mut dyn FnMut(&str),
    ) -> Result<Vec<u8>> {
        let layer = P::LAYERS.first().ok_or_else(|| Error::invalid("the protocol has no layer"))?;
        layer.encode(self.0, direction, std::slice::from_ref(record))
    }
}
