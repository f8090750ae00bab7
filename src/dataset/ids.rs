//! Finding the columns that name or number the rows, and so are no features.

use foldhash::HashSet;

use super::headings::{is_id_name, is_one_of};
use super::sample::Sample;

/// Fewer whole numbers than this are all different by chance.
const FEWEST_DISTINCT: usize = 10;
/// Fewer rows than this count upwards by chance, as the first feature of a small example may.
pub(super) const FEWEST_COUNTED: usize = 5;
/// Up to this many rows, a measurement may well take each small number once.
pub(super) const FEWEST_SHUFFLED: usize = 21;

/// Those of the `candidates` that identify rows, the likeliest first.
/// `unassigned` are all the columns that would otherwise be features.
pub fn find(sample: &Sample, candidates: &[usize], unassigned: &[usize]) -> Vec<usize> {
    let (mut ids, others): (Vec<usize>, Vec<usize>) = candidates
        .iter()
        .partition(|&&column| is_headed_as_id(sample, column, unassigned[0]));

    let unique: Vec<usize> = others
        .into_iter()
        .filter(|&column| is_unique_text(sample, column))
        .collect();

    // Text with no value twice stays a feature if there would be no other.
    if ids.len() + unique.len() < unassigned.len() {
        ids.extend(unique);
    }
    ids
}

fn is_headed_as_id(sample: &Sample, column: usize, first_unassigned: usize) -> bool {
    let Some(header) = &sample.table.header else {
        return column == 0 && sample.table.len() >= FEWEST_COUNTED && counts_rows(sample, column);
    };

    let heading = &header[column];
    if heading.is_empty() {
        return column == first_unassigned || counts_rows(sample, column);
    }

    is_id_name(heading)
        || (is_one_of(heading, &["index", "row"]) && has_distinct_numbers(sample, column))
        || (is_one_of(heading, &["index", "row", "n", "number"]) && counts_rows(sample, column))
}

/// Whether a column numbers the rows, in their order or in another.
pub fn holds_row_numbers(sample: &Sample, column: usize) -> bool {
    sample.table.len() >= FEWEST_DISTINCT
        && (counts_rows(sample, column) || is_shuffled_count(sample, column))
}

/// Whether a column counts the rows from 0 or from 1.
fn counts_rows(sample: &Sample, column: usize) -> bool {
    let counts_from = |first: usize| {
        let mut cells = sample.cells(column);
        cells.all(|cell| cell.text.parse() == Ok(cell.row + first))
    };
    counts_from(0) || counts_from(1)
}

fn is_shuffled_count(sample: &Sample, column: usize) -> bool {
    let rows = sample.table.len();
    let is_row_number = |cell: &str| cell.parse().is_ok_and(|number: usize| number <= rows);

    rows >= FEWEST_SHUFFLED
        && has_distinct_numbers(sample, column)
        && sample.filled(column).all(is_row_number)
        && never_repeats(sample, column)
}

fn has_distinct_numbers(sample: &Sample, column: usize) -> bool {
    let is_whole = |cell: &str| cell.parse::<usize>().is_ok();

    sample.len() >= FEWEST_DISTINCT
        && sample.filled(column).all(is_whole)
        && sample.distinct(column) == sample.len()
}

pub fn is_unique_text(sample: &Sample, column: usize) -> bool {
    sample.len() > 1
        && !sample.is_numeric(column)
        && sample.distinct(column) == sample.filled(column).count()
        && never_repeats(sample, column)
}

/// Looks at the whole table: a sample of a wide one is small, and often has no value twice by chance.
fn never_repeats(sample: &Sample, column: usize) -> bool {
    let table = sample.table;
    let mut seen = HashSet::default();
    (0..table.len()).all(|row| seen.insert(table.row(row).swap_remove(column)))
}
