//! The one error that loading can give.

use std::fmt;
use std::path::{Path, PathBuf};

/// Why a preset cannot be played. It prints as `file:line:column: field: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: Option<PathBuf>,
    place: Option<(usize, usize)>,
    cause: String,
}

impl Error {
    pub(crate) fn new(file: Option<&Path>, place: Option<(usize, usize)>, cause: String) -> Self {
        Self { file: file.map(Path::to_owned), place, cause }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.as_ref().map(|file| file.display().to_string());
        let place = self.place.map(|(line, column)| format!("{line}:{column}"));
        let prefix: Vec<String> = file.into_iter().chain(place).collect();
        if !prefix.is_empty() {
            write!(f, "{}: ", prefix.join(":"))?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}
