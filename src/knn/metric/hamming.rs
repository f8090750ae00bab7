//! Hamming distance: the number of features that differ.

use crate::knn::distance::{Embedding, ExactQuery, Formula, Measurement, Query};
use crate::knn::exact::{Exact, to_f64};

pub struct Hamming;

impl Formula for Hamming {
    fn measure(&self, query: &ExactQuery, row: &[f64]) -> Measurement {
        let terms: Vec<Exact> = (0..row.len())
            .map(|feature| query.mismatch(feature, row[feature]))
            .collect();
        let sum = query.precision.sum(terms.iter().cloned());

        Measurement {
            terms,
            norms: None,
            float: to_f64(&sum),
            distance: sum.clone(),
            sum,
        }
    }

    fn length(&self, query: &Query, row: &[f64]) -> f64 {
        row.iter().zip(query.point).filter(|(a, b)| a != b).count() as f64
    }

    fn error(&self, _: &Query, _: f64) -> f64 {
        0.0
    }

    fn is_exact(&self, _: &Query, _: f64) -> bool {
        true
    }

    fn embedding(&self) -> Option<Embedding> {
        Some(Embedding::Categories)
    }
}
