//! Building a layer from the one before it, a velocity at a time.

use super::{Plane, Wavefront};
use crate::Rules;
use crate::bitmap::{Bitmap, Rows, columns};
use crate::disc::{Capsule, real};
use crate::heuristic::Heuristic;
use crate::lattice::{Vector, sub};
use crate::memory::{Full, Memory};

impl Wavefront {
    /// Adds the planes of one velocity to the new layer. Gives the work done.
    pub(super) fn add_velocity(
        &mut self,
        rules: &Rules,
        heuristic: &Heuristic,
        velocity: Vector,
        memory: &mut Memory,
    ) -> Result<u64, Full> {
        let (mut all_rows, mut all_columns) = (Rows::NONE, [i32::MAX, i32::MIN]);
        self.windows.clear();
        for attitude in 0..self.sources.len() {
            let (rows, columns) = self.window(rules, heuristic, velocity, attitude);
            if rows.len() > 0 {
                all_rows = all_rows.hull(rows);
                all_columns = [all_columns[0].min(columns[0]), all_columns[1].max(columns[1])];
            }
            self.windows.push((rows, columns));
        }
        let painted = self.mark_clear(rules, velocity, all_rows, all_columns);
        let mut words = 0;
        for attitude in 0..self.sources.len() {
            let (rows, columns) = self.windows[attitude];
            let mut plane = Plane { rows: Rows::NONE, offset: 0 };
            if rows.len() > 0 {
                self.gather(rules, velocity, attitude, rows);
                if velocity == [0, 0] && self.trace.is_none() {
                    self.look_for_goal(rules, attitude, rows);
                }
                plane = self.fly(velocity, rows, columns, memory)?;
                words += 16 + self.strips() * rows.len();
            }
            self.next.planes.push(plane);
        }
        Ok(1 + self.sources.len() as u64 / 16 + painted / 16 + words as u64 / 64)
    }

    /// The planes of the last layer from which an action gives this velocity and attitude.
    fn source_planes(&self, rules: &Rules, velocity: Vector, attitude: usize) -> [Option<usize>; 6] {
        let mut planes = [None; 6];
        for (plane, &(source, action)) in planes.iter_mut().zip(&self.sources[attitude]) {
            let thrust =
                if action.burn { rules.dynamics.attitudes[usize::from(source)].thrust } else { [0, 0] };
            *plane = self.plane(sub(velocity, thrust), source);
        }
        planes
    }

