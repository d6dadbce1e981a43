//! A file's objects with its prefab instances unfolded, and the particle systems among them.
//!
//! An object of an instance is known by its id in the prefab XOR the instance's id. Unity's own
//! overrides name the objects of nested prefabs in the same way.

use super::fields::Fields;
use super::project::Project;
use super::space::{Basis, Transform, Vec3};
use super::yaml::{Document, Yaml, documents};
use crate::convert::import::engine::{MAX_NESTING, MAX_OBJECTS};
use crate::convert::import::{Notes, Reader};
use crate::files::has_extension;
use crate::message::{Message, message};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

const GAME_OBJECT: u32 = 1;
const TRANSFORMS: [u32; 2] = [4, 224];
const SYSTEM: u32 = 198;
const RENDERER: u32 = 199;
const INSTANCE: u32 = 1001;

const MAX_SYSTEMS: usize = 1024;
/// In the objects that overrides have changed, and so copied.
const MAX_COPIED_VALUES: usize = 10_000_000;
const MAX_ANCESTORS: usize = 256;

type Id = i64;

fn xor(a: Id, b: Id) -> Id {
    (a ^ b) & Id::MAX
}

#[derive(Clone)]
struct Object {
    class: u32,
    body: Rc<Yaml>,
    /// XOR with this turns an id in its body into the scene's.
    salt: Id,
    /// Its place in the file.
    order: usize,
    /// It is the top transform of an instanced prefab.
    is_prefab_root: bool,
}

#[derive(Default)]
pub struct Scene {
    objects: BTreeMap<Id, Object>,
    /// Stripped objects, and those that they stand for.
    aliases: HashMap<Id, Id>,
}

/// The game object that an effect is: the highest above a system that is a system or a prefab.
#[derive(Clone, PartialEq)]
pub struct Root {
    id: Id,
    pub name: String,
    pub position: Vec3,
}

/// A particle system where it stands.
pub struct Placed {
    pub name: String,
    pub body: Rc<Yaml>,
    pub renderer: Option<Rc<Yaml>>,
    pub transform: Transform,
    /// False if it, or an object between it and its root, is turned off.
    pub is_active: bool,
    /// It or an ancestor has no size, which `transform` passes over.
    pub is_collapsed: bool,
    pub root: Root,
    pub sub_emitters: Vec<(usize, Trigger)>,
    /// Those of its Collision module.
    pub planes: Vec<Transform>,
}

/// A row of the Sub Emitters module.
#[derive(Clone, Copy)]
pub struct Trigger {
    pub kind: i64,
    /// A bit each for colour, size, rotation, lifetime and duration.
    pub inherited: i64,
    pub probability: f64,
}

struct Unfolder<'a> {
    project: &'a Project<'a>,
    notes: &'a Notes,
    /// By GUID. One that is still being unfolded is `None`.
    prefabs: HashMap<String, Option<Rc<Scene>>>,
    objects: usize,
    copied_values: usize,
}

