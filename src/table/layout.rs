//! Finding the table in a delimited file: its header, its rows, and what is not part of it.

use std::collections::BTreeSet;
use std::ops::Range;

use super::header::{FirstLine, Verdict};
use super::number::is_number;
use super::shape::{self, Shape};
use super::split::{BLANKS, Dialect};
use super::{Cells, Delimited, Header, Rows, Table, separator};
use crate::diagnostic::{Diagnostic, Place, Result, Source, line_breaks};
use crate::{limits, names};

/// Room for titles and notes, beyond the limit of rows.
const MOST_OTHER_LINES: usize = 1000;
/// A header that is known by its headings is looked for among this many lines.
const MOST_TITLE_LINES: usize = 100;

/// Where a table begins, and how wide it is.
struct Top {
    /// The header, or else the first row.
    place: Place,
    names: Option<Vec<String>>,
    width: usize,
}

pub fn find(source: Source, dialect: Option<Dialect>, header: Header) -> Result<Table> {
    let mut file = Delimited::read(source, dialect, header)?;
    let lines = file.records.len();

    let top = match header {
        Header::RecognisedBy(is_heading) => file.cut_at_headings(is_heading),
        _ => file.cut_by_shape(header)?,
    };
    file.check_quotes(top.width)?;

    let skipped = lines - file.records.len() - usize::from(top.names.is_some());
    let table = Table::new(Rows::Delimited(file), top.names, top.place, top.width);
    Ok(Table { skipped, ..table })
}

impl Delimited {
    /// Every record that is not blank.
    fn read(source: Source, dialect: Option<Dialect>, header: Header) -> Result<Self> {
        let text = source.text.as_str();
        let declared = separator::declared(text).filter(|_| dialect.is_none());
        let start = declared.and_then(|_| text.find(['\r', '\n'])).unwrap_or(0);
        let dialect = dialect
            .or(declared)
            .unwrap_or_else(|| separator::choose(text, header));

        let mut records = Vec::new();
        let filled = separator::filled_records(text, start, dialect);
        for record in filled.take(limits::ROWS + MOST_OTHER_LINES) {
            records.push(record.map_err(|quote| quote.error(&source))?);
        }

        if records.is_empty() {
            let remedy = "save the table into it, with a header and one row per line";
            return Err(Diagnostic::in_file(&source.name, "this file has no rows", remedy).into());
        }
        Ok(Self {
            source,
            dialect,
            records,
        })
    }

