//! How many digits a student must keep, and how far keeping no more can move an answer.
//!
//! A step is one subtraction, division, power, root or whole sum. Rounding its result to n
//! significant digits changes it by a share of at most u = 5 / 10ⁿ. The data are copied, not rounded.
//! The constants count how many times u each part of the working can add up to.

use super::working::{Vote, Working};
use crate::knn::{Classifier, ExactScale, Method, Metric, Scaling, Weights, to_f64};

/// One more than an answer is asked to have.
const FEWEST_DIGITS: usize = 4;
/// What a calculator holds.
const MOST_DIGITS: usize = 12;
/// The share of a distance that is allowed under scaling. The digits are chosen to stay within it.
const TOLERANCE: f64 = 0.003;

/// σ: the deviations and the root count whole; the squares, their sum and its division half each.
const SPREAD_STEPS: f64 = 3.5;
/// A scaled value: subtracting the centre, and dividing by the spread.
const SCALING_STEPS: f64 = 2.0;
/// A distance: the differences, their powers, the sum and the root.
const DISTANCE_STEPS: f64 = 4.0;
/// A cosine: the products, their sum, two steps for each length, their product, the quotient and 1 less it.
const COSINE_STEPS: f64 = 10.0;
/// A class's total: the square of a distance, its inverse and the sum.
const WEIGHT_STEPS: f64 = 3.0;
/// Covers the products of errors, which the counts leave out.
const HIGHER_ORDER: f64 = 1.05;

/// What one question allows for rounding.
pub struct Allowance {
    /// `None` where every step but the last is exact.
    pub digits: Option<usize>,
    /// The most that the K-th distance may be off.
    pub tolerance: f64,
}

/// What the rounding of a task's working depends on, whatever the point.
pub struct Rounding {
    method: Method,
    scales: Vec<Option<Scale>>,
    /// The length of the vector of each rounded mean over its spread: 0 unless under z-scores.
    mean_ratio: f64,
    /// The least length of a scaled row, which only cosine needs.
    shortest_row: f64,
}

struct Scale {
    centre: f64,
    spread: f64,
}

/// A distance d is off by at most `absolute + relative * d`.
struct ErrorBound {
    absolute: f64,
    relative: f64,
}

impl ErrorBound {
    fn at(&self, distance: f64) -> f64 {
        HIGHER_ORDER * (self.absolute + self.relative * distance)
    }

    fn keeps_apart(&self, near: f64, far: f64) -> bool {
        near + self.at(near) < far - self.at(far)
    }
}

impl Rounding {
    pub fn new(classifier: &Classifier, fit: &[Option<ExactScale>]) -> Self {
        let method = classifier.method;
        let scale = |exact: &ExactScale| Scale {
            centre: to_f64(&exact.centre),
            spread: to_f64(&exact.spread),
        };
        let mut rounding = Self {
            method,
            scales: fit.iter().map(|fit| fit.as_ref().map(scale)).collect(),
            mean_ratio: 0.0,
            shortest_row: f64::INFINITY,
        };

        if method.scaling == Scaling::Zscore {
            let scales = rounding.scales.iter().flatten();
            rounding.mean_ratio = rounding.norm(scales.map(|scale| scale.centre / scale.spread));
        }
        if method.metric == Metric::Cosine {
            let samples = classifier.samples;
            rounding.shortest_row = (0..samples.rows())
                .map(|row| rounding.scaled_length(samples.row(row)))
                .filter(|&length| length > 0.0)
                .fold(f64::INFINITY, f64::min);
        }
        rounding
    }

    /// The fewest digits with which the neighbours and the class are sure to come out right, and
    /// the K-th distance within the tolerance.
    pub fn allowance(&self, working: &Working, vote: &Vote) -> Allowance {
        let is_scaled = self.method.scaling != Scaling::None;
        let has_long_steps = matches!(self.method.metric, Metric::Minkowski | Metric::Cosine)
            || self.method.weights != Weights::Uniform;
        if !is_scaled && !has_long_steps {
            return Allowance {
                digits: None,
                tolerance: 0.0,
            };
        }

        let distance = working.rows[vote.k - 1].measurement.float;
        let point_length = self.scaled_length(&working.point.values);
        let is_enough = |&digits: &usize| {
            let bound = self.bound(digits, point_length);
            (distance == 0.0 || bound.at(distance) <= TOLERANCE * distance)
                && keeps_neighbours(&bound, working, vote)
                && self.keeps_winner(&bound, digits, working, vote)
        };
        let digits = (FEWEST_DIGITS..MOST_DIGITS).find(is_enough);
        let digits = digits.unwrap_or(MOST_DIGITS);

        let least = if is_scaled { TOLERANCE * distance } else { 0.0 };
        Allowance {
            digits: Some(digits),
            tolerance: self.bound(digits, point_length).at(distance).max(least),
        }
    }

