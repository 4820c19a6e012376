//! The elastic band: its scene, its status and its steps.

mod cuts;
mod path;
mod picking;
mod repair;
mod rest;
mod review;
mod routing;
mod settings;
mod snapshot;
mod tracing;

pub use cuts::Cut;
pub use path::Forces;
pub use picking::Hit;
pub use rest::MAX_SETTLING_STEPS;
pub(crate) use review::SLICE;
pub use settings::BandSettings;

use crate::scene::Scene;
use crate::space::Space;
use crate::strand::{Strand, Tuning};
use glam::{DVec2, DVec3};
use motionlab_base::Result;
use rest::Rest;

/// Steps between looks at the spacing of the particles.
const RESPACE_EVERY: u32 = 12;

/// What a [`Band`] is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It has a path, which further steps may change.
    Settling,
    /// It has a path, and lies still until something changes.
    Settled,
    /// Both ends are free, but no route between them was found.
    NoPath,
    /// The start is in an obstacle, within the clearance of one, or outside the bounds.
    StartBlocked,
    /// The start is free and the target is not.
    TargetBlocked,
}

impl Status {
    /// Whether the band has a path.
    pub fn has_path(self) -> bool {
        matches!(self, Self::Settling | Self::Settled)
    }
}

/// A band among circles, polygons and walls.
pub type Band2 = Band<DVec2>;

/// A band among spheres, boxes and meshes.
///
/// ```
/// use motionlab_elastic::{Band3, BandSettings, Bounds, DVec3, Obstacle3, Status};
///
/// let block = Obstacle3::Box(Bounds { min: DVec3::splat(-1.0), max: DVec3::splat(1.0) });
/// let settings = BandSettings { clearance: 0.25, ..Default::default() };
/// let mut rail = Band3::new(DVec3::X * -5.0, DVec3::X * 5.0, &[block], settings)?;
/// assert_eq!(rail.settle(), Status::Settled);
/// assert!(rail.point_at(0.5)?.unwrap().length() > 1.25);
/// # Ok::<(), motionlab_elastic::Error>(())
/// ```
pub type Band3 = Band<DVec3>;

/// A springy path between two points that keeps clear of obstacles, however they move.
///
/// Changes are cheap: the band catches up with all of them at once, at the next step or query. That is why
/// queries take `&mut self`. None of them ever shows a path that touches an obstacle.
///
/// ```
/// use motionlab_elastic::{Band2, BandSettings, DVec2, Obstacle2, Status};
///
/// let rock = Obstacle2::circle(DVec2::new(5.0, 0.0), 1.0);
/// let mut band = Band2::new(DVec2::ZERO, DVec2::new(10.0, 0.0), &[rock], BandSettings::default())?;
/// assert_eq!(band.settle(), Status::Settled);
/// assert!(band.length() > 10.2);
///
/// band.move_obstacle(0, DVec2::new(5.0, 0.0).into())?;
/// assert_eq!(band.status(), Status::TargetBlocked);
/// assert!(band.path().is_empty());
/// # Ok::<(), motionlab_elastic::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Band<V: Space> {
    settings: BandSettings<V>,
    start: V,
    target: V,
    pub(crate) scene: Scene<V>,
    pub(crate) strand: Strand<V>,
    status: Status,
    /// Whether the ends or the settings have changed since the band last caught up.
    is_behind: bool,
    rest: Rest,
    /// Steps in all, wrapping.
    steps: u32,
    review: review::Review<V>,
    /// Whether the band has had no route since it was made or reset.
    is_fresh: bool,
    /// Why it has no path, if a search has failed since it last had one.
    obstruction: Option<Box<routing::Obstruction<V>>>,
}

impl<V: Space> Band<V> {
    /// A band along a short route, not yet relaxed. The obstacles get ids in their order, from 0.
    pub fn new(start: V, target: V, obstacles: &[V::Obstacle], settings: BandSettings<V>) -> Result<Self> {
        settings.check()?;
        let mut band = Self {
            settings,
            start,
            target,
            scene: Scene::new(settings.clearance, settings.bounds),
            strand: Strand::new(vec![], Tuning::default()),
            status: Status::NoPath,
            is_behind: true,
            rest: Rest::default(),
            steps: 0,
            review: review::Review::default(),
            is_fresh: true,
            obstruction: None,
        };
        band.update(Some(start), Some(target), Some(obstacles))?;
        band.catch_up();
        Ok(band)
    }

    /// The current constants.
    pub fn settings(&self) -> BandSettings<V> {
        self.settings
    }

