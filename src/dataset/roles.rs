//! Which column is to be predicted, which is the id, and which are features of what kind.
//!
//! The column to predict is the *response*, whether it holds classes or, in regression, numbers.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::cells::is_too_long;
use super::headings::column_names;
use super::sample::Sample;
use super::{Missing, ReadOptions, decimal, ids, label};
use crate::diagnostic::{Error, Place, Result, Spanned};
use crate::table::{DecimalMark, Table};
use crate::{limits, names};

/// All that is needed to read a table's rows.
#[derive(Clone, Debug)]
pub struct Roles {
    /// Of every column in the table.
    pub names: Vec<String>,
    pub features: Vec<Column>,
    /// The column to predict. A table of test points has none.
    pub response: Option<Column>,
    pub id: Option<usize>,
    /// The columns whose values say which rows are tested, by what the experiment calls them. They
    /// are no features unless listed.
    pub split_columns: BTreeMap<String, usize>,
    pub decimal_mark: DecimalMark,
    /// Whether the experiment states that mark, rather than leaving it to be detected.
    pub has_stated_mark: bool,
    pub missing: Missing,
    /// The values listed under `classes`, which are not missing values even if, like `Na`, they look it.
    pub listed_labels: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Column {
    /// Its index in the table.
    pub index: usize,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number,
    Text,
    /// Text that the experiment or the file declares, and that is therefore taken as typed.
    DeclaredText,
}

impl Column {
    pub fn is_text(self) -> bool {
        self.kind != Kind::Number
    }
}

/// The columns that the experiment names.
struct Named {
    response: Option<usize>,
    id: Option<usize>,
    features: Option<Vec<usize>>,
    text: Vec<usize>,
    split: BTreeMap<String, usize>,
}

impl Named {
    fn find(names: &[String], options: &ReadOptions) -> Result<Self> {
        let mut errors = Error::default();
        let mut find = |named: &Spanned| errors.keep(find_column(names, named));

        let listed = options.features.as_ref();
        let named = Self {
            response: options.response().and_then(&mut find),
            id: options.id.as_ref().and_then(&mut find),
            features: listed.map(|listed| listed.iter().filter_map(&mut find).collect()),
            text: options.text.iter().filter_map(&mut find).collect(),
            split: (options.split_columns.iter())
                .filter_map(|named| Some((named.text.clone(), find(named)?)))
                .collect(),
        };
        errors.into_result(named)
    }

    fn is_split(&self, column: usize) -> bool {
        self.split.values().any(|&split| split == column)
    }

    fn is_feature(&self, column: usize) -> bool {
        let mut features = self.features.iter().flatten().chain(&self.text);
        features.any(|&feature| feature == column)
    }

    fn kind(&self, sample: &Sample, column: usize) -> Kind {
        if self.text.contains(&column) || sample.table.declared_text.contains(&column) {
            Kind::DeclaredText
        } else if sample.is_numeric(column) {
            Kind::Number
        } else {
            Kind::Text
        }
    }
}

/// A column by its name, or by its position from 1.
pub fn find_column(names: &[String], named: &Spanned) -> Result<usize> {
    let position = named.text.parse::<usize>().ok();
    let by_position = position.filter(|position| (1..=names.len()).contains(position));
    let column = names::column(names, &named.text).or(by_position.map(|position| position - 1));

    column.ok_or_else(|| {
        let problem = format!("the table has no column `{}`", named.text);
        let suggestion = names::suggest(names, &named.text);
        let remedy = format!(
            "{suggestion} (or give a position from 1 to {})",
            names.len()
        );
        named.place.error(problem, remedy).into()
    })
}

/// A dataset needs a row, a feature and a column to predict.
pub fn check_size(table: &Table) -> Result<()> {
    if table.len() == 0 {
        let remedy = "add one row for each example";
        return Err(table
            .top_place
            .error("the table has no rows", remedy)
            .into());
    }
    if table.width < 2 {
        let problem = "the table has only one column";
        let remedy = "give it at least one feature and a label, separated by commas, semicolons, tabs or blanks";
        return Err(table.top_place.error(problem, remedy).into());
    }
    Ok(())
}

impl Roles {
    pub fn assign(table: &Table, options: &ReadOptions) -> Result<Self> {
        check_size(table)?;
        let mut names = column_names(table);
        let named = Named::find(&names, options)?;

        let last = (0..table.width).rfind(|column| !named.is_split(*column));
        let response = named.response.or(last).unwrap_or(table.width - 1);
        let is_regression = options.target.is_some();
        if table.header.is_none() {
            names[response] = if is_regression { "target" } else { "class" }.into();
        }

        let sample = Sample::of(table);
        let mut unassigned: Vec<usize> = (0..table.width)
            .filter(|&column| column != response && Some(column) != named.id)
            .filter(|&column| !sample.is_blank(column) && !named.is_split(column))
            .collect();
        // A column that the experiment lists as a feature is no id, however much it looks like one.
        let mut possible_ids = unassigned.clone();
        possible_ids.retain(|&column| !named.is_feature(column));
        let ids = ids::find(&sample, &possible_ids, &unassigned);
        unassigned.retain(|column| !ids.contains(column));

        let features = named.features.as_ref().unwrap_or(&unassigned).iter();
        let features = features.map(|&index| Column {
            index,
            kind: named.kind(&sample, index),
        });
        let listed = options.classes.iter().flatten();
        let mut roles = Self {
            names,
            features: features.collect(),
            response: Some(Column {
                index: response,
                kind: if is_regression {
                    Kind::Number
                } else {
                    Kind::DeclaredText
                },
            }),
            id: named.id.or(ids.first().copied()),
            split_columns: named.split,
            decimal_mark: options.decimal.unwrap_or_default(),
            has_stated_mark: options.decimal.is_some(),
            missing: options.missing,
            listed_labels: listed.map(|class| names::tidy(&class.label.text)).collect(),
        };

        roles.check(&sample, options)?;
        if options.decimal.is_none() && table.is_file() {
            roles.decimal_mark = roles.detect_decimal_mark(&sample)?;
        }
        Ok(roles)
    }

