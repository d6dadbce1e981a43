//! Reading and writing RON.

use super::{Error, Preset, VERSION, locate};
use crate::schema::{Bounds, Check, Problem, Whole, did_you_mean, limits};
use ron::extensions::Extensions;
use serde::Deserialize;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

fn options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}

/// A failure comes with the path to its field.
#[cfg(not(target_family = "wasm"))]
fn deserialize(text: &mut ron::Deserializer<'_>) -> Result<Preset, (String, ron::Error)> {
    serde_path_to_error::deserialize(text)
        .map_err(|error| (error.path().to_string(), error.into_inner()))
}

/// Tracking paths doubles the size of the reader, so a web page gets only the line and column.
#[cfg(target_family = "wasm")]
fn deserialize(text: &mut ron::Deserializer<'_>) -> Result<Preset, (String, ron::Error)> {
    Preset::deserialize(text).map_err(|error| (String::new(), error))
}

/// A preset's text, kept so that a problem found later can still be given its line.
pub struct Source {
    file: Option<PathBuf>,
    text: String,
}

impl Source {
    pub fn read(file: &Path) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        File::open(file)
            .and_then(|open| open.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| Error::new(Some(file), None, format!("cannot read it: {error}")))?;
        Self::new(&bytes, Some(file))
    }

    pub fn new(bytes: &[u8], file: Option<&Path>) -> Result<Self, Error> {
        if bytes.len() as u64 > limits::FILE_BYTES {
            let cause = format!("it is larger than the limit of {} MiB", limits::FILE_BYTES >> 20);
            return Err(Error::new(file, None, cause));
        }
        let text = str::from_utf8(bytes).map_err(|error| {
            let place =
                locate::place_after(&String::from_utf8_lossy(&bytes[..error.valid_up_to()]));
            Error::new(file, Some(place), "this is not UTF-8 text; save it as UTF-8".into())
        })?;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        Ok(Self { file: file.map(Path::to_owned), text })
    }

    /// Text that we wrote ourselves, which may be past the limit on files.
    pub fn unbounded(text: String) -> Self {
        Self { file: None, text }
    }

    /// Whether writing the preset afresh would lose comments.
    pub fn has_comments(&self) -> bool {
        // Outside strings, a slash can only begin a comment.
        let mut rest = self.text.as_str();
        while let Some(at) = rest.find(['/', '"']).filter(|&at| rest[at..].starts_with('"')) {
            let start = rest[..at].trim_end_matches('#').strip_suffix('r').map_or(at, str::len);
            let Ok(mut string) = ron::Deserializer::from_str(&rest[start..]) else { return false };
            if String::deserialize(&mut string).is_err() {
                return false;
            }
            rest = &rest[rest.len() - string.remainder().len()..];
        }
        rest.contains('/')
    }

    /// Where the preset's images are looked for.
    pub fn folder(&self) -> &Path {
        self.file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    pub fn parse(&self) -> Result<Preset, Error> {
        self.refuse_newer_version()?;
        let mut deserializer = ron::Deserializer::from_str_with_options(&self.text, &options())
            .map_err(|error| self.syntax_error(".", &error))?;
        let mut preset = deserialize(&mut deserializer)
            .map_err(|(path, error)| self.syntax_error(&path, &deserializer.span_error(error)))?;
        deserializer
            .end()
            .map_err(|error| self.syntax_error(".", &deserializer.span_error(error)))?;
        preset.name_the_unnamed();
        preset.check(Bounds::ANY).map_err(|problem| self.explain(&problem))?;
        Ok(preset)
    }

    /// A newer file may hold anything, so its version is read on its own first.
    fn refuse_newer_version(&self) -> Result<(), Error> {
        let path = vec!["version".into()];
        let version = locate::find(&self.text, &path)
            .and_then(|rest| Whole::deserialize(&mut ron::Deserializer::from_str(rest).ok()?).ok());
        match version {
            Some(Whole(version)) if version > VERSION => {
                let message = format!(
                    "the preset is version {version}, and this Arcspark reads up to version \
                     {VERSION}; update Arcspark to open it"
                );
                Err(self.explain(&Problem { path, message }))
            }
            _ => Ok(()),
        }
    }

    fn syntax_error(&self, path: &str, error: &ron::error::SpannedError) -> Error {
        let hint = match &error.code {
            ron::Error::NoSuchStructField { expected, found, .. }
            | ron::Error::NoSuchEnumVariant { expected, found, .. } => {
                did_you_mean(found, expected.iter().copied())
            }
            _ => String::new(),
        };
        let path = path.trim_end_matches(['.', '?']);
        let field = if path.is_empty() { String::new() } else { format!("{path}: ") };
        let place = (error.span.start.line, error.span.start.col);
        Error::new(self.file.as_deref(), Some(place), format!("{field}{}{hint}", error.code))
    }

    /// Points at the field, or at the nearest thing around it that the text spells out.
    pub fn explain(&self, problem: &Problem) -> Error {
        let mut depths = (0..=problem.path.len()).rev();
        let rest = depths.find_map(|depth| locate::find(&self.text, &problem.path[..depth]));
        let place =
            rest.map(|rest| locate::place_after(&self.text[..self.text.len() - rest.len()]));
        Error::new(self.file.as_deref(), place, problem.to_string())
    }
}

impl Preset {
    /// Each of an emitter's fields gets a line, so one edit is a one-line diff.
    #[cfg(any(test, feature = "editor"))]
    pub fn to_ron(&self) -> String {
        let layout = ron::ser::PrettyConfig::new().depth_limit(3).new_line("\n");
        let body = options().to_string_pretty(self, layout);
        format!("Effect{}\n", body.expect("a preset is plain data of bounded depth"))
    }
}
