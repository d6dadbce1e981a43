//! An emitter, and how it relates to other emitters.

use super::{
    Alpha, Beam, Collision, Color, Drive, Emission, Forces, Hitbox, Noise, Placement, Ribbon,
    Rotation, Shape, Shatter, Size, Sprite, Text, Trail,
};
use crate::ballistics::{Ballistic, Timing, Velocity};
use crate::math::random;
use crate::message::message;
use crate::schema::{At, List, Problem, Whole, choice, limits, record};
use crate::values::{Range, Xy};

record! {
    Emitter {
        /// What sub-emitters and the game call it.
        name: String = String::new(),
        /// The folder that it is listed in. The game can turn a folder on and off by this name.
        folder: Option<String> = None => since(3),
        /// Emitters with the same seed and births get the same random values.
        seed: Option<Whole> = None => unit(Count) within(Bounds::SEED),
        /// Makes this a sub-emitter, started by another emitter's particles.
        parent: Option<Parent> = None,
        /// An emitter that is off emits nothing until the game turns it on.
        enabled: bool = true => since(2),
        /// A game's quality setting never thins it out.
        essential: bool = false => since(3),
        /// It plays in every cycle, in the first only, at a signal, in one part of a fight, or when the game stops the effect.
        starts: Starts = Starts::Cycle => since(2),
        /// A signal that ends its emission.
        until: Option<String> = None => names(Signal) since(2),
        /// When it is stopped, its particles fade out in this time and die.
        fade_on_stop: Option<f64> = None => unit(Seconds) within(Bounds::TIME) since(2),
        /// When it begins to emit.
        start: f64 = 0.0 => unit(Seconds) within(Bounds::TIME),
        /// How long it emits.
        duration: Option<f64> = None => unit(Seconds) within(Bounds::PERIOD),
        /// From the effect's origin, or from the parent's particle.
        position: Xy = Xy::ZERO => unit(Pixels),
        /// Adds a linked copy, with its sub-emitters, that is mirrored from left to right.
        mirror: bool = false => since(3),
        /// World particles stay behind when the emitter moves. Local ones go with it.
        space: Space = Space::World,
        /// The emitter itself moves or spins.
        track: Option<Track> = None,
        /// When particles are born.
        emission: Emission = Emission::default(),
        /// Where particles are born, around the emitter.
        shape: Shape = Shape::Point,
        /// How the shape is turned, scaled and used.
        placement: Placement = Placement::default(),
        /// How long each particle lives.
        lifetime: Range = Range::ONE => unit(Seconds) within(Bounds::TIME),
        /// Particles never die, and are born in the first cycle only. The lifetime is then the time that their curves take.
        endless: bool = false,
        /// How it moves.
        ballistic: Ballistic = Ballistic::Still,
        /// What its particles do when the game gives a target as a list.
        targeting: Targeting = Targeting::default() => since(3),
        /// When the motion starts and ends.
        timing: Timing = Timing::default(),
        /// Gravity, drag and velocity over life.
        velocity: Velocity = Velocity::default(),
        /// Friction, attractors and vortices.
        forces: Option<Forces> = None,
        /// A swirling flow that carries particles.
        noise: Option<Noise> = None,
        /// Bounce, stick or die on colliders.
        collision: Option<Collision> = None,
        /// The size over life.
        size: Size = Size::default(),
        /// The rotation over life.
        rotation: Rotation = Rotation::default(),
        /// The color over life.
        color: Color = Color::default(),
        /// The alpha over life.
        alpha: Alpha = Alpha::default(),
        /// The image, and how it is drawn.
        sprite: Sprite = Sprite::default(),
        /// Particles are numbers or labels.
        text: Option<Text> = None,
        /// Particles are the pieces of an image.
        shatter: Option<Shatter> = None,
        /// A strip behind each particle.
        trail: Option<Trail> = None,
        /// A strip that joins the particles.
        ribbon: Option<Ribbon> = None,
        /// A strip from each particle to a target.
        beam: Option<Beam> = None => since(2),
        /// What the game's hit tests see of a particle.
        hitbox: Option<Hitbox> = None,
        /// Parameters, the cycle or a speed change its properties.
        drives: List<Drive, { limits::DRIVES }> = List::EMPTY => since(2),
    }
    also Emitter::check_start
}

choice! {
    /// What makes an emitter play.
    Starts {
        Cycle,
        Once,
        /// The name of the signal.
        On(String) => names(Signal),
        OnStop,
        FirstPart => since(3),
        /// The signal that starts this part, and ends the others.
        Part(String) => names(Signal) since(3),
    }
}

impl Starts {
    /// The signal that starts the emitter.
    pub fn signal(&self) -> Option<&String> {
        match self {
            Self::On(signal) | Self::Part(signal) => Some(signal),
            Self::Cycle | Self::Once | Self::OnStop | Self::FirstPart => None,
        }
    }
}

