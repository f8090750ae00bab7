//! What a cell holds when it is not a plain number.

use crate::names;

const MISSING: [&str; 8] = ["", "?", "NA", "N/A", "NaN", "null", "#N/A", "<NA>"];
const SUMMARIES: [&str; 6] = ["total", "totals", "grandtotal", "sum", "mean", "average"];
/// What all durations have in common, in place of a unit.
const DURATION_UNIT: &str = ":";

/// Whether a cell is one of the usual ways to write that a value is missing.
pub fn is_missing(cell: &str) -> bool {
    MISSING.iter().any(|word| word.eq_ignore_ascii_case(cell)) || is_formula_error(cell)
}

/// What a spreadsheet shows for a formula that failed, in any language: `#REF!`, `#NAME?`, `#WERT!`.
fn is_formula_error(cell: &str) -> bool {
    cell.starts_with('#') && cell.ends_with(['!', '?']) && !cell.contains(char::is_lowercase)
}

/// Whether a cell is one of the usual headings of a row that sums up the others.
pub fn is_summary(cell: &str) -> bool {
    SUMMARIES.contains(&names::letters(cell).as_str())
}

/// The unit of a measurement that is no plain number, such as `5.1 cm`, `$1,200.50`, `(3)`, `12%` or `7:30`.
pub fn unit_of(cell: &str) -> Option<String> {
    if is_duration(cell) {
        return Some(DURATION_UNIT.into());
    }

    let start = cell.find(|c: char| c.is_ascii_digit())?;
    let is_in_number = |c: char| c.is_ascii_digit() || c.is_whitespace() || ".,'’".contains(c);
    let before = cell[..start].trim_matches(['-', '+', '.', ' ']);
    let after = cell[start..].trim_start_matches(is_in_number);

    let is_one_number = before.chars().all(|c| "$€£¥₹(".contains(c))
        && !after.contains(|c: char| c.is_ascii_digit());
    is_one_number.then(|| format!("{before}{after}").replace(['(', ')', '-'], ""))
}

/// Whether a cell is written like `7:30` or `26:05:10.5`.
pub fn is_duration(cell: &str) -> bool {
    let whole = cell.split('.').next().unwrap_or(cell);
    let Some((first, rest)) = whole.split_once(':') else {
        return false;
    };
    let is_sixtieths = |part: &str| part.len() == 2 && part.parse().is_ok_and(|part: u8| part < 60);
    first.parse::<i32>().is_ok() && rest.split(':').all(is_sixtieths)
}
