//! Reading a row's cells as their columns' kinds demand, and saying what is wrong with one.

use std::borrow::Cow;

use super::Missing;
use super::roles::{Column, Roles};
use super::rows::Rows;
use crate::diagnostic::{Diagnostic, MOST_SHOWN, shorten};
use crate::table::{CellProblem, DecimalMark, Table, is_missing, is_number};
use crate::{limits, names};

/// Characters of a cell that a message quotes.
const QUOTED_CHARS: usize = 40;

/// Consecutive rows as one thread read them. Their words' codes hold only within the chunk.
pub struct Chunk {
    pub first_row: usize,
    /// Without the features' values, which go straight into the whole table's buffer.
    pub rows: Rows,
    pub faults: Vec<Fault>,
}

/// A mistake that is not yet put into words, since finding its line takes a pass over the file.
pub enum Fault {
    /// A row with more or fewer cells than the table has columns.
    Ragged {
        row: usize,
        filled: usize,
    },
    Cell {
        row: usize,
        column: Column,
    },
}

pub struct RowReader<'a> {
    table: &'a Table,
    roles: &'a Roles,
    /// For each column of the table, its index among the features if it is a numeric one.
    numeric_features: Vec<Option<usize>>,
    /// The indices of the text features, so that a wide row of numbers is not searched for them.
    text_features: Vec<usize>,
}

impl Chunk {
    fn note(&mut self, fault: Fault) {
        if self.faults.len() <= MOST_SHOWN {
            self.faults.push(fault);
        }
    }
}

impl<'a> RowReader<'a> {
    pub fn new(table: &'a Table, roles: &'a Roles) -> Self {
        let mut numeric_features = vec![None; table.width];
        let mut text_features = Vec::new();
        for (feature, column) in roles.features.iter().enumerate() {
            if column.is_text() {
                text_features.push(feature);
            } else {
                numeric_features[column.index] = Some(feature);
            }
        }

        Self {
            table,
            roles,
            numeric_features,
            text_features,
        }
    }

    /// Reads as many rows from `first_row` on as `values` has room for.
    pub fn read_chunk(&self, first_row: usize, values: &mut [f64]) -> Chunk {
        let width = self.roles.features.len();
        let mut chunk = Chunk {
            first_row,
            rows: Rows::empty(self.roles),
            faults: Vec::new(),
        };
        let mut cells = vec![Cow::Borrowed(""); self.table.width];
        let mut is_plain = self.roles.decimal_mark == DecimalMark::Point;

        for row in first_row..first_row + values.len() / width {
            let values = &mut values[chunk.rows.table_rows.len() * width..][..width];

            // After one row that is not plain, the others are unlikely to be.
            is_plain = is_plain
                && self
                    .table
                    .read_plain_row(row, &self.numeric_features, values, &mut cells);
            if !is_plain && !self.split(row, &mut cells, &mut chunk) {
                continue;
            }

            let has_numbers = is_plain || self.read_numbers(row, &cells, values, &mut chunk);
            let has_text_and_response = self.check_text_and_response(row, &cells, &mut chunk);
            if has_numbers && has_text_and_response {
                self.keep(row, &cells, values, &mut chunk.rows);
            }
        }
        chunk
    }

    /// Fills `cells`, and returns whether the row is as wide as the table.
    fn split(&self, row: usize, cells: &mut Vec<Cow<'a, str>>, chunk: &mut Chunk) -> bool {
        self.table.fill(row, cells);
        let filled = cells.len();
        if self.table.is_ragged(row, filled) {
            chunk.note(Fault::Ragged { row, filled });
            return false;
        }

        cells.resize(self.table.width, Cow::Borrowed(""));
        true
    }

    /// Reads the numeric features into `values`, and returns whether all of them are sound.
    fn read_numbers(
        &self,
        row: usize,
        cells: &[Cow<str>],
        values: &mut [f64],
        chunk: &mut Chunk,
    ) -> bool {
        let mut is_sound = true;
        for (&column, value) in self.roles.features.iter().zip(values) {
            if column.is_text() {
                continue;
            }
            match self
                .roles
                .decimal_mark
                .parse_within_limits(&cells[column.index])
            {
                Ok(number) => *value = number,
                Err(_) => {
                    self.refuse(row, column, cells, chunk);
                    is_sound = false;
                }
            }
        }
        is_sound
    }

    /// Whether the text features and the response are sound.
    fn check_text_and_response(&self, row: usize, cells: &[Cow<str>], chunk: &mut Chunk) -> bool {
        let text_features = self.text_features.iter();
        let text_columns = text_features.map(|&feature| self.roles.features[feature]);

        let mut is_sound = true;
        for column in text_columns.chain(self.roles.response) {
            if !self.is_sound(column, &cells[column.index]) {
                self.refuse(row, column, cells, chunk);
                is_sound = false;
            }
        }
        is_sound
    }

