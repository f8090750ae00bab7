//! Each class's total in floats, with a bound on its error that makes comparisons exact.

use std::cmp::Ordering;

use super::exact_tally::ExactTally;
use super::model::{ClassCount, Model};
use crate::knn::distance::Query;
use crate::knn::exact::Exact;
use crate::knn::samples::Class;
use crate::knn::search::{DistanceTies, Neighbour, Ranking};
use crate::knn::weights::Weights;

/// The rank of a class's nearest voter, while it has none.
const NO_VOTER: u32 = u32::MAX;
/// How many times a length's relative error a weight's can be. Under cosine with inverse squares
/// a weight is a length's fourth power, and this allows twice that.
const ERROR_GROWTH: f64 = 8.0;
/// Roundings in a total besides one for each voter: in a weight, and in comparing.
const EXTRA_ROUNDINGS: usize = 8;

/// A class's total if it had this many more voters at the K-th row's distance.
#[derive(Clone, Copy, PartialEq)]
pub struct Hypothesis {
    pub class: Class,
    pub extra_voters: i64,
}

impl From<Class> for Hypothesis {
    /// The total as it stands.
    fn from(class: Class) -> Self {
        Self {
            class,
            extra_voters: 0,
        }
    }
}

#[derive(Default)]
pub struct VoteBuffers {
    classes: Vec<Class>,
    totals: Vec<f64>,
    nearest_ranks: Vec<u32>,
}

/// The votes cast so far.
pub struct Votes<'a> {
    pub model: &'a Model<'a>,
    pub ranking: &'a Ranking,
    /// How many of the ranking's rows have voted.
    pub k: usize,
    /// The voters beyond those, which are as far as the last of them.
    unlisted: Vec<ClassCount>,
    query: &'a Query<'a>,
    /// For each neighbour in the ranking.
    pub classes: &'a [Class],
    weights: Weights,
    has_exact_match: bool,
    /// For each class.
    pub totals: &'a mut [f64],
    /// For each class, the rank of its nearest voter.
    pub nearest_ranks: &'a mut [u32],
    /// The weight of the K-th row.
    last_weight: f64,
    /// The relative error of a total: 0 where every weight is whole.
    error: f64,
}

impl<'a> Votes<'a> {
    #[inline]
    pub fn new(
        model: &'a Model<'a>,
        query: &'a Query<'a>,
        ranking: &'a Ranking,
        buffers: &'a mut VoteBuffers,
    ) -> Self {
        // Looked up together, the rows' cache misses overlap. One at a time, they stall each vote.
        let rows = ranking.neighbours.iter().map(|neighbour| neighbour.row);
        buffers.classes.clear();
        buffers.classes.extend(rows.map(|row| model.class_of(row)));

        let class_count = model.samples.class_count();
        buffers.totals.clear();
        buffers.totals.resize(class_count, 0.0);
        buffers.nearest_ranks.clear();
        buffers.nearest_ranks.resize(class_count, NO_VOTER);

        let nearest = ranking.neighbours[0];
        let weights = model.method.weights;
        let has_exact_match = nearest.length == 0.0;
        let error = if weights.depend_on_distance() && !has_exact_match {
            let rounding = (ranking.neighbours.len() + EXTRA_ROUNDINGS) as f64 * f64::EPSILON;
            ERROR_GROWTH * query.error(nearest.length) / nearest.length + rounding
        } else {
            0.0
        };

        Self {
            model,
            ranking,
            k: 0,
            unlisted: Vec::new(),
            query,
            classes: &buffers.classes,
            weights,
            has_exact_match,
            totals: &mut buffers.totals,
            nearest_ranks: &mut buffers.nearest_ranks,
            last_weight: 0.0,
            error,
        }
    }

    /// Lets the next row vote. Returns its class, unless it has no weight.
    #[inline(always)]
    pub fn cast_next(&mut self) -> Option<Class> {
        let voter = self.ranking.neighbours[self.k];
        let class = self.classes[self.k];
        let rank = self.k as u32;
        self.k += 1;

        let distance = || self.query.distance(voter.length);
        self.last_weight = self
            .weights
            .weight(distance, self.has_exact_match, f64::from);
        if self.last_weight == 0.0 {
            return None;
        }

        self.totals[class as usize] += self.last_weight;
        let nearest_rank = &mut self.nearest_ranks[class as usize];
        *nearest_rank = rank.min(*nearest_rank);
        Some(class)
    }

