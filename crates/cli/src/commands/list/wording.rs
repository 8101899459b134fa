//! Words that the pages and the JSON share.

use gamewire::gamewire_core::Version;
use gamewire::gamewire_core::inspect::Shape;
use heck::ToSnakeCase;

/// Documentation with each link reduced to its text, and a Rust name there as records spell it.
pub(crate) fn plain(doc: &str) -> String {
    let (mut rest, mut text) = (doc, String::new());
    while let Some((before, link)) = rest.split_once('[')
        && let Some((label, after)) = link.split_once(']')
    {
        let name = label.strip_prefix('`').and_then(|name| name.strip_suffix('`'));
        text.extend([
            before,
            &name.map_or(label.to_owned(), |name| format!("`{}`", record_name(name))),
        ]);
        let target = after.strip_prefix('(').and_then(|target| target.split_once(')'));
        rest = target.map_or(after, |(_, after)| after);
    }
    text + rest.trim_end()
}

/// `Item::index` is a field, and `Flags::FIRE` a named value, which goes by its own name alone.
fn record_name(path: &str) -> String {
    match path.rsplit_once("::") {
        Some((ty, field)) if field.starts_with(char::is_lowercase) => {
            format!("{}.{field}", ty.to_snake_case())
        }
        Some((_, last)) => last.to_snake_case(),
        None => path.to_snake_case(),
    }
}

pub(super) fn type_of(shape: &Shape) -> String {
    match shape {
        Shape::Optional(inner) => format!("{}?", type_of(inner)),
        Shape::List(inner) => format!("{}[]", type_of(inner)),
        other => other.name().to_owned(),
    }
}

pub(super) fn condition(words: &str, versions: &[fn() -> Version]) -> String {
    let fill =
        |words: String, version: &fn() -> Version| words.replacen("{}", &version().to_string(), 1);
    versions.iter().fold(words.to_owned(), fill)
}