    fn preview(&self, line: usize) -> Cells<'_> {
        self.dialect.preview(self.text(line))
    }

    fn sample_from(&self, line: usize) -> Vec<Cells<'_>> {
        let records = self.records.iter().skip(line).cloned();
        shape::sample(&self.source.text, self.dialect, records)
    }

    fn names(&self, line: usize) -> Vec<String> {
        let cells = self.preview(line);
        cells.iter().map(|name| names::tidy(name)).collect()
    }

    /// Leaves only the rows under the line with the known headings.
    fn cut_at_headings(&mut self, is_heading: &dyn Fn(&str) -> bool) -> Top {
        let headed: Vec<usize> = (0..self.records.len().min(MOST_TITLE_LINES))
            .filter(|&line| self.preview(line).iter().any(|cell| is_heading(cell)))
            .collect();
        // A title may have a heading's words, but it fills only one cell.
        let is_wide = |line: &&usize| shape::count_filled(&self.preview(**line)) > 1;
        let line = *headed.iter().find(is_wide).or(headed.last()).unwrap_or(&0);

        let names = self.names(line);
        let top = Top {
            place: self.place(line),
            width: names.len(),
            names: Some(names),
        };
        self.records.drain(..=line);
        top
    }

    /// Leaves only the rows, which are told from the other lines by their looks.
    fn cut_by_shape(&mut self, header: Header) -> Result<Top> {
        let shape = Shape::of(&self.sample_from(0), self.dialect);
        self.drop_comments(&shape)?;
        self.drop_notes_below(&shape);
        self.check_no_types()?;

        let first_row = (0..self.records.len())
            .find(|&line| shape.is_row(&self.preview(line)))
            .unwrap_or(0);
        let Some(line) = self.find_header(first_row, &shape, header)? else {
            self.records.drain(..first_row);
            return Ok(Top {
                place: self.place(0),
                names: None,
                width: shape.width,
            });
        };

        let names = self.column_names(line, &shape)?;
        let top = Top {
            place: self.place(line),
            width: names.len(),
            names: Some(names),
        };
        self.records.drain(..=line);
        Ok(top)
    }

    fn drop_comments(&mut self, shape: &Shape) -> Result<()> {
        let is_comment = |record: &Range<usize>| {
            let text = &self.source.text[record.clone()];
            text.starts_with(['#', '%']) && {
                // An id such as `#3` starts a row too, which may leave its last cells empty.
                let cells = self.dialect.preview(text);
                let is_id = cells[0].len() > 1 && !cells[0].contains(' ');
                cells.len() != shape.width && !(is_id && shape.could_be_row(&cells))
            }
        };
        self.records.retain(|record| !is_comment(record));

        if self.records.is_empty() {
            let problem = "this file has only comments";
            let remedy = "save the table into it";
            return Err(Diagnostic::in_file(&self.source.name, problem, remedy).into());
        }
        Ok(())
    }

    fn drop_notes_below(&mut self, shape: &Shape) {
        let last_row =
            (0..self.records.len()).rfind(|&line| !shape.is_note_below(&self.preview(line)));
        self.records.truncate(last_row.unwrap_or(0) + 1);
    }

    /// Refuses a line of column types, as Orange writes it. It cannot be skipped, since the flags
    /// below it can make any column the label.
    fn check_no_types(&self) -> Result<()> {
        let is_suspect = |cells: &Cells| FirstLine { cells, below: &[] }.gives_types();
        if self.records.len() < 3 || !is_suspect(&self.preview(1)) {
            return Ok(());
        }

        let second = FirstLine {
            cells: &self.preview(1),
            below: &self.sample_from(2),
        };
        if !second.gives_types() {
            return Ok(());
        }
        let problem = "this line gives the columns' types, and is no row of data";
        let remedy =
            "delete it and any line of flags below it, and name the column of classes with `label`";
        Err(self.place(1).error(problem, remedy).into())
    }

    /// The header's line: the one before the first that looks like a row, or that one itself.
    fn find_header(&self, first: usize, shape: &Shape, header: Header) -> Result<Option<usize>> {
        if matches!(header, Header::Absent) {
            return Ok(None);
        }
        if first > 0 && shape.has_numbers() && could_name_columns(&self.preview(first - 1), shape) {
            self.check_one_header(first - 1, shape)?;
            return Ok(Some(first - 1));
        }

        let cells = self.preview(first);
        let verdict = match header {
            Header::Unknown(known) | Header::Unlikely(known) if has_known_name(&cells, known) => {
                Verdict::Header
            }
            // A dataset whose header is numbers hands them on to its test file.
            Header::Unlikely(known) if cells == known => Verdict::Header,
            Header::Unlikely(_) => Verdict::Row,
            Header::Unknown(_) => {
                let below = &self.sample_from(first + 1);
                FirstLine {
                    cells: &cells,
                    below,
                }
                .judge(shape)
            }
            _ => Verdict::Header,
        };

        if verdict == Verdict::Doubtful {
            let problem = "this line could be a header or a row of data";
            let remedy =
                "set `header: true` if it names the columns, or `header: false` if it is data";
            return Err(self.place(first).error(problem, remedy).into());
        }
        Ok((verdict == Verdict::Header).then_some(first))
    }

    /// Refuses a header with a second full line right above it.
    fn check_one_header(&self, line: usize, shape: &Shape) -> Result<()> {
        let Some(above) = line.checked_sub(1) else {
            return Ok(());
        };
        let between = &self.source.text[self.records[above].end..self.records[line].start];
        let cells = self.preview(above);

        let is_full = cells.len() == shape.width && shape::count_filled(&cells) == shape.width;
        if is_full && line_breaks(between) == 1 {
            let problem = "the table seems to have a second header line";
            let remedy = "keep one header line, and delete the other (such as a line of units); if this is a row of data, give it numbers";
            return Err(self.place(line).error(problem, remedy).into());
        }
        Ok(())
    }

    /// A name for each column, empty where the header has none.
    fn column_names(&self, line: usize, shape: &Shape) -> Result<Vec<String>> {
        let mut names = self.names(line);

        // A blank heading still has its cell. Blanks after the last heading make none.
        let cells = match self.dialect.separator {
            BLANKS => names.len(),
            _ => self.cell_places(line).len(),
        };
        if cells + 1 == shape.width {
            self.check_row_names(line)?;
            names.insert(0, String::new());
        }

        names.resize(shape.width.max(names.len()), String::new());
        Ok(names)
    }

    /// R heads every column but the first, which then names the rows: each differently, and none by a measurement.
    fn check_row_names(&self, header: usize) -> Result<()> {
        let rows = self.sample_from(header + 1);
        let row_names: BTreeSet<_> = rows
            .iter()
            .filter_map(|row| row.first())
            .filter(|cell| !(is_number(cell) && cell.contains(['.', ','])))
            .collect();

        if row_names.len() < rows.len() {
            let problem = "the header has one name fewer than the rows have values";
            return Err(self
                .place(header)
                .error(problem, "name every column")
                .into());
        }
        Ok(())
    }

    /// Two stray quotes close each other, and make one record of lines that are each a whole row.
    fn check_quotes(&self, width: usize) -> Result<()> {
        if memchr::memchr(b'"', self.source.text.as_bytes()).is_none() {
            return Ok(());
        }

        let is_whole_row = |line: &str| {
            let unquoted = line.replace('"', "");
            let mut cells = 0;
            let _ = self.dialect.split(&unquoted, 0, |_, _| cells += 1);
            cells >= width
        };
        let joins_rows = |&row: &usize| {
            let text = self.text(row);
            let mut lines = text.split(['\n', '\r']).filter(|line| !line.is_empty());
            memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_some() && lines.all(is_whole_row)
        };

        let Some(row) = (0..self.records.len()).find(joins_rows) else {
            return Ok(());
        };
        let problem = "a quote in this row is not closed until a later row";
        let remedy = "close it on this line, or remove it";
        Err(self.place(row).error(problem, remedy).into())
    }
}

/// Whether the line above the first row is a header, however much it looks like a remark.
fn could_name_columns(line: &Cells, shape: &Shape) -> bool {
    let lacks_one_name = line.len() + 1 == shape.width && line.len() > 1;
    let nearly_fits = line.len() > shape.width || lacks_one_name;
    line.len() == shape.width || (nearly_fits && !shape::is_wordy(line))
}

/// Whether a line has one of some names. A number could as well be a value.
fn has_known_name(line: &Cells, known: &[String]) -> bool {
    line.iter()
        .any(|cell| !is_number(cell) && names::column(known, cell).is_some())
}
