//! The `dataset` key.

use super::file::{self, Classes};
use super::reader::Reader;
use crate::dataset::{Dataset, ListedClass, ReadOptions};
use crate::diagnostic::{Place, Result, Spanned};
use crate::names;
use crate::table::{Header, ListedRow, Table, is_missing, is_number};

/// The `columns` key.
struct Columns {
    names: Vec<String>,
    place: Place,
}

/// The `columns` and `rows` keys.
struct ListedTable {
    top: Place,
    header: Option<Vec<String>>,
    rows: Vec<ListedRow>,
}

impl Reader<'_> {
    pub fn dataset(
        &mut self,
        keys: Option<&file::Dataset>,
        split_columns: Vec<Spanned>,
    ) -> Option<Dataset> {
        let place = self.key("dataset");
        let Some(keys) = keys else {
            let remedy = "add one, with a `file` or with `columns` and `rows`";
            return self.refuse(&place, "the experiment has no `dataset`", remedy);
        };

        self.check_target(keys);
        let options = self.options(keys, split_columns);
        let columns = self.columns(keys);
        let mut dataset = match (&keys.rows, self.optional(&keys.file)) {
            (Some(rows), None) => {
                let rows = rows.iter().map(|row| self.listed_row(self.all(row)));
                let table = ListedTable {
                    top: (columns.as_ref()).map_or(place, |columns| columns.place.clone()),
                    header: columns.map(|columns| columns.names),
                    rows: rows.collect(),
                };
                self.listed_dataset(&table, &options)
            }
            (None, Some(path)) => self.file_dataset(path, keys, columns, &options),
            (Some(_), Some(path)) => {
                let problem = "the dataset has both `rows` and `file`";
                self.refuse(&path.place, problem, "keep one of them")
            }
            (None, None) => {
                let remedy = "give it a `file`, or `columns` and `rows`";
                self.refuse(&place, "the dataset has no data", remedy)
            }
        }?;

        if let Some(colours) = &keys.colours
            && !dataset.is_regression()
        {
            self.colours(colours, &mut dataset);
        }
        Some(dataset)
    }

    /// Refuses the keys that are about classes, in a regression.
    fn check_target(&mut self, keys: &file::Dataset) {
        let Some(target) = self.optional(&keys.target) else {
            return;
        };

        let class_keys = [
            ("label", keys.label.is_some()),
            ("classes", keys.classes.is_some()),
            ("colours", keys.colours.is_some()),
        ];
        for (key, _) in class_keys.into_iter().filter(|&(_, is_given)| is_given) {
            self.mistake(
                &target.place,
                format!("the dataset has both `target` and `{key}`"),
                format!("remove `{key}` to predict a number, or `target` to predict a class"),
            );
        }
    }

    fn options(&mut self, keys: &file::Dataset, split_columns: Vec<Spanned>) -> ReadOptions {
        let missing = self.choice(keys.missing.as_ref(), "missing");
        let decimal = self.choice(keys.decimal.as_ref(), "decimal");
        let features = keys.features.as_ref().map(|names| self.all(names.all()));
        let text = keys.text.as_ref().map(|names| self.all(names.all()));

        ReadOptions {
            label: self.optional(&keys.label).cloned(),
            target: self.optional(&keys.target).cloned(),
            id: self.optional(&keys.id).cloned(),
            features,
            text: text.unwrap_or_default(),
            classes: keys.classes.as_ref().map(|classes| self.classes(classes)),
            missing: missing.unwrap_or_default(),
            decimal,
            split_columns,
        }
    }

    fn classes(&self, classes: &Classes) -> Vec<ListedClass> {
        let class = |label: &Spanned, name: &Spanned| ListedClass {
            label: label.clone(),
            name: name.text.clone(),
        };

        match classes {
            Classes::Labels(labels) => {
                let labels = self.all(labels);
                labels.iter().map(|label| class(label, label)).collect()
            }
            Classes::Names(names) => (names.0.iter())
                .map(|(label, name)| class(self.typed(label), self.typed(name)))
                .collect(),
        }
    }

    fn columns(&self, keys: &file::Dataset) -> Option<Columns> {
        let typed = self.all(keys.columns.as_ref()?);
        Some(Columns {
            names: typed.iter().map(|name| names::tidy(&name.text)).collect(),
            place: self.place_spanning(&typed),
        })
    }

    fn listed_row(&self, cells: Vec<Spanned>) -> ListedRow {
        let place = self.place_spanning(&cells);
        ListedRow { cells, place }
    }

    /// After a mistake in a row, gives a stand-in, so that the points and K are checked too.
    fn listed_dataset(&mut self, table: &ListedTable, options: &ReadOptions) -> Option<Dataset> {
        let as_given = table.read(table.rows.iter(), options);
        if as_given.is_err() && table.starts_with_names() {
            let problem = "this row looks like the columns' names";
            let remedy = "move it to `columns`, beside `rows`";
            return self.refuse(&table.rows[0].place, problem, remedy);
        }

        let dataset = self.errors.keep(as_given);
        dataset.or_else(|| table.stand_in(options))
    }

    fn file_dataset(
        &mut self,
        path: &Spanned,
        keys: &file::Dataset,
        columns: Option<Columns>,
        options: &ReadOptions,
    ) -> Option<Dataset> {
        let known = known_headings(columns.as_ref(), options);
        let header = match self.flag(&keys.header) {
            Some(true) => Header::Present,
            Some(false) => Header::Absent,
            None if columns.is_some() => Header::Unlikely(&known),
            None => Header::Unknown(&known),
        };
        let (mut table, name) = self.table(path, &keys.sheet, header)?;

        if let Some(columns) = columns {
            self.errors.keep(columns.check_against(&table, &name))?;
            table.rename(columns.names);
        }
        self.errors.keep(Dataset::new(&table, Some(name), options))
    }
}

