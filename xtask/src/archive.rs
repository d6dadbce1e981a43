//! Packs a folder as this system's users expect.

use anyhow::{Context, Result};
use flate2::{Compression, write::GzEncoder};
use std::fs::File;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;
use zip::{ZipWriter, write::SimpleFileOptions};

/// The archive has the folder's name, and the folder itself is at its top.
pub fn write(folder: &Path, into: &Path) -> Result<PathBuf> {
    let name = folder.file_name().context("the folder has no name")?.to_string_lossy();
    let ending = if cfg!(windows) { "zip" } else { "tar.gz" };
    let path = into.join(format!("{name}.{ending}"));
    let file = File::create(&path).with_context(|| format!("cannot write {}", path.display()))?;
    if cfg!(windows) {
        write_zip(folder, &name, file)?;
    } else {
        write_tar(folder, &name, file)?;
    }
    Ok(path)
}

fn write_tar(folder: &Path, name: &str, file: File) -> Result<()> {
    let mut tar = tar::Builder::new(GzEncoder::new(file, Compression::default()));
    tar.append_dir_all(name, folder)?;
    tar.into_inner()?.finish()?;
    Ok(())
}

fn write_zip(folder: &Path, name: &str, file: File) -> Result<()> {
    let mut zip = ZipWriter::new(file);
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let inside = Path::new(name).join(entry.path().strip_prefix(folder)?);
            zip.start_file_from_path(inside, SimpleFileOptions::default())?;
            std::io::copy(&mut File::open(entry.path())?, &mut zip)?;
        }
    }
    zip.finish()?;
    Ok(())
}

#[test]
fn a_zip_has_its_folder_at_the_top() -> Result<()> {
    let sh = xshell::Shell::new()?;
    let scratch = sh.create_temp_dir()?;
    let path = scratch.path().join("packed.zip");
    sh.write_file(scratch.path().join("game-1.0/docs/a.txt"), "hello")?;
    write_zip(&scratch.path().join("game-1.0"), "game-1.0", File::create(&path)?)?;
    let mut zip = zip::ZipArchive::new(File::open(path)?)?;
    assert_eq!(zip.len(), 1);
    assert_eq!(std::io::read_to_string(zip.by_name("game-1.0/docs/a.txt")?)?, "hello");
    Ok(())
}
