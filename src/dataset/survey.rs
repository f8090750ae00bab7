//! Counting what each column holds, to choose roles for a table that has none yet.

use foldhash::HashMap;

use super::cells::is_too_long;
use super::checks::bare_form;
use super::ids::{FEWEST_COUNTED, FEWEST_SHUFFLED};
use super::measurement::Numbers;
use super::sample::Sample;
use super::{decimal, headings, roles};
use crate::diagnostic::{Result, Spanned};
use crate::knn::spread_out;
use crate::limits;
use crate::table::{Table, is_missing};

/// Once a column has more different values than there can be classes, the rest tell nothing new.
const COUNTED_VALUES: usize = limits::CLASSES + 1;
/// Rows that are enough to name a likely label in a message.
const SAMPLED_ROWS: usize = 2000;

pub struct Survey<'a> {
    pub table: &'a Table,
    pub names: Vec<String>,
    pub columns: Vec<Summary>,
    sample: Sample<'a>,
}

/// What one column holds.
#[derive(Default)]
pub struct Summary {
    /// Whether it would be read as numbers.
    pub is_numeric: bool,
    /// How many of its cells are not missing values.
    pub filled: usize,
    pub missing_rows: Vec<usize>,
    pub has_long_text: bool,
    /// How many rows have each value, for the first [`COUNTED_VALUES`] values.
    counts: HashMap<String, usize>,
    /// The least and greatest of its cells that are whole numbers, and how many those are.
    least: Option<u64>,
    greatest: Option<u64>,
    whole_count: usize,
}

/// Why a column of numbers cannot be read as it stands.
#[derive(Clone)]
pub enum Obstacle {
    /// Its point or comma could separate decimals or thousands.
    AmbiguousDecimalMark,
    /// The first cell that is no number, or none within the limits.
    Cell(String),
}

impl<'a> Survey<'a> {
    pub fn of(table: &'a Table) -> Result<Self> {
        roles::check_size(table)?;
        Ok(Self::of_rows(table, 0..table.len()))
    }

    pub(super) fn of_sample(table: &'a Table) -> Self {
        Self::of_rows(table, spread_out(table.len(), SAMPLED_ROWS))
    }

    fn of_rows(table: &'a Table, rows: impl IntoIterator<Item = usize>) -> Self {
        let sample = Sample::of(table);
        let empty = |column: usize| Summary {
            is_numeric: sample.is_numeric(column),
            ..Summary::default()
        };

        let mut columns: Vec<Summary> = (0..table.width).map(empty).collect();
        for row in rows {
            for (summary, cell) in columns.iter_mut().zip(table.row(row)) {
                summary.add(row, &cell);
            }
        }

        Self {
            table,
            names: headings::column_names(table),
            columns,
            sample,
        }
    }

    /// The column that a user names.
    pub fn find(&self, named: &Spanned) -> Result<usize> {
        roles::find_column(&self.names, named)
    }

    /// What an experiment calls a column.
    pub fn reference(&self, column: usize) -> String {
        headings::reference(self.table, &self.names, column)
    }

    /// Whether a column's heading, or its lack of one among others, marks it as an id.
    pub fn is_headed_as_id(&self, column: usize) -> bool {
        let header = self.table.header.as_deref();
        header.is_some_and(|header| match header[column].as_str() {
            "" => column == 0,
            heading => headings::is_id_name(heading),
        })
    }

    /// Whether a column would be refused as the label, for holding measurements.
    pub fn holds_measurements(&self, column: usize) -> bool {
        let summary = &self.columns[column];
        let is_headed_as_label = headings::is_label_name(&self.names[column]);
        let numbers = Numbers::among(summary.values(), summary.filled);

        !self.table.declared_text.contains(&column)
            && numbers.is_some_and(|numbers| numbers.is_measurement(is_headed_as_label))
    }

