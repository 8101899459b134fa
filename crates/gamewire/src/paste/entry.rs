//! Telling the bytes of a log's entry from the heading and the rulers above them.

use super::dump::{self, offsets};
use super::{first_line, lines, list, skip_comment, starts_with_long_run, strip_hex_prefix};

/// The most lines above the bytes. Some logs list a packet's fields there.
const HEADING_LINES: usize = 64;

/// Pasted text, cut where its bytes start.
pub(super) struct Entry<'a> {
    pub(super) heading: &'a str,
    pub(super) body: &'a str,
    pub(super) is_dump: bool,
}

impl<'a> Entry<'a> {
    pub(super) fn split(text: &'a str) -> Self {
        if starts_with_long_run(text) {
            return Self { heading: "", body: text, is_dump: false };
        }
        let is_dump = dump::is_one(text);
        let headed = if is_dump { None } else { Self::headed(text) };
        headed.unwrap_or(Self { heading: "", body: text, is_dump })
    }

    fn headed(text: &'a str) -> Option<Self> {
        let mut body = lines(text).take(HEADING_LINES).find(|line| starts_body(line))?;
        let inline = after_label(body);
        body = inline.unwrap_or(body);
        let heading = text[..text.len() - body.len()].trim();
        if heading.is_empty() {
            return None;
        }
        let is_dump = dump::is_one(body) || offsets::starts_at_zero(body);
        let is_plain_hex = || list::parse(text).is_ok();
        let is_heading = if is_dump {
            let has_more_rows = dump::is_one(body) && lines(body).nth(1).is_some();
            has_more_rows || heading.lines().any(is_ruler) || !is_plain_hex()
        } else if inline.is_some() {
            !is_plain_hex()
        } else {
            // With nothing in the bytes to go by, a line of source code must not be dropped.
            heading.lines().any(names_a_packet) && heading.lines().all(is_prose)
        };
        is_heading.then_some(Self { heading, body, is_dump })
    }

    /// The id of an SA-MP RPC, which its logger has in the heading and not among the bytes, as in
    /// `[RPC Recv] SetHealth[14](length: ...)`.
    pub(super) fn rpc_id(&self) -> Option<u8> {
        let line = self.heading.lines().rfind(|line| line.contains("](length"))?;
        let (_, call) = line.split_once("[RPC ")?;
        call.split_once("](length")?.0.rsplit('[').next()?.parse().ok()
    }
}

fn starts_body(rest: &str) -> bool {
    let line = first_line(rest);
    if is_ruler(line) {
        // Columns numbered `00 01 02` could be bytes, unless rows with offsets follow.
        return line.contains("01") && !offsets::is_one(&rest[line.len()..]);
    }
    line.split_whitespace().next().is_some_and(is_hex) && !names_a_packet(line) || has_bytes(line)
}

/// The bytes that end a last line such as `[10][UDP] received : 11 11 60`.
fn after_label(rest: &str) -> Option<&str> {
    let (label, bytes) = rest.trim_end().rsplit_once(": ")?;
    let is_labelled = !label.contains('\n') && has_word(label) && !has_bytes(label);
    (is_labelled && bytes.split_whitespace().all(is_hex)).then(|| &rest[label.len() + 2..])
}

fn is_hex(word: &str) -> bool {
    let digits = strip_hex_prefix(word).unwrap_or(word).trim_end_matches([',', ':']);
    let is_digits = |part: &str| part.len() >= 2 && part.bytes().all(|it| it.is_ascii_hexdigit());
    digits.split([':', '-', ',']).all(is_digits)
}

/// Whether three groups of digits follow each other, as in a row that a typing error has spoilt.
fn has_bytes(line: &str) -> bool {
    let mut run = 0;
    line.split_whitespace().any(|word| {
        run = if is_hex(word) { run + 1 } else { 0 };
        run == 3
    })
}

fn has_word(line: &str) -> bool {
    line.split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() > 2 && !is_hex(word))
}

/// Whether it numbers the columns, perhaps after a title for that of the offsets.
fn is_ruler(line: &str) -> bool {
    let mut words = line.split_whitespace().skip_while(|word| has_word(word));
    (0..8).all(|column| words.next().is_some_and(|it| it.len() <= 2 && it.parse() == Ok(column)))
}

fn names_a_packet(line: &str) -> bool {
    let is_named = [" -> ", " <- ", "Buffer length:"].iter().any(|sign| line.contains(sign));
    is_named && has_word(line) && skip_comment(line.trim_start()).is_none() || is_ruler(line)
}

fn is_prose(line: &str) -> bool {
    let is_code = line.contains(['{', '"', '\\']) || line.trim_end().ends_with([',', '[', '(']);
    let is_rule = line.chars().all(|it| it == '-' || it.is_whitespace());
    !is_code && (has_word(line) || is_rule || is_ruler(line))
}
