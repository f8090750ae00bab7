//! Guards against tables that read without a hitch and still mean something else.

use foldhash::HashMap;

use super::roles::{Kind, Roles};
use super::rows::{Rows, Words};
use crate::diagnostic::{Error, Result};
use crate::names;
use crate::table::Table;

/// Refuses a last row that sums up the others.
pub fn totals_row(table: &Table, roles: &Roles, rows: &Rows) -> Result<()> {
    let (width, last) = (roles.features.len(), rows.numbers.len() - 1);
    let row = rows.numbers[last] as usize;

    let says_so =
        table.is_headed_as_totals(row, rows.numbers[..last].iter().map(|&row| row as usize));

    let is_sum = |feature: usize| {
        let column = || rows.values[feature..].iter().step_by(width);
        let (total, sum) = (
            rows.values[last * width + feature],
            column().take(last).sum::<f64>(),
        );
        (total - sum).abs() <= 1e-9 * sum.abs()
            && column().take(last).all(|value| value.abs() < total.abs())
    };
    let numeric: Vec<usize> = (0..width)
        .filter(|&feature| roles.kinds[feature] == Kind::Number)
        .collect();
    let adds_up = last > 3 && numeric.len() > 1 && numeric.into_iter().all(is_sum);
    if table.is_file() && last > 1 && (says_so || adds_up) {
        return Err(table.totals(row).into());
    }
    Ok(())
}

/// Refuses text features that spell one value in two ways, and a header repeated among the rows.
pub fn spellings(table: &Table, roles: &Roles, rows: &Rows) -> Result<()> {
    let mut errors = Error::default();
    for ((&column, words), kind) in roles.features.iter().zip(&rows.words).zip(&roles.kinds) {
        if let (Some(words), Kind::Text) = (words, kind) {
            errors.keep(one_spelling(
                table,
                roles,
                column,
                words,
                &format!("set `text: [{}]` under `dataset`", roles.names[column]),
            ));
        }
    }
    let label = roles.label.map(|column| &roles.names[column]);
    let suspects = rows
        .label_words
        .spellings
        .iter()
        .zip(&rows.label_words.first_rows)
        .filter(|(word, _)| Some(*word) == label);
    for (_, &row) in suspects.filter(|(_, row)| table.is_header_again(**row)) {
        errors.push(table.repeated_header(row));
    }
    errors.check()
}

/// Refuses words that differ only in letter case, in a full stop, or as `1` does from `1.0`.
pub fn one_spelling(
    table: &Table,
    roles: &Roles,
    column: usize,
    words: &Words,
    if_different: &str,
) -> Result<()> {
    let (mut seen, mut errors): (HashMap<String, &String>, _) =
        (HashMap::default(), Error::default());
    for (word, &row) in words.spellings.iter().zip(&words.first_rows) {
        let folded = names::fold(word);
        let bare = folded
            .strip_suffix(".0")
            .or(folded.strip_suffix('.'))
            .unwrap_or(&folded);
        let first = *seen.entry(bare.to_owned()).or_insert(word);
        if first != word && !errors.is_full() {
            let problem = format!(
                "`{word}` in column `{}` looks like another spelling of `{first}`",
                roles.names[column]
            );
            errors.push(table.cell_place(row, column).error(
                problem,
                format!("spell them alike, or {if_different} if they really differ"),
            ));
        }
    }
    errors.check()
}
