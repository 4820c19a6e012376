//! Verlet lists: for each sphere, the others that it could touch.
//!
//! A sphere stays inside a *bounding sphere* that is larger than itself by a *skin*. Spheres whose bounding spheres
//! touch are neighbours, and no others can collide. A list is renewed only when its own sphere has used up its skin
//! (Donev, Torquato and Stillinger's near-neighbour lists). Each skin grows in the open and shrinks in a crowd, so
//! that a sphere has about a dozen neighbours in a thin gas and in a pile alike.
//!
//! The lists follow from the bounding spheres alone, whatever their history, which is what lets a snapshot omit them.

mod grid;
mod snapshot;

use crate::Container;
use crate::bodies::{Bodies, Motion};
use crate::container::{cube_root, exit_time};
use crate::timing::Path;
use glam::DVec3;
use grid::{Ball, Grid};

/// The thinnest skin, in radii.
const THINNEST_SKIN: f64 = 0.15;
/// The thickest first skin, in radii. The mean spacing says little about a sphere in a clump.
const THICKEST_FIRST_SKIN: f64 = 4.0;
/// The thickest skin, in the container's largest half sides.
const THICKEST_SKIN: f64 = 4.0;
/// The neighbour counts between which a skin is left as it is.
const COMFORTABLE: std::ops::RangeInclusive<usize> = 11..=16;
/// With more neighbours than this, the list is made again at once with a thinner skin.
const TOO_MANY: usize = 28;
/// The least capacity of a list.
const SHORTEST_LIST: usize = 15;
/// A bounding sphere is centred this share of the skin ahead of its sphere, which then takes longer to leave it.
const LEAD: f64 = 0.6;
/// The share of the skin that is set aside for the curve of a flight.
const MOST_SAG: f64 = 0.3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bound {
    center: DVec3,
    /// How far the sphere may move from the centre before its list is renewed. Zero until it has been chosen.
    pub skin: f64,
}

#[derive(Clone, Debug)]
pub struct Neighbors {
    bounds: Vec<Bound>,
    lists: Vec<Vec<u32>>,
    /// Whether each list is kept in order of slot.
    is_ordered: bool,
    grid: Grid,
    /// The container's largest half side.
    size: f64,
    /// The bounding radius that gives a dozen neighbours where spheres are spread evenly.
    even_bound: f64,
    typical_radius: f64,
    typical_bound: f64,
    found: Vec<u32>,
    marked: Vec<bool>,
    /// How many lists have been renewed since the last rebuild.
    pub renewals: u32,
}

impl Neighbors {
    /// Suited to `bodies`, none of which is inserted yet.
    pub fn new(bodies: &Bodies, container: Container) -> Self {
        Self::with_skins(bodies, container, vec![Bound::default(); bodies.len()])
    }

    /// Only the skins of `bounds` count.
    fn with_skins(bodies: &Bodies, container: Container, bounds: Vec<Bound>) -> Self {
        let size = container.half_size().max_element();
        let count = bodies.len();
        let geometric_mean = |value: &dyn Fn(usize) -> f64| match count {
            0 => size,
            _ => libm::exp((0..count).map(|slot| libm::log(value(slot))).sum::<f64>() / count as f64),
        };
        let typical_radius = geometric_mean(&|slot| bodies.motions[slot].radius);
        let (low, high) = bodies.bounds();
        let spanned = ((high - low).max(DVec3::ZERO) + 2.0 * typical_radius).element_product();
        let even_bound = 0.73 * cube_root(spanned / count.max(1) as f64);
        let mut neighbors = Self { even_bound, typical_radius, ..Self::unfitted(bounds, size) };
        neighbors.typical_bound =
            geometric_mean(&|slot| bodies.motions[slot].radius + neighbors.skin(bodies, slot));
        neighbors.grid = Grid::new(neighbors.typical_bound / size);
        neighbors
    }

