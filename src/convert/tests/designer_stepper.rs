//! Particle Designer's pool, stepped as its engines step it. It shares nothing with the importer.

use super::likeness::{FRAME, Peer, Seen};
use super::samples::Design;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};

#[derive(Clone, Copy, PartialEq)]
pub enum Engine {
    Cocos,
    SeventyOne,
    Starling,
}

/// A base and a variance.
#[derive(Clone, Copy)]
struct Varied(f64, f64);

/// What a particle draws at its birth. Pairs are x and y, or birth and death.
struct Traits<T> {
    life: T,
    place: [T; 2],
    angle: T,
    speed: T,
    radial: T,
    tangential: T,
    turn: T,
    radius: [T; 2],
    size: [T; 2],
    rotation: [T; 2],
    color: [[T; 2]; 4],
}

/// On the file's own axes.
struct Mote {
    drawn: Traits<f64>,
    age: f64,
    position: [f64; 2],
    last_position: [f64; 2],
    velocity: [f64; 2],
}

pub struct Pool<'a> {
    design: &'a Design,
    engine: Engine,
    traits: Traits<Varied>,
    gravity: [f64; 2],
    flip: f64,
    cap: f64,
    duration: f64,
    /// Seconds to each birth.
    each: f64,
    random: Rng,
    motes: Vec<Mote>,
    counter: f64,
    elapsed: f64,
}

impl<'a> Pool<'a> {
    pub fn new(design: &'a Design, engine: Engine, seed: u64) -> Self {
        let number = |key: &str| design.number(key);
        let varied = |key: &str| Varied(number(key), number(&format!("{key}Variance")));
        let pull = |way| {
            Varied(number(&format!("{way}Acceleration")), number(&format!("{way}AccelVariance")))
        };
        let tint = |end, channel| {
            Varied(
                number(&format!("{end}Color{channel}")),
                number(&format!("{end}ColorVariance{channel}")),
            )
        };
        let traits = Traits {
            life: varied("particleLifespan"),
            place: ["x", "y"]
                .map(|axis| Varied(0.0, number(&format!("sourcePositionVariance{axis}")))),
            angle: varied("angle"),
            speed: varied("speed"),
            radial: pull("radial"),
            tangential: pull("tangential"),
            turn: varied("rotatePerSecond"),
            radius: ["maxRadius", "minRadius"].map(varied),
            size: ["startParticleSize", "finishParticleSize"].map(varied),
            rotation: ["rotationStart", "rotationEnd"].map(varied),
            color: ["Red", "Green", "Blue", "Alpha"].map(|c| [tint("start", c), tint("finish", c)]),
        };
        let cap = number("maxParticles").trunc();
        let rate = number("emissionRate");
        Self {
            design,
            engine,
            gravity: ["gravityx", "gravityy"].map(number),
            flip: if engine == Engine::Cocos && number("yCoordFlipped") < 0.0 { -1.0 } else { 1.0 },
            cap,
            duration: number("duration"),
            each: if rate == 0.0 { traits.life.0 / cap } else { 1.0 / rate },
            traits,
            random: Rng::seed_from_u64(seed),
            motes: Vec::new(),
            counter: 0.0,
            elapsed: 0.0,
        }
    }

    fn bear(&mut self) {
        let traits = &self.traits;
        let is_cocos = self.engine == Engine::Cocos;
        let mut draw =
            |Varied(base, variance)| base + variance * self.random.random_range(-1.0..1.0);
        let [radius, size] = [traits.radius, traits.size].map(|[birth, death]| {
            let first = draw(birth);
            [first, if is_cocos && death.0 == -1.0 { first } else { draw(death) }]
        });
        let drawn = Traits {
            life: draw(traits.life),
            place: traits.place.map(&mut draw),
            angle: draw(traits.angle).to_radians(),
            speed: draw(traits.speed),
            radial: draw(traits.radial),
            tangential: draw(traits.tangential),
            turn: draw(traits.turn).to_radians(),
            radius,
            size: size.map(|size| size.max(0.0)),
            rotation: traits.rotation.map(&mut draw),
            color: traits.color.map(|ends| ends.map(|end| draw(end).clamp(0.0, 1.0))),
        };
        let velocity = [drawn.speed * drawn.angle.cos(), drawn.speed * drawn.angle.sin()];
        let position = drawn.place;
        self.motes.push(Mote { drawn, age: 0.0, position, last_position: position, velocity });
    }

    fn emit(&mut self) {
        let room = self.cap - self.motes.len() as f64;
        if room > 0.0 {
            self.counter += FRAME;
        }
        let due = if self.each == 0.0 { room } else { (self.counter / self.each + 1e-9).floor() };
        self.counter -= due.min(room) * self.each;
        for _ in 0..due.min(room) as usize {
            self.bear();
        }
    }
}

impl Peer for Pool<'_> {
    fn step(&mut self) {
        if self.duration < 0.0 || self.elapsed <= self.duration {
            self.emit();
        }
        self.elapsed += FRAME;
        self.motes.retain(|mote| mote.age + FRAME < mote.drawn.life);
        for mote in &mut self.motes {
            let [x, y] = mote.position;
            let length = (x * x + y * y).sqrt().max(f64::MIN_POSITIVE);
            let outward = [x / length, y / length];
            let across = [-y / length, x / length];
            for axis in 0..2 {
                let pull = mote.drawn.radial * outward[axis] + mote.drawn.tangential * across[axis];
                mote.velocity[axis] += (self.gravity[axis] + pull) * FRAME;
                mote.position[axis] += mote.velocity[axis] * FRAME * self.flip;
            }
            mote.last_position = [x, y];
            mote.age += FRAME;
        }
    }

    fn particles(&self) -> Vec<[Seen; 2]> {
        let number = |key| self.design.number(key);
        let down = if self.engine == Engine::Starling { 1.0 } else { -1.0 };
        let clockwise = if self.engine == Engine::SeventyOne { -1.0 } else { 1.0 };
        let is_radius = number("emitterType") == 1.0;
        // Added light that is not weighted by alpha ignores it.
        let ignores_alpha = self.engine != Engine::Starling
            && number("blendFuncSource") != 770.0
            && number("blendFuncDestination") != 771.0;
        let see = |drawn: &Traits<f64>, age: f64, position: [f64; 2]| {
            let now = |[birth, death]: [f64; 2]| birth + (death - birth) * age / drawn.life;
            let angle = drawn.angle + drawn.turn * age;
            let radius = now(drawn.radius);
            let round = [-radius * angle.cos(), -radius * angle.sin() * self.flip];
            let [x, y] = if is_radius { round } else { position };
            let [red, green, blue, alpha] = drawn.color.map(now);
            let color = [red, green, blue, if ignores_alpha { 1.0 } else { alpha }];
            let size = now(drawn.size);
            let rotation = now(drawn.rotation) * clockwise;
            Seen { position: [x, y * down], size, rotation, color }
        };
        let both = |Mote { drawn, age, position, last_position, .. }: &Mote| {
            [see(drawn, age - FRAME, *last_position), see(drawn, *age, *position)]
        };
        self.motes.iter().map(both).collect()
    }
}
