//! How a table was read, for the report to say.

use std::sync::Arc;

use super::roles::Roles;
use super::rows::Rows;
use crate::table::Table;

#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// The file's name without its folder; `None` for rows in the experiment.
    pub file: Option<String>,
    pub sheet: Option<String>,
    pub has_header: bool,
    /// Whether a header or `columns` names the columns.
    pub has_headings: bool,
    /// The id column's heading, which may be empty.
    pub id_heading: Option<String>,
    pub decimal_commas: bool,
    pub skipped_lines: usize,
    pub dropped_rows: usize,
    pub unused_columns: Vec<String>,
    /// The file's text, where it already is just the features and the label as plain CSV.
    pub clean_text: Option<Arc<String>>,
}

impl Origin {
    pub(super) fn new(table: &Table, file: Option<String>, roles: &Roles, rows: &Rows) -> Self {
        let dropped_rows = table.len() - rows.table_rows.len();
        let is_used_whole = dropped_rows == 0 && roles.used().eq(0..table.width);
        let plain_text = is_used_whole.then(|| table.plain_text()).flatten();

        let heading = |column: usize| match &table.header {
            Some(header) => header[column].clone(),
            None => String::new(),
        };

        Self {
            file,
            sheet: table.sheet.clone(),
            has_header: table.has_header_in_file,
            has_headings: table.header.is_some(),
            id_heading: roles.id.map(heading),
            decimal_commas: roles.decimal_mark.is_comma(),
            skipped_lines: table.skipped,
            dropped_rows,
            unused_columns: roles.unused_names(),
            clean_text: plain_text.map(|source| source.text.clone()),
        }
    }
}