    /// With room for a sphere for each of `bounds`, and tuned to none.
    fn unfitted(bounds: Vec<Bound>, size: f64) -> Self {
        let count = bounds.len();
        Self {
            bounds,
            lists: vec![vec![]; count],
            is_ordered: false,
            grid: Grid::new(1.0),
            size,
            even_bound: size,
            typical_radius: size,
            typical_bound: size,
            found: vec![],
            marked: vec![false; count],
            renewals: 0,
        }
    }

    /// Sorts the slots, and makes every list afresh.
    pub fn sort(&mut self, bodies: &mut Bodies, container: Container) {
        let skins: Vec<f64> = self.bounds.iter().map(|bound| bound.skin).collect();
        // Free the old lists first, so that the new ones can take their place.
        *self = Self::unfitted(vec![], self.size);
        let mut bounds = vec![Bound::default(); skins.len()];
        bodies.sort().into_iter().zip(skins).for_each(|(slot, skin)| bounds[slot as usize].skin = skin);
        *self = Self::with_skins(bodies, container, bounds);
        for slot in 0..bodies.len() {
            self.insert(bodies, slot);
        }
        self.finish_inserting();
    }

    /// Tunes the lookup after many spheres have been inserted.
    pub fn finish_inserting(&mut self) {
        self.grid.lay_out();
    }

    /// Puts each list in order of slot, and keeps it so. Whatever rounds by the order of a list must call this first,
    /// except in making a world, whose lists have no history yet.
    pub fn keep_order(&mut self) {
        if !std::mem::replace(&mut self.is_ordered, true) {
            self.lists.iter_mut().for_each(|list| list.sort_unstable());
        }
    }

    /// Spares the work of `keep_order` until it is next called.
    pub fn neglect_order(&mut self) {
        self.is_ordered = false;
    }

    pub fn of(&self, slot: usize) -> &[u32] {
        &self.lists[slot]
    }

    /// How long from its own time until a sphere reaches its bounding sphere.
    pub fn time_to_expiry(&self, slot: usize, motion: &Motion) -> f64 {
        let bound = &self.bounds[slot];
        exit_time(motion.position - bound.center, motion.velocity, bound.skin)
    }

    /// A time before which a sphere on a parabola stays in its bounding sphere, as far as `horizon` is concerned.
    pub fn time_to_expiry_on(&self, slot: usize, path: &Path, horizon: f64) -> f64 {
        let Bound { center, skin } = self.bounds[slot];
        let (offset, pull) = (path.position - center, path.acceleration.length());
        // The parabola stays within `sag` of its tangent until `until`. A new list always leaves room for that.
        let (mut sag, mut until) = (0.5 * pull * horizon * horizon, f64::INFINITY);
        if sag > MOST_SAG * skin {
            (sag, until) = (MOST_SAG * skin, (2.0 * MOST_SAG * skin / pull).sqrt());
        }
        let room2 = (skin - sag) * (skin - sag);
        if sag > 0.0 && offset.length_squared() > room2 {
            return 0.0;
        }
        // Most tangents end well inside, and need no root.
        if (offset + path.velocity * horizon).length_squared() < 0.999 * room2 && until > horizon {
            return f64::INFINITY;
        }
        let time = exit_time(offset, path.velocity, skin - sag);
        if time < until { time } else { until }
    }

    /// The inserted spheres that may touch a ball, and the work done.
    pub fn near(&mut self, center: DVec3, radius: f64) -> (&[u32], usize) {
        let work = self.grid.query(self.ball(center, radius), &mut self.found);
        (&self.found, work)
    }

    fn ball(&self, center: DVec3, radius: f64) -> Ball {
        Ball::new(center / self.size, radius / self.size)
    }

    fn bounding_ball(&self, slot: usize, radius: f64) -> Ball {
        self.ball(self.bounds[slot].center, radius + self.bounds[slot].skin)
    }

    /// A large sphere among small ones gets a skin like theirs, because one in proportion would hold thousands.
    fn thinnest_skin(&self, radius: f64) -> f64 {
        THINNEST_SKIN * radius.min(2.0 * self.typical_radius).max(0.01 * radius)
    }

