//! What a rail's anchors do to a flight: their speeds, their waits and their markers.
//!
//! A travel law gives a *nominal* distance. The anchors' speeds turn that into a distance along the
//! rail, and the travel's clock stands still during a wait.

use super::{AtEnd, Launch, Names, Rail};
use crate::math::{floor, max, min};
use crate::schema::{At, Problem, limits};
use crate::simd::{LANES, Lanes, lanes};

/// The last anchor of an open rail that loops lies this far before its end, so that a particle
/// that waits there is not shown at the start.
const BEFORE_THE_JUMP: f32 = 0.01;

type Counts = [u32; LANES];
/// The nominal distance after so many seconds of moving.
pub type Nominal<'a> = &'a dyn Fn(&Lanes) -> Lanes;

#[derive(Clone, Copy, Debug)]
struct Knot {
    nominal: f32,
    distance: f32,
    speed: f32,
}

#[derive(Debug)]
struct Stop {
    knot: Knot,
    /// All the waits up to and including this one.
    waited: f32,
    /// The time between two of a squad once they have queued here.
    headway: f32,
}

#[derive(Debug)]
pub struct Pace {
    /// One lap, or the whole rail.
    knots: Vec<Knot>,
    stops: Vec<Stop>,
    marks: Vec<(Knot, u32)>,
    repeats: bool,
    pub gap: f32,
}

/// How far particles have come.
pub struct Progress {
    nominal: Lanes,
    /// The distance that those ahead leave room for.
    room: Lanes,
    /// The nominal distance that it started from.
    begun: Lanes,
}

impl Pace {
    /// `speed` is the travel's usual one.
    pub fn new(
        rail: &Rail,
        at_end: AtEnd,
        (gap, speed): (f32, f32),
        names: &Names<'_>,
    ) -> Result<Option<Self>, Problem> {
        let mut anchors = rail.anchors_along();
        let Some(&(length, last)) = anchors.last() else { return Ok(None) };
        let repeats =
            length > 2.0 * BEFORE_THE_JUMP && matches!(at_end, AtEnd::Loop | AtEnd::PingPong);
        if repeats && at_end == AtEnd::PingPong {
            let back =
                anchors.iter().rev().skip(1).map(|&(at, anchor)| (2.0 * length - at, anchor));
            anchors.extend(back.collect::<Vec<_>>());
        } else if repeats && !rail.closed {
            anchors.insert(anchors.len() - 1, (length - BEFORE_THE_JUMP, last));
        }
        let mut pace =
            Self { knots: Vec::new(), stops: Vec::new(), marks: Vec::new(), repeats, gap };
        for (place, &(distance, anchor)) in anchors.iter().enumerate() {
            let knot = pace.add_knot(distance, anchor.speed as f32);
            // The next lap begins there.
            if repeats && place + 1 == anchors.len() {
                break;
            }
            if anchor.wait > 0.0 {
                let waited = pace.lap_wait() + anchor.wait as f32;
                pace.stops.push(Stop { knot, waited, headway: anchor.wait as f32 });
            }
            if let Some(name) = &anchor.marker {
                let marker = names.marker(name, anchor.shake, anchor.hit_stop).at("rail")?;
                pace.marks.push((knot, marker));
            }
        }
        pace.add_times_to_clear(speed);
        Ok(Some(pace))
    }

    fn add_knot(&mut self, distance: f32, speed: f32) -> Knot {
        /// Slower than this at both ends, a stretch would never be covered.
        const STANDING: f32 = 1e-6;
        let mut nominal = 0.0;
        if let Some(mut last) = self.knots.last().copied() {
            if last.speed + speed < STANDING {
                last = self.add_knot(f32::midpoint(last.distance, distance), 1.0);
            }
            nominal =
                last.nominal + max(distance - last.distance, 0.0) * 2.0 / (last.speed + speed);
        }
        *self.knots.push_mut(Knot { nominal, distance, speed })
    }

    /// The next of a squad reaches a stop once the one ahead is a gap past it.
    fn add_times_to_clear(&mut self, speed: f32) {
        let mut longest = 0.0;
        for place in 0..self.stops.len() {
            let Stop { knot, headway, .. } = self.stops[place];
            let is_clear =
                |more: f32| self.distance(knot.nominal + more) >= knot.distance + self.gap;
            let more = first_time(f32::MAX, |more| lanes(|_| is_clear(more[0])))[0];
            longest = max(longest, headway + if speed > 0.0 { more / speed } else { 0.0 });
            self.stops[place].headway = longest;
        }
    }

