//! A scene's tree, with its instanced scenes unfolded, and what each node inherits.

use super::project::{File, Project, Resource};
use super::properties::{Object, Properties, Stored};
use crate::convert::import::engine::{MAX_NESTING, MAX_OBJECTS, Rgba, product};
use crate::convert::import::excerpt;
use crate::convert::import::{Notes, Reader};
use crate::message::{Message, message};
use kurbo::{Affine, Vec2};
use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;
use tscn::{SectionKind, Value};

/// Values in all nodes, and the letters of their paths, once every instance is counted.
const MAX_SIZE: usize = 200 * MAX_OBJECTS;
/// Nodes that are not drawn, and so pass nothing on to their children.
const NOT_ON_THE_CANVAS: [&str; 7] = [
    "Node",
    "CanvasLayer",
    "ParallaxBackground",
    "Viewport",
    "SubViewport",
    "WorldEnvironment",
    "Timer",
];

#[derive(Clone)]
pub struct Node {
    pub name: String,
    /// From the scene's root, whose own is empty. Each name has a `/` before it.
    pub path: String,
    pub object: Object,
    pub transform: Affine,
    pub modulate: Rgba,
    pub is_visible: bool,
    pub z_index: i64,
    /// Among nodes of one z index, the lowest is at the back.
    pub order: usize,
    pub material: Option<Stored>,
    pub is_filtered: bool,
    /// The file holds a material, and this node was made to show it.
    pub is_made_up: bool,
}

impl Node {
    fn new(name: &str, path: String, object: Object, project: &Project<'_>) -> Self {
        Self {
            name: name.to_owned(),
            path,
            object,
            transform: Affine::IDENTITY,
            modulate: [1.0; 4],
            is_visible: true,
            z_index: 0,
            order: 0,
            material: None,
            is_filtered: project.filters_by_default,
            is_made_up: false,
        }
    }

    pub fn is_hidden(&self) -> bool {
        !self.is_visible || self.modulate[3] <= 0.0
    }

    /// Where a `NodePath` property leads.
    pub fn path_at(&self, key: &str) -> Option<String> {
        let Value::Call { args, .. } = &*self.object.values.get(key)?.value else { return None };
        Some(joined(&self.path, args.first()?.as_str()?))
    }

    fn inherit(&mut self, parent: Option<&Self>, own: &Properties<'_>) {
        if let Some(parent) = parent.filter(|one| !NOT_ON_THE_CANVAS.contains(&&*one.object.kind)) {
            self.is_visible = parent.is_visible;
            if !own.flag("top_level") {
                self.transform = parent.transform;
                self.modulate = parent.modulate;
                self.is_filtered = parent.is_filtered;
                self.z_index = if own.flag_or("z_as_relative", true) { parent.z_index } else { 0 };
            }
            self.material.clone_from(&parent.material);
            if own.flag("show_behind_parent") {
                self.order = parent.order - 1;
            }
        }
        self.transform *= own_transform(own);
        self.modulate = product(self.modulate, own.array("modulate", [1.0; 4]));
        self.is_visible &= own.flag_or("visible", true);
        self.z_index += own.choice("z_index");
        if !own.flag("use_parent_material") {
            self.material = own.stored("material").cloned();
        }
        // After "inherit" they take turns, with and without mipmaps.
        if let filter @ 1.. = own.choice("texture_filter") {
            self.is_filtered = filter % 2 == 0;
        }
    }
}

/// A Node2D's, or a Control's without its anchors.
fn own_transform(own: &Properties<'_>) -> Affine {
    if own.has("transform") && own.object.kind.ends_with("2D") {
        return Affine::new(own.array("transform", Affine::IDENTITY.as_coeffs()));
    }
    let corner = |side: &str| {
        own.number(&format!("offset_{side}"), own.number(&format!("margin_{side}"), 0.0))
    };
    let position = own.vector("position", Vec2::new(corner("left"), corner("top")));
    let degrees = own.number("rotation_degrees", own.number("rect_rotation", 0.0));
    let rotation = own.number("rotation", degrees.to_radians());
    let scale = own.vector("scale", own.vector("rect_scale", Vec2::new(1.0, 1.0)));
    let x = Vec2::from_angle(rotation) * scale.x;
    let y = Vec2::from_angle(rotation + own.number("skew", 0.0)).turn_90() * scale.y;
    Affine::new([x.x, x.y, y.x, y.y, position.x, position.y])
}

