//! Storing the pieces, poses, searches and barriers of 3D.

use super::convex::{Convex, Core};
use super::flood::{Flood, Rule};
use super::octree::{Cell, Kind, Octree};
use super::route::{RESOLUTIONS, Refinement, Stage};
use super::theta::{START, Theta, UNVISITED, Visit};
use crate::MAX_COORDINATE;
use crate::scene::{Footprints, Motion, Scene};
use crate::snapshot::{
    FAR, Storage, count, load_bounds, load_pair, load_point, load_queue, load_request, load_route, number,
    of_other_dimension, store_bounds, store_request, store_route, stored, unless_zero,
};
use crate::space::Piece;
use glam::{DMat3, DVec3};
use motionlab_base::Result;
use motionlab_base::snapshot::{Bounded, Class, require};

/// An octree is walked by recursion. Its finest cells are about 31 levels down.
const MAX_DEPTH: u8 = 48;

pub enum InSpace {}

impl Storage<DVec3> for InSpace {
    const BAND: Class = Class::ElasticBand3d;
    const TRAVELLER: Class = Class::Traveller3d;

    fn store_pieces(pieces: &[Convex]) -> stored::Pieces {
        let store = |&Convex { core, radius }: &Convex| match core {
            Core::Point(center) => stored::Piece::Sphere { center: center.into(), radius },
            Core::Triangle(corners) => stored::Piece::Triangle { corners: corners.map(Into::into), radius },
            Core::Box { center, half, axes } => {
                let axes = (axes != DMat3::IDENTITY).then(|| Box::new(axes.to_cols_array()));
                stored::Piece::Box { center: center.into(), half: half.into(), axes, radius }
            }
        };
        pieces.iter().map(store).collect()
    }

    fn load_pieces(pieces: &[stored::Piece], most: f64) -> Result<Vec<Convex>> {
        let point = |point: &stored::Point| load_point::<DVec3>(point, most);
        let load = |piece: &stored::Piece| {
            let (core, radius) = match piece {
                stored::Piece::Sphere { center, radius } => (Core::Point(point(center)?), radius),
                stored::Piece::Triangle { corners: [a, b, c], radius } => {
                    (Core::Triangle([point(a)?, point(b)?, point(c)?]), radius)
                }
                stored::Piece::Box { center, half, axes, radius } => {
                    let (half, axes) =
                        (point(half)?, axes.as_deref().map_or(Ok(DMat3::IDENTITY), load_turn)?);
                    require(half.min_element() >= 0.0, "a box is inside out")?;
                    (Core::Box { center: point(center)?, half, axes }, radius)
                }
                _ => return Err(of_other_dimension()),
            };
            Ok(Convex { core, radius: number("a radius", *radius, 0.0, most)? })
        };
        pieces.iter().map(load).collect()
    }

    fn store_pose(&(turn, shift): &Motion<DVec3>) -> stored::Pose {
        if (turn, shift) == Convex::shift(DVec3::ZERO) {
            return stored::Pose::AsGiven;
        }
        stored::Pose::Space { turn: turn.to_cols_array(), shift: shift.into() }
    }

    fn load_pose(pose: &stored::Pose) -> Result<Motion<DVec3>> {
        match pose {
            stored::Pose::AsGiven => Ok(Convex::shift(DVec3::ZERO)),
            stored::Pose::Space { turn, shift } => Ok((load_turn(turn)?, load_point(shift, MAX_COORDINATE)?)),
            stored::Pose::Plane { .. } => Err(of_other_dimension()),
        }
    }