    fn is_sound(&self, column: Column, cell: &str) -> bool {
        if column.is_text() {
            !self.is_missing(column, cell) && !is_too_long(cell)
        } else {
            self.roles.decimal_mark.parse_within_limits(cell).is_ok()
        }
    }

    fn is_missing(&self, column: Column, cell: &str) -> bool {
        let is_listed = || self.roles.listed_labels.iter().any(|label| label == cell);
        is_missing(cell) && !(Some(column) == self.roles.response && is_listed())
    }

    /// Notes a bad cell as a fault, unless it is a missing value and such rows are to be dropped.
    fn refuse(&self, row: usize, column: Column, cells: &[Cow<str>], chunk: &mut Chunk) {
        if !(self.roles.missing == Missing::Drop && is_missing(&cells[column.index])) {
            chunk.note(Fault::Cell { row, column });
        }
    }

    /// Appends a sound row. Only now do its words join the vocabularies.
    fn keep(&self, row: usize, cells: &[Cow<str>], values: &mut [f64], rows: &mut Rows) {
        for &feature in &self.text_features {
            let cell = &cells[self.roles.features[feature].index];
            if let Some(vocabulary) = &mut rows.features.vocabularies[feature] {
                values[feature] = vocabulary.code(cell, row).into();
            }
        }

        if let Some(column) = self.roles.response {
            let cell = &cells[column.index];
            let value = match &mut rows.response.vocabularies[0] {
                Some(labels) => Some(labels.code(cell, row).into()),
                None => self.roles.decimal_mark.parse_within_limits(cell).ok(),
            };
            rows.response.values.push(value.expect("the row is sound"));
        }

        if let Some(column) = self.roles.id {
            let id = names::tidy(&cells[column]);
            rows.ids.push(shorten(&id, limits::NAME_CHARS));
        }
        rows.table_rows.push(row as u32);
    }

    pub fn explain(&self, fault: &Fault) -> Diagnostic {
        let table = self.table;
        let is_totals = |row| row + 1 == table.len() && table.is_headed_as_totals(row, 0..row);

        match *fault {
            Fault::Ragged { row, filled } => table.ragged(row, filled),
            Fault::Cell { row, .. } if table.is_header_again(row) => table.repeated_header(row),
            Fault::Cell { row, .. } if is_totals(row) => table.totals(row),
            Fault::Cell { row, column } => self.explain_cell(row, column),
        }
    }

    fn explain_cell(&self, row: usize, column: Column) -> Diagnostic {
        let cell = &self.table.row(row)[column.index];
        let name = &self.roles.names[column.index];
        let quoted = match cell.is_empty() {
            true => "the empty cell".to_owned(),
            false => format!("`{}`", shorten(cell, QUOTED_CHARS)),
        };
        let place = self.table.cell_place(row, column.index);
        let error = |problem: &str, remedy: &str| {
            place.error(format!("{quoted} in column `{name}` {problem}"), remedy)
        };

        let is_response = Some(column) == self.roles.response;
        if is_missing(cell) {
            let mut remedy =
                "fill it in, or set `missing: drop` under `dataset` to leave such rows out"
                    .to_owned();
            if is_response && column.is_text() && !cell.is_empty() {
                remedy += "; if it is a class, list the classes under `classes`";
            }
            return error("is a missing value", &remedy);
        }

        match self.roles.decimal_mark.parse_within_limits(cell) {
            Err(CellProblem { problem, remedy }) if !column.is_text() && is_number(cell) => {
                error(problem, remedy)
            }
            Err(CellProblem { problem, remedy }) if !column.is_text() && is_response => {
                let or_label = "if the column holds classes, write `label` in place of `target`";
                error(problem, &format!("{remedy}; {or_label}"))
            }
            Err(CellProblem { problem, remedy }) if !column.is_text() => {
                let or_text = format!("set `text: [{name}]` under `dataset`");
                let remedy = format!("{remedy}; if the column holds categories, {or_text}");
                error(problem, &remedy)
            }
            _ => {
                let limit = limits::NAME_CHARS;
                let problem = format!("is longer than the limit of {limit} characters");
                error(
                    &problem,
                    "shorten it, or leave this column out of `features`",
                )
            }
        }
    }
}

pub fn is_too_long(text: &str) -> bool {
    // Counting characters is only worth it for many bytes.
    text.len() > limits::NAME_CHARS && text.chars().count() > limits::NAME_CHARS
}