/// The names that the experiment gives to columns, by which a file's header can be told.
fn known_headings(columns: Option<&Columns>, options: &ReadOptions) -> Vec<String> {
    let features = options.features.iter().flatten();
    let named = features.chain(options.response()).chain(&options.id);

    let mut known = columns.map_or(Vec::new(), |columns| columns.names.clone());
    known.extend(named.map(|name| name.text.clone()));
    known
}

impl Columns {
    fn check_against(&self, table: &Table, file: &str) -> Result<()> {
        if self.names.len() != table.width {
            let given = names::count(self.names.len(), "name");
            let wanted = names::count(table.width, "column");
            let problem = format!("`columns` has {given}, but `{file}` has {wanted}");
            let remedy =
                "name every column of the file; to use only some, list them under `features`";
            return Err(self.place.error(problem, remedy).into());
        }

        let header = table.header.as_deref().unwrap_or_default();
        let is_moved = |at: usize| {
            names::column(header, &self.names[at]).is_some_and(|in_header| in_header != at)
        };
        if (0..table.width).any(is_moved) {
            let problem = format!("`{file}` has a header with these names in another order");
            let remedy = "remove `columns`, and choose with `label` and `features`";
            return Err(self.place.error(problem, remedy).into());
        }
        Ok(())
    }
}

impl ListedTable {
    fn read<'a>(
        &self,
        rows: impl Iterator<Item = &'a ListedRow>,
        options: &ReadOptions,
    ) -> Result<Dataset> {
        let rows = rows.cloned().collect();
        let table = Table::listed(self.top.clone(), self.header.clone(), rows)?;
        Dataset::new(&table, None, options)
    }

    /// Whether the first row has no number, where the second has.
    fn starts_with_names(&self) -> bool {
        let has_number = |row: &ListedRow| row.cells.iter().any(|cell| is_number(&cell.text));
        match &self.rows[..] {
            [first, second, ..] => {
                self.header.is_none() && !has_number(first) && has_number(second)
            }
            _ => false,
        }
    }

    /// The dataset with a sound row in place of each that is ragged or has a missing value.
    fn stand_in(&self, options: &ReadOptions) -> Option<Dataset> {
        let first = self.rows.first()?;
        let width = self.header.as_ref().map_or(first.cells.len(), Vec::len);
        let is_sound = |row: &ListedRow| {
            row.cells.len() == width && !row.cells.iter().any(|cell| is_missing(&cell.text))
        };

        let sound = self.rows.iter().find(|row| is_sound(row))?;
        let rows = self.rows.iter();
        let mended = rows.map(|row| if is_sound(row) { row } else { sound });
        self.read(mended, options).ok()
    }
}
