//! The reference, made from the declarations.

mod json;
mod search;
mod text;
mod wording;

use gamewire::gamewire_core::record::suggestion;
use gamewire::layouts::Layouts;
use gamewire::{Edition, GAMES, Game};

use self::search::{Found, Listed};
use self::text::Page;
pub(super) use self::wording::plain;
use crate::arguments::{Format, List};
use crate::failure::Failure;
use crate::output::Output;

/// What the arguments pick among all messages.
enum Picked<'a> {
    All,
    /// Those with the name or the id.
    Called(Vec<&'a Listed>),
    Found(Vec<Found<'a>>),
}

pub(crate) fn list(
    List { protocol, message, format, edition, own, rust }: &List,
) -> Result<(), Failure> {
    let (game, word) = match (protocol.as_deref(), message.as_deref()) {
        (Some(word), None) if Game::find(word).is_err() => (None, Some(word)),
        (protocol, word) => (protocol.map(Game::find).transpose()?, word),
    };
    let (edition, layouts) = (edition.unwrap_or(Edition::LATEST), own.all());
    if *rust {
        return print_rust(&layouts, game, word);
    }
    let games = game.map_or(GAMES, std::slice::from_ref).iter().map(|it| it.with_edition(edition));
    let all: Vec<Listed> = games.clone().flat_map(|it| Listed::all_of(&it, &layouts)).collect();
    let picked = word.map_or(Ok(Picked::All), |word| pick(&all, word, game))?;

    let output = Output::new();
    if *format == Format::Json {
        let listed = match picked {
            Picked::All => all.iter().collect(),
            Picked::Called(listed) => listed,
            Picked::Found(found) => found.iter().map(|it| it.listed).collect(),
        };
        let lines = listed.into_iter().map(|it| format!("{}\n", json::message(it)));
        return output.print(&lines.collect::<String>());
    }
    let mut page = Page { text: String::new(), palette: output.palette };
    // Writing to a `String` cannot fail.
    let _ = match (picked, game.map(|it| it.with_edition(edition))) {
        (Picked::All, None) => games
            .into_iter()
            .try_for_each(|it| page.protocol(&it).and_then(|()| page.own_messages(&it, &layouts))),
        (Picked::All, Some(game)) => {
            page.protocol(&game).and_then(|()| page.messages(&game, &layouts))
        }
        (Picked::Called(listed), _) => {
            listed.iter().try_for_each(|it| page.message(it, game.is_none()))
        }
        (Picked::Found(found), _) => page.found(&found),
    };
    output.print(&format!("{}\n", page.text.trim_end()))
}

fn print_rust(layouts: &Layouts, game: Option<&Game>, name: Option<&str>) -> Result<(), Failure> {
    let source = layouts.to_rust(|own_game, own_name| {
        game.is_none_or(|it| it.name == own_game.name) && name.is_none_or(|it| it == own_name)
    });
    if !source.is_empty() {
        return Output::new().print(&source);
    }
    let names = GAMES.iter().flat_map(|game| layouts.messages(game)).map(|entry| entry.name);
    let hint = name.map(|name| suggestion(name, names)).unwrap_or_default();
    Err(Failure::Usage(format!("the file of --layouts has no such message{hint}")))
}

/// After a protocol, a message's name means just that message. Without one it is a word like any other.
fn pick<'a>(all: &'a [Listed], word: &str, game: Option<&Game>) -> Result<Picked<'a>, Failure> {
    let called: Vec<&Listed> = all.iter().filter(|it| it.is_called(word)).collect();
    let found = search::search(all, word);
    if !called.is_empty() && (game.is_some() || found.is_empty()) {
        return Ok(Picked::Called(called));
    }
    if !found.is_empty() {
        return Ok(Picked::Found(found));
    }
    let hint = suggestion(word, all.iter().map(Listed::name).chain(GAMES.iter().map(|it| it.name)));
    let owner = game.map_or("no protocol has a".to_owned(), |it| format!("{} has no", it.name));
    Err(Failure::Usage(format!("{owner} message {word:?}{hint}")))
}
