//! `arcspark import`.

use super::writing::Writing;
use super::{Failure, make_folder, names_a_folder};
use crate::convert::{self, ImportOptions, Imported, YAxis};
use crate::files::{Disk, Files, Folder, disk, folder_of};
use crate::message::message;
use crate::schema::Problem;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

/// Convert another tool's effect to a preset, with its textures beside it
#[derive(clap::Args)]
pub struct Import {
    /// Godot's .tscn or .tres, Unity's .prefab or .unity, Cocos Creator's .prefab, PixiJS's .json,
    /// a .plist or .pex, BulletML's .xml, RPG Maker's plugins.js, or bevy_enoki's .particle.ron
    file: PathBuf,
    /// The preset to write, or a folder to write one or several into
    #[arg(short, long, value_name = "OUT", required_unless_present = "list")]
    output: Option<PathBuf>,
    /// Print the numbers and names of the file's effects, and write nothing
    #[arg(long, conflicts_with = "output")]
    list: bool,
    /// Take this effect alone, by its number or its name; may be repeated
    #[arg(long, value_name = "EFFECT")]
    only: Vec<String>,
    /// Which way y points in a .pex or .plist, if the guess is wrong
    #[arg(long)]
    y_axis: Option<YAxis>,
    /// How many pixels one of Unity's units is [default: 100]
    #[arg(long, value_name = "PIXELS", value_parser = pixels_per_unit)]
    pixels_per_unit: Option<f64>,
    /// BulletML's difficulty, from 0 to 1 [default: 0.5]
    #[arg(long, value_parser = rank)]
    rank: Option<f64>,
    #[command(flatten)]
    writing: Writing,
}

fn pixels_per_unit(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|pixels| (0.001..=100_000.0).contains(pixels));
    number.ok_or("expected a number from 0.001 to 100000")
}

fn rank(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|rank| (0.0..=1.0).contains(rank))
        .ok_or("expected a number from 0 to 1")
}

impl Import {
    pub(super) fn run(self) -> Result<(), Failure> {
        let options = ImportOptions {
            y_axis: self.y_axis,
            pixels_per_unit: self.pixels_per_unit,
            rank: self.rank,
        };
        let all = convert::import(&disk(), &self.file, options)?;
        let chosen = self.choose(&all)?;
        let Some(output) = &self.output else {
            let list = |&place: &usize| writeln!(stdout(), "{}\t{}", place + 1, all[place].name);
            return Ok(chosen.iter().try_for_each(list)?);
        };
        let is_preset = output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"));
        let is_one_file = is_preset && !names_a_folder(output);
        if is_one_file && chosen.len() > 1 {
            return Err(Failure::Usage(format!(
                "{} holds {} effects: give a folder as the output, or choose one with --list and \
                 --only",
                self.file.display(),
                chosen.len()
            )));
        }
        let folder = if is_one_file { folder_of(output) } else { output };
        let file_of = |&place: &usize| {
            if is_one_file {
                output.clone()
            } else {
                folder.join(format!("{}.ron", all[place].name))
            }
        };
        let files: Vec<PathBuf> = chosen.iter().map(file_of).collect();
        if files.iter().any(|file| Disk.is_same_file(file, &self.file)) {
            return Err(Failure::Usage("the output would overwrite the source".into()));
        }
        let effects = chosen.iter().map(|&place| &all[place]);
        let effects: Vec<(&Imported, &Path)> = effects.zip(files.iter().map(Path::new)).collect();
        make_folder(folder)?;
        let outputs = convert::unpack(&effects, &Folder { files: disk(), path: folder.to_owned() })
            .made_from([self.file.clone()]);
        let differs = |(file, new): &&(PathBuf, Vec<u8>)| {
            Disk.status(file).is_some_and(|old| old.size > 0)
                && Disk.read(file, new.len() as u64).is_ok_and(|old| old != *new)
        };
        let replaced: Vec<_> = outputs.files.iter().filter(differs).collect();
        self.writing.write(&outputs)?;
        for (file, _) in replaced.iter() {
            eprintln!("warning: {}: it replaced a different preset", file.display())
        }
        for (effect, file) in effects {
            for note in &effect.notes {
                eprintln!("warning: {}: {note}", file.display());
            }
            writeln!(stdout(), "{}", file.display())?;
        }
        Ok(())
    }

    /// Places in `all`, in order.
    fn choose(&self, all: &[Imported]) -> Result<Vec<usize>, Failure> {
        let is_meant = |wanted: &String, place: usize| {
            let Imported { name, preset, .. } = &all[place];
            wanted.parse() == Ok(place + 1) || wanted == name || *wanted == preset.name
        };
        let is_unknown = |wanted: &&String| !(0..all.len()).any(|place| is_meant(wanted, place));
        if let Some(wanted) = self.only.iter().find(is_unknown) {
            let names = all.iter().map(|effect| effect.name.as_str());
            let problem = Problem::unknown(message!("effect"), wanted, names);
            return Err(Failure::Usage(format!("{}: {problem}", self.file.display())));
        }
        let is_chosen = |place: &usize| {
            self.only.is_empty() || self.only.iter().any(|wanted| is_meant(wanted, *place))
        };
        Ok((0..all.len()).filter(is_chosen).collect())
    }
}
