//! A Godot project's files, and the resources in them.

use super::properties::{Object, Stored};
use crate::convert::import::engine::{Art, TextReader, search};
use crate::convert::import::reader::number_in;
use crate::files::{Files, find_in_any_case, folder_of, has_extension};
use crate::message::{Message, message};
use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use tscn::{Document, SectionKind, Value};

const SETTINGS: &str = "project.godot";

/// A `[node]`, a `[sub_resource]` or the like.
pub struct Section {
    pub kind: SectionKind,
    pub fields: BTreeMap<String, Rc<Value>>,
    values: Vec<(String, Rc<Value>)>,
}

impl Section {
    pub fn text(&self, field: &str) -> Option<&str> {
        self.fields.get(field)?.as_str()
    }
}

/// A `.tscn` or a `.tres`.
pub struct File {
    pub path: PathBuf,
    pub is_godot_3: bool,
    pub sections: Vec<Section>,
    /// The places of sections that have an id.
    places: HashMap<(SectionKind, String), usize>,
}

impl File {
    pub fn object(self: &Rc<Self>, section: &Section) -> Object {
        let stored = |(key, value): &(String, Rc<Value>)| {
            (key.clone(), Stored { file: self.clone(), value: value.clone() })
        };
        let named = if section.kind == SectionKind::Resource { &self.sections[0] } else { section };
        let kind = named.text("type").unwrap_or_default().to_owned();
        Object {
            kind,
            is_godot_3: self.is_godot_3,
            values: section.values.iter().map(stored).collect(),
        }
    }

    /// What a `.tres` holds.
    pub fn resource(self: &Rc<Self>) -> Option<Object> {
        let main = self.sections.iter().find(|section| section.kind == SectionKind::Resource);
        main.map(|section| self.object(section))
    }
}

/// Godot 3 numbers its resources, and Godot 4 names them.
fn id_of(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or_else(|| Some(value.as_num()?.to_string()))
}

pub enum Resource {
    Object(Object),
    /// A picture, a scene or anything else that is no text resource.
    File(PathBuf),
}

pub struct Project<'a> {
    pub files: &'a dyn Files,
    /// Where `res://` starts, if the project's settings were found.
    root: Option<PathBuf>,
    reader: TextReader,
    parsed: RefCell<HashMap<PathBuf, Result<Rc<File>, Message>>>,
    pictures: RefCell<HashMap<PathBuf, Result<Art, Message>>>,
    uids: OnceCell<HashMap<String, PathBuf>>,
    imported: OnceCell<HashMap<String, PathBuf>>,
    pub filters_by_default: bool,
    /// The Forward+ and Mobile renderers turn a process material's `color` to linear light, and
    /// draw it so unless 2D is in HDR.
    pub darkens_colors: bool,
}

impl<'a> Project<'a> {
    pub fn around(files: &'a dyn Files, file: &Path) -> Self {
        let folder = files.resolve(folder_of(file));
        let reader = TextReader::default();
        let root = folder.ancestors().find(|one| files.is_file(&one.join(SETTINGS)));
        let settings =
            root.and_then(|root| reader.read(files, &root.join(SETTINGS)).ok()).unwrap_or_default();
        let says = |words: [&str; 2]| words.iter().any(|word| settings.contains(word));
        // Nearest is 0, or 3 with mipmaps.
        let is_nearest = |line: &str| {
            matches!(
                line.trim().strip_prefix("textures/canvas_textures/default_texture_filter="),
                Some("0" | "3")
            )
        };
        Self {
            files,
            root: root.map(Path::to_owned),
            reader,
            parsed: RefCell::default(),
            pictures: RefCell::default(),
            uids: OnceCell::new(),
            imported: OnceCell::new(),
            filters_by_default: !settings.lines().any(is_nearest),
            darkens_colors: says(["\"Forward Plus\"", "\"Mobile\""])
                && !says(["hdr_2d=true", "rendering_method=\"gl_compatibility\""]),
        }
    }

    pub fn parse(&self, file: &Path, text: &str) -> Result<Rc<File>, Message> {
        let document = Document::parse(text).map_err(|error| {
            message!("this is not a Godot scene or resource: {}", error.to_string())
        })?;
        let convert = |section: tscn::Section| Section {
            kind: section.kind,
            fields: section.fields.into_iter().map(|one| (one.name, one.value.into())).collect(),
            values: section.props.into_iter().map(|one| (one.key, one.value.into())).collect(),
        };
        let sections: Vec<Section> = document.sections.into_iter().map(convert).collect();
        let format = sections.first().and_then(|header| header.fields.get("format")?.as_num());
        let place = |(place, section): (usize, &Section)| {
            Some(((section.kind, id_of(section.fields.get("id")?)?), place))
        };
        let places = sections.iter().enumerate().filter_map(place).collect();
        let is_godot_3 = format.is_some_and(|format| format < 3.0);
        Ok(Rc::new(File { path: self.files.resolve(file), is_godot_3, sections, places }))
    }

