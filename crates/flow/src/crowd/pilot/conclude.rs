//! Applies what came of steering: the moves, the arrivals, and the requests for new ways.

use super::body::Kind;
use super::{GIVES_UP, Outcome, Scene};
use crate::crowd::motive::Task;
use crate::crowd::step::SETTLE;
use crate::crowd::{Agents, OnArrive};
use glam::Vec2;
use motionlab_grid::Cell;

/// One that follows a field goes back to it within this distance and its radius of the end of its way round fixed bodies.
const REJOINS_WITHIN: f32 = 0.75;

fn cell_of(at: Vec2) -> Cell {
    Cell::new(at.x.floor() as i32, at.y.floor() as i32)
}

impl Agents {
    #[inline(never)]
    pub(super) fn conclude_all(&mut self, scene: &Scene, outcomes: &[Outcome]) {
        for (slot, (body, outcome)) in scene.bodies.iter().zip(outcomes).enumerate() {
            // The limits keep a centre out of walls, unless it starts on the very edge of one and rounding tips it in.
            let is_open = |&at: &Vec2| !at.is_nan() && scene.grid.is_open(cell_of(at));
            let position = Some(body.position + outcome.shift + 0.0).filter(is_open).unwrap_or(body.position);
            (self.agents.x.floats_mut()[slot], self.agents.y.floats_mut()[slot]) = position.into();
            // A creep too slow to change the position would otherwise be reported for ever.
            let is_still = body.kind == Kind::Fixed || position == body.position;
            self.agents.set_velocity(slot, if is_still { Vec2::ZERO } else { outcome.velocity });
            if body.kind != Kind::Fixed {
                self.conclude(scene, slot, outcome, position);
            } else if let Task::Stand(home) = &mut self.agents.motives[slot].task {
                *home = if position == body.position { *home } else { position };
            }
        }
    }

    /// Sees whether an agent that has moved to `position` has arrived, or needs a new way.
    #[inline]
    fn conclude(&mut self, scene: &Scene, slot: usize, outcome: &Outcome, position: Vec2) {
        let (body, id, state) = (&scene.bodies[slot], self.agents.id.0[slot], self.agents.state(slot));
        let (impatience, motive) = (outcome.impatience, &mut self.agents.motives[slot]);
        self.agents.impatience.floats_mut()[slot] = impatience;
        let was_coasting = std::mem::replace(&mut motive.is_coasting, outcome.is_coasting);
        (motive.claim, motive.side, motive.pause) =
            (outcome.claim, outcome.side, motive.pause.saturating_sub(1));
        if outcome.is_barred && !state.has_arrived() {
            self.planner.go_round(id, motive);
        }
        let touches_party = || {
            outcome
                .touches_party
                .is_some_and(|at| scene.grid.line_of_sight(cell_of(position), cell_of(at)) == Ok(true))
        };
        match motive.task {
            Task::Follow => {
                motive.order.take_if(|order| {
                    let is_near =
                        |&(end, _): &(Vec2, f32)| end.distance(position) < REJOINS_WITHIN + body.radius;
                    state.has_arrived() || (order.way.len() == 1 && order.way.iter().all(is_near))
                });
                if self.options.on_arrive != OnArrive::Gather {
                    return;
                }
                if !state.has_arrived() && body.kind == Kind::Walks && touches_party() {
                    self.agents.state.0[slot] = state.arrived().0;
                    self.record_arrival(slot);
                } else if state.has_arrived() && impatience > SETTLE {
                    self.agents.state.0[slot] = state.settled().0;
                }
            }
            Task::Stand(home) => {
                let makes_room = outcome.yields_to_party && motive.order.is_some();
                if was_coasting
                    || outcome.is_escaping
                    || makes_room
                    || (outcome.touches_taker && !outcome.yields)
                {
                    motive.task = Task::Stand(position);
                } else if impatience > GIVES_UP {
                    self.agents.impatience.0[slot] = 0;
                    self.planner.send_home(id, motive, home);
                }
            }
            Task::Go => {
                let Some(order) = motive.order.as_deref_mut().filter(|order| order.is_current()) else {
                    return;
                };
                let end = order.way.first().map(|&(end, _)| end);
                let on_end = end
                    .filter(|end| order.way.len() == 1 && end.distance(position) < 0.02 * body.radius + 1e-3);
                let patience = if body.remaining > order.spread { GIVES_UP } else { SETTLE / 2.0 };
                let is_crowded_out = outcome.touches_taker
                    || (impatience > GIVES_UP && outcome.is_taken && outcome.touches_any)
                    || (impatience > patience && touches_party());
                if let Some(home) = on_end.or(is_crowded_out.then_some(position)) {
                    let must_report = order.finish();
                    (motive.task, self.agents.impatience.0[slot]) = (Task::Stand(home), 0);
                    if must_report {
                        self.record_arrival(slot);
                    }
                } else if impatience > GIVES_UP && outcome.is_at_wall {
                    self.planner.mend_now_and_then(id, order);
                }
            }
            Task::Drive(_) => {}
        }
    }
}