choice! {
    #[derive(Copy, Eq)]
    Choose {
        Nearest,
        InTurn => since(3),
    }
}

record! {
    Targeting {
        /// Each particle takes the nearest of the list, or they are shared out.
        choose: Choose = Choose::Nearest => since(3),
        /// When its target is gone, it takes another. Otherwise it flies straight on.
        retarget: bool = true => since(3),
    }
}

impl Emitter {
    fn check_start(&self) -> Result<(), Problem> {
        let rule = || message!("a sub-emitter is started by its parent, and not by signals");
        Problem::unless(self.parent.is_none() || self.starts == Starts::Cycle, rule())
            .at("starts")?;
        Problem::unless(self.parent.is_none() || self.until.is_none(), rule()).at("until")?;
        let needs_name = |signal: Option<&String>| {
            Problem::unless(
                signal.is_none_or(|name| !name.is_empty()),
                message!("a signal needs a name"),
            )
        };
        let rule = message!("a sub-emitter is mirrored with its parent, and not by itself");
        Problem::unless(self.parent.is_none() || !self.mirror, rule).at("mirror")?;
        needs_name(self.starts.signal()).at("starts")?;
        needs_name(self.until.as_ref()).at("until")
    }

    /// Makes it a sub-emitter, without what only other emitters can have.
    pub fn set_parent(&mut self, parent: Parent) {
        self.parent = Some(parent);
        self.starts = Starts::Cycle;
        self.until = None;
        self.mirror = false;
        self.emission.population = None;
    }

    /// An attached particle knows only where its parent is now, so it cannot look at the world.
    pub fn can_be_attached(&self) -> bool {
        let looks_around = |(place, mode): (usize, &Ballistic)| {
            let aim = match mode {
                Ballistic::Polar(polar) => &polar.direction.aim,
                Ballistic::Steer(steer) => &steer.aim,
                _ => return matches!(mode, Ballistic::Homing(_)),
            };
            let repeats = matches!(&self.ballistic, Ballistic::Phases(all) if all.repeat.0 > 1);
            aim.is_some() && (place > 0 || repeats)
        };
        let mut attractors = self.forces.iter().flat_map(|forces| forces.attractors.iter());
        self.collision.is_none()
            && !self.ballistic.modes().into_iter().enumerate().any(looks_around)
            && attractors.all(|attractor| attractor.target.is_none())
    }

    pub fn is_drawn(&self) -> bool {
        !self.sprite.hidden || self.trail.is_some() || self.ribbon.is_some() || self.beam.is_some()
    }

    pub fn resolved_seed(&self) -> u64 {
        self.seed.map_or_else(|| random::seed_of(&self.name), |seed| seed.0)
    }
}

choice! {
    #[derive(Copy, Eq)]
    Space {
        World,
        Local,
    }
}

record! {
    /// The emitter's own motion.
    Track {
        /// How it moves.
        ballistic: Ballistic = Ballistic::Still,
        /// The time after which the track starts again.
        period: Option<f64> = None => unit(Seconds) within(Bounds::PERIOD),
        /// Flattens the track in y, for a tilted orbit.
        squash: f64 = 0.0 => unit(Percent) within(Bounds::UNIT),
        /// Turns the emitter, with its shape and directions.
        spin: f64 = 0.0 => unit(TurnRate),
        /// Adds another emitter's motion to this one's, as a moon follows its planet.
        rides_on: Option<String> = None => names(Emitter),
    }
}

choice! {
    /// When a parent's particle starts a sub-emitter.
    #[derive(Eq)]
    Moment {
        Birth,
        Collision,
        Arrival,
        Death,
        /// From its birth, following it until it dies.
        Flight,
        /// A marker of the parent's flight, of its track, or of the timeline.
        Marker(String) => names(Marker) since(3),
        LastArrival => since(3),
        Cancel => since(3),
    }
}

record! {
    Parent needs [emitter] {
        /// The emitter whose particles start this one.
        emitter: String = String::new() => names(Emitter),
        /// The moment in the parent's life.
        on: Moment = Moment::Death,
        /// The chance that a particle starts it.
        probability: f64 = 1.0 => unit(Percent) within(Bounds::UNIT),
        /// Its colors are multiplied by the parent's.
        inherit_color: bool = false,
        /// Its sizes are multiplied by the parent's size divided by 16 px.
        inherit_size: bool = false,
        /// 0° is the direction that the parent moves in, or straight out of the surface that it hit.
        align: bool = false,
        /// Its particles move and turn with the parent, and die with it.
        attached: bool = false => since(3),
    }
    also Parent::check_attached
}

impl Parent {
    fn check_attached(&self) -> Result<(), Problem> {
        let rule = message!("only a sub-emitter that follows its parent's flight can be attached");
        Problem::unless(!self.attached || self.on == Moment::Flight, rule).at("attached")
    }
}
