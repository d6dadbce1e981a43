//! The textures. A config names them as the game's page loads them, or not at all.

use super::atlas::Atlas;
use super::config::Config;
use super::json::Json;
use crate::convert::import::Reader;
use crate::convert::import::reader::ITSELF;
use crate::convert::import::tree::text_of;
use crate::convert::import::{Draft, excerpt, read_json};
use crate::convert::picture::Picture;
use crate::effect::{FirstFrame, Flipbook, unused_name};
use crate::files::Folder;
use crate::message::{Message, message, quoted};
use crate::schema::Whole;
use base64::prelude::{BASE64_STANDARD, Engine};
use std::cell::OnceCell;
use std::collections::HashMap;
use std::iter::{once, repeat_n};

/// The width of the editor's usual texture.
const STAND_IN_WIDTH: f64 = 44.0;
const MAX_FRAMES: usize = 256;
/// A page is seldom more folders than this above its configs.
const FOLDERS_UP: usize = 3;
/// Where a picture that is not at its address is looked for.
const NEARBY: [&str; 11] = [
    "",
    "images/",
    "img/",
    "assets/",
    "sprites/",
    "textures/",
    "../images/",
    "../img/",
    "../assets/",
    "../sprites/",
    "../textures/",
];

/// The textures that one particle picks from, or plays.
#[derive(Clone, Default)]
pub struct TextureSet {
    /// Empty in the old form.
    names: Vec<String>,
    /// Particles take the textures in turn, not at random.
    pub is_ordered: bool,
    animation: Option<Animation>,
}

#[derive(Clone, Copy)]
enum Animation {
    OverLife,
    Timed { fps: f64, loops: bool },
}

impl TextureSet {
    /// Each item is a name, or a `texture` with a `count`.
    pub fn still(items: &[Json<'_>], is_ordered: bool) -> Self {
        let names_in = |item: &Json<'_>| match !item.value["texture"].is_null() {
            true => {
                repeat_n(item.get("texture").string(), item.number("count", 1.0).max(1.0) as usize)
            }
            false => repeat_n(item.string(), 1),
        };
        let mut names: Vec<String> = items.iter().flat_map(names_in).take(MAX_FRAMES + 1).collect();
        if names.len() > MAX_FRAMES {
            names.pop();
            items[0].notes().add(message!(
                "{}: only the first {} are used",
                items[0].path,
                MAX_FRAMES
            ));
        }
        Self { names, is_ordered, animation: None }
    }

    pub fn animated(json: &Json<'_>) -> Self {
        let rate = json.get("framerate");
        let loops = json.flag("loop");
        let animation =
            match if rate.value == "matchLife" { -1.0 } else { rate.number(ITSELF, 0.0) } {
                ..0.0 => Animation::OverLife,
                0.0 => Animation::Timed { fps: 60.0, loops },
                fps => Animation::Timed { fps, loops },
            };
        Self { animation: Some(animation), ..Self::still(&json.get("textures").items(), false) }
    }
}

/// The pictures around a file, each read once.
pub struct Pictures {
    folder: Folder,
    /// The file's name, without its ending.
    stem: String,
    read: HashMap<String, Result<Picture, Message>>,
    /// They are listed when a name is first no file's.
    atlases: OnceCell<Vec<Atlas>>,
}

impl Pictures {
    pub fn near(folder: &Folder, stem: &str) -> Self {
        Self {
            folder: folder.clone(),
            stem: stem.into(),
            read: HashMap::new(),
            atlases: OnceCell::new(),
        }
    }

    fn get(&mut self, name: &str) -> Result<Picture, Message> {
        if !self.read.contains_key(name) {
            self.read.insert(name.into(), self.load(name));
        }
        self.read[name].clone()
    }

