//! A social force model, which turns headings and neighbours into velocities.
//!
//! An agent's velocity relaxes toward its speed times the sum of its heading and these pushes:
//! - a spring from each agent that it overlaps;
//! - a one-way push from each agent ahead that goes the same way. The one in front feels nothing, so a queue
//!   builds no pressure, however long it is;
//! - a sidestep round each agent ahead that goes another way, or stands.
//!
//! An agent that is stuck without anyone to wait for grows impatient and ignores more and more of the pushes,
//! which is why no jam lasts.

use super::bins::{Bins, NOTICE, Pairs};
use super::columns::{Columns, LANES, State};
use super::lanes::{gather, hoisted};
use crate::field::heading;
use glam::Vec2;
use motionlab_grid::{Cell, Grid};
use wide::bytemuck::cast;
use wide::{f32x4, i32x4};

/// Pushes never make an agent faster than this multiple of its speed.
pub const TOP_SPEED: f32 = 1.4;
/// The push for an overlap of one radius.
const STIFFNESS: f32 = 8.0;
/// The push from an agent that is touching and straight ahead.
const GIVE_WAY: f32 = 1.5;
/// The sideways push from such an agent, if it goes another way or stands.
const SIDESTEP: f32 = 1.5;
/// The same if it goes the same way. It lets fast agents pass slow ones, and spreads a queue over the room there is.
const OVERTAKE: f32 = 0.6;
/// Agents that meet head-on both step to their right. This is the sine of the angle up to which they do.
const KEEP_RIGHT: f32 = 0.3;
/// Two agents go the same way if the cosine between their headings is above this.
const SAME_WAY: f32 = 0.1;
/// An agent is stuck while it makes less than this share of its speed.
pub const STUCK: f32 = 0.25;
/// The change in impatience, while stuck and while not, in the time that it takes to walk a radius.
pub const IMPATIENCE_GAIN: f32 = 0.05;
pub const IMPATIENCE_DECAY: f32 = 0.04;
/// An agent is waiting for one ahead whose push is above this share of the most.
const WAITING: f32 = 0.15;
/// Agents count as touching within this multiple of their radii, since separation holds them about there.
const TOUCH: f32 = 1.05;
/// The shortest and the longest turning distance.
const TURNS: [f32; 2] = [0.05, 0.5];

/// The distance in which an agent turns: its radius, within bounds.
pub fn turning_distance(radius: f32x4) -> f32x4 {
    radius.fast_max(f32x4::splat(TURNS[0])).fast_min(f32x4::splat(TURNS[1]))
}

/// What agents do to each other in one substep.
#[derive(Clone, Copy)]
pub struct Contact {
    /// The largest share of its turning distance that any agent walks.
    pub blend: f32,
    /// See [`Bins::pairs`].
    pub limit: usize,
    pub separates: bool,
    pub gathers: bool,
}

/// Works out the velocities. The pushes are summed in the agents' spare columns.
#[derive(Clone, Debug)]
pub struct Steering {
    /// For each heading, x and y in the first two lanes.
    vectors: [f32x4; 256],
    /// For each agent, [`WAITS`] and [`JOINS`].
    flags: Vec<u8>,
}

/// The agent gives way to another.
const WAITS: u8 = 1;
/// The agent touches a gathered agent of its group.
const JOINS: u8 = 2;

