//! The `students` key.

mod columns;

use std::collections::{BTreeSet, HashSet};

use self::columns::Roster;
use super::file;
use super::reader::Reader;
use crate::diagnostic::{Error, Place, Result, Spanned};
use crate::table::{Header, people};
use crate::{limits, names};

/// As `students.name`, this asks for sheets without names.
const NO_NAMES: &str = "none";
/// The column that holds the variants' numbers under `students.count`, as in the table of keys.
const NUMBERS_HEADING: &str = "student";

pub struct Students {
    pub roster: Vec<Student>,
    /// How many there are, even while `roster` is cut to one student to estimate the output's size.
    pub enrolled: usize,
    /// The roster's columns that tell students apart: the id first, then such as logins and e-mail addresses.
    pub identifiers: Vec<Identifier>,
    pub gradebook: Gradebook,
    pub seed: String,
    /// Where the experiment names the roster or gives the count.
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

/// How the site that the roster came from knows students when it imports their marks.
pub struct Gradebook {
    pub columns: Vec<Identifier>,
    pub is_canvas: bool,
}

/// One of the roster's identifying columns.
#[derive(Clone)]
pub struct Identifier {
    pub heading: String,
    /// For each student. Only the id is never empty.
    pub values: Vec<String>,
}

impl Reader<'_> {
    pub fn students(&mut self, keys: &file::Students) -> Option<Students> {
        match (self.optional(&keys.roster), self.optional(&keys.count)) {
            (Some(path), None) => self.listed_students(keys, path),
            (None, Some(count)) => self.numbered_students(keys, count),
            (Some(_), Some(count)) => self.refuse(
                &count.place,
                "`students` has both a `roster` and a `count`",
                "delete one: a roster gives each of its students a variant",
            ),
            (None, None) => self.refuse(
                &self.key("students"),
                "`students` has neither a `roster` nor a `count`",
                "add `roster: students.csv`, or `count: 30` for numbered variants",
            ),
        }
    }

    /// The numbers have no leading zeros, so that a larger count leaves the earlier ids as they are.
    fn numbered_students(&mut self, keys: &file::Students, count: &Spanned) -> Option<Students> {
        let name = keys.name.as_ref().and_then(|parts| parts.all().first());
        for leaf in keys.id.iter().chain(name).chain(&keys.sheet) {
            let problem = "this names a part of a roster, but there is none";
            let remedy = "delete it, or put a `roster` in place of `count`";
            self.mistake(&self.typed(leaf).place, problem, remedy);
        }

        let numbers = 1..=self.whole_number(&keys.count, "count", 1..=limits::STUDENTS)?;
        let ids = Identifier {
            heading: NUMBERS_HEADING.into(),
            values: numbers.map(|number| number.to_string()).collect(),
        };
        let student = |id: &String| Student {
            id: id.clone(),
            name: None,
        };
        Some(Students {
            roster: ids.values.iter().map(student).collect(),
            gradebook: Gradebook {
                columns: vec![ids.clone()],
                is_canvas: false,
            },
            enrolled: ids.values.len(),
            identifiers: vec![ids],
            seed: self.typed(&keys.seed).text.clone(),
            place: count.place.clone(),
        })
    }

    fn listed_students(&mut self, keys: &file::Students, path: &Spanned) -> Option<Students> {
        let id = self.optional(&keys.id);
        let name = keys.name.as_ref().map(|parts| self.all(parts.all()));

        let is_heading = |cell: &str| {
            let mut named = id.into_iter().chain(name.iter().flatten());
            people::is_heading(cell) || named.any(|named| people::is_named_by(cell, named))
        };
        let (table, _) = self.table(path, &keys.sheet, Header::RecognisedBy(&is_heading))?;

        let roster = Roster::new(&table);
        if !(1..=limits::STUDENTS).contains(&roster.rows.len()) {
            let problem = format!(
                "the roster has {}",
                names::count(roster.rows.len(), "student")
            );
            let remedy = format!("list from 1 to the limit of {} students", limits::STUDENTS);
            return self.refuse(&path.place, problem, remedy);
        }

        let seed = self.typed(&keys.seed).text.clone();
        let students = read(roster, id, name.as_deref(), seed, path.place.clone());
        self.errors.keep(students)
    }
}

fn read(
    mut roster: Roster,
    id: Option<&Spanned>,
    name: Option<&[Spanned]>,
    seed: String,
    place: Place,
) -> Result<Students> {
    let table = roster.table;
    let id = match id {
        Some(named) => table.column(named)?,
        None => roster.find_id()?,
    };
    roster.drop_notes(id);
    let name = match name {
        Some([only]) if only.text.eq_ignore_ascii_case(NO_NAMES) => Vec::new(),
        Some(parts) => parts
            .iter()
            .map(|part| table.column(part))
            .collect::<Result<_>>()?,
        None => roster.find_name(id)?,
    };

    let identifier = |column: usize| Identifier {
        heading: table.headings()[column].clone(),
        values: roster.values(column).collect(),
    };
    let canvas_columns = roster.canvas_columns();
    let is_canvas = canvas_columns.is_some();
    let columns = canvas_columns.unwrap_or_else(|| {
        let columns = roster.identifying_columns(id, &name).chain(name.clone());
        BTreeSet::from_iter(columns).into_iter().collect()
    });

    let students = list_students(&roster, id, &name)?;
    Ok(Students {
        gradebook: Gradebook {
            columns: columns.into_iter().map(identifier).collect(),
            is_canvas,
        },
        enrolled: students.len(),
        roster: students,
        identifiers: roster
            .identifying_columns(id, &name)
            .map(identifier)
            .collect(),
        seed,
        place,
    })
}

fn list_students(roster: &Roster, id: usize, name: &[usize]) -> Result<Vec<Student>> {
    let mut students = Vec::new();
    let mut seen = HashSet::new();
    let mut errors = Error::default();

    for &row in &roster.rows {
        if errors.is_full() {
            break;
        }
        let Some(student) = errors.keep(read_student(roster, row, id, name)) else {
            continue;
        };
        if !seen.insert(student.id.clone()) {
            let problem = format!("the id `{}` is repeated", student.id);
            let remedy = "give each student an id of their own";
            errors.push(roster.table.cell_place(row, id).error(problem, remedy));
        }
        students.push(student);
    }
    errors.into_result(students)
}

fn read_student(roster: &Roster, row: usize, id: usize, name: &[usize]) -> Result<Student> {
    let table = roster.table;
    let cells = table.row(row);
    if cells.len() > table.width {
        return Err(table.ragged(row, cells.len()).into());
    }
    if table.is_header_again(row) {
        return Err(table.repeated_header(row).into());
    }

    let is_long = |column: &&usize| cells[**column].chars().count() > limits::NAME_CHARS;
    if let Some(&column) = name.iter().chain([&id]).find(is_long) {
        let problem = format!(
            "this is longer than the limit of {} characters",
            limits::NAME_CHARS
        );
        return Err(table
            .cell_place(row, column)
            .error(problem, "shorten it")
            .into());
    }

    if cells[id].is_empty() {
        let problem = format!("this student has no id in `{}`", table.headings()[id]);
        let remedy = match roster.filled_id_column() {
            Some(other) => {
                format!("fill it in, delete the row, or set `id: {other}` under `students`")
            }
            None => "fill it in, or delete the row".into(),
        };
        return Err(table.cell_place(row, id).error(problem, remedy).into());
    }

    let name = people::name(&cells, name);
    Ok(Student {
        id: names::tidy(&cells[id]),
        name: (!name.is_empty()).then_some(name),
    })
}
