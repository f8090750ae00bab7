//! The distances that are a norm of the gaps: Euclidean, Manhattan, Chebyshev and Minkowski's own.
//!
//! A *gap* is the size of one feature's scaled difference.
//! A *length* is an `f64` that orders rows as their distances do.

use dashu_float::ops::Abs;
use dashu_int::UBig;

use super::{Definition, Latex};
use crate::knn::distance::{
    ExactQuery, Formula, Geometry, Measurement, Norm, Query, WholeQuery, numerator,
};
use crate::knn::exact::{Exact, Precision, to_f64};
use crate::knn::powers::{power, root};

pub const EUCLIDEAN: Definition = Definition {
    formula: |_| Box::new(Minkowski(Norm::Squares)),
    takes_exponent: false,
    columns: &["squares"],
    latex: Latex {
        general: r"\sqrt{\sum_{j=1}^{n} (x_j - q_j)^2}",
        in_a_plane: Some(r"\sqrt{(x_1 - q_1)^2 + (x_2 - q_2)^2}"),
        part: "($row - $(point))^2",
        worked_part: "$(term)^2",
        joint: " + ",
        whole: r"\sqrt{$parts}",
        root: Some(r"\sqrt{$sum}"),
    },
    numpy: "return np.sqrt(($differences ** 2).sum(axis=1))",
};

pub const MANHATTAN: Definition = Definition {
    formula: |_| Box::new(Minkowski(Norm::Sum)),
    takes_exponent: false,
    columns: &[],
    latex: Latex {
        general: r"\sum_{j=1}^{n} \lvert x_j - q_j \rvert",
        in_a_plane: None,
        part: r"\lvert $row - $(point) \rvert",
        worked_part: r"\lvert $term \rvert",
        joint: " + ",
        whole: "$parts",
        root: None,
    },
    numpy: "return $gaps.sum(axis=1)",
};

pub const CHEBYSHEV: Definition = Definition {
    formula: |_| Box::new(Minkowski(Norm::Largest)),
    takes_exponent: false,
    columns: &[],
    latex: Latex {
        general: r"\max_{j} \lvert x_j - q_j \rvert",
        joint: ", ",
        whole: r"\max($parts)",
        ..MANHATTAN.latex
    },
    numpy: "return $gaps.max(axis=1)",
};

pub const MINKOWSKI: Definition = Definition {
    formula: |p| Box::new(Minkowski(p.map_or(Norm::Sum, Norm::with_exponent))),
    takes_exponent: true,
    columns: &["powers"],
    latex: Latex {
        general: r"\left( \sum_{j=1}^{n} \lvert x_j - q_j \rvert^p \right)^{1/p}",
        in_a_plane: None,
        part: r"\lvert $row - $(point) \rvert^{$exponent}",
        worked_part: r"\lvert $term \rvert^{$exponent}",
        joint: " + ",
        whole: r"\left( $parts \right)^{1/$exponent}",
        root: Some("$(sum)^{1/$exponent}"),
    },
    numpy: "return ($gaps ** $exponent).sum(axis=1) ** (1 / $exponent)",
};

struct Minkowski(Norm);

impl Formula for Minkowski {
    fn measure(&self, query: &ExactQuery, row: &[f64]) -> Measurement {
        let Self(norm) = *self;
        let precision = query.precision;
        let terms: Vec<Exact> = (0..row.len())
            .map(|feature| query.difference(feature, row[feature]))
            .collect();

        let parts = terms
            .iter()
            .map(|term| power(term.clone().abs(), norm.exponent(), precision));
        let sum = match norm {
            Norm::Largest => parts.max().unwrap_or_default(),
            _ => precision.sum(parts),
        };

        Measurement {
            terms,
            ..self.with_sum(sum, precision)
        }
    }

    fn measure_without_terms(&self, whole: &mut WholeQuery, row: &[f64]) -> Measurement {
        let sum = self.exact_key(whole, row);
        self.with_sum(whole.sum_as_decimal(sum, self.exponent()), whole.precision)
    }

