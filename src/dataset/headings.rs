//! What a column's heading says of its purpose.

use crate::names;
use crate::table::Table;

/// Headings that identify rows as they stand.
const IDS: [&str; 7] = ["no", "nr", "idx", "serial", "rownames", "rowname", "uuid"];
/// With one of [`ID_ENDINGS`], these identify rows: `Roll No`, `patient_number`.
const ID_STEMS: [&str; 17] = [
    "s",
    "sl",
    "sr",
    "serial",
    "row",
    "roll",
    "sample",
    "samplecode",
    "case",
    "record",
    "user",
    "student",
    "customer",
    "patient",
    "passenger",
    "id",
    "code",
];
const ID_ENDINGS: [&str; 5] = ["id", "number", "num", "no", "nr"];

/// Words that nearly always head the label. If one does, the last column is no safe default.
const LABELS: [&str; 10] = [
    "class",
    "label",
    "target",
    "species",
    "diagnosis",
    "outcome",
    "category",
    "variety",
    "result",
    "quality",
];
const REMARKS: [&str; 5] = ["remark", "remarks", "notes", "comment", "comments"];
const TIMES: [&str; 4] = ["year", "date", "datetime", "timestamp"];

/// Each column's heading, or `x1`, `x2`, … where it has none.
pub fn column_names(table: &Table) -> Vec<String> {
    let name = |column: usize| match &table.header {
        Some(header) if !header[column].is_empty() => header[column].clone(),
        _ => format!("x{}", column + 1),
    };
    (0..table.width).map(name).collect()
}

/// A column as a user would name it: by its name if that finds it, or else by its position.
pub fn reference(table: &Table, names: &[String], column: usize) -> String {
    let name = &names[column];
    if table.header.is_some() && names::column(names, name) == Some(column) {
        name.clone()
    } else {
        (column + 1).to_string()
    }
}

/// Whether a column's name says that it identifies rows.
pub fn is_id_name(name: &str) -> bool {
    let words = names::words(name);
    let is_id = |word: Option<&String>| word.is_some_and(|word| word == "id");

    let letters = words.concat();
    let stem = ID_ENDINGS
        .iter()
        .find_map(|ending| letters.strip_suffix(ending));

    let camel_stem = name.strip_suffix("Id").or(name.strip_suffix("ID"));

    is_id(words.first())
        || is_id(words.last())
        || camel_stem.is_some_and(|stem| stem.ends_with(char::is_lowercase))
        || stem.is_some_and(|stem| ID_STEMS.contains(&stem))
        || IDS.contains(&letters.as_str())
        // What pandas calls a column without a heading.
        || letters.starts_with("unnamed")
        || matches!(names::fold(name).as_str(), "" | "#")
}

pub fn is_label_name(name: &str) -> bool {
    has_word(name, &LABELS)
}

pub fn is_remark_name(name: &str) -> bool {
    is_one_of(name, &REMARKS)
}

/// Whether a column's name says that it holds when a row was recorded.
pub fn is_time_name(name: &str) -> bool {
    is_one_of(name, &TIMES)
}

pub fn has_word(name: &str, known: &[&str]) -> bool {
    let words = names::words(name);
    words.iter().any(|word| known.contains(&word.as_str()))
}

pub fn is_one_of(name: &str, known: &[&str]) -> bool {
    known.contains(&names::letters(name).as_str())
}
