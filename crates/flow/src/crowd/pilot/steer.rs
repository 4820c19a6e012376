//! Chooses the move of one agent. An agent:
//! 1. turns to pass those that stand in its way or cross it;
//! 2. slows and edges aside behind those that go its way;
//! 3. steps aside for a better claim, which is how jams clear without anyone squeezing through;
//! 4. makes the nearest move to that which keeps it out of walls and other bodies.

use super::body::{Body, Kind, LEAST_AGILITY, agility};
use super::limits::{self, Limits};
use super::survey::{CORE, Observer, Survey, YIELDS_WITHIN};
use super::{GIVES_UP, Outcome, Scene, Scratch};
use crate::crowd::detour::{LOOK_AHEAD, NARROW, Obstacle, Outlook, WIDE};
use crate::crowd::lanes::{least, most};
use crate::crowd::motive::{Claim, Task};
use crate::crowd::steer::{IMPATIENCE_DECAY, IMPATIENCE_GAIN, STUCK, TOP_SPEED};
use crate::crowd::{Agents, walk};
use glam::Vec2;

/// The impatience at which a solid walker stops following a line of fixed bodies, and searches for a way round.
const SEEKS_WAY_ROUND: f32 = 0.8;
/// A solid body cannot squeeze through, so at full impatience it goes back to this, and tries each remedy again.
const TRIES_AGAIN: f32 = 0.2;
/// The push for an overlap of the whole touching distance, as a multiple of the agent's speed.
const STIFFNESS: f32 = 12.0;
/// The fastest that an agent edges aside behind a leader, as a share of its pace.
const DRIFT: f32 = 0.4;
/// A body is this much thinner to a wall, so that it passes a gap of exactly its width in single precision.
const WALL_SLACK: f32 = 5e-5;
/// An impulse has died away when the velocity is within this share of the speed of the wanted one: for one that stands,
/// and for others.
const COASTS_UNTIL: [f32; 2] = [0.005, 0.05];

