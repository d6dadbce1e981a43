//! The runtime for JavaScript. Lists cross as flat arrays, and `js/` turns them into objects.

mod draw_list;
mod effect;
mod player;
mod records;
