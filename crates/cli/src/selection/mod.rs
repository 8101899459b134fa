//! Which findings the flags ask for.

mod inventory;
mod messages;

use std::cmp::Ordering;
use std::net::SocketAddr;

use gamewire::filter::{Filter, Moment};
use gamewire::{Content, Finding, Game, Interest, Origin, Role};

use self::inventory::Inventory;
use self::messages::MessagePattern;
pub(crate) use self::messages::parse_id;
use crate::arguments::Selection;
use crate::catalog::Catalog;
use crate::failure::{Failure, tell};

#[derive(Debug)]
pub(crate) struct Selector<'a> {
    selection: &'a Selection,
    patterns: Vec<MessagePattern>,
    filter: Option<Filter>,
    wrappers: bool,
    /// What has been left out, for as long as that is everything.
    left_out: Option<Inventory>,
    has_met_untimed: bool,
}

impl<'a> Selector<'a> {
    /// If `wrappers` is false, a wrapper is taken only when `--message` or the filter asks for it.
    pub(crate) fn new(
        selection: &'a Selection,
        catalog: &Catalog,
        wrappers: bool,
    ) -> Result<Self, Failure> {
        let pattern = |text: &String| MessagePattern::new(text, &selection.protocols, catalog);
        let patterns = selection.messages.iter().map(pattern).collect::<Result<_, _>>()?;
        let filter = |text: &str| {
            Filter::new(text, &catalog.schema()).map_err(|it| Failure::in_value("-Y", text, &it))
        };
        let filter = selection.filter.as_deref().map(filter).transpose()?;
        if let (Some(Moment::Elapsed(from)), Some(Moment::Elapsed(to)))
        | (Some(Moment::Date(from)), Some(Moment::Date(to))) = (selection.from, selection.to)
            && from > to
        {
            return Err(Failure::Usage("--from is later than --to".to_owned()));
        }
        // For `--errors`, nothing is the answer that people hope for.
        let left_out = (!selection.errors).then(Inventory::default);
        Ok(Self { selection, patterns, filter, wrappers, left_out, has_met_untimed: false })
    }

    pub(crate) fn takes_all(&self) -> bool {
        let Selection { filter, from, to, messages, protocols, direction, hosts, errors } =
            self.selection;
        let has_choices = !(messages.is_empty() && protocols.is_empty() && hosts.is_empty());
        self.wrappers
            && !has_choices
            && !errors
            && filter.is_none()
            && direction.is_none()
            && from.or(*to).is_none()
    }

    #[inline]
    pub(crate) fn takes(&mut self, finding: &Finding<'_>) -> bool {
        let passes = finding.origin.as_ref().is_none_or(|origin| self.is_in_period(origin))
            && self.passes(finding);
        let is_taken = passes && !self.hides(finding);
        if let (Some(inventory), Some(game)) = (&mut self.left_out, finding.game) {
            if is_taken {
                self.left_out = None;
            } else {
                inventory.add(game, finding, passes);
            }
        }
        is_taken
    }

    /// What can be spared of a packet whose place alone rules its findings out. Until something has been
    /// taken, they are all needed to tell what the input holds.
    #[inline]
    pub(crate) fn lack_of_interest(&mut self, game: &Game, origin: &Origin) -> Option<Interest> {
        let lack = if !wants(&self.selection.protocols, |name| name == game.name) {
            Interest::NotThisGame
        } else if !self.has_host(origin) {
            Interest::NotThisFlow
        } else {
            (!self.is_in_period(origin)).then_some(Interest::Untraced)?
        };
        Some(if self.left_out.is_some() { Interest::Untraced } else { lack })
    }

    /// Says what would otherwise leave the user wondering.
    pub(crate) fn tell(&self) {
        if self.has_met_untimed {
            tell("some records have no time, and --from and --to have let them all pass");
        }
        if let Some(inventory) = self.left_out.as_ref().filter(|it| !it.is_empty()) {
            tell(inventory);
        }
    }

    #[inline]
    fn is_in_period(&mut self, origin: &Origin) -> bool {
        [(self.selection.from, Ordering::Less), (self.selection.to, Ordering::Greater)]
            .into_iter()
            .all(|(bound, outside)| {
                let Some(bound) = bound else { return true };
                self.has_met_untimed |= !origin.is_timed;
                bound.order_of(origin) != Some(outside)
            })
    }

    #[inline]
    fn passes(&self, finding: &Finding<'_>) -> bool {
        let Selection { protocols, direction, errors, .. } = self.selection;
        // What a finding lacks cannot rule it out: a warning about the whole capture concerns everyone.
        !(*errors && finding.item().is_some())
            && wants(&self.patterns, |pattern| pattern.matches(finding))
            && finding.game.is_none_or(|game| wants(protocols, |name| name == game.name))
            && finding.direction.zip(*direction).is_none_or(|(own, wanted)| own == wanted)
            && finding.origin.as_ref().is_none_or(|origin| self.has_host(origin))
            && self.filter.as_ref().is_none_or(|filter| filter.matches(finding))
    }

    #[inline]
    fn has_host(&self, origin: &Origin) -> bool {
        wants(&self.selection.hosts, |&(address, port)| {
            let is_host =
                |end: SocketAddr| end.ip() == address && port.is_none_or(|it| it == end.port());
            origin
                .endpoints
                .is_none_or(|(source, destination)| is_host(source) || is_host(destination))
        })
    }

    #[inline]
    fn hides(&self, finding: &Finding<'_>) -> bool {
        !self.wrappers
            && matches!(finding.content, Content::Message(_, role) if role != Role::Payload)
            && self.patterns.is_empty()
            && !self.filter.as_ref().is_some_and(|filter| filter.asks_for(finding))
    }
}

/// An empty list of choices takes everything.
fn wants<T>(choices: &[T], matches: impl FnMut(&T) -> bool) -> bool {
    choices.is_empty() || choices.iter().any(matches)
}
