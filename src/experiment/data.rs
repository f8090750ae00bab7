//! The `dataset` key.

use super::file::{self, Classes};
use super::reader::Reader;
use crate::dataset::{Dataset, Reading};
use crate::diagnostic::{Place, Spanned};
use crate::names;
use crate::table::{Header, Table, is_gap, is_number};

impl Reader<'_> {
    pub fn dataset(&mut self, keys: Option<&file::Dataset>) -> Option<Dataset> {
        let Some(keys) = keys else {
            return self.refuse(
                &self.key("dataset"),
                "the experiment has no `dataset`",
                "add one, with a `file` or with `columns` and `rows`",
            );
        };
        let reading = Reading {
            label: self.optional(&keys.label).cloned(),
            id: self.optional(&keys.id).cloned(),
            features: keys
                .features
                .as_ref()
                .map(|features| self.all(features.all())),
            text: keys
                .text
                .as_ref()
                .map(|text| self.all(text.all()))
                .unwrap_or_default(),
            classes: keys.classes.as_ref().map(|classes| match classes {
                Classes::Labels(labels) => self
                    .all(labels)
                    .into_iter()
                    .map(|label| (label.clone(), label.text))
                    .collect(),
                Classes::Names(names) => names
                    .0
                    .iter()
                    .map(|(label, name)| (self.typed(label).clone(), self.typed(name).text.clone()))
                    .collect(),
            }),
            missing: self
                .choice(keys.missing.as_ref(), "missing")
                .unwrap_or_default(),
            decimal: self.choice(keys.decimal.as_ref(), "decimal"),
        };
        let columns = keys.columns.as_ref().map(|columns| self.all(columns));
        let (table, name) = match (&keys.rows, self.optional(&keys.file)) {
            (Some(rows), None) => {
                let rows: Vec<_> = rows
                    .iter()
                    .map(|row| self.all(row))
                    .map(|cells| (self.across(&cells), cells))
                    .collect();
                let top = columns
                    .as_ref()
                    .map_or_else(|| self.key("dataset"), |columns| self.across(columns));
                return self.listed_rows(&top, columns.as_deref().map(tidy_names), rows, &reading);
            }
            (None, Some(path)) => self.data_file(path, keys, &reading, columns)?,
            (Some(_), Some(path)) => {
                return self.refuse(
                    &path.place,
                    "the dataset has both `rows` and `file`",
                    "keep one of them",
                );
            }
            (None, None) => {
                return self.refuse(
                    &self.key("dataset"),
                    "the dataset has no data",
                    "give it a `file`, or `columns` and `rows`",
                );
            }
        };
        self.errors.keep(Dataset::new(&table, Some(name), &reading))
    }

    /// After a mistake in a row, gives a stand-in with sound rows, so that the points and K are checked too.
    fn listed_rows(
        &mut self,
        top: &Place,
        columns: Option<Vec<String>>,
        rows: Vec<(Place, Vec<Spanned>)>,
        reading: &Reading,
    ) -> Option<Dataset> {
        let numbers = |at: usize| {
            rows.get(at).map_or(0, |(_, cells)| {
                cells.iter().filter(|cell| is_number(&cell.text)).count()
            })
        };
        let read = |rows: Vec<_>| {
            Dataset::new(
                &Table::listed(top.clone(), columns.clone(), rows)?,
                None,
                reading,
            )
        };
        let as_given = read(rows.clone());
        if as_given.is_err() && columns.is_none() && numbers(0) == 0 && numbers(1) > 0 {
            return self.refuse(
                &rows[0].0,
                "this row looks like the columns' names",
                "move it to `columns`, beside `rows`",
            );
        }
        self.errors.keep(as_given).or_else(|| {
            let width = columns.as_ref().map_or(rows.first()?.1.len(), Vec::len);
            let is_sound = |(_, cells): &&(Place, Vec<Spanned>)| {
                cells.len() == width && !cells.iter().any(|cell| is_gap(&cell.text))
            };
            let sound = rows.iter().find(is_sound)?;
            read(
                rows.iter()
                    .map(|row| if is_sound(&row) { row } else { sound })
                    .cloned()
                    .collect(),
            )
            .ok()
        })
    }

    fn data_file(
        &mut self,
        path: &Spanned,
        keys: &file::Dataset,
        reading: &Reading,
        columns: Option<Vec<Spanned>>,
    ) -> Option<(Table, String)> {
        let named = columns
            .iter()
            .chain(&reading.features)
            .flatten()
            .chain(&reading.label)
            .chain(&reading.id);
        let known: Vec<String> = named.map(|name| name.text.clone()).collect();
        let header = match self.flag(&keys.header) {
            Some(true) => Header::Present,
            Some(false) => Header::Absent,
            None if columns.is_some() => Header::Unlikely(&known),
            None => Header::Unknown(&known),
        };
        let (mut table, name) = self.table(path, &keys.sheet, header)?;
        if let Some(columns) = columns {
            let (place, names) = (self.across(&columns), tidy_names(&columns));
            if names.len() != table.width {
                let problem = format!(
                    "`columns` has {}, but `{name}` has {}",
                    names::count(names.len(), "name"),
                    names::count(table.width, "column")
                );
                return self.refuse(
                    &place,
                    problem,
                    "name every column of the file; to use only some, list them under `features`",
                );
            }
            let own = table.header.as_deref().unwrap_or_default();
            if names
                .iter()
                .enumerate()
                .any(|(at, name)| names::column(own, name).is_some_and(|there| there != at))
            {
                return self.refuse(
                    &place,
                    format!("`{name}` has a header with these names in another order"),
                    "remove `columns`, and choose with `label` and `features`",
                );
            }
            table.rename(names);
        }
        Some((table, name))
    }
}

fn tidy_names(columns: &[Spanned]) -> Vec<String> {
    columns.iter().map(|name| names::tidy(&name.text)).collect()
}
