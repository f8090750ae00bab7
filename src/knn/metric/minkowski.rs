//! The distances that are a norm of the gaps: Euclidean, Manhattan, Chebyshev and Minkowski's own.

use dashu_float::ops::Abs;

use crate::knn::distance::{
    Embedding, ExactQuery, Formula, Measurement, Norm, Query, add_up, numerator,
};
use crate::knn::exact::{Exact, Precision, to_f64};

/// Whole sums up to here stay apart through a root and a division.
const EXACT_SUMS: f64 = (1u64 << 40) as f64;
/// The denominators of the exponents that people type, such as 1.5, 1.25 and 1.7.
const DENOMINATORS: [f64; 4] = [2.0, 4.0, 5.0, 10.0];

pub struct Minkowski(pub Norm);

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

        let distance = root(&sum, norm.exponent(), precision);
        let float = match norm {
            Norm::Squares => to_f64(&sum).sqrt(),
            _ => to_f64(&distance),
        };

        Measurement {
            terms,
            sum,
            norms: None,
            distance,
            float,
        }
    }

    fn length(&self, query: &Query, row: &[f64]) -> f64 {
        let gaps = query.gaps(row);
        let length = match self.0 {
            Norm::Sum => add_up(gaps),
            Norm::Squares => add_up(gaps.map(|gap| gap * gap)).sqrt(),
            Norm::Largest => gaps.fold(0.0, f64::max),
            Norm::Power(p) => {
                // Dividing by the widest gap keeps high powers in range.
                let widest = query.gaps(row).fold(f64::MIN_POSITIVE, f64::max);
                let sum = gaps.map(|gap| float_power(gap / widest, p)).sum();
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

    fn is_exact(&self, query: &Query, length: f64) -> bool {
        let Some(denominator) = query.denominator.filter(|_| !query.is_scaled()) else {
            return false;
        };
        let whole = length * denominator;
        match self.0 {
            Norm::Sum | Norm::Largest => whole < EXACT_SUMS,
            Norm::Squares => whole * whole < EXACT_SUMS,
            Norm::Power(_) => false,
        }
    }

    /// The unscaled gaps, as whole numbers.
    fn signature(&self, query: &Query, row: &[f64]) -> Option<Vec<i128>> {
        let denominator = query.denominator?;
        let mut gaps = whole_gaps(query, row, denominator);

        // Only the gaps that may be the largest count.
        if self.0 == Norm::Largest {
            let length = self.length(query, row);
            let floor = (length - 2.0 * self.error(query, length)) * denominator;
            for (gap, scaled) in gaps.iter_mut().zip(query.gaps(row)) {
                if scaled < floor {
                    *gap = 0;
                }
            }
        }

        // Without scaling, it does not matter which feature has which gap.
        if !query.is_scaled() {
            gaps.sort_unstable();
        }
        Some(gaps)
    }

    fn embedding(&self) -> Option<Embedding> {
        Some(Embedding::Scaled(self.0))
    }
}

fn whole_gaps(query: &Query, row: &[f64], denominator: f64) -> Vec<i128> {
    let pairs = row.iter().zip(query.point);
    let gaps = pairs.map(|(&a, &b)| (numerator(a, denominator) - numerator(b, denominator)).abs());
    let mismatch = denominator as i128;

    gaps.zip(&query.training.features.is_text)
        .map(|(gap, &is_text)| if is_text { gap.min(mismatch) } else { gap })
        .collect()
}

fn float_power(base: f64, p: f64) -> f64 {
    if p.fract() == 0.0 {
        (1..p as u8).fold(base, |product, _| product * base)
    } else {
        libm::pow(base, p)
    }
}

fn power(gap: Exact, p: f64, precision: Precision) -> Exact {
    match p {
        _ if gap == Exact::ZERO || p == 1.0 => gap,
        2.0 => &gap * &gap,
        _ if p.fract() == 0.0 => gap.powi((p as u8).into()),
        _ => match Fraction::of(p) {
            Some(p) => gap.nth_root(p.denominator).powi(p.numerator.into()),
            None => gap.powf(&precision.of(p)),
        },
    }
}

fn root(sum: &Exact, p: f64, precision: Precision) -> Exact {
    match p {
        _ if *sum == Exact::ZERO || p == 1.0 => sum.clone(),
        2.0 => sum.sqrt(),
        _ if p.fract() == 0.0 => sum.nth_root(p as usize),
        _ => match Fraction::of(p) {
            Some(p) => sum.nth_root(p.numerator).powi(p.denominator.into()),
            None => sum.powf(&(Exact::ONE / precision.of(p))),
        },
    }
}

/// An exponent such as 1.5 as 3 over 2, since a low root is far quicker than a logarithm.
struct Fraction {
    numerator: usize,
    denominator: usize,
}

impl Fraction {
    fn of(p: f64) -> Option<Self> {
        let denominator = DENOMINATORS
            .into_iter()
            .find(|denominator| (p * denominator).round() / denominator == p)?;
        Some(Self {
            numerator: (p * denominator).round() as usize,
            denominator: denominator as usize,
        })
    }
}
