//! Cutting text into records and cells.
//!
//! The `csv` crate does not serve here: it reads past an unclosed quote in silence, takes no space
//! before a quote, and knows neither blank-separated columns nor ARFF's quoting.

use std::borrow::Cow;
use std::ops::Range;

use super::{Cells, number};
use crate::diagnostic::{Diagnostic, Source};
use crate::limits;

/// As a separator, this stands for any run of spaces and tabs.
pub const BLANKS: u8 = b' ';
/// What DOS programs leave at the end of a file.
pub const END_OF_FILE: char = '\u{1A}';
/// A preview ends here, so that a file of one endless line costs little.
pub const PREVIEW_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dialect {
    pub separator: u8,
    /// ARFF also quotes with `'`, escapes with `\` and ends a line at `%`.
    pub arff: bool,
}

/// A quote that nothing closes.
pub struct Unclosed {
    pub offset: usize,
}

impl Unclosed {
    pub fn error(self, source: &Source) -> Diagnostic {
        source.at(self.offset..source.text.len()).error(
            "this quote is never closed",
            "add the closing quote, or remove this one",
        )
    }
}

/// A cell's text, and the offset after it.
struct Cell<'a> {
    text: Cow<'a, str>,
    end: usize,
}

impl Dialect {
    pub const fn with(separator: u8) -> Self {
        Self {
            separator,
            arff: false,
        }
    }

    /// The records of `text` from `start` on, without their line ends.
    pub fn records(
        self,
        text: &str,
        mut start: usize,
    ) -> impl Iterator<Item = Result<Range<usize>, Unclosed>> {
        std::iter::from_fn(move || {
            if start >= text.len() {
                return None;
            }
            let record = self.record_end(text, start).map(|end| start..end);
            start = match &record {
                Ok(record) if text[record.end..].starts_with("\r\n") => record.end + 2,
                Ok(record) => record.end + 1,
                Err(_) => text.len(),
            };
            Some(record)
        })
    }

    /// Only a record with a quote has to be split to find its end.
    #[inline]
    fn record_end(self, text: &str, start: usize) -> Result<usize, Unclosed> {
        let rest = &text.as_bytes()[start..];
        let line_end = match memchr::memchr3(b'\n', b'\r', b'"', rest) {
            Some(at) if rest[at] != b'"' => Some(at),
            Some(_) if !self.arff => return self.split(text, start, |_, _| ()),
            _ => memchr::memchr2(b'\n', b'\r', rest),
        };
        Ok(start + line_end.unwrap_or(rest.len()))
    }

