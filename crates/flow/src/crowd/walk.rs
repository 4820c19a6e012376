//! Moves the agents, and stops them at walls.

use super::columns::{Columns, LANES, State};
use super::lanes::hoisted;
use wide::bytemuck::cast;
use wide::{f32x4, i32x4};

/// The farthest that an agent may go in a substep, in cells. It then meets only the cells next to its own.
pub const MAX_STRIDE: f32 = 0.49;
/// An agent's centre keeps its radius from a wall ahead, within these bounds, so that any agent fits any door.
pub const MARGINS: [f32; 2] = [0.01, 0.25];

/// Moves each agent only to a cell that is a legal move from its own. One that changes cell forgets its direction.
#[inline(never)]
pub fn walk(agents: &mut Columns, dt: f32) {
    let blocks = agents.count.div_ceil(LANES);
    let Columns { x, y, vx, vy, radius, state, .. } = agents;
    let [xs, ys, vxs, vys, radii] =
        [x, y, vx, vy, radius].map(|column| &mut column.floats_mut().as_chunks_mut::<LANES>().0[..blocks]);
    let states = &mut state.0.as_chunks_mut::<LANES>().0[..blocks];
    let (least, most, one) = (hoisted(MARGINS[0]), hoisted(MARGINS[1]), hoisted(1.0));
    for block in 0..blocks {
        let legal: i32x4 = cast(states[block]);
        let barred = |step: u32| -> f32x4 { cast(!legal << (31 - step) >> 31_u32) };
        let margin = f32x4::from(radii[block]).fast_max(least).fast_min(most);
        let (x, y) = (f32x4::from(xs[block]), f32x4::from(ys[block]));
        let (vx, vy) = (f32x4::from(vxs[block]), f32x4::from(vys[block]));
        let (left, top) = (x.floor(), y.floor());
        // An agent that is already within the margin may stay there, but goes no further in.
        let slide = |from: f32x4, to: f32x4, edge: f32x4, low: f32x4, high: f32x4| {
            let to = low.select(to.fast_max(from.fast_min(edge + margin)), to);
            high.select(to.fast_min(from.fast_max(edge + one - margin)), to)
        };
        let (free_x, free_y) = (x + vx * dt, y + vy * dt);
        let (new_x, new_y) =
            (slide(x, free_x, left, barred(2), barred(0)), slide(y, free_y, top, barred(3), barred(1)));

        let (east, west) = (new_x.simd_ge(left + one), new_x.simd_lt(left));
        let (south, north) = (new_y.simd_ge(top + one), new_y.simd_lt(top));
        let corner =
            south & (east & barred(4) | west & barred(5)) | north & (west & barred(6) | east & barred(7));
        let keeps_x = vx.abs().simd_ge(vy.abs());
        let (new_x, new_y) = ((corner & !keeps_x).select(x, new_x), (corner & keeps_x).select(y, new_y));

        states[block] = cast(State::forget_directions(legal, cast(east | west | south | north)));
        (xs[block], ys[block]) = (new_x.to_array(), new_y.to_array());
        vxs[block] = (vx & new_x.simd_eq(free_x)).to_array();
        vys[block] = (vy & new_y.simd_eq(free_y)).to_array();
    }
}
