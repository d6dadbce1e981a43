//! How a node's particles are drawn.

use super::curves::{curve, gradient};
use super::node::Particles;
use super::project::Resource;
use super::properties::{Object, Properties};
use super::texture::texture;
use crate::convert::import::Reader;
use crate::convert::import::engine::{
    Art, Frames, Paint, Rgba, Varying, mix, product, set_rotation, set_size,
};
use crate::convert::tidy;
use crate::effect::{Blend, Drive, DriveInput, Driven, Emitter, Preset, Strip, Trail};
use crate::message::message;
use crate::values::Range;
use image::imageops;
use kurbo::Vec2;
use std::array::from_fn;

impl<'a> Particles<'a> {
    pub fn set_looks(&self, emitter: &mut Emitter, shows_hidden: bool, preset: &mut Preset) {
        let own = &self.own;
        let material = self.canvas_material();
        let found = texture(own, "texture");
        let is_unfiltered = found.as_ref().is_some_and(|found| found.is_unfiltered);
        emitter.sprite.nearest =
            found.is_some() && if self.is_godot_3 { is_unfiltered } else { !self.node.is_filtered };
        let plain = if self.node.is_made_up { Art::glow() } else { Art::square() };
        let art = self.set_colors(emitter, &found.map_or(plain, |found| found.art), shows_hidden);
        emitter.sprite.blend = match material.choice("blend_mode") {
            0 => Blend::Normal,
            1 => Blend::Add,
            3 => Blend::Multiply,
            2 => {
                self.notes.approximated("blend_mode (Subtract)");
                Blend::Multiply
            }
            _ => {
                self.notes.ignored("blend_mode");
                Blend::Normal
            }
        };
        let art = if material.choice("blend_mode") == 2 {
            // Taking a colour away is near to multiplying by what is left of white.
            emitter.color = Default::default();
            art.recolored(|[r, g, b, a]| [!r, !g, !b, a])
        } else {
            art
        };
        emitter.sprite.newest_behind = own.choice("draw_order") == 2;

        let is_animated = material.flag("particles_animation");
        // Godot 3.0 keeps the sheet's layout in the node, and its loop in the process material.
        let count = |key: &str| {
            if is_animated {
                material.positive(&format!("particles_anim_{key}"), 1.0)
            } else {
                own.positive(key, 1.0)
            }
        };
        let frames = Frames::grid(art, count("h_frames"), count("v_frames"));
        let offset = self.parameter("anim_offset");
        let speed = self.parameter("anim_speed");
        let progress = Varying::new(move |life, random| {
            offset.at(life, random) + life * speed.at(life, random)
        });
        let loops = material.flag_or("particles_anim_loop", self.process().flag("anim_loop"));
        let (art, flipbook, is_exact) = frames.played(&progress, loops, emitter.lifetime.at(0.5));
        if !is_exact {
            self.notes.approximated("anim_speed, anim_offset");
        }
        self.set_rotation(emitter);
        self.set_size(emitter, frames.frame_size(), art.pixels().is_some());
        if self.is_gpu && own.flag("trail_enabled") {
            self.set_trail(emitter, &frames.played(&Varying::fixed(0.0), false, 1.0).0, preset);
        } else {
            emitter.sprite.image = art.store(preset);
            emitter.sprite.flipbook = flipbook;
        }
    }

