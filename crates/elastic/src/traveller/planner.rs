//! The choice of a traveller's next step, among manoeuvres along the band and straight away from it.

use super::forecast::{Course, Curve, Forecast, SAMPLES, time_of};
use super::{Activity, Traveller};
use crate::geometry::{Segment, max, min, point_along, polyline_length};
use crate::scene::{Probe, Survey};
use crate::space::{Piece, Space};

/// The costs, beside 1 for making no headway at all, of hurrying, of leaving the band, and of reversing at top speed.
const HURRY_COST: f64 = 0.04;
const LEAVING_COST: f64 = 0.15;
const SWERVE_COST: f64 = 0.2;
/// After this many steps without headway, the traveller minds distant risks half as much.
const PATIENCE: f64 = 240.0;
/// The straight manoeuvres: a share of the top speed, and the share of the horizon after which the traveller stands.
const DASHES: [(f64, f64); 3] = [(1.0, 1.0), (1.0, 0.25), (0.4, 1.0)];

/// Unit vectors all round: 16 in the plane, and in space the 26 toward the neighbours of a cube.
pub fn compass<V: Space>() -> impl Iterator<Item = V> {
    let reach: i32 = if V::AXES == 2 { 2 } else { 1 };
    let side = 2 * reach + 1;
    (0..side.pow(V::AXES as u32)).filter_map(move |code| {
        let part = |axis: usize| V::axis(axis) * f64::from(code / side.pow(axis as u32) % side - reach);
        let vector = (0..V::AXES).fold(V::ZERO, |sum, axis| sum + part(axis));
        vector.unit().filter(|_| vector.magnitude() == f64::from(reach))
    })
}

/// Where a traveller goes in one step, and why.
#[derive(Clone, Copy)]
pub struct Step<V> {
    pub to: V,
    /// How many of the band's inner particles it leaves behind.
    pub passed: usize,
    pub activity: Activity,
}

pub struct Planner<'a, V: Space> {
    survey: Survey<'a, V>,
    forecast: &'a Forecast<'a, V>,
    traveller: &'a Traveller<V>,
    from: V,
    /// The way that it follows, which is empty if it has none.
    path: &'a [V],
    length: f64,
    /// The way that it would make along the band within the horizon, if nothing were in the way.
    full_headway: f64,
    /// The cost and the first step of the best manoeuvre so far.
    best: (f64, Step<V>),
}

impl<'a, V: Space> Planner<'a, V> {
    pub fn new(
        survey: Survey<'a, V>,
        forecast: &'a Forecast<'a, V>,
        from: V,
        path: &'a [V],
        traveller: &'a Traveller<V>,
    ) -> Self {
        let length = polyline_length(path);
        let full_headway = min(traveller.settings.speed * forecast.horizon(), length);
        let best = (f64::INFINITY, Step { to: from, passed: 0, activity: Activity::Waiting });
        Self { survey, forecast, traveller, from, path, length, full_headway, best }
    }

    pub fn choose(mut self) -> Step<V> {
        let (speed, top) = (self.traveller.settings.speed, self.traveller.settings.top());
        let usual = if self.path.is_empty() || speed == 0.0 { Activity::Waiting } else { Activity::Moving };
        let (course, passed) = self.along_band(speed);
        if self.forecast.risk(&course, self.curve(speed), 1.0, 0.0) == 0.0 {
            return Step { to: course[1], passed, activity: usual };
        }
        self.follow(speed, 0.0, usual);
        self.follow(0.0, 0.0, Activity::Waiting);
        if !self.path.is_empty() {
            self.follow(0.5 * speed, 0.0, Activity::Waiting);
            if top > speed {
                self.follow(top, HURRY_COST, Activity::Hurrying);
            }
        }
        if self.best.0 > LEAVING_COST {
            self.try_dashes();
            self.try_rides();
        }
        self.best.1
    }

