//! What a web page does for the editor.

use std::time::SystemTime;

/// A file's path, with forward slashes, and its bytes.
pub type NamedBytes = (String, Vec<u8>);

/// It is called once, perhaps much later.
pub type Answer<T> = Box<dyn FnOnce(T) + Send>;

/// Unsaved work that another tab, or this one before a reload, has left.
#[derive(Clone)]
pub struct AbandonedWork {
    pub id: String,
    pub text: String,
    pub files: Vec<u8>,
    pub written: SystemTime,
}

pub trait Host: Send + Sync {
    /// With nothing to accept, it picks a folder. An archive comes as the files that it holds.
    fn pick_files(&self, accept: String, answer: Answer<Vec<NamedBytes>>);

    fn take_dropped(&self) -> Vec<NamedBytes>;

    /// Several files go into one archive of this name.
    fn download(&self, archive: &str, files: Vec<NamedBytes>);

    /// Without `files` it keeps those that it has.
    fn keep_work(&self, text: &str, files: Option<Vec<u8>>);

    /// Why the last copy was not stored. The page wakes the editor when it learns of that.
    fn work_failure(&self) -> Option<String>;

    fn drop_work(&self);

    /// This tab's own comes first, and then the newest.
    fn abandoned_work(&self) -> Vec<AbandonedWork>;

    fn adopt_work(&self, id: &str);

    fn discard_work(&self, id: &str);

    /// The part of the address after `#`, once each time that it changes.
    fn take_link(&self) -> Option<String>;

    /// Puts this after the `#` of the address, and returns the whole.
    fn show_link(&self, link: &str) -> String;

    /// The answer is whether the browser has put it on the clipboard.
    fn copy(&self, text: String, answer: Answer<bool>);
}
