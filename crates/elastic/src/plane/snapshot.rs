//! Storing the pieces, poses, searches and barriers of 2D.

use super::capsule::Capsule;
use super::chart::{Chart, Content, STACK, Source};
use super::graph::Graph;
use super::ring::{Link, Ring, RingSearch};
use super::route::{LAST_ROUND, MAX_RUNS, RING_WORK, Rounds, Stage};
use crate::route::Request;
use crate::scene::{Motion, Scene};
use crate::snapshot::{
    FAR, Storage, count, load_bounds, load_point, load_request, number, of_other_dimension, store_bounds,
    store_request, stored, unless_zero,
};
use crate::space::Piece;
use crate::{MAX_COORDINATE, MAX_PIECES};
use glam::DVec2;
use motionlab_base::Result;
use motionlab_base::snapshot::{Bounded, Class, damaged, require};
use std::ops::Range;

pub enum InPlane {}

impl Storage<DVec2> for InPlane {
    const BAND: Class = Class::ElasticBand;
    const TRAVELLER: Class = Class::Traveller;

    fn store_pieces(pieces: &[Capsule]) -> stored::Pieces {
        let store = |(i, &Capsule { a, b, radius }): (usize, &Capsule)| match pieces[..i].last() {
            _ if a == b => stored::Piece::Circle { center: a.into(), radius },
            Some(last) if (last.b, last.radius) == (a, radius) => stored::Piece::EdgeTo(b.into()),
            _ => stored::Piece::Edge { ends: [a.into(), b.into()], radius },
        };
        pieces.iter().enumerate().map(store).collect()
    }

    fn load_pieces(stored: &[stored::Piece], most: f64) -> Result<Vec<Capsule>> {
        let mut pieces = Vec::<Capsule>::with_capacity(stored.len());
        for piece in stored {
            let ([a, b], radius) = match (piece, pieces.last()) {
                (&stored::Piece::Circle { center, radius }, _) => ([center; 2], radius),
                (&stored::Piece::Edge { ends, radius }, _) => (ends, radius),
                (&stored::Piece::EdgeTo(end), Some(last)) => ([last.b.into(), end], last.radius),
                (stored::Piece::EdgeTo(_), None) => return Err(damaged("an edge has no beginning")),
                _ => return Err(of_other_dimension()),
            };
            let radius = number("a radius", radius, 0.0, most)?;
            pieces.push(Capsule { a: load_point(&a, most)?, b: load_point(&b, most)?, radius });
        }
        Ok(pieces)
    }

    fn store_pose(&(turn, shift): &Motion<DVec2>) -> stored::Pose {
        if (turn, shift) == Capsule::shift(DVec2::ZERO) {
            return stored::Pose::AsGiven;
        }
        stored::Pose::Plane { turn: turn.into(), shift: shift.into() }
    }

    fn load_pose(pose: &stored::Pose) -> Result<Motion<DVec2>> {
        match pose {
            stored::Pose::AsGiven => Ok(Capsule::shift(DVec2::ZERO)),
            &stored::Pose::Plane { turn, shift } => {
                let turn = DVec2::from(turn);
                require((turn.length_squared() - 1.0).abs() < 1e-9, "a pose's turn is no rotation")?;
                Ok((turn, load_point(&shift, MAX_COORDINATE)?))
            }
            stored::Pose::Space { .. } => Err(of_other_dimension()),
        }
    }

    fn store_search(search: &Rounds, _: &Scene<DVec2>) -> stored::Search {
        stored::Search::Plane(Box::new(stored::Rounds {
            request: store_request(&search.request, search.spent),
            round: search.round as u8,
            stage: match &search.stage {
                Stage::Charting => stored::RoundStage::Charting,
                Stage::Ringing(ring) => stored::RoundStage::Ringing { work: ring.work },
                &Stage::Routing(Graph { bound, margin, work, .. }) => {
                    stored::RoundStage::Routing { bound, margin, work }
                }
            },
            chart: store_chart(&search.chart),
            coarseness: search.coarseness,
            has_sought_ring: search.has_sought_ring,
            blockers: search.blockers.clone().map(Bounded),
        }))
    }

    fn load_search(search: &stored::Search) -> Result<Rounds> {
        let stored::Search::Plane(stored) = search else { return Err(of_other_dimension()) };
        let ((request, spent), chart) = (load_request(&stored.request)?, load_chart(&stored.chart)?);
        let blockers = stored.blockers.as_deref().map(<[u32]>::to_vec);
        require(
            blockers.iter().all(|ids| ids.is_sorted_by(|a, b| a < b)),
            "a search's obstacles are out of order",
        )?;
        Ok(Rounds {
            request,
            round: count("a search's round", stored.round.into(), LAST_ROUND as u64)? as usize,
            coarseness: number("a search's coarseness", stored.coarseness, 0.0, 1.0)?,
            stage: replay(&stored.stage, &chart, &request, spent)?,
            chart,
            has_sought_ring: stored.has_sought_ring,
            blockers,
            spent,
        })
    }

