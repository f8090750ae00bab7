//! Which student wrote each response.

use std::collections::HashSet;

use super::Responses;
use super::register::Register;
use crate::diagnostic::{Diagnostic, Result, Spanned};
use crate::experiment::Students;
use crate::names;
use crate::table::people::{self, IdKind};
use crate::table::{DecimalMark, is_number};

/// Under a heading that says nothing, a number below this may be a score or a count, and match an id by chance.
const SMALLEST_UNHEADED_ID: f64 = 1000.0;

/// The columns that say who answered. They must agree wherever several name a student.
pub struct Authors<'a> {
    responses: &'a Responses<'a>,
    /// The one that names the most students comes first.
    candidates: Vec<AuthorColumn>,
}

/// A column, or the columns of a name, and the student whom it names in each row.
struct AuthorColumn {
    columns: Vec<usize>,
    students: Vec<Option<usize>>,
}

impl AuthorColumn {
    /// Numbers are looked up in just one of the roster's columns, the one that has most of them:
    /// one student's number in the course platform can be another's in the university.
    fn of_ids(responses: &Responses, column: usize, registers: &[Register]) -> Self {
        let cells = responses.values(column);
        let named_count =
            |register: &&Register| cells.clone().filter_map(|cell| register.find(cell)).count();
        let best = registers.iter().rev().max_by_key(named_count);

        let find = |cell: &str| {
            let mut others = registers.iter().filter(|_| !is_number(cell));
            best?
                .find(cell)
                .or_else(|| others.find_map(|register| register.find(cell)))
        };
        Self {
            columns: vec![column],
            students: cells.clone().map(find).collect(),
        }
    }

    fn of_names(responses: &Responses, columns: Vec<usize>, students: &Students) -> Self {
        let names = students
            .roster
            .iter()
            .map(|student| student.name.clone().unwrap_or_default());
        let register = Register::of_names(&names.collect::<Vec<_>>());

        let rows = responses.rows.iter();
        let students = rows
            .map(|cells| register.find(&people::name(cells, &columns)))
            .collect();
        Self { columns, students }
    }

    /// Names students only in the rows where others do too, so that it can contradict them but not stand in.
    fn only_where(mut self, others: &[Self]) -> Self {
        for (row, student) in self.students.iter_mut().enumerate() {
            if others.iter().all(|other| other.students[row].is_none()) {
                *student = None;
            }
        }
        self
    }

    fn named_count(&self) -> usize {
        self.students.iter().flatten().count()
    }
}

impl<'a> Authors<'a> {
    /// `other_columns` hold no answers. `id` and `name` are those that the user named.
    pub fn find(
        responses: &'a Responses<'a>,
        other_columns: &[usize],
        students: &Students,
        id: Option<&Spanned>,
        name: &[Spanned],
    ) -> Result<Self> {
        let table = responses.table;
        let registers: Vec<Register> = students
            .identifiers
            .iter()
            .map(|identifier| Register::of_ids(&identifier.values))
            .collect();

        let mut candidates = Vec::new();
        if let Some(id) = id {
            candidates.push(AuthorColumn::of_ids(
                responses,
                table.column(id)?,
                &registers,
            ));
        }
        if !name.is_empty() {
            let columns = name
                .iter()
                .map(|part| table.column(part))
                .collect::<Result<_>>()?;
            candidates.push(AuthorColumn::of_names(responses, columns, students));
        }
        if candidates.is_empty() {
            candidates = find_id_columns(responses, other_columns, &registers);
        }

        if candidates.is_empty() {
            return Err(no_id_column(responses, students).into());
        }
        Ok(Self {
            responses,
            candidates,
        })
    }

    /// The index on the roster of the student who wrote a row.
    pub fn of_row(&self, row: usize) -> Result<Option<usize>> {
        let mut naming = self
            .candidates
            .iter()
            .filter(|candidate| candidate.students[row].is_some());
        let Some(first) = naming.next() else {
            return Ok(None);
        };
        let Some(other) = naming.find(|other| other.students[row] != first.students[row]) else {
            return Ok(first.students[row]);
        };

        let problem = format!(
            "both `{}` and `{}` hold students' ids, and here they name different students",
            self.responses.heading(first.columns[0]),
            self.responses.heading(other.columns[0])
        );
        let remedy = "pass the one that says who answered as `--id`, or mend this row";
        let place = self.responses.table.cell_place(row, other.columns[0]);
        Err(place.error(problem, remedy).into())
    }