    pub fn open(&self, file: &Path) -> Result<Rc<File>, Message> {
        let open = || {
            if has_extension(file, &["scn", "res"]) {
                return Err(message!("it is binary; save it as text"));
            }
            self.parse(file, &self.reader.read(self.files, file)?)
        };
        self.parsed.borrow_mut().entry(file.to_owned()).or_insert_with(open).clone()
    }

    pub fn picture(&self, file: &Path) -> Result<Art, Message> {
        let open = || Art::open(self.files, file);
        self.pictures.borrow_mut().entry(file.to_owned()).or_insert_with(open).clone()
    }

    /// In pixels, as Godot imports it.
    pub fn size_of_svg(&self, file: &Path) -> Option<[f64; 2]> {
        /// The XML parser recurses, so it gets only the first tag.
        const START: &str = "<svg";
        let text =
            has_extension(file, &["svg"]).then(|| self.reader.read(self.files, file).ok())??;
        let attributes = text.split_once(START)?.1.split_once('>')?.0.trim_end_matches('/');
        let tag = format!("{START}{attributes}/>");
        let document = roxmltree::Document::parse(&tag).ok()?;
        let attribute = |name| document.root_element().attribute(name).unwrap_or_default();
        let settings =
            self.reader.read(self.files, &file.with_added_extension("import")).unwrap_or_default();
        let scale = settings.lines().find_map(|line| number_in(line.strip_prefix("svg/scale=")?));
        let side = |name, place_in_view: usize| {
            let from_view =
                || number_in(attribute("viewBox").split_whitespace().nth(place_in_view)?);
            let side = number_in(attribute(name).trim_end_matches("px")).or_else(from_view)?;
            Some(side * scale.unwrap_or(1.0)).filter(|side| *side >= 1.0)
        };
        Some([side("width", 2)?, side("height", 3)?])
    }

    /// Godot 3 keeps this with the picture, and Godot 4 with the node.
    pub fn is_imported_unfiltered(&self, picture: &Path) -> bool {
        let settings = self.reader.read(self.files, &picture.with_added_extension("import"));
        settings.is_ok_and(|text| text.contains("flags/filter=false"))
    }

    /// What a `SubResource(…)` or an `ExtResource(…)` stands for.
    pub fn follow(&self, Stored { file, value }: &Stored) -> Result<Resource, Message> {
        let section = match &**value {
            Value::Call { name, args } => {
                let is_inside = name == "SubResource";
                let kind =
                    if is_inside { SectionKind::SubResource } else { SectionKind::ExtResource };
                args.first().and_then(|id| file.places.get(&(kind, id_of(id)?)))
            }
            _ => None,
        };
        let section =
            &file.sections[*section.ok_or(message!("it names no resource in the file"))?];
        if section.kind == SectionKind::SubResource {
            return Ok(Resource::Object(file.object(section)));
        }
        let name = section.text("path").unwrap_or_default();
        let found = self.locate(name, section.text("uid"), &file.path);
        let found = found.ok_or_else(|| message!("{} is not found", name))?;
        if !has_extension(&found, &["tres", "res"]) {
            return Ok(Resource::File(found));
        }
        let inside = self.open(&found).map_err(|cause| cause.about(name))?.resource();
        inside
            .map(Resource::Object)
            .ok_or_else(|| message!("it names no resource in the file").about(name))
    }

    fn locate(&self, name: &str, uid: Option<&str>, from: &Path) -> Option<PathBuf> {
        let folder = folder_of(from);
        let existing = |path: PathBuf| {
            find_in_any_case(self.files, &path).filter(|path| self.files.is_file(path))
        };
        let by_path = match (name.strip_prefix("res://"), &self.root) {
            (Some(inside), Some(root)) => existing(root.join(inside)),
            // A scene that was copied out of its project.
            (Some(inside), None) => folder.ancestors().find_map(|root| existing(root.join(inside))),
            (None, _) => existing(folder.join(name)),
        };
        let by_uid = || self.uids().get(uid.unwrap_or(name).strip_prefix("uid://")?).cloned();
        let moved = || {
            by_uid().map(|file| {
                if has_extension(&file, &["import"]) { file.with_extension("") } else { file }
            })
        };
        by_path.or_else(moved).or_else(|| existing(folder.join(Path::new(name).file_name()?)))
    }

    /// The PNG that the editor made a file like `res://.godot/imported/dot.png-HASH.ctex` from.
    pub fn source_of(&self, imported: &str) -> Option<PathBuf> {
        const BEFORE_HASH: &str = ".png-";
        let is_settings = |file: &Path| has_extension(file, &["import"]);
        let index = || search::index(self.files, self.root.as_slice(), is_settings, BEFORE_HASH);
        let hash = imported.split_once(BEFORE_HASH)?.1.split('.').next()?;
        Some(self.imported.get_or_init(index).get(hash)?.with_extension(""))
    }

    fn uids(&self) -> &HashMap<String, PathBuf> {
        let has_uid = |file: &Path| has_extension(file, &["import", "tres", "tscn"]);
        self.uids.get_or_init(|| {
            search::index(self.files, self.root.as_slice(), has_uid, "uid=\"uid://")
        })
    }
}
