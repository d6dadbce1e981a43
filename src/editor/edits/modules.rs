//! An emitter's modules: the parts that can be added, removed, reset and copied on their own.

use crate::ballistics::{Ballistic, Direction};
use crate::editor::theme::Icon;
use crate::effect::{
    Beam, Blend, Burst, Collision, ColorRange, DriveInput, Driven, Emitter, Forces, Hitbox, Image,
    Noise, Ribbon, Shatter, Space, Strip, StripEnd, Text, Track, Trail,
};
use crate::schema::{Node, Part, Whole};
use crate::values::{Key, Range};

type Setup = fn(&mut Emitter);

pub struct Module {
    pub title: &'static str,
    pub icon: Icon,
    /// Its page in the manual, as a link names it.
    pub manual: &'static str,
    pub fields: &'static [&'static str],
    /// Gives the second emitter the first one's values.
    pub copy: fn(&Emitter, &mut Emitter),
    /// For a module that is out of sight until added: how it starts.
    pub optional: Option<Setup>,
}

impl Module {
    pub fn add_to(&self, emitter: &mut Emitter) {
        if let Some(set_up) = self.optional {
            set_up(emitter);
        }
    }

    /// What it is for, as its first field says.
    pub fn meaning(&self) -> &'static str {
        let mut meaning = "";
        Emitter::default().parts(&mut |part, _| match part {
            Part::Field(field) if field.key == self.fields[0] => meaning = field.meaning,
            _ => {}
        });
        meaning
    }

    pub fn reset(&self, emitter: &mut Emitter) {
        (self.copy)(&Emitter::default(), emitter);
    }

    /// An emitter that has nothing but this module of `emitter`.
    pub fn only(&self, emitter: &Emitter) -> Emitter {
        let mut only = Emitter::default();
        (self.copy)(emitter, &mut only);
        only
    }

    pub fn is_untouched(&self, emitter: &Emitter) -> bool {
        self.only(emitter) == Emitter::default()
    }
}

macro_rules! modules {
    ($($name:ident $title:literal $icon:ident $manual:literal [$($field:ident)*] $optional:expr;)*) => {
        $(pub static $name: Module = Module {
            title: $title,
            icon: Icon::$icon,
            manual: $manual,
            fields: &[$(stringify!($field)),*],
            copy: |from, to| { $(to.$field.clone_from(&from.$field);)* },
            optional: $optional,
        };)*
        pub static ALL: &[&Module] = &[$(&$name),*];
    };
}

modules! {
    PLACE "Place and time" Move "emitter" [position start duration space] None;
    CONTROL "Start and stop" Radio "signals-and-stopping" [starts until fade_on_stop enabled] None;
    EMISSION "Emission" Sparkles "emission" [emission lifetime endless essential mirror] None;
    SHAPE "Shape" Shapes "shapes" [shape placement] None;
    BALLISTIC "Ballistic mode" Spline "motion" [ballistic targeting] None;
    TIMING "Timing" Timer "timing" [timing] None;
    VELOCITY "Velocity" Gauge "velocity" [velocity] None;
    SIZE "Size over life" Scaling "looks" [size] None;
    COLOR "Color over life" Palette "looks" [color alpha] None;
    ROTATION "Rotation" RotateCw "looks" [rotation] None;
    SPRITE "Sprite" Image "sprites" [sprite] None;
    TRACK "Emitter motion" Orbit "tracks" [track] Some(|e| {
        e.track = Some(Track::default());
    });
    FORCES "Forces" Magnet "forces-and-collisions" [forces] Some(|e| {
        e.forces = Some(Forces::default());
    });
    NOISE "Noise" Wind "noise" [noise] Some(|e| {
        e.noise = Some(Noise { strength: 50.0, ..Noise::default() });
    });
    COLLISION "Collision" BrickWall "colliders" [collision] Some(|e| {
        e.collision = Some(Collision { friction: 0.2, ..Collision::default() });
    });
    TRAIL "Trail" Signature "trails-and-ribbons" [trail] Some(|e| {
        let alpha_along = [Key::new(0.0, 1.0), Key::new(1.0, 0.0)].into_iter().collect();
        let strip = Strip { width: 0.6, alpha_along, tail: StripEnd::Tapered, ..rounded() };
        e.trail = Some(Trail { strip, ..Trail::default() });
    });
    RIBBON "Ribbon" Ribbon "trails-and-ribbons" [ribbon] Some(|e| {
        e.ribbon = Some(Ribbon { strip: rounded(), ..Ribbon::default() });
    });
    BEAM "Beam" Zap "beams" [beam] Some(beam);
    DRIVES "Drives" SlidersHorizontal "parameters-and-drives" [drives] Some(|e| {
        e.drives.push(super::drives::starter(Driven::Size, DriveInput::Cycle));
    });
    TEXT "Text" Type "text-and-shatter" [text] Some(|e| {
        let numbers = Some(Range(10.0, 999.0));
        e.shatter = None;
e.text = Some(Text { numbers, outline: 0.08, ..Text::default() });
        e.sprite.blend = Blend::Normal;
        // At the rate of sparks, none of it could be read.
        e.emission.rate = e.emission.rate.min(4.0);
    });
    SHATTER "Shatter" Hammer "text-and-shatter" [shatter] Some(shatter);
    HITBOX "Hitbox" Scan "hitboxes" [hitbox] Some(|e| {
        e.hitbox = Some(Hitbox::default());
    });
}

/// Also sets what must be just so for the pieces to start as the whole image.
fn shatter(emitter: &mut Emitter) {
    for module in [&SHAPE, &SIZE, &ROTATION, &TEXT] {
        module.reset(emitter);
    }
    emitter.emission = Default::default();
    emitter.color = Default::default();
    emitter.shatter = Some(Shatter::default());
    emitter.placement.outward = true;
    emitter.sprite.blend = Blend::Normal;
    emitter.size.start = Range::fixed(128.0);
    emitter.rotation.spin = Range(-200.0, 200.0);
    if matches!(emitter.sprite.image, Image::Builtin(_)) {
        emitter.sprite.image = Image::Builtin("crate".into());
    }
    if let Ballistic::Polar(polar) = &mut emitter.ballistic {
        polar.direction = Direction::default();
    }
}

/// A stream of particles would each have a beam, so it becomes one particle that stays.
fn beam(emitter: &mut Emitter) {
    emitter.beam = Some(Beam { to: "target".into(), strip: rounded(), ..Beam::default() });
    if emitter.parent.is_none() && emitter.emission.rate > 0.0 {
        let color = emitter.color.over_life.last().map(|stop| ColorRange::One(stop.value));
        for module in
            [&EMISSION, &SHAPE, &BALLISTIC, &VELOCITY, &FORCES, &NOISE, &COLLISION, &SIZE, &COLOR]
        {
            module.reset(emitter);
        }
        emitter.emission.bursts.push(Burst { count: Whole(1), ..Burst::default() });
        emitter.endless = true;
        emitter.space = Space::Local;
        emitter.fade_on_stop = Some(0.15);
        emitter.size.start = Range::fixed(24.0);
        emitter.color.start = color.unwrap_or_default();
    }
}

fn rounded() -> Strip {
    Strip { head: StripEnd::Round, tail: StripEnd::Round, ..Strip::default() }
}
