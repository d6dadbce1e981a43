//! Finds where a closed form turns within a step, so that a fast trail does not cut the corner.

use super::View;
use crate::math::{Ticks, distance_to_segment};
use crate::runtime::store::{MIN_CORNER, Steps};
use crate::simd::{LANES, Lanes, Mask, lanes};

/// Each leaves two thirds of the part of the step that is searched.
const NARROWINGS: usize = 12;

impl Steps {
    pub(super) fn find_corners(&mut self, view: &View<'_>, who: Mask) {
        let place = |share: &Lanes| {
            view.closed_form(&lanes(|i| {
                self.ends[i] - Ticks::FRAME.scaled(1.0 - f64::from(share[i]))
            }))
        };
        let off_course = |share: &Lanes| {
            let points = place(share);
            lanes(|i| distance_to_segment(points.get(i), self.from.get(i), self.to.get(i)))
        };
        // Half way, a path is off by at least half as much as at its corner.
        let half_way = off_course(&[0.5; LANES]);
        let bent = who & Mask::from_fn(|i| half_way[i] > MIN_CORNER / 2.0);
        if !bent.is_empty() {
            let mut low = [0.0; LANES];
            let mut high = [1.0; LANES];
            for _ in 0..NARROWINGS {
                let early = lanes(|i| low[i] + (high[i] - low[i]) / 3.0);
                let late = lanes(|i| high[i] - (high[i] - low[i]) / 3.0);
                let off_early = off_course(&early);
                let off_late = off_course(&late);
                low = lanes(|i| if off_early[i] < off_late[i] { early[i] } else { low[i] });
                high = lanes(|i| if off_early[i] < off_late[i] { high[i] } else { late[i] });
            }
            let share = lanes(|i| f32::midpoint(low[i], high[i]));
            let corners = place(&share);
            self.contact.merge(bent, &corners);
            for i in bent.iter() {
                self.contact_at[i] = share[i];
            }
        }
        self.bent = self.bent & !who | bent;
    }
}
