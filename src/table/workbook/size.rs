//! Refusing a workbook whose few bytes stand for gigabytes, before `calamine` allocates them.

use std::io::{BufRead, BufReader};

use quick_xml::events::{BytesStart, Event};

use super::Unreadable;
use crate::limits;
use crate::table::archive;

/// The rectangle from a sheet's first cell to its last filled row and column.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub rows: usize,
    pub columns: usize,
}

impl Extent {
    pub fn include(&mut self, other: Self) {
        self.rows = self.rows.max(other.rows);
        self.columns = self.columns.max(other.columns);
    }

    pub fn cells(self) -> usize {
        self.rows.saturating_mul(self.columns)
    }
}

pub fn check_cells(cells: usize) -> Result<(), Unreadable> {
    let limit = limits::WORKBOOK_CELLS;
    if cells > limit {
        return Err(format!("it spans more than the limit of {limit} cells").into());
    }
    Ok(())
}

pub fn check(bytes: &[u8]) -> Result<(), Unreadable> {
    let Some(mut archive) = archive::open(bytes) else {
        return Ok(());
    };
    archive::check_size(&archive)?;

    match archive.by_name("content.xml") {
        Ok(content) => check_ods(BufReader::new(content)),
        Err(_) => Ok(()),
    }
}

/// ODS writes a run of equal rows or cells once, with a count.
fn check_ods(content: impl BufRead) -> Result<(), Unreadable> {
    let mut xml = quick_xml::Reader::from_reader(content);
    let mut buffer = Vec::new();
    let mut reached = Extent::default();
    let mut filled = Extent::default();
    let mut in_earlier_sheets = 0;

    loop {
        buffer.clear();
        let tag = match xml.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Ok(()),
            _ => continue,
        };

        match tag.name().as_ref() {
            "table:table" => {
                in_earlier_sheets += filled.cells();
                reached = Extent::default();
                filled = Extent::default();
            }
            "table:table-row" => {
                let rows = repeats(&tag, "table:number-rows-repeated");
                reached.rows = reached.rows.saturating_add(rows);
                reached.columns = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let columns = repeats(&tag, "table:number-columns-repeated");
                reached.columns = reached.columns.saturating_add(columns);
                if tag.try_get_attribute("office:value-type")?.is_some() {
                    filled.include(reached);
                }
            }
            _ => {}
        }
        check_cells(filled.cells().saturating_add(in_earlier_sheets))?;
    }
}

fn repeats(tag: &BytesStart, attribute: &str) -> usize {
    let count = tag.try_get_attribute(attribute).ok().flatten();
    count
        .and_then(|count| count.value.parse().ok())
        .unwrap_or(1)
}
