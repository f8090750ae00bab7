//! From the label column's words to classes.

use super::roles::Roles;
use super::rows::Rows;
use super::{ClassName, Reading, checks};
use crate::diagnostic::{Error, Result};
use crate::table::{DecimalMark, Table};
use crate::{limits, names};

/// The classes: those that the experiment lists, or else the labels in order of appearance.
pub fn classes(
    table: &Table,
    roles: &Roles,
    rows: &mut Rows,
    reading: &Reading,
) -> Result<Vec<ClassName>> {
    let column = roles.label.expect("a dataset has a label");
    if rows
        .label_words
        .spellings
        .len()
        .max(reading.classes.as_ref().map_or(0, Vec::len))
        > limits::CLASSES
    {
        let problem = format!(
            "column `{}` has more than the limit of {} classes",
            roles.names[column],
            limits::CLASSES
        );
        return Err(table
            .top
            .find(&roles.names[column])
            .error(
                problem,
                "set `label` under `dataset` to the column that holds the classes",
            )
            .into());
    }
    let Some(listed) = &reading.classes else {
        checks::one_spelling(
            table,
            roles,
            column,
            &rows.label_words,
            "list both under `classes`",
        )?;
        return Ok(rows
            .label_words
            .spellings
            .iter()
            .map(|label| ClassName {
                label: label.clone(),
                name: label.clone(),
            })
            .collect());
    };
    let (mut classes, mut errors): (Vec<ClassName>, _) = (Vec::new(), Error::default());
    for (label, name) in listed {
        let class = ClassName {
            label: names::tidy(&label.text),
            name: names::tidy(name),
        };
        if class.name.is_empty()
            || classes
                .iter()
                .any(|other| other.label == class.label || other.name == class.name)
        {
            errors.push(label.place.error(
                format!("class `{}` has no name of its own", class.label),
                "list each class once, each under a different name",
            ));
        }
        classes.push(class);
    }
    errors.check()?;
    match_classes(table, roles, rows, &classes, "`classes`")?;
    Ok(classes)
}

/// Replaces the rows' label codes with classes that are already known.
pub fn match_classes(
    table: &Table,
    roles: &Roles,
    rows: &mut Rows,
    classes: &[ClassName],
    known_as: &str,
) -> Result<()> {
    let (words, mut errors) = (&rows.label_words, Error::default());
    let labels: Vec<&String> = classes.iter().map(|class| &class.label).collect();
    let mut found = Vec::new();
    for (word, &row) in words.spellings.iter().zip(&words.first_rows) {
        match names::position(&labels, word).or_else(|| find(classes, word)) {
            Some(class) => found.push(class as u32),
            None if errors.is_full() => break,
            None => {
                let remedy = format!(
                    "{} (a new class must be listed under `classes`)",
                    names::suggest(&labels, word)
                );
                errors.push(table.cell_place(row, roles.label.unwrap_or(0)).error(
                    format!("the label `{word}` is not among {known_as}"),
                    remedy,
                ));
            }
        }
    }
    errors.check()?;
    rows.labels
        .iter_mut()
        .for_each(|code| *code = found[*code as usize]);
    Ok(())
}

pub fn find(classes: &[ClassName], typed: &str) -> Option<usize> {
    let among = |text: fn(&ClassName) -> &str| {
        names::position(&classes.iter().map(text).collect::<Vec<_>>(), typed)
    };
    let by_value = || {
        let value = DecimalMark::Point.parse(typed)?;
        let mut equal = (0..classes.len())
            .filter(|&at| DecimalMark::Point.parse(&classes[at].label) == Some(value));
        equal.next().filter(|_| equal.next().is_none())
    };
    among(|class| &class.name)
        .or_else(|| among(|class| &class.label))
        .or_else(by_value)
}

/// Each class's place when the labels are sorted: as numbers if all are, else by code point.
pub fn order(classes: &[ClassName]) -> Vec<usize> {
    let numbers: Option<Vec<f64>> = classes
        .iter()
        .map(|class| DecimalMark::Point.parse(&class.label))
        .collect();
    let by_number = |a: usize, b: usize| {
        numbers
            .as_ref()
            .map_or(std::cmp::Ordering::Equal, |numbers| {
                numbers[a].total_cmp(&numbers[b])
            })
    };
    let mut sorted: Vec<usize> = (0..classes.len()).collect();
    sorted.sort_by(|&a, &b| by_number(a, b).then_with(|| classes[a].label.cmp(&classes[b].label)));
    let mut places = vec![0; classes.len()];
    sorted
        .into_iter()
        .enumerate()
        .for_each(|(place, class)| places[class] = place);
    places
}
