//! Telling a file's decimal mark from its numbers, and refusing where they leave it open.

use super::sample::{Cell, Sample};
use crate::diagnostic::Result;
use crate::table::{DecimalMark, could_be_thousands, is_number};

/// The decimal mark of the `numeric` columns.
pub fn detect_mark(sample: &Sample, numeric: &[usize], names: &[String]) -> Result<DecimalMark> {
    let ambiguous = |cell: Cell, mark: &str| {
        let problem = format!(
            "`{}` in column `{}` could have a decimal {mark} or a thousands separator",
            cell.text, names[cell.column]
        );
        let remedy = format!(
            "set `decimal: {mark}` under `dataset`, or save the numbers without thousands separators"
        );
        let place = sample.table.cell_place(cell.row, cell.column);
        Err(place.error(problem, remedy).into())
    };

    let cells = numeric.iter().flat_map(|&column| sample.filled(column));
    if let Some(mark) = DecimalMark::with_thousands(cells) {
        return Ok(mark);
    }

    for &column in numeric {
        if points_may_separate_thousands(sample, column)
            && let Some(cell) = numbers_with('.', sample, &[column]).next()
        {
            return ambiguous(cell, "point");
        }
    }

    let commas: Vec<Cell> = numbers_with(',', sample, numeric).collect();
    if commas.is_empty() || commas.len() <= numbers_with('.', sample, numeric).count() {
        return Ok(DecimalMark::Point);
    }
    if commas.iter().all(|cell| could_be_thousands(cell.text)) {
        return ambiguous(commas[0], "comma");
    }
    Ok(DecimalMark::Comma)
}

fn numbers_with<'a>(
    mark: char,
    sample: &'a Sample,
    columns: &[usize],
) -> impl Iterator<Item = Cell<'a>> {
    let cells = columns.iter().flat_map(|&column| sample.cells(column));
    cells.filter(move |cell| cell.text.contains(mark) && is_number(cell.text))
}

/// Beside `950`, `1.200` is more likely a larger number than a far smaller one.
fn points_may_separate_thousands(sample: &Sample, column: usize) -> bool {
    // Either one or two digits before the point and three after it, or three digits alone.
    let fits = |cell: &str| match cell.find('.') {
        Some(point) => point < 3 && could_be_thousands(&cell.replace('.', ",")),
        None => (100..1000).contains(&cell.parse().unwrap_or(0)),
    };

    sample.filled(column).all(fits) && sample.filled(column).any(|cell| !cell.contains('.'))
}
