//! The syntax of filters and paths.

use std::cell::Cell;

use gamewire_core::record::suggestion;
use peg::error::ParseError;
use peg::str::LineCol;

use super::FilterError;
use super::error::Word;
use crate::limits::{FILTER_BYTES, FILTER_DEPTH};

#[derive(Clone, Debug)]
pub(super) enum Expression<T> {
    Test(T),
    Not(Box<Self>),
    /// A chain is one list, so that its length adds no depth.
    Joined(Joint, Vec<Self>),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Joint {
    And,
    Xor,
    Or,
}

impl Joint {
    pub(super) fn join(self, mut parts: impl Iterator<Item = bool>) -> bool {
        match self {
            Self::And => parts.all(|holds| holds),
            Self::Xor => parts.fold(false, |odd, holds| odd ^ holds),
            Self::Or => parts.any(|holds| holds),
        }
    }
}

pub(super) struct TestSyntax<'a> {
    pub(super) path: PathSyntax<'a>,
    pub(super) check: CheckSyntax<'a>,
}

pub(super) struct PathSyntax<'a> {
    pub(super) word: Word<'a>,
    /// Each name, with the index that follows it.
    pub(super) steps: Vec<(&'a str, Option<usize>)>,
}

pub(super) struct CheckSyntax<'a> {
    pub(super) mask: Option<Word<'a>>,
    pub(super) relation: Option<(Relation, Vec<Bounds<'a>>)>,
}

/// A value, and the last one if it starts a range.
pub(super) type Bounds<'a> = (Word<'a>, Option<Word<'a>>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Contains,
    Matches,
}

impl CheckSyntax<'_> {
    pub(super) fn is_pattern(&self) -> bool {
        matches!(self.relation, Some((Relation::Matches, _)))
    }
}

type Syntax<'a> = Expression<TestSyntax<'a>>;

peg::parser! {
    // Each token takes the blanks after it, so that an error points at the start of a word.
    grammar parser(whole: &'input str, too_deep: &Cell<Option<usize>>) for str {
        pub rule filter() -> Syntax<'input>
            = _ filter:(or(0) / quiet!{![_]} { Expression::Joined(Joint::And, Vec::new()) }) { filter }

        pub rule lone_path() -> PathSyntax<'input> = _ path:path() { path }

        rule or(depth: usize) -> Syntax<'input>
            = parts:xor(depth) ++ joint(<(keyword("or") / "||" _) {}>) { Expression::Joined(Joint::Or, parts) }
        rule xor(depth: usize) -> Syntax<'input>
            = parts:and(depth) ++ joint(<(keyword("xor") / "^^" _) {}>) { Expression::Joined(Joint::Xor, parts) }
        rule and(depth: usize) -> Syntax<'input>
            = parts:term(depth) ++ joint(<(keyword("and") / "&&" _) {}>) { Expression::Joined(Joint::And, parts) }
        rule joint(spelling: rule<()>) = quiet!{spelling()} / expected!("`and`") / expected!("`or`")

        rule term(depth: usize) -> Syntax<'input>
            = quiet!{keyword("not") / "!" _} room(depth) inner:term(depth + 1) { Expression::Not(Box::new(inner)) }
            / quiet!{"(" _} room(depth) inner:or(depth + 1) (quiet!{")" _} / expected!("`)`")) { inner }
            / !keyword("not") path:path() check:check() { Expression::Test(TestSyntax { path, check }) }
        rule room(depth: usize) = at:position!() {?
            if depth < FILTER_DEPTH { Ok(()) } else { too_deep.set(Some(at)); Err("less depth") }
        }

        rule check() -> CheckSyntax<'input>
            = mask:(quiet!{"&" !"&" _} mask:value() { mask })? relation:relation()? { CheckSyntax { mask, relation } }
        rule relation() -> (Relation, Vec<Bounds<'input>>)
            = relation:operator() value:value() { (relation, vec![(value, None)]) }
            / quiet!{keyword("in")} set:set() { (Relation::Equal, set) }
            / quiet!{keyword("not") keyword("in")} set:set() { (Relation::Unequal, set) }
        rule operator() -> Relation = quiet!{
              ("==" _ / keyword("eq")) { Relation::Equal }
            / ("!=" _ / keyword("ne")) { Relation::Unequal }
            / ("<=" _ / keyword("le")) { Relation::AtMost }
            / (">=" _ / keyword("ge")) { Relation::AtLeast }
            / ("<" _ / keyword("lt")) { Relation::Less }
            / (">" _ / keyword("gt")) { Relation::Greater }
            / keyword("contains") { Relation::Contains }
            / ("~" _ / keyword("matches")) { Relation::Matches }
        } / expected!("a comparison")
        rule set() -> Vec<Bounds<'input>>
            = (quiet!{"{" _} / expected!("`{`")) set:bounds() ++ quiet!{("," _)?} (quiet!{"}" _} / expected!("`}`")) { set }
        rule bounds() -> Bounds<'input> = first:value() last:(quiet!{".." _} last:value() { last })? { (first, last) }

        rule path() -> PathSyntax<'input> = quiet!{
            start:position!() steps:step() ++ "." end:position!() _ { PathSyntax { word: Word::new(whole, start..end), steps } }
        } / expected!("a field")
        rule step() -> (&'input str, Option<usize>) = name:$(letter()+) index:("[" index:index() "]" { index })? { (name, index) }
        rule index() -> usize = digits:$(['0'..='9']+) {? digits.parse().or(Err("an index")) }

        rule value() -> Word<'input> = quiet!{
            start:position!() ("r"? "\"" ("\\" [_] / [^ '"' | '\\'])* "\"" / bare()+) end:position!() _ { Word::new(whole, start..end) }
        } / expected!("a value")
        rule bare() = letter() / [':' | '/' | '-' | '+' | '[' | ']'] / "." !"." / "|" !"|"

        rule keyword(word: &str) = found:$(letter()+) _ {? (found == word).then_some(()).ok_or("a keyword") }
        rule letter() = [letter if letter.is_alphanumeric() || letter == '_']
        rule _ = quiet!{[letter if letter.is_whitespace()]*}
    }
}

