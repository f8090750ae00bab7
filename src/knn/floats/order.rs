//! The stretches of a ranking that a program could put in another order.

use std::ops::Range;

use super::noise::Noise;
use super::{Arithmetic, Doubt, FURTHER_ROWS};
use crate::knn::distance::{Norm, Query};
use crate::knn::method::Method;
use crate::knn::search::Ranking;

/// A ranking as a program sees it.
pub struct Order<'a> {
    pub query: &'a Query<'a>,
    pub ranking: &'a Ranking,
    pub noise: Noise,
    /// The norm, if the program works it out by steps that round alike on every system.
    simple_norm: Option<Norm>,
    /// The most rows that the ranking lists.
    depth: usize,
    /// For each position.
    pub distances: Vec<Bounds>,
    /// Nearest first.
    pub unsure: Vec<Run>,
}

/// The least and the most that a distance can be before the program rounds it.
#[derive(Clone, Copy, Default)]
pub struct Bounds {
    pub low: f64,
    pub high: f64,
}

/// Rows that can come in any order.
pub struct Run {
    pub positions: Range<usize>,
    /// Whether rows that the ranking does not list may belong to it.
    pub is_open: bool,
    pub doubt: Doubt,
}

impl<'a> Order<'a> {
    pub fn new(
        query: &'a Query,
        ranking: &'a Ranking,
        method: Method,
        noise: Noise,
        depth: usize,
    ) -> Self {
        let lengths = ranking.neighbours.iter().map(|near| near.length);
        let mut order = Self {
            query,
            ranking,
            noise,
            simple_norm: method.simple_norm(),
            depth,
            distances: lengths.map(|length| bounds(query, noise, length)).collect(),
            unsure: Vec::new(),
        };

        let mut unsure = Vec::new();
        let mut start = 0;
        for close in order.distances.chunk_by(|&a, &b| order.may_overlap(a, b)) {
            unsure.extend(order.unsure_run(start..start + close.len()));
            start += close.len();
        }
        order.unsure = unsure;
        order
    }

    /// The unsure run that a position is in.
    pub fn run_at(&self, position: usize) -> Option<&Run> {
        let mut runs = self.unsure.iter();
        runs.find(|run| run.positions.contains(&position))
    }

    /// The unsure run that has both rows among the first `k` and rows beyond them.
    pub fn run_across(&self, k: usize) -> Option<&Run> {
        let run = self.run_at(k - 1);
        run.filter(|run| run.is_open || run.positions.end > k)
    }

    fn may_overlap(&self, nearer: Bounds, farther: Bounds) -> bool {
        farther.low - nearer.high <= self.noise.step()
    }

    fn unsure_run(&self, positions: Range<usize>) -> Option<Run> {
        let rows = &self.ranking.neighbours[positions.clone()];
        let is_last = positions.end == self.distances.len();
        let is_truncated = is_last && self.ranking.truncated_tie_with(positions.end - 1).is_some();
        if rows.len() == 1 && !is_truncated {
            return None;
        }

        let has_unlisted_near = is_last && self.has_unlisted_rows_near(positions.end - 1);
        let is_tie = rows[0].dense_rank == rows[rows.len() - 1].dense_rank && !has_unlisted_near;
        let is_open = is_truncated || has_unlisted_near;
        let doubt = match self.noise.arithmetic {
            Arithmetic::ScikitLearn if is_tie => Doubt::Tie,
            Arithmetic::ScikitLearn => Doubt::Rounding,
            _ if is_tie && self.keeps_tie(positions.clone()) => return None,
            _ if !is_open && self.replays_in_order(positions.clone()) => return None,
            _ => Doubt::Rounding,
        };
        Some(Run {
            positions,
            is_open,
            doubt,
        })
    }

