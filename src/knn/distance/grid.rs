//! Typed numbers as whole numbers over a common power of ten, which floats subtract exactly.

use rayon::prelude::*;

/// Adding and then subtracting this rounds a smaller number to a whole one.
pub(super) const ROUNDER: f64 = (1u64 << 52) as f64;
/// Up to here, a difference of two numerators is within a quarter of the true one.
const LARGEST_NUMERATOR: f64 = (1u64 << 49) as f64;
/// The last power of ten that an `f64` holds exactly.
const LARGEST_DENOMINATOR: f64 = 1e22;
/// An `f64` is written with at most 17 digits, so its last is worth at least its size over this.
const FLOAT_RESOLUTION: f64 = 1e17;
/// Fewer values are not worth another thread.
const VALUES_PER_THREAD: usize = 1 << 16;

/// The decimal grid that a set of values lies on.
#[derive(Clone, Copy, Debug)]
pub(super) struct DecimalGrid {
    /// The power of ten that makes every value whole, or infinity.
    denominator: f64,
    /// The largest and smallest size of a value other than 0.
    largest: f64,
    smallest: f64,
}

impl DecimalGrid {
    const EMPTY: Self = Self {
        denominator: 1.0,
        largest: 0.0,
        smallest: f64::MAX,
    };

    pub fn of(values: &[f64]) -> Self {
        values
            .par_chunks(VALUES_PER_THREAD)
            .map(|values| Self::EMPTY.including(values))
            .reduce(|| Self::EMPTY, Self::join)
    }

    pub fn including(mut self, values: &[f64]) -> Self {
        let sizes = values.iter().map(|value| value.abs());
        for size in sizes.filter(|&size| size > 0.0) {
            while self.denominator.is_finite() && !self.holds(size) {
                self.refine();
            }
            if size > self.largest {
                self.largest = size;
            }
            if size < self.smallest {
                self.smallest = size;
            }
        }
        self
    }

    fn holds(self, size: f64) -> bool {
        (size * self.denominator + ROUNDER - ROUNDER) / self.denominator == size
    }

    fn refine(&mut self) {
        self.denominator = if self.denominator < LARGEST_DENOMINATOR {
            self.denominator * 10.0
        } else {
            f64::INFINITY
        };
    }

    fn join(self, other: Self) -> Self {
        Self {
            denominator: self.denominator.max(other.denominator),
            largest: self.largest.max(other.largest),
            smallest: self.smallest.min(other.smallest),
        }
    }

    /// The factor that turns the values into whole numbers which `f64` subtracts exactly.
    pub fn denominator(self) -> Option<f64> {
        (self.largest * self.denominator < LARGEST_NUMERATOR).then_some(self.denominator)
    }

    /// Decimal places that hold every value.
    pub fn decimal_places(self) -> usize {
        libm::log10(self.finest_denominator()).round() as usize
    }

    /// 1 over the worth of the last digit that any value has.
    fn finest_denominator(self) -> f64 {
        self.denominator()
            .unwrap_or_else(|| (FLOAT_RESOLUTION / self.smallest).max(1.0))
    }

    /// Digits from the first of the largest value to the last of the finest, with 1 included.
    pub fn digits(self) -> usize {
        // One more than the logarithm counts the digits, and another allows for a difference.
        libm::log10(self.largest.max(1.0) * self.finest_denominator()) as usize + 2
    }
}

/// The whole number that a value on a grid is, over the grid's denominator.
pub fn numerator(value: f64, denominator: f64) -> i128 {
    i128::from((value * denominator + 0.5f64.copysign(value)) as i64)
}
