//! One reader for every table: datasets, test files, test points, rosters and answers.

mod arff;
mod layout;
mod number;
mod split;
mod workbook;

use std::borrow::Cow;
use std::ops::Range;

use self::number::is_summary;
pub use number::{DecimalMark, could_be_thousands, dressing, is_gap, is_number};

use self::split::{Dialect, Unclosed};
use crate::diagnostic::{Diagnostic, Place, Result, Source, Spanned};
use crate::project::File;
use crate::{limits, names};

/// What is known of a table's header before it is read.
#[derive(Clone, Copy)]
pub enum Header<'a> {
    /// Found from the rows. These names, if any, are known to head columns.
    Unknown(&'a [String]),
    /// The same, but where the rows leave doubt there is none.
    Unlikely(&'a [String]),
    Present,
    Absent,
    /// The first row with a cell that passes this test. Every row after it counts.
    With(fn(&str) -> bool),
}

/// Cells of text under an optional header.
pub struct Table {
    rows: Rows,
    pub header: Option<Vec<String>>,
    /// False where the names were given from outside.
    pub has_own_header: bool,
    /// The header, or else the first row.
    pub top: Place,
    pub width: usize,
    /// Columns that the file itself declares to be text.
    pub declared_text: Vec<usize>,
    pub sheet: Option<String>,
    /// Lines above, below or within the table that hold something else.
    pub skipped: usize,
}

enum Rows {
    Delimited(Source, Dialect, Vec<Range<usize>>),
    Listed(Vec<(Place, Vec<Spanned>)>),
}

impl Table {
    pub fn read(file: File, sheet: Option<&Spanned>, header: Header) -> Result<Self> {
        let table = if workbook::is_one(&file) {
            let (source, sheet) = workbook::read(file, sheet)?;
            Self {
                sheet: Some(sheet),
                ..layout::find(source, Some(Dialect::with(b'\t')), header)?
            }
        } else if let Some(sheet) = sheet {
            return Err(sheet
                .place
                .error(
                    format!("`{}` is not a workbook, so it has no sheets", file.name),
                    "remove `sheet`",
                )
                .into());
        } else {
            let source = file.into_source()?;
            if arff::is_one(&source) {
                arff::read(source)?
            } else {
                layout::find(source, None, header)?
            }
        };
        table.within_limits()
    }

    /// A table that is written out in the experiment.
    pub fn listed(
        top: Place,
        header: Option<Vec<String>>,
        rows: Vec<(Place, Vec<Spanned>)>,
    ) -> Result<Self> {
        let width = header.as_ref().map_or_else(
            || layout::commonest(rows.iter().map(|row| row.1.len())),
            Vec::len,
        );
        Self::new(Rows::Listed(rows), header, top, width).within_limits()
    }

    fn new(rows: Rows, header: Option<Vec<String>>, top: Place, width: usize) -> Self {
        Self {
            rows,
            has_own_header: header.is_some(),
            header,
            top,
            width,
            declared_text: Vec::new(),
            sheet: None,
            skipped: 0,
        }
    }

    fn within_limits(self) -> Result<Self> {
        let sizes = [
            (self.len(), limits::ROWS, "rows"),
            (self.width, limits::COLUMNS, "columns"),
            (self.len() * self.width, limits::CELLS, "cells"),
        ];
        match sizes.into_iter().find(|(size, limit, _)| size > limit) {
            Some((_, limit, what)) => Err(self
                .top
                .error(
                    format!("this table has more than the limit of {limit} {what}"),
                    "use a part of the data",
                )
                .into()),
            None => Ok(self),
        }
    }

    pub fn rename(&mut self, names: Vec<String>) {
        self.header = Some(names);
    }

    /// The column that a user named, by its heading or by its position from 1.
    pub fn column(&self, named: &Spanned) -> Result<usize> {
        let header = self.header.as_deref().unwrap_or_default();
        let position = named.text.parse::<usize>().ok();
        let by_position = position
            .and_then(|position| position.checked_sub(1))
            .filter(|&column| column < self.width);

        let column = names::column(header, &named.text).or(by_position);
        column.ok_or_else(|| {
            let problem = format!("the table has no column `{}`", named.text);
            let remedy = names::suggest(header, &named.text);
            named.place.error(problem, remedy).into()
        })
    }

    pub fn len(&self) -> usize {
        match &self.rows {
            Rows::Delimited(.., records) => records.len(),
            Rows::Listed(rows) => rows.len(),
        }
    }

    pub fn is_file(&self) -> bool {
        matches!(self.rows, Rows::Delimited(..))
    }

    /// Replaces `cells` with a row's. A file's empty cells at the end of a row are left off.
    pub fn fill<'a>(&'a self, row: usize, cells: &mut Vec<Cow<'a, str>>) {
        match &self.rows {
            Rows::Delimited(source, dialect, records) => {
                let split = dialect.cells(&source.text[records[row].clone()], cells);
                debug_assert!(
                    split.is_ok(),
                    "quotes were checked when the records were found"
                );
            }
            Rows::Listed(rows) => {
                *cells = rows[row]
                    .1
                    .iter()
                    .map(|cell| cell.text.trim().into())
                    .collect()
            }
        }
    }

    /// Reads a plain row of a file in one pass, as [`Dialect::skim`] does. `cells` is as long as the table is wide.
    pub fn skim<'a>(
        &'a self,
        row: usize,
        slots: &[Option<usize>],
        values: &mut [f64],
        cells: &mut [Cow<'a, str>],
    ) -> bool {
        let Rows::Delimited(source, dialect, records) = &self.rows else {
            return false;
        };
        dialect
            .skim(&source.text[records[row].clone()], slots, values, cells)
            .is_some()
    }

    /// A row's cells, at least `width` of them.
    pub fn row(&self, row: usize) -> Vec<Cow<'_, str>> {
        let mut cells = Vec::with_capacity(self.width);
        self.fill(row, &mut cells);
        cells.resize(self.width.max(cells.len()), Cow::Borrowed(""));
        cells
    }

    /// Where each of a row's cells stands, the empty ones included.
    fn cell_places(&self, row: usize) -> Vec<Place> {
        match &self.rows {
            Rows::Delimited(source, dialect, records) => {
                let mut places = Vec::new();
                let _ = dialect.split(
                    &source.text[..records[row].end],
                    records[row].start,
                    |_, span| places.push(source.at(span)),
                );
                places
            }
            Rows::Listed(rows) => rows[row].1.iter().map(|cell| cell.place.clone()).collect(),
        }
    }

    pub fn row_place(&self, row: usize) -> Place {
        match &self.rows {
            Rows::Delimited(source, _, records) => source.at(records[row].clone()),
            Rows::Listed(rows) => rows[row].0.clone(),
        }
    }

    pub fn cell_place(&self, row: usize, column: usize) -> Place {
        self.cell_places(row)
            .into_iter()
            .nth(column)
            .unwrap_or_else(|| self.row_place(row))
    }

    /// How many values a row with `filled` cells has: empty cells at its end count up to the width.
    fn values(&self, row: usize, filled: usize) -> usize {
        if filled < self.width {
            self.cell_places(row).len().min(self.width)
        } else {
            filled
        }
    }

    pub fn is_ragged(&self, row: usize, filled: usize) -> bool {
        self.values(row, filled) != self.width
    }

    pub fn ragged(&self, row: usize, filled: usize) -> Diagnostic {
        let problem = format!(
            "this row has {}, but the table has {}",
            names::count(self.values(row, filled), "value"),
            names::count(self.width, "column")
        );
        self.row_place(row)
            .error(problem, "give it one value for each column, and put quotes round a value that holds the separator")
    }

    /// Whether a row has a heading such as `Total` that none of the `earlier` rows has as a value.
    pub fn is_headed_as_totals(
        &self,
        row: usize,
        earlier: impl Iterator<Item = usize> + Clone,
    ) -> bool {
        let stands_alone = |column: usize| {
            earlier
                .clone()
                .take(1000)
                .all(|other| !is_summary(&self.row(other)[column]))
        };
        self.is_file()
            && self
                .row(row)
                .iter()
                .enumerate()
                .any(|(column, cell)| is_summary(cell) && stands_alone(column))
    }

    pub fn is_header_again(&self, row: usize) -> bool {
        self.header
            .as_ref()
            .is_some_and(|header| self.row(row) == *header)
    }

    pub fn totals(&self, row: usize) -> Diagnostic {
        self.row_place(row).error(
            "this looks like a totals row, not an example",
            "delete it from the file",
        )
    }

    pub fn repeated_header(&self, row: usize) -> Diagnostic {
        self.row_place(row).error(
            "the header stands here again, among the rows",
            "delete this line",
        )
    }

    /// The file's text, if that is a header and plain comma-separated rows and nothing else.
    pub fn plain_text(&self) -> Option<&Source> {
        let Rows::Delimited(source, dialect, records) = &self.rows else {
            return None;
        };
        let bytes = source.text.as_bytes();
        let unbroken = self.top.span.start == 0
            && self.top.span.end + 1 + records.iter().map(|record| record.len() + 1).sum::<usize>()
                == bytes.len();
        let plain = || {
            memchr::memchr3(b'"', b'\r', b'\t', bytes).is_none()
                && memchr::memchr(b' ', &bytes[self.top.span.end..]).is_none()
                && bytes.is_ascii()
        };
        let even =
            || memchr::memchr_iter(b',', bytes).count() == (self.width - 1) * (records.len() + 1);
        (*dialect == Dialect::with(b',') && self.has_own_header && unbroken && plain() && even())
            .then_some(source)
    }
}

impl Unclosed {
    fn error(self, source: &Source) -> Diagnostic {
        source.at(self.0..source.text.len()).error(
            "this quote is never closed",
            "add the closing quote, or remove this one",
        )
    }
}