    /// The sum that the distance is the root of.
    fn exact_key(&self, whole: &mut WholeQuery, row: &[f64]) -> UBig {
        if self.0 != Norm::Largest {
            return whole.sum_of_terms(row, self.exponent());
        }

        // Only the gaps that may be the largest count.
        let query = whole.query;
        let length = self.length(query, row);
        let floor = (length - 2.0 * self.error(query, length)) * query.denominator.unwrap_or(1.0);
        let gaps = query.gaps(row).enumerate();
        let contenders = gaps.filter(|&(at, gap)| gap >= floor && row[at] != query.point[at]);

        let mut largest = UBig::ZERO;
        for (at, _) in contenders {
            let term = whole.term(at, row[at], 1.0);
            if *term > largest {
                largest.clone_from(term);
            }
        }
        largest
    }

    fn length(&self, query: &Query, row: &[f64]) -> f64 {
        let add = |a: f64, b: f64| a + b;
        // `max` allows for NaN, which makes it slower.
        let widest = || query.join_gaps(row, |gap| gap, |a, b| if a > b { a } else { b });

        let length = match self.0 {
            Norm::Sum => query.join_gaps(row, |gap| gap, add),
            Norm::Squares => query.join_gaps(row, |gap| gap * gap, add).sqrt(),
            Norm::Largest => widest(),
            Norm::Power(p) => {
                // Dividing by the widest gap keeps high powers in range.
                let widest = widest().max(f64::MIN_POSITIVE);
                let sum = query
                    .gaps(row)
                    .map(|gap| float_power(gap / widest, p))
                    .sum();
                widest * libm::pow(sum, 1.0 / p)
            }
        };
        length / query.denominator.unwrap_or(1.0)
    }

    fn error(&self, query: &Query, length: f64) -> f64 {
        let rounding = query.relative_error() * length;
        match query.denominator {
            Some(_) => rounding,
            None => rounding + query.storage_error(),
        }
    }

    fn exponent(&self) -> f64 {
        self.0.exponent()
    }

    /// Where every gap is a whole number of steps, so is a sum of their whole powers.
    fn spacing(&self, query: &Query, length: f64) -> f64 {
        let p = self.exponent();
        let Some(steps) = query.steps_in_one().filter(|_| p.fract() == 0.0) else {
            return 0.0;
        };
        // The slope of a power is greatest at the greatest length.
        let slope = p * (length * steps).max(1.0).powi(p as i32 - 1);
        1.0 / (slope * steps)
    }

    /// Two rows tie if they differ from the point by as much in every feature.
    fn surely_tie(&self, query: &Query, a: &[f64], b: &[f64]) -> bool {
        let Some(denominator) = query.denominator else {
            return false;
        };
        let whole = |value: f64| numerator(value, denominator);

        let is_text = &query.training.features.is_text;
        let mut features = a.iter().zip(b).zip(query.point).zip(is_text);
        features.all(|(((&a, &b), &point_value), &is_text)| match is_text {
            true => (a == point_value) == (b == point_value),
            false => a == b || whole(a) + whole(b) == 2 * whole(point_value),
        })
    }

    fn geometry(&self) -> Option<Geometry> {
        Some(Geometry::Norm(self.0))
    }
}

impl Minkowski {
    fn with_sum(&self, sum: Exact, precision: Precision) -> Measurement {
        let distance = root(&sum, self.exponent(), precision);
        let float = match self.0 {
            Norm::Squares => to_f64(&sum).sqrt(),
            _ => to_f64(&distance),
        };

        Measurement {
            terms: Vec::new(),
            sum,
            norms: None,
            distance,
            float,
        }
    }
}

fn float_power(base: f64, p: f64) -> f64 {
    if p.fract() == 0.0 {
        (1..p as u8).fold(base, |product, _| product * base)
    } else if base == 0.0 || base == 1.0 {
        // Sparse data are mostly these.
        base
    } else if p == 1.5 {
        base * base.sqrt()
    } else {
        libm::pow(base, p)
    }
}
