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

use super::columns::{LANES, State};
use super::lanes::{gather, hoisted, hoisted_int};
use super::pairs::{NOTICE, Pairs};
use crate::field::heading;
use glam::Vec2;
use motionlab_grid::{Cell, Grid};
use std::ops::Range;
use wide::bytemuck::{cast, cast_slice};
use wide::{f32x4, i32x4, u32x4};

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

/// The most meetings that are measured before their pushes are added.
const BATCH: usize = 32;
/// Where in the bytes of a [`State`] its heading is.
const HEADING_BYTE: usize = if cfg!(target_endian = "little") { 1 } else { 2 };

/// Gives the distance in which an agent turns: its radius, within bounds.
#[inline]
pub fn turning_distances() -> impl Fn(f32x4) -> f32x4 {
    let [shortest, longest] = TURNS.map(hoisted);
    move |radius| radius.fast_max(shortest).fast_min(longest)
}

/// The push for an overlap of one radius, in a substep in which no agent walks more than `blend` of its turning
/// distance. Springs soften in a long substep, in which they would otherwise overshoot.
pub fn stiffness(blend: f32) -> f32 {
    STIFFNESS.min(0.5 / (blend * blend).max(1e-6))
}

/// The columns that every part reads and none changes while it steers.
#[derive(Clone, Copy)]
pub struct Bodies<'a> {
    pub x: &'a [f32],
    pub y: &'a [f32],
    pub radius: &'a [f32],
    pub speed: &'a [f32],
    pub state: &'a [u32],
}

/// Four pairs of agents, a and b, as they stand.
#[derive(Clone, Copy, Default)]
struct Meeting {
    distance: f32x4,
    /// The direction from a to b.
    normal: [f32x4; 2],
    aims: [[f32x4; 2]; 2],
    radii: [f32x4; 2],
}

/// What their neighbours do to the agents of one part.
pub struct Pushes {
    first: usize,
    /// For each agent: the push along x and along y, the number that it waits for, and the number of gathered ones
    /// that it touches. One more at the end takes what falls on other parts, which work that out for themselves.
    sums: Vec<f32x4>,
}

impl Pushes {
    pub fn new(slots: Range<usize>) -> Self {
        Self { first: slots.start, sums: vec![f32x4::ZERO; slots.len().next_multiple_of(LANES) + 1] }
    }

    pub fn add(&mut self, slot: usize, push: Vec2) {
        self.sums[slot - self.first] += f32x4::from([push.x, push.y, 0.0, 0.0]);
    }

    /// Without `MIXED`, all agents have this `radius`.
    #[inline(never)]
    fn add_meetings<const MIXED: bool>(
        &mut self,
        pairs: Pairs,
        meetings: &[Meeting],
        radius: f32,
        stiffness: f32,
    ) {
        let sums = &mut self.sums[..];
        let [first, last]: [u32x4; 2] =
            [self.first, sums.len() - 1].map(|slot| cast(hoisted_int(slot as i32)));
        let [zero, one, minus_one, sign] = [0.0, 1.0, -1.0, -0.0].map(hoisted);
        let [give_way, overtake, sidestep, keep_right, same_way_above, waiting_above] =
            [GIVE_WAY, OVERTAKE, SIDESTEP, KEEP_RIGHT, SAME_WAY, WAITING].map(hoisted);
        let turning_distance = turning_distances();
        // The distance of touching, the distance of noticing, and the slopes of the two pushes.
        let sizes = |[a, b]: [f32x4; 2]| {
            let contact = a + b + 1e-20;
            [
                contact,
                contact * NOTICE,
                1.0 / (NOTICE - 1.0) / contact,
                stiffness / turning_distance(a.fast_max(b)),
            ]
        };
        let common = sizes([radius.into(); 2]).map(std::hint::black_box);
        for ([a, b], meeting) in pairs.slots().zip(meetings) {
            let Meeting { distance, normal: [nx, ny], aims: [[ax, ay], [bx, by]], radii } = *meeting;
            let [contact, notice, ramp, slope] = if MIXED { sizes(radii) } else { common };
            let near = ((notice - distance) * ramp).fast_max(zero).fast_min(one);
            let spring = (contact - distance).fast_max(zero) * slope;
            let (along_a, along_b) = (ax * nx + ay * ny, bx * nx + by * ny);
            let same_way = (ax * bx + ay * by).simd_gt(same_way_above);
            let b_leads = (along_a + along_b).simd_gt(zero);

            // The push on one agent, given its aim, the direction to the other, and how squarely that is ahead.
            let mut push = |slots: [u32; LANES], [aim_x, aim_y, nx, ny, along, follows]: [f32x4; 6]| {
                let ahead = near * along.fast_max(zero);
                let waiting = ahead & same_way & follows;
                let back = spring + waiting * give_way;
                let to_left = (aim_x * ny - aim_y * nx).simd_gt(keep_right & !same_way);
                let right = ((waiting * overtake) | ((ahead * sidestep) & !same_way)) ^ (to_left & sign);
                let waits = waiting.simd_gt(waiting_above) & minus_one;
                let away =
                    f32x4::transpose([back * nx + right * aim_y, back * ny - right * aim_x, waits, zero]);
                for (place, away) in (u32x4::from(slots) - first).min(last).to_array().into_iter().zip(away) {
                    sums[place as usize] -= away;
                }
            };
            push(a, [ax, ay, nx, ny, along_a, b_leads]);
            push(b, [bx, by, nx ^ sign, ny ^ sign, along_b ^ sign, !b_leads]);
        }
    }