    /// Whether a row that is farther on paper than the last listed one could be taken for as near.
    fn has_unlisted_rows_near(&self, last: usize) -> bool {
        if self.noise.is_whole || last + 1 < self.depth {
            return false;
        }

        // Where distances come in steps, the next one may be plainly too far.
        let training = self.query.training;
        let last_bounds = self.distances[last];
        let length = self.ranking.neighbours[last].length;
        let step = training.formula.spacing(self.query, length + 1.0).min(1.0);
        if !self.may_overlap(
            last_bounds,
            bounds(self.query, self.noise, length + step / 2.0),
        ) {
            return false;
        }

        // Most last runs are beyond any K and any printed row, and are not worth measuring every row for.
        let listed = self.ranking.tied_with(last);
        if listed.start >= (self.depth - FURTHER_ROWS).max(FURTHER_ROWS / 2) {
            return true;
        }

        let is_clear = |next| !self.may_overlap(last_bounds, bounds(self.query, self.noise, next));
        if self.ranking.next_length.is_some_and(is_clear) {
            return false;
        }

        let near = training.points.iter().filter(|point| {
            let other = bounds(self.query, self.noise, self.query.length(point.first_row));
            self.may_overlap(last_bounds, other) && self.may_overlap(other, last_bounds)
        });
        let near_rows: usize = near.map(|point| training.rows_at(point).len()).sum();

        let tie = self.ranking.truncated_tie_with(last);
        let unlisted = tie.map_or(0, |tie| tie.unlisted_rows + tie.excluded_row.iter().len());
        near_rows > listed.len() + unlisted
    }

    /// Whether rows that tie on paper get the very same float, which leaves them in row order.
    fn keeps_tie(&self, positions: Range<usize>) -> bool {
        let Bounds { low, high } = self.distances[positions.start];
        let step = self.noise.step();
        let rounds_alike = step > 0.0 && (low / step).round() == (high / step).round();

        let features = self.query.training.features;
        let values = |row: u32| features.row(row as usize);
        let rows = &self.ranking.neighbours[positions.clone()];
        let truncated_tie = self.ranking.truncated_tie_with(positions.start);
        let are_duplicates = truncated_tie.is_none_or(|tie| tie.points.len() == 1)
            && (rows.iter()).all(|near| values(near.row) == values(rows[0].row));

        self.noise.is_whole || rounds_alike || are_duplicates
    }

    /// Whether the program's floats are known, and tie and rise just as the paper's distances do.
    fn replays_in_order(&self, positions: Range<usize>) -> bool {
        let mut pairs = self.ranking.neighbours[positions].windows(2);
        pairs.all(|pair| {
            let floats = self.replay(pair[0].row).zip(self.replay(pair[1].row));
            floats.is_some_and(|(a, b)| {
                a.total_cmp(&b) == pair[0].dense_rank.cmp(&pair[1].dense_rank)
            })
        })
    }

    /// The very float that the program gets, if it is known. A sum of more than two terms depends on
    /// the order that NumPy adds in.
    pub fn replay(&self, row: u32) -> Option<f64> {
        let features = self.query.training.features;
        let is_plain = self.noise.arithmetic == Arithmetic::Plain
            && !self.query.is_scaled()
            && matches!(features.is_text[..], [false] | [false, false]);

        let values = features.row(row as usize).iter().zip(self.query.point);
        let gaps = values.map(|(a, b)| (a - b).abs());
        match self.simple_norm.filter(|_| is_plain)? {
            Norm::Squares => Some(gaps.map(|gap| gap * gap).sum::<f64>().sqrt()),
            Norm::Sum => Some(gaps.sum()),
            Norm::Largest => gaps.reduce(f64::max),
            Norm::Power(_) => None,
        }
    }
}

/// The length is itself a float, so its error counts too.
fn bounds(query: &Query, noise: Noise, length: f64) -> Bounds {
    let distance = query.distance(length);
    let length_error = match noise.is_whole {
        true => 0.0,
        false => query.distance(length + query.error(length)) - distance,
    };

    let error = noise.unrounded(distance) + length_error;
    Bounds {
        low: distance - error,
        high: distance + error,
    }
}
