//! Finding what separates a file's cells.

use std::borrow::Cow;
use std::ops::Range;

use super::shape::{commonest, count_numbers, sample};
use super::split::{BLANKS, Dialect, END_OF_FILE, PREVIEW_BYTES, Unclosed};
use super::{Cells, Header};

/// In order of preference. A comma comes late because it may be a decimal mark.
const SEPARATORS: [u8; 5] = [b'\t', b';', b',', b'|', BLANKS];
const COMMAS: Dialect = Dialect::with(b',');
/// What a row of the usual width scores. One of numbers alone scores twice this.
const ROW_SCORE: usize = 100;

/// The separator that Excel's first line `sep=;` names.
pub fn declared(text: &str) -> Option<Dialect> {
    let line = text.trim_start_matches('"').as_bytes();
    let (key, value) = line.split_at_checked("sep=".len())?;
    match value {
        [separator, b'"' | b'\r' | b'\n', ..]
            if key.eq_ignore_ascii_case(b"sep=") && separator.is_ascii() =>
        {
            Some(Dialect::with(*separator))
        }
        _ => None,
    }
}

/// The separator that makes the best table of a text.
pub fn choose(text: &str, header: Header) -> Dialect {
    let start = &text.as_bytes()[..text.len().min(PREVIEW_BYTES)];
    let occurs = |&separator: &u8| {
        start.contains(&separator) || (separator == BLANKS && start.contains(&b'\t'))
    };
    let present: Vec<Dialect> = SEPARATORS
        .into_iter()
        .filter(occurs)
        .map(Dialect::with)
        .collect();
    if present == [COMMAS] {
        return COMMAS;
    }

    let mut best = COMMAS;
    let mut best_score = 0;
    for dialect in present {
        let records = filled_records(text, 0, dialect).map_while(Result::ok);
        let rows = sample(text, dialect, records);
        let score = match header {
            Header::RecognisedBy(is_heading) => score_headings(&rows, dialect, is_heading),
            _ => score_rows(&rows, dialect),
        };
        if score > best_score {
            best = dialect;
            best_score = score;
        }
    }
    best
}

/// The records that hold more than separators, or than the rules and fences of Markdown.
pub fn filled_records(
    text: &str,
    start: usize,
    dialect: Dialect,
) -> impl Iterator<Item = Result<Range<usize>, Unclosed>> {
    let is_blank = move |c: char| {
        c.is_whitespace()
            || c == char::from(dialect.separator)
            || matches!(c, '"' | '`' | END_OF_FILE)
            || (dialect.separator == b'|' && matches!(c, '-' | ':'))
    };
    dialect
        .records(text, start)
        .filter(move |record| match record {
            Ok(record) => !text[record.clone()].chars().all(is_blank),
            Err(_) => true,
        })
}

/// The most headings that one row yields, and then the most cells.
fn score_headings(rows: &[Cells], dialect: Dialect, is_heading: &dyn Fn(&str) -> bool) -> usize {
    // Headings have blanks within them, so blanks cannot separate them.
    if dialect.separator == BLANKS {
        return 0;
    }
    // The number of cells only breaks ties.
    let score = |row: &Cells| match row.iter().filter(|cell| is_heading(cell)).count() {
        0 => 0,
        headings => headings * ROW_SCORE + row.len().min(ROW_SCORE - 1),
    };
    rows.iter().map(score).max().unwrap_or(0)
}

/// The more rows have equally many cells, and the more of those are numbers, the better.
fn score_rows(rows: &[Cells], dialect: Dialect) -> usize {
    let width = commonest(rows.iter().map(Vec::len).filter(|&width| width > 1));
    let even_rows = rows.iter().filter(|row| row.len() == width);
    let score = even_rows.map(|row| score_row(row, dialect)).sum();

    // A single column of numbers is no table with a separator that only its heading has.
    let is_lone_number = |row: &&Cells| row.len() == 1 && count_numbers(row) == 1;
    let single_column_score = ROW_SCORE * rows.iter().filter(is_lone_number).count();
    if single_column_score > score {
        0
    } else {
        score
    }
}

fn score_row(row: &Cells, dialect: Dialect) -> usize {
    let holds_a_separator = |cell: &Cow<str>| match dialect.separator {
        BLANKS => cell.ends_with([',', ';']),
        b',' => cell.contains([';', '\t']),
        _ => false,
    };
    if row.iter().any(holds_a_separator) {
        return ROW_SCORE / 2;
    }
    ROW_SCORE + ROW_SCORE * count_numbers(row) / row.len().max(1)
}
