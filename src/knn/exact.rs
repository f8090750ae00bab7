//! Decimals long enough to tell a tie on paper from a real gap.

use std::cmp::Ordering;

use dashu_float::DBig;
use dashu_float::ops::Abs;
use dashu_int::IBig;

pub type Exact = DBig;

/// Digits compared beyond those that the inputs need. They are for roots, which no length makes exact.
const GUARD_DIGITS: usize = 25;

/// The number `digits` × 10^`exponent`.
pub(super) struct DecimalParts {
    pub digits: i64,
    pub exponent: isize,
}

impl DecimalParts {
    /// The shortest decimal that reads back as `value`. For a number typed with up to 15
    /// significant digits, that is the number as typed.
    pub fn of(value: f64) -> Self {
        let text = format!("{value:e}");
        let (mantissa, exponent) = text.split_once('e').expect("values are finite");
        let exponent: isize = exponent.parse().expect("`{:e}` writes a whole exponent");

        let fraction = mantissa.split_once('.').map_or("", |(_, after)| after);
        let magnitude = mantissa
            .bytes()
            .filter(u8::is_ascii_digit)
            .fold(0, |sum, digit| sum * 10 + i64::from(digit - b'0'));

        Self {
            digits: if value < 0.0 { -magnitude } else { magnitude },
            exponent: exponent - fraction.len() as isize,
        }
    }
}

/// A value as typed.
pub fn decimal(value: f64) -> Exact {
    let parts = DecimalParts::of(value);
    Exact::from_parts(parts.digits.into(), parts.exponent)
}

/// The nearest `f64`.
pub fn to_f64(value: &Exact) -> f64 {
    let repr = value.repr();
    format!("{}e{}", repr.significand(), repr.exponent())
        .parse()
        .expect("digits and an exponent")
}

/// How many leading digits decide a comparison. Twice as many are computed.
#[derive(Clone, Copy, Debug)]
pub struct Precision(usize);

impl Precision {
    /// For inputs that span `digits` digits and are multiplied `degree` at a time. Their sums of
    /// powers are then exact.
    pub(super) fn new(digits: usize, degree: f64) -> Self {
        Self(GUARD_DIGITS + digits * degree.ceil() as usize)
    }

    pub fn extend(self, value: Exact) -> Exact {
        value.with_precision(2 * self.0).value()
    }

    pub fn of(self, value: f64) -> Exact {
        self.extend(decimal(value))
    }

    pub(super) fn sum(self, parts: impl Iterator<Item = Exact>) -> Exact {
        parts.fold(self.of(0.0), |sum, part| sum + part)
    }

    pub(super) fn tolerance(self) -> Exact {
        Exact::from_parts(IBig::ONE, -(self.0 as isize))
    }

    /// A result without the noise in its last digits, so that one which is short on paper is short
    /// here. `size` is that of the terms which it was summed from.
    pub(super) fn settle(self, value: Exact, size: &Exact) -> Exact {
        if value.clone().abs() <= size * self.tolerance() {
            return Exact::ZERO;
        }
        value.with_precision(self.0).value()
    }

    /// For values that are not negative.
    pub fn compare(self, a: &Exact, b: &Exact) -> Ordering {
        if (a - b).abs() <= a.max(b) * self.tolerance() {
            Ordering::Equal
        } else {
            a.cmp(b)
        }
    }
}
