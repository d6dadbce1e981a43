//! The runtime for JavaScript. Lists cross as flat arrays, and `js/` turns them into objects.

mod effect;
mod player;
mod records;
