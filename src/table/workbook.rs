//! Excel and ODS workbooks. A sheet becomes tab-separated text with one line for each of its rows,
//! so that it is read, and its mistakes are shown, like any other file.

use std::fmt::Write;
use std::io::{BufReader, Cursor};

use calamine::{Data, Reader, Sheets};
use quick_xml::events::Event;

use crate::diagnostic::{Diagnostic, Result, Source, Spanned};
use crate::project::File;
use crate::{limits, names};

/// A cell's row, column and text.
type Cell = (u32, u32, String);
type Book<'a> = Sheets<Cursor<&'a [u8]>>;
type Outcome<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub fn is_one(file: &File) -> bool {
    file.bytes.starts_with(b"PK\x03\x04") || file.bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

/// The chosen sheet, or the only one that holds a table, and its name.
pub fn read(file: File, chosen: Option<&Spanned>) -> Result<(Source, String)> {
    let unreadable = |error: Box<dyn std::error::Error>| {
        Diagnostic::in_file(
            &file.name,
            format!("this workbook cannot be read: {error}"),
            "save the table alone in a new .xlsx, .ods or CSV file",
        )
    };
    check_size(&file.bytes).map_err(unreadable)?;
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(&file.bytes[..]))
        .map_err(|error| unreadable(error.into()))?;
    let worksheets = book
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
    let mut sheets: Vec<String> = worksheets
        .filter(|sheet| chosen.is_some() || sheet.visible == calamine::SheetVisible::Visible)
        .map(|sheet| sheet.name.clone())
        .collect();
    if let Some(chosen) = chosen {
        let position = || {
            chosen
                .text
                .parse::<usize>()
                .ok()?
                .checked_sub(1)
                .filter(|&at| at < sheets.len())
        };
        let unknown = || {
            chosen.place.error(
                format!("`{}` has no sheet `{}`", file.name, chosen.text),
                names::suggest(&sheets, &chosen.text),
            )
        };
        sheets = vec![
            sheets[names::position(&sheets, &chosen.text)
                .or_else(position)
                .ok_or_else(unknown)?]
            .clone(),
        ];
    }
    let mut read = Vec::new();
    for name in sheets {
        let cells = cells(&mut book, &name).map_err(unreadable)?;
        let wide_rows = cells
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|row| row.len() > 1)
            .count();
        read.push((name, as_text(&cells), wide_rows > 2));
    }
    let tables: Vec<&String> = read
        .iter()
        .filter(|(.., is_table)| *is_table)
        .map(|(name, ..)| name)
        .collect();
    if tables.len() > 1 {
        return Err(Diagnostic::in_file(
            &file.name,
            "more than one sheet of this workbook holds a table",
            format!(
                "set `sheet` (for `init`, pass `--sheet`) to one of {}",
                names::list(&tables)
            ),
        )
        .into());
    }
    let (name, text, _) = read
        .into_iter()
        .max_by_key(|(_, text, is_table)| (*is_table, text.len()))
        .unwrap_or_default();
    Ok((
        Source::new(&format!("{} (sheet {name})", file.name), text),
        name,
    ))
}

fn too_large() -> Box<dyn std::error::Error> {
    format!(
        "it spans more than the limit of {} cells",
        limits::WORKBOOK_CELLS
    )
    .into()
}