    /// Flags each walker that touches a gathered agent of its group, with no wall between them.
    #[inline(never)]
    pub fn find_joiners(&mut self, grid: &Grid, Bodies { x, y, radius, state, .. }: Bodies, pairs: Pairs) {
        for (a, b) in pairs.slots().flat_map(|[a, b]| a.into_iter().zip(b)) {
            let (a, b) = (a as usize, b as usize);
            let cell_of = |slot: usize| Cell::new(x[slot] as i32, y[slot] as i32);
            let is_gathered = |slot: usize| State(state[slot]).has_arrived();
            if is_gathered(a) != is_gathered(b) && State(state[a]).group() == State(state[b]).group() {
                let (dx, dy, reach) = (x[a] - x[b], y[a] - y[b], TOUCH * (radius[a] + radius[b]));
                let walker = if is_gathered(a) { b } else { a };
                if dx * dx + dy * dy <= reach * reach
                    && heading::is_direction(State(state[walker]).heading())
                    && let Some(sum) = self.sums.get_mut(walker.wrapping_sub(self.first))
                    && grid.line_of_sight(cell_of(a), cell_of(b)) == Ok(true)
                {
                    *sum += f32x4::from([0.0, 0.0, 0.0, 1.0]);
                }
            }
        }
    }

    /// The slots of the walkers that were flagged.
    pub fn joiners(&self) -> Vec<usize> {
        let own = (self.first..).zip(&self.sums[..self.sums.len() - 1]);
        own.filter(|(_, sum)| sum.as_array()[3] > 0.0).map(|(slot, _)| slot).collect()
    }
}

/// Works out the velocities.
#[derive(Clone, Debug)]
pub struct Steering {
    /// For each heading, x and y in the first two lanes.
    vectors: [f32x4; 256],
}

impl Steering {
    pub fn new() -> Box<Self> {
        Box::new(Self { vectors: heading::vectors().map(|[x, y]| f32x4::from([x, y, 0.0, 0.0])) })
    }

    #[inline]
    fn aims(&self, [a, b, c, d]: [&[u8; 4]; LANES]) -> [f32x4; 2] {
        // Picking a byte is one load, where the same by shifts and masks is four instructions.
        let vector = |state: &[u8; 4]| self.vectors[usize::from(state[HEADING_BYTE])];
        let (even, odd) = (vector(a).interleave_low(vector(c)), vector(b).interleave_low(vector(d)));
        [even.interleave_low(odd), even.interleave_high(odd)]
    }

    /// The direction of an agent's heading, or zero.
    #[inline]
    pub fn aim(&self, state: State) -> Vec2 {
        Vec2::from_slice(self.vectors[usize::from(state.heading())].as_array())
    }

    /// Adds what the agents of some pairs do to each other. Without `MIXED`, all have the same radius.
    ///
    /// Each stage is a loop of its own. One long loop would run out of registers, and overlap too few of its turns.
    pub fn push_apart<const MIXED: bool>(
        &self,
        bodies: Bodies,
        pairs: Pairs,
        stiffness: f32,
        pushes: &mut Pushes,
    ) {
        let mut meetings = [Meeting::default(); BATCH];
        for pairs in pairs.batches(BATCH) {
            self.measure::<MIXED>(bodies, pairs, &mut meetings);
            pushes.add_meetings::<MIXED>(pairs, &meetings, bodies.radius[0], stiffness);
        }
    }