    fn bound(&self, digits: usize, point_length: f64) -> ErrorBound {
        let unit = unit_roundoff(digits);
        // A rounded mean shifts every scaled value, and adds the square of the shift to the variance.
        let shift = unit * self.mean_ratio;
        let scaled_value = match self.method.scaling {
            Scaling::None => 0.0,
            _ => (SPREAD_STEPS + SCALING_STEPS) * unit + shift * shift / 2.0,
        };

        if self.method.metric == Metric::Cosine {
            // A vector that moves by a share of its length turns by at most π/2 times that share.
            let shortest = self.shortest_row.min(point_length).max(f64::MIN_POSITIVE);
            let turn = std::f64::consts::FRAC_PI_2 * (scaled_value + shift / shortest);
            return ErrorBound {
                absolute: 2.0 * turn + COSINE_STEPS * unit,
                relative: 0.0,
            };
        }
        // The shift cancels in a difference, but the rounding of its two scaled values does not. The
        // row's is at most the point's plus the difference, and the triangle inequality does the rest.
        ErrorBound {
            absolute: 2.0 * SCALING_STEPS * unit * (point_length + shift),
            relative: scaled_value + DISTANCE_STEPS * unit,
        }
    }

    /// Whether no class that trails in a weighted vote can overtake the winner.
    fn keeps_winner(
        &self,
        bound: &ErrorBound,
        digits: usize,
        working: &Working,
        vote: &Vote,
    ) -> bool {
        let nearest = working.rows[0].measurement.float;
        if self.method.weights == Weights::Uniform || nearest == 0.0 {
            return true;
        }
        // No weight is off by a larger share than the nearest row's.
        let power = f64::from(self.method.weights.power());
        let share = power * bound.at(nearest) / nearest + WEIGHT_STEPS * unit_roundoff(digits);

        let standings = vote.standings();
        let lead = to_f64(&standings[0].total);
        standings
            .get(vote.leaders.len())
            .is_none_or(|rival| to_f64(&rival.total) * (1.0 + share) < lead * (1.0 - share))
    }

    /// The length of a point's scaled values, leaving out the features that are not scaled.
    fn scaled_length(&self, point: &[f64]) -> f64 {
        let scaled = |(value, scale): (&f64, &Option<Scale>)| {
            scale.as_ref().map(|it| (value - it.centre) / it.spread)
        };
        self.norm(point.iter().zip(&self.scales).filter_map(scaled))
    }

    fn norm(&self, values: impl Iterator<Item = f64>) -> f64 {
        if self.method.metric == Metric::Chebyshev {
            return values.map(f64::abs).fold(0.0, f64::max);
        }
        let exponent = self.method.exponent();
        let sum: f64 = values.map(|value| libm::pow(value.abs(), exponent)).sum();
        libm::pow(sum, 1.0 / exponent)
    }
}

fn unit_roundoff(digits: usize) -> f64 {
    5.0 / libm::exp10(digits as f64)
}

/// Whether no row can cross the line between those that vote and those that do not.
fn keeps_neighbours(bound: &ErrorBound, working: &Working, vote: &Vote) -> bool {
    let last = working.rows[vote.k - 1].measurement.float;
    let stays_out = vote
        .next_distance
        .is_none_or(|next| bound.keeps_apart(last, next));

    // Where a tie leaves rows out, one of those must not displace a nearer row either.
    let nearer = &working.rows[..vote.k - vote.tied_in.len()];
    let stays_in = vote.tied_in.is_empty()
        || nearer
            .last()
            .is_none_or(|row| bound.keeps_apart(row.measurement.float, last));
    stays_out && stays_in
}
