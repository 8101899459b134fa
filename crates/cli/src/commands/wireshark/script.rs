//! The Lua file: what is generated, in front of what is always the same.

use std::hash::{DefaultHasher, Hasher};

use gamewire::GAMES;

use super::fields::Fields;

/// What tells the file from one of the user's own.
pub(super) const FIRST_WORDS: &str = "-- Written by `gamewire wireshark install`";

const RUN_TIME: &str = include_str!("plugin.lua");

pub(super) fn script() -> String {
    let fields = Fields::new();
    let command = std::env::current_exe().unwrap_or_default();
    let games = GAMES.iter().map(|game| {
        let ports: Vec<String> = game.ports.iter().map(u16::to_string).collect();
        let title = quoted(game.title.as_bytes());
        format!(
            "    {{ name = \"{}\", title = {title}, ports = {{ {} }} }},\n",
            game.name,
            ports.join(", ")
        )
    });
    format!(
        "{FIRST_WORDS}, which will overwrite any edit.
local GENERATED = {{
  version = \"{}\",
  stamp = \"{}\",
  command = {},
  games = {{\n{}  }},
  names = {{\n{}  }},
  fields = [==[\n{}]==],
}}

{RUN_TIME}",
        env!("CARGO_PKG_VERSION"),
        stamp(&fields),
        quoted(command.as_os_str().as_encoded_bytes()),
        games.collect::<String>(),
        fields.lua_names(),
        fields.lua_rows(),
    )
}

/// A plug-in and a command work together only if they have the same stamp, as the feed numbers the fields.
pub(super) fn stamp(fields: &Fields) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(RUN_TIME.as_bytes());
    fields.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// A Lua string of any bytes.
fn quoted(bytes: &[u8]) -> String {
    let escape = |&byte: &u8| match byte {
        b' '..=b'~' if !b"\"\\".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03}"),
    };
    format!("\"{}\"", bytes.iter().map(escape).collect::<String>())
}
