//! Decimals long enough to tell an exact tie from a small difference.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::f64::consts::{LOG2_10, LOG10_2};
use std::sync::LazyLock;

use dashu_float::ops::Abs;
use dashu_float::{Context, DBig, Repr};
use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

pub type Exact = DBig;

/// Digits compared beyond those that the inputs need. They are for roots, which no length makes exact.
const GUARD_DIGITS: usize = 25;
/// The last digits of a long decimal, which rounding may spoil in a sum of many terms.
const NOISY_DIGITS: usize = 8;
/// Twice what an `f64` holds. Later digits could change it only once in 10¹⁹ times.
const FLOAT_DIGITS: usize = 36;
/// An `f64` holds every whole number up to here.
const LARGEST_WHOLE: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// Ordinary data need no higher power of ten.
const CACHED_POWERS: usize = 400;

/// Cached, since nearly every step needs one.
static POWERS_OF_TEN: LazyLock<Vec<IBig>> = LazyLock::new(|| {
    let powers = std::iter::successors(Some(IBig::ONE), |power| Some(power * 10));
    powers.take(CACHED_POWERS).collect()
});

/// The number `digits` × 10^`exponent`.
pub(super) struct DecimalParts {
    pub digits: i64,
    pub exponent: isize,
}

impl DecimalParts {
    /// The shortest decimal that reads back as `value`. For a number typed with up to 15
    /// significant digits, that is the number as typed.
    pub fn of(value: f64) -> Self {
        if value.fract() == 0.0 && value.abs() < LARGEST_WHOLE {
            return Self {
                digits: value as i64,
                exponent: 0,
            };
        }

        let mut buffer = zmij::Buffer::new();
        let text = buffer.format_finite(value);
        let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
        let exponent: isize = exponent.parse().expect("an exponent is whole");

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
    if let (Ok(whole), 0) = (i32::try_from(repr.significand()), repr.exponent()) {
        return whole.into();
    }

    let dropped = digit_count(repr.significand()).saturating_sub(FLOAT_DIGITS) as isize;
    let digits = shifted(repr.significand().clone(), -dropped);
    let digits = i128::try_from(digits).expect("so few digits fit");
    let text = format!("{digits}e{}", repr.exponent() + dropped);
    fast_float2::parse(text).expect("digits and an exponent")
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

    pub(super) fn computed_digits(self) -> usize {
        2 * self.0
    }

    /// The number `digits` × 10^`exponent`, with halves rounded away from 0.
    pub(super) fn rounded(self, mut digits: IBig, exponent: isize) -> Exact {
        let dropped = digit_count(&digits).saturating_sub(self.computed_digits());
        if dropped > 0 {
            let half = &*ten_to(dropped - 1) * 5 * digits.signum();
            digits = (digits + half) / &*ten_to(dropped);
        }
        let repr = Repr::new(digits, exponent + dropped as isize);
        Exact::from_repr(repr, Context::new(self.computed_digits()))
    }

    /// The same value, carried to this precision.
    pub fn extend(self, value: Exact) -> Exact {
        let (digits, exponent) = value.into_repr().into_parts();
        self.rounded(digits, exponent)
    }

    pub fn of(self, value: f64) -> Exact {
        let parts = DecimalParts::of(value);
        self.rounded(parts.digits.into(), parts.exponent)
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
        self.rounded(digits, -(places as isize))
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
    pub(super) fn without_noise(self, value: Exact, size: &Exact) -> Exact {
        let reliable_digits = (self.computed_digits() - NOISY_DIGITS) as isize;
        if value.clone().abs() <= size * Exact::from_parts(IBig::ONE, -reliable_digits) {
            return Exact::ZERO;
        }
        value.with_precision(GUARD_DIGITS).value()
    }

    /// Values that agree in the digits that decide are equal. Neither may be negative.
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
    let factor = ten_to(exponent.unsigned_abs());
    if exponent < 0 {
        digits / &*factor
    } else {
        digits * &*factor
    }
}

pub fn ten_to(exponent: usize) -> Cow<'static, IBig> {
    match POWERS_OF_TEN.get(exponent) {
        Some(power) => Cow::Borrowed(power),
        None => Cow::Owned(IBig::from(10).pow(exponent)),
    }
}

/// How many digits a whole number has. Its bits tell that to within one.
pub fn digit_count(number: &IBig) -> usize {
    if *number < IBig::ZERO {
        return digit_count(&-number);
    }
    let fewest = (number.bit_len() as f64 * LOG10_2) as usize;
    fewest + usize::from(*number >= *ten_to(fewest))
}
