//! Which bits each field came from.

mod tracer;
mod tree;

pub use self::tracer::Tracer;
pub use self::tree::{Node, Span, Tree};
