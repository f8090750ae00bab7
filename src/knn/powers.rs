//! Powers and roots of long decimals.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, SquareRoot, UnsignedAbs};

use super::exact::{Exact, Precision, digit_count, shifted};

/// The denominators of the exponents that people type, such as 3, 1.5, 1.25 and 1.7.
const DENOMINATORS: [f64; 5] = [1.0, 2.0, 4.0, 5.0, 10.0];
/// Leading bits from which floats guess a root.
const GUESSED_BITS: usize = 40;

pub(super) fn power(gap: Exact, p: f64, precision: Precision) -> Exact {
    match p {
        _ if gap == Exact::ZERO || p == 1.0 => gap,
        2.0 => &gap * &gap,
        _ => match Fraction::of(p) {
            Some(p) => root_of_power(&gap, p.numerator, p.denominator, precision),
            None => gap.powf(&precision.of(p)),
        },
    }
}

pub(super) fn root(sum: &Exact, p: f64, precision: Precision) -> Exact {
    match p {
        _ if *sum == Exact::ZERO || p == 1.0 => sum.clone(),
        _ => match Fraction::of(p) {
            Some(p) => root_of_power(sum, p.denominator, p.numerator, precision),
            None => sum.powf(&(Exact::ONE / precision.of(p))),
        },
    }
}

/// The `n`-th root of a power of a positive value. Whole numbers are many times quicker at it than
/// dashu's decimals.
fn root_of_power(value: &Exact, power: usize, n: usize, precision: Precision) -> Exact {
    let digits = value.repr().significand().pow(power);
    let exponent = value.repr().exponent() * power as isize;
    let degree = n as isize;

    // The root gets a digit to round by, and its exponent must be whole.
    let wanted = degree * (precision.computed_digits() as isize + 1);
    let least_shift = wanted - digit_count(&digits) as isize;
    let root_exponent = (exponent - least_shift).div_euclid(degree);

    let radicand = shifted(digits, exponent - root_exponent * degree).unsigned_abs();
    precision.rounded(whole_root(&radicand, n).into(), root_exponent)
}

/// The greatest whole number whose `n`-th power is at most `radicand`.
fn whole_root(radicand: &UBig, n: usize) -> UBig {
    match n {
        1 => return radicand.clone(),
        2 => return radicand.sqrt(),
        _ => {}
    }

    // Newton's steps fall to the root from any guess above it, and a close one saves most of them.
    let dropped = (radicand.bit_len() / n).saturating_sub(GUESSED_BITS);
    let leading = (radicand >> (n * dropped)).to_f64().value();
    let mut root = match libm::pow(leading, 1.0 / n as f64) {
        guess if guess.is_finite() => UBig::from(guess as u64 + 2) << dropped,
        _ => UBig::ONE << radicand.bit_len().div_ceil(n),
    };
    loop {
        let next = (&root * (n - 1) + radicand / root.pow(n - 1)) / n;
        if next >= root {
            return root;
        }
        root = next;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_power_that_is_short_on_paper_is_short() {
        let precision = Precision::new(6, 2.0);
        for [value, p, result] in [[0.04, 1.5, 0.008], [16.0, 1.25, 32.0], [0.3, 3.0, 0.027]] {
            let [value, result] = [value, result].map(|number| precision.of(number));
            assert_eq!(power(value.clone(), p, precision), result);
            assert_eq!(root(&result, p, precision), value);
        }
    }

    #[test]
    fn roots_are_those_of_dashu() {
        let precision = Precision::new(6, 2.0);
        for value in [0.25, 2.0, 8e-30, 25.01, 1e45, 1024.0, 99.99999] {
            for n in [2, 3, 10, 17, 199] {
                let value = precision.of(value);
                assert_eq!(
                    root_of_power(&value, 1, n, precision),
                    value.nth_root(n),
                    "{value}, {n}"
                );
            }
        }
    }
}
