//! Reading and writing RON.

use super::{Error, Preset, VERSION, locate};
use crate::message::{Message, message};
use crate::schema::read::options;
use crate::schema::{Problem, Whole, check, limits, path_text, suggest};
use serde::Deserialize;
use std::io;
use std::path::{Path, PathBuf};

/// Tracking the path through every type would add much to a web page's download. So after a failure,
/// the text up to there is read again without types. That path lacks the names of variants.
#[cfg(all(target_family = "wasm", not(feature = "editor")))]
fn deserialize(
    text: &mut ron::Deserializer<'_>,
    whole: &str,
) -> Result<Preset, (String, ron::Error)> {
    Preset::deserialize(&mut *text).map_err(|error| {
        use ron::Error::{DuplicateStructField, MissingStructField, NoSuchStructField};
        let mut read = &whole[..whole.len() - text.remainder().len()];
        if !matches!(
            error,
            DuplicateStructField { .. } | MissingStructField { .. } | NoSuchStructField { .. }
        ) {
            // It must stop inside the wrong value, and not after it.
            read = read.trim_end_matches(|c| !":,([".contains(c));
        }
        let again = ron::Deserializer::from_str(read);
        let stop = again.ok().and_then(|mut again| {
            serde_path_to_error::deserialize::<_, serde::de::IgnoredAny>(&mut again).err()
        });
        (stop.map(|stop| stop.path().to_string()).unwrap_or_default(), error)
    })
}

/// A failure comes with the path to its field.
#[cfg(any(not(target_family = "wasm"), feature = "editor"))]
fn deserialize(text: &mut ron::Deserializer<'_>, _: &str) -> Result<Preset, (String, ron::Error)> {
    serde_path_to_error::deserialize(text)
        .map_err(|error| (error.path().to_string(), error.into_inner()))
}

/// A preset's text, kept so that a problem found later can still be given its line.
pub struct PresetText {
    file: Option<PathBuf>,
    text: String,
}

impl PresetText {
    /// Reads `file` with `read`, which is told the size limit.
    pub fn read(
        file: &Path,
        read: impl FnOnce(&Path, u64) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Error> {
        let unreadable =
            |error| Error::new(Some(file), None, message!("cannot read it: {}", error));
        Self::new(&read(file, limits::FILE_BYTES).map_err(unreadable)?, Some(file))
    }

    pub fn new(bytes: &[u8], file: Option<&Path>) -> Result<Self, Error> {
        if bytes.len() as u64 > limits::FILE_BYTES {
            let cause = message!("it is larger than the limit of {} MiB", limits::FILE_BYTES >> 20);
            return Err(Error::new(file, None, cause));
        }
        let text = str::from_utf8(bytes).map_err(|error| {
            let place =
                locate::place_after(&String::from_utf8_lossy(&bytes[..error.valid_up_to()]));
            Error::new(file, Some(place), message!("this is not UTF-8 text; save it as UTF-8"))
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
        let mut preset = deserialize(&mut deserializer, &self.text)
            .map_err(|(path, error)| self.syntax_error(&path, &deserializer.span_error(error)))?;
        deserializer
            .end()
            .map_err(|error| self.syntax_error(".", &deserializer.span_error(error)))?;
        preset.name_the_unnamed();
        check(&preset).map_err(|problem| self.explain(&problem))?;
        preset.version = Whole(VERSION);
        Ok(preset)
    }

    /// A newer file may hold anything, so its version is read on its own first.
    fn refuse_newer_version(&self) -> Result<(), Error> {
        let path = vec!["version".into()];
        let version = locate::find(&self.text, &path)
            .and_then(|rest| Whole::deserialize(&mut ron::Deserializer::from_str(rest).ok()?).ok());
        match version {
            Some(Whole(version)) if version > VERSION => {
                let message = message!(
                    "the preset is version {}, and this Arcspark reads up to version \
                     {}; update Arcspark to open it",
                    version,
                    VERSION
                );
                Err(self.explain(&Problem { path, message }))
            }
            _ => Ok(()),
        }
    }

    fn syntax_error(&self, path: &str, error: &ron::error::SpannedError) -> Error {
        let mut cause = Message::verbatim(&error.code);
        if let ron::Error::NoSuchStructField { expected, found, .. }
        | ron::Error::NoSuchEnumVariant { expected, found, .. } = &error.code
        {
            cause = suggest(cause, found, expected.iter().copied());
        }
        let place = (error.span.start.line, error.span.start.col);
        let field = path.trim_end_matches(['.', '?']).to_owned();
        Error::new(self.file.as_deref(), Some(place), cause).in_field(field)
    }

    /// Points at the field, or at the nearest thing around it that the text spells out.
    pub fn explain(&self, problem: &Problem) -> Error {
        let mut depths = (0..=problem.path.len()).rev();
        let rest = depths.find_map(|depth| locate::find(&self.text, &problem.path[..depth]));
        let place =
            rest.map(|rest| locate::place_after(&self.text[..self.text.len() - rest.len()]));
        Error::new(self.file.as_deref(), place, problem.message.clone())
            .in_field(path_text(&problem.path))
    }
}

impl Preset {
    /// The oldest format version that has all that it uses.
    #[cfg(any(test, feature = "editor"))]
    pub fn oldest_version(&self) -> u64 {
        use crate::ballistics::formula;
        let mut version = if formula::reads(self, &formula::is_shot_number) { 3 } else { 1 };
        crate::schema::walk(self, &mut |_, node| {
            let is_new_image = matches!(node.get(), Some(super::Image::Builtin(name)) if super::Image::SINCE_VERSION_2.contains(&name.as_str()));
            version = node.version_needed().max(version).max(if is_new_image { 2 } else { 1 });
        });
        version
    }

    /// Each of an emitter's fields gets a line, so one edit is a one-line diff.
    #[cfg(any(test, feature = "editor"))]
    pub fn to_ron(&self) -> String {
        let layout = ron::ser::PrettyConfig::new().depth_limit(3).new_line("\n");

        let body = options().to_string_pretty(
            &Self { version: Whole(self.oldest_version()), ..self.clone() },
            layout,
        );
        format!("Effect{}\n", body.expect("a preset is plain data of bounded depth"))
    }
}
