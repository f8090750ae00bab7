//! One reader for every table: datasets, test files, test points, rosters and answers.
//!
//! A file is unpacked if it is zipped, and becomes text if it is a workbook. Then its separator, its
//! header and its rows are found. Cells are cut out of the text only when they are asked for.

mod archive;
mod arff;
mod cell;
mod header;
mod layout;
mod mistakes;
mod number;
pub mod people;
mod separator;
mod shape;
mod split;
pub mod time;
mod workbook;

use std::borrow::Cow;
use std::ops::Range;

pub use self::cell::{is_missing, unit_of};
pub use self::number::{CellProblem, DecimalMark, could_be_thousands, is_number};
use self::split::Dialect;
use crate::diagnostic::{Place, Result, Source, Spanned};
use crate::project::File;
use crate::{limits, names};

/// The cells of one row.
pub type Cells<'a> = Vec<Cow<'a, str>>;

/// What is known of a table's header before it is read.
#[derive(Clone, Copy)]
pub enum Header<'a> {
    /// Found from the rows. These names, if any, are known to head columns.
    Unknown(&'a [String]),
    /// There is a header only if the first row has one of these names, or stands above numbers.
    Unlikely(&'a [String]),
    Present,
    Absent,
    /// The first row, titles aside, with a cell that passes this test. Every row after it counts.
    RecognisedBy(&'a dyn Fn(&str) -> bool),
}

/// Cells of text under an optional header.
pub struct Table {
    rows: Rows,
    pub header: Option<Vec<String>>,
    /// False where the names were given from outside.
    pub has_header_in_file: bool,
    /// The header, or else the first row.
    pub top_place: Place,
    pub width: usize,
    /// Columns that the file itself declares to be text.
    pub declared_text: Vec<usize>,
    pub sheet: Option<String>,
    /// Lines above, below or within the table that hold something else.
    pub skipped: usize,
}

enum Rows {
    Delimited(Delimited),
    Listed(Vec<ListedRow>),
}

/// Rows that stand in a file's text.
struct Delimited {
    source: Source,
    dialect: Dialect,
    /// Where each row stands. A quoted cell can make a record longer than a line.
    records: Vec<Range<usize>>,
}

impl Delimited {
    fn text(&self, row: usize) -> &str {
        &self.source.text[self.records[row].clone()]
    }

    fn place(&self, row: usize) -> Place {
        self.source.at(self.records[row].clone())
    }

    /// Where each of a row's cells stands, the empty ones included.
    fn cell_places(&self, row: usize) -> Vec<Place> {
        let record = &self.records[row];
        let text = &self.source.text[..record.end];

        let mut places = Vec::new();
        let _ = self.dialect.split(text, record.start, |_, span| {
            places.push(self.source.at(span))
        });
        places
    }
}

/// A row that is written out in the experiment.
#[derive(Clone)]
pub struct ListedRow {
    pub place: Place,
    pub cells: Vec<Spanned>,
}

impl Table {
    pub fn read(file: File, sheet: Option<&Spanned>, header: Header) -> Result<Self> {
        let file = archive::unpack(file)?;

        if workbook::recognises(&file) {
            let sheet = workbook::read(&file, sheet)?;
            let mut table = layout::find(sheet.source, Some(workbook::DIALECT), header)?;
            table.sheet = Some(sheet.name);
            return table.within_limits();
        }

        if let Some(sheet) = sheet {
            let problem = format!("`{}` is not a workbook, so it has no sheets", file.name);
            return Err(sheet.place.error(problem, "remove `sheet`").into());
        }

        let source = file.into_source()?;
        let table = if arff::recognises(&source) {
            arff::read(source)?
        } else {
            layout::find(source, None, header)?
        };
        table.within_limits()
    }

    /// A table that is written out in the experiment.
    pub fn listed(top: Place, header: Option<Vec<String>>, rows: Vec<ListedRow>) -> Result<Self> {
        let width = match &header {
            Some(names) => names.len(),
            None => shape::commonest(rows.iter().map(|row| row.cells.len())),
        };

        Self::new(Rows::Listed(rows), header, top, width).within_limits()
    }

    fn new(rows: Rows, header: Option<Vec<String>>, top: Place, width: usize) -> Self {
        Self {
            rows,
            has_header_in_file: header.is_some(),
            header,
            top_place: top,
            width,
            declared_text: Vec::new(),
            sheet: None,
            skipped: 0,
        }
    }

    fn within_limits(self) -> Result<Self> {
        self.check_size(self.len(), limits::ROWS, "rows")?;
        self.check_size(self.width, limits::COLUMNS, "columns")?;
        self.check_size(self.len() * self.width, limits::CELLS, "cells")?;
        Ok(self)
    }

    fn check_size(&self, size: usize, limit: usize, unit: &str) -> Result<()> {
        if size <= limit {
            return Ok(());
        }
        let problem = format!("this table has more than the limit of {limit} {unit}");
        Err(self
            .top_place
            .error(problem, "use a part of the data")
            .into())
    }

    pub fn rename(&mut self, names: Vec<String>) {
        self.header = Some(names);
    }

    /// The header's names, or none.
    pub fn headings(&self) -> &[String] {
        self.header.as_deref().unwrap_or_default()
    }

    /// The column that a user named, by its heading or by its position from 1.
    pub fn column(&self, named: &Spanned) -> Result<usize> {
        let by_heading = names::column(self.headings(), &named.text);
        let column = by_heading.or(index_at(&named.text, self.width));

        column.ok_or_else(|| {
            let problem = format!("the table has no column `{}`", named.text);
            let remedy = names::suggest(self.headings(), &named.text);
            named.place.error(problem, remedy).into()
        })
    }

    pub fn len(&self) -> usize {
        match &self.rows {
            Rows::Delimited(file) => file.records.len(),
            Rows::Listed(rows) => rows.len(),
        }
    }

    pub fn is_file(&self) -> bool {
        matches!(self.rows, Rows::Delimited(_))
    }

    /// Replaces `cells` with a row's. A file's empty cells at the end of a row are left off.
    pub fn fill<'a>(&'a self, row: usize, cells: &mut Cells<'a>) {
        match &self.rows {
            Rows::Delimited(file) => {
                let split = file.dialect.cells(file.text(row), cells);
                debug_assert!(split.is_ok(), "quotes were checked with the records");
            }
            Rows::Listed(rows) => {
                cells.clear();
                cells.extend(rows[row].cells.iter().map(|cell| cell.text.trim().into()));
            }
        }
    }

    /// Reads a row of a file by [`Dialect::read_plain_row`], and says whether it could.
    /// `cells` is as long as the table is wide.
    pub fn read_plain_row<'a>(
        &'a self,
        row: usize,
        value_indices: &[Option<usize>],
        values: &mut [f64],
        cells: &mut [Cow<'a, str>],
    ) -> bool {
        let Rows::Delimited(file) = &self.rows else {
            return false;
        };
        let read = file
            .dialect
            .read_plain_row(file.text(row), value_indices, values, cells);
        read.is_some()
    }

    /// A row's cells, at least `width` of them.
    pub fn row(&self, row: usize) -> Cells<'_> {
        let mut cells = Vec::with_capacity(self.width);
        self.fill(row, &mut cells);
        cells.resize(self.width.max(cells.len()), Cow::Borrowed(""));
        cells
    }

    pub fn row_place(&self, row: usize) -> Place {
        match &self.rows {
            Rows::Delimited(file) => file.place(row),
            Rows::Listed(rows) => rows[row].place.clone(),
        }
    }

    pub fn cell_place(&self, row: usize, column: usize) -> Place {
        let place = self.cell_places(row).into_iter().nth(column);
        place.unwrap_or_else(|| self.row_place(row))
    }

    fn cell_places(&self, row: usize) -> Vec<Place> {
        match &self.rows {
            Rows::Delimited(file) => file.cell_places(row),
            Rows::Listed(rows) => {
                let cells = rows[row].cells.iter();
                cells.map(|cell| cell.place.clone()).collect()
            }
        }
    }

    /// The file's text, if that is a header and plain comma-separated rows and nothing else.
    pub fn plain_text(&self) -> Option<&Source> {
        let Rows::Delimited(file) = &self.rows else {
            return None;
        };
        let bytes = file.source.text.as_bytes();
        let header = &self.top_place.span;

        let line_lengths = file.records.iter().map(|record| record.len() + 1);
        let table_length = header.end + 1 + line_lengths.sum::<usize>();
        let commas = (self.width - 1) * (self.len() + 1);

        let is_plain = file.dialect == Dialect::with(b',')
            && self.has_header_in_file
            && header.start == 0
            && table_length == bytes.len()
            && memchr::memchr3(b'"', b'\r', b'\t', bytes).is_none()
            && memchr::memchr(b' ', &bytes[header.end..]).is_none()
            && bytes.is_ascii()
            && memchr::memchr_iter(b',', bytes).count() == commas;
        is_plain.then_some(&file.source)
    }
}

/// The index for a position that a user typed, counted from 1, among `count` things.
fn index_at(position: &str, count: usize) -> Option<usize> {
    let index = position.parse::<usize>().ok()?.checked_sub(1)?;
    (index < count).then_some(index)
}
