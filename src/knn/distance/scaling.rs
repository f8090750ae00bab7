//! Fitting a scaling on training rows, and again without one of them.

use std::borrow::Cow;

use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::matrix::FeatureMatrix;
use super::statistics::{ExactScale, Moments, Statistics};
use crate::knn::exact::{Precision, to_f64};

/// Summing fewer values is not worth another thread.
const VALUES_PER_THREAD: usize = 10_000;
/// Where the mean is more times the root of the scatter, floats lose too much of a deviation.
const LARGEST_OFFSET: f64 = 1e9;
/// A generous count of the roundings in taking a row out of a standard deviation.
const UPDATE_ROUNDINGS: f64 = 16.0;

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
}

impl Scale {
    fn identity(width: usize) -> Self {
        Self {
            centres: vec![0.0; width],
            factors: vec![1.0; width],
            // A factor is rounded as a spread, and again as its reciprocal.
            error: 2.0 * f64::EPSILON,
        }
    }

    fn set(&mut self, feature: usize, exact: Option<ExactScale>) {
        if let Some(exact) = exact {
            self.centres[feature] = to_f64(&exact.centre);
            self.factors[feature] = 1.0 / to_f64(&exact.spread);
        }
    }
}

/// A scaling that has been fitted.
pub struct Scaler {
    pub scaling: Scaling,
    pub scale: Scale,
    statistics: Vec<Statistics>,
    rows: usize,
    precision: Precision,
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
        let mut scale = Scale::identity(features.width());
        for (feature, statistics) in statistics.iter().enumerate() {
            scale.set(feature, statistics.scale(None, precision));
        }

        Self {
            scaling,
            scale,
            statistics,
            rows: rows.len(),
            precision,
        }
    }

    /// Each feature's scaling, or `None` where it is not scaled.
    pub(super) fn exact(
        &self,
        left_out: Option<&[f64]>,
        precision: Precision,
    ) -> Vec<Option<ExactScale>> {
        let features = self.statistics.iter().enumerate();
        features
            .map(|(at, statistics)| statistics.scale(left_out.map(|row| row[at]), precision))
            .collect()
    }

    /// The scale that the training rows other than `row` give.
    pub(super) fn without(&self, row: &[f64]) -> Cow<'_, Scale> {
        let mut scale = Cow::Borrowed(&self.scale);
        for (feature, (statistics, &value)) in self.statistics.iter().zip(row).enumerate() {
            let is_settled = match statistics {
                Statistics::Unscaled => true,
                Statistics::Extremes { low, high } => !low.rests_on(value) && !high.rests_on(value),
                Statistics::Moments(moments) if moments.scatter == 0.0 => true,
                Statistics::Moments(moments) => {
                    self.remove_in_floats(scale.to_mut(), feature, value, moments.scatter)
                }
            };
            if !is_settled {
                let exact = statistics.scale(Some(value), self.precision);
                scale.to_mut().set(feature, exact);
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
        let own_scatter = (value - mean) * (value - mean) * self.rows as f64 / others;
        let offset = mean.abs() / scatter.sqrt();

        let is_stable = own_scatter < scatter / 2.0 && offset < LARGEST_OFFSET;
        if is_stable {
            let error = UPDATE_ROUNDINGS * f64::EPSILON * (1.0 + offset);
            scale.error = scale.error.max(error);
            scale.centres[feature] = mean - (value - mean) / others;
            scale.factors[feature] = (others / (scatter - own_scatter)).sqrt();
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