    /// Changes the constants. The band keeps its shape if it can.
    pub fn configure(&mut self, settings: BandSettings<V>) -> Result<()> {
        settings.check()?;
        if settings != self.settings {
            if (settings.clearance, settings.bounds) != (self.settings.clearance, self.settings.bounds) {
                self.obstruction = None;
                self.review.start_over();
            }
            self.scene.confine(settings.clearance, settings.bounds);
            (self.settings, self.is_behind) = (settings, true);
            if self.strand.points.iter().all(|&point| self.scene.in_room(point)) {
                self.retune();
            } else {
                self.reset();
            }
        }
        Ok(())
    }

    /// Where the path begins.
    pub fn start(&self) -> V {
        self.start
    }

    /// Where the path ends.
    pub fn target(&self) -> V {
        self.target
    }

    /// Changes whichever of the ends and the obstacles are given. A list replaces all obstacles and their
    /// poses, and its ids are its indices.
    pub fn update(
        &mut self,
        start: Option<V>,
        target: Option<V>,
        obstacles: Option<&[V::Obstacle]>,
    ) -> Result<()> {
        let start = start.map_or(Ok(self.start), |start| start.check(&"start"))?;
        let target = target.map_or(Ok(self.target), |target| target.check(&"target"))?;
        if let Some(obstacles) = obstacles {
            self.scene.set(obstacles)?;
        }
        self.is_behind |= (start, target) != (self.start, self.target);
        (self.start, self.target) = (start, target);
        Ok(())
    }

    /// Adds an obstacle and returns its id, which no obstacle of this band has had before.
    pub fn add_obstacle(&mut self, obstacle: &V::Obstacle) -> Result<u32> {
        self.scene.add(obstacle)
    }

    /// Places an obstacle. The pose applies to the shape as it was given, not to its last pose.
    pub fn move_obstacle(&mut self, id: u32, pose: V::Pose) -> Result<()> {
        self.scene.pose(id, pose)
    }

    /// [`Band::move_obstacle`] for many translations at once, and quicker. It skips what that would refuse.
    #[doc(hidden)]
    pub fn shift_obstacles(&mut self, moves: impl IntoIterator<Item = (u32, V)>) {
        self.scene.shift(moves.into_iter());
    }

    /// Removes an obstacle. The others keep their ids.
    pub fn remove_obstacle(&mut self, id: u32) -> Result<()> {
        self.scene.remove(id)
    }

    /// Forgets the shape, so that the band starts again from a fresh route.
    pub fn reset(&mut self) {
        self.strand = Strand::new(vec![], self.strand.tuning);
        (self.status, self.is_behind) = (Status::NoPath, true);
        (self.steps, self.is_fresh, self.obstruction) = (0, true, None);
    }

    /// What the band is doing, in the scene as it is now.
    pub fn status(&mut self) -> Status {
        self.catch_up();
        self.status
    }

    /// Takes `count` steps, or fewer if the band comes to rest or has no path.
    pub fn step(&mut self, count: u32) -> Status {
        self.catch_up();
        for _ in 0..count {
            if self.status == Status::Settling {
                self.step_once();
            } else if self.status != Status::NoPath || !self.retry() {
                break;
            }
        }
        if count > 0 {
            self.scene.tick();
        }
        self.status
    }

    /// Steps until the band is at rest, so it never returns [`Status::Settling`].
    pub fn settle(&mut self) -> Status {
        // A search that is spread over steps may end in the last of them, and the band must then settle too.
        match self.step(MAX_SETTLING_STEPS) {
            Status::Settling => self.step(MAX_SETTLING_STEPS),
            status => status,
        }
    }

    fn step_once(&mut self) {
        self.steps = self.steps.wrapping_add(1);
        if self.strand.measure(&mut self.scene) {
            let moved = self.strand.advance(&self.scene, self.rest.pace());
            self.rest.count(moved / self.strand.tuning.scale);
            if self.steps.is_multiple_of(RESPACE_EVERY) && !self.rest.is_fading() {
                self.adapt();
            }
            self.review_if_due();
        } else {
            // Rounding has put a link into the tolerance around an obstacle.
            self.rest.count(1.0);
            self.mend();
        }
        let is_over = self.rest.steps >= MAX_SETTLING_STEPS;
        if self.status == Status::Settling && self.rest.is_reached() && (self.review.is_done() || is_over) {
            self.strand.halt();
            self.status = Status::Settled;
        }
    }

    /// Fits the particles and the tuning to the band's present shape.
    fn adapt(&mut self) {
        let length = self.strand.length();
        self.rest.observe(length);
        self.strand.respace(&mut self.scene, length);
        // A new tuning changes the length in turn, so it is renewed only for a large change, and only early on.
        if self.rest.is_early() && !(0.9..1.1).contains(&(length / self.strand.tuning.scale)) {
            self.retune();
        }
    }

    fn retune(&mut self) {
        let length = self.strand.length();
        self.strand.retune(self.settings.tuning(&mut self.scene, self.start, self.target, length));
    }
}
