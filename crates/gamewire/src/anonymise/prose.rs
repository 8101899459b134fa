//! Addresses, words and quotations in running text.

use std::borrow::Cow;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::ops::Range;

use gamewire_core::inspect::MASK;

/// An IP address in a text.
pub(super) struct Found {
    pub(super) address: IpAddr,
    pub(super) port: Option<u16>,
    /// Without the port.
    place: Range<usize>,
}

/// The IP addresses in `text`, from left to right.
pub(super) fn addresses(text: &str) -> Vec<Found> {
    let found = |address: IpAddr, place: Range<usize>| {
        let after = &text[place.end..];
        let digits = after.strip_prefix(if address.is_ipv4() { ":" } else { "]:" });
        let port = digits.and_then(|it| it.split(|it: char| !it.is_ascii_digit()).next());
        Found { address, port: port.and_then(|port| port.parse().ok()), place }
    };
    let mut all = Vec::new();
    for run in runs(text, 0..text.len(), |it| it.is_ascii_hexdigit() || b".:".contains(&it)) {
        // A full stop or a colon after it is the sentence's.
        let ends = [run.end, run.start + text[run.clone()].trim_end_matches(['.', ':']).len()];
        let ipv6 = |end: usize| Some((text[run.start..end].parse::<Ipv6Addr>().ok()?, end));
        if let Some((address, end)) = ends.into_iter().find_map(ipv6) {
            all.push(found(address.into(), run.start..end));
            continue;
        }
        for run in runs(text, run, |it| it.is_ascii_digit() || it == b'.') {
            let start = run.end - text[run.clone()].trim_start_matches('.').len();
            let digits = text[run].trim_matches('.');
            let address = digits.parse::<Ipv4Addr>().ok();
            all.extend(address.map(|it| found(it.into(), start..start + digits.len())));
        }
    }
    all
}

/// The places of the longest runs of such ASCII characters.
fn runs(
    text: &str,
    within: Range<usize>,
    belongs: fn(u8) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    let mut start = within.start;
    text.as_bytes()[within].split(move |&byte| !belongs(byte)).filter_map(move |run| {
        let place = start..start + run.len();
        start = place.end + 1;
        (!run.is_empty()).then_some(place)
    })
}

/// `text` with what `replace` gives in place of each IP address.
pub(super) fn with_addresses(text: &str, mut replace: impl FnMut(&Found) -> String) -> String {
    let (mut replaced, mut copied) = (String::new(), 0);
    for found in addresses(text) {
        replaced += &text[copied..found.place.start];
        replaced += &replace(&found);
        copied = found.place.end;
    }
    replaced + &text[copied..]
}

/// `text` with a mask from its first opening quote to its last quote, since what is quoted may hold
/// quotes too. An apostrophe in a word opens nothing.
pub(super) fn without_quotes(text: &str) -> Cow<'_, str> {
    let opens =
        |&(at, quote): &(usize, &str)| quote == "\"" || at == 0 || text[..at].ends_with(' ');
    let Some((first, quote)) = text.match_indices(['"', '\'']).find(opens) else {
        return text.into();
    };
    let after = text[first + 1..].rsplit_once(quote).map_or("", |(_, after)| after);
    format!("{}{MASK}{after}", &text[..first]).into()
}

/// Whether a word can start or end at this byte of `text`.
pub(super) fn is_word_edge(text: &str, at: usize) -> bool {
    let is_letter = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_alphanumeric);
    text.is_char_boundary(at) && !(at > 0 && is_letter(at - 1) && is_letter(at))
}
