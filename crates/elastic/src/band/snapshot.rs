//! Saving a band, and loading or rewinding it.

use super::review::{Occasion, PULL_STEPS, Review, Stage, Task};
use super::routing::Obstruction;
use super::{Band, BandSettings, MAX_SETTLING_STEPS, Rest, Status};
use crate::MAX_COORDINATE;
use crate::scene::Scene;
use crate::snapshot::{
    FAR, MAX_COUNT, Storage, count, load_bounds, load_pair, load_route, number, store_bounds, store_point,
    store_route, stored,
};
use crate::space::Space;
use crate::strand::{Pull, Strand, Tuning};
use motionlab_base::snapshot::{damaged, decode, encode, require};
use motionlab_base::{Result, serde_as_snapshot};

serde_as_snapshot!(super::Band2);
serde_as_snapshot!(super::Band3);

impl<V: Space> Band<V> {
    /// All that decides what the band does next: its obstacles and their ids, its motion, any unfinished search, and
    /// the changes that it has yet to catch up with. Taking it changes nothing.
    ///
    /// ```
    /// use motionlab_elastic::{Band2, DVec2, Obstacle2};
    ///
    /// let rock = Obstacle2::circle(DVec2::new(5.0, 0.0), 1.0);
    /// let mut band = Band2::new(DVec2::ZERO, DVec2::new(10.0, 0.0), &[rock], Default::default())?;
    /// let mut copy = Band2::from_snapshot(&band.snapshot())?;
    /// assert_eq!((band.step(20), band.path()), (copy.step(20), copy.path()));
    /// # Ok::<(), motionlab_elastic::Error>(())
    /// ```
    pub fn snapshot(&self) -> Vec<u8> {
        encode(V::Storage::BAND, &self.store())
    }

    /// The band of a snapshot. Given the same calls, it gives the same bits as the original.
    pub fn from_snapshot(snapshot: &[u8]) -> Result<Self> {
        Self::load(&decode(V::Storage::BAND, snapshot)?)
    }

    /// Becomes the band of a snapshot. If that is refused, nothing changes.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<()> {
        Self::from_snapshot(snapshot).map(|band| *self = band)
    }

    pub(crate) fn store(&self) -> stored::Band {
        let (scene, settings, Rest { steps, calm, first_motion, brake, length }) =
            (&self.scene, &self.settings, self.rest);
        stored::Band {
            settings: stored::Settings {
                num_particles: settings.num_particles as u32,
                stiffness: settings.stiffness,
                damping: settings.damping,
                repulsion_radius: settings.repulsion_radius,
                repulsion_strength: settings.repulsion_strength,
                clearance: settings.clearance,
                bounds: settings.bounds.map(store_bounds),
            },
            ends: [self.start, self.target].map(store_point),
            scene: scene.store(),
            path: match self.status {
                Status::Settling => stored::Path::Settling(self.strand.store(scene)),
                Status::Settled => stored::Path::Settled(self.strand.store(scene)),
                Status::NoPath => stored::Path::Missing,
                Status::StartBlocked => stored::Path::StartBlocked,
                Status::TargetBlocked => stored::Path::TargetBlocked,
            },
            is_behind: self.is_behind,
            is_fresh: self.is_fresh,
            steps: self.steps,
            rest: stored::Rest { steps, calm, first_motion, brake, length },
            review: self.review.store(scene),
            obstruction: self.obstruction.as_ref().map(|obstruction| obstruction.store(scene)),
        }
    }

    pub(crate) fn load(stored: &stored::Band) -> Result<Self> {
        let settings = load_settings(&stored.settings)?;
        let [start, target] = load_pair(&stored.ends, MAX_COORDINATE)?;
        let scene = Scene::load(&stored.scene, settings.clearance, settings.bounds)?;
        let empty = || Strand::new(vec![], Tuning::default());
        let (status, strand) = match &stored.path {
            stored::Path::Settling(strand) => (Status::Settling, Strand::load(strand, &scene)?),
            stored::Path::Settled(strand) => (Status::Settled, Strand::load(strand, &scene)?),
            stored::Path::Missing => (Status::NoPath, empty()),
            stored::Path::StartBlocked => (Status::StartBlocked, empty()),
            stored::Path::TargetBlocked => (Status::TargetBlocked, empty()),
        };
        if let [first, .., last] = strand.points[..] {
            require(stored.is_behind || (first, last) == (start, target), "its path does not join its ends")?;
        }
        let obstruction = stored.obstruction.as_ref().map(|stored| Obstruction::load(stored).map(Box::new));
        Ok(Self {
            settings,
            start,
            target,
            strand,
            status,
            is_behind: stored.is_behind,
            rest: load_rest(&stored.rest)?,
            steps: stored.steps,
            review: Review::load(&stored.review, &scene)?,
            is_fresh: stored.is_fresh,
            obstruction: obstruction.transpose()?,
            scene,
        })
    }
}