    fn end(&self) -> Knot {
        self.knots[self.knots.len() - 1]
    }

    /// Of one lap, or of the whole rail.
    pub fn nominal_length(&self) -> f32 {
        self.end().nominal
    }

    pub fn lap_wait(&self) -> f32 {
        self.stops.last().map_or(0.0, |stop| stop.waited)
    }

    pub fn marks_in_lap(&self) -> usize {
        self.marks.len()
    }

    pub fn markers(&self) -> impl Iterator<Item = u32> {
        self.marks.iter().map(|mark| mark.1)
    }

    pub fn repeats(&self) -> bool {
        self.repeats
    }

    /// How many travels it works out for one position, at most.
    pub fn work(&self) -> f64 {
        let looks = if self.stops.is_empty() { 1.0 } else { 8.0 };
        looks * if self.gap > 0.0 { limits::QUEUE as f64 } else { 1.0 }
    }

    fn laps(&self, along: f32, lap: f32) -> f32 {
        if self.repeats { floor(along / lap) } else { 0.0 }
    }

    /// Past the ends, it goes on at the nominal speed.
    fn distance(&self, nominal: f32) -> f32 {
        let laps = self.laps(nominal, self.end().nominal);
        let within = nominal - laps * self.end().nominal;
        let next = self.knots.partition_point(|knot| knot.nominal <= within);
        let from = self.knots[next.saturating_sub(1)];
        let into = within - from.nominal;
        let covered = match self.knots.get(next).filter(|_| next > 0) {
            Some(to) => {
                let gain = (to.speed - from.speed) / (to.nominal - from.nominal);
                min((from.speed + 0.5 * gain * into) * into, to.distance - from.distance)
            }
            None => into,
        };
        laps * self.end().distance + from.distance + covered
    }

    /// How many of a lap's `items`, counted on through the laps, lie before `along`, or also at it.
    fn count<T>(
        &self,
        items: &[T],
        place: impl Fn(&T) -> f32,
        lap: f32,
        (along, or_at): (f32, bool),
    ) -> u32 {
        // Each is compared where it is said to lie, so that rounding cannot tell the two apart.
        let near = max(self.laps(along, lap) - 1.0, 0.0);
        let mut count = (near as u32).saturating_mul(items.len() as u32);
        for laps in
            [near, near + 1.0, near + 2.0].into_iter().take(if self.repeats { 3 } else { 1 })
        {
            let is_passed = |item: &T| {
                let at = laps * lap + place(item);
                at < along || or_at && at == along
            };
            count = count.saturating_add(items.partition_point(is_passed) as u32);
        }
        count
    }

    fn stops_before(&self, nominal: f32, or_at: bool) -> u32 {
        self.count(&self.stops, |stop| stop.knot.nominal, self.end().nominal, (nominal, or_at))
    }

    /// Stop number `n`, and its lap.
    fn stop(&self, n: u32) -> Option<(f32, &Stop)> {
        let laps = n as usize / self.stops.len();
        let place = n as usize % self.stops.len();
        (self.repeats || laps == 0).then(|| (laps as f32, &self.stops[place]))
    }

    fn nominal_of_stop(&self, n: u32) -> f32 {
        self.stop(n)
            .map_or(f32::INFINITY, |(laps, stop)| laps * self.end().nominal + stop.knot.nominal)
    }

    /// The waits of the first `count` stops, and the headway after them.
    fn waited(&self, count: u32) -> (f32, f32) {
        let Some((laps, stop)) = count.checked_sub(1).and_then(|n| self.stop(n)) else {
            return (0.0, 0.0);
        };
        let slowest = if laps > 0.0 { &self.stops[self.stops.len() - 1] } else { stop };
        (laps * self.lap_wait() + stop.waited, slowest.headway)
    }

