//! Changing agents, and giving them orders.

use super::columns::State;
use super::groups::check_group;
use super::motive::{Detour, Motive, Need, Order, Task, party_of};
use super::options::{check_radius, check_speed};
use super::planner::{is_many, size_class};
use super::{Agents, Edit, check_position, narrow};
use crate::MAX_SPEED;
use glam::{DVec2, Vec2};
use motionlab_base::{Error, Result, check};
use motionlab_grid::Grid;

/// The share of a disc that a gathered party covers.
const PACKING: f32 = 0.7;

impl Agents {
    /// Makes the edits in turn to each agent. Ids that are gone are ignored. With another group or a position, a
    /// gathered agent walks again.
    pub fn change(&mut self, grid: &Grid, ids: &[u32], edits: &[Edit]) -> Result<()> {
        self.check_grid(grid)?;
        for &edit in edits {
            match edit {
                Edit::Group(group) => _ = group.map(check_group).transpose()?,
                Edit::Speed(speed) => _ = check_speed(speed)?,
                Edit::Radius(radius) => _ = check_radius(radius)?,
                Edit::Position(position) => check_position(grid, "position", position)?,
                Edit::Velocity(velocity) => _ = check::vector2("velocity", velocity, MAX_SPEED)?,
                Edit::Impulse(impulse) => _ = check::vector2("impulse", impulse, MAX_SPEED)?,
                Edit::Team(_) | Edit::Hold(_) => {}
            }
        }
        for &id in ids {
            if let Some(slot) = self.slot_of(id) {
                edits.iter().for_each(|&edit| self.edit(slot, edit));
            }
        }
        if edits.iter().any(|edit| matches!(edit, Edit::Position(_) | Edit::Team(_))) {
            self.index = Default::default();
        }
        if edits.iter().any(|edit| matches!(edit, Edit::Position(_))) {
            self.floor.add_open_cells(grid);
        }
        self.extremes = None;
        Ok(())
    }

    fn edit(&mut self, slot: usize, edit: Edit) {
        let position = Vec2::from(self.agents.position(slot));
        match edit {
            Edit::Group(Some(group)) => self.assign(slot, Task::Follow, group),
            Edit::Group(None) => self.assign(slot, Task::Stand(position), 0),
            Edit::Velocity(velocity) => self.assign(slot, Task::Drive(velocity.as_vec2()), 0),
            Edit::Position(position) => {
                self.agents.place(slot, narrow(position));
                self.agents.state.0[slot] = State::fresh(self.agents.state(slot).group()).0;
                self.start_again(slot);
            }
            Edit::Speed(speed) => {
                // Adding zero turns -0 into 0.
                let speed = speed as f32 + 0.0;
                let before = std::mem::replace(&mut self.agents.speed.floats_mut()[slot], speed);
                if speed < before {
                    self.agents.set_velocity(slot, self.agents.velocity(slot) * (speed / before));
                }
            }
            Edit::Radius(radius) => {
                let before = std::mem::replace(&mut self.agents.radius.floats_mut()[slot], radius as f32);
                if before != radius as f32 && self.agents.task(slot) == Task::Go {
                    self.start_again(slot);
                }
            }
            Edit::Team(team) => self.agents.set_team(slot, team),
            Edit::Hold(false) => {
                self.agents.motives.get_mut(slot).into_iter().for_each(|motive| motive.is_held = false)
            }
            Edit::Hold(true) => {
                self.agents.set_velocity(slot, Vec2::ZERO);
                let motive = self.agents.motive(slot);
                (motive.is_held, motive.is_coasting, motive.claim) = (true, false, Default::default());
            }
            Edit::Impulse(impulse) => {
                if !self.agents.is_fixed(slot) {
                    self.agents.motive(slot).is_coasting = true;
                    let velocity =
                        (self.agents.velocity(slot).as_dvec2() + impulse).clamp_length_max(2.0 * MAX_SPEED);
                    self.agents.set_velocity(slot, velocity.as_vec2());
                }
            }
        }
    }

