//! Which of a roster's rows are students, and which columns hold their ids and names.

use std::collections::HashSet;

use crate::diagnostic::{Diagnostic, Result};
use crate::names;
use crate::table::people::{self, IdKind};
use crate::table::{Table, is_missing};

/// Only a Canvas gradebook has this column.
const CANVAS_HEADING: &str = "SIS Login ID";
/// The columns that Canvas's importer knows a student by. It wants those that it has in this order.
const CANVAS_COLUMNS: [&str; 9] = [
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
];
/// The accounts through which an instructor sees a course as a student, in Canvas and in Blackboard.
const CANVAS_TEST_STUDENT: [&str; 2] = ["Student", "Test"];
const BLACKBOARD_PREVIEW_SUFFIX: &str = "_previewuser";

pub struct Roster<'a> {
    pub table: &'a Table,
    /// The rows that are students.
    pub rows: Vec<usize>,
}

/// A column whose heading says that it identifies students.
#[derive(Clone, Copy)]
struct Candidate {
    column: usize,
    kind: IdKind,
}

impl<'a> Roster<'a> {
    pub fn new(table: &'a Table) -> Self {
        let is_canvas = names::column(table.headings(), CANVAS_HEADING).is_some();
        let canvas_id = names::column(table.headings(), "ID").filter(|_| is_canvas);

        let is_student = |&row: &usize| {
            let cells = table.row(row);
            match canvas_id {
                // The rows without an id give each assignment's points, and whether its marks are posted.
                Some(id) => {
                    let name = cells[..id].iter().flat_map(|cell| cell.split(", "));
                    !cells[id].is_empty() && !name.eq(CANVAS_TEST_STUDENT)
                }
                None => !cells
                    .iter()
                    .any(|cell| cell.ends_with(BLACKBOARD_PREVIEW_SUFFIX)),
            }
        };
        Self {
            table,
            rows: (0..table.len()).filter(is_student).collect(),
        }
    }

    fn heading(&self, column: usize) -> &str {
        &self.table.headings()[column]
    }

    pub fn values(&self, column: usize) -> impl Iterator<Item = String> + Clone {
        let rows = self.rows.iter();
        rows.map(move |&row| names::tidy(&self.table.row(row)[column]))
    }

    /// The best come first. An empty column, as Moodle's `ID number` often is, is none.
    fn candidates(&self) -> Vec<Candidate> {
        let candidate = |column: usize| {
            let kind = IdKind::of(self.heading(column))?;
            let is_used = self.values(column).any(|value| !value.is_empty());
            (is_used && !people::is_counter(self.table, column))
                .then_some(Candidate { column, kind })
        };
        let mut candidates: Vec<Candidate> = (0..self.table.width).filter_map(candidate).collect();
        candidates.sort_by_key(|candidate| candidate.kind);
        candidates
    }

    /// Points are dealt by id, so an empty cell in the best column never makes another the id.
    pub fn find_id(&self) -> Result<usize> {
        let candidates = self.candidates();
        let Some((best, others)) = candidates.split_first() else {
            let problem = "the roster has no column that is clearly the students' ids";
            let remedy = format!(
                "set `id` under `students` to one of {}",
                names::list(self.table.headings())
            );
            return Err(self.table.top_place.error(problem, remedy).into());
        };

        let may_be_counter =
            best.kind == IdKind::Id && people::counts_rows(self.table, best.column);
        let is_rival = |other: &&Candidate| {
            let is_as_good =
                other.kind == best.kind || (may_be_counter && other.kind <= IdKind::Number);
            is_as_good && self.values(other.column).ne(self.values(best.column))
        };
        match others.iter().find(is_rival) {
            Some(rival) => Err(self.two_ids(best.column, rival.column).into()),
            None => Ok(best.column),
        }
    }

