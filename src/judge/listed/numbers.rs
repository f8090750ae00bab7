//! The numbers that a question accepts, as spans.

use crate::digits::six_significant;
use crate::judge::typed::{self, FEWEST_DIGITS};
use crate::solve::{Accepted, Interval, Question};

/// A number's roundings are listed up to this many digits beyond the fewest. A span holds the longer ones.
const LISTED_DIGITS: isize = 4;
/// A float can fall just short of a half that rounds up on paper, so it is first moved by this share.
const NUDGE: f64 = 1e-13;
/// With the digit before the point, these are the 15 digits that a float always holds.
const RELIABLE_DECIMALS: usize = 14;

/// The numbers at most `within` from `value`.
#[derive(Clone, Copy)]
pub struct Span {
    pub value: f64,
    pub within: f64,
}

impl Span {
    pub fn exactly(value: f64) -> Self {
        Self { value, within: 0.0 }
    }

    /// The ends are rounded, so that 0.7 + 0.1 gives 0.8 and not a little under.
    pub fn ends(&self) -> [f64; 2] {
        if self.within == 0.0 {
            return [self.value; 2];
        }
        let tidy = |end: f64| {
            format!("{end:.RELIABLE_DECIMALS$e}")
                .parse()
                .expect("it is a number")
        };
        [self.value - self.within, self.value + self.within].map(tidy)
    }

    pub fn holds(&self, number: f64) -> bool {
        (number - self.value).abs() <= self.within
    }
}

/// The spans of an answer with a fixed tolerance. A percentage may also be given as a share of 1.
pub fn stated_spans(question: &Question) -> Vec<Span> {
    let Accepted::Number {
        value,
        within,
        on_a_tie,
    } = &question.accepted
    else {
        return Vec::new();
    };
    let divisors: &[f64] = match question.posed.subject.is_percentage() {
        true => &[1.0, 100.0],
        false => &[1.0],
    };

    let mut spans = Vec::new();
    for divisor in divisors {
        spans.extend([value].into_iter().chain(on_a_tie).map(|value| Span {
            value: value / divisor,
            within: within / divisor,
        }));
    }
    spans
}

/// Numbers that are right, also when rounded to as few as `digits`.
pub struct AcceptedRange {
    range: Interval,
    tolerance: f64,
    digits: isize,
}

pub fn accepted_ranges(accepted: &Accepted) -> Vec<AcceptedRange> {
    let (value, others, tolerance, digits) = match accepted {
        Accepted::Distance { value, tolerance } => (*value, &[][..], *tolerance, FEWEST_DIGITS),
        Accepted::Estimate {
            value,
            tolerance,
            digits,
            on_a_tie,
        } => (*value, &on_a_tie[..], *tolerance, *digits),
        _ => return Vec::new(),
    };
    let of_key = Interval::new(value, value);
    let ranges = [&of_key].into_iter().chain(others);
    let with_rounding = |&range| AcceptedRange {
        range,
        tolerance,
        digits,
    };
    ranges.map(with_rounding).collect()
}

impl AcceptedRange {
    /// Half of what a significant digit is worth.
    fn half_unit(&self, digit: isize) -> f64 {
        typed::digit_worth(self.range.low.abs().max(self.range.high.abs()), digit) / 2.0
    }

    pub fn span(&self) -> Span {
        let Interval { low, high } = self.range;
        let rounding = self.half_unit(self.digits + LISTED_DIGITS);
        Span {
            value: low.midpoint(high),
            within: (high - low) / 2.0 + self.tolerance + rounding,
        }
    }

    /// The low end, written with all its digits.
    pub fn text(&self) -> String {
        format!("{:e}", self.range.low)
    }

    /// The numbers that agree with it to one digit more than the fewest. A slip gets only this span,
    /// since its roundings are not worth listing.
    pub fn rough_span(&self) -> Span {
        let value = six_significant(self.range.low).parse();
        Span {
            value: value.expect("it is a number"),
            within: self.tolerance + self.half_unit(self.digits + 1),
        }
    }

    /// Its two ends, rounded to each number of digits that is listed.
    pub fn roundings(&self) -> Vec<String> {
        let Interval { low, high } = self.range;
        let ends = [
            low - self.tolerance - NUDGE * low.abs(),
            high + self.tolerance + NUDGE * high.abs(),
        ];
        let decimals = (self.digits..self.digits + LISTED_DIGITS).map(|digits| digits as usize - 1);
        decimals
            .flat_map(|decimals| ends.map(|end| format!("{end:.decimals$e}")))
            .collect()
    }
}
