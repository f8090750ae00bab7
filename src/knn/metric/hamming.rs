//! Hamming distance: the number of features that differ.

use super::{Definition, Latex};
use crate::knn::distance::{ExactQuery, Formula, Geometry, Measurement, Query, WholeQuery};
use crate::knn::exact::{Exact, to_f64};

pub const HAMMING: Definition = Definition {
    formula: |_| Box::new(Hamming),
    takes_exponent: false,
    columns: &[],
    latex: Latex {
        general: r"\sum_{j=1}^{n} [x_j \ne q_j]",
        in_a_plane: None,
        part: r"[$row \ne $point]",
        worked_part: "$(term)",
        joint: " + ",
        whole: "$parts",
        root: None,
    },
    numpy: "return (X != point).sum(axis=1, dtype=float)",
};

struct Hamming;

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

    fn geometry(&self) -> Option<Geometry> {
        Some(Geometry::Mismatches)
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