impl Unfolder<'_> {
    fn unfold(&mut self, text: &str, depth: usize) -> Result<Scene, Message> {
        let mut scene = Scene::default();
        if is_cut_short(text) {
            let which =
                if depth == 0 { message!("the file") } else { message!("a prefab inside it") };
            self.notes
                .add(message!("{} is cut short, so parts of the effect may be missing", which));
        }
        let is_needed = |class| {
            [GAME_OBJECT, SYSTEM, RENDERER, INSTANCE].contains(&class)
                || TRANSFORMS.contains(&class)
        };
        for document in documents(text).filter(|document| is_needed(document.class)) {
            self.spend(1, 0)?;
            let id = xor(document.id, 0);
            match document.body() {
                Err(cause) => self.notes.left_out(format!("&{}", document.id), cause),
                Ok(body) if document.is_stripped => {
                    let source = body
                        .either("m_CorrespondingSourceObject", "m_PrefabParentObject")
                        .file_id();
                    let instance = body.either("m_PrefabInstance", "m_PrefabInternal").file_id();
                    let real = source.zip(instance).map(|(source, instance)| xor(source, instance));
                    scene.aliases.extend(real.filter(|real| *real != id).map(|real| (id, real)));
                }
                Ok(body) if document.class == INSTANCE => {
                    self.instantiate(&mut scene, id, &body, depth)?
                }
                Ok(body) => {
                    let order = self.objects;
                    scene.objects.insert(
                        id,
                        Object {
                            class: document.class,
                            body: body.into(),
                            salt: 0,
                            order,
                            is_prefab_root: false,
                        },
                    );
                }
            }
        }
        Ok(scene)
    }

    fn spend(&mut self, objects: usize, values: usize) -> Result<(), Message> {
        self.objects += objects;
        self.copied_values += values;
        if self.objects > MAX_OBJECTS || self.copied_values > MAX_COPIED_VALUES {
            return Err(message!("it holds more than the limit of {} objects", MAX_OBJECTS));
        }
        Ok(())
    }

    /// `None` for a model, or for a prefab that cannot be had.
    fn prefab(&mut self, guid: &str, depth: usize) -> Result<Option<Rc<Scene>>, Message> {
        if self.project.locate(guid).is_ok_and(|file| !has_extension(&file, &["prefab"])) {
            return Ok(None);
        }
        let text = match self.prefabs.get(guid) {
            Some(Some(known)) => return Ok(Some(known.clone())),
            Some(None) => Err(message!("it contains itself")),
            None if depth >= MAX_NESTING => {
                Err(message!("it nests past the limit of {} levels", MAX_NESTING))
            }
            None => self.project.text(guid),
        };
        let Ok(text) = text.map_err(|cause| self.notes.left_out("PrefabInstance", cause)) else {
            return Ok(None);
        };
        self.prefabs.insert(guid.to_owned(), None);
        let scene = Some(Rc::new(self.unfold(&text, depth + 1)?));
        self.prefabs.insert(guid.to_owned(), scene.clone());
        Ok(scene)
    }

    fn instantiate(
        &mut self,
        scene: &mut Scene,
        id: Id,
        instance: &Yaml,
        depth: usize,
    ) -> Result<(), Message> {
        let Some(guid) = instance.either("m_SourcePrefab", "m_ParentPrefab").guid() else {
            return Ok(());
        };
        let Some(prefab) = self.prefab(guid, depth)? else { return Ok(()) };
        let changes = instance.get("m_Modification");
        let mut objects = prefab.objects.clone();
        let first = self.objects;
        self.spend(objects.len() + prefab.aliases.len(), 0)?;
        for (object, place) in objects.values_mut().zip(first..) {
            object.salt = xor(object.salt, id);
            object.order = place;
            if TRANSFORMS.contains(&object.class) && object.body.get("m_Father").file_id().is_none()
            {
                self.spend(0, object.body.size())?;
                object.is_prefab_root = true;
                object.change("m_Father", changes.get("m_TransformParent"));
            }
        }
        for change in changes.get("m_Modifications").items() {
            let target = change
                .get("target")
                .file_id()
                .and_then(|target| objects.get_mut(&prefab.real(xor(target, 0))));
            let (Some(object), Some(path)) = (target, change.get("propertyPath").text()) else {
                continue;
            };
            self.spend(
                0,
                path.len()
                    + if Rc::strong_count(&object.body) > 1 { object.body.size() } else { 0 },
            )?;
            let has_value =
                change.get("value").text().is_some_and(|text| !["", "~"].contains(&text));
            object.change(path, change.get(if has_value { "value" } else { "objectReference" }));
        }
        let removed =
            ["m_RemovedComponents", "m_RemovedGameObjects"].map(|key| changes.get(key).items());
        for gone in removed.into_iter().flatten().filter_map(Yaml::file_id) {
            objects.remove(&prefab.real(xor(gone, 0)));
        }
        scene.objects.extend(objects.into_iter().map(|(inner, object)| (xor(inner, id), object)));
        scene
            .aliases
            .extend(prefab.aliases.iter().map(|(from, to)| (xor(*from, id), xor(*to, id))));
        Ok(())
    }
}

