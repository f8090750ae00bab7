//! Decimals long enough to tell a tie on paper from a real gap.

use std::cmp::Ordering;
use std::f64::consts::LOG2_10;

use dashu_float::DBig;
use dashu_float::ops::Abs;
use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

pub type Exact = DBig;

/// Digits compared beyond those that the inputs need. They are for roots, which no length makes exact.
const GUARD_DIGITS: usize = 25;
/// The denominators of the exponents that people type, such as 1.5, 1.25 and 1.7.
const DENOMINATORS: [f64; 4] = [2.0, 4.0, 5.0, 10.0];

/// The last digits of a long decimal, which rounding may spoil in a sum of many terms.
const NOISY_DIGITS: usize = 8;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    /// Decimal places enough for every computed digit of the least product of the inputs.
    pub(super) fn fixed_places(self) -> usize {
        3 * self.0
    }

    /// A value that is not negative, as a whole number of the last of [`Self::fixed_places`].
    pub(super) fn to_fixed(self, value: &Exact) -> UBig {
        let repr = value.repr();
        let exponent = repr.exponent() + self.fixed_places() as isize;
        shifted(repr.significand().clone(), exponent).unsigned_abs()
    }

    /// The number that has these digits, so many of them after the point.
    pub(super) fn fixed(self, digits: IBig, places: usize) -> Exact {
        self.extend(Exact::from_parts(digits, -(places as isize)))
    }

    /// Whether two whole numbers, in ascending order, agree in the digits that decide.
    pub(super) fn agree(self, lower: &UBig, higher: &UBig) -> bool {
        let shared_bits = higher.bit_len() - (higher - lower).bit_len();
        lower == higher || shared_bits as f64 > self.0 as f64 * LOG2_10
    }

    pub(super) fn tolerance(self) -> Exact {
        Exact::from_parts(IBig::ONE, -(self.0 as isize))
    }

    /// A result without the noise in its last digits, so that one which is short on paper is short
    /// here. `size` is that of the terms which it was summed from.
    pub(super) fn settle(self, value: Exact, size: &Exact) -> Exact {
        let sound_digits = (2 * self.0 - NOISY_DIGITS) as isize;
        if value.clone().abs() <= size * Exact::from_parts(IBig::ONE, -sound_digits) {
            return Exact::ZERO;
        }
        value.with_precision(GUARD_DIGITS).value()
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

/// `digits` × 10^`exponent`, without any fraction.
pub(super) fn shifted(digits: IBig, exponent: isize) -> IBig {
    let factor = IBig::from(10).pow(exponent.unsigned_abs());
    if exponent < 0 {
        digits / factor
    } else {
        digits * factor
    }
}

pub(super) fn power(gap: Exact, p: f64, precision: Precision) -> Exact {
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

pub(super) fn root(sum: &Exact, p: f64, precision: Precision) -> Exact {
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
