//! What is being edited, what is selected in it, and how it plays.

mod compiled;
mod document;
mod findings;
mod game_inputs;
mod jolt;
mod preview;
mod seeker;
mod selection;

pub use document::Document;
pub use findings::quick_survey;
pub use game_inputs::{CIRCLE, GameInputs};
pub use preview::Preview;
pub use selection::{Selection, Tab};
