//! A crowd's options, as JavaScript names them.

use crate::convert;
use crate::error::Result;
use motionlab_base::check;
use motionlab_flow::{AgentOptions, Agents, CrowdOptions, DVec2, Edit, Grid, OnArrive};
use serde::Deserialize;

/// The seed of a JavaScript crowd that is given none. Saved scenes depend on it, and Rust's default is 0.
const USUAL_SEED: u64 = 1;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Arrival {
    Leave,
    Gather,
    Respawn,
}

impl From<Arrival> for OnArrive {
    fn from(arrival: Arrival) -> Self {
        match arrival {
            Arrival::Leave => Self::Leave,
            Arrival::Gather => Self::Gather,
            Arrival::Respawn => Self::Respawn,
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    radius: Option<f64>,
    speed: Option<f64>,
    separation: Option<bool>,
    on_arrive: Option<Arrival>,
    seed: Option<f64>,
    solid: Option<bool>,
    time_gap: Option<f64>,
}

impl Options {
    pub fn create(&self, grid: &Grid) -> Result<Agents> {
        let mut options = CrowdOptions::default();
        options.radius = self.radius.unwrap_or(options.radius);
        options.speed = self.speed.unwrap_or(options.speed);
        options.seed = self.seed.map_or(Ok(USUAL_SEED), convert::seed)?;
        let mut agents = Agents::new(grid, options)?;
        self.configure(&mut agents).map(|()| agents)
    }

    /// The time gap comes first, since it alone can be refused.
    pub fn configure(&self, agents: &mut Agents) -> Result<()> {
        self.time_gap.map(|seconds| agents.set_time_gap(seconds)).transpose()?;
        self.solid.into_iter().for_each(|solid| agents.set_solid(solid));
        self.separation.into_iter().for_each(|separation| agents.set_separation(separation));
        self.on_arrive.into_iter().for_each(|arrival| agents.set_on_arrive(arrival.into()));
        Ok(())
    }
}

pub fn team(team: Option<f64>) -> Result<Option<u8>> {
    Ok(team.map(|team| check::whole("team", team, 0.0, 255.0)).transpose()?.map(|team| team as u8))
}

#[derive(Deserialize)]
pub struct Newcomers {
    speed: Option<f64>,
    radius: Option<f64>,
    team: Option<f64>,
}

impl Newcomers {
    /// Their options, and their team.
    pub fn split(self) -> Result<(AgentOptions, Option<u8>)> {
        Ok((AgentOptions { speed: self.speed, radius: self.radius }, team(self.team)?))
    }
}

#[derive(Deserialize)]
struct Point {
    x: f64,
    y: f64,
}

impl From<Point> for DVec2 {
    fn from(Point { x, y }: Point) -> Self {
        Self::new(x, y)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Change {
    /// It stands for `field: null`.
    #[serde(default)]
    drops_field: bool,
    speed: Option<f64>,
    position: Option<Point>,
    radius: Option<f64>,
    team: Option<f64>,
    hold: Option<bool>,
    velocity: Option<Point>,
    impulse: Option<Point>,
}

impl Change {
    /// The hold follows the orders, each of which would end it. The impulse follows the position, which stops agents.
    pub fn edits(self, group: Option<usize>) -> Result<Vec<Edit>> {
        if group.is_some() && self.velocity.is_some() {
            return Err(motionlab_flow::Error::invalid(
                "velocity",
                "is an order of its own, so it cannot go with a field",
            )
            .into());
        }
        let edits = [
            (group.is_some() || self.drops_field).then_some(Edit::Group(group)),
            self.velocity.map(|velocity| Edit::Velocity(velocity.into())),
            self.speed.map(Edit::Speed),
            self.radius.map(Edit::Radius),
            team(self.team)?.map(Edit::Team),
            self.position.map(|point| Edit::Position(point.into())),
            self.hold.map(Edit::Hold),
            self.impulse.map(|impulse| Edit::Impulse(impulse.into())),
        ];
        Ok(edits.into_iter().flatten().collect())
    }
}
