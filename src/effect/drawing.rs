//! Images that are made from a few numbers, or from a rail.

use super::Image;
use crate::schema::{Node, Whole, choice, record, walk};

record! {
    /// It is white, so that a particle's color tints it.
    Drawing {
        /// What it shows.
        shape: DrawnShape = DrawnShape::default() => since(3),
        /// Blurs its edges.
        softness: f64 = 0.0 => unit(Percent) within(Bounds::UNIT) since(3),
    }
}

choice! {
    DrawnShape {
        Star(Star) => since(3),
        Ring(Ring) => since(3),
        Spark(Spark) => since(3),
        Cloud(Cloud) => since(3),
        /// The inside of one of the effect's rails.
        Rail(String) => names(Rail) since(3),
    }
}

record! {
    /// Its first point is at the top.
    Star {
        /// How many points it has.
        points: Whole = Whole(5) => unit(Count) within(Bounds(3.0, 64.0)) since(3),
        /// How deep the cuts between the points are. 0 gives a polygon.
        depth: f64 = 0.5 => unit(Percent) within(Bounds(0.0, 0.98)) since(3),
    }
}

record! {
    /// The middle of an arc is at the right.
    Ring {
        /// Relative to the radius.
        thickness: f64 = 0.2 => unit(Percent) within(Bounds(0.01, 1.0)) since(3),
        /// The part of the circle that is drawn.
        arc: f64 = 360.0 => unit(Degrees) within(Bounds(1.0, 360.0)) since(3),
        /// How much of its length gets thinner towards the ends.
        taper: f64 = 0.0 => unit(Percent) within(Bounds::UNIT) since(3),
    }
}

record! {
    /// Its first ray points to the right.
    Spark {
        /// How many rays it has.
        rays: Whole = Whole(4) => unit(Count) within(Bounds(2.0, 64.0)) since(3),
        /// How thick it is between the rays.
        waist: f64 = 0.12 => unit(Percent) within(Bounds(0.01, 1.0)) since(3),
        /// The length of every second ray.
        short_rays: f64 = 1.0 => unit(Percent) within(Bounds(0.05, 1.0)) since(3),
    }
}

record! {
    Cloud {
        /// How many bumps fit across it.
        bumps: f64 = 4.0 => unit(Plain) within(Bounds(0.5, 32.0)) since(3),
        /// How uneven it is. 0 gives a disc.
        roughness: f64 = 0.6 => unit(Percent) within(Bounds::UNIT) since(3),
        /// Each number gives another cloud.
        seed: Whole = Whole(0) => unit(Count) within(Bounds(0.0, 9999.0)) since(3),
    }
}

/// Each drawing once.
pub fn drawings(root: &dyn Node) -> Vec<&Drawing> {
    let mut found = Vec::new();
    walk(root, &mut |_, node| {
        if let Some(Image::Drawn(drawing)) = node.get()
            && !found.contains(&drawing)
        {
            found.push(drawing);
        }
    });
    found
}