    #[inline(never)]
    fn measure<const MIXED: bool>(&self, bodies: Bodies, pairs: Pairs, meetings: &mut [Meeting]) {
        // With all columns cut to one length, one bounds check serves them all.
        let len = bodies.x.len();
        let (x, y, radius) = (bodies.x, &bodies.y[..len], &bodies.radius[..len]);
        let state: &[[u8; 4]] = &cast_slice(bodies.state)[..len];
        let (nudge, tiny) = (nudger(), hoisted(1e-20));
        for ([a, b], meeting) in pairs.slots().zip(meetings) {
            let read = |column, slots| f32x4::from(gather(column, slots));
            let aims = |[a, b, c, d]: [u32; LANES]| {
                self.aims([&state[a as usize], &state[b as usize], &state[c as usize], &state[d as usize]])
            };
            let [nudge_x, nudge_y] = nudge(a, b);
            let (dx, dy) = (read(x, b) - read(x, a) + nudge_x, read(y, b) - read(y, a) + nudge_y);
            let distance = (dx * dx + dy * dy + tiny).sqrt();
            (meeting.distance, meeting.normal) = (distance, [dx / distance, dy / distance]);
            meeting.aims[0] = aims(a);
            meeting.aims[1] = aims(b);
            if MIXED {
                meeting.radii = [read(radius, a), read(radius, b)];
            }
        }
    }

    /// Updates the velocities and the impatience of a part's agents, for a substep of `dt`.
    #[inline(never)]
    pub fn accelerate(&self, bodies: Bodies, pushes: &Pushes, own: [&mut [f32]; 3], dt: f32) {
        let sums = pushes.sums.as_chunks::<LANES>().0;
        let blocks = sums.len();
        let [vxs, vys, impatiences] = own;
        let [vxs, vys, impatiences] = [
            &mut vxs.as_chunks_mut::<LANES>().0[..blocks],
            &mut vys.as_chunks_mut::<LANES>().0[..blocks],
            &mut impatiences.as_chunks_mut::<LANES>().0[..blocks],
        ];
        let speeds = &bodies.speed[pushes.first..].as_chunks::<LANES>().0[..blocks];
        let radii = &bodies.radius[pushes.first..].as_chunks::<LANES>().0[..blocks];
        let states =
            &cast_slice::<_, [u8; 4]>(&bodies.state[pushes.first..]).as_chunks::<LANES>().0[..blocks];
        let [zero, one, stuck_below, gain, decay] =
            [0.0, 1.0, STUCK, IMPATIENCE_GAIN + IMPATIENCE_DECAY, IMPATIENCE_DECAY].map(hoisted);
        let [top_speed, tiny, negligible, dt] = [TOP_SPEED, 1e-20, 1e-7, dt].map(hoisted);
        let turning_distance = turning_distances();
        for block in 0..blocks {
            let read = |column: &[[f32; LANES]]| f32x4::from(column[block]);
            let (speed, old_x, old_y) = (read(speeds), read(vxs), read(vys));
            let [aim_x, aim_y] = self.aims(states[block].each_ref());
            let [push_x, push_y, waits, _] = f32x4::transpose(sums[block]);
            let blend = (speed * dt / turning_distance(read(radii))).fast_min(one);

            let wanted = speed * (aim_x * aim_x + aim_y * aim_y);
            let stuck = (old_x * aim_x + old_y * aim_y).simd_lt(wanted * stuck_below) & waits.simd_eq(zero);
            let impatience = (read(impatiences) + blend * ((stuck & gain) - decay)).fast_min(one);
            // This and `tidy` avoid subnormal numbers, which are slow, and -0, which targets order differently.
            let impatience = impatience & impatience.simd_gt(negligible);
            let heed = (one - impatience) * (one - impatience);

            let mut new_x = old_x + blend * (speed * (aim_x + heed * push_x) - old_x);
            let mut new_y = old_y + blend * (speed * (aim_y + heed * push_y) - old_y);
            let (squared, top) = (new_x * new_x + new_y * new_y, speed * top_speed);
            if squared.simd_gt(top * top).any() {
                let scale = (top / (squared + tiny).sqrt()).fast_min(one);
                (new_x, new_y) = (new_x * scale, new_y * scale);
            }
            let tidy = |value: f32x4| (value & value.abs().simd_gt(negligible)).to_array();
            (vxs[block], vys[block], impatiences[block]) = (tidy(new_x), tidy(new_y), impatience.to_array());
        }
    }
}

/// Gives a tiny offset that differs from pair to pair. It lets agents at one point part, and those in line along a
/// wall step out to either side.
#[inline]
fn nudger() -> impl Fn([u32; LANES], [u32; LANES]) -> [f32x4; 2] {
    let (first, second, size) = (hoisted_int(0x2c1b_3c6d), hoisted_int(0x297a_2d39), hoisted(1e-16));
    move |a, b| {
        let mixed = ((cast::<_, i32x4>(a) * first) ^ cast::<_, i32x4>(b)) * second;
        [mixed.round_float() * size, (mixed << 9_i32).round_float() * size]
    }
}
