//! Numbers as people write them in cells.

use super::cell::is_duration;
use crate::limits;

/// An `f64` holds any number of this many digits as it was typed.
pub const EXACT_DIGITS: usize = 15;
/// Whole numbers below this have at most [`EXACT_DIGITS`] digits.
const EXACT_BELOW: f64 = 1e15;
/// Besides the point or the comma, these stand between thousands.
const THOUSANDS_SEPARATORS: [char; 5] = [' ', '\u{A0}', '\u{202F}', '\'', '’'];

/// Why a cell cannot be read as a number.
pub struct CellProblem {
    /// To follow the cell's text in a message.
    pub problem: &'static str,
    pub remedy: &'static str,
}

const USE_ONE_DECIMAL_MARK: &str = "use one decimal mark, and no thousands separator";
const STRAY_POINT: CellProblem = CellProblem {
    problem: "has a point, but this file has decimal commas",
    remedy: USE_ONE_DECIMAL_MARK,
};
const STRAY_COMMA: CellProblem = CellProblem {
    problem: "has a comma, but the other numbers do not",
    remedy: USE_ONE_DECIMAL_MARK,
};
const NOT_A_NUMBER: CellProblem = CellProblem {
    problem: "is not a number",
    remedy: "type a plain number such as 6.5, with no unit or thousands separator",
};
const DURATION: CellProblem = CellProblem {
    problem: "is a time, not a number",
    remedy: "give it as a number in one unit, such as 7.5 for hours, or leave this column out of `features`",
};
const OUT_OF_RANGE: CellProblem = CellProblem {
    problem: "is outside the limits of 1e-50 to 1e50",
    remedy: "measure this feature in another unit",
};
const TOO_MANY_DIGITS: CellProblem = CellProblem {
    problem: "has more digits than the limit of 15",
    remedy: "subtract a common offset from this feature, or round it",
};

/// Which character separates a number's whole part from its decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DecimalMark {
    #[default]
    Point,
    Comma,
    // These two also take separators between thousands. Only a file that shows them beyond doubt
    // is read so: elsewhere, `1,234` is more likely a typo.
    #[serde(skip)]
    PointWithThousands,
    #[serde(skip)]
    CommaWithThousands,
}

impl DecimalMark {
    /// The cells' decimal mark, if one such as `1,060,000` or `1.200,50` surely separates thousands.
    pub fn with_thousands<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> Option<Self> {
        let marks = [Self::PointWithThousands, Self::CommaWithThousands];
        let mut not_plain = cells.clone().filter(|cell| !is_plain_number(cell));
        let grouped = not_plain.find(|cell| is_number(cell))?;

        // `1 200` fits both marks, so the other cells decide.
        let unreadable_count = |mark: &Self| {
            cells
                .clone()
                .filter(|cell| mark.parse(cell).is_none())
                .count()
        };
        marks
            .into_iter()
            .filter(|mark| mark.parse(grouped).is_some())
            .min_by_key(|mark| {
                (
                    unreadable_count(mark),
                    mark.doubles_separators(cells.clone()),
                )
            })
    }

