//! The check of layouts files.

use std::sync::atomic::{AtomicUsize, Ordering};

use gamewire::layouts::Layouts;
use gamewire::{Codec, Direction, Edition, GAMES, json};
use gamewire_testkit::Seen;

/// A layout that is used keeps its names in memory, so a long run uses no more than this much text.
const USED_TEXT_BYTES: usize = 32 << 20;

static USED: AtomicUsize = AtomicUsize::new(0);

/// Any text, and after a zero byte any bytes. An error lies inside the text and is safe to print. Else the
/// bytes are read at every layer: spans tile, and the records encode to what they do without layouts.
pub fn layouts(input: &[u8]) {
    let mut parts = input.splitn(2, |&byte| byte == 0);
    let Ok(text) = str::from_utf8(parts.next().unwrap_or_default()) else { return };
    let layouts: Layouts = match text.parse() {
        Ok(layouts) => layouts,
        Err(error) => {
            let line = text.split('\n').nth(error.line - 1).unwrap();
            assert!(error.column <= line.chars().count() + 1, "{error:?}");
            return assert!(!error.reason.contains(char::is_control), "{error:?}");
        }
    };
    assert_eq!(layouts.to_rust(|_, _| true).is_empty(), layouts.is_empty());
    if layouts.is_empty() || USED.fetch_add(text.len(), Ordering::Relaxed) > USED_TEXT_BYTES {
        return;
    }
    let bytes = parts.next().unwrap_or_default();
    for game in GAMES.iter().filter(|game| !layouts.messages(game).is_empty()) {
        for (layer, direction) in
            game.layers().iter().flat_map(|it| Direction::BOTH.map(|way| (it.name, way)))
        {
            let codec = || Codec::new(game.name, direction).unwrap().with_layer(layer).ok();
            let Some((plain, codec)) = codec().zip(codec()) else { continue };
            if round_trip(plain, bytes).is_ok_and(|again| again == bytes) && layer != "compressed" {
                assert_eq!(round_trip(codec.with_layouts(layouts.clone()), bytes).unwrap(), bytes);
            }
        }
    }
}

fn round_trip(codec: Codec, bytes: &[u8]) -> gamewire::Result<Vec<u8>> {
    let codec = codec.with_edition(Edition::LATEST).traced(true);
    let (mut writer, mut records) = (json::Writer::new(), Vec::new());
    codec.decode(bytes, |finding| {
        Seen::new(finding.event().unwrap());
        writer.write(finding, &mut records);
    });
    json::encode(records.as_slice(), &codec)
}
