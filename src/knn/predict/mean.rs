//! The mean of the neighbours' targets: in floats for one K after another, and as on paper.

use dashu_float::ops::Abs;

use super::model::Model;
use crate::knn::distance::{DistinctPoint, Query, exact_sum};
use crate::knn::exact::{Exact, Precision};
use crate::knn::search::{DistanceTies, Ranking, TruncatedTie};
use crate::knn::weights::Weights;

/// The mean of the nearest K rows. K only grows, so that one mean serves every K.
pub struct Mean<'a> {
    model: &'a Model<'a>,
    query: &'a Query<'a>,
    ranking: &'a Ranking,
    targets: &'a [f64],
    weights: Weights,
    has_exact_match: bool,
    /// The nearest row's target. Summing the others' offsets from it keeps the digits of large
    /// targets that lie close together.
    origin: f64,
    weighted_offsets: f64,
    total_weight: f64,
    last_weight: f64,
    /// How many of the ranking's rows are taken in.
    taken: usize,
}

impl<'a> Mean<'a> {
    #[inline]
    pub fn new(model: &'a Model<'a>, query: &'a Query<'a>, ranking: &'a Ranking) -> Self {
        let targets = &model.samples.targets().values;
        let nearest = ranking.neighbours[0];

        Self {
            model,
            query,
            ranking,
            targets,
            weights: model.method.weights,
            has_exact_match: nearest.length == 0.0,
            origin: targets[nearest.row as usize],
            weighted_offsets: 0.0,
            total_weight: 0.0,
            last_weight: 0.0,
            taken: 0,
        }
    }

    /// Takes rows in until `k` have been.
    #[inline]
    pub fn advance(&mut self, k: usize) {
        let ties = self.model.method.distance_ties;
        let taken = self.ranking.taken(k, ties);
        if taken == self.taken {
            return;
        }

        for neighbour in &self.ranking.neighbours[self.taken..taken] {
            let distance = || self.query.distance(neighbour.length);
            let weight = (self.weights).weight(distance, self.has_exact_match, f64::from);

            self.weighted_offsets += weight * self.offset(neighbour.row);
            self.total_weight += weight;
            self.last_weight = weight;
        }
        self.taken = taken;

        if let Some(tie) = self.ranking.taken_unlisted(k, ties) {
            self.add_unlisted(tie);
        }
    }

    /// Adds all the rows on a point in one step, since there can be thousands.
    fn add_unlisted(&mut self, tie: &TruncatedTie) {
        let listed = &self.ranking.neighbours[self.ranking.tied_with(self.taken - 1)];
        let others = listed.iter().map(|near| near.row).chain(tie.excluded_row);

        let of_all: f64 = tie.points.iter().map(|&point| self.offsets_at(point)).sum();
        let of_others: f64 = others.map(|row| self.offset(row)).sum();
        self.weighted_offsets += self.last_weight * (of_all - of_others);
        self.total_weight += self.last_weight * tie.unlisted_rows as f64;
    }

    #[inline]
    fn offset(&self, row: u32) -> f64 {
        self.targets[row as usize] - self.origin
    }

    /// The sum of the offsets of the rows on a point.
    fn offsets_at(&self, point: DistinctPoint) -> f64 {
        let rows = self.model.training.rows_at(&point).len();
        let beyond_first = point
            .duplicates()
            .map_or(0.0, |set| self.model.duplicate_offsets[set]);
        rows as f64 * self.offset(point.first_row) + beyond_first
    }

    #[inline]
    pub fn value(&self) -> f64 {
        self.origin + self.weighted_offsets / self.total_weight
    }

    /// Whether a row that was left out is exactly as far as the K-th, and would have had weight.
    #[inline]
    pub fn splits_a_tie(&self) -> bool {
        self.model.method.distance_ties == DistanceTies::RowOrder
            && self.ranking.splits_a_tie(self.taken)
            && self.last_weight > 0.0
    }
}