/// Whether its last object is not whole, or an object names a part or a child that the file lacks.
fn is_cut_short(text: &str) -> bool {
    /// A field near the end of each class, in every version of Unity.
    const ENDS: [(u32, &str); 4] = [
        (GAME_OBJECT, "m_IsActive"),
        (TRANSFORMS[0], "m_Father"),
        (SYSTEM, "SubModule"),
        (RENDERER, "m_Mesh"),
    ];
    let ids: HashSet<Id> = documents(text).map(|document| document.id).collect();
    let names_what_is_missing = |document: Document<'_>| {
        let body = document.body().unwrap_or_default();
        let parts = body
            .get("m_Component")
            .items()
            .iter()
            .flat_map(|row| row.entries())
            .map(|entry| &entry.1);
        parts
            .chain(body.get("m_Children").items())
            .filter_map(Yaml::file_id)
            .any(|id| !ids.contains(&id))
    };
    let is_unfinished = |last: Document<'_>| match last.body() {
        Err(_) => !text.ends_with('\n'),
        // Unity itself begins every object with this field.
        Ok(body) => {
            body.has("m_ObjectHideFlags")
                && ENDS.iter().any(|(class, end)| last.class == *class && !body.has(end))
        }
    };
    let holds_others =
        |it: &Document<'_>| it.class == GAME_OBJECT || TRANSFORMS.contains(&it.class);
    documents(text).last().is_some_and(is_unfinished)
        || documents(text).filter(holds_others).take(MAX_OBJECTS).any(names_what_is_missing)
}

impl Object {
    /// `value` is from the file that holds the instance.
    fn change(&mut self, path: &str, value: &Yaml) {
        let mut value = value.clone();
        if let Some(id) = value.file_id().filter(|_| value.guid().is_none()) {
            value.set("fileID", Yaml::Text(xor(id, self.salt).to_string().into()));
        }
        Rc::make_mut(&mut self.body).set(path, value);
    }
}

impl Scene {
    pub fn new(project: &Project<'_>, text: &str, notes: &Notes) -> Result<Self, Message> {
        if documents(text).next().is_none() {
            return Err(message!("this is not a Unity prefab or scene"));
        }
        Unfolder { project, notes, prefabs: HashMap::new(), objects: 0, copied_values: 0 }
            .unfold(text, 0)
    }

    fn real(&self, id: Id) -> Id {
        let chain = std::iter::successors(Some(id), |id| self.aliases.get(id).copied());
        chain.take(MAX_NESTING + 2).last().unwrap_or(id)
    }

    fn follow(&self, from: &Object, reference: &Yaml) -> Option<Id> {
        Some(self.real(xor(reference.file_id()?, from.salt)))
    }

    fn name_of(&self, id: Id) -> String {
        let name = self.objects.get(&id).and_then(|object| object.body.get("m_Name").text());
        name.filter(|name| !["", "~"].contains(name)).unwrap_or("Particle System").to_owned()
    }

    fn owner(&self, component: &Object) -> Option<Id> {
        self.follow(component, component.body.get("m_GameObject"))
    }

    /// The components of some classes, by their game object.
    fn components(&self, classes: &[u32]) -> HashMap<Id, &Object> {
        let all = self.objects.values().filter(|object| classes.contains(&object.class));
        all.filter_map(|object| Some((self.owner(object)?, object))).collect()
    }

    /// A transform and its ancestors, nearest first.
    fn lineage<'a>(&'a self, transform: Option<&'a Object>) -> Vec<&'a Object> {
        let parent =
            |child: &&Object| self.objects.get(&self.follow(child, child.body.get("m_Father"))?);
        std::iter::successors(transform, parent).take(MAX_ANCESTORS).collect()
    }