impl Agents {
    #[inline]
    pub(super) fn steer(&self, scene: &Scene, slot: usize, scratch: &mut Scratch) -> Outcome {
        let (body, dt) = (&scene.bodies[slot], scene.dt);
        let speed = most(self.agents.speed.floats()[slot], body.pace);
        let top_speed = most(TOP_SPEED * speed, body.velocity.length());
        let impatience = body.impatience;
        // A soft body that has given up on finding a way round heeds others less and less, and squeezes through.
        let heed = if self.is_solid { 1.0 } else { least((1.0 - impatience) / (1.0 - GIVES_UP), 1.0) };

        scratch.limits.clear();
        let (wall_radius, escape) = self.meet_walls(scene, slot, top_speed * dt, scratch);
        let is_at_wall = !scratch.limits.is_empty();
        let aim = if is_at_wall && body.kind == Kind::Walks {
            along_walls(body, &scratch.limits)
        } else {
            body.aim
        };
        let body = &Body { aim, ..*body };
        let stride = top_speed * dt + escape.length();
        let survey = self.survey(scene, slot, body, [stride, heed], scratch);

        let motive = &self.agents.motives[slot];
        let mut outcome = Outcome {
            impatience,
            side: motive.side,
            touches_party: survey.touches_party,
            yields_to_party: survey.yields.is_some_and(|yields| yields.claim.party == body.party),
            yields: survey.yields.is_some(),
            touches_any: survey.touches_any,
            is_taken: survey.is_taken,
            touches_taker: survey.touches_taker,
            is_barred: survey.is_warned && !body.goes_round,
            is_at_wall,
            is_escaping: escape.length_squared() > 1e-6,
            ..Outcome::default()
        };

        let (mut direction, mut wanted) = (aim, aim * body.pace);
        if body.kind == Kind::Walks {
            direction = self.turn(scene, (slot, body), wall_radius, &mut scratch.obstacles, &mut outcome);
            // It never edges into a body that it already presses on.
            let is_pressed = survey.drift * direction.perp_dot(survey.overlap) < 0.0;
            let drift = if is_pressed { 0.0 } else { DRIFT * survey.drift.clamp(-1.0, 1.0) };
            let flow = survey.flow + Vec2::Y * drift;
            wanted = flow.clamp_length_max(1.0).rotate(direction) * body.pace;
        }
        outcome.claim = Claim { direction, ..Claim::default() };
        if let Some(yields) = survey.yields {
            wanted = wanted.lerp(yields.claim.direction * speed, yields.urgency);
            if yields.urgency > 0.5 {
                outcome.claim = yields.claim;
            }
        }

        let walked = least(dt * agility(speed, body.radius), 1.0);
        // Springs soften in a long substep, in which they would otherwise overshoot.
        wanted += survey.overlap * (heed * speed * least(STIFFNESS, 0.75 / (walked * walked + 1e-6)));
        let is_landing = body.pace < 0.7 * speed
            && body.kind != Kind::Driven
            && survey.yields.is_none()
            && survey.overlap == Vec2::ZERO;
        let blend = match motive.is_coasting {
            // With the implicit rule, an impulse carries a body equally far whatever the length of the substep.
            true => dt * LEAST_AGILITY / (1.0 + dt * LEAST_AGILITY),
            false if is_landing => 1.0,
            false => walked,
        };
        let wanted = if motive.is_coasting && body.kind == Kind::Stands { Vec2::ZERO } else { wanted };
        let velocity = body.velocity.lerp(wanted, blend).clamp_length_max(top_speed);

        outcome.shift = scratch.limits.project(velocity * dt + escape);
        outcome.velocity =
            if outcome.is_escaping { scratch.limits.project(velocity * dt) } else { outcome.shift } / dt;
        // An impulse ends when it has died away, or when something has stopped the body.
        outcome.is_coasting = motive.is_coasting
            && velocity.distance(wanted)
                > COASTS_UNTIL[usize::from(body.kind != Kind::Stands)] * speed + 1e-3
            && outcome.velocity.dot(velocity) >= 0.1 * velocity.length_squared();
        let is_under_way =
            body.kind == Kind::Walks || body.remaining > 0.1 * body.radius || body.kind == Kind::Driven;
        // Waiting for another body does not usually count as being stuck. Beside fixed bodies it does, because each
        // detour hands the right of way to the other walker, and the two would wait for each other for good.
        let is_cornered = survey.faces_fixed && body.kind == Kind::Walks;
        let is_excused = (survey.is_waiting || survey.yields.is_some()) && !is_cornered;
        let is_stuck = is_under_way && outcome.velocity.dot(aim) < STUCK * body.pace && !is_excused;
        let change = if is_stuck { IMPATIENCE_GAIN } else { -IMPATIENCE_DECAY };
        outcome.impatience = (outcome.impatience + walked * change).clamp(0.0, 1.0);
        if self.is_solid {
            outcome.is_barred |= is_cornered && outcome.impatience > SEEKS_WAY_ROUND;
            if outcome.impatience == 1.0 {
                outcome.impatience = TRIES_AGAIN;
            }
        }
        outcome
    }

    /// Adds the limits that walls set. Returns the radius that is kept from them, and the move out of any overlap.
    #[inline]
    pub(super) fn meet_walls(
        &self,
        scene: &Scene,
        slot: usize,
        stride: f32,
        scratch: &mut Scratch,
    ) -> (f32, Vec2) {
        let (body, [least_margin, margin]) = (&scene.bodies[slot], walk::MARGINS);
        let follows = self.agents.motives[slot].task == Task::Follow;
        let field = follows
            .then(|| scene.guides[self.agents.state(slot).group()].as_ref())
            .flatten()
            .map(|guide| guide.field);
        let allowed = most(margin, field.map_or(0.0, |field| field.settings.radius as f32));
        let radius =
            most(if self.is_solid { body.radius } else { least(body.radius, allowed) }, least_margin);
        let (radius, reach) =
            (radius - WALL_SLACK - 1.2e-7 * body.position.max_element(), most(stride, 0.5 * radius));
        if let Some(field) = field.filter(|field| field.settings.unit_size > 1) {
            scratch.limits.add_walls(&field.terrain, body.position, least(radius, margin), reach);
        }
        let (escape, cells) = scratch.limits.add_walls(scene.terrain, body.position, radius, reach);
        scratch.work += cells / 16;
        (radius, escape.clamp_length_max(reach))
    }

