//! The lines of a text, game by game: structs, unions, named values and messages.

use std::collections::BTreeSet;
use std::iter::Peekable;
use std::sync::Arc;

use gamewire_core::layout::{Overlay, Union, Values};

use super::fields::Place;
use super::messages::Messages;
use super::types::{Defined, Size, Types, is_built_in};
use super::words::{self, LayoutsError, Line, Parsed, Word};
use crate::limits::{LAYOUT_FIELDS_OF_A_GAME, LAYOUTS_BYTES};
use crate::{GAMES, Game};

const KEYWORDS: [&str; 7] = ["protocol", "message", "struct", "union", "enum", "flags", "length"];

pub(super) fn parse(text: &str) -> Parsed<Vec<(&'static Game, Overlay)>> {
    if text.len() > LAYOUTS_BYTES {
        let reason = format_args!("the text passes the limit of {LAYOUTS_BYTES} bytes");
        return Err(LayoutsError::at_end(&text[..text.floor_char_boundary(LAYOUTS_BYTES)], reason));
    }
    let mut games: Vec<(&Game, Vec<Line<'_>>)> = Vec::new();
    let mut current = None;
    for line in words::lines(text) {
        match (keyword(&line).text, current) {
            ("protocol", _) => {
                let game = game_of(&line)?;
                let known = games.iter().position(|own| own.0.name == game.name);
                current = known.or(Some(games.len()));
                games.extend(known.is_none().then(|| (game, Vec::new())));
            }
            (_, Some(index)) => games[index].1.push(line),
            (_, None) => {
                return Err(line.head.error("a line such as `protocol samp` has to come first"));
            }
        }
    }
    games.into_iter().map(|(game, lines)| Ok((game, overlay_of(game, &lines)?))).collect()
}

fn keyword<'a>(line: &Line<'a>) -> Word<'a> {
    line.head.words().next().unwrap_or(line.head)
}

fn game_of(line: &Line<'_>) -> Parsed<&'static Game> {
    if let Some(body) = line.body {
        return Err(body.error("`protocol NAME` has no `:`"));
    }
    let [_, name] = line.head.exactly("protocol NAME")?;
    Game::find(name.text).map_err(|_| name.unknown("protocol", GAMES.iter().map(|game| game.name)))
}

fn overlay_of(game: &'static Game, lines: &[Line<'_>]) -> Parsed<Overlay> {
    let (mut types, mut messages) = (Types::new(game.grammar), Messages::new(game));
    // Named values and lengths may stand after their first use.
    for line in lines {
        match keyword(line).text {
            "enum" | "flags" => add_values(line, &mut types)?,
            "length" => messages.add_length(line)?,
            _ => {}
        }
    }
    let (mut lines, mut all_fields) = (lines.iter().peekable(), 0);
    while let Some(line) = lines.next() {
        match keyword(line).text {
            "enum" | "flags" | "length" => {}
            "struct" => add_struct(line, &mut types)?,
            "union" => add_union(line, &mut lines, &mut types)?,
            "message" => all_fields += messages.add(line, &types)?.fields,
            _ if is_member(line) => {
                return Err(line.head.error("a member needs its `union` above it"));
            }
            _ => return Err(keyword(line).unknown("definition", KEYWORDS)),
        }
        if all_fields > LAYOUT_FIELDS_OF_A_GAME {
            return Err(line
                .head
                .past_limit(LAYOUT_FIELDS_OF_A_GAME, "fields in a game's messages"));
        }
    }
    Ok(messages.finish())
}

fn is_member(line: &Line<'_>) -> bool {
    line.head.text.starts_with(|it: char| it.is_ascii_digit())
}

/// The name for a struct or a union, which no type has yet.
fn new_type_name<'a>(word: Word<'a>, types: &Types<'a>) -> Parsed<&'a str> {
    let name = word.name()?;
    if types.defined.contains_key(name) || is_built_in(name, types.grammar) {
        return Err(word.error(format_args!("there is a type `{name}` already")));
    }
    Ok(name)
}

fn add_struct<'a>(line: &Line<'a>, types: &mut Types<'a>) -> Parsed<()> {
    let [_, word] = line.head.exactly("struct NAME: FIELD ...")?;
    let name = new_type_name(word, types)?;
    let (group, size) = types.group(name, line, Place::Struct)?;
    if group.fields.is_empty() {
        return Err(line.head.end().error("a struct needs a field"));
    }
    types.defined.insert(name, (Defined::Struct(Arc::new(group)), size));
    Ok(())
}

fn add_union<'a, 'l>(
    line: &Line<'a>,
    lines: &mut Peekable<impl Iterator<Item = &'l Line<'a>>>,
    types: &mut Types<'a>,
) -> Parsed<()>
where
    'a: 'l,
{
    let [_, word, width] = line.head.exactly("union NAME uN:")?;
    let (name, bits) = (new_type_name(word, types)?, types.width_of_count(width)?);
    if bits > u32::BITS {
        return Err(width.error("a kind has at most 32 bits"));
    }
    if let Some(extra) = line.items()?.next() {
        return Err(extra.error("each member has a line of its own: `KIND NAME: FIELD ...`"));
    }
    let (mut members, mut size) = (Vec::new(), Size::default());
    let (mut kinds, mut names) = (BTreeSet::new(), BTreeSet::new());
    while let Some(member) = lines.next_if(|line| is_member(line)) {
        let [kind_word, name_word] = member.head.exactly("KIND NAME: FIELD ...")?;
        let (kind, member_name) = (kind_word.number::<u32>()?, name_word.name()?);
        if kind.unbounded_shr(bits) != 0 {
            return Err(kind_word.error(format_args!("{bits} bits cannot hold this kind")));
        }
        for (is_new, word) in
            [(kinds.insert(kind), kind_word), (names.insert(member_name), name_word)]
        {
            if !is_new {
                return Err(word.error("another member has this already"));
            }
        }
        let (group, own) = types.group(member_name, member, Place::Member)?;
        size = size.beside(Size { fields: own.fields + 1, ..own }, name_word)?;
        members.push((kind, group));
    }
    if members.is_empty() {
        return Err(line
            .head
            .error("a union needs a member on the next line: `KIND NAME: FIELD ...`"));
    }
    let union = Arc::new(Union::new(name.to_owned(), bits, members));
    types.defined.insert(name, (Defined::Union(union), size));
    Ok(())
}

fn add_values<'a>(line: &Line<'a>, types: &mut Types<'a>) -> Parsed<()> {
    let [keyword, word] = line.head.exactly("enum NAME: VALUE=NAME ...")?;
    let (name, mut entries, mut names) = (word.name()?, Vec::new(), BTreeSet::new());
    for item in line.items()? {
        let (value, Some(own_name)) = item.split_at('=') else {
            return Err(item.error("a named value is written `VALUE=NAME`"));
        };
        entries.push((own_name.name()?.to_owned(), value.number()?));
        if !names.insert(own_name.text) {
            return Err(own_name.error("another value has this name already"));
        }
    }
    let values = Values::new(name.to_owned(), keyword.text == "flags", entries);
    match types.values.insert(name, Arc::new(values)) {
        Some(_) => Err(word.error(format_args!("there are values called `{name}` already"))),
        None => Ok(()),
    }
}
