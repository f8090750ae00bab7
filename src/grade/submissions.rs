//! A form's or a spreadsheet's export, matched to the roster and to the questions.

use foldhash::HashMap;

use crate::diagnostic::{Error, Result, shorten};
use crate::experiment::Student;
use crate::names;
use crate::project::File;
use crate::table::{Header, Table};

pub struct Submissions {
    /// In the roster's order: how often each student submitted, and their last answers.
    pub by_student: Vec<(usize, Vec<String>)>,
    pub notices: Vec<String>,
}

/// The number that a heading begins with, and whether a word such as `Q` marks it as a question's.
fn question_number(heading: &str) -> Option<(usize, bool)> {
    let folded = names::fold(heading);
    let marked = ["question", "answer", "response", "q"].iter().find_map(|word| folded.strip_prefix(word));
    let rest = marked.unwrap_or(&folded).trim_start_matches([' ', '#', '.', '_', '-', '(']);
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    // A form in quiz mode adds columns of its own for each question.
    let is_extra = folded.ends_with("[score]")
        || folded.ends_with("[feedback]")
        || (marked.is_none() && after.starts_with(char::is_alphabetic));
    Some((rest[..rest.len() - after.len()].parse().ok().filter(|_| !is_extra)?, marked.is_some()))
}

/// A cell without the quote marks that keep a spreadsheet from running it.
fn unguarded(cell: &str) -> String {
    cell.split(';').map(|part| part.strip_prefix('\'').unwrap_or(part)).collect::<Vec<_>>().join(";")
}

/// Finds students by their ids as typed, or else as a person or a spreadsheet may have changed them.
struct Register([HashMap<String, Option<usize>>; 2]);

impl Register {
    const FORMS: [fn(&str) -> String; 2] = [names::tidy, |id| {
        let bare = names::fold(id).replace(' ', "");
        bare.strip_suffix(".0").unwrap_or(&bare).parse::<u128>().map_or(bare.clone(), |number| number.to_string())
    }];

    fn new(roster: &[Student]) -> Self {
        Self(Self::FORMS.map(|form| {
            let mut known = HashMap::default();
            // A form that two students share names neither.
            (0..).zip(roster).for_each(|(at, student)| {
                _ = known.entry(form(&student.id)).and_modify(|shared| *shared = None).or_insert(Some(at))
            });
            known
        }))
    }

    fn find(&self, cell: &str) -> Option<usize> {
        [&unguarded(cell), cell]
            .into_iter()
            .find_map(|id| self.0.iter().zip(Self::FORMS).find_map(|(known, form)| *known.get(&form(id))?))
    }
}

impl Submissions {
    pub fn read(file: File, roster: &[Student], questions: usize) -> Result<Self> {
        let is_heading = |cell: &str| {
            Student::is_id_column(cell)
                || question_number(cell).is_some_and(|(_, marked)| marked)
                || names::fold(cell) == "timestamp"
        };
        let table = Table::read(file, None, Header::With(is_heading))?;
        let (header, register, mut notices) =
            (table.header.as_deref().unwrap_or_default(), Register::new(roster), Vec::new());
        let columns = question_columns(&table, questions, &mut notices)?;

        // A form numbers its responses in a column `ID` of its own, so one that names students comes first.
        let sample: Vec<_> = (0..table.len().min(200)).map(|row| table.row(row)).collect();
        let fitness = |&column: &usize| {
            let (known, name) =
                (sample.iter().filter(|cells| register.find(&cells[column]).is_some()).count(), &header[column]);
            (
                known > 0 && names::fold(name).contains("student"),
                known > 0 && Student::is_id_column(name),
                known,
                Student::is_id_column(name),
            )
        };
        let id = (0..table.width)
            .rev()
            .filter(|column| !columns.contains(&Some(*column)))
            .max_by_key(fitness)
            .filter(|column| fitness(column) > (false, false, 0, false));
        let id = id.ok_or_else(|| {
            table.top.error("no column of this table holds the students' ids", "head that column `student`")
        })?;

        let (mut by_student, mut errors) = (vec![(0, Vec::new()); roster.len()], Error::default());
        let mut unknown = Vec::new();
        for row in 0..table.len() {
            let cells = table.row(row);
            if cells.len() > table.width && !errors.is_full() {
                errors.push(table.ragged(row, cells.len()));
            }
            let Some(student) = register.find(&cells[id]) else {
                unknown.push(format!("`{}` (response {})", shorten(&cells[id], 60), row + 1));
                continue;
            };
            let answers = columns
                .iter()
                .map(|column| column.map(|column| unguarded(&names::tidy(&cells[column]))).unwrap_or_default());
            by_student[student] = (by_student[student].0 + 1, answers.collect());
        }
        let those = |test: fn(usize) -> bool| {
            roster
                .iter()
                .zip(&by_student)
                .filter(|(_, (attempts, _))| test(*attempts))
                .map(|(student, _)| format!("`{}`", student.id))
                .collect()
        };
        let cases: [(&str, Vec<String>); 3] = [
            ("unknown ids, not on the roster and not marked", unknown),
            ("missing students, who get 0", those(|attempts| attempts == 0)),
            ("repeated submissions, of which the last in the file counts", those(|attempts| attempts > 1)),
        ];
        notices.extend(
            cases
                .into_iter()
                .filter(|(_, ids)| !ids.is_empty())
                .map(|(case, ids)| format!("{case}: {}", ids.join(", "))),
        );
        errors.or(Self { by_student, notices })
    }
}

/// Each question's column, where it has one.
fn question_columns(table: &Table, questions: usize, notices: &mut Vec<String>) -> Result<Vec<Option<usize>>> {
    let header = table.header.as_deref().unwrap_or_default();
    let numbered: Vec<_> =
        header.iter().enumerate().filter_map(|(column, name)| Some((column, question_number(name)?))).collect();
    let (mut columns, mut errors) = (vec![None; questions], Error::default());
    for &(column, (number, marked)) in &numbered {
        match columns.get_mut(number.wrapping_sub(1)) {
            _ if !marked && numbered.iter().any(|(_, other)| *other == (number, true)) => {}
            Some(Some(_)) => errors.push(
                table
                    .top
                    .find(&header[column])
                    .error(format!("two columns answer question {number}"), "rename or delete one of them"),
            ),
            Some(free) => *free = Some(column),
            None => notices.push(format!(
                "the sheets have no question {number}, so the column `{}` is ignored",
                shorten(&header[column], 60)
            )),
        }
    }
    let absent: Vec<String> =
        (0..questions).filter(|&at| columns[at].is_none()).map(|at| format!("Q{}", at + 1)).collect();
    if absent.len() == questions {
        errors.push(table.top.error(
            "no heading begins with a question's number",
            "head the columns `Q1`, `Q2` and so on, as on the sheets",
        ));
    } else if !absent.is_empty() {
        notices.push(format!("no column answers {}, which count as not answered", names::list(&absent)));
    }
    errors.or(columns)
}
