//! Adding particles where the strand is stretched or bent, and removing them where it is crowded.

use super::{Neighbours, Node, Strand};
use crate::MAX_PARTICLES;
use crate::geometry::{max, min};
use crate::scene::Scene;
use crate::space::Space;

/// Fewer links than this could not show the repulsion.
const MIN_LINKS: usize = 15;
/// The most that a link's length times the square of the turn at its ends may be, as a share of the mean
/// link. Corners lengthen the band by about a twelfth of this.
const TAUT_ROUGHNESS: f64 = 0.03;
const SOFT_ROUGHNESS: f64 = 0.3;

impl<V: Space> Strand<V> {
    fn link_length(&self, link: usize) -> f64 {
        (self.points[link + 1] - self.points[link]).norm()
    }

    /// About the square of the angle between the links at a particle.
    fn bend(&self, index: usize) -> f64 {
        let Some(&[before, here, after]) =
            self.points.get(index.wrapping_sub(1)..).and_then(|p| p.first_chunk())
        else {
            return 0.0;
        };
        let (a, b) = (here - before, after - here);
        max(2.0 - 2.0 * a.dot(b) / ((a.square() * b.square()).sqrt() + 1e-250), 0.0)
    }

    fn links_wanted(&self) -> usize {
        (self.tuning.min_particles - 1).max(MIN_LINKS)
    }

    /// Splits links until there are enough particles. The shape stays the same.
    pub fn fill(&mut self) {
        let (wanted, links) = (self.links_wanted(), self.points.len() - 1);
        let (length, mut parts) = (self.length(), vec![1; links]);
        let spacing = max(length / wanted as f64, 1e-250);
        let mut total = links;
        for (link, parts) in parts.iter_mut().enumerate() {
            let more = ((self.link_length(link) / spacing - 0.6) as usize)
                .min(MAX_PARTICLES.saturating_sub(total + 1));
            (*parts, total) = (1 + more, total + more);
        }
        for _ in total..wanted {
            let share = |link: usize| self.link_length(link) / parts[link] as f64;
            let longest =
                (1..links).fold(0, |best, link| if share(link) > share(best) { link } else { best });
            parts[longest] += 1;
        }
        if total.max(wanted) > links {
            self.split(&parts);
        }
    }

    /// Cuts each link into equal parts, which inherit its neighbours.
    fn split(&mut self, parts: &[usize]) {
        let count = parts.iter().sum::<usize>() + 1;
        let (mut points, mut nodes) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for (link, &parts) in parts.iter().enumerate() {
            let (from, node) = (self.points[link], &self.nodes[link]);
            let (along, faster) =
                (self.points[link + 1] - from, self.nodes[link + 1].velocity - node.velocity);
            for part in 0..parts {
                let t = part as f64 / parts as f64;
                points.push(from + along * t);
                nodes.push(Node { velocity: node.velocity + faster * t, ..*node });
            }
        }
        points.push(self.points[parts.len()]);
        nodes.push(Node::at_rest());
        (self.points, self.nodes, self.is_measured) = (points, nodes, false);
    }

    /// Fits the particles of a clear strand of this length to its shape, and keeps it clear.
    pub fn respace(&mut self, scene: &mut Scene<V>, length: f64) {
        let spacing = length / self.links_wanted() as f64;
        let share = if self.tuning.strength > 0.0 { SOFT_ROUGHNESS } else { TAUT_ROUGHNESS };
        let roughness = share * length / self.points.len() as f64;
        self.thin(scene, spacing, roughness);
        let links = self.points.len() - 1;
        let (mut parts, mut total, mut bend_before) = (vec![1; links], links, 0.0);
        let mut is_stretched = links < self.links_wanted();
        for (link, parts) in parts.iter_mut().enumerate() {
            let (length, bend) = (self.link_length(link), self.bend(link + 1));
            if length * max(bend_before, bend) > roughness && total + 1 < MAX_PARTICLES {
                (*parts, total) = (2, total + 1);
            }
            is_stretched |= length > 1.6 * spacing;
            bend_before = bend;
        }
        if total > links {
            self.split(&parts);
        }
        if is_stretched {
            self.fill();
        }
    }

    /// Whether the shape can do without a particle. The thresholds are well below those for splitting, so the two do
    /// not undo each other.
    fn is_needless(&self, i: usize, has_spares: bool, spacing: f64, roughness: f64) -> bool {
        let (before, after) = (self.link_length(i - 1), self.link_length(i));
        let is_crowded = before + after < spacing * if has_spares { 1.4 } else { 0.7 };
        let is_smooth = || {
            let turn = max(self.bend(i - 1), self.bend(i + 1)).sqrt() + 0.5 * self.bend(i).sqrt();
            (before + after) * max(turn * turn, self.bend(i)) < 0.6 * roughness
        };
        min(before, after) < 0.05 * roughness || (is_crowded && is_smooth())
    }

    /// Removes the needless particles, where that keeps the strand clear.
    fn thin(&mut self, scene: &mut Scene<V>, spacing: f64, roughness: f64) {
        let count = self.points.len();
        let mut spare = count as isize - 1 - self.links_wanted() as isize;
        let Some(mut i) = (1..count - 1).find(|&i| self.is_needless(i, spare > 0, spacing, roughness)) else {
            return;
        };
        // The particles are put back only just ahead of the one in question, so that a removal shifts no more than two.
        let mut ahead = self.points.split_off(i).into_iter().zip(self.nodes.split_off(i));
        loop {
            for (point, node) in ahead.by_ref().take(i + 3 - self.points.len()) {
                self.points.push(point);
                self.nodes.push(node);
            }
            if i + 1 >= self.points.len() {
                return;
            }
            if self.is_needless(i, spare > 0, spacing, roughness) {
                let (from, to) = (self.points[i - 1], self.points[i + 1]);
                let wanted = 0.3 * max(min(self.nodes[i - 1].gap, self.nodes[i].gap), 0.0) + 1e-9 * spacing;
                if scene.survey().gap(from, to, wanted) >= wanted {
                    self.points.remove(i);
                    self.nodes.remove(i);
                    self.nodes[i - 1].neighbours = Neighbours::UNKNOWN;
                    (spare, self.is_measured) = (spare - 1, false);
                }
            }
            i += 1;
        }
    }
}
