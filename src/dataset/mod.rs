//! A table becomes a checked dataset: features, classes or targets, and the names of its rows.
//!
//! [`roles`] decides what each column is for, [`rows`] reads the cells accordingly, [`checks`]
//! refuses what would mislead, and [`classes`] gives the label column its meaning. Only that last
//! step, [`label`] and [`guess`] know that the column to predict holds classes.
//!
//! That column is the *response*: a *label* if it holds classes, and a *target* if it holds numbers.

mod cells;
mod checks;
mod classes;
mod colour;
mod decimal;
mod feature;
mod guess;
mod headings;
mod ids;
mod label;
mod measurement;
mod origin;
mod other_tables;
mod point;
mod roles;
mod rows;
mod sample;
mod split_column;
mod survey;
mod vocabulary;

use schemars::JsonSchema;
use serde::Deserialize;

pub use self::classes::ClassName;
pub use self::colour::Colour;
pub use self::feature::{Feature, show_number};
pub use self::guess::{likely_labels, likely_target};
pub use self::headings::{is_remark_name, is_time_name};
pub use self::origin::Origin;
pub use self::point::Point;
use self::roles::Roles;
use self::rows::Rows;
pub use self::split_column::SplitColumn;
pub use self::survey::{Obstacle, Summary, Survey};
use crate::diagnostic::{Error, Result, Spanned};
use crate::knn::Samples;
use crate::table::{DecimalMark, Table, is_number};

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Missing {
    #[default]
    Error,
    Drop,
}

/// What the experiment says about its table.
#[derive(Default)]
pub struct ReadOptions {
    pub label: Option<Spanned>,
    /// In place of `label`, for a regression.
    pub target: Option<Spanned>,
    pub id: Option<Spanned>,
    pub features: Option<Vec<Spanned>>,
    pub text: Vec<Spanned>,
    pub classes: Option<Vec<ListedClass>>,
    pub missing: Missing,
    pub decimal: Option<DecimalMark>,
    /// The columns whose values say which rows are tested.
    pub split_columns: Vec<Spanned>,
}

impl ReadOptions {
    /// The column to predict, if the experiment names it.
    pub fn response(&self) -> Option<&Spanned> {
        self.target.as_ref().or(self.label.as_ref())
    }
}

/// An allowed label, and the name to show for it.
pub struct ListedClass {
    pub label: Spanned,
    pub name: String,
}

#[derive(Debug)]
pub struct Dataset {
    pub samples: Samples,
    pub features: Vec<Feature>,
    /// The name of the column to predict.
    pub label: String,
    /// Empty in regression.
    pub classes: Vec<ClassName>,
    pub origin: Origin,
    pub split_columns: Vec<SplitColumn>,
    /// Each row's id. Empty if the table has no id column.
    ids: Vec<String>,
    /// Each row's index in its table, which differs from its index here once rows are dropped.
    table_rows: Vec<u32>,
    roles: Roles,
}

impl Dataset {
    pub fn new(table: &Table, file: Option<String>, options: &ReadOptions) -> Result<Self> {
        let roles = Roles::assign(table, options)?;
        let mut errors = Error::default();
        let rows = Rows::read(table, &roles, &mut errors);
        if rows.table_rows.is_empty() {
            errors.check()?;
            let problem = "every row has a gap, so none is left";
            let remedy = "leave the emptiest columns out of `features`";
            return Err(table.top_place.error(problem, remedy).into());
        }

        errors.keep(checks::totals_row(table, &rows));
        errors.keep(checks::feature_spellings(table, &roles, &rows));
        errors.keep(checks::repeated_header(table, &roles, &rows));
        let mut labelling = None;
        if roles.response().is_text() {
            labelling = errors.keep(classes::read(table, &roles, &rows, options));
        }
        errors.check()?;

        let mut origin = Origin::new(table, file, &roles, &rows);
        let features = Feature::all(&roles, rows.features.vocabularies);
        let is_text = features.iter().map(Feature::is_text).collect();
        let values = rows.features.values;

        let mut classes = Vec::new();
        let samples = match labelling {
            Some(labelling) => {
                origin.clean_text.take_if(|_| !labelling.is_as_typed);
                classes = labelling.classes;
                Samples::new(
                    values,
                    is_text,
                    labelling.row_classes,
                    classes::label_ranks(&classes),
                )
            }
            None => Samples::for_regression(values, is_text, rows.response.values),
        };

        Ok(Self {
            samples,
            features,
            label: roles.names[roles.response().index].clone(),
            classes,
            origin,
            split_columns: SplitColumn::all(table, &roles, &rows.table_rows),
            ids: rows.ids,
            table_rows: rows.table_rows,
            roles,
        })
    }

    pub fn rows(&self) -> usize {
        self.samples.rows()
    }

    pub fn is_regression(&self) -> bool {
        self.samples.targets.is_some()
    }

    /// What a row has in the column to predict: its class's name, or its target.
    pub fn response_text(&self, row: usize) -> String {
        match &self.samples.targets {
            Some(targets) => show_number(targets.values[row]),
            None => self.class_name(self.samples.classes[row]).to_owned(),
        }
    }

    /// A row's number, from 1, in the table as given.
    pub fn number(&self, row: usize) -> usize {
        self.table_rows[row] as usize + 1
    }

    pub fn id(&self, row: usize) -> Option<&str> {
        let id = self.ids.get(row)?;
        (!id.is_empty()).then_some(id)
    }

    /// Whether the ids name the rows. One that is a number would be taken for the row's number.
    pub fn has_names(&self) -> bool {
        self.id(0).is_some_and(|id| !is_number(id))
    }

    /// What sentences, plots and keys call a row.
    pub fn row_name(&self, row: usize) -> String {
        match self.id(row) {
            Some(id) if self.has_names() => id.to_owned(),
            _ => self.number(row).to_string(),
        }
    }

    pub fn feature_names(&self) -> Vec<&str> {
        self.features
            .iter()
            .map(|feature| feature.name.as_str())
            .collect()
    }

    /// The names that head this dataset's columns.
    pub fn column_names(&self) -> &[String] {
        &self.roles.names
    }
}