    /// The rows and the columns in which ships of this velocity and attitude have arrived and can still stop in
    /// the goal in time. The shadows know the walls, so a step from there stays in the arena.
    fn window(
        &self,
        rules: &Rules,
        heuristic: &Heuristic,
        velocity: Vector,
        attitude: usize,
    ) -> (Rows, [i32; 2]) {
        let start = rules.start;
        let arrived = match self.history.last() {
            Some(last) => (self.source_planes(rules, velocity, attitude).into_iter().flatten())
                .fold(Rows::NONE, |rows, plane| rows.hull(last.planes[plane].rows)),
            None if (velocity, attitude) == (start.velocity, start.attitude.into()) => {
                Rows { begin: start.position[1], end: start.position[1] + 1 }
            }
            None => Rows::NONE,
        };
        if arrived.len() == 0 {
            return (Rows::NONE, [0, -1]);
        }
        let steps = self.deadline.map_or(u32::MAX, |deadline| deadline - self.next.time);
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
            let [low, high] = heuristic.stopping_range(axis, velocity, attitude, steps);
            [
                low.max(0).max(-velocity[axis]),
                high.min(rules.size[axis]).min(rules.size[axis] - velocity[axis]),
            ]
        });
        let rows =
            if left <= right { arrived.within(Rows { begin: top, end: bottom + 1 }) } else { Rows::NONE };
        (rows, [left, right])
    }

    /// Fills `rows` of [`clear`](Self::clear). Gives the work done, in rows of obstacles.
    fn mark_clear(&mut self, rules: &Rules, velocity: Vector, rows: Rows, columns: [i32; 2]) -> u64 {
        if rows.len() == 0 {
            return 0;
        }
        for strip in self.clear.chunks_mut(self.size[1] as usize) {
            strip[rows.begin as usize..rows.end as usize].fill(!0);
        }
        let mut clear = Bitmap { words: &mut self.clear, size: self.size };
        let standing = rules.obstacles.discs.iter().map(|&disc| Capsule::new(disc, real(velocity)));
        let moving = rules.asteroids.iter().map(|asteroid| asteroid.capsule(velocity, self.next.time));
        standing
            .chain(moving)
            .map(|capsule| 1 + clear.clear_capsule(capsule, [columns, [rows.begin, rows.end - 1]]))
            .sum()
    }

    /// Fills `rows` of [`arrived`](Self::arrived).
    fn gather(&mut self, rules: &Rules, velocity: Vector, attitude: usize, rows: Rows) {
        let (height, planes) = (self.size[1] as usize, self.source_planes(rules, velocity, attitude));
        for strip in 0..self.strips() {
            let arrived = &mut self.arrived[(strip + 1) * height..][..height];
            arrived[rows.begin as usize..rows.end as usize].fill(0);
            let Some(last) = self.history.last() else {
                let [x, y] = rules.start.position;
                arrived[y as usize] = columns(strip as i32, [x, x]);
                continue;
            };
            for plane in planes.into_iter().flatten() {
                let (held, common) = (last.planes[plane].rows, last.planes[plane].rows.within(rows));
                if common.len() > 0 {
                    let source =
                        &last.strip(plane, strip)[(common.begin - held.begin) as usize..][..common.len()];
                    arrived[common.begin as usize..]
                        .iter_mut()
                        .zip(source)
                        .for_each(|(word, source)| *word |= source);
                }
            }
        }
    }

    /// Moves the ships of [`arrived`](Self::arrived) by one step, and adds those that survive to the new layer.
    fn fly(
        &mut self,
        [vx, vy]: Vector,
        mut rows: Rows,
        window: [i32; 2],
        memory: &mut Memory,
    ) -> Result<Plane, Full> {
        let (strips, height) = (self.strips(), self.size[1] as usize);
        let mut count = 0;
        for strip in 0..strips {
            let (mask, begin) = (columns(strip as i32, window), strip * height + rows.begin as usize);
            for (word, clear) in
                self.arrived[begin + height..][..rows.len()].iter_mut().zip(&self.clear[begin..])
            {
                *word &= clear & mask;
                count += u64::from(word.count_ones());
            }
        }
        if count == 0 {
            return Ok(Plane { rows: Rows::NONE, offset: 0 });
        }
        self.reached += count;
        let is_blank = |y: i32| (1..=strips).all(|strip| self.arrived[strip * height + y as usize] == 0);
        while is_blank(rows.begin) {
            rows.begin += 1;
        }
        while is_blank(rows.end - 1) {
            rows.end -= 1;
        }

        let words = &mut self.next.words;
        let offset = u32::try_from(words.len()).map_err(|_| Full)?;
        memory.fit_closely(words, words.len() + strips * rows.len())?;
        // A strip's new word is cut from the pair of words that lay `vx` columns back.
        let (first, shift) = (usize::from(vx <= 0), (-vx).rem_euclid(64));
        for strip in first..first + strips {
            let part = |strip: usize| &self.arrived[strip * height + rows.begin as usize..][..rows.len()];
            words.extend(
                part(strip)
                    .iter()
                    .zip(part(strip + 1))
                    .map(|(low, high)| low >> shift | high << 1 << (63 - shift)),
            );
        }
        Ok(Plane { rows: Rows { begin: rows.begin + vy, end: rows.end + vy }, offset })
    }
}
