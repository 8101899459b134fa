//! The reference, made from the declarations.

mod json;
mod search;
mod text;
mod wording;

use gamewire::gamewire_core::record::suggestion;
use gamewire::{Edition, GAMES, Game};

use self::search::Listed;
use self::text::Page;
pub(super) use self::wording::plain;
use crate::arguments::{Format, List};
use crate::failure::Failure;
use crate::output::Output;

pub(crate) fn list(List { protocol, message, format, edition }: &List) -> Result<(), Failure> {
    let (game, wanted) = match (protocol.as_deref(), message.as_deref()) {
        (Some(word), None) if Game::find(word).is_err() => (None, Some(word)),
        (protocol, wanted) => (protocol.map(Game::find).transpose()?, wanted),
    };
    let games = game.map_or(GAMES, std::slice::from_ref).iter();
    let games: Vec<Game> =
        games.map(|it| it.with_edition(edition.unwrap_or(Edition::LATEST))).collect();
    let all: Vec<Listed> = games.iter().flat_map(Listed::all_of).collect();
    let exact: Vec<&Listed> =
        all.iter().filter(|it| wanted.is_none_or(|word| it.is_called(word))).collect();
    let found = wanted
        .filter(|_| exact.is_empty() || game.is_none())
        .map(|word| search::search(&all, word));
    if let (Some(word), Some([]), []) = (wanted, found.as_deref(), &exact[..]) {
        let hint =
            suggestion(word, all.iter().map(Listed::name).chain(games.iter().map(|it| it.name)));
        let owner = game.map_or("no protocol has a".to_owned(), |it| format!("{} has no", it.name));
        return Err(Failure::Usage(format!("{owner} message {word:?}{hint}")));
    }
    let found = found.filter(|found| !found.is_empty());

    let output = Output::new();
    if *format == Format::Json {
        let listed = found.map_or(exact, |found| found.iter().map(|it| it.listed).collect());
        return output.print(
            &listed.into_iter().map(|it| format!("{}\n", json::message(it))).collect::<String>(),
        );
    }
    let mut page = Page { text: String::new(), palette: output.palette };
    // Writing to a `String` cannot fail.
    let _ = match (wanted, found, game) {
        (_, Some(found), _) => page.found(&found),
        (Some(_), None, _) => exact.iter().try_for_each(|it| page.message(it, game.is_none())),
        (None, None, None) => games.iter().try_for_each(|it| page.protocol(it)),
        (None, None, Some(_)) => {
            games.iter().try_for_each(|it| page.protocol(it).and_then(|()| page.messages(it)))
        }
    };
    output.print(&format!("{}\n", page.text.trim_end()))
}
