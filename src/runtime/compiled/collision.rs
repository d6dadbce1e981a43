//! The colliders that an emitter hits, and what its particles then do.

use crate::effect::{Collider, ColliderShape, Collision, Response, Role};
use crate::schema::{At, Named, Problem, Reference};
use crate::values::Range;

#[derive(Clone, Debug)]
pub struct CompiledCollision {
    pub solids: Vec<ColliderShape>,
    pub regions: Vec<Collider>,
    pub response: Response,
    pub bounce: Range,
    pub friction: f64,
    pub radius: f64,
    pub max_events: u16,
    /// The same colliders, as the copy that `mirror` adds sees them.
    pub mirrored: Option<Box<Self>>,
}

impl CompiledCollision {
    pub fn new(collision: &Collision, colliders: &Named<Collider>) -> Result<Self, Problem> {
        for (index, name) in collision.with.iter().enumerate() {
            colliders.index_of(Reference::Collider, name).at(index).at("with")?;
        }
        let counts = |name: &String| {
            collision.with.contains(name) || collision.with.is_empty() && !collision.only_listed
        };
        let chosen = colliders.iter().filter(|(name, _)| counts(name)).map(|(_, c)| c.clone());
        let (solids, regions): (Vec<_>, _) = chosen.partition(|c| c.role == Role::Solid);
        Ok(Self {
            solids: solids.into_iter().map(|collider| collider.shape).collect(),
            regions,
            response: collision.response,
            bounce: collision.bounce,
            friction: collision.friction,
            radius: collision.radius,
            max_events: collision.max_events.0 as u16,
            mirrored: None,
        })
    }

    pub fn add_mirrored(&mut self) {
        let mut copy = self.clone();
        for shape in copy.solids.iter_mut().chain(copy.regions.iter_mut().map(|it| &mut it.shape)) {
            match shape {
                ColliderShape::Floor(_) => {}
                ColliderShape::Line(line) => {
                    line.from.x = -line.from.x;
                    line.to.x = -line.to.x;
                }
                ColliderShape::Circle(circle) => circle.center.x = -circle.center.x,
                ColliderShape::Rectangle(rectangle) => rectangle.center.x = -rectangle.center.x,
            }
        }
        self.mirrored = Some(copy.into());
    }

    /// For the particle with this id.
    #[inline(always)]
    pub fn seen_by(&self, id: u64) -> &Self {
        self.mirrored.as_deref().filter(|_| id & super::MIRRORED != 0).unwrap_or(self)
    }
}
