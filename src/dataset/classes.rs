//! From the label column's words to classes.

use super::roles::Roles;
use super::rows::Rows;
use super::vocabulary::Vocabulary;
use super::{Colour, Dataset, ListedClass, ReadOptions, checks, label};
use crate::diagnostic::{Error, Result};
use crate::knn::Class;
use crate::table::{DecimalMark, Table};
use crate::{limits, names};

#[derive(Clone, Debug)]
pub struct ClassName {
    /// As in the data.
    pub label: String,
    /// As in the report.
    pub name: String,
    /// The one that the author gave it.
    pub colour: Option<Colour>,
}

/// A table's classes, and which of them each row has.
pub struct Labelling {
    pub classes: Vec<ClassName>,
    pub row_classes: Vec<Class>,
    /// Whether every cell spells its class as both the label and the name do.
    pub is_as_typed: bool,
}

impl Dataset {
    /// Whether sorting the classes by their display names gives the order of their labels.
    pub fn names_sort_as_labels(&self) -> bool {
        sort_ranks(&names_of(&self.classes)) == label_ranks(&self.classes)
    }

    pub fn class_name(&self, class: Class) -> &str {
        &self.classes[class as usize].name
    }

    /// The order in which readers see the classes: by value if all are shown as numbers.
    pub fn listed_classes(&self) -> Vec<Class> {
        let mut classes: Vec<Class> = (0..self.classes.len() as Class).collect();

        let value = |class: &ClassName| DecimalMark::Point.parse(&class.name);
        if let Some(values) = self.classes.iter().map(value).collect::<Option<Vec<f64>>>() {
            classes.sort_by(|&a, &b| values[a as usize].total_cmp(&values[b as usize]));
        }
        classes
    }

    /// A class by its display name or its label, however it is spelt.
    pub fn find_class(&self, typed: &str) -> Option<Class> {
        find(&self.classes, typed).map(|class| class as Class)
    }

    pub fn suggest_class(&self, typed: &str) -> String {
        names::suggest(&names_of(&self.classes), typed)
    }
}

/// The classes are those that the experiment lists, or else the labels in order of appearance.
pub fn read(table: &Table, roles: &Roles, rows: &Rows, options: &ReadOptions) -> Result<Labelling> {
    let labels = labels_in(rows);
    if options.classes.is_none() {
        label::check_not_measured(table, roles, rows, options)?;
    }
    let listed_count = options.classes.as_ref().map_or(0, Vec::len);
    check_count(table, roles, labels.words.len().max(listed_count))?;

    let Some(listed) = &options.classes else {
        return as_found(table, roles, rows);
    };

    let classes = as_listed(listed)?;
    let is_as_typed = |word: &str| {
        let mut classes = classes.iter();
        classes.any(|class| class.name == word && class.label == word)
    };
    Ok(Labelling {
        row_classes: row_classes(table, roles, rows, &classes, "`classes`")?,
        is_as_typed: labels.spellings().all(is_as_typed),
        classes,
    })
}

fn labels_in(rows: &Rows) -> &Vocabulary {
    rows.labels().expect("a column of classes is text")
}

fn check_count(table: &Table, roles: &Roles, count: usize) -> Result<()> {
    let limit = limits::CLASSES;
    if count <= limit {
        return Ok(());
    }

    let name = &roles.names[roles.response().index];
    let problem = format!("column `{name}` has more than the limit of {limit} classes");
    let remedy = "set `label` under `dataset` to the column that holds the classes";
    Err(table.top_place.find(name).error(problem, remedy).into())
}

fn as_found(table: &Table, roles: &Roles, rows: &Rows) -> Result<Labelling> {
    let labels = labels_in(rows);
    let column = roles.response().index;
    let if_different = "list both under `classes`";
    checks::spellings(table, column, &roles.names[column], labels, if_different)?;

    let classes = labels.spellings().map(|label| ClassName {
        label: label.to_owned(),
        name: label.to_owned(),
        colour: None,
    });
    let codes = rows.response.values.iter();
    Ok(Labelling {
        classes: classes.collect(),
        row_classes: codes.map(|&code| code as Class).collect(),
        is_as_typed: true,
    })
}

fn as_listed(listed: &[ListedClass]) -> Result<Vec<ClassName>> {
    let mut classes: Vec<ClassName> = Vec::new();
    let mut errors = Error::default();

    for typed in listed {
        let label = names::tidy(&typed.label.text);
        let name = names::tidy(&typed.name);
        let clashes = |other: &ClassName| other.label == label || other.name == name;
        if name.is_empty() || classes.iter().any(clashes) {
            let problem = format!("class `{label}` has no name of its own");
            let remedy = "list each class once, each under a different name";
            errors.push(typed.label.place.error(problem, remedy));
        }
        classes.push(ClassName {
            label,
            name,
            colour: None,
        });
    }
    errors.into_result(classes)
}

/// Each row's class, among `classes` that are already known. A message calls them `known_as`.
pub fn row_classes(
    table: &Table,
    roles: &Roles,
    rows: &Rows,
    classes: &[ClassName],
    known_as: &str,
) -> Result<Vec<Class>> {
    let known = labels_of(classes);
    let mut errors = Error::default();
    let mut by_code = Vec::new();

    for word in &labels_in(rows).words {
        let label = &word.spelling;
        match names::position(&known, label).or_else(|| find(classes, label)) {
            Some(class) => by_code.push(class as Class),
            None if errors.is_full() => break,
            None => {
                let problem = format!("the label `{label}` is not among {known_as}");
                let suggestion = names::suggest(&known, label);
                let remedy = format!("{suggestion} (a new class must be listed under `classes`)");
                let place = table.cell_place(word.first_row, roles.response().index);
                errors.push(place.error(problem, remedy));
            }
        }
    }
    errors.check()?;

    let codes = rows.response.values.iter();
    Ok(codes.map(|&code| by_code[code as usize]).collect())
}

fn find(classes: &[ClassName], typed: &str) -> Option<usize> {
    names::position(&names_of(classes), typed)
        .or_else(|| names::position(&labels_of(classes), typed))
        .or_else(|| find_by_value(classes, typed))
}

/// Finds `1` for `1.0`, unless both are classes.
fn find_by_value(classes: &[ClassName], typed: &str) -> Option<usize> {
    let value = DecimalMark::Point.parse(typed)?;
    let is_equal = |class: &ClassName| DecimalMark::Point.parse(&class.label) == Some(value);
    names::only_position(classes, is_equal)
}

fn labels_of(classes: &[ClassName]) -> Vec<&str> {
    classes.iter().map(|class| class.label.as_str()).collect()
}

fn names_of(classes: &[ClassName]) -> Vec<&str> {
    classes.iter().map(|class| class.name.as_str()).collect()
}

/// Each class's rank, from 0, when the labels are sorted.
pub fn label_ranks(classes: &[ClassName]) -> Vec<usize> {
    sort_ranks(&labels_of(classes))
}

/// Each word's rank when they are sorted: as numbers if all are, else by code point.
fn sort_ranks(words: &[&str]) -> Vec<usize> {
    let numbers = words.iter().map(|word| DecimalMark::Point.parse(word));
    let numbers: Option<Vec<f64>> = numbers.collect();

    let mut sorted: Vec<usize> = (0..words.len()).collect();
    sorted.sort_by_key(|&at| words[at]);
    if let Some(numbers) = numbers {
        sorted.sort_by(|&a, &b| numbers[a].total_cmp(&numbers[b]));
    }

    let mut ranks = vec![0; words.len()];
    for (rank, at) in sorted.into_iter().enumerate() {
        ranks[at] = rank;
    }
    ranks
}
