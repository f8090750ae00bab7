//! Fitting a scaling on training rows, and again without one of them.

use std::borrow::Cow;
use std::sync::Mutex;

use dashu_int::ops::Gcd;
use foldhash::HashMap;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::grid::numerator;
use super::matrix::FeatureMatrix;
use super::statistics::{ExactScale, Moments, Statistics};
use crate::knn::exact::{Precision, to_f64};

/// Summing fewer values is not worth another thread.
const VALUES_PER_THREAD: usize = 10_000;
/// Floats lose too much of a deviation once the mean is this many times the root of the *scatter*,
/// which is the sum of the squared deviations.
const LARGEST_OFFSET: f64 = 1e9;
/// A generous count of the roundings in taking a row out of a standard deviation.
const UPDATE_ROUNDINGS: f64 = 16.0;
/// Floats cannot tell finer steps apart.
const MOST_STEPS: u64 = 1 << 48;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scaling {
    #[default]
    None,
    Minmax,
    Zscore,
}

/// Every feature's scaling in floats: a scaled value is `(value - centre) * factor`.
#[derive(Clone, Debug)]
pub struct Scale {
    pub centres: Vec<f64>,
    pub factors: Vec<f64>,
    /// The relative error of a factor.
    pub error: f64,
    /// Every gap between values on the dataset's grid is a whole number over this, if any is known.
    pub(super) steps_in_one: Option<u64>,
}

impl Scale {
    fn identity(width: usize, steps_in_one: Option<u64>) -> Self {
        Self {
            centres: vec![0.0; width],
            factors: vec![1.0; width],
            // A factor is rounded as a spread, and again as its reciprocal.
            error: 2.0 * f64::EPSILON,
            steps_in_one,
        }
    }

    /// `denominator` is that of the dataset's grid.
    fn set(&mut self, feature: usize, exact: Option<ExactScale>, denominator: Option<f64>) {
        let Some(exact) = exact else { return };
        let spread = to_f64(&exact.spread);
        self.centres[feature] = to_f64(&exact.centre);
        self.factors[feature] = 1.0 / spread;

        if let Some((steps, denominator)) = self.steps_in_one.zip(denominator) {
            self.steps_in_one = common_multiple(steps, numerator(spread, denominator));
        }
    }
}

/// The least common multiple, if it is below [`MOST_STEPS`].
fn common_multiple(steps: u64, spread: i128) -> Option<u64> {
    let spread = u64::try_from(spread).ok()?;
    let multiple = (steps / steps.gcd(spread)).checked_mul(spread)?;
    (multiple < MOST_STEPS).then_some(multiple)
}

/// A scaling that has been fitted.
pub struct Scaler {
    pub scaling: Scaling,
    pub scale: Scale,
    statistics: Vec<Statistics>,
    rows: usize,
    precision: Precision,
    denominator: Option<f64>,
    /// The scaling of all the training rows, at each precision that has been asked for.
    exact: Mutex<HashMap<Precision, Vec<Option<ExactScale>>>>,
}

impl Scaler {
    pub(super) fn fit(features: &FeatureMatrix, rows: &[u32], scaling: Scaling) -> Self {
        let features_per_thread = match scaling {
            Scaling::None => usize::MAX,
            _ => 1 + VALUES_PER_THREAD / rows.len(),
        };
        let statistics: Vec<Statistics> = (0..features.width())
            .into_par_iter()
            .with_min_len(features_per_thread)
            .map(|feature| summarise(features, rows, feature, scaling))
            .collect();

        // A variance multiplies two values.
        let precision = Precision::new(features.grid.digits(), 2.0);
        let denominator = features.grid.denominator();
        let steps_in_one = denominator.and_then(|denominator| match scaling {
            Scaling::None => common_multiple(1, denominator as i128),
            Scaling::Minmax => Some(1),
            // A standard deviation is a root.
            Scaling::Zscore => None,
        });

        let mut scale = Scale::identity(features.width(), steps_in_one);
        for (feature, statistics) in statistics.iter().enumerate() {
            scale.set(feature, statistics.scale(None, precision), denominator);
        }

        Self {
            scaling,
            scale,
            statistics,
            rows: rows.len(),
            precision,
            denominator,
            exact: Mutex::default(),
        }
    }

    /// Each feature's scaling, or `None` where it is not scaled.
    pub(super) fn exact(
        &self,
        left_out: Option<&[f64]>,
        precision: Precision,
    ) -> Vec<Option<ExactScale>> {
        let fit = || {
            let features = 0..self.statistics.len();
            features
                .map(|at| self.exact_feature(at, left_out.map(|row| row[at]), precision))
                .collect()
        };
        if left_out.is_some() {
            return fit();
        }
        let mut fitted = self.exact.lock().expect("no thread panics while it fits");
        fitted.entry(precision).or_insert_with(fit).clone()
    }

    pub(super) fn exact_feature(
        &self,
        feature: usize,
        left_out: Option<f64>,
        precision: Precision,
    ) -> Option<ExactScale> {
        self.statistics[feature].scale(left_out, precision)
    }

    /// Whether leaving out a row with this value can change a feature's scaling.
    pub(super) fn depends_on(&self, feature: usize, value: f64) -> bool {
        match &self.statistics[feature] {
            Statistics::Unscaled => false,
            Statistics::Extremes { low, high } => low.depends_on(value) || high.depends_on(value),
            Statistics::Moments(moments) => moments.scatter != 0.0,
        }
    }

    /// The scale that the training rows other than `row` give.
    pub(super) fn without(&self, row: &[f64]) -> Cow<'_, Scale> {
        let mut scale = Cow::Borrowed(&self.scale);
        for (feature, (statistics, &value)) in self.statistics.iter().zip(row).enumerate() {
            let is_up_to_date = match statistics {
                _ if !self.depends_on(feature, value) => true,
                Statistics::Moments(moments) => {
                    self.remove_in_floats(scale.to_mut(), feature, value, moments.scatter)
                }
                _ => false,
            };
            if !is_up_to_date {
                let exact = statistics.scale(Some(value), self.precision);
                scale.to_mut().set(feature, exact, self.denominator);
            }
        }
        scale
    }

    /// Takes a value out of a feature's mean and deviation. Returns false, and does nothing, if
    /// floats would cancel: as they do when the value holds most of the variance.
    fn remove_in_floats(
        &self,
        scale: &mut Scale,
        feature: usize,
        value: f64,
        scatter: f64,
    ) -> bool {
        let mean = self.scale.centres[feature];
        let others = self.rows as f64 - 1.0;
        let removed_scatter = (value - mean) * (value - mean) * self.rows as f64 / others;
        let offset = mean.abs() / scatter.sqrt();

        let is_stable = removed_scatter < scatter / 2.0 && offset < LARGEST_OFFSET;
        if is_stable {
            let error = UPDATE_ROUNDINGS * f64::EPSILON * (1.0 + offset);
            scale.error = scale.error.max(error);
            scale.centres[feature] = mean - (value - mean) / others;
            scale.factors[feature] = (others / (scatter - removed_scatter)).sqrt();
        }
        is_stable
    }
}

fn summarise(
    features: &FeatureMatrix,
    rows: &[u32],
    feature: usize,
    scaling: Scaling,
) -> Statistics {
    let values = rows.iter().map(|&row| features.row(row as usize)[feature]);
    match scaling {
        _ if features.is_text[feature] => Statistics::Unscaled,
        Scaling::None => Statistics::Unscaled,
        Scaling::Minmax => Statistics::extremes(values),
        Scaling::Zscore => Statistics::Moments(Moments::of(values, features.grid.denominator())),
    }
}
