//! Reading a test file or a table of test points with the columns of a dataset.

use super::headings::column_names;
use super::roles::{Column, Roles};
use super::rows::{Matrix, Rows};
use super::sample::Sample;
use super::vocabulary::recode;
use super::{Dataset, Feature, Missing, Origin, Point, checks, classes};
use crate::diagnostic::{Error, Result};
use crate::knn::Samples;
use crate::names;
use crate::table::Table;

impl Dataset {
    /// This dataset followed by the rows of a test file, which are numbered from 1 again.
    pub fn with_test_rows(&self, table: &Table, file: String) -> Result<Self> {
        let roles = roles_in_table(&self.roles, table)?;
        let mut rows = read(table, &roles)?;
        let features = share_vocabularies(&self.features, &mut rows.features);

        let training_values = (0..self.rows()).flat_map(|row| self.samples.row(row));
        let values = training_values
            .chain(&rows.features.values)
            .copied()
            .collect();
        let is_text = self.samples.is_text.clone();
        let samples = if let Some(training) = &self.samples.targets {
            let targets = [&training.values[..], &rows.response.values].concat();
            Samples::for_regression(values, is_text, targets)
        } else {
            let known_as = "the dataset's classes";
            let test_classes = classes::row_classes(table, &roles, &rows, &self.classes, known_as)?;
            let classes = [&self.samples.classes[..], &test_classes].concat();
            Samples::new(values, is_text, classes, self.samples.label_order.clone())
        };

        let origin = Origin {
            clean_text: None,
            ..Origin::new(table, Some(file), &roles, &rows)
        };
        let ids = match roles.id {
            Some(_) => [&self.ids[..], &rows.ids].concat(),
            None => Vec::new(),
        };

        Ok(Self {
            samples,
            features,
            label: self.label.clone(),
            classes: self.classes.clone(),
            origin,
            split_columns: Vec::new(),
            ids,
            table_rows: [&self.table_rows[..], &rows.table_rows].concat(),
            roles,
        })
    }

    pub fn points_from_table(&self, table: &Table) -> Result<Vec<Point>> {
        // A point that was asked for must not vanish.
        let wanted = Roles {
            response: None,
            missing: Missing::Error,
            ..self.roles.clone()
        };
        let roles = roles_in_table(&wanted, table)?;
        let mut rows = read(table, &roles)?;
        let features = share_vocabularies(&self.features, &mut rows.features);

        let points = rows.features.values.chunks(features.len());
        Ok(points
            .map(|values| Point::new(&features, values.to_vec()))
            .collect())
    }
}

fn read(table: &Table, roles: &Roles) -> Result<Rows> {
    let mut errors = Error::default();
    let rows = Rows::read(table, roles, &mut errors);
    if rows.table_rows.is_empty() {
        errors.check()?;
        let remedy = "add one row for each point";
        return Err(table
            .top_place
            .error("the table has no rows", remedy)
            .into());
    }

    errors.keep(checks::totals_row(table, &rows));
    errors.into_result(rows)
}

/// Gives `other` the codes of the features, and returns those with its new words added.
fn share_vocabularies(features: &[Feature], other: &mut Matrix) -> Vec<Feature> {
    let mut features = features.to_vec();
    let width = features.len();

    for (at, feature) in features.iter_mut().enumerate() {
        if let (Some(known), Some(words)) = (&mut feature.vocabulary, &other.vocabularies[at]) {
            let codes: Vec<u32> = words.spellings().map(|word| code_in(known, word)).collect();
            recode(&mut other.values, width, at, &codes);
        }
    }
    features
}

/// A word's index among the known ones, which it joins if none is spelt like it.
fn code_in(known: &mut Vec<String>, word: &str) -> u32 {
    let code = names::position(known, word).unwrap_or(known.len());
    if code == known.len() {
        known.push(word.to_owned());
    }
    code as u32
}

/// Where another table has a dataset's columns.
struct Positions {
    /// In the order of [`Roles::used`].
    used: Vec<usize>,
    id: Option<usize>,
}

/// The same roles in another table.
fn roles_in_table(roles: &Roles, table: &Table) -> Result<Roles> {
    let positions = locate(roles, table)?;
    let mut names = column_names(table);
    for (original, &other) in roles.used().zip(&positions.used) {
        names[other].clone_from(&roles.names[original]);
    }

    let moved = |column: Column, at: usize| Column {
        index: positions.used[at],
        ..column
    };
    let features = roles.features.iter().enumerate();
    let mut carried = Roles {
        names,
        features: features.map(|(at, &column)| moved(column, at)).collect(),
        response: (roles.response).map(|column| moved(column, roles.features.len())),
        id: positions.id,
        ..roles.clone()
    };

    // A few rows may not show their own decimal mark; the dataset's then settles it.
    match carried.detect_decimal_mark(&Sample::of(table)) {
        _ if roles.decimal_mark.has_thousands() => {}
        Ok(decimal_mark) => carried.decimal_mark = decimal_mark,
        Err(_) if roles.has_stated_mark || roles.decimal_mark.is_comma() => {}
        Err(error) => return Err(error),
    }
    Ok(carried)
}

/// By name where the table's header has any of the names, and otherwise by position.
fn locate(roles: &Roles, table: &Table) -> Result<Positions> {
    let header = table.header.as_deref().unwrap_or_default();
    let is_heading = |name: &String| names::column(header, name).is_some();
    if roles.names.iter().any(is_heading) {
        return locate_by_name(roles, table, header);
    }

    if table.width == roles.names.len() {
        return Ok(Positions {
            used: roles.used().collect(),
            id: roles.id,
        });
    }
    if table.width == roles.used().count() {
        return Ok(Positions {
            used: (0..table.width).collect(),
            id: None,
        });
    }

    let expected: Vec<&String> = roles.used().map(|column| &roles.names[column]).collect();
    let problem = "this table's columns do not match the dataset's";
    let remedy = format!("give it a header with {}", names::list(&expected));
    Err(table.top_place.error(problem, remedy).into())
}

fn locate_by_name(roles: &Roles, table: &Table, header: &[String]) -> Result<Positions> {
    let find = |column: usize| names::column(header, &roles.names[column]);
    let mut errors = Error::default();
    let mut used = Vec::new();

    for column in roles.used() {
        match find(column) {
            Some(found) => used.push(found),
            None => {
                let problem = format!("this table has no column `{}`", roles.names[column]);
                let remedy = "name its columns as the dataset does";
                errors.push(table.top_place.error(problem, remedy));
            }
        }
    }

    let id = roles.id.and_then(find);
    errors.into_result(Positions { used, id })
}
