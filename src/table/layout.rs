//! Finding the table in a delimited file: its separator, its header, and what is not part of it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use super::number::{is_gap, is_number};
use super::split::Dialect;
use super::{Header, Rows, Table};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::{limits, names};

/// In order of preference. A comma comes late because it may be a decimal mark.
const SEPARATORS: [u8; 5] = *b"\t;,| ";
/// The layout is judged on this much of a file's start, and on at least twenty rows.
const SAMPLE_BYTES: usize = 16 << 10;

type Cells<'a> = Vec<Cow<'a, str>>;

pub fn find(source: Source, dialect: Option<Dialect>, header: Header) -> Result<Table> {
    let text = source.text.as_str();
    let (dialect, start) = match (dialect, text.trim_start_matches('"').as_bytes()) {
        (Some(dialect), _) => (dialect, 0),
        (
            None,
            [
                b's' | b'S',
                b'e' | b'E',
                b'p' | b'P',
                b'=',
                separator @ ..0x80,
                b'"' | b'\r' | b'\n',
                ..,
            ],
        ) => (
            Dialect::with(*separator),
            text.find(['\r', '\n']).unwrap_or(text.len()),
        ),
        (None, _) => (choose_dialect(text, header), 0),
    };
    let mut records = Vec::new();
    for record in filled_records(text, start, dialect).take(limits::ROWS + 1000) {
        records.push(record.map_err(|quote| quote.error(&source))?);
    }
    if records.is_empty() {
        return Err(Diagnostic::in_file(
            &source.name,
            "this file has no rows",
            "save the table into it, with a header and one row per line",
        )
        .into());
    }
    let all = records.len();
    let file = Delimited {
        source: &source,
        dialect,
    };
    let (names, top, width) = match header {
        Header::With(is_heading) => {
            let at = records
                .iter()
                .take(100)
                .position(|record| file.cells(record).iter().any(|cell| is_heading(cell)))
                .unwrap_or(0);
            let top = records.drain(..=at).next_back().unwrap_or_default();
            let names = file.names(&top);
            (Some(names.clone()), top, names.len())
        }
        _ => file.cut_out(&mut records, header)?,
    };
    let skipped = all - records.len() - usize::from(names.is_some());
    let top = source.at(top);
    Ok(Table {
        skipped,
        ..Table::new(Rows::Delimited(source, dialect, records), names, top, width)
    })
}

fn filled_records(
    text: &str,
    start: usize,
    dialect: Dialect,
) -> impl Iterator<Item = std::result::Result<Range<usize>, super::Unclosed>> {
    let is_filling = move |c: char| {
        c.is_whitespace()
            || c == char::from(dialect.separator)
            || "\"`\u{1A}".contains(c)
            || (dialect.separator == b'|' && "-:".contains(c))
    };
    dialect.records(text, start).filter(move |record| {
        record
            .as_ref()
            .map_or(true, |record| !text[record.clone()].chars().all(is_filling))
    })
}

fn sample(
    text: &str,
    dialect: Dialect,
    records: impl Iterator<Item = Range<usize>>,
) -> Vec<Cells<'_>> {
    let records = records
        .enumerate()
        .take_while(|(count, record)| *count < 20 || record.start < SAMPLE_BYTES);
    records
        .map(|(_, record)| cells(&text[record], dialect))
        .collect()
}

/// Stops one past the limit, so that a file of one endless line costs little.
fn cells(record: &str, dialect: Dialect) -> Cells<'_> {
    let mut cells = Vec::new();
    let _ = dialect.cells(&record[..record.floor_char_boundary(1 << 20)], &mut cells);
    cells.truncate(limits::COLUMNS + 1);
    cells
}

/// The most frequent of some widths, and of equally frequent ones the greatest.
pub fn commonest(widths: impl Iterator<Item = usize>) -> usize {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    widths.for_each(|width| *counts.entry(width).or_default() += 1);
    counts
        .into_iter()
        .max_by_key(|&(_, count)| count)
        .map_or(0, |(width, _)| width)
}