    fn two_ids(&self, first: usize, second: usize) -> Diagnostic {
        let problem = format!(
            "both `{}` and `{}` could be the students' ids",
            self.heading(first),
            self.heading(second)
        );
        let remedy = format!(
            "say which under `students`, such as `id: {}`",
            self.heading(second)
        );
        self.table
            .top_place
            .find(self.heading(second))
            .error(problem, remedy)
    }

    /// The heading of a column that could be the id and has no empty cell.
    pub fn filled_id_column(&self) -> Option<&str> {
        let mut columns = self
            .candidates()
            .into_iter()
            .map(|candidate| candidate.column);
        let filled = columns.find(|&column| self.values(column).all(|value| !value.is_empty()));
        filled.map(|column| self.heading(column))
    }

    /// Leaves out last lines such as `24 students`, which have words where the others have ids.
    pub fn drop_notes(&mut self, id: usize) {
        let has_words = |row: usize| self.table.row(row)[id].contains(' ');
        let is_note = |row: usize| {
            let cells = self.table.row(row);
            has_words(row) && cells.iter().filter(|cell| !cell.is_empty()).count() == 1
        };

        let Some(last) = self.rows.iter().rposition(|&row| !is_note(row)) else {
            return;
        };
        // Without a second column, `van Dam` at the end is as likely a student.
        if self.table.width > 1 && !self.rows[..=last].iter().any(|&row| has_words(row)) {
            self.rows.truncate(last + 1);
        }
    }

    /// The columns that make up a name. It is an error if only an unknown heading stands above names.
    pub fn find_name(&self, id: usize) -> Result<Vec<usize>> {
        let known = people::name_columns(self.table);
        if !known.is_empty() {
            return Ok(known);
        }

        let mut others = (0..self.table.width).filter(|&column| column != id);
        let is_student =
            |&column: &usize| IdKind::of(self.heading(column)) == Some(IdKind::Student);
        if let Some(column) = others.clone().find(is_student) {
            return Ok(vec![column]);
        }

        let Some(column) = others.find(|&column| self.seems_to_hold_names(column)) else {
            return Ok(Vec::new());
        };
        let heading = self.heading(column);
        let problem = format!("column `{heading}` may hold the students' names");
        let remedy = format!(
            "set `name: {heading}` under `students`, or a list of the columns that make up a name, or `name: none` for sheets without names"
        );
        Err(self
            .table
            .top_place
            .find(heading)
            .error(problem, remedy)
            .into())
    }

    /// Names are words, and unlike the values of `Programme`, most of them differ.
    fn seems_to_hold_names(&self, column: usize) -> bool {
        let heading = self.heading(column);
        if IdKind::of(heading).is_some() || people::is_about_another(heading) {
            return false;
        }

        let is_name = |value: &String| {
            let letters = value.chars().filter(|c| c.is_alphabetic()).count();
            letters > 1
                && !is_missing(value)
                && !value.contains(|c: char| c.is_numeric() || c == '@')
        };
        let distinct: HashSet<String> = self.values(column).filter(is_name).collect();
        2 * distinct.len() > self.rows.len()
    }

    /// The columns that an import into Canvas must begin with, if this is its gradebook.
    pub fn canvas_columns(&self) -> Option<Vec<usize>> {
        let find = |wanted: &str| self.table.headings().iter().position(|it| it == wanted);
        find(CANVAS_HEADING).and(find("ID")).and(find("Section"))?;
        Some(CANVAS_COLUMNS.into_iter().filter_map(find).collect())
    }

    /// The id, and then the other columns by which answers or a gradebook may know a student.
    pub fn identifying_columns(&self, id: usize, name: &[usize]) -> impl Iterator<Item = usize> {
        let columns = self
            .candidates()
            .into_iter()
            .map(|candidate| candidate.column);
        let others = columns.filter(move |&column| {
            column != id && !name.contains(&column) && !people::counts_rows(self.table, column)
        });
        [id].into_iter().chain(others)
    }
}