    /// The column to predict, in a table that has one.
    pub fn response(&self) -> Column {
        self.response
            .expect("only test points have no column to predict")
    }

    /// The features' columns, and then the response's.
    pub fn used(&self) -> impl Iterator<Item = usize> {
        let columns = self.features.iter().chain(&self.response);
        columns.map(|column| column.index)
    }

    pub fn unused_names(&self) -> Vec<String> {
        let used: HashSet<usize> = self.used().chain(self.id).collect();
        (0..self.names.len())
            .filter(|column| {
                !used.contains(column) && !self.split_columns.values().any(|split| split == column)
            })
            .map(|column| self.names[column].clone())
            .collect()
    }

    pub fn detect_decimal_mark(&self, sample: &Sample) -> Result<DecimalMark> {
        let used = self.features.iter().chain(&self.response);
        let numeric = used.filter(|column| !column.is_text());
        let numeric: Vec<usize> = numeric.map(|column| column.index).collect();
        decimal::detect_mark(sample, &numeric, &self.names)
    }

    fn check(&self, sample: &Sample, options: &ReadOptions) -> Result<()> {
        let table = sample.table;
        let mut errors = Error::default();
        errors.keep(self.check_names(table, options));

        if self.features.is_empty() {
            let problem = "no column is left to be a feature";
            let remedy = "list the columns to measure distance on under `features`";
            errors.push(table.top_place.error(problem, remedy));
        }
        if options.response().is_none() && options.classes.is_none() {
            errors.keep(label::check_last_column(
                sample,
                &self.names,
                self.response().index,
            ));
        }
        if options.features.is_none() && table.is_file() {
            errors.keep(self.check_first_column(sample));
        }
        errors.check()
    }

    fn check_names(&self, table: &Table, options: &ReadOptions) -> Result<()> {
        let mut errors = Error::default();
        let mut seen = HashSet::default();

        for column in self.used() {
            let name = &self.names[column];
            let place = || self.place_of_name(column, table, options);
            if !seen.insert(name) {
                let problem =
                    format!("`{name}` stands twice among the features and the column to predict");
                let remedy = "give each column its own name, and use it once";
                errors.push(place().error(problem, remedy));
            } else if is_too_long(name) {
                let limit = limits::NAME_CHARS;
                let problem = format!("this name is longer than the limit of {limit} characters");
                errors.push(place().error(problem, "shorten it"));
            }
        }
        errors.check()
    }

    /// Where `features` last names a column, or else its heading.
    fn place_of_name(&self, column: usize, table: &Table, options: &ReadOptions) -> Place {
        let listed = options.features.as_deref().unwrap_or_default();
        let mut listed = listed.iter().zip(&self.features);

        match listed.rfind(|(_, feature)| feature.index == column) {
            Some((typed, _)) => typed.place.clone(),
            None => table.top_place.find(&self.names[column]),
        }
    }

    /// In a table that is sorted by class, a row's number alone would predict it.
    fn check_first_column(&self, sample: &Sample) -> Result<()> {
        let is_feature = self.features.first().is_some_and(|first| first.index == 0);
        if !(is_feature && ids::holds_row_numbers(sample, 0)) {
            return Ok(());
        }

        let name = &self.names[0];
        let problem = format!("column `{name}` only numbers the rows, so it may be an id");
        let remedy = format!(
            "set `id: {name}` under `dataset`, or list it under `features` if it is a measurement"
        );
        Err(sample
            .table
            .top_place
            .find(name)
            .error(problem, remedy)
            .into())
    }
}
