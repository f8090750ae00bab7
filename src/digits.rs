//! Numbers as a student would write them: halves round up, and no zero has a sign.

use std::ops::Range;

use dashu_float::ops::Abs;
use dashu_int::IBig;

use crate::knn::{Exact, decimal, digit_count, ten_to};

/// Values that agree to this many digits are shown alike.
const MOST_DIGITS: isize = 30;
/// A column whose largest value starts at another power of ten is written with an exponent.
const PLAIN_MAGNITUDES: Range<isize> = -7..15;
/// A value that is more powers of ten than this below the largest does not lengthen the column.
const MAGNITUDES_KEPT: isize = 3;
const LEAST_DECIMALS: isize = 2;
/// A column gets this many more decimals than it needs, if that shows every value in full.
const SPARE_DECIMALS: isize = 2;
/// No number is typed with this many digits, so one that has them is not worth showing in full.
const UNTYPED_DIGITS: isize = 17;

/// A value with more digits than this is the rounded result of a root or a division.
const COMPUTED_DIGITS: usize = 45;
/// How many of its last digits may be wrong.
const DOUBTFUL_DIGITS: usize = 6;
/// Where more digits than this are dropped, the doubtful ones lie far below the last that is kept.
const SAFELY_DROPPED: isize = 15;

/// How one column of numbers is written.
#[derive(Clone, Copy)]
pub struct Digits {
    pub decimals: isize,
    /// A power of ten that all share, where they would otherwise be mostly zeros.
    exponent: isize,
}

/// The power of ten of a value's first digit.
fn magnitude(value: &Exact) -> isize {
    let repr = value.repr();
    repr.exponent() + digit_count(repr.significand()) as isize - 1
}

/// The decimals that write a value in full.
fn decimals_of(value: &Exact) -> isize {
    -value.repr().exponent()
}

/// A value in whole units of its last decimal.
fn units(value: &Exact, decimals: isize) -> IBig {
    let significand = value.repr().significand();
    let dropped = decimals_of(value) - decimals;
    if dropped <= 0 {
        return significand * &*ten_to(dropped.unsigned_abs());
    }

    let unit = &*ten_to(dropped as usize);
    let mut raised = significand.clone().abs() + unit / 2;
    // A long decimal may fall just short of the half that it stands for.
    if dropped > SAFELY_DROPPED && digit_count(significand) > COMPUTED_DIGITS {
        raised += &*ten_to(DOUBTFUL_DIGITS);
    }
    raised / unit * significand.signum()
}

impl Digits {
    pub const fn fixed(decimals: isize) -> Self {
        Self {
            decimals,
            exponent: 0,
        }
    }

    /// Short values in full. Others to `significant` digits, and at least two decimals.
    pub fn readable<'a>(values: impl IntoIterator<Item = &'a Exact>, significant: isize) -> Self {
        let mut largest = isize::MIN;
        let mut smallest = isize::MAX;
        let mut in_full = isize::MIN;
        for value in values.into_iter().filter(|value| **value != Exact::ZERO) {
            largest = largest.max(magnitude(value));
            smallest = smallest.min(magnitude(value));
            in_full = in_full.max(decimals_of(value));
        }
        if largest < smallest {
            return Self::fixed(0);
        }

        let exponent = if PLAIN_MAGNITUDES.contains(&largest) {
            0
        } else {
            largest
        };
        let smallest = smallest.max(largest - MAGNITUDES_KEPT);
        let rounded = (significant - 1 - smallest).max(LEAST_DECIMALS - exponent);
        let in_full = in_full.max(-exponent);

        let is_short = in_full <= rounded + SPARE_DECIMALS && in_full + largest < UNTYPED_DIGITS;
        let decimals = if is_short { in_full } else { rounded };
        Self { decimals, exponent }
    }

    /// As [`Self::readable`], but long enough that different values look different, and none like 0.
    pub fn distinguishing<'a>(
        values: impl IntoIterator<Item = &'a Exact>,
        significant: isize,
    ) -> Self {
        let mut values: Vec<&Exact> = values.into_iter().collect();
        values.sort();
        let mut digits = Self::readable(values.iter().copied(), significant);

        let largest = values.last().map(|largest| magnitude(largest));
        let finest = Self::fixed(largest.map_or(0, |largest| MOST_DIGITS - largest));
        let zero = Exact::ZERO;
        values.insert(0, &zero);
        values.dedup_by(|a, b| finest.shows_alike(a, b));

        while values
            .windows(2)
            .any(|pair| digits.shows_alike(pair[0], pair[1]))
        {
            digits.decimals += 1;
        }
        digits
    }

    fn shows_alike(self, a: &Exact, b: &Exact) -> bool {
        units(a, self.decimals) == units(b, self.decimals)
    }

    pub fn show(self, value: &Exact) -> String {
        let units = units(value, self.decimals);
        let sign = if units < IBig::ZERO { "-" } else { "" };
        let is_zero = units == IBig::ZERO;

        let decimals = (self.decimals + self.exponent) as usize;
        let mut text = format!("{:0>1$}", units.abs().to_string(), decimals + 1);
        if decimals > 0 {
            text.insert(text.len() - decimals, '.');
        }

        match self.exponent {
            0 => format!("{sign}{text}"),
            _ if is_zero => "0".into(),
            exponent => format!("{sign}{text}e{exponent}"),
        }
    }

    /// Whether the parts, as they are shown, add up to the total as it is shown.
    pub fn adds_up<'a>(self, parts: impl Iterator<Item = &'a Exact>, total: &Exact) -> bool {
        let sum: IBig = parts.map(|part| units(part, self.decimals)).sum();
        sum == units(total, self.decimals)
    }

    /// Whether showing a value loses nothing.
    pub fn is_exact(self, value: &Exact) -> bool {
        decimals_of(value) <= self.decimals || *value == Exact::ZERO
    }
}

