//! What is being edited, what is selected in it, and how it plays.

pub mod backdrop;
mod compiled;
mod document;
mod findings;
pub mod frame_grid;
mod game_inputs;
mod jolt;
mod preview;
mod seeker;
mod selection;

pub use backdrop::Backdrop;
pub use document::Document;
pub use findings::quick_survey;
pub use frame_grid::FrameGrid;
pub use game_inputs::{CIRCLE, GameInputs};
pub use preview::Preview;
pub use selection::{Selection, Tab};
