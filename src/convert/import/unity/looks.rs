//! How a system's particles are drawn.

use super::fields::Fields;
use super::material::{self, Material};
use super::project::Texture;
use super::system::System;
use super::yaml::Yaml;
use crate::convert::import::Reader;
use crate::convert::import::engine::{
    Art, Frames, Paint, Rgba, Varying, launch, mean, places, product, set_rotation, set_size,
};
use crate::convert::tidy;
use crate::effect::{Drive, DriveInput, Driven, Emitter, Preset, Ribbon, Space, Strip, Trail};
use crate::message::message;
use crate::schema::Whole;
use crate::values::{Range, Xy};
use image::imageops::flip_horizontal;
use std::array::from_fn;

const STRETCHED: i64 = 1;
const HORIZONTAL: i64 = 2;
const MESH: i64 = 4;
const NOT_DRAWN: i64 = 5;
/// A sub-emitter that inherits a size multiplies its own by the parent's, divided by this.
const INHERITED_PIXELS: f64 = 16.0;
const MAX_SPRITES: usize = 256;

impl System<'_> {
    pub fn set_looks(&self, emitter: &mut Emitter, preset: &mut Preset) {
        let is_on = |renderer: &Fields<'_>| {
            self.turned_on.renderer || renderer.number("m_Enabled", 1.0) != 0.0
        };
        let Some(renderer) = self.renderer().filter(is_on) else {
            self.set_size(emitter, [1.0; 2], 1.0, false);
            emitter.sprite.hidden = true;
            return;
        };
        if self.turned_on.renderer {
            self.note_turned_on("ParticleSystemRenderer");
        }
        let mode = renderer.choice("m_RenderMode");
        let trails = self.own.module("TrailModule");
        let material = |slot: usize| {
            let listed = renderer.yaml.get("m_Materials").items().get(slot);
            Material::find(self.project, listed.unwrap_or(&Yaml::Nothing), &self.notes)
        };
        emitter.sprite.hidden = mode == NOT_DRAWN;
        if emitter.sprite.hidden && trails.is_none() {
            return self.set_size(emitter, [1.0; 2], 1.0, false);
        }
        let main = material(usize::from(emitter.sprite.hidden));
        emitter.sprite.blend = main.blend;
        emitter.sprite.cutoff = main.cutoff.map(tidy);
        let sheet = self.own.module("UVModule").filter(|_| !emitter.sprite.hidden);
        let mut textures = self.sprites(sheet.as_ref());
        if textures.is_empty() {
            textures.push(main.shown_texture(&self.notes));
        }
        emitter.sprite.nearest = textures[0].is_unfiltered;
        let (usual, color_varies) = self.usual_color(&main);
        let (pictures, added): (Vec<Art>, Vec<Rgba>) = textures
            .iter()
            .map(|it| main.with_emission(&it.art, usual, color_varies, &self.notes))
            .unzip();
        let mut frames = self.frames(sheet.as_ref(), &pictures);
        let [width, height] = frames.frame_size();
        // Sprites keep their proportions.
        let keeps_aspect = sheet.as_ref().is_some_and(|sheet| sheet.flag("mode"));
        let mut sides = [1.0, if keeps_aspect { height / width } else { 1.0 }];
        let [pivot_x, pivot_y, _] = renderer.vector("m_Pivot", 0.0);
        if mode == STRETCHED {
            // The image's left side is at the particle, and the rest trails behind.
            let length = renderer.number("m_LengthScale", 2.0);
            let stretch = renderer.number("m_VelocityScale", 0.0) / self.pace;
            let trails_behind = if length == 0.0 { stretch >= 0.0 } else { length > 0.0 };
            if trails_behind {
                frames = frames.each_changed(flip_horizontal);
            }
            sides = [length.abs().max(0.01), 1.0];
            let head = f64::from(trails_behind) - pivot_y / sides[0];
            emitter.sprite.stretch = tidy(stretch.abs());
            emitter.sprite.pivot = Xy::new(tidy(head), 0.5);
            emitter.rotation.face_motion = true;
            self.own.pass_over(&["Rotation"]);
        } else {
            emitter.sprite.pivot = Xy::new(tidy(0.5 - pivot_x), tidy(0.5 + pivot_y));
            self.set_rotation(emitter);
        }
        note_the_view(&renderer);
        emitter.sprite.newest_behind = renderer.choice("m_SortMode") == 2;
        let flips = renderer.vector("m_Flip", 0.0);
        let flip = |key, axis: usize| {
            tidy(sheet.as_ref().map_or(0.0, |sheet| sheet.share(key, 0.0)).max(flips[axis]))
        };
        emitter.sprite.flip_x = flip("flipU", 0);
        emitter.sprite.flip_y = flip("flipV", 1);
        self.set_size(emitter, sides, height / width, mode == STRETCHED);

        let seconds = emitter.lifetime.at(0.5);
        let progress = sheet
            .as_ref()
            .map_or(Varying::fixed(0.0), |sheet| self.progress(sheet, &frames, emitter));
        let (art, flipbook, is_exact) = frames.played(&progress, true, seconds);
        if let Some(sheet) = sheet.filter(|_| !is_exact) {
            self.notes.approximated(sheet);
        }
        let art = self.set_colors(emitter, &art, &main, added[0]);
        if main.is_opaque {
            emitter.alpha = Default::default();
        }
        if !emitter.sprite.hidden {
            emitter.sprite.image = art.store(preset);
            emitter.sprite.flipbook = flipbook;
        }
        if let Some(module) = trails {
            self.set_trail(emitter, &module, &material(1), &main, preset);
        }
    }

    /// Those that the Texture Sheet Animation module lists in place of the material's texture.
    fn sprites(&self, sheet: Option<&Fields<'_>>) -> Vec<Texture> {
        let Some(sheet) = sheet.filter(|sheet| sheet.flag("mode")) else { return Vec::new() };
        let cut = |reference: &Yaml| {
            let mut texture =
                material::or_glow(material::texture(self.project, reference), &self.notes);
            texture.art = texture.sprite(reference.file_id().unwrap_or(0));
            texture
        };
        let listed = sheet.yaml.get("sprites").items().iter().map(|row| row.get("sprite"));
        listed.filter(|one| one.file_id().is_some()).take(MAX_SPRITES).map(cut).collect()
    }

    /// There is at least one picture.
    fn frames(&self, sheet: Option<&Fields<'_>>, pictures: &[Art]) -> Frames {
        let whole = |columns, rows| Frames::grid(pictures[0].clone(), columns, rows);
        let Some(sheet) = sheet.filter(|sheet| !sheet.flag("mode")) else {
            return Frames::of(pictures)
                .filter(|_| pictures.len() > 1)
                .unwrap_or_else(|| whole(1.0, 1.0));
        };
        let grid = whole(sheet.number("tilesX", 1.0), sheet.number("tilesY", 1.0));
        if !sheet.flag("animationType") {
            return grid;
        }
        let random = sheet.either("rowMode", "randomRow");
        let is_random = !random.curve(0.0).is_zero();
        if is_random && sheet.get("frameOverTime").curve(0.0).is_steady() {
            return grid;
        }
        if is_random && sheet.number("tilesY", 1.0) > 1.0 {
            self.notes.ignored(random);
        }
        grid.only_row(if is_random { 0.0 } else { sheet.number("rowIndex", 0.0) })
    }

    /// How far through its frames a particle is.
    fn progress(&self, sheet: &Fields<'_>, frames: &Frames, emitter: &Emitter) -> Varying {
        let over_life = sheet.get("frameOverTime").curve(0.0);
        let start = sheet.get("startFrame").curve(0.0);
        let is_random_row = sheet.flag("animationType")
            && !sheet.flag("mode")
            && !sheet.either("rowMode", "randomRow").curve(0.0).is_zero();
        if is_random_row && over_life.is_steady() {
            // The frames are those of all rows.
            let rows = sheet.number("tilesY", 1.0).max(1.0);
            let column = over_life.with(&start, |a, b| (a + b).rem_euclid(1.0));
            return Varying::new(move |_, random| {
                ((random * rows).floor() + column.at(0.0, (random * rows).fract())) / rows
            });
        }
        let cycles = sheet.number("cycles", 1.0);
        let played = match sheet.choice("timeMode") {
            0 if over_life.is_linear()
                && over_life.at(0.0, 0.5).abs() < 1e-3
                && over_life.at(1.0, 0.5) > 0.99
                && !over_life.is_random() =>
            {
                Varying::new(move |life, _| life * cycles)
            }
            0 => Varying::new(move |life, random| {
                over_life.at(life * cycles - (life * cycles - 1e-9).floor().max(0.0), random)
            }),
            2 => {
                let rounds = sheet.number("fps", 30.0) * emitter.lifetime.at(0.5) * self.pace
                    / frames.count();
                Varying::new(move |life, _| life * rounds)
            }
            _ => {
                self.notes.ignored(sheet.get("timeMode"));
                Varying::fixed(0.0)
            }
        };
        // The slack keeps a start of a third from falling into the frame before.
        played.with(&start, |played, start| played + start + 1e-5)
    }

    /// `sides` multiply the width and the height. `aspect` is that of the image's frame.
    /// A stretched billboard's length, which is our width, is its size along y.
    fn set_size(&self, emitter: &mut Emitter, sides: [f64; 2], aspect: f64, is_stretched: bool) {
        let width = self.at_birth("startSize", 1.0, Some(Driven::Size), emitter);
        let height = if self.initial.flag("size3D") {
            self.at_birth("startSizeY", 1.0, None, emitter)
        } else {
            width.clone()
        };
        let module = self.own.module("SizeModule");
        let scale = self.basis.lengths();
        let inherits = emitter.parent.as_ref().is_some_and(|parent| parent.inherit_size);
        let pixels = if inherits { INHERITED_PIXELS } else { self.zoom };
        let [x, y] = [(width, 0), (height, 1)].map(|(start, axis)| {
            let key = |module: &Fields<'_>| {
                if axis == 1 && module.flag("separateAxes") { "y" } else { "curve" }
            };
            let over_life = module
                .as_ref()
                .map_or(Varying::fixed(1.0), |module| module.get(key(module)).curve(1.0));
            start
                .with(&over_life, |start, factor| (start * factor).abs())
                .times(pixels * scale[axis])
        });
        let [width, height] = if is_stretched { [y, x] } else { [x, y] };
        set_size(emitter, &width.times(sides[0]), &height.times(sides[1]), aspect);
        if let Some(module) = self.own.module("SizeBySpeedModule") {
            let (by, place) = self.by_speed(&module);
            let factor = module.get("curve").curve(1.0);
            if factor.is_random() || module.flag("separateAxes") {
                self.notes.approximated(&module);
            }
            let curve = Varying::new(move |share, _| factor.at(place(share), 0.5)).curve(0.5);
            emitter.drives.push(Drive { by, property: Driven::Size, curve, ..Drive::default() });
        }
    }

    /// A drive's input, and the place on the module's curve for each share of its top speed.
    fn by_speed(&self, module: &Fields<'_>) -> (DriveInput, impl Fn(f64) -> f64 + Copy + use<>) {
        let [low, high, _] = module.vector("range", 0.0);
        let high = high.max(low + 1e-3).max(1e-3);
        let place = move |share: f64| ((share * high - low) / (high - low)).clamp(0.0, 1.0);
        (DriveInput::Speed(tidy(high * self.own_zoom() * self.pace)), place)
    }

    fn set_rotation(&self, emitter: &mut Emitter) {
        let mut angle = self.at_birth("startRotation", 0.0, None, emitter).map(f64::to_degrees);
        let mut spin = Varying::fixed(0.0);
        let turns_over = |module: &Fields<'_>, keys: [&str; 2]| {
            keys.iter().any(|key| !module.get(key).curve(0.0).is_zero())
        };
        if self.initial.flag("rotation3D")
            && turns_over(&self.initial, ["startRotationX", "startRotationY"])
        {
            self.notes.ignored("InitialModule.startRotationX, startRotationY");
        }
        if let Some(module) = self.own.module("RotationModule") {
            spin = module.get("curve").curve(0.0);
            if module.flag("separateAxes") && turns_over(&module, ["x", "y"]) {
                self.notes.ignored("RotationModule.x, y");
            }
        }
        if let Some(module) = self.own.module("RotationBySpeedModule") {
            self.notes.approximated(&module);
            let (DriveInput::Speed(top), place) = self.by_speed(&module) else { return };
            let launched = launch::mean_speed(emitter);
            let more = module.get("curve").curve(0.0);
            let place = place(launched / top);
            spin = spin.with(&Varying::new(move |_, random| more.at(place, random)), |a, b| a + b);
        }
        let mut turned = spin.integral().times((emitter.lifetime.at(0.5) * self.pace).to_degrees());
        let flipped = self.initial.share("randomizeRotationDirection", 0.0);
        if flipped > 0.0 {
            // Turning either way becomes one range across both ways.
            let either_way = |value: Varying| match flipped {
                1.0 => value.times(-1.0),
                _ => Varying::new(move |life, random| {
                    (value.at(life, 0.0) + value.at(life, 1.0)) * (2.0 * random - 1.0)
                }),
            };
            if flipped < 1.0 && !(angle.is_zero() && turned.is_zero()) {
                self.notes.approximated(self.initial.get("randomizeRotationDirection"));
            }
            angle = either_way(angle);
            turned = either_way(turned);
        }
        if !set_rotation(emitter, &angle, &turned) {
            self.notes.averaged("RotationModule.curve");
        }
    }

    fn color_over_life(&self) -> Paint {
        self.own
            .module("ColorModule")
            .map_or(Paint::fixed([1.0; 4]), |module| module.get("gradient").paint())
    }

    /// The mean color with the material's tint, and whether there are others.
    fn usual_color(&self, material: &Material) -> (Rgba, bool) {
        let start = self.initial.get("startColor").paint();
        let whole = start.times(&self.color_over_life()).times(&Paint::fixed(material.tint));
        let usual = from_fn(|channel| mean(places(16).map(|life| whole.at(life, 0.5)[channel])));
        (usual, whole.is_random() || !whole.is_steady())
    }

    /// `added` is the material's own light.
    fn set_colors(
        &self,
        emitter: &mut Emitter,
        art: &Art,
        material: &Material,
        added: Rgba,
    ) -> Art {
        let field = self.initial.get("startColor");
        let mut start = field.paint();
        let changes = !(start.is_steady() && start.alpha().is_steady());
        let moment = self.only_moment(emitter);
        if changes && moment.is_none() && emitter.parent.is_none() {
            add_color_drives(emitter, DriveInput::Cycle, &start);
            if start.is_random() {
                self.notes.averaged(field);
            }
            start = Paint::fixed([1.0; 4]);
        } else if changes {
            start = Paint::new(move |_, random| start.at(moment.unwrap_or(0.5), random));
        }
        if let Some(module) = self.own.module("ColorBySpeedModule") {
            let (by, place) = self.by_speed(&module);
            let paint = module.get("gradient").paint();
            if paint.is_random() {
                self.notes.averaged(&module);
            }
            add_color_drives(
                emitter,
                by,
                &Paint::new(move |share, random| paint.at(place(share), random)),
            );
        }
        // A particle's own colour has eight bits a channel, and only the tint goes past white.
        let clipped = |paint: Paint| {
            Paint::new(move |life, random| paint.at(life, random).map(|one| one.min(1.0)))
        };
        let start = clipped(start);
        let over_life = clipped(self.color_over_life()).times(&Paint::fixed(material.tint));
        if added == [0.0; 4] {
            return over_life.apply(&start, emitter, art);
        }
        // A sum has no factors, so the start's color goes into the gradient.
        let start_alpha = start.alpha();
        let sum = Paint::new(move |life, random| {
            let [r, g, b, _] = start.at(0.0, random);
            let color = product([r, g, b, 1.0], over_life.at(life, random));
            from_fn(|channel| color[channel] + added[channel])
        });
        sum.apply(
            &Paint::new(move |_, random| [1.0, 1.0, 1.0, start_alpha.at(0.0, random)]),
            emitter,
            art,
        )
    }

    /// `main` is the material whose tint the particles' colour has already.
    fn set_trail(
        &self,
        emitter: &mut Emitter,
        module: &Fields<'_>,
        own: &Material,
        main: &Material,
        preset: &mut Preset,
    ) {
        if own.has_emission() {
            self.notes.approximated("_EmissionColor");
        }
        if emitter.space == Space::World {
            module.mark_as_read("worldSpace");
        }
        if own.blend != main.blend {
            self.notes.add(message!("its trail has the blend mode of its particles"));
        }
        let mut width = module.get("widthOverTrail").curve(1.0).map(f64::abs);
        // A strip's width is a factor on the sprite's, which a stretched billboard has made longer.
        let size = &emitter.size;
        if module.number("sizeAffectsWidth", 1.0) == 0.0 {
            if !size.start.is_fixed() || !size.over_life.is_empty() {
                self.notes.approximated(module.get("sizeAffectsWidth"));
            }
            width = width.times(self.own_zoom() / size.start.at(0.5).max(1e-3));
        }
        let inherits = module.number("inheritParticleColor", 1.0) != 0.0;
        let over_life = module.get("colorOverLifetime").paint();
        if !(over_life.is_steady() && over_life.alpha().is_steady()) {
            self.notes.averaged(module.get("colorOverLifetime"));
        }
        let tint = from_fn(|channel| {
            let usual = mean(places(16).map(|life| over_life.at(life, 0.5)[channel]));
            usual * own.tint[channel]
                / if inherits { main.tint[channel].clamp(1e-3, 1.0) } else { 1.0 }
        });
        let paint = module.get("colorOverTrail").paint().times(&Paint::fixed(tint));
        let (Range(low, high), width_along, _) = width.factors();
        let is_tiled = module.choice("textureMode") == 1;
        let is_white =
            paint.is_steady() && paint.at(0.0, 0.5)[..3].iter().all(|channel| *channel >= 1.0);
        let is_opaque = paint.alpha().is_one();
        let strip = Strip {
            width: tidy(low.midpoint(high)),
            width_along,
            color_along: if is_white { Default::default() } else { paint.gradient(0.5) },
            alpha_along: if is_opaque { Default::default() } else { paint.alpha().curve(0.5) },
            own_color: !inherits,
            image: own.shown_texture(&self.notes).art.changed(flip_horizontal).store(preset),
            tile: is_tiled.then_some(tidy(self.own_zoom())),
            ..Strip::default()
        };
        if module.flag("mode") {
            emitter.ribbon = Some(Ribbon {
                count: Whole(module.number("ribbonCount", 1.0) as u64),
                strip,
                ..Ribbon::default()
            });
            return;
        }
        emitter.trail = Some(Trail {
            pin_tiles: false,
            share: tidy(module.share("ratio", 1.0)),
            lifetime: tidy(module.get("lifetime").curve(1.0).mean() * emitter.lifetime.at(0.5)),
            die_with_particle: module.flag("dieWithParticles"),
            strip,
        });
    }
}

