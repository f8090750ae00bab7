//! Which column is the label, which the id, and which are features of what kind.

use foldhash::HashSet;

use super::Reading;
use super::columns::{
    Sample, column_names, is_id_name, is_label_name, is_remark_name, likely_label,
};
use crate::diagnostic::{Diagnostic, Error, Result, Spanned};
use crate::table::{DecimalMark, Table};
use crate::{limits, names};

#[derive(Clone, Debug)]
pub struct Roles {
    pub names: Vec<String>,
    pub features: Vec<usize>,
    /// For each feature.
    pub kinds: Vec<Kind>,
    pub label: Option<usize>,
    pub id: Option<usize>,
    pub mark: DecimalMark,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number,
    Text,
    /// Text that the experiment or the file declares, and that is therefore taken as typed.
    DeclaredText,
}

fn find_column(names: &[String], named: &Spanned) -> std::result::Result<usize, Diagnostic> {
    let position = || {
        named
            .text
            .parse::<usize>()
            .ok()?
            .checked_sub(1)
            .filter(|&at| at < names.len())
    };
    let remedy = || {
        format!(
            "{} (or give a position from 1 to {})",
            names::suggest(names, &named.text),
            names.len()
        )
    };
    names::column(names, &named.text)
        .or_else(position)
        .ok_or_else(|| {
            named.place.error(
                format!("the table has no column `{}`", named.text),
                remedy(),
            )
        })
}

impl Roles {
    pub fn assign(table: &Table, reading: &Reading) -> Result<Self> {
        let (mut names, sample, mut errors) =
            (column_names(table), Sample::of(table), Error::default());
        let mut find = |named: &Spanned| errors.keep(find_column(&names, named));
        let (label, mut id) = (
            reading.label.as_ref().and_then(&mut find),
            reading.id.as_ref().and_then(&mut find),
        );
        let listed: Option<Vec<usize>> = reading
            .features
            .as_ref()
            .map(|features| features.iter().filter_map(&mut find).collect());
        let declared: Vec<usize> = reading.text.iter().filter_map(&mut find).collect();
        errors.check()?;
        if table.width < 2 {
            return Err(table
                .top
                .error(
                    "the table has only one column",
                    "give it at least one feature and a label, separated by commas, semicolons, tabs or blanks",
                )
                .into());
        }
        let label = label.unwrap_or(table.width - 1);
        if table.header.is_none() {
            names[label] = "class".into();
        }

        let is_empty = |column: usize| {
            sample
                .rows
                .iter()
                .all(|(_, cells)| cells[column].is_empty())
        };
        let others: Vec<usize> = (0..table.width)
            .filter(|&column| column != label && Some(column) != id && !is_empty(column))
            .collect();
        let free = || {
            others.iter().copied().filter(|column| {
                !declared.contains(column)
                    && listed
                        .as_ref()
                        .is_none_or(|listed| !listed.contains(column))
            })
        };
        let named_as_id = |column: usize| match &table.header {
            Some(header) if header[column].is_empty() => {
                column == others[0] || sample.counts_rows(column)
            }
            Some(header) => {
                is_id_name(&header[column])
                    || (["index", "row"].contains(&names::letters(&header[column]).as_str())
                        && sample.could_number_rows(column))
                    || (["index", "row", "n", "number"]
                        .contains(&names::letters(&header[column]).as_str())
                        && sample.counts_rows(column))
            }
            None => column == 0 && table.len() > 4 && sample.counts_rows(column),
        };
        let mut naming: Vec<usize> = free().filter(|&column| named_as_id(column)).collect();
        let unique: Vec<usize> = free()
            .filter(|column| !naming.contains(column) && sample.is_unique_text(*column))
            .collect();
        if naming.len() + unique.len() < others.len() {
            naming.extend(unique);
        }
        id = id.or(naming.first().copied());
        let features = listed.clone().unwrap_or_else(|| {
            others
                .iter()
                .copied()
                .filter(|column| !naming.contains(column))
                .collect()
        });

        let kind = |column: &usize| match *column {
            column if declared.contains(&column) || table.declared_text.contains(&column) => {
                Kind::DeclaredText
            }
            column if sample.is_numeric(column) => Kind::Number,
            _ => Kind::Text,
        };
        let mut roles = Self {
            kinds: features.iter().map(kind).collect(),
            names,
            features,
            label: Some(label),
            id,
            mark: DecimalMark::Point,
        };
        roles.check(table, &sample, reading, label)?;
        roles.mark = match reading.decimal {
            None if table.is_file() => sample.decimal_mark(&roles.numeric(), &roles.names)?,
            mark => mark.unwrap_or_default(),
        };
        Ok(roles)
    }

    fn numeric(&self) -> Vec<usize> {
        self.features
            .iter()
            .zip(&self.kinds)
            .filter(|(_, kind)| **kind == Kind::Number)
            .map(|(&column, _)| column)
            .collect()
    }

