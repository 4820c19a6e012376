//! Moves the agents, and stops them at walls.

use super::columns::{LANES, State};
use super::lanes::hoisted;
use wide::bytemuck::{cast, cast_slice_mut};
use wide::{f32x4, i32x4, u32x4};

/// The farthest that an agent may go in a substep, in cells. It then meets only the cells next to its own.
pub const MAX_STRIDE: f32 = 0.49;
/// An agent's centre keeps its radius from a wall ahead, within these bounds, so that any agent fits any door.
pub const MARGINS: [f32; 2] = [0.01, 0.25];

/// Moves each agent only to a cell that is a legal move from its own. One that changes cell forgets its direction.
#[inline(never)]
pub fn walk([xs, ys, vxs, vys, states]: [&mut [u32]; 5], radii: &[f32], dt: f32) {
    let states = states.as_chunks_mut::<LANES>().0;
    let blocks = states.len();
    let floats = |column| &mut cast_slice_mut::<u32, f32>(column).as_chunks_mut::<LANES>().0[..blocks];
    let (xs, ys, vxs, vys) = (floats(xs), floats(ys), floats(vxs), floats(vys));
    let radii = &radii.as_chunks::<LANES>().0[..blocks];
    let [least, most, one, dt] = [MARGINS[0], MARGINS[1], 1.0, dt].map(hoisted);
    for block in 0..blocks {
        let legal: i32x4 = cast(states[block]);
        let open = |step: u32| -> f32x4 { cast(legal << (31 - step) >> 31_u32) };
        let margin = f32x4::from(radii[block]).fast_max(least).fast_min(most);
        let (x, y) = (f32x4::from(xs[block]), f32x4::from(ys[block]));
        let (vx, vy) = (f32x4::from(vxs[block]), f32x4::from(vys[block]));
        let (left, top) = (x.floor(), y.floor());
        // An agent that is already within the margin may stay there, but goes no further in. Coordinates are never
        // negative, so their bits order as they do, and an open side's bound is all zeros or all ones.
        let slide = |from: f32x4, to: f32x4, edge: f32x4, low_is_open: f32x4, high_is_open: f32x4| -> f32x4 {
            let low = from.fast_min(edge + margin) & !low_is_open;
            let high = from.fast_max(edge + one - margin) | high_is_open;
            cast(cast::<_, u32x4>(to.fast_max(low)).min(cast(high)))
        };
        let (free_x, free_y) = (x + vx * dt, y + vy * dt);
        let mut new_x = slide(x, free_x, left, open(2), open(0));
        let mut new_y = slide(y, free_y, top, open(3), open(1));

        let (crosses_x, crosses_y) = (new_x.floor().simd_ne(left), new_y.floor().simd_ne(top));
        if (crosses_x & crosses_y).any() {
            let (east, south) = (new_x.simd_gt(x), new_y.simd_gt(y));
            let is_open = south.select(east.select(open(4), open(5)), east.select(open(7), open(6)));
            let (corner, keeps_x) = (crosses_x & crosses_y & !is_open, vx.abs().simd_ge(vy.abs()));
            (new_x, new_y) = ((corner & !keeps_x).select(x, new_x), (corner & keeps_x).select(y, new_y));
        }

        states[block] = cast(State::forget_directions(legal, cast(crosses_x | crosses_y)));
        (xs[block], ys[block]) = (new_x.to_array(), new_y.to_array());
        vxs[block] = (vx & new_x.simd_eq(free_x)).to_array();
        vys[block] = (vy & new_y.simd_eq(free_y)).to_array();
    }
}