    /// What a row gives as its author.
    pub fn typed(&self, row: usize) -> String {
        let cells = &self.responses.rows[row];
        let mut texts = self
            .candidates
            .iter()
            .map(|candidate| people::name(cells, &candidate.columns));
        texts.find(|text| !text.is_empty()).unwrap_or_default()
    }
}

/// The columns that are headed as ids. If they name no student, any others that do.
fn find_id_columns(
    responses: &Responses,
    other_columns: &[usize],
    registers: &[Register],
) -> Vec<AuthorColumn> {
    let kind = |candidate: &AuthorColumn| IdKind::of(responses.heading(candidate.columns[0]));
    let (mut found, mut unheaded): (Vec<AuthorColumn>, Vec<AuthorColumn>) = other_columns
        .iter()
        .filter(|&&column| !people::is_counter(responses.table, column))
        .filter(|&&column| !responses.is_blank(column))
        .map(|&column| AuthorColumn::of_ids(responses, column, registers))
        .partition(|candidate| kind(candidate).is_some());

    // An `ID` that runs 1, 2, 3, … may be the students' numbers, or the form's count of its responses.
    let may_be_counter = |candidate: &mut AuthorColumn| {
        kind(candidate) == Some(IdKind::Id)
            && people::counts_rows(responses.table, candidate.columns[0])
    };
    let counter = found.extract_if(.., may_be_counter).next();
    let has_other_numbers = found
        .iter()
        .any(|candidate| kind(candidate) <= Some(IdKind::Number));

    if found.iter().all(|candidate| candidate.named_count() == 0) {
        unheaded.retain(|candidate| could_be_ids(responses, candidate, counter.is_some()));
        // A form collects addresses unasked, so strangers among them are no sign that it has ids.
        found.retain(|candidate| {
            responses.rows.is_empty() || kind(candidate) != Some(IdKind::Email)
        });
        // A partner's id can put the author in doubt, but is never the author's.
        let is_about_author = |candidate: &AuthorColumn| {
            !people::is_about_another(responses.heading(candidate.columns[0]))
        };
        if unheaded.iter().any(is_about_author) {
            found = unheaded;
        }
    }

    // A column that names far fewer students than the best does so by chance.
    let most = found
        .iter()
        .map(AuthorColumn::named_count)
        .max()
        .unwrap_or(0);
    found.retain(|candidate| 2 * candidate.named_count() >= most);
    found.sort_by_key(|candidate| std::cmp::Reverse(candidate.named_count()));

    match counter {
        None => found,
        Some(counter) if most > 0 => {
            let cross_check = counter.only_where(&found);
            found.push(cross_check);
            found
        }
        Some(_) if has_other_numbers => Vec::new(),
        Some(counter) => vec![counter],
    }
}

/// Whether a column with an unknown heading may hold ids. Small numbers may only beside a
/// counter, an `ID` column that runs 1, 2, 3, …, which they then put in doubt.
fn could_be_ids(responses: &Responses, candidate: &AuthorColumn, beside_counter: bool) -> bool {
    let column = candidate.columns[0];
    let mut numbers = responses
        .values(column)
        .filter_map(|cell| DecimalMark::Point.parse(cell));
    if numbers.all(|number| number >= SMALLEST_UNHEADED_ID) {
        return candidate.named_count() > 0;
    }

    let students: HashSet<usize> = candidate.students.iter().flatten().copied().collect();
    let tells_rows_apart = students.len() > 1 && 2 * students.len() > responses.rows.len();
    beside_counter && tells_rows_apart && !is_number(responses.heading(column))
}

fn no_id_column(responses: &Responses, students: &Students) -> Diagnostic {
    let identifiers = students.identifiers.iter();
    let headings: Vec<&String> = identifiers.map(|identifier| &identifier.heading).collect();
    let remedy = format!(
        "pass `--id` with the column that matches the roster's {}, or `--name` with the column of names",
        names::list(&headings)
    );
    responses.table.top_place.error(
        "no column of this table is clearly the students' ids",
        remedy,
    )
}