    fn check(&self, table: &Table, sample: &Sample, reading: &Reading, label: usize) -> Result<()> {
        let (names, mut errors) = (&self.names, Error::default());
        let at_name = |column: usize| table.top.find(&names[column]);
        let mut seen = HashSet::default();
        for &column in self.features.iter().chain([&label]) {
            let listed = reading
                .features
                .iter()
                .flatten()
                .zip(&self.features)
                .filter(|(_, at)| **at == column)
                .last();
            let place = || listed.map_or_else(|| at_name(column), |(typed, _)| typed.place.clone());
            if !seen.insert(&names[column]) {
                let problem = format!(
                    "`{}` stands twice among the features and the label",
                    names[column]
                );
                errors
                    .push(place().error(problem, "give each column its own name, and use it once"));
            } else if names[column].chars().count() > limits::NAME_CHARS {
                errors.push(place().error(
                    format!(
                        "this name is longer than the limit of {} characters",
                        limits::NAME_CHARS
                    ),
                    "shorten it",
                ));
            }
        }
        if self.features.is_empty() {
            errors.push(table.top.error(
                "no column is left to be a feature",
                "list the columns to measure distance on under `features`",
            ));
        }
        if reading.label.is_none() && reading.classes.is_none() {
            let likely = likely_label(table);
            let is_remark = is_remark_name(&names[label])
                || (table.is_file() && sample.distinct(label) == 1 && !sample.is_numeric(likely));
            let better = likely != label
                && (is_remark || (sample.is_numeric(label) && is_label_name(&names[likely])))
                && !is_label_name(&names[label]);
            if better
                || sample.is_measurement(label)
                || (table.header.is_some()
                    && !is_label_name(&names[label])
                    && table.len() > 20
                    && sample.is_unique_text(label))
            {
                let shown = |column: usize| {
                    if table.header.is_some() {
                        names[column].clone()
                    } else {
                        (column + 1).to_string()
                    }
                };
                let problem = format!(
                    "the last column, `{}`, looks like a measurement, an id or a remark rather than a class",
                    shown(label)
                );
                errors.push(at_name(label).error(
                    problem,
                    format!(
                        "say under `dataset` which column holds the classes, such as `label: {}`",
                        shown(likely)
                    ),
                ));
            }
        }
        if let Some(&first) = self.features.first().filter(|&&first| {
            first == 0
                && reading.features.is_none()
                && table.is_file()
                && table.len() >= 10
                && (sample.counts_rows(first) || sample.is_shuffled_count(first))
        }) {
            let remedy = format!(
                "set `id: {}` under `dataset`, or list it under `features` if it is a measurement",
                names[first]
            );
            errors.push(at_name(first).error(
                format!(
                    "column `{}` only numbers the rows, so it may be an id",
                    names[first]
                ),
                remedy,
            ));
        }
        errors.check()
    }

    pub fn unused(&self) -> impl Iterator<Item = usize> {
        let used: HashSet<usize> = self
            .features
            .iter()
            .copied()
            .chain(self.label)
            .chain(self.id)
            .collect();
        (0..self.names.len()).filter(move |column| !used.contains(column))
    }

    /// The same roles in another table: by name where it has a header, else by position.
    pub fn carry_over(&self, table: &Table, labelled: bool) -> Result<Self> {
        let wanted: Vec<usize> = self
            .features
            .iter()
            .copied()
            .chain(self.label.filter(|_| labelled))
            .collect();
        let (mut errors, mut names) = (Error::default(), column_names(table));
        let (mut found, id): (Vec<usize>, _) = match &table.header {
            Some(header)
                if self
                    .names
                    .iter()
                    .any(|name| names::column(header, name).is_some()) =>
            {
                let absent = |name: &str| {
                    table.top.error(
                        format!("this table has no column `{name}`"),
                        "name its columns as the dataset does",
                    )
                };
                let find = |&column: &usize| {
                    errors.keep(
                        names::column(header, &self.names[column])
                            .ok_or_else(|| absent(&self.names[column])),
                    )
                };
                (
                    wanted.iter().filter_map(find).collect(),
                    self.id
                        .and_then(|id| names::column(header, &self.names[id])),
                )
            }
            _ if table.width == self.names.len() => (wanted.clone(), self.id),
            _ if table.width == wanted.len() => ((0..table.width).collect(), None),
            _ => {
                let expected: Vec<&String> =
                    wanted.iter().map(|&column| &self.names[column]).collect();
                return Err(table
                    .top
                    .error(
                        "this table's columns do not match the dataset's",
                        format!("give it a header with {}", names::list(&expected)),
                    )
                    .into());
            }
        };
        errors.check()?;
        found
            .iter()
            .zip(&wanted)
            .for_each(|(&there, &here)| names[there].clone_from(&self.names[here]));
        let label = found.pop_if(|_| labelled);
        let mut roles = Self {
            names,
            features: found,
            kinds: self.kinds.clone(),
            label,
            id,
            mark: self.mark,
        };
        // A few rows may not show their own decimal mark; the dataset's then settles it.
        roles.mark = Sample::of(table)
            .decimal_mark(&roles.numeric(), &roles.names)
            .or_else(|error| {
                if self.mark == DecimalMark::Comma {
                    Ok(self.mark)
                } else {
                    Err(error)
                }
            })?;
        Ok(roles)
    }
}