    fn canvas_material(&self) -> Properties<'a> {
        let project = self.own.project;
        let mut found = Object::default();
        match self.node.material.as_ref().map(|stored| project.follow(stored)) {
            Some(Ok(Resource::Object(object))) if object.kind == "CanvasItemMaterial" => {
                found = object
            }
            Some(Ok(Resource::Object(other))) => {
                self.notes.ignored(format!("material ({})", other.kind))
            }
            Some(Ok(Resource::File(_))) => self.notes.ignored("material"),
            Some(Err(cause)) => self.notes.left_out("material", cause),
            None => {}
        }
        found.read(project, self.notes.clone())
    }

    fn set_colors(&self, emitter: &mut Emitter, art: &Art, shows_hidden: bool) -> Art {
        let process = self.process();
        let mut modulate = product(self.node.modulate, self.own.array("self_modulate", [1.0; 4]));
        if self.node.is_hidden() && !shows_hidden {
            self.notes.add(message!("it is hidden, so its emitter is turned off"));
            emitter.enabled = false;
        } else if !self.node.is_visible || modulate[3] <= 0.0 {
            self.notes.add(message!("it is hidden until the game shows it, and is shown here"));
        }
        if modulate[3] <= 0.0 {
            modulate[3] = 1.0;
        }
        let white = || Paint::fixed([1.0; 4]);
        let ramp = gradient(process, "color_ramp").unwrap_or_else(white);
        let initial = gradient(process, "color_initial_ramp").unwrap_or_else(white);
        let mut color = process.array("color", [1.0; 4]);
        let hue = self.parameter("hue_variation");
        if self.is_gpu && process.project.darkens_colors {
            for channel in &mut color[..3] {
                *channel = linear(*channel);
            }
        }
        let alpha = curve(process, "alpha_curve", "x").unwrap_or(Varying::fixed(1.0));
        let glow = curve(process, "emission_curve", "x").unwrap_or(Varying::fixed(0.0));
        let over_life = Paint::new(move |life, random| {
            let turned = hue_turned(product(ramp.at(life, 0.0), color), hue.at(life, random));
            let light = 1.0 + glow.at(life, 0.0);
            product(product(turned, modulate), [light, light, light, alpha.at(life, 0.0)])
        });
        if over_life.is_random() && !over_life.is_steady() {
            self.notes.approximated("hue_variation");
        }
        let is_fading = |share| initial.at(share, 0.0)[3] != initial.at(0.0, 0.0)[3];
        if [0.25, 0.5, 0.75, 1.0].into_iter().any(is_fading) {
            self.notes.approximated("color_initial_ramp");
        }
        over_life.apply(&Paint::new(move |_, random| initial.at(random, 0.0)), emitter, art)
    }

    /// The node's scale comes after a sprite's own turn. A sprite that has one is squashed instead.
    fn sprite_scale(&self, emitter: &mut Emitter) -> Vec2 {
        /// Sides that differ by less than this share are equal.
        const SLACK: f64 = 0.01;
        let [a, b, c, d, ..] = self.scene_from_space().as_coeffs();
        let scale = Vec2::new(a.hypot(b), c.hypot(d));
        let is_unturned =
            ["angle", "angular_velocity"].iter().all(|key| self.parameter(key).is_zero());
        if is_unturned && !emitter.rotation.face_motion || (scale.y / scale.x - 1.0).abs() < SLACK {
            return scale;
        }
        if b.abs() + c.abs() < SLACK * scale.x && scale.y < scale.x {
            emitter.sprite.squash = tidy(1.0 - scale.y / scale.x);
            return Vec2::splat(scale.x);
        }
        self.notes.approximated("scale");
        Vec2::splat((scale.x * scale.y).sqrt())
    }

    /// Without `has_picture`, a built-in image stands in, which is square.
    fn set_size(&self, emitter: &mut Emitter, frame: [f64; 2], has_picture: bool) {
        let process = self.process();
        let name = if self.is_gpu { "scale" } else { "scale_amount" };
        let start = if self.is_godot_3 {
            let scale = process.number(name, 1.0);
            Varying::between(scale, mix(scale, 1.0, process.number(&format!("{name}_random"), 0.0)))
        } else {
            self.range(name, 1.0)
        };
        let scale = self.sprite_scale(emitter);
        let is_split = process.flag("split_scale");
        let is_mirrored = self.is_gpu && !self.is_godot_3;
        let side = |axis: &str, pixels: f64| {
            let key =
                if is_split { format!("scale_curve_{axis}") } else { format!("{name}_curve") };
            let over_life = curve(process, &key, axis).unwrap_or(Varying::fixed(1.0));
            let shown = move |scale: f64| if is_mirrored { scale.abs() } else { scale.max(0.0) };
            start.with(&over_life, move |start, factor| shown(start * factor) * pixels)
        };
        let width = side("x", frame[0] * scale.x);
        let height = side("y", frame[1] * scale.y);
        set_size(emitter, &width, &height, if has_picture { frame[1] / frame[0] } else { 1.0 });
        if let Some(by_speed) = curve(process, "scale_over_velocity_curve", "x") {
            let span = self.range("scale_over_velocity", 0.0).range();
            let top = tidy((span.1 - span.0) * self.pace).max(0.001);
            let by = DriveInput::Speed(top);
            let curve = by_speed.curve(0.0);
            emitter.drives.push(Drive { by, property: Driven::Size, curve, ..Drive::default() });
        }
    }

    /// Godot's angles are anticlockwise. Its angular velocity is not summed: the present one is
    /// multiplied by the age.
    fn set_rotation(&self, emitter: &mut Emitter) {
        let sign = if self.is_flat() { -self.handedness() } else { 0.0 };
        let angle = self.parameter("angle");
        let spin = self.parameter("angular_velocity");
        let space = if self.is_flat() { self.scene_from_space() } else { self.node.transform };
        let [.., c, d, _, _] = space.as_coeffs();
        let base = Vec2::new(d, -c).atan2().to_degrees();
        let follows = self.flag("flag_align_y");
        if self.handedness() < 0.0 {
            emitter.sprite.flip_x = 1.0;
        }
        if follows {
            emitter.rotation.face_motion = true;
            emitter.rotation.start = Range::fixed(-90.0);
            return;
        }
        let seconds = emitter.lifetime.at(0.5) * self.pace;
        let turned =
            Varying::new(move |life, random| sign * life * seconds * spin.at(life, random));
        if !set_rotation(emitter, &angle.map(move |angle| base + sign * angle), &turned) {
            self.notes.averaged("angular_velocity_curve");
        }
    }

    /// The texture is stretched along the trail, in place of the sprite.
    fn set_trail(&self, emitter: &mut Emitter, art: &Art, preset: &mut Preset) {
        let strip = Strip {
            image: art
                .changed(|pixels| imageops::flip_vertical(&imageops::rotate90(pixels)))
                .store(preset),
            ..Strip::default()
        };
        let lifetime = tidy(self.own.positive("trail_lifetime", 0.3) / self.pace);
        emitter.trail =
            Some(Trail { lifetime, strip, die_with_particle: true, ..Trail::default() });
        emitter.sprite.hidden = true;
    }
}

/// From sRGB.
fn linear(channel: f64) -> f64 {
    if channel < 0.04045 { channel / 12.92 } else { ((channel + 0.055) / 1.055).powf(2.4) }
}

/// Turns a colour about grey in the YIQ space, with the matrices the way round that Godot has them.
fn hue_turned(color: Rgba, turns: f64) -> Rgba {
    const GREY: [f64; 3] = [0.299, 0.587, 0.114];
    const SINE: [[f64; 3]; 3] =
        [[0.168, 0.330, -0.497], [-0.328, 0.035, 0.292], [1.25, -1.05, -0.203]];
    let (sin, cos) = (turns * std::f64::consts::TAU).sin_cos();
    let total = color[0] + color[1] + color[2];
    from_fn(|to| match GREY.get(to) {
        Some(grey) => {
            let across: f64 = (0..3).map(|from| SINE[from][to] * color[from]).sum();
            mix(grey * total, color[to], cos) + across * sin
        }
        None => color[to],
    })
}
