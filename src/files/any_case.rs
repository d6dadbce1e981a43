//! Names as Windows and macOS read them, where letter case makes no difference.

use super::Files;
use std::path::{Component, Path, PathBuf};

/// The file or folder that `path` names if letter case is ignored in every part of it. A part that
/// is there exactly as it is written wins over its other spellings.
pub fn find_in_any_case(files: &dyn Files, path: &Path) -> Option<PathBuf> {
    if files.exists(path) {
        return Some(path.to_owned());
    }
    let folded = |name: &std::ffi::OsStr| name.to_string_lossy().to_lowercase();
    path.components().try_fold(PathBuf::new(), |folder, part| {
        let exact = folder.join(part);
        let Component::Normal(name) = part else { return Some(exact) };
        if files.exists(&exact) {
            return Some(exact);
        }
        let wanted = folded(name);
        let entries = files.list(super::folder_of(&exact)).ok()?;
        let mut names = entries.iter().filter_map(|entry| entry.file_name());
        names.find(|other| folded(other) == wanted).map(|other| folder.join(other))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Disk;
    use std::fs;

    #[test]
    fn a_file_is_found_whatever_the_case_of_its_folders_and_its_name() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir_all(root.path().join("Art/Été")).unwrap();
        fs::write(root.path().join("Art/Été/Spark.PNG"), "spark").unwrap();
        let read = |name: &str| {
            let found = find_in_any_case(&Disk, &root.path().join(name))?;
            Some(fs::read_to_string(found).unwrap())
        };
        for name in ["Art/Été/Spark.PNG", "art/éTÉ/spark.png", "ART/../art/./été/SPARK.png"] {
            assert_eq!(read(name).as_deref(), Some("spark"), "{name}");
        }
        for name in ["art/été/sparks.png", "arts/été/spark.png", "art/été/spark.png/more"] {
            assert_eq!(read(name), None, "{name}");
        }
    }
}