    fn skin(&self, bodies: &Bodies, slot: usize) -> f64 {
        let (radius, properties) = (bodies.motions[slot].radius, &bodies.properties[slot]);
        let wish = match self.bounds[slot].skin {
            _ if properties.is_fixed() => return 0.0,
            0.0 => (self.even_bound - radius).min(THICKEST_FIRST_SKIN * radius),
            skin => skin.min(THICKEST_SKIN * self.size),
        };
        wish.max(self.thinnest_skin(radius))
    }

    /// Gives a list to a sphere that has none, and returns the work done.
    pub fn insert(&mut self, bodies: &Bodies, slot: usize) -> usize {
        if slot == self.bounds.len() {
            self.bounds.push(Bound::default());
            self.lists.push(vec![]);
            self.marked.push(false);
        }
        let Motion { position, velocity, radius, .. } = bodies.motions[slot];
        let (lead, thinnest) = (velocity.normalize_or_zero() * LEAD, self.thinnest_skin(radius));
        let mut skin = self.skin(bodies, slot);
        let mut work = 0;
        loop {
            self.bounds[slot] = Bound { center: position + lead * skin, skin };
            work += self.grid.query(self.bounding_ball(slot, radius), &mut self.found) + self.found.len();
            if self.found.len() <= TOO_MANY || skin <= thinnest {
                break;
            }
            skin = thinnest.max(0.5 * skin);
        }
        self.enter(bodies, slot);
        work
    }

    /// Gives this bounding sphere, and so a list, to a sphere that is not in the grid.
    fn link(&mut self, bodies: &Bodies, slot: usize, bound: Bound) {
        self.bounds[slot] = bound;
        self.grid.query(self.bounding_ball(slot, bodies.motions[slot].radius), &mut self.found);
        self.enter(bodies, slot);
    }

    /// Puts a sphere in the grid, with `found` as its neighbours. Two fixed spheres are never neighbours.
    fn enter(&mut self, bodies: &Bodies, slot: usize) {
        if bodies.properties[slot].is_fixed() {
            self.found.retain(|&other| !bodies.properties[other as usize].is_fixed());
        }
        self.grid.insert(slot as u32, self.bounding_ball(slot, bodies.motions[slot].radius));
        self.adopt_found(slot);
    }

    pub fn bound(&self, slot: usize) -> Bound {
        self.bounds[slot]
    }

    /// Gives a sphere back a bounding sphere that it had, as if it had never left it.
    pub fn put_back(&mut self, bodies: &Bodies, slot: usize, bound: Bound) {
        self.grid.remove(slot as u32, self.bounding_ball(slot, bodies.motions[slot].radius));
        self.link(bodies, slot, bound);
    }

    /// Renews a sphere's list from where it now is, and returns the work done.
    pub fn renew(&mut self, bodies: &Bodies, slot: usize) -> usize {
        self.grid.remove(slot as u32, self.bounding_ball(slot, bodies.motions[slot].radius));
        self.bounds[slot].skin *= match self.lists[slot].len() {
            0..=2 => 1.6,
            count if count < *COMFORTABLE.start() => 1.1,
            count if count > *COMFORTABLE.end() => 0.85,
            _ => 1.0,
        };
        self.renewals = self.renewals.saturating_add(1);
        self.insert(bodies, slot)
    }

    /// Renews the list of a sphere that has been moved, if it has left its bounding sphere, and returns the work done.
    pub fn follow(&mut self, bodies: &Bodies, slot: usize) -> usize {
        let Bound { center, skin } = self.bounds[slot];
        let inside = bodies.motions[slot].position.distance_squared(center) <= skin * skin;
        if inside { 0 } else { self.renew(bodies, slot) }
    }

