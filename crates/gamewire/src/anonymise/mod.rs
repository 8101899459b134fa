//! Findings that can be attached to a bug report.
//!
//! An [`Anonymiser`] masks all that redaction does, and gives a stand-in to each address and to each
//! field that is declared [personal](gamewire_core::inspect::Personal).
//!
//! | in place of | stands |
//! | --- | --- |
//! | a name, an account, a machine's id | `name-1`, `account-1`, `machine-1` |
//! | an IP address, also as text or as a number | `240.0.0.1`, `2001:db8:ffff::2` |
//! | what was typed or composed; a URL | `text-1`; `address-1`. Those of the addresses and known names in it follow |
//! | a personal number | `900000001` |
//!
//! Stand-ins are numbered as their values first appear, so they tell only which values are equal.
//!
//! ```
//! # #[cfg(feature = "samp")] {
//! use gamewire::anonymise::Anonymiser;
//! use gamewire::{Codec, Direction, json};
//!
//! let codec = Codec::new("samp", Direction::ToClient)?.with_layer("rpc")?;
//! let (mut anonymiser, mut writer, mut out) = (Anonymiser::new(), json::Writer::new(), Vec::new());
//! for rpc in [&b"\x0b\x07\0\x04Wren\x01"[..], b"\x5d\0\0\0\0\x0b\0\0\0Wren joined"] {
//!     codec.decode(rpc, |found| anonymiser.anonymise(found, |safe| writer.write(safe, &mut out)));
//! }
//! let records = String::from_utf8(out)?;
//! assert!(records.contains(r#""name":"name-1""#) && records.contains(r#""text":"text-1 name-1""#));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod message;
mod prose;
mod stand_ins;
mod tree;

use std::net::SocketAddr;

use gamewire_core::inspect::MASK;

use self::stand_ins::StandIns;
use crate::{Content, Finding, Origin};

/// Gives the same value the same stand-in, in all the findings that it is shown.
///
/// It remembers [`STAND_INS`](crate::limits::STAND_INS) values of each kind.
#[derive(Clone, Debug, Default)]
pub struct Anonymiser {
    stand_ins: StandIns,
}

impl Anonymiser {
    /// One that has seen nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lends out a copy of `finding` that has stand-ins and masks, and no `data`.
    ///
    /// A mask is the text [`MASK`], whatever the field's type. A message that has changed is no longer
    /// of its own type, so pick findings before they are anonymised.
    pub fn anonymise<R>(
        &mut self,
        finding: &Finding<'_>,
        take: impl FnOnce(&Finding<'_>) -> R,
    ) -> R {
        let origin = finding.origin.map(|origin| self.origin(origin));
        let (copy, reason, error);
        let content = match finding.content {
            Content::Message(item, role) => {
                copy = message::copy(item, finding.may_be_misframed, &mut self.stand_ins);
                Content::Message(copy.as_ref().map_or(item, |copy| copy), role)
            }
            Content::Warning(original) => {
                reason = self.warning(original, finding.game.is_some());
                Content::Warning(&reason)
            }
            _ => {
                error = finding.redacted_error();
                error.as_ref().map_or(Content::Warning(MASK), Content::Error)
            }
        };
        let safe =
            Finding { origin, content, data: &[], body: None, is_anonymised: true, ..*finding };
        take(&Finding { tree: tree::copy(&safe).as_ref(), ..safe })
    }

    /// Takes note of a finding that is left out, so that the stand-ins of the others do not depend on
    /// what is picked.
    pub fn pass_over(&mut self, finding: &Finding<'_>) {
        self.anonymise(&Finding { tree: None, ..*finding }, |_| {});
    }

    /// Whether a value has come too late for a stand-in of its own. It was masked instead, or, if it
    /// was an IP address, got the one that is numbered 0.
    pub fn has_passed_limit(&self) -> bool {
        self.stand_ins.has_passed_limit()
    }

    fn origin(&mut self, origin: Origin) -> Origin {
        let mut end = |end: SocketAddr| SocketAddr::new(self.stand_ins.host(end.ip()), end.port());
        Origin { endpoints: origin.endpoints.map(|(from, to)| (end(from), end(to))), ..origin }
    }

    fn warning(&mut self, reason: &str, is_of_game: bool) -> String {
        prose::with_addresses(&prose::without_quotes(reason), |found| {
            // A game's warning may name a client's version, such as 7.0.50.0.
            let may_be_version = is_of_game && found.address.is_ipv4() && found.port.is_none();
            let is_address = !may_be_version || self.stand_ins.knows_host(found.address);
            if is_address { self.stand_ins.host(found.address) } else { found.address }.to_string()
        })
    }
}

/// A line that tells of an input, such as an [`InputError`](crate::InputError)'s, with its IP addresses
/// and its quoted text masked.
///
/// ```
/// let line = gamewire::anonymise::mask_line(r#"192.0.2.1:7777 has no field "Wren""#);
/// assert_eq!(line, "<redacted>:7777 has no field <redacted>");
/// ```
pub fn mask_line(line: &str) -> String {
    prose::with_addresses(&prose::without_quotes(line), |_| MASK.to_owned())
}
