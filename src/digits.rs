//! Numbers as a student would write them: halves round up, and no zero has a sign.

use dashu_float::ops::Abs;
use dashu_int::IBig;

use crate::knn::{Exact, decimal};

/// Values that agree to this many digits are shown alike.
const MOST_DIGITS: isize = 30;

/// How one column of numbers is written.
#[derive(Clone, Copy)]
pub struct Digits {
    pub decimals: isize,
    /// A power of ten that all share, where they would otherwise be mostly zeros.
    exponent: isize,
}

/// The power of ten of a value's first digit.
fn magnitude(value: &Exact) -> isize {
    value.repr().exponent() + value.repr().digits() as isize - 1
}

/// A value in whole units of its last decimal.
fn units(value: &Exact, decimals: isize) -> IBig {
    let (digits, dropped) = (
        value.repr().significand(),
        -value.repr().exponent() - decimals,
    );
    let ten = |power: isize| IBig::from(10).pow(power as usize);
    if dropped <= 0 {
        return digits * ten(-dropped);
    }
    // A long decimal may fall just short of the half that it stands for.
    let nudge = if value.repr().digits() > 45 && dropped > 15 {
        ten(6)
    } else {
        IBig::ZERO
    };
    (digits.clone().abs() + ten(dropped) / 2 + nudge) / ten(dropped) * digits.signum()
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
        let values: Vec<&Exact> = values
            .into_iter()
            .filter(|value| **value != Exact::ZERO)
            .collect();
        let Some(largest) = values.iter().map(|value| magnitude(value)).max() else {
            return Self::fixed(0);
        };
        let smallest = values
            .iter()
            .map(|value| magnitude(value))
            .min()
            .unwrap_or(largest)
            .max(largest - 3);
        let exponent = if (-7..15).contains(&largest) {
            0
        } else {
            largest
        };
        let rounded = (significant - 1 - smallest).max(2 - exponent);
        let in_full = values
            .iter()
            .map(|value| -value.repr().exponent())
            .max()
            .unwrap_or(0)
            .max(-exponent);
        Self {
            decimals: if in_full <= rounded + 2 && in_full + largest < 17 {
                in_full
            } else {
                rounded
            },
            exponent,
        }
    }

    /// Readable, and long enough that different values look different.
    pub fn telling<'a>(values: impl IntoIterator<Item = &'a Exact>, significant: isize) -> Self {
        let mut values: Vec<&Exact> = values.into_iter().collect();
        values.sort();
        let mut digits = Self::readable(values.iter().copied(), significant);
        let most = values
            .last()
            .map_or(0, |largest| MOST_DIGITS - magnitude(largest));
        let zero = Exact::ZERO;
        values.insert(0, &zero);
        values.dedup_by(|a, b| units(a, most) == units(b, most));
        while values
            .windows(2)
            .any(|pair| units(pair[0], digits.decimals) == units(pair[1], digits.decimals))
        {
            digits.decimals += 1;
        }
        digits
    }

    pub fn show(self, value: &Exact) -> String {
        let units = units(value, self.decimals);
        let places = (self.decimals + self.exponent) as usize;
        let mut text = format!(
            "{:0>width$}",
            units.clone().abs().to_string(),
            width = places + 1
        );
        if places > 0 {
            text.insert(text.len() - places, '.');
        }
        let sign = if units < IBig::ZERO { "-" } else { "" };
        match self.exponent {
            0 => format!("{sign}{text}"),
            _ if units == IBig::ZERO => "0".into(),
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
        -value.repr().exponent() <= self.decimals || *value == Exact::ZERO
    }
}

/// One number by itself.
pub fn alone(value: &Exact) -> String {
    Digits::readable([value], 4).show(value)
}

/// A number to more digits than any key has, and with no zeros at its end.
pub fn six_significant(value: f64) -> String {
    let rounded = format!("{value:.5e}").parse().unwrap_or(value);
    rounded.to_string()
}

/// A share as a percentage with one decimal. Only all is 100.0, and only none is 0.0.
pub fn percent(part: usize, whole: usize) -> String {
    let tenths = (2000 * part + whole) / (2 * whole);
    let tenths = if part > 0 && part < whole {
        tenths.clamp(1, 999)
    } else {
        tenths
    };
    format!("{}.{}", tenths / 10, tenths % 10)
}

/// The same for a share that is no ratio of counts, where the decimal would be noise.
pub fn rough_percent(share: f64) -> String {
    Digits::fixed(0).show(&decimal((100.0 * share).floor()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn column(values: &[f64]) -> Vec<String> {
        let values: Vec<Exact> = values.iter().map(|&value| decimal(value)).collect();
        let digits = Digits::telling(&values, 3);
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
