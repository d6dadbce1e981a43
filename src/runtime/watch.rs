//! Reloads a preset when it is saved.

use super::{Effect, load};
use crate::Error;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Differs whenever a file has been written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(Option<SystemTime>, u64);

impl Stamp {
    /// `None` if there is no such file.
    pub fn of(file: &Path) -> Option<Self> {
        std::fs::metadata(file).ok().map(|found| Self(found.modified().ok(), found.len()))
    }
}

/// Notices when a preset's file changes, so that an effect can be tuned in the running game.
///
/// ```
/// let mut watcher = arcspark::Watcher::new("presets/fountain.ron");
/// let mut player = arcspark::load("presets/fountain.ron")?.play();
/// // Once a frame:
/// match watcher.poll() {
///     Some(Ok(effect)) => player = effect.play(),
///     Some(Err(error)) => eprintln!("keeping the old effect: {error}"),
///     None => {}
/// }
/// # Ok::<(), arcspark::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Watcher {
    file: PathBuf,
    stamp: Option<Stamp>,
}

impl Watcher {
    /// Watches for changes from now on.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        let file = file.into();
        Self { stamp: Stamp::of(&file), file }
    }

    /// Loads the file if it has changed since the last call. Otherwise it costs one system call.
    pub fn poll(&mut self) -> Option<Result<Effect, Error>> {
        let stamp = Stamp::of(&self.file);
        (std::mem::replace(&mut self.stamp, stamp) != stamp).then(|| load(&self.file))
    }
}