    /// The course along the band at a speed, and the particles that its first step passes.
    fn along_band(&mut self, speed: f64) -> (Course<V>, usize) {
        let mut course: Course<V> =
            std::array::from_fn(|sample| match (speed * time_of(sample), self.path.last()) {
                (distance, Some(&end)) if distance >= self.length => end,
                (distance, Some(_)) if distance > 0.0 && sample < self.forecast.samples => {
                    point_along(self.path, distance)
                }
                _ => self.from,
            });
        let (path, mut left) = (self.path, speed);
        let is_passed = |pair: &&[V]| {
            left -= (pair[1] - pair[0]).norm();
            left >= 0.0 && speed > 0.0
        };
        let passed = path.windows(2).take(path.len().saturating_sub(2)).take_while(is_passed).count();
        // A step is straight, so it ends at a bend that it would otherwise cut.
        let mut stops = [(course[1], passed)].into_iter().chain((1..=passed).rev().map(|i| (path[i], i)));
        let (to, passed) =
            stops.find(|&(to, _)| self.survey.is_clear(self.from, to)).unwrap_or((self.from, 0));
        course[1] = to;
        (course, passed)
    }

    /// The band and the speed along it, unless the traveller would stand.
    fn curve(&self, speed: f64) -> Option<Curve<'a, V>> {
        (speed > 0.0 && self.length > 0.0).then_some(Curve { way: self.path, speed, carry: V::ZERO })
    }

    fn follow(&mut self, speed: f64, cost: f64, activity: Activity) {
        let (course, passed) = self.along_band(speed);
        let step = Step { to: course[1], passed, activity };
        let curve = self.curve(speed);
        self.consider(&course, curve, min(speed * self.forecast.horizon(), self.length), cost, step);
    }

    /// Keeps a manoeuvre if it is the best so far. `headway` is how much nearer the target it ends.
    fn consider(
        &mut self,
        course: &Course<V>,
        curve: Option<Curve<'_, V>>,
        headway: f64,
        cost: f64,
        step: Step<V>,
    ) {
        let (traveller, top) = (self.traveller, max(self.traveller.settings.top(), 1e-250));
        let lost = (self.full_headway - min(headway, self.full_headway)) / max(self.full_headway, top);
        let swerve = (course[1] - self.from - traveller.velocity).norm() / (2.0 * top);
        // Backing off loses less than it seems to, since it ends when the danger has passed.
        let cost = cost + min(lost, 1.0) + 0.3 * (lost - 1.0).clamp(0.0, 1.0) + SWERVE_COST * swerve * swerve;
        if cost < self.best.0 {
            let impatience = traveller.stalled / PATIENCE;
            let caution = 1.0 / (1.0 + impatience * impatience);
            let cost = cost + self.forecast.risk(course, curve, caution, self.best.0 - cost);
            if cost < self.best.0 {
                self.best = (cost, step);
            }
        }
    }

    fn try_dashes(&mut self) {
        let (scene, from, horizon) = (self.survey.scene, self.from, self.forecast.horizon());
        // Headway off the band is measured toward the farthest point ahead on it that is in sight.
        let ahead = [1.0, 0.5, 0.25, 0.125].map(|share| share * self.full_headway);
        let ahead =
            ahead.into_iter().filter(|_| !self.path.is_empty()).map(|way| (way, point_along(self.path, way)));
        let (way, mark) = { ahead }.find(|&(_, mark)| self.is_passable(from, mark)).unwrap_or((0.0, from));
        let threats = self.forecast.movers.iter().take(3).flat_map(|mover| {
            [scene.pieces[mover.nearest].offset(&Segment::new(from, from)), mover.drift.velocity]
        });
        let special = [self.traveller.velocity, mark - from, from - mark].into_iter().chain(threats);
        for direction in special.filter_map(V::unit).chain(compass()) {
            let velocity = direction * self.traveller.settings.top();
            // The room's sides deflect a dash, and other obstacles end it.
            let place = |time: f64| scene.confined(from + velocity * time);
            if !self.survey.is_clear(from, place(1.0)) {
                continue;
            }
            let samples = (2..self.forecast.samples).rev();
            let longest =
                samples.map(time_of).find(|&time| self.is_passable(from, place(time))).unwrap_or(1.0);
            for (pace, share) in DASHES {
                let stop = min(longest, pace * share * horizon);
                let course: [V; SAMPLES] =
                    std::array::from_fn(|sample| place(min(pace * time_of(sample), stop)));
                if pace == 1.0 || self.survey.is_clear(from, course[1]) {
                    let step = Step { to: course[1], passed: 0, activity: Activity::Evading };
                    self.consider(&course, None, way - (mark - place(stop)).norm(), LEAVING_COST, step);
                }
            }
        }
    }

    /// Follows the band as it will be once an obstacle has pushed it along. That leads round a long obstacle that comes
    /// head on, which would hit the band as it lies, and which no straight dash gets past.
    fn try_rides(&mut self) {
        let (from, settings, horizon) = (self.from, self.traveller.settings, self.forecast.horizon());
        let Some(along) = self.path.get(1).and_then(|&next| (next - from).unit()) else { return };
        for carry in self.forecast.movers.iter().take(3).map(|mover| mover.drift.velocity) {
            let (help, spare) = (along.dot(carry), settings.top() * settings.top() - carry.square());
            if carry == V::ZERO || spare <= 0.0 {
                continue;
            }
            let curve = Curve { way: self.path, speed: (help * help + spare).sqrt() - help, carry };
            let mut course: Course<V> = std::array::from_fn(|sample| curve.at(time_of(sample)));
            let (distance, direction) = (course[1] - from).polar();
            course[1] = from + direction * min(distance, settings.top());
            let (scene, legs) = (self.survey.scene, &course[..self.forecast.samples]);
            if self.survey.is_clear(from, course[1])
                && legs.windows(2).all(|leg| scene.in_room(leg[1]) && self.is_passable(leg[0], leg[1]))
            {
                // What it is carried away from the target has to be made up.
                let (end, way) = (self.path[self.path.len() - 1], min(curve.speed * horizon, self.length));
                let there = point_along(self.path, way);
                let setback = (end - there - carry * horizon).norm() - (end - there).norm();
                let step = Step { to: course[1], passed: 0, activity: Activity::Evading };
                self.consider(&course, Some(curve), way - max(setback, 0.0), LEAVING_COST, step);
            }
        }
    }

    /// Whether a straight way is clear of all that stands still.
    fn is_passable(&mut self, from: V, to: V) -> bool {
        let movers = &self.forecast.movers;
        is_clear_but_for(&mut self.survey, from, to, |piece| {
            movers.iter().any(|m| m.body.range().contains(&piece))
        })
    }
}

