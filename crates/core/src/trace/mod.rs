//! Which bits each field came from.

mod tracer;
mod tree;

pub(crate) use self::tracer::Step;
pub use self::tracer::Tracer;
pub use self::tree::{Node, Span, Tree};
