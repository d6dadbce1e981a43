//! Resolves the names in an effect while it is compiled.

use super::formula::FormulaParameter;
use super::{Marker, Rail};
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
    /// Each once.
    pub markers: RefCell<Vec<Marker>>,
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
            markers: RefCell::default(),
            targets,
            parameters,
        };
        names.paths =
            rails.values().map(|rail| names.counted(rail.path())).collect::<Result<_, _>>()?;
        Ok(names)
    }

    fn count(&self, more: usize) -> Result<(), Problem> {
        self.points.update(|points| points + more);
        let rule = message!("the rails need more than the limit of {} points", limits::RAIL_POINTS);
        Problem::unless(self.points.get() <= limits::RAIL_POINTS, rule)
    }

    fn counted(&self, path: Polyline) -> Result<Arc<Polyline>, Problem> {
        self.count(path.points().len()).map(|()| Arc::new(path))
    }

    /// The rail, for a flight that needs a table of its anchors.
    pub fn paced_rail(&self, name: &str, has_gap: bool) -> Result<Option<&Rail>, Problem> {
        let path = self.rail(name)?;
        let rail = &self.rails[name];
        if !has_gap && rail.anchors.iter().all(|anchor| anchor.is_plain()) {
            return Ok(None);
        }
        self.count(path.points().len()).map(|()| Some(rail))
    }

    /// Its place in `markers`.
    pub fn marker(&self, name: &str, shake: f64, hit_stop: f64) -> Result<u32, Problem> {
        Problem::unless(!name.is_empty(), message!("a marker needs a name"))?;
        let marker = Marker { name: name.into(), shake: shake as f32, hit_stop: hit_stop as f32 };
        let mut markers = self.markers.borrow_mut();
        let place = markers.iter().position(|known| *known == marker).unwrap_or(markers.len());
        if place == markers.len() {
            markers.push(marker);
        }
        let rule =
            message!("there are more different markers than the limit of {}", limits::MARKERS);
        Problem::unless(place < limits::MARKERS, rule).map(|()| place as u32)
    }

    pub fn into_rails(self) -> Vec<(String, Arc<Polyline>)> {
        self.rails.keys().cloned().zip(self.paths).collect()
    }

    pub fn scaled_rail(&self, name: &str, scale: Vec2) -> Result<Arc<Polyline>, Problem> {
        let index = self.rails.index_of(Reference::Rail, name)?;
        let mut made = self.scaled.borrow_mut();
        if let Some((.., path)) = made.iter().find(|made| (made.0, made.1) == (index, scale)) {
            return Ok(path.clone());
        }
        let points = self.paths[index].points().iter().map(|point| point.scaled(scale.x, scale.y));
        let path = self.counted(Polyline::new(points))?;
        made.push((index, scale, path.clone()));
        Ok(path)
    }

    pub fn rail(&self, name: &str) -> Result<Arc<Polyline>, Problem> {
        Ok(self.paths[self.rails.index_of(Reference::Rail, name)?].clone())
    }

    pub fn target(&self, name: &str) -> Result<usize, Problem> {
        self.targets.index_of(Reference::Target, name)
    }
}
