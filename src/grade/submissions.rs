//! A form's or a spreadsheet's export, matched to the roster and to the questions.

use std::borrow::Cow;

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

/// How surely a numbered heading is that of the answers to a question.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Marking {
    Bare,
    Question,
    /// An export that has both repeats the question's text under the other.
    Answer,
}

/// The number that a heading begins with or, behind a form's own number as in `2. Q1`, goes on with.
fn question_number(heading: &str) -> Option<(usize, Marking)> {
    let folded = names::fold(heading);
    let behind = folded.trim_start_matches(|c: char| c.is_ascii_digit() || " .:)-".contains(c));
    if let Some(own) = Some(behind)
        .filter(|behind| behind.len() < folded.len())
        .and_then(question_number)
    {
        return Some(own);
    }
    let words = [
        ("question", Marking::Question),
        ("q", Marking::Question),
        ("answer", Marking::Answer),
        ("response", Marking::Answer),
    ];
    let (marked, marking) = words
        .iter()
        .find_map(|(word, marking)| Some((folded.strip_prefix(word)?, *marking)))
        .unzip();
    let rest = marked
        .unwrap_or(&folded)
        .trim_start_matches([' ', '#', '.', '_', '-', '(']);
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    // A form in quiz mode adds columns of its own for each question.
    let is_extra = folded.ends_with("[score]")
        || folded.ends_with("[feedback]")
        || (marked.is_none()
            && (after.starts_with(char::is_alphabetic)
                || (after.len() > 1 && folded.parse::<f64>().is_ok())));
    Some((
        rest[..rest.len() - after.len()]
            .parse()
            .ok()
            .filter(|_| !is_extra)?,
        marking.unwrap_or(Marking::Bare),
    ))
}

/// A cell without the quote marks that keep a spreadsheet from running it.
fn unguarded(cell: &str) -> String {
    cell.split(';')
        .map(|part| part.strip_prefix('\'').unwrap_or(part))
        .collect::<Vec<_>>()
        .join(";")
}

/// Finds students by their ids as typed, or else as a person or a spreadsheet may have changed them.
struct Register([HashMap<String, Option<usize>>; 2]);

impl Register {
    const FORMS: [fn(&str) -> String; 2] = [names::tidy, |id| {
        let bare = names::fold(id).replace(' ', "");
        bare.strip_suffix(".0")
            .unwrap_or(&bare)
            .parse::<u128>()
            .map_or(bare.clone(), |number| number.to_string())
    }];

    fn new(roster: &[Student]) -> Self {
        Self(Self::FORMS.map(|form| {
            let mut known = HashMap::default();
            // A form that two students share names neither.
            (0..).zip(roster).for_each(|(at, student)| {
                _ = known
                    .entry(form(&student.id))
                    .and_modify(|shared| *shared = None)
                    .or_insert(Some(at))
            });
            known
        }))
    }

    fn find(&self, cell: &str) -> Option<usize> {
        [&unguarded(cell), cell].into_iter().find_map(|id| {
            self.0
                .iter()
                .zip(Self::FORMS)
                .find_map(|(known, form)| *known.get(&form(id))?)
        })
    }
}

impl Submissions {
    pub fn read(file: File, roster: &[Student], questions: usize) -> Result<Self> {
        let is_heading = |cell: &str| {
            Student::is_id_column(cell)
                || question_number(cell).is_some_and(|(_, marking)| marking > Marking::Bare)
                || names::fold(cell) == "timestamp"
        };
        let table = Table::read(file, None, Header::With(is_heading))?;
        let (header, register, mut notices) = (
            table.header.as_deref().unwrap_or_default(),
            Register::new(roster),
            Vec::new(),
        );
        let columns = question_columns(&table, questions, &mut notices)?;

        // A form numbers its responses in a column `ID` of its own, so one that names students comes first.
        let sample: Vec<_> = (0..table.len().min(200))
            .map(|row| table.row(row))
            .collect();
        let fitness = |&column: &usize| {
            let (known, name) = (
                sample
                    .iter()
                    .filter(|cells| register.find(&cells[column]).is_some())
                    .count(),
                &header[column],
            );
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
            table.top.error(
                "no column of this table holds the students' ids",
                "head that column `student`",
            )
        })?;