/// Notes the renderer's settings that need a third dimension or a camera.
fn note_the_view(renderer: &Fields<'_>) {
    let mode = renderer.choice("m_RenderMode");
    let causes = [
        ("m_RenderMode (Mesh)", mode == MESH),
        ("m_RenderMode (Horizontal Billboard)", mode == HORIZONTAL),
        // View and Facing are what we draw, and World is the same from the front.
        (
            "m_RenderAlignment",
            mode != STRETCHED && matches!(renderer.choice("m_RenderAlignment"), 2 | 4..),
        ),
        ("m_FreeformStretching", mode == STRETCHED && renderer.flag("m_FreeformStretching")),
        ("m_MinParticleSize", renderer.flag("m_MinParticleSize")),
        ("m_MaskInteraction", renderer.flag("m_MaskInteraction")),
    ];
    renderer.notes().all_ignored(causes.into_iter().filter(|cause| cause.1).map(|cause| cause.0));
}

fn add_color_drives(emitter: &mut Emitter, by: DriveInput, paint: &Paint) {
    let drive = Drive { by, ..Drive::default() };
    emitter.drives.push(Drive {
        property: Driven::Color,
        gradient: paint.gradient(0.5),
        ..drive.clone()
    });
    if !paint.alpha().is_one() {
        emitter.drives.push(Drive {
            property: Driven::Alpha,
            curve: paint.alpha().curve(0.5),
            ..drive
        });
    }
}