impl Steering {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            vectors: heading::vectors().map(|[x, y]| f32x4::from([x, y, 0.0, 0.0])),
            flags: Vec::new(),
        })
    }

    /// Starts a substep with no pushes.
    pub fn clear(&mut self, agents: &mut Columns) {
        agents.spare.iter_mut().for_each(|column| column.0.fill(0));
        self.flags.resize(agents.count + LANES, 0);
        self.flags.fill(0);
    }

    /// Whether an agent was found to touch a gathered one of its group.
    pub fn joins(&self, slot: usize) -> bool {
        self.flags[slot] & JOINS != 0
    }

    #[inline]
    fn aims(&self, states: [u32; LANES]) -> [f32x4; 2] {
        let [a, b, c, d] = states;
        let vector = |state| self.vectors[usize::from(State(state).heading())];
        let (even, odd) = (vector(a).interleave_low(vector(c)), vector(b).interleave_low(vector(d)));
        [even.interleave_low(odd), even.interleave_high(odd)]
    }

    /// The direction of an agent's heading, or zero.
    #[inline]
    pub fn aim(&self, state: State) -> Vec2 {
        Vec2::from_slice(self.vectors[usize::from(state.heading())].as_array())
    }

    /// Sums what neighbours do to each other, and returns the work done.
    pub fn sum_forces(&mut self, agents: &mut Columns, grid: &Grid, bins: &Bins, contact: Contact) -> usize {
        let Columns { x, y, radius, state, spare: [push_x, push_y], .. } = agents;
        let bodies = Bodies { x: x.floats(), y: y.floats(), radius: radius.floats(), state: &state.0 };
        // Springs soften in a long substep, in which they would otherwise overshoot.
        let stiffness = STIFFNESS.min(0.5 / (contact.blend * contact.blend).max(1e-6));
        bins.pairs([bodies.x, bodies.y, bodies.radius], contact.limit, |pairs| {
            if contact.separates {
                self.push_apart(bodies, pairs, stiffness, [push_x.floats_mut(), push_y.floats_mut()]);
            }
            if contact.gathers {
                self.find_joiners(grid, bodies, pairs);
            }
        })
    }

    #[inline(never)]
    fn push_apart(
        &mut self,
        bodies: Bodies,
        pairs: Pairs,
        stiffness: f32,
        [push_x, push_y]: [&mut [f32]; 2],
    ) {
        // With all columns cut to one length, one bounds check serves them all.
        let len = bodies.x.len();
        let (x, y, radius, state) = (bodies.x, &bodies.y[..len], &bodies.radius[..len], &bodies.state[..len]);
        let (push_x, push_y) = (&mut push_x[..len], &mut push_y[..len]);
        let (zero, one) = (f32x4::ZERO, f32x4::ONE);
        for [a, b] in pairs.slots(len - LANES) {
            let read = |column, slots| f32x4::from(gather(column, slots));
            let [nudge_x, nudge_y] = nudge(a, b);
            let (dx, dy) = (read(x, b) - read(x, a) + nudge_x, read(y, b) - read(y, a) + nudge_y);
            let (radius_a, radius_b) = (read(radius, a), read(radius, b));
            let ([ax, ay], [bx, by]) = (self.aims(gather(state, a)), self.aims(gather(state, b)));

            let (distance, contact) = ((dx * dx + dy * dy + 1e-20).sqrt(), radius_a + radius_b + 1e-20);
            let (nx, ny) = (dx / distance, dy / distance);
            let near = ((NOTICE - distance / contact) * (1.0 / (NOTICE - 1.0))).fast_max(zero).fast_min(one);
            let spring = (contact - distance).fast_max(zero) * stiffness
                / turning_distance(radius_a.fast_max(radius_b));
            let (along_a, along_b) = (ax * nx + ay * ny, bx * nx + by * ny);
            let same_way = (ax * bx + ay * by).simd_gt(f32x4::splat(SAME_WAY));
            let b_leads = (along_a + along_b).simd_gt(zero);

            // The push on one agent, given its aim, the direction to the other, and how squarely that is ahead.
            let force_on =
                |aim_x: f32x4, aim_y: f32x4, nx: f32x4, ny: f32x4, along: f32x4, follows: f32x4| {
                    let ahead = near * along.fast_max(zero);
                    let waiting = ahead & same_way & follows;
                    let back = spring + waiting * GIVE_WAY;
                    let to_left = (aim_x * ny - aim_y * nx).simd_gt(f32x4::splat(KEEP_RIGHT) & !same_way);
                    let right = same_way.select(waiting * OVERTAKE, ahead * SIDESTEP)
                        ^ (to_left & f32x4::splat(-0.0));
                    let waits = waiting.simd_gt(f32x4::splat(WAITING)).to_bitmask();
                    ((back * nx + right * aim_y).to_array(), (back * ny - right * aim_x).to_array(), waits)
                };
            let (on_a, on_b) =
                (force_on(ax, ay, nx, ny, along_a, b_leads), force_on(bx, by, -nx, -ny, -along_b, !b_leads));
            let flags = &mut self.flags[..len];
            for (slots, (away_x, away_y, waits)) in [(a, on_a), (b, on_b)] {
                for (lane, slot) in slots.map(|slot| slot as usize).into_iter().enumerate() {
                    push_x[slot] -= away_x[lane];
                    push_y[slot] -= away_y[lane];
                    flags[slot] |= (waits >> lane) as u8 & WAITS;
                }
            }
        }
    }

    /// Flags each walker that touches a gathered agent of its group, with no wall between them.
    fn find_joiners(&mut self, grid: &Grid, Bodies { x, y, radius, state }: Bodies, pairs: Pairs) {
        for (a, b) in pairs.slots(x.len() - LANES).flat_map(|[a, b]| a.into_iter().zip(b)) {
            let (a, b) = (a as usize, b as usize);
            let cell_of = |slot: usize| Cell::new(x[slot] as i32, y[slot] as i32);
            let is_gathered = |slot: usize| State(state[slot]).has_arrived();
            if is_gathered(a) != is_gathered(b) && State(state[a]).group() == State(state[b]).group() {
                let (dx, dy, reach) = (x[a] - x[b], y[a] - y[b], TOUCH * (radius[a] + radius[b]));
                let walker = if is_gathered(a) { b } else { a };
                if dx * dx + dy * dy <= reach * reach
                    && heading::is_direction(State(state[walker]).heading())
                    && grid.line_of_sight(cell_of(a), cell_of(b)) == Ok(true)
                {
                    self.flags[walker] |= JOINS;
                }
            }
        }
    }

    /// Updates the velocities for a substep of `dt`.
    #[inline(never)]
    pub fn accelerate(&self, agents: &mut Columns, dt: f32) {
        let blocks = agents.count.div_ceil(LANES);
        let Columns { vx, vy, speed, radius, impatience, state, spare: [push_x, push_y], .. } = agents;
        let [vxs, vys, speeds, radii, impatiences, push_xs, push_ys] =
            [vx, vy, speed, radius, impatience, push_x, push_y]
                .map(|column| column.floats_mut().as_chunks_mut::<LANES>().0);
        let (states, flags) = (state.0.as_chunks().0, self.flags.as_chunks::<LANES>().0);
        let (one, stuck_below, gain, decay) =
            (hoisted(1.0), hoisted(STUCK), hoisted(IMPATIENCE_GAIN), hoisted(-IMPATIENCE_DECAY));
        let (top_speed, tiny, negligible) = (hoisted(TOP_SPEED), hoisted(1e-20), hoisted(1e-7));
        let (shortest, longest) = (hoisted(TURNS[0]), hoisted(TURNS[1]));
        for block in 0..blocks {
            let read = |column: &[[f32; LANES]]| f32x4::from(column[block]);
            let (speed, old_x, old_y, [aim_x, aim_y]) =
                (read(speeds), read(vxs), read(vys), self.aims(states[block]));
            let blend = (speed * dt / read(radii).fast_max(shortest).fast_min(longest)).fast_min(one);

            let waits = i32x4::splat(i32::from_le_bytes(flags[block]) & i32::from_le_bytes([WAITS; 4]))
                & i32x4::from([0xff, 0xff << 8, 0xff << 16, 0xff << 24]);
            let wanted = speed * (aim_x * aim_x + aim_y * aim_y);
            let stuck = (old_x * aim_x + old_y * aim_y).simd_lt(wanted * stuck_below)
                & cast::<_, f32x4>(waits.simd_eq(i32x4::splat(0)));
            let change = stuck.select(gain, decay);
            let impatience = (read(impatiences) + blend * change).fast_max(f32x4::ZERO).fast_min(one);
            let heed = (one - impatience) * (one - impatience);

            let new_x = old_x + blend * (speed * (aim_x + heed * read(push_xs)) - old_x);
            let new_y = old_y + blend * (speed * (aim_y + heed * read(push_ys)) - old_y);
            let length = (new_x * new_x + new_y * new_y + tiny).sqrt();
            let scale = (speed * top_speed / length).fast_min(one);
            // This avoids subnormal numbers, which are slow, and -0, which targets order differently.
            let tidy = |value: f32x4| (value & value.abs().simd_gt(negligible)).to_array();
            (vxs[block], vys[block], impatiences[block]) =
                (tidy(new_x * scale), tidy(new_y * scale), tidy(impatience));
        }
    }
}

/// The columns that neighbours read.
#[derive(Clone, Copy)]
struct Bodies<'a> {
    x: &'a [f32],
    y: &'a [f32],
    radius: &'a [f32],
    state: &'a [u32],
}

/// A tiny offset that differs from pair to pair, which gives agents at the same point a way to part.
#[inline]
fn nudge(a: [u32; LANES], b: [u32; LANES]) -> [f32x4; 2] {
    let mixed =
        ((cast::<_, i32x4>(a) * i32x4::splat(0x2c1b_3c6d)) ^ cast::<_, i32x4>(b)) * i32x4::splat(0x297a_2d39);
    [mixed.round_float() * 1e-16, (mixed << 9_i32).round_float() * 1e-16]
}
