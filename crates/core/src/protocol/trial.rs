//! How an [`Output`] reports the messages that are laid out at run time.

use std::ops::Range;

use super::{Content, Event, Item, Output, Role};
use crate::Context;
use crate::inspect::assembled::Assembled;
use crate::layout::{Layout, Member, Overlay, Trial};
use crate::trace::Tracer;

#[doc(hidden)]
impl<'a, I> Output<'a, I> {
    /// The same output, with layouts that go before the game's own.
    #[inline]
    #[must_use]
    pub fn with_trial(mut self, trial: Option<&'a Trial<'a>>) -> Self {
        self.trial = trial;
        self
    }

    /// Those layouts. Without them, a game need not look for a message's id before decoding it.
    #[inline]
    pub fn overlay(&self) -> Option<&'a Overlay> {
        self.trial.map(|trial| trial.overlay)
    }

    /// Tells that the next message or error is this member's, and gives its layout if it has one.
    pub fn announce(&self, member: &Member<'_>) -> Option<&'a Layout> {
        let trial = self.trial?;
        (trial.on_member)(member);
        trial.overlay.of_id(member.family, member.id, self.direction()).map(|layout| &**layout)
    }

    /// Announces a member that fills its bytes. If it has a layout, reports the message or the error,
    /// and tells whether it was the message. `trace_head` gives spans to what is in front of the body.
    pub fn lay_out(
        &mut self,
        member: &Member<'_>,
        context: &Context,
        trace_head: impl FnOnce(&Tracer),
    ) -> Option<bool> {
        let (layout, tracer) = (self.announce(member)?, self.tracer());
        trace_head(&tracer);
        let read = layout.read(member, tracer.scope(context));
        match &read {
            Ok((body, _)) => self.assembled(body, member.bytes, 0..member.bits.end, tracer),
            Err(error) => self.error(error, member.bytes, tracer),
        }
        Some(read.is_ok())
    }

    /// As [`message_within`](Self::message_within), for what a layout has read.
    pub fn assembled(
        &mut self,
        body: &Assembled,
        bytes: &[u8],
        bits: Range<usize>,
        tracer: Tracer,
    ) {
        let Some(trial) = self.trial else { return };
        let data = bytes.get(bits.start / 8..bits.end.div_ceil(8)).unwrap_or_default();
        let mut tree = tracer.finish();
        tree.iter_mut().for_each(|tree| tree.crop(bits.clone()));
        let content: Content<'_, dyn Item> = Content::Message(body, Role::Payload);
        let event = Event::new(self.direction(), self.depth(), content, data, tree.as_ref());
        let (edition, may_be_misframed) = (self.edition(), self.may_be_misframed);
        (trial.on_message)(Event { edition, may_be_misframed, ..event });
    }
}
