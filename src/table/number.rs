//! Numbers as people write them in cells.

use crate::limits;

/// Which character separates a number's whole part from its decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DecimalMark {
    #[default]
    Point,
    Comma,
}

impl DecimalMark {
    /// A finite number: Rust would also take `nan` and `inf`.
    #[inline]
    pub fn parse(self, cell: &str) -> Option<f64> {
        let plain = |text: &str| {
            fast_float2::parse(text)
                .ok()
                .filter(|value: &f64| value.is_finite())
        };
        if let (Self::Point, Some(value)) = (self, plain(cell)) {
            return Some(value + 0.0);
        }
        let ascii = |c: char| match c {
            '−' | '–' => '-',
            '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32).unwrap_or(c),
            _ => c,
        };
        let swap = |c: char| match (self, c) {
            (Self::Comma, ',') => '.',
            (Self::Comma, '.') => ',',
            _ => c,
        };
        cell.starts_with(|c: char| !c.is_ascii_alphabetic())
            .then(|| plain(&cell.chars().map(ascii).map(swap).collect::<String>()))?
            .map(|value| value + 0.0)
    }

    /// A number that the arithmetic can hold as typed, or the problem and its remedy.
    #[inline]
    pub fn measure(self, cell: &str) -> Result<f64, (&'static str, &'static str)> {
        let Some(value) = self.parse(cell) else {
            return Err(match self {
                Self::Comma if is_number(cell) => (
                    "has a point, but this file has decimal commas",
                    "use one decimal mark, and no thousands separator",
                ),
                Self::Point if cell.contains(',') && is_number(cell) => (
                    "has a comma, but the other numbers do not",
                    "use one decimal mark, and no thousands separator",
                ),
                _ => (
                    "is not a number",
                    "type a plain number such as 6.5, with no unit or thousands separator",
                ),
            });
        };
        let underflowed = || {
            cell.len() > 5
                && cell
                    .bytes()
                    .take_while(|byte| !byte.eq_ignore_ascii_case(&b'e'))
                    .any(|byte| matches!(byte, b'1'..=b'9'))
        };
        if value.abs() > limits::LARGEST
            || (value.abs() < limits::SMALLEST && (value != 0.0 || underflowed()))
        {
            return Err((
                "is outside the limits of 1e-50 to 1e50",
                "measure this feature in another unit",
            ));
        }
        if cell.len() > 15
            && cell
                .parse::<i128>()
                .is_ok_and(|whole| whole.to_string() != value.to_string())
        {
            return Err((
                "has more digits than the limit of 15",
                "subtract a common offset from this feature, or round it",
            ));
        }
        Ok(value)
    }
}

/// The number that some bytes start with and its length, where [`DecimalMark::measure`] could have no doubt about it.
#[inline]
pub(super) fn leading(bytes: &[u8]) -> Option<(f64, usize)> {
    let (value, length): (f64, _) = fast_float2::parse_partial(bytes).ok()?;
    let is_within = (limits::SMALLEST..=limits::LARGEST).contains(&value.abs())
        && (length <= 15 || value.abs() < 1e15);
    let is_zero = || bytes[..length].iter().all(|byte| b"0.-".contains(byte));
    (is_within || is_zero()).then_some((value + 0.0, length))
}

/// Whether a cell is a number under either decimal mark.
pub fn is_number(cell: &str) -> bool {
    DecimalMark::Point.parse(cell).is_some() || DecimalMark::Comma.parse(cell).is_some()
}

/// Whether a cell is one of the usual ways to write that a value is missing.
pub fn is_gap(cell: &str) -> bool {
    ["", "?", "NA", "N/A", "NaN", "null", "#N/A", "<NA>"]
        .iter()
        .any(|gap| gap.eq_ignore_ascii_case(cell))
}

/// Whether a cell is one of the usual headings of a row that sums up the others.
pub fn is_summary(cell: &str) -> bool {
    ["total", "totals", "grandtotal", "sum", "mean", "average"]
        .contains(&crate::names::letters(cell).as_str())
}

/// Whether a cell such as `1,234` could be a thousand as well as a decimal.
pub fn could_be_thousands(cell: &str) -> bool {
    let split = cell.trim_start_matches(['-', '+']).split_once(',');
    split.is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
    })
}

/// What surrounds the number in a cell such as `5.1 cm`, `$1,200.50`, `(3)` or `12%`.
pub fn dressing(cell: &str) -> Option<String> {
    let start = cell.find(|c: char| c.is_ascii_digit())?;
    let in_number = |c: char| c.is_ascii_digit() || c.is_whitespace() || ".,'’".contains(c);
    let (before, after) = (
        cell[..start].trim_matches(['-', '+', '.', ' ']),
        cell[start..].trim_start_matches(in_number),
    );
    let is_dress = before.chars().all(|c| "$€£¥₹(".contains(c))
        && !after.contains(|c: char| c.is_ascii_digit());
    is_dress.then(|| format!("{before}{after}").replace(['(', ')', '-'], ""))
}
