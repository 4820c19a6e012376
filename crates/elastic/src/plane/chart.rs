//! A search's own copy of the pieces that it may meet, so that it sees one scene however many steps it takes.
//!
//! The copy has a flat BVH, pruned from the scene's. Very fine outlines are simplified: a run of edges gives way to
//! its chord, widened to cover them, so that a route that clears the chart also clears the scene.

use super::capsule::Capsule;
use crate::geometry::{Bounds, Segment, Vector, max};
use crate::scene::{Branch, Probe, Survey};
use crate::space::Piece;
use glam::DVec2;
use std::ops::Range;

const LEAF_PIECES: usize = 4;
/// Room for the depth of the BVH of the scene, and for halving the runs of the longest outline and their edges.
pub const STACK: usize = 96;
/// A body with more pieces than this is an outline, which may be simplified.
const OUTLINE_PIECES: usize = 64;
/// Outlines are simplified only while the chart has more of their pieces than this.
const DETAIL: usize = 4000;
/// How far a chord may stray from its edges, as shares of the distance between the ends. They are tried in turn.
const TOLERANCES: [f64; 3] = [1e-4, 6e-4, 3e-3];
/// Fewer edges than this are a feature and not texture, so they are held to the first tolerance.
const TEXTURE_EDGES: usize = 8;

/// What a chart must show.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub from: DVec2,
    pub to: DVec2,
    /// Pieces that no route of this length can touch are left out.
    pub bound: f64,
    /// Scales the tolerances, from 1 down to 0 for none.
    pub coarseness: f64,
    /// If given, the sorted ids of the only obstacles to show.
    pub only: Option<&'a [u32]>,
}

/// The scene's pieces that one piece of a chart stands for.
#[derive(Clone, Debug)]
pub struct Source {
    pub pieces: Range<usize>,
    /// The farthest that they stray from the chord. The chart's piece is wider than they are by this much.
    pub error: f64,
}

#[derive(Clone, Debug)]
pub enum Content {
    Pieces(Range<u32>),
    Children([u32; 2]),
}

#[derive(Clone, Debug)]
pub struct Node {
    pub bounds: Bounds<DVec2>,
    pub content: Content,
}

#[derive(Clone, Debug, Default)]
pub struct Chart {
    pub pieces: Vec<Capsule>,
    pub sources: Vec<Source>,
    /// Children come before their parent, so the root is last.
    pub nodes: Vec<Node>,
    pub room: Option<Bounds<DVec2>>,
    /// Whether no piece was left out.
    pub is_whole: bool,
    pub is_simplified: bool,
}

/// The capsule along the chord of consecutive edges that covers them all, and how far they stray from the chord.
/// There is none if they stray beyond `tolerance`, or if it would cover one of the `ends`.
pub fn chord(edges: &[Capsule], tolerance: f64, ends: [DVec2; 2]) -> Option<(Capsule, f64)> {
    let (a, b) = (edges[0].a, edges[edges.len() - 1].b);
    let (line, mut square, mut radius) = (Segment::new(a, b), 0.0, edges[0].radius);
    // The middle corner is the likeliest to fail, so it is tried first.
    if line.offset_from(edges[edges.len() / 2].a).square() > tolerance * tolerance {
        return None;
    }
    for edge in &edges[1..] {
        (square, radius) = (max(square, line.offset_from(edge.a).square()), max(radius, edge.radius));
        if square > tolerance * tolerance {
            return None;
        }
    }
    let (error, radius) = (square.sqrt(), radius + square.sqrt());
    let spares_ends = edges.len() == 1 || ends.iter().all(|&end| line.offset_from(end).norm() > radius);
    spares_ends.then_some((Capsule { a, b, radius }, error))
}

impl Chart {
    pub fn new(survey: &mut Survey<'_, DVec2>, scope: Scope<'_>) -> Self {
        let unit = scope.coarseness * scope.from.distance(scope.to);
        let mut builder = Builder::new(survey, scope);
        // This first pass only counts the outlines' pieces, so it is the last in a scene that has none.
        builder.build(None);
        if builder.outline_pieces > DETAIL && unit > 0.0 {
            for tolerance in TOLERANCES {
                builder.build(Some([TOLERANCES[0] * unit, tolerance * unit]));
                if builder.outline_pieces <= 2 * DETAIL {
                    break;
                }
            }
        } else if builder.outline_pieces > 0 {
            builder.build(Some([0.0; 2]));
        }
        builder.chart
    }

