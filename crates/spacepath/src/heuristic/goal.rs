//! The points where the ship may come to rest.

use crate::Rules;
use crate::disc::Disc;
use crate::lattice::{Vector, dot};

/// Walks the goal row by row, over the runs of lattice points that are in the arena and in no obstacle.
#[derive(Clone, Debug)]
pub struct GoalRuns {
    next: Vector,
    last_row: i32,
}

/// Points from `first` to `last` in row `y`, with no obstacle on them or between them.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub y: i32,
    pub first: i32,
    pub last: i32,
}

impl Run {
    /// The least and the greatest product of one of its points with `direction`.
    pub fn extent(&self, direction: Vector) -> [i32; 2] {
        let [a, b] = [self.first, self.last].map(|x| dot([x, self.y], direction) as i32);
        [a.min(b), a.max(b)]
    }

    /// Whether `below` is in the next row, and a step joins the two in the first column that they share.
    pub fn adjoins(&self, below: &Self, rules: &Rules) -> bool {
        let x = self.first.max(below.first);
        self.y + 1 == below.y
            && x <= self.last.min(below.last)
            && !rules.obstacles.block([x, self.y], [x, below.y])
    }
}

impl GoalRuns {
    pub fn new(rules: &Rules) -> Self {
        let [top, bottom] = rules.goal.extent(1);
        Self { next: [0, top.max(0)], last_row: bottom.min(rules.size[1]) }
    }

    pub fn is_finished(&self) -> bool {
        self.next[1] > self.last_row
    }

    /// Passes one run, or one stretch of obstacle, with a single look at each obstacle.
    pub fn advance(&mut self, rules: &Rules) -> Option<Run> {
        let y = self.next[1];
        let [left, right] = rules.goal.row(y).unwrap_or([0, -1]);
        let (first, right) = (left.max(self.next[0]), right.min(rules.size[0]));
        let (mut last, mut covered_to) = (right, None);
        let crosses = |disc: &&Disc| (disc.center[1] - f64::from(y)).abs() <= disc.radius + 1.0;
        for [begin, end] in rules.obstacles.discs.iter().filter(crosses).filter_map(|disc| disc.row(y)) {
            if begin > first {
                last = last.min(begin - 1);
            } else if end >= first {
                covered_to = covered_to.max(Some(end));
            }
        }
        // The tip of an obstacle may cross the row between two points.
        if covered_to.is_none() && first < last && rules.obstacles.block([first, y], [last, y]) {
            last = (first..last).find(|&x| rules.obstacles.block([x, y], [x + 1, y])).unwrap_or(last);
        }
        let passed = covered_to.unwrap_or(last);
        self.next = if passed < right { [passed + 1, y] } else { [0, y + 1] };
        (covered_to.is_none() && first <= last).then_some(Run { y, first, last })
    }
}
