//! The emitters that a new one starts as.

use crate::effect::{Emitter, Moment, PresetText};

pub const PROJECTILE_RANGE: f64 = 420.0;

/// Each shows at once, and is plain enough to be turned into anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    Stream,
    Burst,
    Bullet,
    Sprite,
    /// One short gleam, for a hit.
    Flash,
    /// A strip that shows where the emitter has been.
    Ribbon,
    /// One particle that flies to a point, for other effects to be dropped on.
    Projectile,
}

const FADING: &str = r##"size: (start: (18, 28), over_life: [(at: 0, value: 1), (at: 1, value: 0.3)]),
    color: (over_life: [(at: 0, value: "#fff1c9"), (at: 1, value: "#ff6a2b")]),
    alpha: (over_life: [(at: 0.6, value: 1), (at: 1, value: 0)]), sprite: (blend: Add)"##;

impl Template {
    pub fn emitter(self) -> Emitter {
        parse(&match self {
            Self::Stream => format!(
                r#"name: "sparks", emission: (rate: 80), lifetime: (1, 1.5), {FADING},
                ballistic: Polar(travel: (speed: 160, wave: 80), direction: (law: FanRandom, angle: -90, spread: 50))"#
            ),
            Self::Burst => format!(
                r#"name: "burst", emission: (bursts: [(count: 30)]), lifetime: (0.5, 0.9), {FADING},
                ballistic: Polar(travel: (speed: 320, wave: 300), direction: (law: RingRandom)), velocity: (drag: 3)"#
            ),
            Self::Bullet => r##"name: "bullets", emission: (bursts: [(count: 5)]), lifetime: 4,
                ballistic: Polar(travel: (speed: 140), direction: (law: Fan, angle: 90, spread: 40)),
                size: (start: 22), rotation: (face_motion: true), color: (start: "#ff5fb0"),
                sprite: (image: Builtin("bullet")), hitbox: (scale: 0.5)"##
                .into(),
            Self::Sprite => r#"name: "sprite", emission: (bursts: [(count: 1)]), space: Local,
                starts: Once, endless: true, fade_on_stop: 0.15, size: (start: 64), sprite: (image: Builtin("orb"))"#
                .into(),
            Self::Flash => r##"name: "flash", emission: (bursts: [(count: 1)]), lifetime: 0.25, color: (start: "#ffd98a"),
                size: (start: 150, over_life: [(at: 0, value: 0.7), (at: 0.2, value: 1), (at: 1, value: 0)]),
                sprite: (image: Drawn(shape: Spark(rays: 8, short_rays: 0.5), softness: 0.1), blend: Add, cover: 0.6)"##
                .into(),
            Self::Ribbon => r##"name: "ribbon", emission: (rate: 240), lifetime: 0.2, size: (start: 22),
                sprite: (hidden: true, blend: Add, cover: 0.6), ribbon: (strip: (head: Round, tail: Tapered,
                color_along: [(at: 0, value: "#fff1c9"), (at: 0.4, value: "#ffb13d"), (at: 1, value: "#ff4a2b")],
                alpha_along: [(at: 0.5, value: 1), (at: 1, value: 0)]))"##
                .into(),
            Self::Projectile => format!(
                r#"name: "projectile", emission: (bursts: [(count: 1)]), lifetime: 0.7,
                ballistic: TwoPoint(target: Relative({PROJECTILE_RANGE}, 0), easing: Linear), size: (start: 32)"#
            ),
        })
    }
}

fn parse(fields: &str) -> Emitter {
    let text = format!("(version: 3, emitters: [({fields})])");
    let preset = PresetText::new(text.as_bytes(), None).and_then(|source| source.parse());
    preset.expect("templates are valid").emitters.remove(0)
}

pub fn child_of(parent: &Emitter) -> Emitter {
    let mut child = parse(
        r#"name: "pop", parent: (emitter: "", inherit_color: true), emission: (bursts: [(count: 6)]),
        lifetime: (0.3, 0.5), ballistic: Polar(travel: (speed: 90, wave: 60), direction: (law: RingRandom)),
        size: (start: (8, 12), over_life: [(at: 0, value: 1), (at: 1, value: 0)]), sprite: (blend: Add)"#,
    );
    child.folder.clone_from(&parent.folder);
    if let Some(link) = &mut child.parent {
        link.emitter.clone_from(&parent.name);
        link.on = if parent.collision.is_some() { Moment::Collision } else { Moment::Death };
        if parent.parent.as_ref().is_some_and(|above| above.attached) {
            link.on = Moment::Flight;
            link.attached = true;
        }
    }
    child
}

/// What a parent fires at a marker.
pub fn shot_at(parent: &Emitter, marker: &str) -> Emitter {
    let mut shot = Template::Bullet.emitter();
    shot.name = "shots".into();
    shot.folder.clone_from(&parent.folder);
    let on = Moment::Marker(marker.into());
    shot.set_parent(crate::effect::Parent {
        emitter: parent.name.clone(),
        on,
        ..Default::default()
    });
    shot
}
