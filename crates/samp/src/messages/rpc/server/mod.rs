//! The RPCs that a server sends.

mod actors;
mod camera;
mod interface;
mod objects;
mod own_player;
mod players;
mod session;
mod vehicles;
mod world;

pub use self::actors::*;
pub use self::camera::*;
pub use self::interface::*;
pub use self::objects::*;
pub use self::own_player::*;
pub use self::players::*;
pub use self::session::*;
pub use self::vehicles::*;
pub use self::world::*;
pub use super::client::VehicleDamage;
