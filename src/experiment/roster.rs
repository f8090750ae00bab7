//! The `students` key.

use std::collections::HashSet;

use super::file;
use super::reader::Reader;
use crate::dataset::is_id_name;
use crate::diagnostic::Place;
use crate::table::Header;
use crate::{limits, names};

pub struct Students {
    pub roster: Vec<Student>,
    pub seed: String,
    /// Where the experiment names the roster.
    pub place: Place,
}

/// A student on the roster.
#[derive(Clone, serde::Serialize, schemars::JsonSchema)]
pub struct Student {
    /// The student's id, as in the roster.
    pub id: String,
    /// The student's name, if the roster has one.
    pub name: Option<String>,
}

impl Student {
    /// Whether a column's name says that it holds students' ids.
    pub fn is_id_column(name: &str) -> bool {
        let words = [
            "student",
            "roll",
            "username",
            "matriculationnumber",
            "registrationnumber",
            "regno",
        ];
        !names::letters(name).is_empty()
            && name.len() < 60
            && (is_id_name(name.trim_end_matches(['?', ':', '*', ' ']))
                || words.contains(&names::letters(name).as_str()))
    }
}

impl Reader<'_> {
    pub fn students(&mut self, keys: &file::Students) -> Option<Students> {
        let path = self.typed(&keys.roster);
        let (table, _) = self.table(path, &keys.sheet, Header::With(Student::is_id_column))?;
        let header = table.header.as_deref().unwrap_or_default();
        let candidates: Vec<&String> = header
            .iter()
            .filter(|name| Student::is_id_column(name))
            .collect();
        let preferred = match self.optional(&keys.id) {
            Some(named) => Some(self.errors.keep(table.column(named))?),
            None => ["id", "student id"]
                .iter()
                .find_map(|name| names::column(header, name)),
        };
        let mut named_parts = Vec::new();
        for leaf in keys.name.iter().flat_map(|parts| parts.all()) {
            named_parts.push(self.errors.keep(table.column(self.typed(leaf)))?);
        }
        let Some(id) = preferred.or_else(|| {
            candidates
                .first()
                .filter(|_| candidates.len() == 1)
                .and_then(|only| names::position(header, only))
        }) else {
            return self.refuse(
                &table.top,
                "the roster has no column that is clearly the students' ids",
                "head that column `id`",
            );
        };
        if table.len() == 0 || table.len() > limits::STUDENTS {
            return self.refuse(
                &path.place,
                format!("the roster has {}", names::count(table.len(), "student")),
                format!("list from 1 to the limit of {} students", limits::STUDENTS),
            );
        }

        let find = |headings: &[&str]| headings.iter().find_map(|name| names::column(header, name));
        let name: Vec<usize> = match find(&["name", "student name", "full name"]) {
            _ if !named_parts.is_empty() => named_parts,
            Some(whole) => vec![whole],
            None => [
                find(&["first name", "given name"]),
                find(&["last name", "surname", "family name"]),
            ]
            .into_iter()
            .flatten()
            .collect(),
        };
        let (mut roster, mut seen) = (Vec::new(), HashSet::new());
        for row in 0..table.len() {
            let cells = table.row(row);
            let text =
                |column: usize| Some(names::tidy(&cells[column])).filter(|text| !text.is_empty());
            let is_long = |column: &usize| cells[*column].chars().count() > limits::NAME_CHARS;
            if let Some(column) = [id].iter().chain(&name).copied().find(is_long) {
                let problem = format!(
                    "this is longer than the limit of {} characters",
                    limits::NAME_CHARS
                );
                return self.refuse(&table.cell_place(row, column), problem, "shorten it");
            }
            let place = table.cell_place(row, id);
            match text(id) {
                _ if cells.len() > table.width => self.errors.push(table.ragged(row, cells.len())),
                None => {
                    _ = self.refuse::<()>(
                        &place,
                        "this student has no id",
                        "fill it in, or delete the row",
                    )
                }
                Some(id) if !seen.insert(id.clone()) => {
                    _ = self.refuse::<()>(
                        &place,
                        format!("the id `{id}` is repeated"),
                        "give each student an id of their own",
                    )
                }
                Some(id) => {
                    let name = name
                        .iter()
                        .copied()
                        .filter_map(text)
                        .reduce(|first, last| format!("{first} {last}"));
                    roster.push(Student { id, name });
                }
            }
        }
        Some(Students {
            roster,
            seed: self.typed(&keys.seed).text.clone(),
            place: path.place.clone(),
        })
    }
}
