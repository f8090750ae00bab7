//! Hamming distance: the number of features that differ.

use crate::knn::distance::{Embedding, ExactQuery, Formula, Measurement, Query, WholeQuery};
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
            ..with_count(sum)
        }
    }

    fn measure_without_terms(&self, whole: &mut WholeQuery, row: &[f64]) -> Measurement {
        with_count(whole.precision.of(self.length(whole.query, row)))
    }

    fn length(&self, query: &Query, row: &[f64]) -> f64 {
        row.iter().zip(query.point).filter(|(a, b)| a != b).count() as f64
    }

    fn error(&self, _: &Query, _: f64) -> f64 {
        0.0
    }

    fn spacing(&self, _: &Query, _: f64) -> f64 {
        1.0
    }

    fn embedding(&self) -> Option<Embedding> {
        Some(Embedding::Categories)
    }
}

fn with_count(count: Exact) -> Measurement {
    Measurement {
        terms: Vec::new(),
        norms: None,
        float: to_f64(&count),
        distance: count.clone(),
        sum: count,
    }
}