    /// Removes a sphere from `bodies` too. The last one takes its slot.
    pub fn swap_remove(&mut self, bodies: &mut Bodies, slot: usize) {
        let last = bodies.len() - 1;
        for gone in [slot].into_iter().chain((slot != last).then_some(last)) {
            self.grid.remove(gone as u32, self.bounding_ball(gone, bodies.motions[gone].radius));
            self.found.clear();
            self.adopt_found(gone);
        }
        bodies.swap_remove(slot);
        self.bounds.swap_remove(slot);
        self.lists.pop();
        self.marked.pop();
        if slot != last {
            self.insert(bodies, slot);
        }
    }

    /// Makes `found` the neighbours of `slot`, and tells those that it gained or lost.
    fn adopt_found(&mut self, slot: usize) {
        let mut list = std::mem::take(&mut self.lists[slot]);
        for &old in &list {
            self.marked[old as usize] = true;
        }
        for &new in &self.found {
            if !std::mem::take(&mut self.marked[new as usize]) {
                let theirs = &mut self.lists[new as usize];
                make_room(theirs, theirs.len() + 1);
                let index = if self.is_ordered {
                    theirs.iter().rposition(|&other| (other as usize) < slot).map_or(0, |index| index + 1)
                } else {
                    theirs.len()
                };
                theirs.insert(index, slot as u32);
            }
        }
        for &old in &list {
            if std::mem::take(&mut self.marked[old as usize]) {
                let theirs = &mut self.lists[old as usize];
                if let Some(index) = theirs.iter().position(|&other| other as usize == slot) {
                    _ = if self.is_ordered { theirs.remove(index) } else { theirs.swap_remove(index) };
                }
            }
        }
        list.clear();
        // A list that grew while others crowded in gives its memory back.
        if self.is_ordered && list.capacity() > SHORTEST_LIST.max(self.found.len() * 3 / 2) {
            list = vec![];
        }
        make_room(&mut list, self.found.len());
        list.extend_from_slice(&self.found);
        if self.is_ordered {
            list.sort_unstable();
        }
        self.lists[slot] = list;
    }
}

/// Grows a list by a quarter, where a `Vec` would double: these lists are a third of a world's memory.
fn make_room(list: &mut Vec<u32>, len: usize) {
    if len > list.capacity() {
        list.reserve_exact((len.max(SHORTEST_LIST).max(list.capacity() * 5 / 4) | 1) - list.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Sphere;
    use motionlab_base::Random;

    #[test]
    fn lists_hold_every_pair_of_touching_bounds_through_moves_and_removals() {
        let mut random = Random::new(1);
        let container = Container::cube(1000.0);
        // Sizes over four decades, in a clump far from the origin and in the open.
        let place = |random: &mut Random| match random.below(2) {
            0 => DVec3::splat(900.0) + random.in_cube() * 3.0,
            _ => random.in_cube() * 1000.0,
        };
        let mut bodies = Bodies::default();
        for id in 0..600 {
            let radius = libm::pow(10.0, random.between(-2.0, if id < 30 { 2.0 } else { -0.5 }));
            bodies
                .push(id, &Sphere { velocity: random.in_cube(), ..Sphere::new(place(&mut random), radius) });
        }
        let mut neighbors = Neighbors::new(&bodies, container);
        neighbors.sort(&mut bodies, container);
        for round in 0..3000 {
            let slot = random.below(bodies.len());
            if round % 30 == 0 {
                neighbors.swap_remove(&mut bodies, slot);
            } else {
                bodies.motions[slot].position = place(&mut random);
                neighbors.follow(&bodies, slot);
            }
        }
        let mut touching = 0;
        for a in 0..bodies.len() {
            for b in (0..bodies.len()).filter(|&b| b != a) {
                let reach = |slot: usize| neighbors.bounds[slot].skin + bodies.motions[slot].radius;
                let gap =
                    neighbors.bounds[a].center.distance(neighbors.bounds[b].center) - reach(a) - reach(b);
                let listed = neighbors.of(a).iter().filter(|&&other| other as usize == b).count();
                assert!(listed == usize::from(gap <= 0.0) || (listed == 1 && gap < 0.01), "{a} {b} {gap}");
                touching += listed;
            }
        }
        assert!(touching > 1000);
    }
}
