//! The cells of one sheet, as the text that a spreadsheet would save for them.

use std::iter::repeat_n;

use calamine::{Data, DataRef, ExcelDateTime, Reader, Sheets};

use super::size::{self, Extent};
use super::{Book, Unreadable};
use crate::names;
use crate::table::cell::is_missing;
use crate::table::number::EXACT_DIGITS;

/// A header and two rows.
const FEWEST_TABLE_ROWS: usize = 3;
/// Dates count days from 1900, so one within the first year is a length of time formatted as a clock.
const DAYS_IN_FIRST_YEAR: f64 = 366.0;
const SECONDS_IN_A_DAY: f64 = 86_400.0;

struct Cell {
    row: usize,
    column: usize,
    text: String,
}

/// A sheet's filled cells, row by row.
#[derive(Default)]
pub struct Cells {
    pub sheet: String,
    /// The address of a formula without a value, as programs that do not calculate write them.
    pub uncalculated: Option<String>,
    filled: Vec<Cell>,
    extent: Extent,
}

impl Cells {
    pub fn read(book: &mut Book, sheet: String) -> Result<Self, Unreadable> {
        let mut cells = Self::default();

        if let Sheets::Xlsx(book) = book {
            // Cell by cell, since a range is allocated whole however few cells it holds.
            let mut reader = book.worksheet_cells_reader(&sheet)?;
            while let Some(cell) = reader.next_cell_with_formula_metadata()? {
                let (row, column) = cell.pos;
                if cell.formula.is_some() && cell.value == DataRef::Empty {
                    cells
                        .uncalculated
                        .get_or_insert_with(|| address(row, column));
                }
                cells.add(row as usize, column as usize, &cell.value.into())?;
            }
        } else {
            let range = book.worksheet_range(&sheet)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                cells.add(top as usize + row, left as usize + column, value)?;
            }
        }

        cells.filled.sort_by_key(|cell| (cell.row, cell.column));
        Ok(Self { sheet, ..cells })
    }

    fn add(&mut self, row: usize, column: usize, value: &Data) -> Result<(), Unreadable> {
        let text = show(value);
        if text.is_empty() {
            return Ok(());
        }

        self.filled.push(Cell { row, column, text });
        self.extent.include(Extent {
            rows: row + 1,
            columns: column + 1,
        });
        size::check_cells(self.extent.cells())
    }

    pub fn len(&self) -> usize {
        self.filled.len()
    }

    fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.filled.chunk_by(|a, b| a.row == b.row)
    }

    pub fn is_table(&self) -> bool {
        self.rows().filter(|row| row.len() > 1).count() >= FEWEST_TABLE_ROWS
    }

    /// Row N of the sheet stands on line N of the text, and is as wide as the sheet.
    pub fn text(&self) -> String {
        let left = self
            .filled
            .iter()
            .map(|cell| cell.column)
            .min()
            .unwrap_or(0);
        let mut text = String::new();
        let mut line = 0;

        for row in self.rows() {
            text.extend(repeat_n('\n', row[0].row - line));
            line = row[0].row;

            let mut column = left;
            for cell in row {
                text.extend(repeat_n('\t', cell.column - column));
                text.push_str(&cell.text);
                column = cell.column;
            }
            text.extend(repeat_n('\t', self.extent.columns - 1 - column));
        }
        text
    }
}

/// `C2` for row 1 and column 2, counted from 0.
fn address(row: u32, column: u32) -> String {
    let mut letters = String::new();
    let mut rest = Some(column);
    while let Some(column) = rest {
        letters.insert(0, char::from(b'A' + (column % 26) as u8));
        rest = (column / 26).checked_sub(1);
    }
    format!("{letters}{}", u64::from(row) + 1)
}

fn show(value: &Data) -> String {
    match value {
        Data::Float(number) => show_number(*number),
        Data::Bool(truth) => truth.to_string().to_uppercase(),
        Data::DateTime(time) => show_time(time),
        // ODS has `PT07H30M00S`.
        Data::DurationIso(time) => time.replace(['H', 'M'], ":").replace(['P', 'T', 'S'], ""),
        Data::Error(error) if !is_missing(&error.to_string()) => "#N/A".into(),
        Data::String(text) if text.contains('"') => {
            format!("\"{}\"", names::tidy(text).replace('"', "\"\""))
        }
        other => names::tidy(&other.to_string()),
    }
}

/// A spreadsheet shows 15 digits, and so 0.1 + 0.2 as 0.3.
fn show_number(number: f64) -> String {
    let text = number.to_string();
    if text.len() <= EXACT_DIGITS + ".".len() {
        return text;
    }
    let rounded = format!("{number:.*e}", EXACT_DIGITS - 1);
    rounded.parse().unwrap_or(number).to_string()
}

fn show_time(time: &ExcelDateTime) -> String {
    let days = time.as_f64();
    if time.is_duration() || days < DAYS_IN_FIRST_YEAR {
        let sign = if days < 0.0 { "-" } else { "" };
        let seconds = (days.abs() * SECONDS_IN_A_DAY).round() as u64;
        let minutes = seconds / 60;
        return format!(
            "{sign}{}:{:02}:{:02}",
            minutes / 60,
            minutes % 60,
            seconds % 60
        );
    }
    time.as_datetime()
        .map_or_else(|| time.to_string(), |date| date.to_string())
}
