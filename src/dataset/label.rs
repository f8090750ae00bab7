//! Refusing a label column that holds something other than classes.

use super::headings::{is_label_name, is_remark_name};
use super::measurement::Numbers;
use super::roles::Roles;
use super::rows::Rows;
use super::sample::Sample;
use super::{ReadOptions, Survey, headings, ids, likely_labels};
use crate::diagnostic::Result;
use crate::table::Table;

/// Up to this many rows, each may well be a class of its own.
const MOST_SINGLE_CLASSES: usize = 20;

/// Refuses to take the last column by default where it holds remarks or names, or where
/// it holds numbers and another is headed as the label.
pub fn check_last_column(sample: &Sample, names: &[String], last: usize) -> Result<()> {
    let table = sample.table;
    if is_label_name(&names[last]) {
        return Ok(());
    }

    let holds_names = table.len() > MOST_SINGLE_CLASSES && ids::is_unique_text(sample, last);
    if !holds_names && !has_better_column(sample, names, last) {
        return Ok(());
    }

    let name = &names[last];
    let problem = format!(
        "the last column, `{name}`, looks like a measurement, an id or a remark rather than a class"
    );
    let remedy = name_the_label(table, names, last);
    Err(table.top_place.find(name).error(problem, remedy).into())
}

/// Whether the last column is doubtful, and another one could take its place.
fn has_better_column(sample: &Sample, names: &[String], last: usize) -> bool {
    let table = sample.table;
    let is_remark = is_remark_name(&names[last]);
    let is_constant = table.is_file() && sample.distinct(last) == 1;
    let is_outranked = sample.is_numeric(last) && names.iter().any(|name| is_label_name(name));

    // Most tables return here, which saves surveying them.
    if !(is_remark || is_constant || is_outranked) {
        return false;
    }

    let is_better = |column: usize| {
        is_remark
            || (is_constant && !sample.is_numeric(column))
            || (is_outranked && is_label_name(&names[column]))
    };
    other_labels(table, last).any(is_better)
}

/// Refuses a label column of measurements, named or not: each value would be a class, and vote.
pub fn check_not_measured(
    table: &Table,
    roles: &Roles,
    rows: &Rows,
    options: &ReadOptions,
) -> Result<()> {
    let column = roles.response().index;
    let name = &roles.names[column];
    let count = rows.table_rows.len();
    let labels = rows.labels();
    let Some(profile) = labels.and_then(|labels| Numbers::among(labels.spellings(), count)) else {
        return Ok(());
    };

    let is_declared = table.declared_text.contains(&column);
    let is_meant = options.label.is_some() || table.header.is_some();
    if is_declared || !profile.is_measurement(is_meant && is_label_name(name)) {
        return Ok(());
    }

    let problem = format!(
        "column `{}` looks like a measurement rather than a class: it has {} different numbers in {count} rows",
        headings::reference(table, &roles.names, column),
        profile.distinct()
    );
    let remedy = format!(
        "to predict these numbers, write `target: {}` under `dataset`, and no `label`; otherwise {}; if these numbers are the classes, list them under `classes`",
        headings::reference(table, &roles.names, column),
        name_the_label(table, &roles.names, column)
    );
    let place = match &options.label {
        Some(named) => named.place.clone(),
        None => table.top_place.find(name),
    };
    Err(place.error(problem, remedy).into())
}

/// The remedy for a label column that was `refused`.
fn name_the_label(table: &Table, names: &[String], refused: usize) -> String {
    let remedy = "say under `dataset` which column holds the classes";
    match other_labels(table, refused).next() {
        Some(likely) => format!(
            "{remedy}, such as `label: {}`",
            headings::reference(table, names, likely)
        ),
        None => remedy.to_owned(),
    }
}

fn other_labels(table: &Table, refused: usize) -> impl Iterator<Item = usize> {
    let likely = likely_labels(&Survey::of_sample(table));
    likely.into_iter().filter(move |&column| column != refused)
}