    /// Makes an agent that has been moved, or has changed its size, stand where it is or find its way from there.
    pub(super) fn start_again(&mut self, slot: usize) {
        let (id, position) = (self.agents.id.0[slot], self.agents.position(slot).into());
        match self.agents.motives.get_mut(slot) {
            Some(Motive { task: Task::Stand(home), .. }) => *home = position,
            Some(Motive { task: Task::Go, order: Some(order), .. }) => {
                (order.way, order.rally) = (Vec::new(), None);
                self.planner.request(id, order, Need::Search);
            }
            Some(Motive { task: Task::Follow, order, .. }) => *order = None,
            _ => {}
        }
    }

    /// Gives an agent a new task, which ends its order and its hold. `group` counts only for [`Task::Follow`].
    fn assign(&mut self, slot: usize, task: Task, group: usize) {
        let (old, new) = (self.agents.group(slot), (task == Task::Follow).then_some(group));
        if old != new {
            new.into_iter().for_each(|group| self.groups.join(group));
            old.into_iter().for_each(|group| self.groups.leave(group));
            self.agents.state.0[slot] = State::fresh(group).0;
        }
        if task != Task::Follow || !self.agents.motives.is_empty() {
            let motive = self.agents.motive(slot);
            let order = motive.order.take().filter(|_| task == Task::Go);
            *motive = Motive { is_coasting: motive.is_coasting, order, ..Motive::new(task) };
        }
    }

    /// Sends agents to one point, round which they gather. Where it is out of reach, they go as near as they can.
    ///
    /// They leave their groups, and stop at the end whatever [`OnArrive`](crate::OnArrive) says. Each arrival is
    /// reported once. Ids that are gone are ignored.
    pub fn move_to(&mut self, grid: &Grid, ids: &[u32], to: DVec2) -> Result<()> {
        self.check_grid(grid)?;
        grid.cell_at("to", to.x, to.y)?;
        let slots: Vec<_> = ids.iter().filter_map(|&id| self.slot_of(id)).collect();
        let (mut area, mut classes) = (0.0, [0; 2 * crate::MAX_RADIUS as usize + 1]);
        for radius in slots.iter().map(|&slot| self.agents.radius.floats()[slot]) {
            area += radius * radius;
            classes[size_class(radius) as usize] += 1;
        }
        let mut rallies = Vec::new();
        for &slot in &slots {
            let may_share =
                is_many(classes[size_class(self.agents.radius.floats()[slot]) as usize], self.size);
            rallies.extend(self.order(slot, to, (area / PACKING).sqrt(), may_share));
        }
        self.planner.hand_over(&rallies, party_of(narrow(to).into()));
        self.tidy_queue();
        Ok(())
    }

    /// Sends each agent to its own point, as [`move_to`](Self::move_to) does.
    pub fn move_each_to(&mut self, grid: &Grid, ids: &[u32], to: &[impl Into<DVec2> + Copy]) -> Result<()> {
        self.check_grid(grid)?;
        if to.len() != ids.len() {
            return Err(Error::invalid(
                "to",
                format_args!("must hold {} points, one for each id, not {}", ids.len(), to.len()),
            ));
        }
        for (i, point) in to.iter().map(|&point| point.into()).enumerate() {
            grid.cell_at(format_args!("to[{i}]"), point.x, point.y)?;
        }
        for (&id, &point) in ids.iter().zip(to) {
            if let Some(slot) = self.slot_of(id) {
                self.order(slot, point.into(), f32::INFINITY, false);
            }
        }
        self.tidy_queue();
        Ok(())
    }

    /// The agent keeps to its old way until the new one is found. Returns the rally that it is following.
    fn order(&mut self, slot: usize, to: DVec2, spread: f32, may_share: bool) -> Option<u32> {
        let (id, target) = (self.agents.id.0[slot], Vec2::from(narrow(to)));
        // A game may repeat an order in every frame, which must not start its search again each time.
        let motive = self.agents.motive(slot);
        let is_under_way =
            |order: &Order| order.must_report && (order.target, order.spread) == (target, spread);
        if motive.task == Task::Go && motive.order.as_deref().is_some_and(is_under_way) {
            motive.is_held = false;
            return None;
        }
        self.assign(slot, Task::Go, 0);
        self.extremes = None;
        let order = self.agents.motive(slot).order.get_or_insert_default();
        **order = Order {
            target,
            party: party_of(target),
            spread,
            must_report: true,
            may_share,
            detour: Detour::None,
            ..std::mem::take(order)
        };
        self.planner.request(id, order, Need::Search);
        order.rally
    }
}
