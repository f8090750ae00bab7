//! What a column seems to hold, from a sample of its cells.

use std::borrow::Cow;

use foldhash::HashSet;

use crate::knn::spread_out;
use crate::table::{Table, is_missing, is_number, unit_of};

/// Cells that a column's kind is judged on, over all columns.
const SAMPLE_CELLS: usize = 30_000;
/// However wide or narrow the table, a sample has about this many rows.
const FEWEST_ROWS: usize = 40;
const MOST_ROWS: usize = 2000;

/// Rows from all over a table, to judge its columns by.
pub struct Sample<'a> {
    pub table: &'a Table,
    rows: Vec<SampledRow<'a>>,
}

struct SampledRow<'a> {
    index: usize,
    cells: Vec<Cow<'a, str>>,
}

#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub row: usize,
    pub column: usize,
    pub text: &'a str,
}

impl<'a> Sample<'a> {
    pub fn of(table: &'a Table) -> Self {
        let count = (SAMPLE_CELLS / table.width.max(1)).clamp(FEWEST_ROWS, MOST_ROWS);
        let rows = spread_out(table.len(), count)
            .into_iter()
            .map(|index| SampledRow {
                index,
                cells: table.row(index),
            })
            .collect();
        Self { table, rows }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// A column's cells, missing values included.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = Cell<'_>> + Clone {
        self.rows.iter().map(move |row| Cell {
            row: row.index,
            column,
            text: &row.cells[column],
        })
    }

    /// The texts of a column's cells, without the missing values.
    pub fn filled(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        let texts = self.cells(column).map(|cell| cell.text);
        texts.filter(|text| !is_missing(text))
    }

    pub fn is_blank(&self, column: usize) -> bool {
        self.cells(column).all(|cell| cell.text.is_empty())
    }

    /// A column in which a third of the cells are numbers is numeric with mistakes, never text.
    pub fn is_numeric(&self, column: usize) -> bool {
        if self.table.declared_text.contains(&column) {
            return false;
        }

        let numbers = self.filled(column).filter(|cell| is_number(cell)).count();
        let is_partly_numbers = 3 * numbers >= self.filled(column).count();
        is_partly_numbers || self.has_one_unit(column)
    }

    /// Whether every cell is a number with the same thing round it, as in `5 cm` and `7 cm`.
    fn has_one_unit(&self, column: usize) -> bool {
        let mut units = self.filled(column).map(unit_of);
        let first = units.next().flatten();
        first.is_some() && units.all(|unit| unit == first)
    }

    pub fn distinct(&self, column: usize) -> usize {
        self.filled(column).collect::<HashSet<_>>().len()
    }
}
