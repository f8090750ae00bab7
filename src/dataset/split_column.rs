//! A column whose values say which rows are tested, such as a year.

use std::collections::BTreeSet;

use super::Dataset;
use super::roles::Roles;
use super::vocabulary::Vocabulary;
use crate::diagnostic::Spanned;
use crate::names;
use crate::table::{DecimalMark, Table};

#[derive(Debug)]
pub struct SplitColumn {
    pub name: String,
    /// Its different values, in order of appearance.
    pub values: Vec<String>,
    /// Its index in the table.
    index: usize,
    /// For each row of the dataset, the index of its value in `values`.
    codes: Vec<u32>,
    decimal_mark: DecimalMark,
}

impl SplitColumn {
    pub(super) fn all(table: &Table, roles: &Roles, table_rows: &[u32]) -> Vec<Self> {
        let columns = BTreeSet::from_iter(roles.split_columns.values()).into_iter();
        columns
            .map(|&index| Self::read(table, roles, table_rows, index))
            .collect()
    }

    fn read(table: &Table, roles: &Roles, table_rows: &[u32], index: usize) -> Self {
        let mut values = Vocabulary::default();
        let rows = table_rows.iter().map(|&row| row as usize);
        let codes = rows.map(|row| values.code(&table.row(row)[index], row));
        let codes = codes.collect();

        Self {
            name: roles.names[index].clone(),
            values: values.into_spellings(),
            index,
            codes,
            decimal_mark: roles.decimal_mark,
        }
    }

    pub fn cell(&self, row: usize) -> &str {
        &self.values[self.codes[row] as usize]
    }

    /// The rows with this value, in any letter case, and however a number is written.
    pub fn rows_with(&self, wanted: &str) -> Vec<u32> {
        let number = DecimalMark::Point.parse(wanted);
        let folded = names::fold(wanted);
        let is_wanted = |value: &String| {
            names::fold(value) == folded
                || (number.is_some() && self.decimal_mark.parse(value) == number)
        };
        let matches: Vec<bool> = self.values.iter().map(is_wanted).collect();

        let rows = (0..).zip(&self.codes);
        rows.filter(|&(_, &code)| matches[code as usize])
            .map(|(row, _)| row)
            .collect()
    }
}

impl Dataset {
    /// The split columns that are neither a feature nor the response.
    pub fn columns_that_only_split(&self) -> Vec<&SplitColumn> {
        let is_used = |column: &SplitColumn| self.roles.used().any(|used| used == column.index);
        let columns = self.split_columns.iter();
        columns.filter(|column| !is_used(column)).collect()
    }

    /// One of the columns that `ReadOptions::split_columns` named.
    pub fn split_column(&self, named: &Spanned) -> &SplitColumn {
        let index = self.roles.split_columns.get(&named.text).copied();
        let mut columns = self.split_columns.iter();
        let column = columns.find(|column| Some(column.index) == index);
        column.expect("the dataset was read with this column")
    }
}
