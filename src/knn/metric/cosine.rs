//! Cosine distance: 1 − the cosine of the angle between two vectors, or 1 if either is zero.
//!
//! Its *length*, the float that rows are ordered by, is the chord between the two unit vectors,
//! which orders them alike and keeps its digits near zero.

use std::f64::consts::SQRT_2;

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::{Definition, Latex};
use crate::knn::distance::{
    DIRECTION_ERROR, ExactQuery, Formula, Geometry, Measurement, Query, WholeQuery,
};
use crate::knn::exact::{Exact, Precision, to_f64};
use crate::knn::powers::root;

/// A decimal place holds a little more than this many bits.
const BITS_PER_PLACE: usize = 3;

pub const COSINE: Definition = Definition {
    formula: |_| Box::new(Cosine),
    takes_exponent: false,
    columns: &["product", "length"],
    latex: Latex {
        general: r"1 - \frac{x \cdot q}{\lVert x \rVert \lVert q \rVert}",
        in_a_plane: None,
        part: r"$(row) \cdot $(point)",
        worked_part: "$(term)",
        joint: " + ",
        whole: "$parts",
        root: None,
    },
    numpy: "lengths = np.linalg.norm(X, axis=1) * np.linalg.norm(point)\n\
            lengths[lengths == 0] = 1  # code_zero_vector\n\
            return abs(1 - (X * point).sum(axis=1) / lengths)",
};

struct Cosine;

impl Formula for Cosine {
    fn measure(&self, query: &ExactQuery, row: &[f64]) -> Measurement {
        let precision = query.precision;
        let row = query.scaled(row);
        let point = query.scaled_point();

        let terms: Vec<Exact> = row.iter().zip(&point).map(|(a, b)| a * b).collect();
        let sum = precision.sum(terms.iter().cloned());
        let squares = [row, point].map(|vector| squared_norm(&vector, precision));
        Measurement {
            terms,
            ..with_products(sum, squares, precision)
        }
    }

    fn measure_without_terms(&self, whole: &mut WholeQuery, row: &[f64]) -> Measurement {
        let Products { dot, squares } = Products::new(whole, row);
        let squares = squares.map(|square| whole.products_as_decimal(square.into()));
        with_products(whole.products_as_decimal(dot), squares, whole.precision)
    }

    /// The squared sine, which needs no root. Past a right angle it is taken from 2.
    fn exact_key(&self, whole: &mut WholeQuery, row: &[f64]) -> UBig {
        let Products { dot, squares } = Products::new(whole, row);
        let one = UBig::ONE << (BITS_PER_PLACE * whole.precision.fixed_places());
        if dot.is_zero() {
            return one;
        }

        let both = &squares[0] * &squares[1];
        let is_obtuse = dot < IBig::ZERO;
        let squared_sine = (&both - dot.unsigned_abs().sqr()) * &one / both;

        // Parallel vectors leave only the coefficients' rounding, which is in the last places.
        match squared_sine {
            _ if is_obtuse => (one << 1) - squared_sine,
            _ if squared_sine.bit_len() < one.bit_len() / 2 => UBig::ZERO,
            _ => squared_sine,
        }
    }

    fn length(&self, query: &Query, row: &[f64]) -> f64 {
        let from = &query.point_direction().unit_vector;
        let to = query.direction_of(row).unit_vector;
        let either_is_zero = from[row.len()] + to[row.len()] > 0.0;
        if either_is_zero {
            return SQRT_2;
        }

        let squares = from.iter().zip(to).map(|(a, b)| (a - b) * (a - b));
        let chord = squares.sum::<f64>().sqrt();

        // Whether a distance is exactly 0 matters to a weighted vote.
        let error = self.error(query, chord);
        let may_be_parallel = chord <= error && row != query.point;
        if !may_be_parallel {
            chord
        } else if self.is_parallel(query, row, 2.0 * error) {
            0.0
        } else {
            (2.0 * self.measure_without_terms(&mut query.whole(), row).float).sqrt()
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

    /// Between vectors of whole numbers, a squared cosine is a fraction over both squared norms.
    /// A cosine differs by at least half as much as its square, and a chord by half as much again.
    fn spacing(&self, query: &Query, _: f64) -> f64 {
        // On a line, the only chords are 0, √2 and 2.
        if query.point.len() == 1 {
            return 2.0 - SQRT_2;
        }
        let Some(steps) = query.steps_in_one().filter(|_| !query.is_refitted()) else {
            return 0.0;
        };
        let point = (query.point_direction().magnitude * steps).powi(2);
        let largest = (query.largest_magnitude() * steps).powi(2);
        1.0 / (4.0 * largest * largest * point)
    }

    fn geometry(&self) -> Option<Geometry> {
        Some(Geometry::Angle)
    }
}

impl Cosine {
    /// For a row whose true chord is at most `longest`.
    fn is_parallel(&self, query: &Query, row: &[f64], longest: f64) -> bool {
        query.ties_within(longest, longest) || self.exact_key(&mut query.whole(), row).is_zero()
    }
}

/// The sums that a cosine comes from, in whole numbers.
struct Products {
    dot: IBig,
    /// The squared norms of the row and of the point.
    squares: [UBig; 2],
}

impl Products {
    fn new(whole: &mut WholeQuery, row: &[f64]) -> Self {
        let query = whole.query;
        let mut dot = IBig::ZERO;
        let mut squares = [UBig::ZERO, UBig::ZERO];

        for (feature, (&value, &point_value)) in row.iter().zip(query.point).enumerate() {
            if value == point_value && query.is_origin(feature, point_value) {
                continue;
            }
            let value = whole.coordinate(feature, value);
            let point_value = whole.coordinate(feature, point_value);
            squares[0] += value.sqr();
            squares[1] += point_value.sqr();
            dot += value * point_value;
        }
        Self { dot, squares }
    }
}

fn squared_norm(vector: &[Exact], precision: Precision) -> Exact {
    precision.sum(vector.iter().map(|value| value * value))
}

fn with_products(dot_product: Exact, squares: [Exact; 2], precision: Precision) -> Measurement {
    let norms = squares.map(|square| root(&square, 2.0, precision));
    let distance = distance(&dot_product, &norms[0] * &norms[1], precision);

    Measurement {
        terms: Vec::new(),
        sum: dot_product,
        norms: Some(norms),
        float: to_f64(&distance),
        distance,
    }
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
