//! Where particles are: flights, forces, noise and collisions.

mod collide;
mod corners;
mod drives;
mod forces;
mod homing;
mod near;
mod noise;
mod pilot;
mod push;
mod step;
mod targets;
mod view;

pub use drives::DriveReader;
pub use pilot::Pilot;
pub use view::View;