    /// Adds a node that holds some pieces, and returns its index.
    pub fn push_leaf(&mut self, pieces: Range<usize>) -> u32 {
        let bounds = self.pieces[pieces.clone()].iter().fold(Bounds::empty(), |all, p| all.union(p.bounds()));
        self.push(bounds, Content::Pieces(pieces.start as u32..pieces.end as u32))
    }

    pub fn push_parent(&mut self, children: [u32; 2]) -> u32 {
        let [first, second] = children.map(|child| self.nodes[child as usize].bounds);
        self.push(first.union(second), Content::Children(children))
    }

    fn push(&mut self, bounds: Bounds<DVec2>, content: Content) -> u32 {
        self.nodes.push(Node { bounds, content });
        self.nodes.len() as u32 - 1
    }

    pub fn root(&self) -> Option<usize> {
        self.nodes.len().checked_sub(1)
    }

    /// Calls `visit` with each piece that may be within `reach` of `probe`, in order, until it returns true.
    /// Returns that piece.
    pub fn find(
        &self,
        probe: &Probe<DVec2>,
        reach: f64,
        work: &mut u64,
        mut visit: impl FnMut(usize) -> bool,
    ) -> Option<usize> {
        let (mut stack, mut waiting) = ([0; STACK], 1);
        stack[0] = self.root()? as u32;
        while waiting > 0 {
            (waiting, *work) = (waiting - 1, *work + 1);
            let node = &self.nodes[stack[waiting] as usize];
            match &node.content {
                _ if probe.rank(&node.bounds, reach).is_none() => {}
                &Content::Children([first, second]) => {
                    (stack[waiting], stack[waiting + 1]) = (second, first);
                    waiting += 2;
                }
                Content::Pieces(pieces) => {
                    *work += pieces.len() as u64;
                    if let Some(piece) = pieces.clone().find(|&piece| visit(piece as usize)) {
                        return Some(piece as usize);
                    }
                }
            }
        }
        None
    }

    pub fn in_room(&self, point: DVec2) -> bool {
        self.room.is_none_or(|room| room.contains(point))
    }

    /// A piece that the segment touches.
    pub fn blocker(&self, from: DVec2, to: DVec2, work: &mut u64) -> Option<usize> {
        let segment = Segment::new(from, to);
        self.find(&Probe::line(from, to), 0.0, work, |piece| self.pieces[piece].gap(&segment) <= 0.0)
    }

    pub fn is_clear(&self, from: DVec2, to: DVec2, work: &mut u64) -> bool {
        self.in_room(from) && self.in_room(to) && self.blocker(from, to, work).is_none()
    }
}

struct Builder<'a, 'b> {
    survey: &'a mut Survey<'b, DVec2>,
    scope: Scope<'a>,
    /// The box around the ellipse that holds every route within the bound.
    window: Bounds<DVec2>,
    /// For a few edges and for many. Without them, outlines are counted and not copied.
    tolerances: Option<[f64; 2]>,
    outline_pieces: usize,
    chart: Chart,
}

impl<'a, 'b> Builder<'a, 'b> {
    fn new(survey: &'a mut Survey<'b, DVec2>, mut scope: Scope<'a>) -> Self {
        // An arc is drawn as a polyline around it, which may reach a little beyond the ellipse.
        scope.bound *= 1.02;
        let (middle, focus) = (scope.from.midpoint(scope.to), (scope.to - scope.from) / 2.0);
        let minor_square = max(scope.bound * scope.bound / 4.0 - focus.square(), 0.0);
        let half = (focus * focus + minor_square).map(f64::sqrt);
        let window = Bounds { min: middle - half, max: middle + half };
        Self { survey, scope, window, tolerances: None, outline_pieces: 0, chart: Chart::default() }
    }

