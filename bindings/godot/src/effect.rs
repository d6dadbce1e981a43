//! The resource that a preset loads as.

use crate::drawing::EffectPages;
use crate::files::LOADER;
use crate::values;
use arcspark::{Effect, Watcher};
use godot::classes::{Engine, Os};
use godot::prelude::*;

/// A preset from Arcspark. `load("res://fire.ron")` gives one, and an [ArcsparkPlayer2D] plays it.
#[derive(GodotClass)]
#[class(base = Resource, init, tool)]
pub struct ArcsparkEffect {
    base: Base<Resource>,
    /// The preset that it was read from. Godot copies and reloads a resource through this.
    #[var(set, usage_flags = [STORAGE])]
    file: GString,
    effect: Option<Effect>,
    pages: Option<EffectPages>,
    /// Counts the reloads, so that players can tell when to swap.
    revision: u64,
    watcher: Option<Watcher>,
    watched_in_frame: u64,
}

#[godot_api]
impl ArcsparkEffect {
    /// Reads another preset. If that fails, it logs the cause and keeps the old one.
    #[func]
    fn set_file(&mut self, file: GString) {
        if !file.is_empty() {
            self.open(file);
        }
    }

    /// How long it emits, in seconds: one cycle if it loops.
    #[func]
    fn get_duration(&self) -> f64 {
        self.effect.as_ref().map_or(0.0, Effect::duration)
    }

    /// Whether it emits until it is stopped.
    #[func]
    fn is_looping(&self) -> bool {
        self.effect.as_ref().is_some_and(Effect::is_looping)
    }

    /// Each parameter by its name, as a dictionary of `default`, `min` and `max`.
    #[func]
    fn get_parameters(&self) -> VarDictionary {
        let mut parameters = VarDictionary::new();
        for info in self.effect.iter().flat_map(Effect::parameters) {
            parameters.set(info.name.as_str(), &values::parameter_info(info));
        }
        parameters
    }

    /// The names that [method ArcsparkPlayer2D.send_signal] takes.
    #[func]
    fn get_signals(&self) -> PackedStringArray {
        self.effect.iter().flat_map(Effect::signals).map(GString::from).collect()
    }

    /// The names that [method ArcsparkPlayer2D.set_target] takes.
    #[func]
    fn get_targets(&self) -> PackedStringArray {
        self.effect.iter().flat_map(Effect::targets).map(GString::from).collect()
    }

    /// The names of its rails.
    #[func]
    fn get_rails(&self) -> PackedStringArray {
        self.effect.iter().flat_map(Effect::rails).map(GString::from).collect()
    }

    /// A rail's length in pixels.
    #[func]
    fn get_rail_length(&self, name: GString) -> f32 {
        self.ask(|effect| effect.rail_length(&name.to_string())).unwrap_or(0.0)
    }

    /// The place and the direction at a distance along a rail, as [Curve2D] gives them.
    #[func]
    fn sample_rail(&self, name: GString, distance: f32) -> Transform2D {
        self.ask(|effect| effect.rail_at(&name.to_string(), distance)).map_or(
            Transform2D::IDENTITY,
            |point| {
                let [position, direction] =
                    [point.position, point.direction].map(Vector2::from_array);
                Transform2D::from_angle_origin(direction.angle(), position)
            },
        )
    }

    /// The names of its emitters.
    #[func]
    fn get_emitters(&self) -> PackedStringArray {
        self.effect.iter().flat_map(Effect::emitters).map(GString::from).collect()
    }
}

impl ArcsparkEffect {
    fn ask<T>(
        &self,
        question: impl FnOnce(&Effect) -> Result<T, arcspark::UnknownName>,
    ) -> Option<T> {
        question(self.effect.as_ref()?)
            .inspect_err(|cause| godot_error!("{}: {cause}", self.file))
            .ok()
    }

    /// Returns whether it loaded.
    pub fn open(&mut self, file: GString) -> bool {
        let is_loaded = self.take(LOADER.load(file.to_string()));
        if is_loaded {
            self.watcher = watcher(&file);
            self.file = file;
        }
        is_loaded
    }

    fn take(&mut self, loaded: Result<Effect, arcspark::Error>) -> bool {
        let Ok(effect) = loaded.inspect_err(|error| godot_error!("{error}")) else { return false };
        self.pages = Some(EffectPages::new(&effect));
        self.effect = Some(effect);
        self.revision += 1;
        true
    }

    /// The effect as it was last saved, its pages, and a number that changes with them.
    pub fn latest(&mut self) -> Option<(&Effect, &EffectPages, u64)> {
        let frame = Engine::singleton().get_process_frames();
        if std::mem::replace(&mut self.watched_in_frame, frame) != frame
            && let Some(loaded) = self.watcher.as_mut().and_then(Watcher::poll)
        {
            self.take(loaded);
        }
        Some((self.effect.as_ref()?, self.pages.as_ref()?, self.revision))
    }
}

/// Only the editor, and a game that it runs, have the project's files on disk.
fn watcher(file: &GString) -> Option<Watcher> {
    let mut settings = Engine::singleton().get_singleton("ProjectSettings")?;
    let on_disk = settings.call("globalize_path", vslice![*file]).to_string();
    Os::singleton().has_feature("editor").then(|| Watcher::with_loader(LOADER.clone(), on_disk))
}