    fn store_search(search: &Refinement, scene: &Scene<DVec3>) -> stored::Search {
        stored::Search::Space(Box::new(stored::Refinement {
            request: store_request(&search.request, search.spent),
            level: search.level as u8,
            stage: match &search.stage {
                Stage::Starting => stored::LevelStage::Starting,
                Stage::Searching(theta) => stored::LevelStage::Searching(store_theta(theta)),
                Stage::Proving(flood, closed) => stored::LevelStage::Proving {
                    flood: store_flood(flood, scene),
                    closed: Bounded(closed.clone()),
                },
            },
            best: search.best.as_deref().map(store_route),
            floods: search.floods,
            is_reversed: search.is_reversed,
            spent_before_level: search.spent_before_level,
        }))
    }

    fn load_search(search: &stored::Search) -> Result<Refinement> {
        let stored::Search::Space(stored) = search else { return Err(of_other_dimension()) };
        let (request, spent) = load_request(&stored.request)?;
        let mut search = Refinement {
            request,
            level: count("a search's level", stored.level.into(), RESOLUTIONS.len() as u64 - 1)? as usize,
            stage: Stage::Starting,
            best: stored.best.as_ref().map(load_route).transpose()?,
            floods: stored.floods,
            is_reversed: stored.is_reversed,
            spent,
            spent_before_level: count("a search's earlier work", stored.spent_before_level, spent)?,
        };
        search.stage = match &stored.stage {
            stored::LevelStage::Starting => Stage::Starting,
            stored::LevelStage::Searching(theta) => {
                Stage::Searching(load_theta(theta, search.ends(), request.limit)?)
            }
            stored::LevelStage::Proving { flood, closed } => {
                Stage::Proving(load_flood(flood)?, closed.to_vec())
            }
        };
        Ok(search)
    }

    fn store_barrier(flood: &Flood, scene: &Scene<DVec3>) -> stored::Barrier {
        stored::Barrier::Flood(Box::new(store_flood(flood, scene)))
    }

    fn load_barrier(barrier: &stored::Barrier) -> Result<Flood> {
        let stored::Barrier::Flood(flood) = barrier else { return Err(of_other_dimension()) };
        load_flood(flood)
    }
}

fn load_turn(columns: &[f64; 9]) -> Result<DMat3> {
    let turn = DMat3::from_cols_array(columns);
    require((turn * turn.transpose()).abs_diff_eq(DMat3::IDENTITY, 1e-9), "a pose's turn is no rotation")?;
    Ok(turn)
}

fn store_octree(tree: &Octree) -> stored::Octree {
    let mut splits = vec![0; tree.cells.len() / 8];
    for (index, cell) in tree.cells.iter().enumerate() {
        if let Kind::Split(first) = cell.kind {
            splits[first as usize / 8] = index as u32;
        }
    }
    let leaf = |cell: &Cell| {
        (cell.kind == Kind::Leaf)
            .then(|| stored::Leaf { gap: unless_zero(cell.gap), is_solid: cell.is_solid })
    };
    stored::Octree {
        region: store_bounds(tree.region),
        ends: tree.ends.map(Into::into),
        resolution: tree.resolution,
        splits: Bounded(splits),
        leaves: tree.cells.iter().map(leaf).collect(),
    }
}

fn load_octree(stored: &stored::Octree) -> Result<Octree> {
    require(stored.leaves.len() == 1 + 8 * stored.splits.len(), "an octree has the wrong number of cells")?;
    let resolution =
        number("an octree's resolution", stored.resolution, 1.0, RESOLUTIONS[RESOLUTIONS.len() - 1])?;
    let mut tree = Octree::over(load_bounds(&stored.region)?, load_pair(&stored.ends, FAR)?, resolution);
    let mut depths = vec![0];
    for index in stored.splits.iter().map(|&index| index as usize) {
        let is_whole = tree.cells.get(index).is_some_and(|cell| cell.kind == Kind::Unseen);
        require(is_whole && depths[index] < MAX_DEPTH, "an octree splits a cell that cannot be split")?;
        tree.split(index);
        depths.extend([depths[index] + 1; 8]);
    }
    for (cell, leaf) in tree.cells.iter_mut().zip(stored.leaves.iter()) {
        if let &Some(stored::Leaf { gap, is_solid }) = leaf {
            require(cell.kind == Kind::Unseen, "an octree has a leaf that cannot be one")?;
            cell.gap = number("a cell's gap", gap.unwrap_or(0.0), 0.0, FAR)?;
            (cell.kind, cell.is_solid) = (Kind::Leaf, is_solid);
        }
    }
    Ok(tree)
}