pub fn joined(base: &str, relative: &str) -> String {
    relative.split('/').fold(base.to_owned(), |mut path, name| {
        match name {
            "" | "." => {}
            ".." => path.truncate(path.rfind('/').unwrap_or(0)),
            name => path.extend(["/", name]),
        }
        path
    })
}

/// Every node, each after its parent.
pub fn nodes(project: &Project<'_>, file: &Rc<File>, notes: &Notes) -> Result<Vec<Node>, Message> {
    if let Some(material) = file.resource() {
        let is_for_particles =
            ["ParticleProcessMaterial", "ParticlesMaterial"].contains(&&*material.kind);
        let name = file.path.file_stem().unwrap_or_default().to_string_lossy();
        let object = Object { kind: "GPUParticles2D".into(), ..material };
        let node = Node { is_made_up: true, ..Node::new(&name, String::new(), object, project) };
        return Ok(is_for_particles.then_some(node).into_iter().collect());
    }
    let mut tree = Tree {
        project,
        notes,
        nodes: Vec::new(),
        places: HashMap::new(),
        open: Vec::new(),
        size: 0,
    };
    tree.add(file, "")?;
    let Tree { mut nodes, places, .. } = tree;
    for place in 0..nodes.len() {
        let (earlier, [node, ..]) = nodes.split_at_mut(place) else { break };
        let parent = places.get(&joined(&node.path, "..")).and_then(|parent| earlier.get(*parent));
        // Only a particle node's own values are worth a note.
        let notes = if node.object.kind.contains("Particles") {
            notes.about(&node.name)
        } else {
            Notes::default()
        };
        node.order = MAX_OBJECTS + 2 * place;
        node.inherit(parent, &node.object.read(project, notes));
    }
    Ok(nodes)
}

struct Tree<'a> {
    project: &'a Project<'a>,
    notes: &'a Notes,
    nodes: Vec<Node>,
    places: HashMap<String, usize>,
    /// The scenes that are being unfolded, outermost first.
    open: Vec<PathBuf>,
    size: usize,
}

impl Tree<'_> {
    /// Adds a scene with its root at `root`. A node that is there already takes the new values.
    fn add(&mut self, file: &Rc<File>, root: &str) -> Result<(), Message> {
        self.open.push(file.path.clone());
        for section in file.sections.iter().filter(|section| section.kind == SectionKind::Node) {
            let name = section.text("name").filter(|name| !name.is_empty()).unwrap_or("Node");
            let path = section
                .text("parent")
                .map_or(root.to_owned(), |parent| joined(&joined(root, parent), name));
            let mut object = file.object(section);
            self.size += MAX_SIZE / MAX_OBJECTS / 2 + path.len() + 10 * object.values.len();
            if self.nodes.len() >= MAX_OBJECTS || self.size > MAX_SIZE {
                return Err(message!("it holds more than the limit of {} objects", MAX_OBJECTS));
            }
            if let Some(value) = section.fields.get("instance") {
                match self.instanced(&Stored { file: file.clone(), value: value.clone() }) {
                    Ok(scene) => self.add(&scene, &path)?,
                    Err(cause) => self.notes.left_out(excerpt(name), cause),
                }
            }
            if let Some(node) = self.places.get(&path).map(|place| &mut self.nodes[*place]) {
                node.object.values.append(&mut object.values);
                name.clone_into(&mut node.name);
            } else {
                self.places.insert(path.clone(), self.nodes.len());
                self.nodes.push(Node::new(name, path, object, self.project));
            }
        }
        self.open.pop();
        Ok(())
    }

    fn instanced(&self, reference: &Stored) -> Result<Rc<File>, Message> {
        let Resource::File(file) = self.project.follow(reference)? else {
            return Err(message!("it names no resource in the file"));
        };
        let scene = self.project.open(&file)?;
        if self.open.contains(&scene.path) {
            Err(message!("it contains itself"))
        } else if self.open.len() >= MAX_NESTING {
            Err(message!("it nests past the limit of {} levels", MAX_NESTING))
        } else {
            Ok(scene)
        }
    }
}
