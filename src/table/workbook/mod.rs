//! Excel and ODS workbooks. A sheet becomes tab-separated text with one line for each of its rows,
//! so that it is read, and its mistakes are shown, like any other file.

mod cells;
mod size;

use std::io::Cursor;

use calamine::{Reader, SheetType, SheetVisible, Sheets};

use self::cells::Cells;
use super::split::Dialect;
use super::{archive, index_at};
use crate::diagnostic::{Diagnostic, Result, Source, Spanned};
use crate::names;
use crate::project::File;

pub const DIALECT: Dialect = Dialect::with(b'\t');
/// How an `.xls` file begins.
const COMPOUND_FILE_SIGNATURE: &[u8] = b"\xD0\xCF\x11\xE0";

type Book<'a> = Sheets<Cursor<&'a [u8]>>;
/// Why a workbook cannot be read, in the words of whichever library found out.
type Unreadable = Box<dyn std::error::Error>;

pub struct Sheet {
    pub name: String,
    pub source: Source,
}

pub fn recognises(file: &File) -> bool {
    file.bytes.starts_with(archive::SIGNATURE) || file.bytes.starts_with(COMPOUND_FILE_SIGNATURE)
}

/// The chosen sheet, or the only one that holds a table.
pub fn read(file: &File, chosen: Option<&Spanned>) -> Result<Sheet> {
    let unreadable = |error: Unreadable| {
        let problem = format!("this workbook cannot be read: {error}");
        let remedy = "save the table alone in a new .xlsx, .ods or CSV file";
        Diagnostic::in_file(&file.name, problem, remedy)
    };
    let mut book = open(&file.bytes).map_err(unreadable)?;

    let names = match chosen {
        Some(chosen) => vec![find_sheet(file, &book, chosen)?],
        None => visible_sheets(&book),
    };
    let mut sheets = Vec::new();
    for name in names {
        sheets.push(Cells::read(&mut book, name).map_err(unreadable)?);
    }
    let cells = only_table(file, sheets)?;

    let name = format!("{} (sheet {})", file.name, cells.sheet);
    if let Some(address) = &cells.uncalculated {
        let problem = format!("cell {address} has a formula, but no value is saved with it");
        let remedy = "open the workbook in a spreadsheet program, and save it";
        return Err(Diagnostic::in_file(&name, problem, remedy).into());
    }
    Ok(Sheet {
        source: Source::new(&name, cells.text()),
        name: cells.sheet,
    })
}

fn open(bytes: &[u8]) -> std::result::Result<Book<'_>, Unreadable> {
    size::check(bytes)?;
    Ok(calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?)
}

fn visible_sheets(book: &Book) -> Vec<String> {
    book.sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible)
        .map(|sheet| sheet.name.clone())
        .collect()
}

/// A name finds any sheet. A position counts only the tabs that the user sees.
fn find_sheet(file: &File, book: &Book, chosen: &Spanned) -> Result<String> {
    let all = book.sheet_names();
    if let Some(index) = names::position(&all, &chosen.text) {
        return Ok(all[index].clone());
    }

    let visible = visible_sheets(book);
    if let Some(index) = index_at(&chosen.text, visible.len()) {
        return Ok(visible[index].clone());
    }

    let problem = format!("`{}` has no sheet `{}`", file.name, chosen.text);
    let remedy = names::suggest(&visible, &chosen.text);
    Err(chosen.place.error(problem, remedy).into())
}

/// The sheet that holds a table, or the fullest where none seems to.
fn only_table(file: &File, sheets: Vec<Cells>) -> Result<Cells> {
    let tables: Vec<&String> = sheets
        .iter()
        .filter(|cells| cells.is_table())
        .map(|cells| &cells.sheet)
        .collect();
    if tables.len() > 1 {
        let problem = "more than one sheet of this workbook holds a table";
        let remedy = format!(
            "set `sheet` (for `init` or for answers, pass `--sheet`) to one of {}",
            names::list(&tables)
        );
        return Err(Diagnostic::in_file(&file.name, problem, remedy).into());
    }

    let best = sheets
        .into_iter()
        .max_by_key(|cells| (cells.is_table(), cells.len()));
    Ok(best.unwrap_or_default())
}