pub(super) fn filter(text: &str) -> Result<Syntax<'_>, FilterError> {
    parse(text, parser::filter)
}

pub(super) fn path(text: &str) -> Result<PathSyntax<'_>, FilterError> {
    parse(text, parser::lone_path)
}

type Parsed<T> = Result<T, ParseError<LineCol>>;

fn parse<'a, T>(
    text: &'a str,
    rule: impl FnOnce(&'a str, &'a str, &Cell<Option<usize>>) -> Parsed<T>,
) -> Result<T, FilterError> {
    let at = |offset: usize| Word::new(text, offset..offset);
    at(text.floor_char_boundary(FILTER_BYTES)).within("bytes", text.len(), FILTER_BYTES)?;
    let too_deep = Cell::new(None);
    rule(text, text, &too_deep).map_err(|error| match too_deep.get() {
        Some(offset) => at(offset)
            .error(format_args!("this passes the limit of {FILTER_DEPTH} brackets and negations")),
        None => explain(text, &error),
    })
}

fn explain(text: &str, error: &ParseError<LineCol>) -> FilterError {
    const KEYWORDS: [&str; 7] = ["and", "or", "xor", "not", "in", "contains", "matches"];
    let (start, rest) = (error.location.offset, text.get(error.location.offset..));
    let found = rest.and_then(|rest| rest.split(char::is_whitespace).next()).unwrap_or_default();
    let hint = match found.chars().next() {
        Some('=') => "; equality is `==`".to_owned(),
        Some('"') if error.expected.tokens().any(|it| it == "a value") => {
            "; the quote is not closed".to_owned()
        }
        Some('\'' | '“' | '”' | '‘' | '’') => {
            "; text stands between plain double quotes".to_owned()
        }
        _ if KEYWORDS.contains(&found) => String::new(),
        _ => suggestion(found, KEYWORDS),
    };
    let mut wanted: Vec<&str> = error.expected.tokens().filter(|&it| it != "EOF").collect();
    // Words come before symbols.
    wanted.sort_by_key(|it| it.starts_with('`'));
    if error.expected.tokens().any(|it| it == "EOF") {
        wanted.push("the end");
    }
    let wanted = match wanted.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => wanted.concat(),
    };
    let shown = if found.is_empty() { "the end".to_owned() } else { format!("`{found}`") };
    let word = Word::new(text, start..start + found.len());
    word.error(format_args!("expected {wanted}, and found {shown}{hint}"))
}
