//! Storing a strand, and one that is being pulled taut.

use super::{CAPACITY, Neighbours, Node, Pull, Strand, Tuning};
use crate::MAX_PARTICLES;
use crate::scene::Scene;
use crate::snapshot::{FAR, load_point, number, store_point, stored};
use crate::space::Space;
use motionlab_base::Result;
use motionlab_base::snapshot::require;

impl<V: Space> Strand<V> {
    /// What the scene's latest changes have made void is left out, since the band drops it when it catches up.
    pub fn store(&self, scene: &Scene<V>) -> stored::Strand {
        let is_measured = self.is_measured && scene.pending_travel() == 0.0;
        let planes =
            if is_measured { &self.planes[..self.nodes[self.nodes.len() - 2].planes_end] } else { &[] };
        let mut pairs = planes.iter().map(|plane| plane.pair).peekable();
        let particles = self.points.iter().zip(&self.nodes).enumerate().map(|(link, (&point, node))| {
            let Neighbours { drift, horizon, count, ref pieces, ref gaps } = node.neighbours;
            let neighbour = |slot: usize| stored::Neighbour {
                piece: pieces[slot],
                gap: gaps[slot],
                has_plane: pairs.next_if_eq(&(link * CAPACITY + slot)).is_some(),
            };
            let is_known = (drift + scene.pending_travel()).is_finite();
            stored::Particle {
                position: store_point(point),
                velocity: store_point(node.velocity),
                neighbours: is_known.then(|| stored::Neighbours {
                    drift,
                    horizon,
                    list: (0..count).map(neighbour).collect(),
                }),
            }
        });
        let Tuning { scale, radius, strength, density, damping, min_particles } = self.tuning;
        let (particles, min_particles) = (particles.collect(), min_particles as u32);
        stored::Strand { particles, scale, radius, strength, density, damping, min_particles, is_measured }
    }

    pub fn load(stored: &stored::Strand, scene: &Scene<V>) -> Result<Self> {
        let min_particles = stored.min_particles as usize;
        let has_ends = stored.particles.len() >= 2 && (2..=MAX_PARTICLES).contains(&min_particles);
        require(has_ends, "a path has too few particles, or asks for too many")?;
        let tuning = Tuning {
            scale: number("a path's scale", stored.scale, 1e-30, FAR)?,
            radius: number("a path's repulsion radius", stored.radius, 1e-37, FAR)?,
            strength: number("a path's repulsion", stored.strength, 0.0, 1e3)?,
            density: number("a path's density", stored.density, 0.0, 1e70)?,
            damping: number("a path's damping", stored.damping, 1e-6, 1.0)?,
            min_particles,
        };
        let (mut strand, mut pairs) = (Self::new(vec![], tuning), vec![]);
        for (link, particle) in stored.particles.iter().enumerate() {
            let mut node = Node { velocity: load_point(&particle.velocity, FAR)?, ..Node::at_rest() };
            if let Some(stored::Neighbours { drift, horizon, list }) = &particle.neighbours {
                require(link + 1 < stored.particles.len(), "the last particle has a link")?;
                let near = &mut node.neighbours;
                near.drift = number("a link's drift", *drift, 0.0, FAR)?;
                (near.horizon, near.count) = (number("a link's horizon", *horizon, -FAR, FAR)?, list.len());
                for (slot, neighbour) in list.iter().enumerate() {
                    require(
                        (neighbour.piece as usize) < scene.pieces.len(),
                        "a link's neighbour does not exist",
                    )?;
                    near.pieces[slot] = neighbour.piece;
                    near.gaps[slot] = number("a link's gap", neighbour.gap, -FAR, FAR)?;
                    pairs.extend(neighbour.has_plane.then_some(link * CAPACITY + slot));
                }
            }
            strand.points.push(load_point(&particle.position, FAR)?);
            strand.nodes.push(node);
        }
        if stored.is_measured {
            strand.measure_again(&scene.pieces, &pairs);
        }
        Ok(strand)
    }
}

impl<V: Space> Pull<V> {
    pub fn store(&self, scene: &Scene<V>) -> stored::Pull {
        let &Self { goal, steps, most_steps, length, earlier, .. } = self;
        stored::Pull { strand: self.strand.store(scene), goal, steps, most_steps, length, earlier }
    }

    pub fn load(stored: &stored::Pull, scene: &Scene<V>, most_steps: u32) -> Result<Self> {
        require(
            stored.steps <= stored.most_steps && stored.most_steps <= most_steps,
            "a pull takes too many steps",
        )?;
        Ok(Self {
            strand: Strand::load(&stored.strand, scene)?,
            goal: number("a pull's goal", stored.goal, 0.0, FAR)?,
            steps: stored.steps,
            most_steps: stored.most_steps,
            length: number("a pull's length", stored.length, 0.0, FAR)?,
            earlier: number("a pull's earlier length", stored.earlier, 0.0, f64::INFINITY)?,
        })
    }
}
