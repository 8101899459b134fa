//! Looking into any message without knowing its type.
//!
//! Every field gives a [`View`] of its value, and every type a [`Shape`]. Text output, JSON and the
//! command's reference are all written against these two, so a declaration needs no printer.

pub(crate) mod assembled;
mod compare;
pub(crate) mod detail;
mod display;
pub(crate) mod escape;
mod names;
mod personal;
mod shape;
mod view;

pub(crate) use self::compare::first_difference;
pub use self::display::{MASK, Shown};
pub use self::names::{Names, Notation};
pub use self::personal::Personal;
pub use self::shape::{ChoiceInfo, FieldInfo, MemberInfo, Shape, StructInfo};
pub use self::view::{Inspect, List, Struct, View};
