//! A game's two ends, on a network that the fuzzer runs and forges into.

mod games;
mod party;
mod script;
mod world;

use arbitrary::{Arbitrary, Unstructured};

pub use self::games::Played;
use self::script::{Opening, Step};
use self::world::World;

/// Any script: each end closes once, never spins, and stays within its bound on memory. Unless
/// something was forged in a peer's name, reliable messages arrive once and in order.
pub fn ends<P: Played>(input: &[u8]) {
    let mut input = Unstructured::new(input);
    let Ok(opening) = Opening::arbitrary(&mut input) else { return };
    let mut world = World::new::<P>(opening.variant);
    if opening.is_connected {
        world.connect();
    }
    while !input.is_empty() && world.has_work_left() {
        let Ok(step) = Step::arbitrary(&mut input) else { break };
        world.take::<P>(&step);
    }
    if opening.settles {
        world.settle();
    }
    world.weigh::<P>();
}
