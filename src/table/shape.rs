//! What a table's rows look like, judged on a sample, so as to tell them from the lines around them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use super::Cells;
use super::cell::{is_missing, unit_of};
use super::number::is_number;
use super::split::{BLANKS, Dialect};

/// A sample has this much of a file's start, and at least this many rows.
const SAMPLE_BYTES: usize = 16 << 10;
const SAMPLE_ROWS: usize = 20;
/// More than this after a number is no unit but a word, as in the heading `3 months`.
const LONGEST_UNIT: usize = 3;
/// A cell of this many words is more likely prose than a value.
const SENTENCE_WORDS: usize = 3;

pub fn sample(
    text: &str,
    dialect: Dialect,
    records: impl Iterator<Item = Range<usize>>,
) -> Vec<Cells<'_>> {
    records
        .enumerate()
        .take_while(|(count, record)| *count < SAMPLE_ROWS || record.start < SAMPLE_BYTES)
        .map(|(_, record)| dialect.preview(&text[record]))
        .collect()
}

/// The most frequent of some widths, and of equally frequent ones the greatest.
pub fn commonest(widths: impl Iterator<Item = usize>) -> usize {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    for width in widths {
        *counts.entry(width).or_default() += 1;
    }
    let commonest = counts.into_iter().max_by_key(|&(_, count)| count);
    commonest.map_or(0, |(width, _)| width)
}

pub fn count_numbers(row: &[Cow<str>]) -> usize {
    row.iter().filter(|cell| is_number(cell)).count()
}

pub fn count_filled(row: &[Cow<str>]) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

/// Whether a row has a cell of more words than a column's name commonly has.
pub fn is_wordy(row: &[Cow<str>]) -> bool {
    most_words(row) > SENTENCE_WORDS
}

fn most_words(row: &[Cow<str>]) -> usize {
    let counts = row.iter().map(|cell| cell.split_whitespace().count());
    counts.max().unwrap_or(0)
}

pub struct Shape {
    pub width: usize,
    /// The columns that mostly hold numbers, with or without a unit.
    pub numeric: Vec<usize>,
    dialect: Dialect,
}

impl Shape {
    pub fn of(rows: &[Cells], dialect: Dialect) -> Self {
        // Lines without numbers are taken for prose, unless they are over three quarters of all.
        let mut typical: Vec<&Cells> = rows.iter().filter(|row| count_numbers(row) > 0).collect();
        if typical.len() * 4 < rows.len() {
            typical = rows.iter().collect();
        }

        let width = commonest(typical.iter().map(|row| row.len()));
        let numeric = (0..width).filter(|&column| is_numeric(&typical, column));
        Self {
            width,
            numeric: numeric.collect(),
            dialect,
        }
    }

    pub fn has_numbers(&self) -> bool {
        !self.numeric.is_empty()
    }

    /// Whether a line is like the table's rows, and so neither a remark nor a header above numbers.
    pub fn is_row(&self, line: &Cells) -> bool {
        let mut measured = self.numeric.iter().filter_map(|&column| line.get(column));
        let is_measurement = |cell: &Cow<str>| {
            is_number(cell) || unit_of(cell).is_some_and(|unit| unit.len() <= LONGEST_UNIT)
        };
        !self.is_remark(line) && (!self.has_numbers() || measured.any(is_measurement))
    }

    /// Whether a line has a number wherever the rows do, and more cells than a remark with a year.
    pub fn could_be_row(&self, line: &Cells) -> bool {
        self.fills_numeric_columns(line) && count_filled(line) > 2
    }

    fn fills_numeric_columns(&self, line: &Cells) -> bool {
        let is_filled = |&column: &usize| line.get(column).is_some_and(|cell| is_number(cell));
        self.numeric.iter().all(is_filled)
    }

    /// Whether a line under the table is a note. In doubt it is a row, since one must not vanish.
    pub fn is_note_below(&self, line: &Cells) -> bool {
        let is_short_row = count_filled(line) == 2 && most_words(line) < SENTENCE_WORDS;
        let is_row = match self.has_numbers() {
            true => is_short_row && self.fills_numeric_columns(line),
            false => self.dialect.separator != BLANKS && self.could_be_row(line),
        };
        self.is_remark(line) && !is_row
    }

    /// Whether a line is a title or a note.
    pub fn is_remark(&self, line: &Cells) -> bool {
        if line.first().is_some_and(|cell| is_number(cell)) {
            return false;
        }

        let numbers = count_numbers(line);
        let filled = count_filled(line);
        // A row may stop short of a column of notes, or be the only one to fill it.
        if self.has_numbers() && self.could_be_row(line) {
            return false;
        }
        let is_sentence = most_words(line) >= SENTENCE_WORDS
            || (self.dialect.separator == BLANKS && filled > SENTENCE_WORDS);
        // A remark may well have one number, such as a year.
        let lacks_numbers = self.has_numbers() && numbers < 2;

        match line.len().cmp(&self.width) {
            std::cmp::Ordering::Less => filled == 1 || is_sentence || lacks_numbers,
            std::cmp::Ordering::Equal => is_sentence && lacks_numbers && numbers == 0,
            std::cmp::Ordering::Greater => is_sentence && lacks_numbers,
        }
    }
}

fn is_numeric(rows: &[&Cells], column: usize) -> bool {
    let cells = rows.iter().filter_map(|row| row.get(column));
    let filled = cells.filter(|cell| !is_missing(cell));
    let measurements = filled
        .clone()
        .filter(|cell| is_number(cell) || unit_of(cell).is_some());
    2 * measurements.count() > filled.count()
}
