//! CSV that a spreadsheet opens as it was meant: accents kept, and no text run as a formula.
//!
//! To *defuse* a cell is to put a `'` before it, which makes a spreadsheet read it as text.

use std::borrow::Cow;

use crate::table::DecimalMark;

/// A spreadsheet runs a cell that starts with one of these, or drops that character.
const FORMULA_STARTS: [char; 11] = ['=', '+', '-', '@', '\'', '\t', '\r', '＝', '＋', '－', '＠'];
const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// Rows of cells as a whole CSV file.
pub fn write_csv(
    rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>,
) -> String {
    with_byte_order_mark(lines(rows))
}

/// Rows of cells as a part of a CSV file.
pub fn lines(rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        for cell in row {
            let written = writer.write_field(defuse(cell.as_ref()).as_bytes());
            written.expect("memory takes any write");
        }
        let ended = writer.write_record(None::<&[u8]>);
        ended.expect("the rows are equally long");
    }

    let bytes = writer.into_inner().expect("memory takes any write");
    String::from_utf8(bytes).expect("cells are text")
}

/// Without a byte-order mark, Excel reads a file in the system's code page. ASCII is the same in all.
pub fn with_byte_order_mark(mut file: String) -> String {
    if !file.is_ascii() {
        file.insert(0, BYTE_ORDER_MARK);
    }
    file
}

/// Whether a cell is written with a `'` that is no part of its value.
pub fn needs_defusing(cell: &str) -> bool {
    // Where the list separator is a semicolon, a cell starts after each one.
    cell.split(';').any(reads_as_formula)
}

fn defuse(cell: &str) -> Cow<'_, str> {
    if !needs_defusing(cell) {
        return cell.into();
    }

    let defuse_part = |part: &str| match reads_as_formula(part) {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    let parts: Vec<String> = cell.split(';').map(defuse_part).collect();
    parts.join(";").into()
}

fn reads_as_formula(cell: &str) -> bool {
    let is_plain_number = || cell.is_ascii() && DecimalMark::Point.parse(cell).is_some();
    cell.starts_with(FORMULA_STARTS) && !is_plain_number()
}