    /// Whether this mark would have the cells separate thousands in two ways, as in `1 200` and `3,125`.
    fn doubles_separators<'a>(self, mut cells: impl Iterator<Item = &'a str>) -> bool {
        cells.any(|cell| cell.contains(self.other_mark()))
    }

    pub fn is_comma(self) -> bool {
        matches!(self, Self::Comma | Self::CommaWithThousands)
    }

    pub fn has_thousands(self) -> bool {
        matches!(self, Self::PointWithThousands | Self::CommaWithThousands)
    }

    fn other_mark(self) -> char {
        if self.is_comma() { '.' } else { ',' }
    }

    /// A finite number: Rust would also take `nan` and `inf`.
    #[inline]
    pub fn parse(self, cell: &str) -> Option<f64> {
        if self == Self::Point
            && let Some(value) = parse_finite(cell)
        {
            return Some(value);
        }
        if cell.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return None;
        }

        let text: String = cell.chars().map(|c| self.standard_form(c)).collect();
        match self {
            Self::Point | Self::Comma => parse_finite(&text),
            _ => parse_finite(&text).or_else(|| parse_finite(&without_thousands(&text)?)),
        }
    }

    /// A character as it would stand in an ASCII number with a decimal point.
    fn standard_form(self, c: char) -> char {
        let ascii = match c {
            '−' | '–' => '-',
            // Full-width forms, as East Asian keyboards type them.
            '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32).unwrap_or(c),
            _ => c,
        };
        match ascii {
            ',' if self.is_comma() => '.',
            '.' if self.is_comma() => ',',
            _ => ascii,
        }
    }

    /// A number that the arithmetic can hold as typed.
    #[inline]
    pub fn parse_within_limits(self, cell: &str) -> Result<f64, CellProblem> {
        let value = self.parse(cell).ok_or_else(|| self.why_no_number(cell))?;

        let is_too_small = value.abs() < limits::SMALLEST && (value != 0.0 || !is_zero(cell));
        if is_too_small || value.abs() > limits::LARGEST {
            return Err(OUT_OF_RANGE);
        }
        if cell.len() > EXACT_DIGITS && loses_digits(cell, value) {
            return Err(TOO_MANY_DIGITS);
        }
        Ok(value)
    }

    fn why_no_number(self, cell: &str) -> CellProblem {
        let has_other_mark = cell.contains(self.other_mark()) && is_number(cell);
        match has_other_mark {
            true if self.is_comma() => STRAY_POINT,
            true => STRAY_COMMA,
            false if is_duration(cell) => DURATION,
            false => NOT_A_NUMBER,
        }
    }
}

/// Zero is added to the value to turn −0 into 0.
#[inline]
fn parse_finite(text: &str) -> Option<f64> {
    let value: f64 = fast_float2::parse(text).ok()?;
    value.is_finite().then_some(value + 0.0)
}

/// `1060000.5` for `1,060,000.5`, or for `10,60,000.5` as India writes it.
fn without_thousands(text: &str) -> Option<String> {
    let is_separator = |c: char| c == ',' || THOUSANDS_SEPARATORS.contains(&c);
    let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
    let groups: Vec<&str> = whole
        .trim_start_matches(['-', '+'])
        .split(is_separator)
        .collect();
    let [first, middle @ .., last] = &groups[..] else {
        return None;
    };

    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && middle.iter().all(|group| (2..=3).contains(&group.len()))
        && last.len() == 3;
    is_grouped.then(|| format!("{}.{decimals}", whole.replace(is_separator, "")))
}

/// Whether a number is written as zero, unlike `1e-999`, which only parses to it.
fn is_zero(cell: &str) -> bool {
    let mut mantissa = cell
        .bytes()
        .take_while(|byte| !byte.eq_ignore_ascii_case(&b'e'));
    !mantissa.any(|byte| matches!(byte, b'1'..=b'9'))
}

/// Whether a cell is a whole number that its float does not give back.
fn loses_digits(cell: &str, value: f64) -> bool {
    let whole = cell.parse::<i128>();
    whole.is_ok_and(|whole| whole.to_string() != value.to_string())
}

/// A number at the start of some bytes.
pub(super) struct Leading {
    pub value: f64,
    pub length: usize,
}

/// The number that some bytes start with, if [`DecimalMark::parse_within_limits`] surely takes it.
#[inline]
pub(super) fn leading(bytes: &[u8]) -> Option<Leading> {
    let (value, length): (f64, _) = fast_float2::parse_partial(bytes).ok()?;
    let is_within = (limits::SMALLEST..=limits::LARGEST).contains(&value.abs())
        && (length <= EXACT_DIGITS || value.abs() < EXACT_BELOW);
    let is_sure = is_within || bytes[..length].iter().all(|byte| b"0.-".contains(byte));

    is_sure.then_some(Leading {
        value: value + 0.0,
        length,
    })
}

fn is_plain_number(cell: &str) -> bool {
    DecimalMark::Point.parse(cell).is_some() || DecimalMark::Comma.parse(cell).is_some()
}

/// Whether a cell is a number under either decimal mark, with or without thousands separators.
pub fn is_number(cell: &str) -> bool {
    let marks = [
        DecimalMark::Point,
        DecimalMark::CommaWithThousands,
        DecimalMark::PointWithThousands,
    ];
    marks.iter().any(|mark| mark.parse(cell).is_some())
}

/// Whether a cell such as `1,234` could be a thousand as well as a decimal.
pub fn could_be_thousands(cell: &str) -> bool {
    let parts = cell.trim_start_matches(['-', '+']).split_once(',');
    parts.is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
    })
}
