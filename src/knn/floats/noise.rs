//! How far a program's distance can be from the one on paper.

use super::Arithmetic;
use crate::knn::distance::{FeatureMatrix, Norm, Query, Scaling};
use crate::knn::method::Method;

/// A generous count of the roundings that one value goes through: in reading, centring and scaling.
const ROUNDINGS: f64 = 4.0;
/// Floats add whole numbers exactly up to here, and keep their square roots well apart.
const LARGEST_WHOLE_SUM: f64 = 1e14;
/// A power beyond this, or below its reciprocal, is about to leave the range of floats.
const LARGEST_POWER: f64 = 1e290;
/// scikit-learn takes a smaller spread or length for 0.
const NEGLIGIBLE: f64 = 1e-14;
/// On more features than this, or for half the rows, scikit-learn searches by brute force.
const WIDEST_TREE: usize = 15;

#[derive(Clone, Copy)]
pub struct Noise {
    pub(super) arithmetic: Arithmetic,
    absolute: f64,
    relative: f64,
    /// The error of a squared distance, where the program finds it as |x|² − 2xy + |y|².
    squared: f64,
    /// Whether the sums are exact, so that rows which tie on paper tie in floats.
    pub(super) is_whole: bool,
    /// Whether a row at distance 0 on paper is sure to get 0.
    pub(super) keeps_zero: bool,
}

impl Noise {
    pub(super) fn new(query: &Query, method: Method, arithmetic: Arithmetic, k: usize) -> Self {
        let features = query.training.features;
        let is_whole = has_whole_sums(features, method, query.point);
        let mut noise = Self {
            arithmetic,
            absolute: 0.0,
            relative: f64::EPSILON,
            squared: 0.0,
            is_whole,
            keeps_zero: true,
        };
        let is_library = arithmetic == Arithmetic::ScikitLearn;
        let is_one_hot = is_library && features.is_text.contains(&true);
        if is_whole && !is_one_hot || !method.is_continuous() {
            return noise;
        }

        // A spread is as uncertain as the values that it is the difference of.
        let sizes = sizes(features, query.point).zip(&query.scale.factors);
        let size: f64 = sizes.map(|(size, factor)| size * factor).sum();
        let fitting_roundings = match method.scaling {
            Scaling::None => 0.0,
            Scaling::Minmax => size,
            Scaling::Zscore => size + features.rows() as f64,
        };
        let unit = ROUNDINGS * f64::EPSILON;
        noise.relative = unit * (features.width() as f64 + ROUNDINGS + fitting_roundings);

        let exponent = method.exponent();
        noise.absolute = match method.measures_angle() {
            true => {
                noise.relative + cosine_error(query, method, unit * size * fitting_roundings.sqrt())
            }
            false => unit * size + libm::pow(LARGEST_POWER, -1.0 / exponent),
        };
        noise.keeps_zero = method.norm().is_some();

        let is_euclidean = method.norm() == Some(Norm::Squares);
        if is_library && is_euclidean && may_use_brute_force(query, k) {
            noise.squared = unit * (features.width() as f64 + ROUNDINGS) * size * size;
            noise.keeps_zero = false;
        }

        let mut factors = query.scale.factors.iter();
        let loses_a_feature = is_library && factors.any(|factor| factor * NEGLIGIBLE > 1.0);
        let overflows = size > libm::pow(LARGEST_POWER, 1.0 / exponent);
        if loses_a_feature || overflows {
            noise.absolute = f64::INFINITY;
        }
        if let Arithmetic::Rounded(_) = arithmetic {
            noise.keeps_zero |= noise.absolute < noise.step() / 2.0;
        }
        noise
    }

    /// The bound before the program rounds the distance.
    pub(super) fn unrounded(self, distance: f64) -> f64 {
        let of_square = self.squared.sqrt().min(self.squared / distance);
        self.absolute + self.relative * distance + of_square
    }

    /// The bound on the distance that the program sorts, weighs and prints.
    pub fn at(self, distance: f64) -> f64 {
        self.unrounded(distance) + self.step() / 2.0
    }

    /// What the program rounds distances to a multiple of, or 0.
    pub(super) fn step(self) -> f64 {
        match self.arithmetic {
            Arithmetic::Rounded(decimals) => 1.0 / 10_u64.pow(decimals as u32) as f64,
            Arithmetic::Plain | Arithmetic::ScikitLearn => 0.0,
        }
    }
}

/// The largest magnitude in each feature. `point` may be empty.
fn sizes(features: &FeatureMatrix, point: &[f64]) -> impl Iterator<Item = f64> {
    let ranges = features.ranges().iter().enumerate();
    ranges.map(|(at, (low, high))| {
        let point_value = point.get(at).copied().unwrap_or_default();
        low.abs().max(high.abs()).max(point_value.abs())
    })
}

pub(super) fn has_whole_sums(features: &FeatureMatrix, method: Method, point: &[f64]) -> bool {
    if method.simple_norm().is_none() {
        return !method.is_continuous();
    }
    let is_unscaled = method.scaling == Scaling::None || !features.is_text.contains(&false);
    // A difference is at most twice the largest magnitude.
    let squares = sizes(features, point).map(|size| 4.0 * size * size);
    is_unscaled && features.is_whole_with(point) && squares.sum::<f64>() < LARGEST_WHOLE_SUM
}

/// Text counts as wide, since one-hot encoding gives it a column for each value.
fn may_use_brute_force(query: &Query, k: usize) -> bool {
    let features = query.training.features;
    let is_wide = features.width() > WIDEST_TREE || features.is_text.contains(&true);

    // There are no fewer training rows than distinct points, less one that is left out.
    is_wide || k >= (query.training.points.len() - 1) / 2
}

/// How much a cosine can change when each scaled vector is off by `error`: most for the shortest.
fn cosine_error(query: &Query, method: Method, error: f64) -> f64 {
    let scale = &query.scale;
    let length = |values: &[f64]| {
        let scaled = (values.iter().zip(&scale.centres).zip(&scale.factors))
            .map(|((value, centre), factor)| (value - centre) * factor);
        scaled.map(|value| value * value).sum::<f64>().sqrt()
    };

    // Unscaled, each value is only off in proportion, so the other rows are of no account.
    let training = query.training;
    let rows = training.points.iter().filter(|_| query.is_scaled());
    let lengths = rows.map(|&row| length(training.values(row)));
    // A mean is rounded, so only under z-scores can a zero vector fail to be one.
    let shortest = (lengths.chain([length(query.point)]))
        .filter(|&length| length > 0.0 || method.scaling == Scaling::Zscore)
        .fold(f64::INFINITY, f64::min);

    match shortest < NEGLIGIBLE {
        true => f64::INFINITY,
        false => 2.0 * error / shortest,
    }
}
