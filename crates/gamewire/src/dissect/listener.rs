//! Where a dissector's findings go.

use std::ops::ControlFlow;

use super::summary::FlowSummary;
use crate::Finding;

/// Takes what a [`Dissector`](crate::Dissector) finds, where a closure is not enough.
pub trait Listener {
    /// A message, an error or a warning.
    fn finding(&mut self, finding: &Finding<'_>);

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
