//! Counts the SA-MP chat lines in a capture.
//!
//! `cargo run --example count_chat -- testdata/captures/samp-037.pcap`

use std::error::Error;
use std::fs::File;

use gamewire::Dissector;
use gamewire::samp::rpc::server::Chat;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name a capture file")?;
    let mut lines = 0;
    Dissector::new().read(File::open(path)?, |finding| {
        if let Some(chat) = finding.get::<Chat>() {
            println!("player {}: {:?}", chat.player_id, chat.text);
            lines += 1;
        }
    })?;
    println!("{lines} chat lines");
    Ok(())
}