    fn store_barrier(ring: &Ring, _: &Scene<DVec2>) -> stored::Barrier {
        let store = |link: &Link| match link {
            Link::Pieces(pieces) => {
                stored::Link::Pieces { first: pieces.start as u32, count: pieces.len() as u32 }
            }
            Link::Side(side) => stored::Link::Side(*side as u8),
        };
        stored::Barrier::Ring(ring.0.iter().map(store).collect())
    }

    fn load_barrier(barrier: &stored::Barrier) -> Result<Ring> {
        let stored::Barrier::Ring(links) = barrier else { return Err(of_other_dimension()) };
        let mut left = MAX_PIECES;
        let load = |link: &stored::Link| match *link {
            stored::Link::Pieces { first, count } => load_range(first, count, &mut left).map(Link::Pieces),
            stored::Link::Side(side) => Ok(Link::Side(side.into())),
        };
        links.iter().map(load).collect::<Result<_>>().map(Ring)
    }
}

/// Some of the pieces that a scene has had. The ranges of a list do not overlap, so they share the pieces `left`.
fn load_range(first: u32, count: u32, left: &mut usize) -> Result<Range<usize>> {
    let (first, count) = (first as usize, count as usize);
    require(first < MAX_PIECES && (1..=*left).contains(&count), "a run of pieces is empty or too long")?;
    *left -= count;
    Ok(first..first + count)
}

/// Does a stage's work again, which is no more than the search has spent. If the stage ends on the way, as it may in
/// another release, the round begins anew.
fn replay(stage: &stored::RoundStage, chart: &Chart, request: &Request<DVec2>, spent: u64) -> Result<Stage> {
    match *stage {
        stored::RoundStage::Charting => Ok(Stage::Charting),
        stored::RoundStage::Ringing { work } => {
            let mut search = RingSearch::new(chart, request.from, request.to);
            count("a stage's work", work.saturating_sub(search.work), spent.min(RING_WORK))?;
            while search.work < work {
                if search.step(chart).is_some() {
                    return Ok(Stage::Charting);
                }
            }
            Ok(Stage::Ringing(search))
        }
        stored::RoundStage::Routing { bound, margin, work } => {
            let bound = number("a search's bound", bound, 0.0, f64::INFINITY)?;
            let margin = number("a search's margin", margin, 0.0, FAR)?;
            count("a stage's work", work, spent)?;
            let mut graph = Graph::new(chart, request.from, request.to, bound, margin);
            while graph.work < work {
                if graph.step(chart).is_some() || graph.size() > MAX_RUNS {
                    return Ok(Stage::Charting);
                }
            }
            Ok(Stage::Routing(graph))
        }
    }
}

fn store_chart(chart: &Chart) -> stored::Chart {
    let source = |Source { pieces, error }: &Source| stored::Source {
        first: pieces.start as u32,
        count: pieces.len() as u32,
        error: unless_zero(*error),
    };
    let nodes = chart.nodes.iter().map(|node| match &node.content {
        Content::Pieces(pieces) => stored::ChartNode::Leaf(pieces.len() as u32),
        Content::Children(children) => stored::ChartNode::Parent(*children),
    });
    stored::Chart {
        pieces: InPlane::store_pieces(&chart.pieces),
        sources: chart.sources.iter().map(source).collect(),
        nodes: nodes.collect(),
        room: chart.room.map(store_bounds),
        is_whole: chart.is_whole,
        is_simplified: chart.is_simplified,
    }
}

fn load_chart(stored: &stored::Chart) -> Result<Chart> {
    let mut left = MAX_PIECES;
    let source = |&stored::Source { first, count, error }: &stored::Source| {
        let error = number("an outline's error", error.unwrap_or(0.0), 0.0, FAR)?;
        Ok(Source { pieces: load_range(first, count, &mut left)?, error })
    };
    let mut chart = Chart {
        pieces: InPlane::load_pieces(&stored.pieces, FAR)?,
        sources: stored.sources.iter().map(source).collect::<Result<_>>()?,
        nodes: vec![],
        room: stored.room.as_ref().map(load_bounds).transpose()?,
        is_whole: stored.is_whole,
        is_simplified: stored.is_simplified,
    };
    let no_tree = || damaged("a search's hierarchy of boxes is not a shallow tree");
    // The height of each node that has no parent yet.
    let (mut heights, mut placed) = (Vec::<Option<usize>>::new(), 0);
    for node in stored.nodes.iter() {
        let mut height = 1;
        match *node {
            stored::ChartNode::Leaf(count)
                if (1..=chart.pieces.len() - placed).contains(&(count as usize)) =>
            {
                chart.push_leaf(placed..placed + count as usize);
                placed += count as usize;
            }
            stored::ChartNode::Leaf(_) => return Err(no_tree()),
            stored::ChartNode::Parent(children) => {
                for child in children {
                    let below = heights.get_mut(child as usize).and_then(Option::take);
                    height = height.max(1 + below.filter(|&below| below + 1 < STACK).ok_or_else(no_tree)?);
                }
                chart.push_parent(children);
            }
        }
        heights.push(Some(height));
    }
    let is_whole =
        heights.iter().flatten().count() <= 1 && [placed, chart.sources.len()] == [chart.pieces.len(); 2];
    if is_whole { Ok(chart) } else { Err(no_tree()) }
}
