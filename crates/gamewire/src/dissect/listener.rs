//! Where a dissector's findings go.

use std::ops::ControlFlow;

use super::summary::FlowSummary;
use crate::{Finding, Game, Origin};

/// Takes what a [`Dissector`](crate::Dissector) finds, where a closure is not enough.
pub trait Listener {
    /// A message, an error or a warning.
    fn finding(&mut self, finding: &Finding<'_>);

    /// How much is wanted of the findings of a capture's packet, which is at `origin` in a flow of `game`.
    /// What is not wanted may be left out, and the rest is as it would be.
    fn interest(&mut self, game: &'static Game, origin: &Origin) -> Interest {
        let _ = (game, origin);
        Interest::All
    }

    /// A game's flow has ended.
    fn flow(&mut self, flow: &FlowSummary) {
        let _ = flow;
    }

    /// The packet with this number holds a UDP or TCP payload, and `bytes_after` more behind it.
    /// Its findings come later, if it has any.
    fn payload(&mut self, frame: u64, bytes: &[u8], bytes_after: usize) {
        let _ = (frame, bytes, bytes_after);
    }

    /// More input is about to be read, which may block: the moment to flush output. `Break` ends the
    /// reading.
    fn before_read(&mut self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// What a [`Listener`] wants of a packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interest {
    /// All that the dissector is set to give.
    All,
    /// The same, but a tree is only good for its spans: its nodes have no values.
    Spans,
    /// Its findings without their trees.
    Untraced,
    /// Nothing of it, nor of any later packet of its flow.
    NotThisFlow,
    /// Nothing of it, nor of any later packet of its game.
    NotThisGame,
}

/// A closure as a listener.
pub(super) struct Calls<F>(pub(super) F);

impl<F: FnMut(&Finding<'_>)> Listener for Calls<F> {
    fn finding(&mut self, finding: &Finding<'_>) {
        self.0(finding);
    }
}

/// A closure that can fail or break, as a listener.
pub(super) struct CallsUntilStopped<F, E> {
    pub(super) on_finding: F,
    pub(super) last_answer: Result<ControlFlow<()>, E>,
}

impl<F, E> Listener for CallsUntilStopped<F, E>
where
    F: FnMut(&Finding<'_>) -> Result<ControlFlow<()>, E>,
{
    fn finding(&mut self, finding: &Finding<'_>) {
        if self.before_read().is_continue() {
            self.last_answer = (self.on_finding)(finding);
        }
    }

    fn before_read(&mut self) -> ControlFlow<()> {
        *self.last_answer.as_ref().unwrap_or(&ControlFlow::Break(()))
    }
}