    /// For each column, what keeps it from being read if it is among the numeric `features`.
    pub fn obstacles(&self, features: &[usize]) -> Vec<Option<Obstacle>> {
        let mark_of = |columns: &[usize]| decimal::detect_mark(&self.sample, columns, &self.names);
        let mut obstacles = vec![None; self.table.width];
        let mut numeric = features.to_vec();
        numeric.retain(|&column| self.columns[column].is_numeric);

        if mark_of(&numeric).is_err() {
            for column in numeric.extract_if(.., |column| mark_of(&[*column]).is_err()) {
                obstacles[column] = Some(Obstacle::AmbiguousDecimalMark);
            }
        }

        let decimal_mark = mark_of(&numeric).unwrap_or_default();
        for row in 0..self.table.len() {
            let cells = self.table.row(row);
            let is_unreadable =
                |cell: &str| decimal_mark.parse_within_limits(cell).is_err() && !is_missing(cell);
            for column in numeric.extract_if(.., |column| is_unreadable(&cells[*column])) {
                obstacles[column] = Some(Obstacle::Cell(cells[column].to_string()));
            }
        }
        obstacles
    }

    /// Whether the values of two columns correspond one to one.
    pub fn correspond(&self, one: usize, other: usize) -> bool {
        if self.columns[one].distinct() != self.columns[other].distinct() {
            return false;
        }

        let mut partners = HashMap::default();
        let rows = (0..self.table.len()).map(|row| self.table.row(row));
        rows.filter(|cells| !is_missing(&cells[one]) && !is_missing(&cells[other]))
            .all(|cells| {
                let partner = partners.entry(cells[one].clone());
                *partner.or_insert(cells[other].clone()) == cells[other]
            })
    }
}

impl Summary {
    fn add(&mut self, row: usize, cell: &str) {
        if is_missing(cell) {
            return self.missing_rows.push(row);
        }

        self.filled += 1;
        self.has_long_text |= is_too_long(cell);
        if let Some(count) = self.counts.get_mut(cell) {
            *count += 1;
        } else if self.counts.len() < COUNTED_VALUES {
            self.counts.insert(cell.to_owned(), 1);
        }

        if let Ok(number) = cell.parse() {
            self.whole_count += 1;
            self.least = Some(self.least.map_or(number, |least| least.min(number)));
            self.greatest = self.greatest.max(Some(number));
        }
    }

    /// Counts no further than one beyond the limit on classes.
    pub fn distinct(&self) -> usize {
        self.counts.len()
    }

    pub fn values(&self) -> impl Iterator<Item = &str> + Clone {
        self.counts.keys().map(String::as_str)
    }

    pub fn count(&self, value: &str) -> usize {
        self.counts.get(value).copied().unwrap_or(0)
    }

    /// How many rows have its commonest value.
    pub fn largest_count(&self) -> usize {
        self.counts.values().copied().max().unwrap_or(0)
    }

    pub fn never_repeats(&self) -> bool {
        self.largest_count() == 1
    }

    /// Whether its numbers go up from 0 or 1 and leave none out, as the codes of classes do.
    pub fn holds_class_codes(&self) -> bool {
        let numbers = Numbers::among(self.values(), self.filled);
        numbers.is_some_and(|numbers| numbers.is_consecutive())
    }

    /// Whether it gives most rows a text of their own.
    pub fn holds_row_names(&self) -> bool {
        !self.is_numeric && self.never_repeats() && self.filled > self.missing_rows.len()
    }

    /// Whether its values are one to a row and follow each other, in any order.
    pub fn holds_row_numbers(&self) -> bool {
        let (Some(least), Some(greatest)) = (self.least, self.greatest) else {
            return false;
        };

        let rows = self.filled + self.missing_rows.len();
        let is_unbroken = greatest - least == rows as u64 - 1;
        let is_within_count = rows >= FEWEST_SHUFFLED && greatest <= rows as u64;
        rows >= FEWEST_COUNTED
            && self.whole_count == rows
            && self.never_repeats()
            && (is_unbroken || is_within_count)
    }

    /// Two of its values that look like spellings of one.
    pub fn two_spellings(&self) -> Option<[&str; 2]> {
        let mut values: Vec<&str> = self.values().collect();
        values.sort_unstable();

        let mut seen = HashMap::default();
        values
            .into_iter()
            .find_map(|value| Some([seen.insert(bare_form(value), value)?, value]))
    }
}