        let best = fitness(&id);
        let is_rival = |column: &usize| {
            let (own, student) = (fitness(column), |cells: &Vec<Cow<str>>, at: usize| {
                register.find(&cells[at])
            });
            let names_another = |cells| {
                student(cells, *column).is_some_and(|other| Some(other) != student(cells, id))
            };
            !columns.contains(&Some(*column))
                && (own.0, own.1) == (best.0, best.1)
                && 2 * own.2 >= best.2
                && sample.iter().any(names_another)
        };
        if let Some(rival) = (0..table.width).find(is_rival) {
            let problem = format!(
                "both `{}` and `{}` hold students' ids",
                header[id], header[rival]
            );
            return Err(table
                .top
                .error(
                    problem,
                    "head the one that says who answered `student`, and rename the other",
                )
                .into());
        }

        let (mut by_student, mut errors) = (vec![(0, Vec::new()); roster.len()], Error::default());
        let mut unknown = Vec::new();
        for row in 0..table.len() {
            let cells = table.row(row);
            if cells.len() > table.width && !errors.is_full() {
                errors.push(table.ragged(row, cells.len()));
            }
            let Some(student) = register.find(&cells[id]) else {
                unknown.push(format!(
                    "`{}` (response {})",
                    shorten(&cells[id], 60),
                    row + 1
                ));
                continue;
            };
            let answers = columns.iter().map(|column| {
                column
                    .map(|column| unguarded(&names::tidy(&cells[column])))
                    .unwrap_or_default()
            });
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
            (
                "missing students, who get 0",
                those(|attempts| attempts == 0),
            ),
            (
                "repeated submissions, of which the last in the file counts",
                those(|attempts| attempts > 1),
            ),
        ];
        notices.extend(
            cases
                .into_iter()
                .filter(|(_, ids)| !ids.is_empty())
                .map(|(case, ids)| format!("{case}: {}", ids.join(", "))),
        );
        errors.into_result(Self {
            by_student,
            notices,
        })
    }
}

/// Each question's column, where it has one.
fn question_columns(
    table: &Table,
    questions: usize,
    notices: &mut Vec<String>,
) -> Result<Vec<Option<usize>>> {
    let header = table.header.as_deref().unwrap_or_default();
    let numbered: Vec<_> = header
        .iter()
        .enumerate()
        .filter_map(|(column, name)| Some((column, question_number(name)?)))
        .collect();
    let (mut columns, mut errors) = (vec![None; questions], Error::default());
    for &(column, (number, marking)) in &numbered {
        match columns.get_mut(number.wrapping_sub(1)) {
            _ if numbered
                .iter()
                .any(|(_, other)| other.0 == number && other.1 > marking) => {}
            Some(Some(_)) => errors.push(table.top.find(&header[column]).error(
                format!("two columns answer question {number}"),
                "rename or delete one of them",
            )),
            Some(free) => *free = Some(column),
            None => notices.push(format!(
                "the sheets have no question {number}, so the column `{}` is ignored",
                shorten(&header[column], 60)
            )),
        }
    }
    let absent: Vec<String> = (0..questions)
        .filter(|&at| columns[at].is_none())
        .map(|at| format!("Q{}", at + 1))
        .collect();
    if absent.len() == questions {
        errors.push(table.top.error(
            "no heading begins with a question's number",
            "head the columns `Q1`, `Q2` and so on, as on the sheets",
        ));
    } else if !absent.is_empty() {
        notices.push(format!(
            "no column answers {}, which count as not answered",
            names::list(&absent)
        ));
    }
    errors.into_result(columns)
}