/// A few bytes of a workbook can stand for gigabytes, which `calamine` would allocate.
fn check_size(bytes: &[u8]) -> Outcome<()> {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else {
        return Ok(());
    };
    if archive
        .decompressed_size()
        .is_some_and(|size| size > limits::DATA_BYTES.into())
    {
        return Err(format!(
            "unpacked, it is larger than the limit of {} MiB",
            limits::DATA_BYTES >> 20
        )
        .into());
    }
    // ODS writes a run of equal rows or cells once, with a count.
    let Ok(content) = archive.by_name("content.xml") else {
        return Ok(());
    };
    let (mut xml, mut buffer) = (
        quick_xml::Reader::from_reader(BufReader::new(content)),
        Vec::new(),
    );
    let (mut row, mut column, mut last, mut earlier_sheets) = (0usize, 0usize, (0, 0), 0usize);
    loop {
        buffer.clear();
        let tag = match xml.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Ok(()),
            _ => continue,
        };
        let repeats = |name: &str| {
            tag.try_get_attribute(name)
                .ok()
                .flatten()
                .and_then(|count| count.value.parse().ok())
                .unwrap_or(1)
        };
        match tag.name().as_ref() {
            "table:table" => {
                (row, last, earlier_sheets) = (0, (0, 0), earlier_sheets + last.0 * last.1)
            }
            "table:table-row" => {
                (row, column) = (row.saturating_add(repeats("table:number-rows-repeated")), 0)
            }
            "table:table-cell" | "table:covered-table-cell" => {
                column = column.saturating_add(repeats("table:number-columns-repeated"));
                if tag.try_get_attribute("office:value-type")?.is_some() {
                    last = (row, column.max(last.1));
                }
            }
            _ => {}
        }
        if last.0.saturating_mul(last.1).saturating_add(earlier_sheets) > limits::WORKBOOK_CELLS {
            return Err(too_large());
        }
    }
}

/// A sheet's filled cells, row by row.
fn cells(book: &mut Book, sheet: &str) -> Outcome<Vec<Cell>> {
    let (mut cells, mut last) = (Vec::new(), (0, 0));
    let mut keep = |(row, column): (u32, u32), value: &Data| {
        let text = show(value);
        if !text.is_empty() {
            last = (
                last.0.max(row as usize + 1),
                last.1.max(column as usize + 1),
            );
            cells.push((row, column, text));
        }
        if last.0 * last.1 > limits::WORKBOOK_CELLS {
            Err(too_large())
        } else {
            Ok(())
        }
    };
    if let Sheets::Xlsx(book) = book {
        // Cell by cell, since a range is allocated whole however few cells it holds.
        let mut reader = book.worksheet_cells_reader(sheet)?;
        while let Some(cell) = reader.next_cell()? {
            keep(cell.get_position(), &cell.get_value().clone().into())?;
        }
    } else {
        let range = book.worksheet_range(sheet)?;
        let (top, left) = range.start().unwrap_or_default();
        range.used_cells().try_for_each(|(row, column, value)| {
            keep((top + row as u32, left + column as u32), value)
        })?;
    }
    cells.sort_by_key(|&(row, column, _)| (row, column));
    Ok(cells)
}

fn show(value: &Data) -> String {
    match value {
        Data::Float(number) if number.to_string().len() > 16 => {
            // A spreadsheet shows 15 digits, and so 0.1 + 0.2 as 0.3.
            format!("{number:.14e}")
                .parse::<f64>()
                .unwrap_or(*number)
                .to_string()
        }
        Data::Bool(truth) => truth.to_string().to_uppercase(),
        Data::DateTime(date) => date
            .as_datetime()
            .map_or_else(|| date.to_string(), |date| date.to_string()),
        Data::String(text) if text.contains('"') => {
            format!("\"{}\"", names::tidy(text).replace('"', "\"\""))
        }
        other => names::tidy(&other.to_string()),
    }
}

fn as_text(cells: &[Cell]) -> String {
    let (left, right) = cells.iter().fold((u32::MAX, 0), |(left, right), cell| {
        (left.min(cell.1), right.max(cell.1))
    });
    let (mut text, mut line) = (String::new(), 0);
    for row in cells.chunk_by(|a, b| a.0 == b.0) {
        text.extend((line..row[0].0).map(|_| '\n'));
        let mut column = left;
        for (_, at, cell) in row {
            let _ = write!(text, "{}{cell}", "\t".repeat((at - column) as usize));
            column = *at;
        }
        text.extend((column..right).map(|_| '\t'));
        line = row[0].0;
    }
    text
}