/// The separator that cuts the most rows into equally many cells, the more numbers the better.
fn choose_dialect(text: &str, header: Header) -> Dialect {
    let score = |dialect: &Dialect| {
        let rows = sample(
            text,
            *dialect,
            filled_records(text, 0, *dialect).map_while(|record| record.ok()),
        );
        if let Header::With(is_heading) = header {
            let header = rows
                .iter()
                .find(|row| row.iter().any(|cell| is_heading(cell)) && dialect.separator != b' ');
            return header.map_or(0, Vec::len);
        }
        let width = commonest(rows.iter().map(Vec::len).filter(|&width| width > 1));
        let cut_wrongly = |cell: &Cow<str>| {
            (dialect.separator == b' ' && cell.ends_with([',', ';']))
                || (dialect.separator == b',' && cell.contains([';', '\t']))
        };
        let worth = |row: &Cells| {
            if row.iter().any(cut_wrongly) {
                50
            } else {
                100 + 100 * row.iter().filter(|cell| is_number(cell)).count() / width
            }
        };
        let total: usize = rows
            .iter()
            .filter(|row| row.len() == width)
            .map(worth)
            .sum();
        let single: usize = rows
            .iter()
            .filter(|row| row.len() == 1 && is_number(&row[0]))
            .count();
        if 100 * single > total { 0 } else { total }
    };
    let head = &text.as_bytes()[..text.len().min(1 << 20)];
    let present: Vec<Dialect> = SEPARATORS
        .into_iter()
        .filter(|&separator| {
            head.contains(&separator) || (separator == b' ' && head.contains(&b'\t'))
        })
        .map(Dialect::with)
        .collect();
    match present[..] {
        [only] if only.separator == b',' => only,
        _ => present
            .into_iter()
            .rev()
            .map(|dialect| (score(&dialect), dialect))
            .filter(|(score, _)| *score > 0)
            .max_by_key(|(score, _)| *score)
            .map_or(Dialect::with(b','), |(_, dialect)| dialect),
    }
}

struct Delimited<'a> {
    source: &'a Source,
    dialect: Dialect,
}

/// What the table's rows look like.
struct Shape {
    width: usize,
    numeric: Vec<usize>,
}

impl Shape {
    fn of(rows: &[Cells]) -> Self {
        let with_numbers: Vec<&Cells> = rows
            .iter()
            .filter(|row| row.iter().any(|cell| is_number(cell)))
            .collect();
        let typical = if with_numbers.len() * 4 >= rows.len() {
            with_numbers
        } else {
            rows.iter().collect()
        };
        let width = commonest(typical.iter().map(|row| row.len()));
        let count = |column: usize, test: fn(&str) -> bool| {
            typical
                .iter()
                .filter(|row| row.get(column).is_some_and(|cell| test(cell)))
                .count()
        };
        let is_measure = |cell: &str| is_number(cell) || super::dressing(cell).is_some();
        Self {
            width,
            numeric: (0..width)
                .filter(|&column| {
                    2 * count(column, is_measure) > count(column, |cell| !is_gap(cell))
                })
                .collect(),
        }
    }

    fn has_numbers(&self, row: &Cells) -> bool {
        self.numeric
            .iter()
            .filter_map(|&column| row.get(column))
            .any(|cell| {
                is_number(cell) || super::dressing(cell).is_some_and(|dress| dress.len() < 4)
            })
    }

    /// A title or a note: too short for a row and not a row's beginning, or else a sentence.
    fn is_remark(&self, row: &Cells, dialect: Dialect) -> bool {
        let numbers = row.iter().filter(|cell| is_number(cell)).count();
        let filled = row.iter().filter(|cell| !cell.is_empty()).count();
        let is_sentence = row.iter().any(|cell| cell.split_whitespace().count() > 2)
            || (dialect.separator == b' ' && filled > 3);
        let is_short = row.len() < self.width
            && (filled == 1 || is_sentence || (!self.numeric.is_empty() && numbers < 2));
        let begins_a_row = row.first().is_some_and(|cell| is_number(cell));
        !begins_a_row
            && (is_short
                || (is_sentence
                    && !self.numeric.is_empty()
                    && (numbers == 0 || (row.len() != self.width && numbers < 2))))
    }
}