    #[inline]
    fn survey(
        &self,
        scene: &Scene,
        slot: usize,
        body: &Body,
        [stride, heed]: [f32; 2],
        scratch: &mut Scratch,
    ) -> Survey {
        let (motive, walks) = (&self.agents.motives[slot], body.kind == Kind::Walks);
        let order = motive.order.as_deref();
        let me = Observer {
            body,
            slot,
            rank: if body.kind == Kind::Stands {
                !body.remaining.to_bits()
            } else {
                body.remaining.to_bits()
            },
            core: CORE * heed,
            stride,
            free_gap: self.free_gap(body.pace, body.radius),
            is_held_up: walks && body.velocity.dot(body.aim) < STUCK * body.pace,
            keeps_time_gap: self.time_gap > 0.0,
            party_room: order
                .map_or(f32::INFINITY, |order| most(order.spread, order.target.distance(body.position))),
            destination: order
                .filter(|_| walks)
                .and_then(|order| order.way.first())
                .map_or(body.home, |end| end.0),
        };
        // One disc holds both the bodies that it may touch and those that it looks ahead at.
        let contact = body.radius + scene.extremes.largest;
        // A walker that is held up looks less far, which keeps a jam cheap.
        let freedom = least(body.velocity.length() / body.pace + 0.3, 1.0);
        let look = if walks { 0.5 * freedom * most(LOOK_AHEAD * contact, me.free_gap) } else { 0.0 };
        let (centre, reach) = (
            body.position + body.aim * look,
            look + most(YIELDS_WITHIN[usize::from(walks)] * contact, contact + 2.0 * stride),
        );
        scratch.work += self.bins.near(&self.agents, centre, reach, scene.crowding, &mut scratch.near);
        let Scratch { near, limits, leaders, obstacles, .. } = scratch;
        leaders.clear();
        obstacles.clear();
        let mut survey = Survey::new();
        for other in near.iter().map(|&other| other as usize).filter(|&other| other != slot) {
            survey.add(&me, other, &scene.bodies[other], limits, leaders, obstacles);
        }
        leaders.follow(&me, scene.bodies, &mut survey);
        if !self.options.separation {
            scratch.obstacles.clear();
            scratch.limits.clear();
            self.meet_walls(scene, slot, stride, scratch);
            return Survey { touches_party: survey.touches_party, ..Survey::new() };
        }
        survey
    }

    /// The direction in which a walker passes the bodies ahead. It notes in `outcome` what comes of fixed ones.
    #[inline]
    fn turn(
        &self,
        scene: &Scene,
        (slot, body): (usize, &Body),
        wall_radius: f32,
        obstacles: &mut Vec<Obstacle>,
        outcome: &mut Outcome,
    ) -> Vec2 {
        let side = self.agents.motives[slot].side;
        outcome.side = 0;
        if obstacles.is_empty() {
            return body.aim;
        }
        let fits = |offset: Vec2| limits::fits(scene.terrain, body.position + offset, 0.95 * wall_radius);
        let time = least(4.0 * LOOK_AHEAD * body.radius, body.reach()) / body.pace;
        let outlook = Outlook { aim: body.aim, speed: body.pace, time, obstacles, fits };
        if outlook.blocker(body.aim).is_none() {
            return body.aim;
        }
        let leans = (4.0 * body.aim.perp_dot(body.velocity) / body.pace).clamp(-1.0, 1.0);
        let narrow = outlook.best_pass(leans, NARROW).filter(|&(_, to)| side == 0 || to == f32::from(side));
        if let Some((direction, _)) = narrow {
            outcome.side = side;
            return direction;
        }
        let sidestep = outlook.sidestep();

        // Only fixed bodies are worth a long way round. The walker keeps to one side until a wall closes it.
        obstacles.retain(|obstacle| obstacle.is_fixed);
        let outlook = Outlook { aim: body.aim, speed: body.pace, time, obstacles, fits };
        let squeezes = !self.is_solid && outcome.impatience > GIVES_UP;
        if squeezes || outlook.blocker(body.aim).is_none() {
            return sidestep;
        }
        let kept =
            (side != 0).then(|| outlook.pass(side.into(), WIDE).map(|direction| (direction, side.into())));
        let pass = kept.flatten().or_else(|| outlook.best_pass(leans, WIDE));
        // The line has no end on this side. A solid body will look for another way, and a soft one squeeze through.
        if self.is_solid {
            outcome.is_barred |= kept == Some(None) || pass.is_none();
        } else if kept == Some(None) {
            outcome.impatience = 1.0;
        }
        let (direction, side) = pass.unwrap_or((body.aim, 0.0));
        outcome.side = side as i8;
        direction
    }
}

/// Turns a walker's aim along the walls that it is about to meet, so that it loses no speed to them.
fn along_walls(body: &Body, walls: &Limits) -> Vec2 {
    let reach = least(0.5 * body.radius, body.remaining);
    let free = walls.project(body.aim * reach);
    if free.length() > 0.05 * reach { free.normalize() } else { body.aim }
}
