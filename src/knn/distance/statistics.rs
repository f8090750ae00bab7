//! What one feature's scaling is computed from, in a form that a row can be taken out of.

use std::collections::BTreeMap;

use dashu_int::IBig;

use super::grid::{DecimalGrid, numerator};
use crate::knn::exact::{DecimalParts, Exact, Precision, decimal, to_f64};
use crate::knn::powers::root;

/// Values span at most 120 digits, so this many hold any sum of their squares.
const SUM_DIGITS: usize = 300;

/// One feature's scaling: a scaled value is `(value - centre) / spread`.
#[derive(Clone)]
pub struct ExactScale {
    pub centre: Exact,
    pub spread: Exact,
}

pub(super) enum Statistics {
    Unscaled,
    Extremes { low: Extreme, high: Extreme },
    Moments(Moments),
}

impl Statistics {
    pub fn extremes(values: impl Iterator<Item = f64>) -> Self {
        let mut low = Extreme::both(f64::MAX);
        let mut high = Extreme::both(f64::MIN);
        for value in values {
            if value < low.second {
                low.second = low.first.max(value);
                low.first = low.first.min(value);
            }
            if value > high.second {
                high.second = high.first.min(value);
                high.first = high.first.max(value);
            }
        }
        Self::Extremes { low, high }
    }

    /// The scaling that the values give, without the value `left_out` if there is one.
    pub fn scale(&self, left_out: Option<f64>, precision: Precision) -> Option<ExactScale> {
        let mut scale = match self {
            Self::Unscaled => return None,
            Self::Extremes { low, high } => {
                let low = precision.of(low.without(left_out));
                let high = precision.of(high.without(left_out));
                ExactScale {
                    spread: high - &low,
                    centre: low,
                }
            }
            Self::Moments(moments) => moments.scale(left_out, precision),
        };

        if scale.spread == Exact::ZERO {
            scale.spread = precision.of(1.0);
        }
        Some(scale)
    }
}

/// The least or the greatest value, and the one that would replace it if it were left out.
pub(super) struct Extreme {
    first: f64,
    second: f64,
}

impl Extreme {
    fn both(value: f64) -> Self {
        Self {
            first: value,
            second: value,
        }
    }

    fn without(&self, left_out: Option<f64>) -> f64 {
        if left_out == Some(self.first) {
            self.second
        } else {
            self.first
        }
    }

    pub fn depends_on(&self, value: f64) -> bool {
        value == self.first && value != self.second
    }
}

/// What a mean and a standard deviation come from, exactly.
pub(super) struct Moments {
    count: usize,
    sum: Exact,
    squares: Exact,
    /// The sum of squared deviations from the mean.
    pub scatter: f64,
}

impl Moments {
    /// `denominator` is that of the decimal grid which the values lie on, if they do.
    pub fn of(values: impl ExactSizeIterator<Item = f64>, denominator: Option<f64>) -> Self {
        let count = values.len();
        let by_exponent = whole_sums(values, denominator);

        let mut sum = Exact::ZERO;
        let mut squares = Exact::ZERO;
        for (exponent, sums) in by_exponent {
            sum += long_decimal(sums.values, exponent);
            squares += long_decimal(sums.squares, 2 * exponent);
        }

        let scatter = to_f64(&(&squares * Exact::from(count) - &sum * &sum)) / count as f64;
        Self {
            count,
            sum,
            squares,
            scatter,
        }
    }

    fn scale(&self, left_out: Option<f64>, precision: Precision) -> ExactScale {
        let removed = precision.of(left_out.unwrap_or(0.0));
        let count = Exact::from(self.count - usize::from(left_out.is_some()));
        let sum = precision.extend(self.sum.clone()) - &removed;
        let squares = precision.extend(self.squares.clone()) - &removed * &removed;
        let scatter = squares * &count - &sum * &sum;

        ExactScale {
            centre: &sum / &count,
            spread: root(&scatter, 2.0, precision) / count,
        }
    }
}

/// The sum of values as typed.
pub fn exact_sum(values: &[f64]) -> Exact {
    let denominator = DecimalGrid::of(values).denominator();
    let by_exponent = whole_sums(values.iter().copied(), denominator).into_iter();
    by_exponent
        .map(|(exponent, sums)| long_decimal(sums.values, exponent))
        .fold(Exact::ZERO, |sum, part| sum + part)
}

/// Sums of the digits of values that share a power of ten.
#[derive(Default)]
struct WholeSums {
    values: IBig,
    squares: IBig,
}

fn whole_sums(
    values: impl Iterator<Item = f64>,
    denominator: Option<f64>,
) -> BTreeMap<isize, WholeSums> {
    match denominator {
        Some(denominator) => sums_on_grid(values, denominator),
        None => sums_by_exponent(values),
    }
}

fn sums_on_grid(values: impl Iterator<Item = f64>, denominator: f64) -> BTreeMap<isize, WholeSums> {
    let mut sum = 0;
    let mut squares = 0;
    for whole in values.map(|value| numerator(value, denominator)) {
        sum += whole;
        squares += whole * whole;
    }

    let sums = WholeSums {
        values: sum.into(),
        squares: squares.into(),
    };
    BTreeMap::from([(-decimal(denominator).repr().exponent(), sums)])
}

fn sums_by_exponent(values: impl Iterator<Item = f64>) -> BTreeMap<isize, WholeSums> {
    let mut by_exponent: BTreeMap<isize, WholeSums> = BTreeMap::new();
    for DecimalParts { digits, exponent } in values.map(DecimalParts::of) {
        let sums = by_exponent.entry(exponent).or_default();
        sums.values += digits;
        sums.squares += i128::from(digits).pow(2);
    }
    by_exponent
}

fn long_decimal(digits: IBig, exponent: isize) -> Exact {
    Exact::from_parts(digits, exponent)
        .with_precision(SUM_DIGITS)
        .value()
}