fn load_settings<V: Space>(stored: &stored::Settings) -> Result<BandSettings<V>> {
    let settings = BandSettings {
        num_particles: stored.num_particles as usize,
        stiffness: stored.stiffness,
        damping: stored.damping,
        repulsion_radius: stored.repulsion_radius,
        repulsion_strength: stored.repulsion_strength,
        clearance: stored.clearance,
        bounds: stored.bounds.as_ref().map(load_bounds).transpose()?,
    };
    settings.check().map(|()| settings).map_err(damaged)
}

fn load_rest(stored: &stored::Rest) -> Result<Rest> {
    let &stored::Rest { steps, calm, first_motion, brake, length } = stored;
    require(calm <= steps && steps <= 1000 * MAX_SETTLING_STEPS, "it has been settling for too long")?;
    Ok(Rest {
        steps,
        calm,
        first_motion: number("its motion", first_motion, 0.0, f64::MAX)?,
        brake: number("its brake", brake, 0.0, 1.0)?,
        length: number("its length", length, 0.0, FAR)?,
    })
}

impl<V: Space> Review<V> {
    fn store(&self, scene: &Scene<V>) -> stored::Review {
        let task = self.task.as_deref().map(|task| stored::Task {
            occasion: match task.occasion {
                Occasion::Overstretched => stored::Occasion::Overstretched,
                Occasion::Routine => stored::Occasion::Routine,
                Occasion::AtRest => stored::Occasion::AtRest,
            },
            stage: match &task.stage {
                Stage::Searching(search) => stored::Stage::Searching(V::Storage::store_search(search, scene)),
                Stage::PullingRoute(route, pull) => {
                    stored::Stage::PullingRoute(store_route(route), pull.store(scene))
                }
                Stage::PullingBand(route, pull) => {
                    stored::Stage::PullingBand(store_route(route), pull.store(scene))
                }
                Stage::Laying(route) => stored::Stage::Laying(store_route(route)),
            },
            spent: task.spent,
        });
        let &Self { is_wanted, is_rough, wait, cleared, .. } = self;
        stored::Review { task, is_wanted, is_rough, wait, cleared }
    }

    fn load(stored: &stored::Review, scene: &Scene<V>) -> Result<Self> {
        let pull = |pull| Pull::load(pull, scene, PULL_STEPS);
        let task = stored.task.as_ref().map(|task| {
            let occasion = match task.occasion {
                stored::Occasion::Overstretched => Occasion::Overstretched,
                stored::Occasion::Routine => Occasion::Routine,
                stored::Occasion::AtRest => Occasion::AtRest,
            };
            let stage = match &task.stage {
                stored::Stage::Searching(search) => Stage::Searching(V::Storage::load_search(search)?),
                stored::Stage::PullingRoute(route, rival) => {
                    Stage::PullingRoute(load_route(route)?, pull(rival)?)
                }
                stored::Stage::PullingBand(route, copy) => {
                    Stage::PullingBand(load_route(route)?, pull(copy)?)
                }
                stored::Stage::Laying(route) => Stage::Laying(load_route(route)?),
            };
            Ok(Box::new(Task { occasion, stage, spent: count("a review's work", task.spent, MAX_COUNT)? }))
        });
        let &stored::Review { is_wanted, is_rough, wait, cleared, .. } = stored;
        let cleared = number("a reviewed length", cleared, -FAR, FAR)?;
        Ok(Self { task: task.transpose()?, is_wanted, is_rough, wait, cleared })
    }
}

impl<V: Space> Obstruction<V> {
    fn store(&self, scene: &Scene<V>) -> stored::Obstruction {
        match self {
            Self::Barrier(barrier) => stored::Obstruction::Barrier(V::Storage::store_barrier(barrier, scene)),
            Self::Unknown => stored::Obstruction::Unknown,
            Self::Retrying { search, is_outdated } => stored::Obstruction::Retrying {
                search: V::Storage::store_search(search, scene),
                is_outdated: *is_outdated,
            },
        }
    }

    fn load(stored: &stored::Obstruction) -> Result<Self> {
        Ok(match stored {
            stored::Obstruction::Barrier(barrier) => Self::Barrier(V::Storage::load_barrier(barrier)?),
            stored::Obstruction::Unknown => Self::Unknown,
            stored::Obstruction::Retrying { search, is_outdated } => {
                Self::Retrying { search: V::Storage::load_search(search)?, is_outdated: *is_outdated }
            }
        })
    }
}