    fn build(&mut self, tolerances: Option<[f64; 2]>) {
        let scene = self.survey.scene;
        (self.tolerances, self.outline_pieces) = (tolerances, 0);
        self.chart = Chart { room: scene.room, is_whole: self.scope.only.is_none(), ..Chart::default() };
        if scene.obstacle_count() > 0 {
            self.copy_branch(0);
        }
        self.survey.work += self.chart.pieces.len() as u64;
    }

    /// Copies what is in scope under a node of the scene's BVH, and returns the chart's node for it.
    fn copy_branch(&mut self, index: usize) -> Option<u32> {
        let (scene, Scope { from, to, bound, only, .. }) = (self.survey.scene, self.scope);
        let (bounds, branch) = scene.tree().node(index);
        self.survey.work += 1;
        if bounds.distance_to(from) + bounds.distance_to(to) > bound {
            self.chart.is_whole = false;
            return None;
        }
        match branch {
            Branch::Inner(first, second) => {
                let children = [self.copy_branch(first), self.copy_branch(second)];
                self.join(children)
            }
            Branch::Leaf(body) => {
                let body = &scene.bodies()[body];
                match &body.tree {
                    _ if only.is_some_and(|ids| ids.binary_search(&body.id).is_err()) => None,
                    Some(tree) if body.range().len() > OUTLINE_PIECES => {
                        self.copy_outline(body.range(), &tree.runs_in(&self.window))
                    }
                    _ => Some(self.copy_edges(body.range(), [0.0; 2])),
                }
            }
        }
    }

    /// Copies some runs of an outline's `edges`, which count from its first.
    fn copy_outline(&mut self, edges: Range<usize>, runs: &[Range<usize>]) -> Option<u32> {
        let (shown, before) = (runs.iter().map(Range::len).sum::<usize>(), self.chart.pieces.len());
        self.chart.is_whole &= shown == edges.len();
        let Some(tolerances) = self.tolerances else {
            self.outline_pieces += shown;
            return None;
        };
        let copy =
            |run: &Range<usize>| self.copy_edges(edges.start + run.start..edges.start + run.end, tolerances);
        let roots: Vec<_> = runs.iter().map(copy).collect();
        self.outline_pieces += self.chart.pieces.len() - before;
        self.survey.work += shown as u64 / 2;
        self.join_all(&roots)
    }

    /// Copies consecutive edges. They are halved until a chord will do, and the halvings are also their BVH.
    fn copy_edges(&mut self, range: Range<usize>, tolerances: [f64; 2]) -> u32 {
        let edges = &self.survey.scene.pieces[range.clone()];
        let (tolerance, first) =
            (tolerances[usize::from(edges.len() >= TEXTURE_EDGES)], self.chart.pieces.len());
        let may_simplify = tolerance > 0.0 && edges.len() > 2;
        let ends = [self.scope.from, self.scope.to];
        if let Some((piece, error)) = may_simplify.then(|| chord(edges, tolerance, ends)).flatten() {
            self.chart.pieces.push(piece);
            self.chart.sources.push(Source { pieces: range, error });
            self.chart.is_simplified = true;
        } else if edges.len() <= LEAF_PIECES {
            self.chart.pieces.extend_from_slice(edges);
            self.chart.sources.extend(range.map(|i| Source { pieces: i..i + 1, error: 0.0 }));
        } else {
            let middle = range.start.midpoint(range.end);
            let halves =
                [range.start..middle, middle..range.end].map(|half| self.copy_edges(half, tolerances));
            return self.chart.push_parent(halves);
        }
        self.chart.push_leaf(first..self.chart.pieces.len())
    }

    fn join_all(&mut self, roots: &[u32]) -> Option<u32> {
        if roots.len() <= 1 {
            return roots.first().copied();
        }
        let (first, second) = roots.split_at(roots.len() / 2);
        let children = [self.join_all(first), self.join_all(second)];
        self.join(children)
    }

    fn join(&mut self, children: [Option<u32>; 2]) -> Option<u32> {
        match children {
            [Some(first), Some(second)] => Some(self.chart.push_parent([first, second])),
            [first, second] => first.or(second),
        }
    }
}
