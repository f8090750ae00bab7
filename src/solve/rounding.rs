//! How many digits a student must keep, and how far keeping no more can move an answer.
//!
//! A step is one subtraction, division, power, root or whole sum. Rounding its result to n
//! significant digits changes it by a share of at most u = 5 / 10ⁿ. The data are copied, not rounded.
//! The constants count how many times u each part of the working can add up to.

use super::working::{Neighbourhood, Vote, Working};
use crate::knn::{ExactScale, Method, Model, Norm, Scaling, Targets, Weights, to_f64};

/// One more than an answer is asked to have.
const FEWEST_DIGITS: usize = 4;
/// What a calculator holds.
const MOST_DIGITS: usize = 12;
/// The share of a distance that is allowed under scaling, and the share of the targets' range that
/// an estimate is allowed. The digits are chosen to stay within it.
const TOLERANCE: f64 = 0.003;

/// A standard deviation: the deviations and the root count whole; the squares, their sum and its
/// division half each.
const SPREAD_STEPS: f64 = 3.5;
/// A scaled value: subtracting the centre, and dividing by the spread.
const SCALING_STEPS: f64 = 2.0;
/// A distance: the differences, their powers, the sum and the root.
const DISTANCE_STEPS: f64 = 4.0;
/// A cosine: the products, their sum, two steps for each length, their product, the quotient
/// and 1 minus it.
const COSINE_STEPS: f64 = 10.0;
/// A class's total: the square of a distance, its inverse and the sum.
const WEIGHT_STEPS: f64 = 3.0;
/// A mean: the products of weights and targets, their sum, the weights' sum and the quotient.
const MEAN_STEPS: f64 = 4.0;
/// Covers the products of errors, which the counts leave out.
const HIGHER_ORDER: f64 = 1.05;

/// What one question allows for rounding.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// `None` where every step but the last is exact.
    pub digits: Option<usize>,
    /// The most that the K-th distance may be off.
    pub tolerance: f64,
    /// The most that an estimate may be off.
    pub estimate_tolerance: f64,
}

/// What the rounding of a task's working depends on, whatever the point.
pub struct Rounding<'a> {
    method: Method,
    targets: Option<&'a Targets>,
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

impl<'a> Rounding<'a> {
    pub fn new(model: &Model<'a>, fit: &[Option<ExactScale>]) -> Self {
        let method = model.method;
        let scale = |exact: &ExactScale| Scale {
            centre: to_f64(&exact.centre),
            spread: to_f64(&exact.spread),
        };
        let mut rounding = Self {
            method,
            targets: model.samples.targets.as_ref(),
            scales: fit.iter().map(|fit| fit.as_ref().map(scale)).collect(),
            mean_ratio: 0.0,
            shortest_row: f64::INFINITY,
        };

        if method.scaling == Scaling::Zscore {
            let scales = rounding.scales.iter().flatten();
            rounding.mean_ratio = rounding.norm(scales.map(|scale| scale.centre / scale.spread));
        }
        if method.measures_angle() {
            let samples = model.samples;
            rounding.shortest_row = (0..samples.rows())
                .map(|row| rounding.scaled_length(samples.row(row)))
                .filter(|&length| length > 0.0)
                .fold(f64::INFINITY, f64::min);
        }
        rounding
    }

