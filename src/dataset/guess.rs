//! Guessing which column is to be predicted: for a proposal or a hint, never for a default.

use std::cmp::Reverse;

use super::headings::{has_word, is_label_name, is_one_of, is_remark_name, is_time_name};
use super::{Summary, Survey};
use crate::limits;

/// Words for what became of a row. They outrank `class`, which may be a passenger's.
const OUTCOMES: [&str; 18] = [
    "admit",
    "admitted",
    "approved",
    "attrition",
    "churn",
    "default",
    "diagnosis",
    "died",
    "exited",
    "fraud",
    "label",
    "outcome",
    "passed",
    "play",
    "purchased",
    "survival",
    "survived",
    "target",
];
/// Words that head the label of many tables, and a feature of some.
const GROUPINGS: [&str; 8] = [
    "y",
    "type",
    "kind",
    "group",
    "status",
    "grade",
    "response",
    "treatment",
];
/// Headings of columns that have few values, and are seldom what a table is about.
const CIRCUMSTANCES: [&str; 8] = [
    "sex", "gender", "age", "month", "day", "time", "block", "subject",
];

/// What each sign adds to a column's score. A telling heading outweighs all the other signs.
const OUTCOME_HEADING: i32 = 12;
const LABEL_HEADING: i32 = 10;
const GROUPING_HEADING: i32 = 3;
const CIRCUMSTANCE_HEADING: i32 = -3;
const LAST_COLUMN: i32 = 3;
const FIRST_COLUMN: i32 = 2;
const TEXT: i32 = 2;
const TWO_VALUES: i32 = 1;
const NEARLY_CONSTANT: i32 = -2;
const SMALL_CLASSES: i32 = -3;
const MANY_NUMBERS: i32 = -4;

/// More classes than this are unusual: as numbers, they are more likely a count.
const USUAL_CLASSES: usize = 12;
/// A column is nearly constant if one value has more than this share of its rows.
const COMMONEST_SHARE: f64 = 0.9;
/// Classes are small if they have fewer rows than this on average.
const FEWEST_CLASS_ROWS: usize = 3;

/// The columns that could hold the classes, the likeliest first.
pub fn likely_labels(survey: &Survey) -> Vec<usize> {
    let columns = 0..survey.table.width;
    let mut possible: Vec<usize> = columns.filter(|&at| could_be_label(survey, at)).collect();

    // Among equals, the first or last column is likelier, then fewer classes, then a later column.
    possible.sort_by_cached_key(|&column| {
        let distinct = survey.columns[column].distinct();
        let position = position_score(survey, column);
        Reverse((score(survey, column), position, Reverse(distinct), column))
    });
    possible
}

/// The last column, if it is a measurement and no other column is plainly the label.
pub fn likely_target(survey: &Survey) -> Option<usize> {
    let last = survey
        .columns
        .iter()
        .rposition(|summary| summary.filled > 0)?;
    let summary = &survey.columns[last];
    let is_measured = survey.holds_measurements(last) || is_count(summary);
    let is_id = summary.holds_row_numbers() && summary.filled > USUAL_CLASSES;
    if !summary.is_numeric || !is_measured || is_id || has_other_purpose(survey, last) {
        return None;
    }

    // Files without a header have their classes first, if not last.
    let is_plain_label = |&column: &usize| match survey.table.header {
        Some(_) => heading_score(&survey.names[column]) >= LABEL_HEADING,
        None => position_score(survey, column) > 0,
    };
    let is_headed_as_label = survey.table.header.is_some() && is_plain_label(&last);
    let labels = likely_labels(survey);
    let is_outranked =
        labels.first() == Some(&last) || (!is_headed_as_label && labels.iter().any(is_plain_label));
    (!is_outranked).then_some(last)
}

fn has_other_purpose(survey: &Survey, column: usize) -> bool {
    let name = &survey.names[column];
    survey.is_headed_as_id(column) || is_remark_name(name) || is_time_name(name)
}

fn is_count(summary: &Summary) -> bool {
    summary.is_numeric && summary.distinct() > USUAL_CLASSES && !summary.holds_class_codes()
}

fn could_be_label(survey: &Survey, column: usize) -> bool {
    let name = &survey.names[column];
    let summary = &survey.columns[column];
    let is_headed_as_label = is_label_name(name);

    let seldom_repeats = summary.never_repeats()
        || (summary.distinct() > USUAL_CLASSES && 2 * summary.distinct() > summary.filled);

    (2..=limits::CLASSES).contains(&summary.distinct())
        && summary.filled >= summary.missing_rows.len()
        && (is_headed_as_label
            || !(seldom_repeats || is_count(summary) || has_other_purpose(survey, column)))
        && !summary.has_long_text
        && !survey.holds_measurements(column)
}

fn score(survey: &Survey, column: usize) -> i32 {
    heading_score(&survey.names[column])
        + position_score(survey, column)
        + content_score(&survey.columns[column])
}

fn heading_score(name: &str) -> i32 {
    if has_word(name, &OUTCOMES) {
        OUTCOME_HEADING
    } else if is_label_name(name) {
        LABEL_HEADING
    } else if has_word(name, &GROUPINGS) {
        GROUPING_HEADING
    } else if is_one_of(name, &CIRCUMSTANCES) {
        CIRCUMSTANCE_HEADING
    } else {
        0
    }
}

/// Ids before the first column do not count.
fn position_score(survey: &Survey, column: usize) -> i32 {
    let is_id = |at: usize| {
        let summary = &survey.columns[at];
        survey.is_headed_as_id(at) || summary.holds_row_numbers() || summary.holds_row_names()
    };

    if column + 1 == survey.table.width {
        LAST_COLUMN
    } else if (0..column).all(is_id) {
        FIRST_COLUMN
    } else {
        0
    }
}

fn content_score(summary: &Summary) -> i32 {
    let commonest_share = summary.largest_count() as f64 / summary.filled as f64;
    let mut score = 0;

    if !summary.is_numeric {
        score += TEXT;
    }
    if summary.distinct() == 2 {
        score += TWO_VALUES;
    }
    if summary.is_numeric && summary.distinct() > USUAL_CLASSES {
        score += MANY_NUMBERS;
    }
    if commonest_share > COMMONEST_SHARE {
        score += NEARLY_CONSTANT;
    }
    if summary.filled < FEWEST_CLASS_ROWS * summary.distinct() {
        score += SMALL_CLASSES;
    }
    score
}