    /// `is_prefab` is about the file itself.
    pub fn systems(&self, is_prefab: bool) -> Result<Vec<Placed>, Message> {
        let transforms = self.components(&TRANSFORMS);
        let renderers = self.components(&[RENDERER]);
        let owned = |(id, object): (&Id, _)| Some((*id, object, self.owner(object)?));
        let all = self.objects.iter().filter(|(_, object)| object.class == SYSTEM);
        let mut found: Vec<(Id, &Object, Id)> =
            all.filter_map(owned).filter(|one| self.objects.contains_key(&one.2)).collect();
        if found.len() > MAX_SYSTEMS {
            return Err(message!(
                "it holds more than the limit of {} particle systems",
                MAX_SYSTEMS
            ));
        }
        let lineage = |owner: Id| self.lineage(transforms.get(&owner).copied());
        found.sort_by_cached_key(|(_, object, owner)| (lineage(*owner).len(), object.order));
        let by_id: HashMap<Id, usize> = found.iter().map(|one| one.0).zip(0..).collect();
        let has_system: HashSet<Id> = found.iter().map(|one| one.2).collect();
        let place = |&(_, object, owner): &(Id, &Object, Id)| {
            let lineage = lineage(owner);
            let owners: Vec<Id> =
                lineage.iter().filter_map(|transform| self.owner(transform)).collect();
            let is_root = |at: &usize| {
                is_prefab || lineage[*at].is_prefab_root || has_system.contains(&owners[*at])
            };
            let top = (0..owners.len()).rfind(is_root).unwrap_or(0);
            let id = owners.get(top).copied().unwrap_or(owner);
            let root =
                Root { id, name: self.name_of(id), position: world(&lineage[top..]).position };
            let is_on = |owner: &Id| {
                self.objects
                    .get(owner)
                    .is_some_and(|one| one.body.get("m_IsActive").text() != Some("0"))
            };
            let target = |(reference, trigger)| {
                Some((*by_id.get(&self.follow(object, reference)?)?, trigger))
            };
            let collision = object.body.get("CollisionModule");
            let old_planes = (0..6).map(|slot| collision.get(&format!("plane{slot}")));
            let plane = |reference| {
                Some(world(
                    &self.lineage(Some(self.objects.get(&self.follow(object, reference)?)?)),
                ))
            };
            Placed {
                name: self.name_of(owner),
                body: object.body.clone(),
                renderer: renderers.get(&owner).map(|renderer| renderer.body.clone()),
                transform: world(&lineage),
                is_active: owners[..top].iter().all(is_on),
                is_collapsed: lineage.iter().any(|transform| scale_of(transform).is_none()),
                root,
                sub_emitters: triggers(&object.body).into_iter().filter_map(target).collect(),
                planes: collision
                    .get("m_Planes")
                    .items()
                    .iter()
                    .take(6)
                    .chain(old_planes)
                    .filter_map(plane)
                    .collect(),
            }
        };
        Ok(found.iter().map(place).collect())
    }
}

/// `None` for a scale of 0, which is how Unity saves a canvas, and an artist what is about to grow.
fn scale_of(transform: &Object) -> Option<Vec3> {
    let scale = Fields::new(&transform.body, Notes::default()).vector("m_LocalScale", 1.0);
    (scale != [0.0; 3]).then_some(scale)
}

fn world(lineage: &[&Object]) -> Transform {
    lineage.iter().rev().fold(Transform::WORLD, |parent, object| {
        let own = Fields::new(&object.body, Notes::default());
        let [x, y, z] = own.vector("m_LocalRotation", 0.0);
        let w = own.get("m_LocalRotation").number("w", 1.0);
        let mut position = own.vector("m_LocalPosition", 0.0);
        if own.yaml.has("m_AnchoredPosition") {
            position[..2].copy_from_slice(&own.vector("m_AnchoredPosition", 0.0)[..2]);
        }
        parent.child(
            position,
            Basis::of_quaternion([x, y, z, w]),
            scale_of(object).unwrap_or([1.0; 3]),
        )
    })
}

fn triggers(system: &Yaml) -> Vec<(&Yaml, Trigger)> {
    const MAX_ROWS: usize = 64;
    let Some(module) = Fields::new(system, Notes::default()).module("SubModule") else {
        return Vec::new();
    };
    let rows = module.get("subEmitters");
    let rows = rows.items().map(|row| {
        let probability = row.share("emitProbability", 1.0);
        (
            row.yaml.get("emitter"),
            Trigger { kind: row.choice("type"), inherited: row.choice("properties"), probability },
        )
    });
    // Before Unity 5.5 there were two slots for each moment.
    let slots = ["Birth", "Collision", "Death"].into_iter().zip(0..).flat_map(|(moment, kind)| {
        let trigger = Trigger { kind, inherited: 0, probability: 1.0 };
        ["", "1"].map(|slot| (module.yaml.get(&format!("subEmitter{moment}{slot}")), trigger))
    });
    rows.take(MAX_ROWS).chain(slots).collect()
}
