//! Resolves the names in an effect while it is compiled.

use super::Rail;
use super::formula::FormulaParameter;
use crate::math::{Polyline, Vec2};
use crate::message::message;
use crate::schema::{Named, Problem, Reference, limits};
use crate::values::Xy;
use std::cell::{Cell, RefCell};
use std::sync::Arc;

/// An effect's rails, targets and parameters.
pub struct Names<'a> {
    rails: &'a Named<Rail>,
    paths: Vec<Arc<Polyline>>,
    /// Copies for shapes, by the rail's place and the scale.
    scaled: RefCell<Vec<(usize, Vec2, Arc<Polyline>)>>,
    points: Cell<usize>,
    pub targets: &'a Named<Xy>,
    pub parameters: &'a [FormulaParameter],
}

impl<'a> Names<'a> {
    pub fn new(
        rails: &'a Named<Rail>,
        targets: &'a Named<Xy>,
        parameters: &'a [FormulaParameter],
    ) -> Result<Self, Problem> {
        let mut names = Self {
            rails,
            paths: Vec::new(),
            scaled: RefCell::default(),
            points: Cell::new(0),
            targets,
            parameters,
        };
        names.paths =
            rails.values().map(|rail| names.counted(rail.path())).collect::<Result<_, _>>()?;
        Ok(names)
    }

    fn counted(&self, path: Polyline) -> Result<Arc<Polyline>, Problem> {
        self.points.update(|points| points + path.points().len());
        let rule = message!("the rails need more than the limit of {} points", limits::RAIL_POINTS);
        Problem::unless(self.points.get() <= limits::RAIL_POINTS, rule).map(|()| Arc::new(path))
    }

    pub fn scaled_rail(&self, name: &str, scale: Vec2) -> Result<Arc<Polyline>, Problem> {
        let (index, mut made) =
            (self.rails.index_of(Reference::Rail, name)?, self.scaled.borrow_mut());
        if let Some((.., path)) = made.iter().find(|made| (made.0, made.1) == (index, scale)) {
            return Ok(path.clone());
        }
        let points = self.paths[index].points().iter().map(|point| point.scaled(scale.x, scale.y));
        self.counted(Polyline::new(points)).inspect(|path| made.push((index, scale, path.clone())))
    }

    pub fn rail(&self, name: &str) -> Result<Arc<Polyline>, Problem> {
        Ok(self.paths[self.rails.index_of(Reference::Rail, name)?].clone())
    }

    pub fn target(&self, name: &str) -> Result<usize, Problem> {
        self.targets.index_of(Reference::Target, name)
    }
}
