//! Weka's ARFF format.

use std::ops::Range;

use foldhash::HashSet;
use rayon::prelude::*;

use super::cell::is_missing;
use super::split::{BLANKS, Dialect};
use super::{Cells, Delimited, Rows, Table};
use crate::diagnostic::{Diagnostic, Place, Result, Source};
use crate::{limits, names};

const WORDS: Dialect = Dialect {
    separator: BLANKS,
    arff: true,
};
const VALUES: Dialect = Dialect {
    separator: b',',
    arff: true,
};
const NUMERIC_TYPES: [&str; 3] = ["numeric", "real", "integer"];

/// A column, as an `@attribute` line declares it.
struct Attribute {
    name: String,
    is_numeric: bool,
    /// The values in braces, which alone a nominal attribute may have.
    allowed: Option<HashSet<String>>,
}

impl Attribute {
    fn read(source: &Source, line: Range<usize>) -> Result<Self> {
        let text = &source.text[line.clone()];
        let brace = text.find('{').map(|at| line.start + at);
        let words = split(source, WORDS, line.start..brace.unwrap_or(line.end))?;

        let mut allowed = None;
        if let Some(brace) = brace {
            let end = text.rfind('}').map_or(line.end, |at| line.start + at);
            let list = brace + 1..end.max(brace + 1);
            let values = split(source, dialect_of(&source.text[list.clone()]), list)?;
            allowed = Some(values.iter().map(|value| names::tidy(value)).collect());
        }

        let kind = words.get(2).map_or("", |kind| kind);
        Ok(Self {
            name: words
                .get(1)
                .map(|name| names::tidy(name))
                .unwrap_or_default(),
            is_numeric: NUMERIC_TYPES.iter().any(|word| has_keyword(kind, word)),
            allowed,
        })
    }

    fn allows(&self, value: &str) -> bool {
        self.allowed.as_ref().is_none_or(|allowed| {
            allowed.contains(value) || is_missing(value) || allowed.contains(&names::tidy(value))
        })
    }
}

/// All that stands above the rows.
struct Declarations {
    attributes: Vec<Attribute>,
    /// The `@data` line.
    end: Place,
}

fn is_content(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim_start().starts_with('%')
}

fn has_keyword(line: &str, keyword: &str) -> bool {
    let start = line.trim_start().get(..keyword.len());
    start.is_some_and(|word| word.eq_ignore_ascii_case(keyword))
}

fn dialect_of(values: &str) -> Dialect {
    if values.contains(',') { VALUES } else { WORDS }
}

fn split(source: &Source, dialect: Dialect, span: Range<usize>) -> Result<Cells<'_>> {
    let mut cells = Vec::new();
    dialect
        .split(&source.text[..span.end], span.start, |cell, _| {
            cells.push(cell)
        })
        .map_err(|quote| quote.error(source))?;
    Ok(cells)
}

pub fn recognises(source: &Source) -> bool {
    let first = source
        .text
        .split(['\n', '\r'])
        .find(|line| is_content(line));
    first.is_some_and(|line| has_keyword(line, "@relation") || has_keyword(line, "@attribute"))
}

pub fn read(source: Source) -> Result<Table> {
    let text = source.text.as_str();
    let mut lines = VALUES
        .records(text, 0)
        .flatten()
        .filter(|line| is_content(&text[line.clone()]));
    let Declarations { attributes, end } = read_declarations(&source, &mut lines)?;

    let records: Vec<_> = lines.take(limits::ROWS + 1).collect();
    let file = Delimited {
        source: source.clone(),
        dialect: records
            .first()
            .map_or(VALUES, |first| dialect_of(&text[first.clone()])),
        records,
    };
    check_rows(&file, &attributes)?;

    let width = attributes.len();
    let declared_text = (0..width)
        .filter(|&column| !attributes[column].is_numeric)
        .collect();
    let header = attributes
        .into_iter()
        .map(|attribute| attribute.name)
        .collect();
    let table = Table::new(Rows::Delimited(file), Some(header), end, width);
    Ok(Table {
        declared_text,
        ..table
    })
}

fn read_declarations(
    source: &Source,
    lines: impl Iterator<Item = Range<usize>>,
) -> Result<Declarations> {
    let mut attributes = Vec::new();
    for line in lines {
        let text = &source.text[line.clone()];
        if has_keyword(text, "@data") && !attributes.is_empty() {
            let end = source.at(line);
            return Ok(Declarations { attributes, end });
        }

        if has_keyword(text, "@attribute") {
            attributes.push(Attribute::read(source, line)?);
        } else if !has_keyword(text, "@relation") {
            let problem = "an `@attribute` line is expected here";
            let remedy = "declare each column, then start the rows with `@data`";
            return Err(source.at(line).error(problem, remedy).into());
        }
    }

    let problem = "this ARFF file has no `@data` line";
    Err(Diagnostic::in_file(&source.name, problem, "add one above the rows").into())
}

/// Refuses the first row that is sparse, has an unclosed quote, or has a value that is not declared.
fn check_rows(file: &Delimited, attributes: &[Attribute]) -> Result<()> {
    let Some((last, others)) = attributes.split_last() else {
        return Ok(());
    };
    // A large file is mostly numbers and then a class, and there a row's end is all that has to be read.
    let only_last_is_nominal = others.iter().all(|attribute| attribute.allowed.is_none());
    let is_plainly_sound = |text: &str| {
        only_last_is_nominal
            && memchr::memchr3(b'"', b'\'', b'{', text.as_bytes()).is_none()
            && text
                .rsplit(',')
                .next()
                .is_some_and(|value| last.allows(value))
    };

    let mistake = (0..file.records.len())
        .into_par_iter()
        .filter(|&row| !is_plainly_sound(file.text(row)))
        .find_map_first(|row| check_row(file, row, attributes).err());
    mistake.map_or(Ok(()), Err)
}

fn check_row(file: &Delimited, row: usize, attributes: &[Attribute]) -> Result<()> {
    if file.text(row).trim_start().starts_with('{') {
        let problem = "sparse ARFF rows are not supported";
        let remedy = "convert the file with Weka's SparseToNonSparse filter";
        return Err(file.place(row).error(problem, remedy).into());
    }

    let values = split(&file.source, file.dialect, file.records[row].clone())?;
    for (column, (value, attribute)) in values.iter().zip(attributes).enumerate() {
        if !attribute.allows(value) {
            let problem = format!("`{value}` is not a declared value of `{}`", attribute.name);
            let remedy = "mend it, or add it to the values in that `@attribute` line";
            return Err(file.cell_places(row)[column].error(problem, remedy).into());
        }
    }
    Ok(())
}
