use std::net::SocketAddr;

use gamewire::gamewire_core::record::suggestion;
use gamewire::{Content, Edition, Finding, GAMES, Role};
use wildmatch::WildMatch;

use crate::arguments::Selection;
use crate::failure::Failure;

/// Decides which findings are shown.
#[derive(Debug)]
pub(crate) struct Filter<'a> {
    selection: &'a Selection,
    patterns: Vec<WildMatch>,
    wrappers: bool,
}

impl<'a> Filter<'a> {
    /// If `wrappers` is false, a wrapper is shown only when `--message` names it.
    pub(crate) fn new(
        selection: &'a Selection,
        edition: Edition,
        wrappers: bool,
    ) -> Result<Self, Failure> {
        let names_in = |edition: Edition| -> Vec<&str> {
            let games =
                GAMES.iter().filter(|game| wants(&selection.protocols, |name| name == game.name));
            games.flat_map(|game| game.with_edition(edition).message_names()).collect()
        };
        let check = |text: &String| {
            let (names, pattern) = (names_in(edition), WildMatch::new(text));
            let matches_any = |names: &[&str]| names.iter().any(|name| pattern.matches(name));
            if matches_any(&names) {
                return Ok(pattern);
            }
            if let Some(other) = Edition::ALL.iter().find(|&&it| matches_any(&names_in(it))) {
                return Err(Failure::Usage(format!(
                    "no message of edition {edition} matches {text:?}; it needs --edition {other}"
                )));
            }
            let hint = Some(suggestion(text, names)).filter(|hint| !hint.is_empty());
            let hint = hint.as_deref().unwrap_or("; `gamewire list PROTOCOL` has their names");
            Err(Failure::Usage(format!("no message matches {text:?}{hint}")))
        };
        let patterns = selection.messages.iter().map(check).collect::<Result<_, _>>()?;
        Ok(Self { selection, patterns, wrappers })
    }

    #[inline]
    pub(crate) fn passes(&self, finding: &Finding<'_>) -> bool {
        let Selection { protocols, direction, hosts, errors, .. } = self.selection;
        let is_named = |name: &str| wants(&self.patterns, |pattern| pattern.matches(name));
        let content_passes = match finding.content {
            Content::Message(..) if *errors => false,
            Content::Message(_, role) if self.patterns.is_empty() => {
                self.wrappers || role == Role::Payload
            }
            Content::Message(item, _) => is_named(item.name()),
            Content::Error(error) => is_named(error.message().unwrap_or_default()),
            _ => self.patterns.is_empty(),
        };
        // What a finding lacks cannot rule it out: a warning about the whole capture concerns everyone.
        let is_host = |end: SocketAddr| {
            wants(hosts, |&(address, port)| {
                end.ip() == address && port.is_none_or(|it| it == end.port())
            })
        };
        let endpoints = finding.origin.and_then(|origin| origin.endpoints);
        content_passes
            && finding.game.is_none_or(|game| wants(protocols, |name| name == game.name))
            && finding.direction.zip(*direction).is_none_or(|(own, wanted)| own == wanted)
            && endpoints.is_none_or(|(source, destination)| is_host(source) || is_host(destination))
    }
}

/// An empty list of choices takes everything.
fn wants<T>(choices: &[T], matches: impl FnMut(&T) -> bool) -> bool {
    choices.is_empty() || choices.iter().any(matches)
}
