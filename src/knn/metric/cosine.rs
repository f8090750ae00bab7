//! Cosine distance: 1 − the cosine of the angle between two vectors, or 1 if either is zero.
//!
//! Its length is the chord between the two unit vectors, which orders rows alike and keeps its
//! digits near zero.

use std::f64::consts::SQRT_2;

use crate::knn::distance::{
    DIRECTION_ERROR, Embedding, ExactQuery, Formula, Measurement, Query, numerator,
};
use crate::knn::exact::{Exact, Precision, to_f64};

pub struct Cosine;

impl Formula for Cosine {
    fn measure(&self, query: &ExactQuery, row: &[f64]) -> Measurement {
        let precision = query.precision;
        let row = query.scaled(row);
        let point = query.scaled_point();

        let terms: Vec<Exact> = row.iter().zip(&point).map(|(a, b)| a * b).collect();
        let sum = precision.sum(terms.iter().cloned());
        let row_norm = norm(&row, precision);
        let point_norm = norm(&point, precision);
        let distance = distance(&sum, &row_norm * &point_norm, precision);

        Measurement {
            terms,
            sum,
            norms: Some([row_norm, point_norm]),
            float: to_f64(&distance),
            distance,
        }
    }

    fn length(&self, query: &Query, row: &[f64]) -> f64 {
        let from = query.own_direction();
        let to = query.direction_of(row).unit_vector;
        let either_is_zero = from[row.len()] + to[row.len()] > 0.0;
        if either_is_zero {
            return SQRT_2;
        }

        let squares = from.iter().zip(to).map(|(a, b)| (a - b) * (a - b));
        let chord = squares.sum::<f64>().sqrt();

        // Whether a distance is exactly 0 matters to a weighted vote.
        let may_be_parallel = chord <= self.error(query, chord) && row != query.point;
        if may_be_parallel {
            (2.0 * self.measure(query.exact(), row).float).sqrt()
        } else {
            chord
        }
    }

    /// Each end of a chord can be off, and a chord is at most 2 long.
    fn error(&self, query: &Query, _: f64) -> f64 {
        let centring = if query.is_scaled() {
            DIRECTION_ERROR
        } else {
            0.0
        };
        4.0 * (query.relative_error() + centring)
    }

    fn distance(&self, chord: f64) -> f64 {
        chord * chord / 2.0
    }

    fn exponent(&self) -> f64 {
        2.0
    }

    /// Comparing two cosines sets a squared dot product, times a squared norm, against another.
    fn degree(&self) -> f64 {
        6.0
    }

    /// The dot product and the row's squared norm, which is of no account at a right angle.
    fn signature(&self, query: &Query, row: &[f64]) -> Option<Vec<i128>> {
        let denominator = query.denominator.filter(|_| !query.is_scaled())?;

        let mut dot_product = 0;
        let mut square = 0;
        for (&value, &own) in row.iter().zip(query.point) {
            let value = numerator(value, denominator);
            dot_product += value * numerator(own, denominator);
            square += value * value;
        }
        Some(vec![dot_product, if dot_product == 0 { 0 } else { square }])
    }

    fn embedding(&self) -> Option<Embedding> {
        Some(Embedding::Directions)
    }
}

fn norm(vector: &[Exact], precision: Precision) -> Exact {
    let squares = vector.iter().map(|value| value * value);
    precision.sum(squares).sqrt()
}

fn distance(dot_product: &Exact, product_of_norms: Exact, precision: Precision) -> Exact {
    if product_of_norms == Exact::ZERO {
        return precision.of(1.0);
    }
    let distance = Exact::ONE - dot_product / product_of_norms;

    // Parallel vectors leave only the roots' rounding.
    if distance < precision.tolerance() {
        precision.of(0.0)
    } else {
        distance
    }
}
