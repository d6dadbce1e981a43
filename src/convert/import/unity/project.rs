//! A Unity project's assets. Each is named by the GUID in the `.meta` file beside it.

use super::yaml::Yaml;
use crate::convert::import::engine::{Art, TextReader, search};
use crate::convert::import::excerpt;
use crate::files::{Files, folder_of, has_extension};
use crate::message::{Message, message};
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// The id of a texture's first sprite. In old projects, each further one has 2 more.
const FIRST_SPRITE: i64 = 21_300_000;

/// A picture as Unity imports it.
#[derive(Clone)]
pub struct Texture {
    pub art: Art,
    pub is_unfiltered: bool,
    settings: Rc<Yaml>,
}

impl Texture {
    pub fn built_in(art: Art) -> Self {
        Self { art, is_unfiltered: false, settings: Rc::default() }
    }

    /// The whole texture, unless it is cut into sprites.
    pub fn sprite(&self, id: i64) -> Art {
        let settings = &self.settings;
        let old_name = settings.get("fileIDToRecycleName").get(&id.to_string()).text();
        let has_id = |entry: &&Yaml| entry.get("first").get("213").parsed() == Some(id);
        let listed = settings.get("internalIDToNameTable").items().iter().find(has_id);
        let name = old_name.or_else(|| listed?.get("second").text());
        let is_it = |sprite: &&Yaml| {
            sprite.get("internalID").parsed() == Some(id)
                || name.is_some() && sprite.get("name").text() == name
        };
        let all = settings.get("spriteSheet").get("sprites").items();
        let by_place = || all.get(usize::try_from(id.checked_sub(FIRST_SPRITE)? / 2).ok()?);
        let is_cut = settings.get("spriteMode").parsed() == Some(2);
        let Some(sprite) = all.iter().find(is_it).or_else(by_place).filter(|_| is_cut) else {
            return self.art.clone();
        };
        let [x, y, width, height] = ["x", "y", "width", "height"]
            .map(|key| sprite.get("rect").get(key).parsed().unwrap_or(0.0));
        self.art.cropped([x, self.art.size[1] - y - height, width, height])
    }
}

/// Some folders, and the `.meta` files in them by GUID, once one has been looked for.
struct Place(Vec<PathBuf>, OnceCell<HashMap<String, PathBuf>>);

pub struct Project<'a> {
    files: &'a dyn Files,
    /// The project's own files, and then those of its packages, which are many.
    places: Vec<Place>,
    reader: TextReader,
    texts: RefCell<HashMap<String, Result<Rc<str>, Message>>>,
    textures: RefCell<HashMap<String, Result<Texture, Message>>>,
}

impl<'a> Project<'a> {
    /// Outside any `Assets` folder, the file's own folder is searched.
    pub fn around(files: &'a dyn Files, file: &Path) -> Self {
        let folder = files.resolve(folder_of(file));
        let is_top = |one: &&Path| one.ends_with("Assets") || one.ends_with("Packages");
        let tops: Vec<&Path> = folder.ancestors().filter(is_top).filter_map(Path::parent).collect();
        let has_settings = |top: &&&Path| files.is_folder(&top.join("ProjectSettings"));
        let folders = match tops.iter().find(has_settings).or(tops.last()) {
            Some(top) => vec![
                vec![top.join("Assets"), top.join("Packages")],
                vec![top.join("Library/PackageCache")],
            ],
            None => vec![vec![folder.clone()]],
        };
        Self {
            files,
            places: folders.into_iter().map(|folders| Place(folders, OnceCell::new())).collect(),
            reader: TextReader::default(),
            texts: RefCell::default(),
            textures: RefCell::default(),
        }
    }

    pub fn locate(&self, guid: &str) -> Result<PathBuf, Message> {
        let is_meta = |file: &Path| has_extension(file, &["meta"]);
        let meta = self.places.iter().find_map(|Place(folders, metas)| {
            metas.get_or_init(|| search::index(self.files, folders, is_meta, "guid: ")).get(guid)
        });
        meta.map(|meta| meta.with_extension(""))
            .ok_or_else(|| message!("{} is not found", format!("GUID {}", excerpt(guid))))
    }

    pub fn text(&self, guid: &str) -> Result<Rc<str>, Message> {
        let read = || {
            let file = self.locate(guid)?;
            self.reader
                .read(self.files, &file)
                .map(Rc::from)
                .map_err(|cause| cause.about(name_of(&file)))
        };
        self.texts.borrow_mut().entry(guid.to_owned()).or_insert_with(read).clone()
    }

    pub fn texture(&self, guid: &str) -> Result<Texture, Message> {
        self.textures
            .borrow_mut()
            .entry(guid.to_owned())
            .or_insert_with(|| self.import(guid))
            .clone()
    }

    fn import(&self, guid: &str) -> Result<Texture, Message> {
        let file = self.locate(guid)?;
        let mut art = Art::open(self.files, &file).map_err(|cause| cause.about(name_of(&file)))?;
        let meta = self.reader.read(self.files, &file.with_added_extension("meta"));
        let settings = meta
            .and_then(|text| Yaml::parse(&text, 0))
            .unwrap_or_default()
            .get("TextureImporter")
            .clone();
        let alpha_source = settings.get("alphaUsage").parsed::<u8>();
        if alpha_source
            .map_or(settings.get("grayScaleToAlpha").parsed() == Some(1), |source| source == 2)
        {
            art = art.recolored(|[r, g, b, _]| {
                [r, g, b, ((u16::from(r) + u16::from(g) + u16::from(b)) / 3) as u8]
            });
        } else if alpha_source == Some(0) {
            art = art.recolored(|[r, g, b, _]| [r, g, b, 255]);
        }
        let is_unfiltered = settings.get("textureSettings").get("filterMode").parsed() == Some(0);
        Ok(Texture { art, is_unfiltered, settings: settings.into() })
    }
}

pub fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().display().to_string()
}
