//! A proven bound on the error of one query's keys.
//!
//! A *key* is an `f32` that rises with distance, such as a sum of squares before its root.
//! A *gap* is the size of one coordinate's difference, and a *length* is the norm of the gaps.

use crate::knn::distance::{Norm, Query, Scale};

/// The unit roundoff of `f32`.
pub const ROUNDOFF: f64 = f32::EPSILON as f64 / 2.0;
/// A generous count of the roundings in one gap, or in one key made from whole numbers.
const FEW_ROUNDINGS: f64 = 8.0;
/// A fractional exponent is rounded too. That moves a power by its logarithm times the roundoff,
/// which tells most on the tiniest gaps.
const FRACTIONAL_POWER_ROUNDINGS: f64 = 200.0;
/// The factor by which a count of roundings is raised, to cover their products with each other.
const SAFETY: f64 = 2.5;

/// A key is within `relative` and `absolute` of the power of the projected length. That length is
/// within `shift` of the true one under the whole training set's scaling, and the query's refitted
/// scaling changes the ratio of two lengths by at most `stretch`.
#[derive(Clone, Copy, Default)]
pub struct KeyError {
    exponent: f64,
    stretch: f64,
    shift: f64,
    relative: f64,
    absolute: f64,
}

impl KeyError {
    /// The error of computing a key from `width` exact coordinates.
    pub fn of_arithmetic(norm: Norm, width: usize) -> Self {
        let exponent = norm.exponent();
        // One for each term of the sum, and a few for each gap times the power that it is raised to.
        let mut roundings = width as f64 + FEW_ROUNDINGS * exponent;
        if exponent.fract() != 0.0 {
            roundings += FRACTIONAL_POWER_ROUNDINGS;
        }
        // Any of the few steps in each term can underflow.
        let underflow = 4.0 * width as f64 * f64::from(f32::MIN_POSITIVE);

        Self {
            exponent,
            stretch: 1.0,
            shift: 0.0,
            relative: SAFETY * roundings * ROUNDOFF,
            absolute: underflow,
        }
    }

    pub fn stretched(mut self, stretch: f64) -> Self {
        self.stretch *= stretch;
        self
    }

    pub fn shifted(mut self, shift: f64) -> Self {
        self.shift += shift;
        self
    }

    /// For coordinates rounded to multiples of 1 / `steps`, which moves the query and a point by at
    /// most `moved` in all. Their keys are exact but for two halved squares that are rounded down,
    /// and the conversion to `f32`.
    pub fn quantised(mut self, steps: f32, moved: f32) -> Self {
        self.absolute += SAFETY / f64::from(steps).powi(2);
        self.relative = FEW_ROUNDINGS * ROUNDOFF;
        self.shifted(f64::from(moved))
    }

    /// Whether the keys rule nothing out.
    pub fn is_unbounded(&self) -> bool {
        !self.shift.is_finite()
    }

    /// The largest key that a point can have while being, on paper, no farther than one with `key`.
    #[inline]
    pub fn widen(&self, key: f32) -> f32 {
        let power = (f64::from(key) + self.absolute) / (1.0 - self.relative);
        let widened = match self.exponent {
            1.0 => self.widen_length(power),
            2.0 => self.widen_length(power.sqrt()).powi(2),
            p => self.widen_length(power.powf(1.0 / p)).powf(p),
        };
        ((widened * (1.0 + self.relative) + self.absolute) as f32).next_up()
    }

    /// The length that a key stands for, in the projection's units.
    pub fn length(&self, key: f32) -> f64 {
        match self.exponent {
            1.0 => f64::from(key),
            2.0 => f64::from(key).sqrt(),
            p => f64::from(key).powf(1.0 / p),
        }
    }

    #[inline]
    fn widen_length(&self, length: f64) -> f64 {
        (length + self.shift) * self.stretch + self.shift
    }
}

/// How a query's scaling differs from the whole training set's, which the index has. Leaving a row
/// out changes each feature's factor, and so any distance, within a known ratio.
pub struct Refit {
    is_refitted: bool,
    /// The least ratio of the query's factor to the index's, and at most 1.
    least_ratio: f64,
    /// The most that the ratio of two lengths can change by.
    pub stretch: f64,
}

impl Refit {
    pub fn of(query: &Query) -> Self {
        let whole = &query.training.scaler.scale;
        let refitted: &Scale = &query.scale;
        let is_refitted = query.is_refitted();

        let mut least = 1.0;
        let mut most = 1.0;
        if is_refitted {
            for (refitted, whole) in refitted.factors.iter().zip(&whole.factors) {
                let ratio = refitted / whole;
                least = if ratio < least { ratio } else { least };
                most = if ratio > most { ratio } else { most };
            }
        }

        Self {
            is_refitted,
            least_ratio: least,
            // Each of the two ratios is of two factors.
            stretch: most / least * (1.0 + 4.0 * refitted.error),
        }
    }

    /// The query's storage error, on the index's scale.
    pub fn storage_error(&self, query: &Query) -> f64 {
        query.storage_error() / self.least_ratio
    }

    /// How far the refit can change the chord between two directions, where no scaled point is
    /// shorter than `shortest`.
    pub fn chord_change(&self, query: &Query, shortest: f64) -> f64 {
        if !self.is_refitted {
            return 0.0;
        }
        let whole = &query.training.scaler.scale;
        let centres = query.scale.centres.iter().zip(&whole.centres);
        let centre_moved: f64 = centres
            .zip(&whole.factors)
            .map(|((refitted, whole), factor)| (refitted - whole).abs() * factor)
            .sum();

        let moved = centre_moved + self.storage_error(query);
        let share = self.stretch - 1.0 + moved / shortest.max(f64::MIN_POSITIVE);
        // A unit vector moves by at most twice the share that its point does, and a chord has two.
        4.0 * share
    }
}