    /// The fewest digits with which the neighbours and the class are sure to come out right, and
    /// the K-th distance and the estimate within the tolerance. `at` is the position of the K.
    pub fn allowance(&self, working: &Working, at: usize) -> Allowance {
        let is_scaled = self.method.scaling != Scaling::None;
        let has_exact_steps = self.method.simple_norm().is_some() || !self.method.is_continuous();
        if has_exact_steps && !is_scaled && self.method.weights == Weights::Uniform {
            return Allowance {
                digits: None,
                tolerance: 0.0,
                estimate_tolerance: 0.0,
            };
        }

        let neighbourhood = working.neighbourhood(at);
        let distance = working.rows[neighbourhood.k - 1].measurement.float;
        let range = self.targets.map_or(0.0, Targets::range);
        if self.method.geometry().is_none() {
            // No bound is known, so the students keep all that they have.
            return Allowance {
                digits: Some(MOST_DIGITS),
                tolerance: TOLERANCE * distance,
                estimate_tolerance: TOLERANCE * range,
            };
        }

        let point_length = self.scaled_length(&working.point.values);
        let is_enough = |&digits: &usize| {
            let bound = self.bound(digits, point_length);
            (distance == 0.0 || bound.at(distance) <= TOLERANCE * distance)
                && keeps_neighbours(&bound, working, neighbourhood)
                && (working.votes.get(at))
                    .is_none_or(|vote| self.keeps_winner(&bound, digits, working, vote))
                && (range == 0.0
                    || self.estimate_error(&bound, digits, working, at) <= TOLERANCE * range)
        };
        let digits = (FEWEST_DIGITS..MOST_DIGITS).find(is_enough);
        let digits = digits.unwrap_or(MOST_DIGITS);

        let least = if is_scaled { TOLERANCE * distance } else { 0.0 };
        let bound = self.bound(digits, point_length);
        Allowance {
            digits: Some(digits),
            tolerance: bound.at(distance).max(least),
            estimate_tolerance: self.estimate_error(&bound, digits, working, at),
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

        if self.method.measures_angle() {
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

    /// The largest share by which a weight is off, which is the nearest row's. `None` if each is 0 or 1.
    fn weight_error(&self, bound: &ErrorBound, digits: usize, working: &Working) -> Option<f64> {
        let nearest = working.rows[0].measurement.float;
        if self.method.weights == Weights::Uniform || nearest == 0.0 {
            return None;
        }
        let power = f64::from(self.method.weights.power());
        Some(power * bound.at(nearest) / nearest + WEIGHT_STEPS * unit_roundoff(digits))
    }

    /// A wrong weight pulls the mean by its share of that target's deviation. The later steps are
    /// off by a share of the targets themselves.
    fn estimate_error(
        &self,
        bound: &ErrorBound,
        digits: usize,
        working: &Working,
        at: usize,
    ) -> f64 {
        let Some((targets, estimate)) = self.targets.zip(working.estimates.get(at)) else {
            return 0.0;
        };
        let of_deviation = self.weight_error(bound, digits, working).unwrap_or(0.0);
        let of_target = MEAN_STEPS * unit_roundoff(digits);
        let mean = to_f64(&estimate.value);

        let mut error = 0.0;
        for neighbour in estimate.among(&working.rows) {
            let target = targets.values[neighbour.row];
            let target_error = of_deviation * (target - mean).abs() + of_target * target.abs();
            error += to_f64(&neighbour.weight) * target_error;
        }
        HIGHER_ORDER * error / to_f64(&estimate.total_weight)
    }

    /// Whether no class that trails in a weighted vote can overtake the winner.
    fn keeps_winner(
        &self,
        bound: &ErrorBound,
        digits: usize,
        working: &Working,
        vote: &Vote,
    ) -> bool {
        let Some(share) = self.weight_error(bound, digits, working) else {
            return true;
        };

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
        let of_exponent = Norm::with_exponent(self.method.exponent());
        self.method.norm().unwrap_or(of_exponent).of(values)
    }
}

fn unit_roundoff(digits: usize) -> f64 {
    5.0 / libm::exp10(digits as f64)
}

/// Whether no row can cross the line between those that vote and those that do not.
fn keeps_neighbours(bound: &ErrorBound, working: &Working, neighbourhood: &Neighbourhood) -> bool {
    let last = working.rows[neighbourhood.k - 1].measurement.float;
    let stays_out = neighbourhood
        .next_distance
        .is_none_or(|next| bound.keeps_apart(last, next));

    // Where a tie leaves rows out, one of those must not displace a nearer row either.
    let nearer = &working.rows[..neighbourhood.k - neighbourhood.tied_in.len()];
    let stays_in = neighbourhood.tied_in.is_empty()
        || nearer
            .last()
            .is_none_or(|row| bound.keeps_apart(row.measurement.float, last));
    stays_out && stays_in
}
