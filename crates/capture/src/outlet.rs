//! The way from one flow to the handler.

use crate::{Handler, Loss, LossCause, Side, Stamp};

/// The handler, with the flow and the packet that its calls are about.
pub(crate) struct Outlet<'a, H: Handler> {
    pub(crate) handler: &'a mut H,
    pub(crate) flow: &'a mut H::Flow,
    pub(crate) at: Stamp,
}

impl<H: Handler> Outlet<'_, H> {
    #[inline]
    pub(crate) fn is_wanted(&self) -> bool {
        self.handler.is_wanted(self.flow)
    }

    #[inline]
    pub(crate) fn data(&mut self, from: Side, bytes: &[u8]) {
        self.handler.data(self.flow, self.at, from, bytes);
    }

    pub(crate) fn loss(&mut self, from: Side, missing: u64, cause: LossCause, captured: &[u8]) {
        if self.is_wanted() {
            self.handler.loss(self.flow, self.at, from, &Loss { missing, cause, captured });
        }
    }
}
