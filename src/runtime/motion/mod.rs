//! Where particles are: flights, forces, noise and collisions.

mod collide;
mod corners;
mod drives;
mod forces;
mod homing;
mod near;
mod noise;
mod push;
mod step;
mod view;

pub use drives::DriveReader;
pub use view::View;
