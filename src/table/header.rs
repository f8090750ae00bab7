//! Whether the first line of a table names its columns, where it could pass for a row.

use std::borrow::Cow;

use super::Cells;
use super::cell::is_missing;
use super::number::is_number;
use super::shape::Shape;

/// What Orange and similar programs write under the header to give each column's type.
const TYPE_NAMES: [&str; 12] = [
    "c",
    "d",
    "s",
    "t",
    "continuous",
    "discrete",
    "string",
    "time",
    "numeric",
    "nominal",
    "categorical",
    "text",
];
/// With fewer rows than this, a value that stands only once says nothing.
const FEWEST_ROWS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Header,
    Row,
    Doubtful,
}

/// A line, and a sample of the rows below it.
pub struct FirstLine<'a> {
    pub cells: &'a Cells<'a>,
    pub below: &'a [Cells<'a>],
}

impl FirstLine<'_> {
    pub fn judge(&self, shape: &Shape) -> Verdict {
        if !shape.has_numbers() {
            return self.judge_above_text();
        }

        let last = shape.width - 1;
        let is_from_pandas = self.counts_from_zero(last);
        // A real row would hardly have the values 0, 1 and 2 and also a class that no other row has.
        let surely_from_pandas = is_from_pandas && last >= 3 && !self.recurs_below(last);
        if surely_from_pandas || self.has_words_above_numbers(shape) {
            return Verdict::Header;
        }

        let is_text = |column: &usize| !shape.numeric.contains(column);
        if self.is_unlike_its_column(last) && (is_from_pandas || is_text(&last)) {
            return Verdict::Doubtful;
        }

        // Columns are also named by years, or by their positions.
        let mut text_columns = (0..shape.width).filter(is_text);
        let could_be_names = (self.numbers_count_up() || (is_from_pandas && last >= 2))
            && !text_columns.clone().any(|column| self.recurs_below(column));
        let is_unlike_rows = text_columns.any(|column| self.is_unlike_its_column(column))
            || shape
                .numeric
                .iter()
                .any(|&column| self.is_only_whole_number(column))
            || (shape.width >= 3 && self.counts_from_zero(shape.width));
        if could_be_names && is_unlike_rows {
            Verdict::Doubtful
        } else {
            Verdict::Row
        }
    }

    /// In a table of text, the header is the line that shares no value with the rows.
    fn judge_above_text(&self) -> Verdict {
        // A whole copy of the line may be the header again, as where two files were joined.
        let others: Vec<&Cells> = self.below.iter().filter(|row| *row != self.cells).collect();
        let shares_a_value = |row: &&Cells| row.iter().zip(self.cells).any(|(a, b)| a == b);

        let has_only_copies = others.is_empty() && !self.below.is_empty();
        if has_only_copies || others.iter().any(shares_a_value) {
            Verdict::Row
        } else {
            Verdict::Header
        }
    }

    /// Whether the line gives each column's type, in words that are no values of those columns.
    pub fn gives_types(&self) -> bool {
        let is_type = |column: usize| {
            let name = self.cells[column].to_lowercase();
            TYPE_NAMES.contains(&name.as_str()) && !self.recurs_below(column)
        };
        self.cells.len() > 1 && (0..self.cells.len()).all(is_type)
    }

    fn has_words_above_numbers(&self, shape: &Shape) -> bool {
        let cells = shape
            .numeric
            .iter()
            .filter_map(|&column| self.cells.get(column));
        let words = cells.filter(|cell| !is_number(cell) && !is_missing(cell));
        2 * words.count() > shape.numeric.len()
    }

    /// Whether the first `columns` cells are 0, 1, 2, …, as pandas heads columns that have no name.
    /// It leaves its index's heading empty.
    fn counts_from_zero(&self, columns: usize) -> bool {
        let index_columns = usize::from(self.cells.first().is_some_and(|cell| cell.is_empty()));
        let names = self.cells.iter().take(columns).skip(index_columns);
        names
            .enumerate()
            .all(|(number, name)| *name == number.to_string())
    }

    /// Whether the line's numbers are whole, several, and each one more than the last.
    fn numbers_count_up(&self) -> bool {
        let numbers = self.cells.iter().filter(|cell| is_number(cell));
        let whole: Option<Vec<u32>> = numbers.map(|cell| cell.parse().ok()).collect();
        whole.is_some_and(|whole| {
            whole.len() > 1
                && whole
                    .windows(2)
                    .all(|pair| pair[1].checked_sub(pair[0]) == Some(1))
        })
    }

    fn values_below(&self, column: usize) -> impl Iterator<Item = &Cow<'_, str>> + Clone {
        self.below.iter().filter_map(move |row| row.get(column))
    }

    fn recurs_below(&self, column: usize) -> bool {
        let cell = self.cells.get(column);
        self.values_below(column).any(|value| Some(value) == cell)
    }

    /// Whether a column repeats its values, as one of classes does, but not this line's.
    fn is_unlike_its_column(&self, column: usize) -> bool {
        let mut values = self.values_below(column);
        let is_repeated = |value| {
            self.values_below(column)
                .filter(|other| *other == value)
                .count()
                > 1
        };
        let others_repeat = match self.below.len() {
            ..FEWEST_ROWS => false,
            FEWEST_ROWS => values.all(is_repeated),
            _ => values.next().is_some_and(is_repeated),
        };
        others_repeat && !self.recurs_below(column)
    }

    /// Whether every row has decimals in a column where this line has none.
    fn is_only_whole_number(&self, column: usize) -> bool {
        let has_decimals = |cell: &Cow<str>| cell.contains(['.', ',']);
        self.below.len() >= FEWEST_ROWS
            && !self.cells.get(column).is_some_and(has_decimals)
            && self.values_below(column).all(has_decimals)
    }
}
