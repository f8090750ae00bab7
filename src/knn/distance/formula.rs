//! What the arithmetic asks of a metric.
//!
//! A *gap* is the size of one feature's scaled difference.

use dashu_int::UBig;

use super::exact_query::ExactQuery;
use super::query::Query;
use super::whole::WholeQuery;
use crate::knn::exact::Exact;

/// A metric's arithmetic. The three required methods give right answers. The others have defaults,
/// and mostly buy speed.
pub trait Formula: Send + Sync {
    /// The distance on paper: the definition that everything else must agree with.
    fn measure(&self, query: &ExactQuery, row: &[f64]) -> Measurement;

    /// A float that orders rows as their distances do, and is 0 only if the distance is.
    fn length(&self, query: &Query, row: &[f64]) -> f64;

    /// How far a length can be from the true one.
    fn error(&self, query: &Query, length: f64) -> f64;

    /// The distance that a length stands for.
    fn distance(&self, length: f64) -> f64 {
        length
    }

    /// The power to which gaps are raised before they are combined.
    fn exponent(&self) -> f64 {
        1.0
    }

    /// How many inputs are multiplied together in comparing two distances. A standard deviation
    /// already takes two.
    fn degree(&self) -> f64 {
        self.exponent().max(2.0)
    }

    /// The distance on paper, for a row whose working is not shown.
    fn measure_without_terms(&self, whole: &mut WholeQuery, row: &[f64]) -> Measurement {
        Measurement {
            terms: Vec::new(),
            ..self.measure(whole.query.exact(), row)
        }
    }

    /// A whole number that orders rows as their distances on paper do, in the digits that decide.
    fn exact_key(&self, whole: &mut WholeQuery, row: &[f64]) -> UBig {
        let distance = self.measure_without_terms(whole, row).distance;
        whole.precision.to_fixed(&distance)
    }

    /// The least that two true lengths up to this one can differ by, unless they are equal. Rows
    /// that are known to be closer than that tie unmeasured.
    fn spacing(&self, _query: &Query, _length: f64) -> f64 {
        0.0
    }

    /// Whether a cheap test proves two rows equally far.
    fn surely_tie(&self, _query: &Query, _a: &[f64], _b: &[f64]) -> bool {
        false
    }

    /// The family that it belongs to, if any does. Without one, the search measures every row, no
    /// outline is drawn, text is refused, and no bound on rounding is trusted.
    fn geometry(&self) -> Option<Geometry> {
        None
    }
}

/// A distance with the steps that lead to it.
#[derive(Clone)]
pub struct Measurement {
    /// Per feature: the signed difference, row minus point; for cosine, the product.
    pub terms: Vec<Exact>,
    /// The sum that the root is taken of; for cosine, the dot product.
    pub sum: Exact,
    /// For cosine, the lengths of the row and of the point.
    pub norms: Option<[Exact; 2]>,
    pub distance: Exact,
    /// The distance in `f64`, as a program gets it from the exact sum.
    pub float: f64,
}

/// The families of metrics, whose shape the search, the plots and the bounds on rounding know.
#[derive(Clone, Copy, PartialEq)]
pub enum Geometry {
    /// A norm of the gaps between the scaled values.
    Norm(Norm),
    /// 1 − the cosine of the angle between the scaled vectors.
    Angle,
    /// A count of the values that differ, by however much.
    Mismatches,
}

/// How gaps combine into a length.
#[derive(Clone, Copy, PartialEq)]
pub enum Norm {
    Sum,
    Squares,
    Largest,
    /// Any exponent but 1 and 2.
    Power(f64),
}

impl Norm {
    pub fn with_exponent(p: f64) -> Self {
        match p {
            1.0 => Self::Sum,
            2.0 => Self::Squares,
            _ => Self::Power(p),
        }
    }

    pub fn exponent(self) -> f64 {
        match self {
            Self::Sum | Self::Largest => 1.0,
            Self::Squares => 2.0,
            Self::Power(p) => p,
        }
    }

    /// The length of a vector, the same on every system.
    pub fn of(self, vector: impl IntoIterator<Item = f64>) -> f64 {
        let sizes = vector.into_iter().map(f64::abs);
        if self == Self::Largest {
            return sizes.fold(0.0, f64::max);
        }
        let p = self.exponent();
        libm::pow(sizes.map(|size| libm::pow(size, p)).sum(), 1.0 / p)
    }
}