    /// With the waits, and the time in their queues, for particles that have so many `ahead`.
    fn nominal(
        &self,
        travel: Nominal<'_>,
        time: &Lanes,
        begun: &Lanes,
        [ahead, headway]: [&Lanes; 2],
    ) -> Lanes {
        let unstopped = travel(time);
        if self.stops.is_empty() {
            return unstopped;
        }
        let skipped: Counts = lanes(|i| self.stops_before(begun[i], false));
        let moving_time = |left: &Counts| {
            lanes(|i| {
                let (waited, slowest) = self.waited(left[i]);
                let queued =
                    if left[i] > skipped[i] { max(slowest - headway[i], 0.0) } else { 0.0 };
                time[i] - (waited - self.waited(skipped[i]).0) - ahead[i] * queued
            })
        };
        // A search for the number of stops that each has left.
        let mut fewest = skipped;
        let mut most: Counts = lanes(|i| self.stops_before(unstopped[i], true).max(skipped[i]));
        while fewest != most {
            let tried: Counts = lanes(|i| most[i] - (most[i] - fewest[i]) / 2);
            let moving = moving_time(&tried);
            let reached = travel(&lanes(|i| max(moving[i], 0.0)));
            for i in 0..LANES {
                if tried[i] == fewest[i]
                    || moving[i] >= 0.0 && reached[i] >= self.nominal_of_stop(tried[i] - 1)
                {
                    fewest[i] = tried[i];
                } else {
                    most[i] = tried[i] - 1;
                }
            }
        }
        let reached = travel(&moving_time(&fewest));
        lanes(|i| min(reached[i], self.nominal_of_stop(fewest[i])))
    }

    pub fn progress(&self, travel: Nominal<'_>, launch: &Launch, time: &Lanes) -> Progress {
        let [ahead, headway] = self.squad(launch);
        let begun = travel(&[-0.0; LANES]);
        let mut room = [f32::INFINITY; LANES];
        let looks = (ahead.into_iter().fold(0.0, max) as usize).min(limits::QUEUE);
        for places in (1..=looks).map(|places| places as f32) {
            let then = lanes(|i| time[i] + places * headway[i]);
            let before_it = lanes(|i| max(ahead[i] - places, 0.0));
            let other = self.nominal(travel, &then, &begun, [&before_it, &headway]);
            for i in (0..LANES).filter(|&i| places <= ahead[i]) {
                room[i] = min(room[i], self.distance(other[i]) - places * self.gap);
            }
        }
        Progress { nominal: self.nominal(travel, time, &begun, [&ahead, &headway]), room, begun }
    }

    /// How many are ahead of each particle, and the time between two of them.
    pub fn squad(&self, launch: &Launch) -> [Lanes; 2] {
        let factors = launch.factors.as_ref().filter(|_| self.gap > 0.0);
        factors.map_or([[0.0; LANES]; 2], |factors| [factors.ahead.all(), factors.headway.all()])
    }

    pub fn distances(&self, Progress { nominal, room, begun }: &Progress) -> Lanes {
        lanes(|i| min(self.distance(nominal[i]), max(room[i], self.distance(begun[i]))))
    }

    /// How many marks lie behind the start, and how many after that are passed or, with `or_at`, reached.
    pub fn marks_passed(&self, progress: &Progress, or_at: bool) -> [Counts; 2] {
        let Knot { nominal, distance, .. } = self.end();
        let by_nominal =
            |along, or_at| self.count(&self.marks, |it| it.0.nominal, nominal, (along, or_at));
        let skipped: Counts = lanes(|i| by_nominal(progress.begun[i], false));
        let passed = lanes(|i| {
            let mut passed = by_nominal(progress.nominal[i], or_at);
            if progress.room[i].is_finite() {
                let room = (progress.room[i], or_at);
                passed = passed.min(self.count(&self.marks, |it| it.0.distance, distance, room));
            }
            passed.saturating_sub(skipped[i])
        });
        [skipped, passed]
    }

    /// Of mark number `n`.
    pub fn marker(&self, n: u32) -> u32 {
        self.marks[n as usize % self.marks.len()].1
    }
}

/// The smallest number up to `last` at which each lane's test holds, or infinity. Once a test holds,
/// it must go on holding. The result is exact, since the search is among the numbers' bits.
pub fn first_time(last: f32, holds: impl Fn(&Lanes) -> [bool; LANES]) -> Lanes {
    let mut low = [0; LANES];
    let mut high = [last.to_bits() + 1; LANES];
    while low != high {
        let middle: Counts = lanes(|i| u32::midpoint(low[i], high[i]));
        let found = holds(&middle.map(f32::from_bits));
        for i in 0..LANES {
            if found[i] {
                high[i] = middle[i];
            } else {
                low[i] = high[i].min(middle[i] + 1);
            }
        }
    }
    low.map(|bits| if bits > last.to_bits() { f32::INFINITY } else { f32::from_bits(bits) })
}