    /// Replaces `cells` with those of a record, less any empty ones at its end.
    pub fn cells<'a>(self, record: &'a str, cells: &mut Cells<'a>) -> Result<(), Unclosed> {
        cells.clear();
        self.split(record, 0, |cell, _| cells.push(cell))?;
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        Ok(())
    }

    /// A record's cells to judge a layout by, up to one past the limit of columns.
    pub fn preview(self, record: &str) -> Cells<'_> {
        let start = &record[..record.floor_char_boundary(PREVIEW_BYTES)];
        let mut cells = Vec::new();
        let _ = self.cells(start, &mut cells);
        cells.truncate(limits::COLUMNS + 1);
        cells
    }

    /// The quick way through a record without quotes or padding. A column with a value index must
    /// hold a plain number, which goes there in `values`; the others' cells go into `cells`.
    #[inline]
    pub fn read_plain_row<'a>(
        self,
        record: &'a str,
        value_indices: &[Option<usize>],
        values: &mut [f64],
        cells: &mut [Cow<'a, str>],
    ) -> Option<()> {
        if self.arff || self.separator == BLANKS {
            return None;
        }

        let bytes = record.as_bytes();
        let mut at = 0;
        for (value_index, cell) in value_indices.iter().zip(cells) {
            let rest = bytes.get(at..)?;
            if let Some(value_index) = value_index {
                let number = number::leading(rest)?;
                values[*value_index] = number.value;
                at += number.length;
            } else {
                let is_end = |&byte: &u8| byte == self.separator || byte == b'"';
                let length = rest.iter().position(is_end).unwrap_or(rest.len());
                *cell = trim(&record[at..at + length]).into();
                at += length;
            }

            if bytes.get(at).is_some_and(|&byte| byte != self.separator) {
                return None;
            }
            at += 1;
        }
        (at == bytes.len() + 1).then_some(())
    }

    /// Hands over each trimmed cell of the record at `at`, with its span. Returns where it ends.
    #[inline]
    pub fn split<'a>(
        self,
        text: &'a str,
        mut at: usize,
        mut take: impl FnMut(Cow<'a, str>, Range<usize>),
    ) -> Result<usize, Unclosed> {
        let bytes = text.as_bytes();
        loop {
            let start = self.after_padding(bytes, at);
            let cell = match self.quoted_cell(text, start)? {
                Some(cell) => cell,
                None => self.bare_cell(text, start),
            };
            take(cell.text, start..cell.end);

            if self.ends_line(bytes, cell.end) {
                return Ok(cell.end);
            }
            at = cell.end + 1;
        }
    }

    #[inline]
    fn bare_cell(self, text: &str, start: usize) -> Cell<'_> {
        let mut end = start;
        while !self.ends_cell(text.as_bytes(), end) {
            end += 1;
        }
        Cell {
            text: trim(&text[start..end]).into(),
            end,
        }
    }

    /// The cell at `start`, if quotes enclose all of it. In `"Big" apple` they are part of the text.
    #[inline]
    fn quoted_cell(self, text: &str, start: usize) -> Result<Option<Cell<'_>>, Unclosed> {
        let bytes = text.as_bytes();
        let is_quote = |&byte: &u8| byte == b'"' || (byte == b'\'' && self.arff);
        if !bytes.get(start).is_some_and(is_quote) {
            return Ok(None);
        }

        let unclosed = Unclosed { offset: start };
        let Some(mut cell) = self.unquote(text, start) else {
            return Err(unclosed);
        };
        if self.separator != BLANKS {
            cell.end = self.after_padding(bytes, cell.end);
        }

        if self.ends_cell(bytes, cell.end) {
            Ok(Some(cell))
        } else if cell.text.contains(['\n', '\r']) {
            Err(unclosed)
        } else {
            Ok(None)
        }
    }

    /// The text within the quotes that open at `open`.
    fn unquote(self, text: &str, open: usize) -> Option<Cell<'_>> {
        let quote = char::from(text.as_bytes()[open]);
        let mut unescaped = String::new();
        let mut from = open + 1;
        loop {
            let at = from + text[from..].find(|c| c == quote || (self.arff && c == '\\'))?;
            let piece = &text[from..at];
            let next = text[at + 1..].chars().next();

            let is_closing = text[at..].starts_with(quote) && next != Some(quote);
            if is_closing {
                let text = if unescaped.is_empty() {
                    piece.trim().into()
                } else {
                    (unescaped + piece).trim().to_owned().into()
                };
                return Some(Cell { text, end: at + 1 });
            }

            let escaped = next?;
            unescaped.push_str(piece);
            unescaped.push(escaped);
            from = at + 1 + escaped.len_utf8();
        }
    }

    #[inline]
    fn after_padding(self, bytes: &[u8], mut at: usize) -> usize {
        let is_padding = |&byte: &u8| byte == b' ' || (byte == b'\t' && self.separator != b'\t');
        while bytes.get(at).is_some_and(is_padding) {
            at += 1;
        }
        at
    }

    #[inline]
    fn ends_line(self, bytes: &[u8], at: usize) -> bool {
        let is_end = |&byte: &u8| byte == b'\n' || byte == b'\r' || (self.arff && byte == b'%');
        bytes.get(at).is_none_or(is_end)
    }

    #[inline]
    fn ends_cell(self, bytes: &[u8], at: usize) -> bool {
        self.ends_line(bytes, at)
            || bytes[at] == self.separator
            || (self.separator == BLANKS && bytes[at] == b'\t')
    }
}

/// Also takes off byte-order marks and spaces of no width. Most cells have nothing to take off.
#[inline]
fn trim(cell: &str) -> &str {
    let is_visible = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_graphic);
    if is_visible(cell.as_bytes().first()) && is_visible(cell.as_bytes().last()) {
        return cell;
    }
    cell.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | END_OF_FILE)
    })
}
