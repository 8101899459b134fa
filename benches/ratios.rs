//! Prints gamewire's speed over each baseline's, as `ratio NAME VALUE`.

use gamewire_benches::pairs;
use gamewire_benches::race::race;

fn main() {
    for pair in pairs::all() {
        let outcome = race(pair.ours, pair.baseline);
        println!("ratio {} {:.2}", pair.name, outcome.ratio);
        for (side, pass) in [("gamewire", outcome.ours), ("baseline", outcome.baseline)] {
            let each = pass.as_secs_f64() * 1e9 / pair.messages as f64;
            let rate = pair.bytes as f64 / pass.as_secs_f64() / 1e6;
            eprintln!("  {side} {each:7.1} ns a message {rate:7.0} MB/s");
        }
    }
}
