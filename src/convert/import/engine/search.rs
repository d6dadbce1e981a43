//! Looks through a project for the files that an engine knows by an id.

use crate::files::Files;
use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};

const MAX_ENTRIES: usize = 300_000;
const MAX_DEPTH: usize = 24;
/// An id stands near the start of its file.
const HEAD_BYTES: u64 = 512;

/// The files under `folders` that `is_wanted`, by the word that follows `label` in each.
pub fn index(
    files: &dyn Files,
    folders: &[PathBuf],
    is_wanted: impl Fn(&Path) -> bool,
    label: &str,
) -> HashMap<String, PathBuf> {
    let mut open: VecDeque<(PathBuf, usize)> = folders.iter().map(|one| (one.clone(), 0)).collect();
    let mut found = HashMap::new();
    let mut seen = 0;
    while let Some((folder, depth)) = open.pop_front().filter(|_| seen < MAX_ENTRIES) {
        for path in files.list(&folder).unwrap_or_default() {
            seen += 1;
            if path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.')) {
                continue;
            }
            if is_wanted(&path) && files.status(&path).is_some_and(|found| found.size > 0) {
                let head = files.read(&path, HEAD_BYTES).unwrap_or_default();
                let head = String::from_utf8_lossy(&head);
                // Godot's later sections hold the ids of other files.
                let own = head.split("\n[").next().unwrap_or_default();
                if let Some((_, rest)) = own.split_once(label) {
                    let id = rest.chars().take_while(char::is_ascii_alphanumeric).collect();
                    found.entry(id).or_insert(path);
                }
            } else if depth < MAX_DEPTH && files.is_folder(&path) {
                open.push_back((path, depth + 1));
            }
        }
    }
    found
}
