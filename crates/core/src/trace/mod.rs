//! Which bits each field came from.

mod outline;
mod tracer;
mod tree;

pub use self::tracer::Tracer;
pub use self::tree::{Node, Span, Tree};
