//! What a message owes to the way that it travels, which a comparison has to see past.

use std::ops::ControlFlow;

use crate::inspect::{Struct, View};

/// What timing, loss and batching do to a message, where its [`Role`](super::Role) does not tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carriage {
    /// Nothing.
    Plain,
    /// It only keeps the link alive, or tells how the link was read.
    Upkeep,
    /// It is sent until it is answered, and no wrapper marks the resends. This is how many come in
    /// a row if none is lost.
    Repeated(usize),
    /// Its one field has as many bytes of a stream as happened to arrive together.
    Piece,
    /// It names what the messages inside it are about, however many of them were sent together.
    Heading,
    /// It is a wrapper with this place in its sender's order, which a resend keeps. The count wraps.
    Numbered(u16),
}

/// The integer that a record has under this name.
pub fn number(fields: &dyn Struct, name: &str) -> Option<u16> {
    let found = fields.visit(&mut |info, view| {
        if info.name() == name { ControlFlow::Break(view) } else { ControlFlow::Continue(()) }
    });
    found.break_value().and_then(View::as_u64)?.try_into().ok()
}
