//! Refusing tables that can be read, but would be misread: totals, repeated headers, misspellings.

use foldhash::HashMap;

use super::roles::{Kind, Roles};
use super::rows::Rows;
use super::vocabulary::Vocabulary;
use crate::diagnostic::{Error, Result};
use crate::names;
use crate::table::Table;

/// A row that says `Total` needs this many above it to be their total.
const FEWEST_ROWS_ABOVE_TOTAL: usize = 2;
/// With fewer rows above it, or in a single column, a row is their sum by chance.
const FEWEST_ROWS_SUMMED: usize = 4;
/// How far a spreadsheet's sum may be from ours, as a share of it.
const SUM_TOLERANCE: f64 = 1e-9;

/// Refuses a last row that sums up the others.
pub fn totals_row(table: &Table, rows: &Rows) -> Result<()> {
    let Some((&last, above)) = rows.table_rows.split_last() else {
        return Ok(());
    };
    if !table.is_file() || above.len() < FEWEST_ROWS_ABOVE_TOTAL {
        return Ok(());
    }

    let last = last as usize;
    let is_headed_as_totals =
        table.is_headed_as_totals(last, above.iter().map(|&row| row as usize));

    let features = rows.features.numeric_columns();
    let numeric: Vec<_> = features.chain(rows.response.numeric_columns()).collect();
    let adds_up = above.len() >= FEWEST_ROWS_SUMMED
        && numeric.len() > 1
        && numeric
            .into_iter()
            .all(|column| is_sum(column, above.len()));

    if is_headed_as_totals || adds_up {
        return Err(table.totals(last).into());
    }
    Ok(())
}

/// Whether a column's value in `row` is the sum of those above it, and larger than each.
fn is_sum(column: impl Iterator<Item = f64> + Clone, row: usize) -> bool {
    let above = || column.clone().take(row);
    let total = column.clone().nth(row).expect("the row was kept");
    let sum: f64 = above().sum();

    (total - sum).abs() <= SUM_TOLERANCE * sum.abs()
        && above().all(|value| value.abs() < total.abs())
}

/// Refuses a header among rows of text, where no number gives it away.
pub fn repeated_header(table: &Table, roles: &Roles, rows: &Rows) -> Result<()> {
    let heading = &roles.names[roles.response().index];
    let mut labels = rows.labels().into_iter().flat_map(|labels| &labels.words);

    match labels.find(|label| label.spelling == *heading) {
        Some(label) if table.is_header_again(label.first_row) => {
            Err(table.repeated_header(label.first_row).into())
        }
        _ => Ok(()),
    }
}

/// Refuses text features that spell one value in two ways.
pub fn feature_spellings(table: &Table, roles: &Roles, rows: &Rows) -> Result<()> {
    let mut errors = Error::default();
    for (column, vocabulary) in roles.features.iter().zip(&rows.features.vocabularies) {
        if let (Kind::Text, Some(vocabulary)) = (column.kind, vocabulary) {
            let name = &roles.names[column.index];
            let remedy = format!("set `text: [{name}]` under `dataset`");
            errors.keep(spellings(table, column.index, name, vocabulary, &remedy));
        }
    }
    errors.check()
}

/// Refuses a column's words that have the same [`bare_form`].
pub fn spellings(
    table: &Table,
    column: usize,
    name: &str,
    vocabulary: &Vocabulary,
    if_different: &str,
) -> Result<()> {
    let mut errors = Error::default();
    let mut first_spellings: HashMap<String, &str> = HashMap::default();

    for word in &vocabulary.words {
        let spelling = word.spelling.as_str();
        let first = first_spellings.entry(bare_form(spelling));
        let first = *first.or_insert(spelling);
        if first == spelling || errors.is_full() {
            continue;
        }

        let problem =
            format!("`{spelling}` in column `{name}` looks like another spelling of `{first}`");
        let remedy = format!("spell them alike, or {if_different} if they really differ");
        let place = table.cell_place(word.first_row, column);
        errors.push(place.error(problem, remedy));
    }
    errors.check()
}

/// A word without what a typo may change: letter case, a full stop, or the `.0` of `1.0`.
pub fn bare_form(word: &str) -> String {
    let folded = names::fold(word);
    let bare = folded.strip_suffix(".0").or(folded.strip_suffix('.'));
    bare.unwrap_or(&folded).to_owned()
}
