//! Cutting text into records and cells.
//!
//! The `csv` crate does not serve here: it reads past an unclosed quote in silence, takes no space
//! before a quote, and knows neither blank-separated columns nor ARFF's quoting.

use std::borrow::Cow;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dialect {
    /// A space stands for any run of spaces and tabs.
    pub separator: u8,
    /// ARFF also quotes with `'`, escapes with `\` and ends a line at `%`.
    pub arff: bool,
}

/// The offset of a quote that nothing closes.
pub struct Unclosed(pub usize);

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
            let rest = text
                .as_bytes()
                .get(start..)
                .filter(|rest| !rest.is_empty())?;
            let end = match memchr::memchr3(b'\n', b'\r', b'"', rest) {
                Some(at) if rest[at] == b'"' && !self.arff => self.split(text, start, |_, _| ()),
                _ => Ok(start + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())),
            };
            let record = end.map(|end| start..end);
            start = record.as_ref().map_or(text.len(), |record| {
                record.end
                    + if text[record.end..].starts_with("\r\n") {
                        2
                    } else {
                        1
                    }
            });
            Some(record)
        })
    }

    /// Replaces `cells` with those of a record, less any empty ones at its end.
    pub fn cells<'a>(self, record: &'a str, cells: &mut Vec<Cow<'a, str>>) -> Result<(), Unclosed> {
        cells.clear();
        self.split(record, 0, |cell, _| cells.push(cell))?;
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        Ok(())
    }

    /// The quick way through a record without quotes or padding. A column with a slot must hold a
    /// plain number, which goes there in `values`; the others' cells go into `cells`.
    #[inline]
    pub fn skim<'a>(
        self,
        record: &'a str,
        slots: &[Option<usize>],
        values: &mut [f64],
        cells: &mut [Cow<'a, str>],
    ) -> Option<()> {
        let (bytes, mut at) = (record.as_bytes(), 0);
        (!self.arff && self.separator != b' ').then_some(())?;
        for (slot, cell) in slots.iter().zip(cells) {
            let rest = bytes.get(at..)?;
            at += if let Some(slot) = slot {
                let (value, length) = super::number::leading(rest)?;
                values[*slot] = value;
                length
            } else {
                let length = rest
                    .iter()
                    .position(|&byte| byte == self.separator || byte == b'"')
                    .unwrap_or(rest.len());
                *cell = trim(&record[at..at + length]).into();
                length
            };
            bytes
                .get(at)
                .is_none_or(|&byte| byte == self.separator)
                .then(|| at += 1)?;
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
        let also = if self.separator == b' ' {
            b'\t'
        } else {
            self.separator
        };
        let comment = if self.arff { b'%' } else { b'\n' };
        let ends_line = |at: usize| {
            bytes
                .get(at)
                .is_none_or(|&byte| byte == b'\n' || byte == b'\r' || byte == comment)
        };
        let ends_cell =
            |at: usize| ends_line(at) || bytes[at] == self.separator || bytes[at] == also;
        let is_padding = |at: usize| {
            bytes
                .get(at)
                .is_some_and(|&byte| byte == b' ' || (byte == b'\t' && self.separator != b'\t'))
        };
        loop {
            while is_padding(at) {
                at += 1;
            }
            let start = at;
            let mut quoted = None;
            if bytes
                .get(at)
                .is_some_and(|&byte| byte == b'"' || (byte == b'\'' && self.arff))
            {
                let (cell, after) = self.quoted(text, at).ok_or(Unclosed(start))?;
                let next = (after..)
                    .find(|&at| self.separator == b' ' || !is_padding(at))
                    .unwrap_or(after);
                if ends_cell(next) {
                    (quoted, at) = (Some(cell), next);
                } else if cell.contains(['\n', '\r']) {
                    return Err(Unclosed(start));
                }
            }
            while !ends_cell(at) {
                at += 1;
            }
            take(
                quoted.unwrap_or_else(|| Cow::Borrowed(trim(&text[start..at]))),
                start..at,
            );
            if ends_line(at) {
                return Ok(at);
            }
            at += 1;
        }
    }

    /// The text within the quotes that open at `open`, and the offset after them.
    fn quoted(self, text: &str, open: usize) -> Option<(Cow<'_, str>, usize)> {
        let quote = char::from(text.as_bytes()[open]);
        let (mut unescaped, mut from) = (String::new(), open + 1);
        loop {
            let at = from + text[from..].find(|c| c == quote || (self.arff && c == '\\'))?;
            let next = text[at + 1..].chars().next();
            if text[at..].starts_with(quote) && next != Some(quote) {
                let cell = if unescaped.is_empty() {
                    text[from..at].trim().into()
                } else {
                    (unescaped + &text[from..at]).trim().to_owned().into()
                };
                return Some((cell, at + 1));
            }
            unescaped.extend(text[from..at].chars().chain(next));
            from = at + 1 + next?.len_utf8();
        }
    }
}

#[inline]
fn trim(cell: &str) -> &str {
    let bare = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_graphic);
    if bare(cell.as_bytes().first()) && bare(cell.as_bytes().last()) {
        cell
    } else {
        cell.trim_matches(|c: char| {
            c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
        })
    }
}
