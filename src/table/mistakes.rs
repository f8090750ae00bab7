//! Rows that are no examples: those of the wrong length, totals, and the header over again.

use super::Table;
use super::cell::is_summary;
use crate::diagnostic::Diagnostic;
use crate::names;

/// If `average` or the like is a class and no heading, one of this many earlier rows has it too.
const ROWS_COMPARED: usize = 1000;

impl Table {
    /// How many values a row with `filled` cells has: empty cells at its end count up to the width.
    fn value_count(&self, row: usize, filled: usize) -> usize {
        if filled < self.width {
            self.cell_places(row).len().min(self.width)
        } else {
            filled
        }
    }

    pub fn is_ragged(&self, row: usize, filled: usize) -> bool {
        self.value_count(row, filled) != self.width
    }

    pub fn ragged(&self, row: usize, filled: usize) -> Diagnostic {
        let problem = format!(
            "this row has {}, but the table has {}",
            names::count(self.value_count(row, filled), "value"),
            names::count(self.width, "column")
        );
        let remedy = "give it one value for each column, and put quotes round a value that holds the separator";
        self.row_place(row).error(problem, remedy)
    }

    /// Whether a row has a heading such as `Total` that none of the `earlier` rows has as a value.
    pub fn is_headed_as_totals(
        &self,
        row: usize,
        earlier: impl Iterator<Item = usize> + Clone,
    ) -> bool {
        if !self.is_file() {
            return false;
        }

        let cells = self.row(row);
        let mut headed = (0..self.width).filter(|&column| is_summary(&cells[column]));
        headed.any(|column| {
            let mut compared = earlier.clone().take(ROWS_COMPARED);
            compared.all(|other| !is_summary(&self.row(other)[column]))
        })
    }

    pub fn totals(&self, row: usize) -> Diagnostic {
        self.row_place(row).error(
            "this looks like a totals row, not an example",
            "delete it from the file",
        )
    }

    pub fn is_header_again(&self, row: usize) -> bool {
        self.row(row) == self.headings()
    }

    pub fn repeated_header(&self, row: usize) -> Diagnostic {
        self.row_place(row).error(
            "the header stands here again, among the rows",
            "delete this line",
        )
    }
}
