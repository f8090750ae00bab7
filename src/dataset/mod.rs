//! A table becomes a checked dataset: features, classes and the names of its rows.

mod checks;
mod columns;
mod labels;
mod point;
mod roles;
mod rows;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

pub use self::columns::{is_id_name, likely_label};
pub use self::point::Point;
use self::roles::Roles;
use self::rows::Rows;
use crate::diagnostic::{Error, Result, Spanned};
use crate::knn::{Class, Samples};
use crate::names;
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
pub struct Reading {
    pub label: Option<Spanned>,
    pub id: Option<Spanned>,
    pub features: Option<Vec<Spanned>>,
    pub text: Vec<Spanned>,
    /// Each allowed label with its display name.
    pub classes: Option<Vec<(Spanned, String)>>,
    pub missing: Missing,
    pub decimal: Option<DecimalMark>,
}

#[derive(Clone, Debug)]
pub struct Feature {
    pub name: String,
    /// The values of a text feature, in order of appearance; `None` for numbers.
    pub vocabulary: Option<Vec<String>>,
}

impl Feature {
    /// A value as it would be typed.
    pub fn show(&self, value: f64) -> String {
        match &self.vocabulary {
            Some(words) => words[value as usize].clone(),
            None if value != 0.0 && !(1e-9..1e16).contains(&value.abs()) => format!("{value:e}"),
            None => value.to_string(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct ClassName {
    /// As in the data.
    pub label: String,
    /// As in the report.
    pub name: String,
}

/// How a table was read, for the report to say.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// The file's name without its folder; `None` for rows in the experiment.
    pub file: Option<String>,
    pub sheet: Option<String>,
    pub has_header: bool,
    pub decimal_commas: bool,
    pub skipped_lines: usize,
    pub dropped_rows: usize,
    pub unused_columns: Vec<String>,
    /// The file's text, where it already is just the features and the label as plain CSV.
    pub clean_text: Option<Arc<String>>,
}

#[derive(Debug)]
pub struct Dataset {
    pub samples: Samples,
    pub features: Vec<Feature>,
    pub label: String,
    pub classes: Vec<ClassName>,
    /// The id column's name, which may be empty, and its values.
    pub ids: Option<(String, Vec<String>)>,
    /// Each row's number as given, which differs from its index once rows are dropped.
    numbers: Vec<u32>,
    pub origin: Origin,
    roles: Roles,
    missing: Missing,
}

impl Dataset {
    pub fn new(table: &Table, file: Option<String>, reading: &Reading) -> Result<Self> {
        if table.len() == 0 {
            return Err(table
                .top
                .error("the table has no rows", "add one row for each example")
                .into());
        }
        let roles = Roles::assign(table, reading)?;
        let (mut rows, mut errors) = Rows::read(table, &roles, reading.missing);
        if rows.numbers.is_empty() {
            errors.check()?;
            return Err(table
                .top
                .error(
                    "every row has a gap, so none is left",
                    "leave the emptiest columns out of `features`",
                )
                .into());
        }
        errors.keep(checks::totals_row(table, &roles, &rows));
        errors.keep(checks::spellings(table, &roles, &rows));
        let classes = errors.keep(labels::classes(table, &roles, &mut rows, reading));
        let classes = errors.into_result(classes)?.expect("no mistake was noted");

        let feature = |(&column, words): (&usize, &mut Option<rows::Words>)| Feature {
            name: roles.names[column].clone(),
            vocabulary: words.take().map(|words| words.spellings),
        };
        let features: Vec<Feature> = roles
            .features
            .iter()
            .zip(&mut rows.words)
            .map(feature)
            .collect();
        let is_text = features
            .iter()
            .map(|feature| feature.vocabulary.is_some())
            .collect();
        Ok(Self {
            origin: origin(table, file, &roles, &rows, &classes),
            samples: Samples::new(
                rows.values,
                is_text,
                rows.labels.iter().map(|&class| class as Class).collect(),
                labels::order(&classes),
            ),
            features,
            label: roles
                .label
                .map(|column| roles.names[column].clone())
                .unwrap_or_default(),
            classes,
            ids: roles.id.map(|column| {
                (
                    table
                        .header
                        .as_ref()
                        .map(|names| names[column].clone())
                        .unwrap_or_default(),
                    rows.ids,
                )
            }),
            numbers: rows.numbers,
            roles,
            missing: reading.missing,
        })
    }

    /// This dataset followed by the rows of a test file, which are numbered from 1 again.
    pub fn with_test_rows(&self, table: &Table, file: String) -> Result<Self> {
        let (roles, mut rows, features) = self.read_like(table, true)?;
        labels::match_classes(
            table,
            &roles,
            &mut rows,
            &self.classes,
            "the dataset's classes",
        )?;
        let values = (0..self.rows())
            .flat_map(|row| self.samples.row(row))
            .copied()
            .chain(rows.values.iter().copied())
            .collect();
        let classes = self
            .samples
            .classes
            .iter()
            .copied()
            .chain(rows.labels.iter().map(|&class| class as Class))
            .collect();
        Ok(Self {
            origin: Origin {
                clean_text: None,
                ..origin(table, Some(file), &roles, &rows, &self.classes)
            },
            samples: Samples::new(
                values,
                self.samples.is_text.clone(),
                classes,
                self.samples.label_order.clone(),
            ),
            features,
            label: self.label.clone(),
            classes: self.classes.clone(),
            ids: self
                .ids
                .as_ref()
                .filter(|_| roles.id.is_some())
                .map(|(name, ids)| (name.clone(), [&ids[..], &rows.ids].concat())),
            numbers: [&self.numbers[..], &rows.numbers].concat(),
            roles,
            missing: self.missing,
        })
    }

    /// Reads another table with this one's features. Its text values join the vocabularies.
    fn read_like(&self, table: &Table, labelled: bool) -> Result<(Roles, Rows, Vec<Feature>)> {
        let roles = self.roles.carry_over(table, labelled)?;
        let (mut rows, mut errors): (Rows, Error) = Rows::read(
            table,
            &roles,
            if labelled {
                self.missing
            } else {
                Missing::Error
            },
        );
        if rows.numbers.is_empty() {
            errors.check()?;
            return Err(table
                .top
                .error("the table has no rows", "add one row for each point")
                .into());
        }
        errors.keep(checks::totals_row(table, &roles, &rows));
        let mut features = self.features.clone();
        for (at, (feature, words)) in features.iter_mut().zip(&rows.words).enumerate() {
            if let (Some(known), Some(words)) = (&mut feature.vocabulary, words) {
                let codes: Vec<usize> = words
                    .spellings
                    .iter()
                    .map(|word| rows::code_of(known, word))
                    .collect();
                rows.values[at..]
                    .iter_mut()
                    .step_by(self.features.len())
                    .for_each(|value| *value = codes[*value as usize] as f64);
            }
        }
        errors.into_result((roles, rows, features))
    }

    pub fn rows(&self) -> usize {
        self.samples.rows()
    }

    /// A row's number, from 1, in the table as given.
    pub fn number(&self, row: usize) -> usize {
        self.numbers[row] as usize + 1
    }

    pub fn id(&self, row: usize) -> Option<&str> {
        self.ids
            .as_ref()
            .map(|(_, ids)| ids[row].as_str())
            .filter(|id| !id.is_empty())
    }

    /// Whether the ids name the rows. One that is a number would be taken for the row's number.
    pub fn has_names(&self) -> bool {
        self.id(0).is_some_and(|id| !is_number(id))
    }

    /// What sentences, plots and keys call a row.
    pub fn row_name(&self, row: usize) -> String {
        self.id(row)
            .filter(|_| self.has_names())
            .map_or_else(|| self.number(row).to_string(), str::to_owned)
    }

    pub fn class_name(&self, class: Class) -> &str {
        &self.classes[class as usize].name
    }

    /// A class by its display name or its label, however it is spelt.
    pub fn find_class(&self, typed: &str) -> Option<Class> {
        labels::find(&self.classes, typed).map(|class| class as Class)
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

    pub fn suggest_class(&self, typed: &str) -> String {
        names::suggest(
            &self
                .classes
                .iter()
                .map(|class| &class.name)
                .collect::<Vec<_>>(),
            typed,
        )
    }
}

fn origin(
    table: &Table,
    file: Option<String>,
    roles: &Roles,
    rows: &Rows,
    classes: &[ClassName],
) -> Origin {
    let dropped_rows = table.len() - rows.numbers.len();
    let in_order = roles
        .features
        .iter()
        .copied()
        .chain(roles.label)
        .eq(0..table.width);
    let as_labelled = rows.label_words.spellings.iter().all(|word| {
        classes
            .iter()
            .any(|class| class.name == *word && class.label == *word)
    });
    Origin {
        file,
        sheet: table.sheet.clone(),
        has_header: table.has_own_header,
        decimal_commas: roles.mark == DecimalMark::Comma,
        skipped_lines: table.skipped,
        dropped_rows,
        unused_columns: roles
            .unused()
            .map(|column| roles.names[column].clone())
            .collect(),
        clean_text: (in_order && as_labelled && dropped_rows == 0)
            .then(|| table.plain_text())
            .flatten()
            .map(|source| source.text.clone()),
    }
}