/// The mean as on paper: Σ w·y over Σ w.
#[derive(Clone)]
pub struct ExactMean {
    precision: Precision,
    weighted_sum: Exact,
    total_weight: Exact,
    /// Σ |w·y|, beside which the noise in the weighted sum is small.
    size: Exact,
}

impl ExactMean {
    pub fn new(precision: Precision) -> Self {
        Self {
            precision,
            weighted_sum: precision.of(0.0),
            total_weight: precision.of(0.0),
            size: precision.of(0.0),
        }
    }

    /// A negative weight takes a row out again.
    pub fn add(&mut self, target: f64, weight: &Exact) {
        let term = self.precision.of(target) * weight;
        self.weighted_sum += &term;
        self.total_weight += weight;
        self.size += term.abs();
    }

    /// Rows of one weight. A negative one takes them out again.
    pub fn add_all(&mut self, targets: &[f64], weight: &Exact) {
        match *targets {
            [] => {}
            [only] => self.add(only, weight),
            _ => {
                // Unlike a sum of floats, this does not depend on their order.
                let largest = targets.iter().fold(0.0, |most, it| it.abs().max(most));
                let size = largest * targets.len() as f64;
                self.weighted_sum += self.precision.extend(exact_sum(targets)) * weight;
                self.total_weight += weight * Exact::from(targets.len());
                self.size += (self.precision.of(size) * weight).abs();
            }
        }
    }

    /// A target less the mean, with every digit, for sums that are to be compared.
    pub fn error(&self, target: f64) -> Exact {
        let error = self.precision.of(target) - &self.weighted_sum / &self.total_weight;
        let size = &self.size / &self.total_weight;
        if self.precision.without_noise(error.clone(), &size) == Exact::ZERO {
            return Exact::ZERO;
        }
        error
    }

    pub fn weighted_sum(&self) -> Exact {
        self.precision
            .without_noise(self.weighted_sum.clone(), &self.size)
    }

    pub fn total_weight(&self) -> Exact {
        self.precision
            .without_noise(self.total_weight.clone(), &Exact::ZERO)
    }

    pub fn value(&self) -> Exact {
        let size = &self.size / &self.total_weight;
        self.precision
            .without_noise(&self.weighted_sum / &self.total_weight, &size)
    }
}

impl Model<'_> {
    /// The targets of all the rows that are as far as the K-th, listed or not, in no set order.
    pub fn tied_targets(&self, ranking: &Ranking, k: usize) -> Vec<f64> {
        let listed = ranking.neighbours[ranking.tied_with(k - 1)].iter();
        let mut rows = self.unlisted_rows(ranking, ranking.truncated_tie_with(k - 1));
        rows.extend(listed.map(|neighbour| neighbour.row));
        self.targets_of(&rows)
    }

    /// Likewise the targets that count for this K though the ranking does not list their rows.
    pub fn unlisted_targets(&self, ranking: &Ranking, k: usize) -> Vec<f64> {
        let tie = ranking.taken_unlisted(k, self.method.distance_ties);
        self.targets_of(&self.unlisted_rows(ranking, tie))
    }

    /// A tie's rows are listed in row order, so the others are those after the last that is.
    fn unlisted_rows(&self, ranking: &Ranking, tie: Option<&TruncatedTie>) -> Vec<u32> {
        let Some((tie, last)) = tie.zip(ranking.neighbours.last()) else {
            return Vec::new();
        };
        let rows = tie
            .points
            .iter()
            .flat_map(|point| self.training.rows_at(point));
        rows.copied()
            .filter(|&row| row > last.row && Some(row) != tie.excluded_row)
            .collect()
    }

    fn targets_of(&self, rows: &[u32]) -> Vec<f64> {
        let targets = rows.iter().map(|&row| self.samples.target(row as usize));
        targets.collect()
    }
}

/// The sum of the offsets of the rows' targets from the first row's.
pub(super) fn sum_offsets(targets: &[f64], rows: &[u32]) -> f64 {
    let first = targets[rows[0] as usize];
    rows.iter().map(|&row| targets[row as usize] - first).sum()
}
