//! Weka's ARFF format.

use super::split::{Dialect, Unclosed};
use super::{Rows, Table};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::{limits, names};

const WORDS: Dialect = Dialect {
    separator: b' ',
    arff: true,
};
const VALUES: Dialect = Dialect {
    separator: b',',
    arff: true,
};

fn is_content(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim_start().starts_with('%')
}

fn has_keyword(line: &str, keyword: &str) -> bool {
    line.trim_start()
        .get(..keyword.len())
        .is_some_and(|word| word.eq_ignore_ascii_case(keyword))
}

pub fn is_one(source: &Source) -> bool {
    source
        .text
        .split(['\n', '\r'])
        .find(|line| is_content(line))
        .is_some_and(|line| has_keyword(line, "@relation") || has_keyword(line, "@attribute"))
}

pub fn read(source: Source) -> Result<Table> {
    let text = source.text.as_str();
    let mut lines = VALUES
        .records(text, 0)
        .flatten()
        .filter(|line| is_content(&text[line.clone()]));
    let unclosed = |line: usize, quote: Unclosed| Unclosed(line + quote.0).error(&source);
    let (mut header, mut declared_text, mut cells) = (Vec::new(), Vec::new(), Vec::new());
    let top = loop {
        let Some(line) = lines.next() else {
            return Err(Diagnostic::in_file(
                &source.name,
                "this ARFF file has no `@data` line",
                "add one above the rows",
            )
            .into());
        };
        let content = &text[line.clone()];
        if has_keyword(content, "@data") && !header.is_empty() {
            break line;
        } else if has_keyword(content, "@attribute") {
            WORDS
                .cells(content.split('{').next().unwrap_or(content), &mut cells)
                .map_err(|quote| unclosed(line.start, quote))?;
            if !cells.get(2).is_some_and(|kind| {
                ["numeric", "real", "integer"]
                    .iter()
                    .any(|word| has_keyword(kind, word))
            }) {
                declared_text.push(header.len());
            }
            header.push(
                cells
                    .get(1)
                    .map(|name| names::tidy(name))
                    .unwrap_or_default(),
            );
        } else if !has_keyword(content, "@relation") {
            return Err(source
                .at(line)
                .error(
                    "an `@attribute` line is expected here",
                    "declare each column, then start the rows with `@data`",
                )
                .into());
        }
    };
    let records: Vec<_> = lines.take(limits::ROWS + 1).collect();
    let dialect = match records.first().map(|first| &text[first.clone()]) {
        Some(first) if !first.contains(',') => WORDS,
        _ => VALUES,
    };
    for record in &records {
        let content = &text[record.clone()];
        if content.trim_start().starts_with('{') {
            return Err(source
                .at(record.clone())
                .error(
                    "sparse ARFF rows are not supported",
                    "convert the file with Weka's SparseToNonSparse filter",
                )
                .into());
        }
        if content.contains(['"', '\'']) {
            dialect
                .cells(content, &mut cells)
                .map_err(|quote| unclosed(record.start, quote))?;
        }
    }
    let (top, width) = (source.at(top), header.len());
    Ok(Table {
        declared_text,
        ..Table::new(
            Rows::Delimited(source.clone(), dialect, records),
            Some(header),
            top,
            width,
        )
    })
}