impl Delimited<'_> {
    fn cells(&self, record: &Range<usize>) -> Cells<'_> {
        cells(&self.source.text[record.clone()], self.dialect)
    }

    fn names(&self, record: &Range<usize>) -> Vec<String> {
        self.cells(record)
            .iter()
            .map(|name| names::tidy(name))
            .collect()
    }

    /// Leaves only the table's rows in `records`. Returns its header, its top line and its width.
    fn cut_out(
        &self,
        records: &mut Vec<Range<usize>>,
        header: Header,
    ) -> Result<(Option<Vec<String>>, Range<usize>, usize)> {
        let text = self.source.text.as_str();
        let shape = Shape::of(&sample(text, self.dialect, records.iter().cloned()));
        let is_comment = |record: &Range<usize>| {
            text[record.clone()].starts_with(['#', '%']) && self.cells(record).len() != shape.width
        };
        records.retain(|record| !is_comment(record));
        let is_remark = |record: &Range<usize>| shape.is_remark(&self.cells(record), self.dialect);
        while records.len() > 1 && records.pop_if(|record| is_remark(record)).is_some() {}

        // The header is the line before the first row, however much it looks like a remark.
        let is_row = |record: &Range<usize>| {
            !is_remark(record)
                && (shape.numeric.is_empty() || shape.has_numbers(&self.cells(record)))
        };
        let first = records.iter().position(is_row).unwrap_or(0);
        let rows = sample(text, self.dialect, records.iter().skip(first).cloned());
        let before = |back: usize| {
            first
                .checked_sub(back)
                .map(|at| self.cells(&records[at]))
                .unwrap_or_default()
        };
        let fits = |names: &Cells| {
            names.len() >= shape.width || (names.len() + 1 == shape.width && names.len() > 1)
        };
        let is_wordy = |names: &Cells| {
            names.len() != shape.width
                && names.iter().any(|name| name.split_whitespace().count() > 3)
        };
        let header_at = match header {
            Header::Absent => None,
            _ if !shape.numeric.is_empty() && fits(&before(1)) && !is_wordy(&before(1)) => {
                Some(first - 1)
            }
            Header::Unknown(known) | Header::Unlikely(known)
                if rows
                    .iter()
                    .take(1)
                    .flatten()
                    .any(|cell| !is_number(cell) && names::column(known, cell).is_some()) =>
            {
                Some(first)
            }
            Header::Unlikely(_) => None,
            Header::Unknown(_) if !rows.is_empty() => self
                .heads_the_rest(&rows, &shape, &records[first])?
                .then_some(first),
            _ => Some(first),
        };
        let Some(top) = records.get(header_at.unwrap_or(first)).cloned() else {
            return Err(Diagnostic::in_file(
                &self.source.name,
                "this file has only comments",
                "save the table into it",
            )
            .into());
        };
        let two_lines = header_at.is_some_and(|at| {
            at < first
                && at > 0
                && crate::diagnostic::line_breaks(&text[records[at - 1].end..top.start]) == 1
        });
        if two_lines
            && before(2).len() == shape.width
            && before(2).iter().all(|name| !name.is_empty())
        {
            let remedy = "keep one header line, and delete the other (such as a line of units); if this is a row of data, give it numbers";
            return Err(self
                .source
                .at(top)
                .error("the table seems to have a second header line", remedy)
                .into());
        }
        records.drain(..header_at.map_or(first, |at| at + 1));
        self.check_quotes(records, shape.width)?;

        let mut names = header_at.map(|_| self.names(&top));
        let mut width = shape.width;
        if let Some(names) = &mut names {
            if names.len() + 1 == width
                && !text[top.clone()]
                    .trim_end()
                    .ends_with(char::from(self.dialect.separator))
            {
                self.check_row_names(&rows[usize::from(header_at == Some(first))..], &top)?;
                names.insert(0, String::new());
            }
            width = width.max(names.len());
            names.resize(width, String::new());
        }
        Ok((names, top, width))
    }

    /// R heads every column but the first, which then names the rows.
    fn check_row_names(&self, rows: &[Cells], header: &Range<usize>) -> Result<()> {
        let firsts: std::collections::BTreeSet<_> = rows
            .iter()
            .filter_map(|row| row.first())
            .filter(|cell| !cell.contains('.'))
            .collect();
        if firsts.len() < rows.len() {
            return Err(self
                .source
                .at(header.clone())
                .error(
                    "the header has one name fewer than the rows have values",
                    "name every column",
                )
                .into());
        }
        Ok(())
    }

    /// Whether the first of the rows is a header, where its lack of numbers does not show it.
    fn heads_the_rest(&self, rows: &[Cells], shape: &Shape, record: &Range<usize>) -> Result<bool> {
        let (first, rest) = (&rows[0], &rows[1..]);
        let recurs = |column: usize| rest.iter().any(|row| row.get(column) == first.get(column));
        // pandas numbers the columns that have no name, and leaves its index's empty.
        let counts_up = first
            .iter()
            .take(shape.width - 1)
            .skip(usize::from(first[0].is_empty()))
            .zip(0..)
            .all(|(cell, number)| *cell == number.to_string());
        if shape.numeric.is_empty() {
            // A whole copy of the line may be the header again, as where two files were joined.
            let shares_a_cell =
                |row: &Cells| row != first && row.iter().zip(first).any(|(a, b)| a == b);
            return Ok(!rest.iter().any(shares_a_cell)
                && (rest.is_empty() || rest.iter().any(|row| row != first)));
        }
        let last = shape.width - 1;
        let words = shape
            .numeric
            .iter()
            .filter_map(|&column| first.get(column))
            .filter(|cell| !is_number(cell) && !is_gap(cell))
            .count();
        if (counts_up && shape.width > 3 && !recurs(last)) || 2 * words > shape.numeric.len() {
            return Ok(true);
        }
        let has_twin = |row: &Cells| {
            rest.iter()
                .filter(|other| other.get(last) == row.get(last))
                .count()
                > 1
        };
        let others_recur = if rest.len() >= 5 {
            has_twin(&rest[0])
        } else {
            rest.len() == 4 && rest.iter().all(has_twin)
        };
        if others_recur && (counts_up || !shape.numeric.contains(&last)) && !recurs(last) {
            let remedy =
                "set `header: true` if it names the columns, or `header: false` if it is data";
            return Err(self
                .source
                .at(record.clone())
                .error("this line could be a header or a row of data", remedy)
                .into());
        }
        Ok(false)
    }

    /// Two stray quotes close each other, and swallow the rows between them into one cell.
    fn check_quotes(&self, records: &[Range<usize>], width: usize) -> Result<()> {
        if memchr::memchr(b'"', self.source.text.as_bytes()).is_none() {
            return Ok(());
        }
        let holds_a_row = |cell: &Cow<str>| {
            cell.contains(['\n', '\r'])
                && cell.matches(char::from(self.dialect.separator)).count() + 1 >= width
        };
        let broken = records.iter().find(|record| {
            self.source.text[(*record).clone()].contains(['\n', '\r'])
                && self.cells(record).iter().any(holds_a_row)
        });
        broken.map_or(Ok(()), |record| {
            Err(self
                .source
                .at(record.clone())
                .error(
                    "a quote in this row is not closed until a later row",
                    "close it on this line, or remove it",
                )
                .into())
        })
    }
}