fn store_theta(theta: &Theta) -> stored::Theta {
    let cell = |index: u32| (index != START).then_some(index);
    let store = |visit @ &Visit { cost, parent, via, is_closed }: &Visit| {
        (*visit != UNVISITED).then(|| stored::Visit { cost, parent: cell(parent), via: cell(via), is_closed })
    };
    stored::Theta {
        tree: store_octree(&theta.tree),
        visits: theta.visits.iter().map(store).collect(),
        queue: theta.queue.sorted().collect(),
        current: cell(theta.current),
    }
}

fn load_theta(stored: &stored::Theta, [from, to]: [DVec3; 2], limit: f64) -> Result<Theta> {
    let mut theta = Theta::new(load_octree(&stored.tree)?, from, to, limit);
    require(stored.visits.len() <= theta.tree.cells.len(), "a search has visited cells that do not exist")?;
    // Ways lead only through closed cells, whose parents never change. So no cycle can form later.
    let closed = |cell: Option<u32>| {
        let is_closed =
            |cell: u32| matches!(stored.visits.get(cell as usize), Some(Some(visit)) if visit.is_closed);
        require(cell.is_none_or(is_closed), "a search goes by a cell that is not closed")
            .map(|()| cell.unwrap_or(START))
    };
    for visit in stored.visits.iter() {
        theta.visits.push(match *visit {
            Some(stored::Visit { cost, parent, via, is_closed }) => {
                let cost = number("a cell's cost", cost, 0.0, f64::INFINITY)?;
                Visit { cost, parent: closed(parent)?, via: closed(via)?, is_closed }
            }
            None => UNVISITED,
        });
    }
    // Each walk toward the start marks its cells, and stops at a mark. Its own mark means a cycle.
    let mut marks = vec![None; theta.visits.len()];
    for first in 0..marks.len() {
        let mut cell = first;
        while let Some(mark @ None) = marks.get_mut(cell) {
            (*mark, cell) = (Some(first), theta.visits[cell].parent as usize);
        }
        require(marks.get(cell) != Some(&Some(first)), "a search's ways form a cycle")?;
    }
    (theta.queue, theta.current) = (load_queue(&stored.queue, theta.visits.len())?, closed(stored.current)?);
    Ok(theta)
}

fn store_flood(flood: &Flood, scene: &Scene<DVec3>) -> stored::Flood {
    stored::Flood {
        tree: store_octree(&flood.tree),
        is_by_sight: flood.rule == Rule::InSight,
        ends: [flood.source.into(), flood.goal.into()],
        is_reversed: flood.is_reversed,
        reached: Bounded(flood.reached.clone()),
        queue: flood.queue.sorted().collect(),
        footprints: flood.footprints.store(scene),
    }
}

fn load_flood(stored: &stored::Flood) -> Result<Flood> {
    let (tree, [source, goal]) = (load_octree(&stored.tree)?, load_pair(&stored.ends, FAR)?);
    require(stored.reached.len() == tree.cells.len(), "a flood does not match its octree")?;
    // A flood queues each cell once, which bounds the work of emptying its queue.
    require(stored.queue.len() <= tree.cells.len(), "a flood has queued too many cells")?;
    Ok(Flood {
        rule: if stored.is_by_sight { Rule::InSight } else { Rule::NotSolid },
        source,
        goal,
        is_reversed: stored.is_reversed,
        reached: stored.reached.to_vec(),
        queue: load_queue(&stored.queue, tree.cells.len())?,
        footprints: Footprints::load(&stored.footprints)?,
        near: vec![],
        tree,
    })
}