/// One number by itself.
pub fn show_one(value: &Exact) -> String {
    Digits::readable([value], 4).show(value)
}

/// A number to more digits than any answer key has, and with no zeros at its end.
pub fn six_significant(value: f64) -> String {
    let rounded = format!("{value:.5e}").parse().unwrap_or(value);
    rounded.to_string()
}

/// A share as a percentage with one decimal. Only all is 100.0, and only none is 0.0.
pub fn percent(part: usize, whole: usize) -> String {
    // Tenths of a per cent, with half the divisor added so that halves round up.
    let tenths = (2000 * part + whole) / (2 * whole);
    let tenths = if part > 0 && part < whole {
        tenths.clamp(1, 999)
    } else {
        tenths
    };
    format!("{}.{}", tenths / 10, tenths % 10)
}

/// As [`percent`], for a share that is a mean of such ratios.
pub fn mean_percent(share: &Exact) -> String {
    let mut tenths = usize::try_from(units(share, 3)).expect("a share is from 0 to 1");
    if *share > Exact::ZERO && *share < Exact::ONE {
        tenths = tenths.clamp(1, 999);
    }
    percent(tenths, 1000)
}

/// A whole percentage, rounded down, for a share that is no ratio of counts.
pub fn rough_percent(share: f64) -> String {
    Digits::fixed(0).show(&decimal((100.0 * share).floor()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn column(values: &[f64]) -> Vec<String> {
        let values: Vec<Exact> = values.iter().map(|&value| decimal(value)).collect();
        let digits = Digits::distinguishing(&values, 3);
        values.iter().map(|value| digits.show(value)).collect()
    }

    #[test]
    fn rounds_as_a_student_does() {
        assert_eq!(Digits::fixed(2).show(&decimal(0.125)), "0.13");
        assert_eq!(Digits::fixed(2).show(&decimal(-0.125)), "-0.13");
        assert_eq!(Digits::fixed(1).show(&decimal(-0.01)), "0.0");
        assert_eq!(percent(1, 16), "6.3");
        assert_eq!(percent(99_999, 100_000), "99.9");
    }

    #[test]
    fn different_values_look_different() {
        assert_eq!(
            column(&[5.000999900019995, 5.0039984012787215]),
            ["5.001", "5.004"]
        );
        assert_eq!(
            column(&[1.0, 5f64.sqrt(), 5f64.sqrt()]),
            ["1.00", "2.24", "2.24"]
        );
        assert_eq!(column(&[25.01, 225.0]), ["25.01", "225.00"]);
        assert_eq!(column(&[0.0, 1e-30, 2.5e-30]), ["0", "1.0e-30", "2.5e-30"]);
    }
}
