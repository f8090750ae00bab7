//! A point and its scaling in long decimals, from which distances are measured as on paper.

use super::query::Query;
use super::statistics::ExactScale;
use crate::knn::exact::{Exact, Precision};

pub struct ExactQuery {
    pub precision: Precision,
    /// For each feature, or `None` where it is not scaled.
    pub scales: Vec<Option<ExactScale>>,
    is_text: Vec<bool>,
    point: Vec<Exact>,
}

impl ExactQuery {
    pub(super) fn new(query: &Query) -> Self {
        let Query {
            training, point, ..
        } = *query;
        let precision = query.precision();
        let left_out = query.is_left_out.then_some(point);
        Self {
            precision,
            scales: training.scaler.exact(left_out, precision),
            is_text: training.features.is_text.clone(),
            point: point.iter().map(|&value| precision.of(value)).collect(),
        }
    }

    pub fn scaled(&self, row: &[f64]) -> Vec<Exact> {
        self.scale_all(row.iter().map(|&value| self.precision.of(value)))
    }

    pub fn scaled_point(&self) -> Vec<Exact> {
        self.scale_all(self.point.iter().cloned())
    }

    fn scale_all(&self, values: impl Iterator<Item = Exact>) -> Vec<Exact> {
        let scaled = values.zip(&self.scales).map(|(value, scale)| match scale {
            Some(scale) => (value - &scale.centre) / &scale.spread,
            None => value,
        });
        scaled.collect()
    }

    /// A row's value minus the point's, scaled. For text, the mismatch.
    pub fn difference(&self, feature: usize, value: f64) -> Exact {
        if self.is_text[feature] {
            return self.mismatch(feature, value);
        }
        let difference = self.precision.of(value) - &self.point[feature];
        match &self.scales[feature] {
            Some(scale) => difference / &scale.spread,
            None => difference,
        }
    }

    /// 0 if a row's value is the point's, and 1 if not.
    pub fn mismatch(&self, feature: usize, value: f64) -> Exact {
        let differs = self.precision.of(value) != self.point[feature];
        self.precision.of(f64::from(differs))
    }
}