fn is_clear_but_for<V: Space>(
    survey: &mut Survey<'_, V>,
    from: V,
    to: V,
    is_ignored: impl Fn(usize) -> bool,
) -> bool {
    let (segment, pieces, mut is_clear) = (Segment::new(from, to), &survey.scene.pieces, true);
    survey.search(&Probe::line(from, to), 0.0, |piece, reach| {
        if !is_ignored(piece) && pieces[piece].gap(&segment) <= 0.0 {
            (is_clear, *reach) = (false, -1.0);
        }
    });
    is_clear
}

/// A step from a place that is not free, toward the nearest that is and can be reached without meeting anything new.
pub fn way_out<V: Space>(survey: &mut Survey<'_, V>, from: V, top_speed: f64) -> V {
    let scene = survey.scene;
    let holds_it = |piece: usize| {
        let body = scene.owner(piece);
        scene.nearest_of(body, from, from, 0.0).is_some() || scene.is_inside(body, from)
    };
    let distances = std::iter::successors(Some(top_speed), |distance| Some(1.3 * distance)).take(40);
    let mut places =
        distances.flat_map(|distance| compass().map(move |way: V| scene.confined(from + way * distance)));
    let free = places.find(|&to| survey.is_free(to) && is_clear_but_for(survey, from, to, holds_it));
    free.map_or(from, |to| {
        let (distance, direction) = (to - from).polar();
        if distance <= top_speed { to } else { from + direction * top_speed }
    })
}