    fn load(&self, name: &str) -> Result<Picture, Message> {
        if let Some((_, data)) = name.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
            let bytes = BASE64_STANDARD.decode(data);
            let bytes = bytes.map_err(|error| message!("its Base64 is damaged ({})", error));
            return bytes
                .and_then(Picture::new)
                .map_err(|cause| message!("cannot read the embedded texture: {}", cause));
        }
        if let Some(path) = self.find(name) {
            return self.folder.assets().decode(&path, Picture::new).map_err(|fault| fault.message);
        }
        let inside = |near| Atlas::all_in(&self.folder.at(self.folder.path.join(near)));
        let atlases = self.atlases.get_or_init(|| NEARBY.into_iter().flat_map(inside).collect());
        let frame = atlases.iter().find_map(|atlas| atlas.frame(name));
        frame.ok_or_else(|| message!("the texture {} is not found", quoted(excerpt(name))))?
    }

    /// A name is an address from the page, or the key that the game loaded a picture under.
    fn find(&self, name: &str) -> Option<String> {
        let address = name.split(['?', '#']).next()?.replace('\\', "/");
        let (address, bare) = (address.trim_start_matches('/'), address.rsplit('/').next()?);
        let Folder { files, path: here } = &self.folder;
        // Further up, a bare name could be any file, unless a page lies beside it.
        let is_page = |folder: &String| {
            address != bare || files.is_file(&here.join(folder).join("index.html"))
        };
        let above = (1..=FOLDERS_UP).map(|up| "../".repeat(up)).filter(is_page);
        let from_pages = once(String::new()).chain(above).map(|folder| folder + address);
        let nearby = NEARBY.map(|folder| format!("{folder}{bare}"));
        let places = from_pages.chain(nearby).flat_map(|path| [format!("{path}.png"), path]);
        places
            .map(|path| self.folder.spelling_of(&path))
            .find(|path| files.is_file(&here.join(path)))
    }

    /// What the editor's own `config.json` lists for this file.
    fn listed(&self) -> Option<Vec<String>> {
        let Folder { files, path } = &self.folder;
        let index = read_json(&**files, &path.join("config.json"))?;
        let entry = index["emitters"].as_array()?.iter().find(|entry| entry["id"] == *self.stem)?;
        let address = |key| text_of(index["images"].get(text_of(key)).unwrap_or(key));
        Some(entry["images"].as_array()?.iter().take(MAX_FRAMES).map(address).collect())
    }

    /// For a config that names no texture.
    fn guess(&self, effect: &mut Draft) -> Vec<String> {
        self.listed().filter(|names| !names.is_empty()).unwrap_or_else(|| {
            let found = [&self.stem, "particle"]
                .into_iter()
                .find_map(|stem| self.find(&format!("{stem}.png")));
            effect.notes.add(match &found {
                Some(name) => message!("it names no texture, so {} is a guess", quoted(name)),
                None => message!(
                    "it names no texture, so the glow stands in; put the picture beside it as {}",
                    quoted(format!("{}.png", self.stem))
                ),
            });
            found.into_iter().collect()
        })
    }
}

/// Gives the emitter its image, and returns the width in pixels that a scale of 1 has.
pub fn set_image(config: &Config, pictures: &mut Pictures, effect: &mut Draft) -> f64 {
    let set = &config.texture_sets[0];
    let names = if set.names.is_empty() { pictures.guess(effect) } else { set.names.clone() };
    let mut frames = Vec::new();
    let mut causes = Vec::new();
    for name in &names {
        match pictures.get(name) {
            Ok(picture) => frames.push(picture),
            Err(cause) => causes.push(cause),
        }
    }
    for cause in causes {
        if frames.is_empty() {
            effect.notes.glow_stands_in(cause);
        } else {
            effect.notes.add(cause);
        }
    }
    let Some(last) = frames.last().cloned() else { return STAND_IN_WIDTH };
    let file = names[0].rsplit('/').next().filter(|_| !names[0].starts_with("data:"));
    let stem =
        excerpt(file.map_or("texture", |file| file.rsplit_once('.').map_or(file, |parts| parts.0)));
    let is_taken = |stem: &str| effect.preset.files.keys().any(|file| file.starts_with(stem));
    // Variants of one config often have the same set, but two animations can begin alike.
    let stem = if set.animation.is_some() { unused_name(&stem, is_taken) } else { stem };
    if frames.len() == 1 {
        let width = last.size[0];
        effect.set_texture(&stem, last);
        return width.into();
    }

    let (fps, first) = match set.animation {
        Some(Animation::OverLife) => (None, FirstFrame::First),
        Some(Animation::Timed { fps, loops }) => {
            // Our flipbooks always loop, so the last frame is repeated to the end of the life.
            let needed = if loops { 0 } else { (fps * config.lifetime.1).ceil() as usize };
            if needed > MAX_FRAMES {
                effect
                    .notes
                    .add(message!("the animation starts again after {} frames", MAX_FRAMES));
            }
            frames.resize(needed.clamp(frames.len(), MAX_FRAMES), last.clone());
            (Some(fps), FirstFrame::First)
        }
        None if set.is_ordered => (Some(0.0), FirstFrame::Index),
        None => (Some(0.0), FirstFrame::Random),
    };
    match Picture::sheet(&frames) {
        Ok((sheet, grid)) => {
            let width = sheet.size[0] / grid[0];
            let [columns, rows] = grid.map(|count| Whole(count.into()));
            let count =
                Some(Whole(frames.len() as u64)).filter(|count| count.0 < columns.0 * rows.0);
            effect.set_texture(&format!("{stem}-sheet"), sheet);
            effect.emitter().sprite.flipbook =
                Some(Flipbook { columns, rows, frames: count, fps, first, ..Flipbook::default() });
            width.into()
        }
        Err(cause) => {
            effect.notes.add(message!("{}; only the first texture is used", cause));
            effect.set_texture(&stem, frames[0].clone());
            frames[0].size[0].into()
        }
    }
}