    /// Whether the rows that tie with the last listed one have weight, and are yet to vote.
    pub fn awaits_unlisted(&self) -> bool {
        self.unlisted.is_empty() && self.last_weight > 0.0
    }

    pub fn cast_unlisted(&mut self, count: ClassCount) {
        let rank = (self.k + self.unlisted.len()) as u32;
        self.unlisted.push(count);

        self.totals[count.class as usize] += f64::from(count.rows) * self.last_weight;
        let nearest_rank = &mut self.nearest_ranks[count.class as usize];
        *nearest_rank = rank.min(*nearest_rank);
    }

    fn unlisted_rows(&self, class: Class) -> i64 {
        let count = self.unlisted.iter().find(|count| count.class == class);
        count.map_or(0, |count| count.rows.into())
    }

    fn voters(&self) -> &[Neighbour] {
        &self.ranking.neighbours[..self.k]
    }

    /// Nearest first.
    pub fn classes_with_voters(&self) -> impl Iterator<Item = Class> {
        let listed = self.classes[..self.k].iter().copied();
        let classes = listed.chain(self.unlisted.iter().map(|count| count.class));
        (0..)
            .zip(classes)
            .filter(|&(rank, class)| self.nearest_ranks[class as usize] == rank)
            .map(|(_, class)| class)
    }

    /// Whether a row that was left out is exactly as far as the K-th, and would have had weight.
    #[inline]
    pub fn split_a_tie(&self) -> bool {
        self.ranking.splits_a_tie(self.k)
            && self.last_weight > 0.0
            && self.model.method.distance_ties == DistanceTies::RowOrder
    }

    /// Compares two totals as on paper.
    #[inline(always)]
    pub fn compare(&self, a: Hypothesis, b: Hypothesis) -> Ordering {
        let total_a = self.totals[a.class as usize];
        let total_b = self.totals[b.class as usize];
        let extra = (a.extra_voters - b.extra_voters) as f64 * self.last_weight;

        let lead = total_a - total_b + extra;
        let size = total_a + total_b + extra.abs();
        if self.error == 0.0 || (lead.abs() > self.error * size) | (a == b) {
            return (lead > 0.0).cmp(&(lead < 0.0));
        }
        self.compare_exactly(a, b)
    }

    /// Equally distant voters of the two classes cancel, and usually all do. So only the surplus
    /// at each distance is measured and tallied.
    #[cold]
    fn compare_exactly(&self, a: Hypothesis, b: Hypothesis) -> Ordering {
        let last_dense_rank = self.voters()[self.k - 1].dense_rank;
        let mut tally = ExactTally::default();

        for tied in self.voters().chunk_by(|x, y| x.dense_rank == y.dense_rank) {
            let mut surplus = self.count_among(tied, a.class) - self.count_among(tied, b.class);
            if tied[0].dense_rank == last_dense_rank {
                surplus += a.extra_voters - b.extra_voters;
                surplus += self.unlisted_rows(a.class) - self.unlisted_rows(b.class);
            }
            if surplus != 0 {
                let class = if surplus > 0 { a.class } else { b.class };
                tally.add(
                    class,
                    &(self.exact_weight(tied[0].row) * Exact::from(surplus.abs())),
                );
            }
        }

        if tally.totals().is_empty() {
            return Ordering::Equal;
        }
        tally.compare_with_rivals(a.class, self.query.precision())
    }

    fn count_among(&self, voters: &[Neighbour], class: Class) -> i64 {
        let of_class = voters
            .iter()
            .filter(|voter| self.model.class_of(voter.row) == class);
        of_class.count() as i64
    }

    fn exact_weight(&self, row: u32) -> Exact {
        let distance = self.query.measure_without_terms(row).distance;
        let precision = self.query.precision();
        self.weights
            .exact_weight(&distance, self.has_exact_match, precision)
    }
}
