//! A form's or a spreadsheet's export, matched to the roster and to the questions.

mod attempts;
mod authors;
mod deadline;
mod marks;
mod questions;
mod register;

use self::attempts::Attempts;
use self::authors::Authors;
pub use self::deadline::Deadline;
use self::marks::MarkColumns;
use self::questions::AnswerColumns;
use crate::diagnostic::{Error, Result, Spanned, shorten};
use crate::experiment::{Experiment, Students};
use crate::names;
use crate::project::File;
use crate::solve::Question;
use crate::table::{Cells, Header, Table, people};

/// Characters of a cell that a notice quotes.
const QUOTED_CHARS: usize = 60;

/// A table of answers, and what the user said of how to read it.
pub struct Export {
    pub file: File,
    pub sheet: Option<Spanned>,
    /// The column of ids.
    pub id: Option<Spanned>,
    /// The columns that make up a name, if students are to be known by it.
    pub name: Vec<Spanned>,
    pub deadline: Option<Deadline>,
}

/// What the sheets ask, as far as reading the answers depends on it.
#[derive(Clone, Copy)]
pub struct Asked<'a> {
    /// One student's questions. All sheets have the same numbers and marks.
    questions: &'a [&'a Question],
    /// Whether `-` is a class, and so an answer rather than the lack of one.
    has_dash_class: bool,
}

impl<'a> Asked<'a> {
    pub fn new(experiment: &Experiment, questions: &'a [&'a Question]) -> Self {
        let mut classes = experiment.dataset.classes.iter();
        Self {
            questions,
            has_dash_class: classes.any(|class| class.label == "-" || class.name == "-"),
        }
    }
}

pub struct Submissions {
    /// In the roster's order.
    pub by_student: Vec<Submission>,
    pub notices: Vec<String>,
}

/// The attempt that counts for one student.
pub struct Submission {
    /// How many attempts were finished, with an answer in them.
    pub attempts: usize,
    /// One for each question, empty where it is not answered. None at all without an attempt.
    pub answers: Vec<String>,
    /// When it was submitted, as the export writes it. [`crate::table::time`] reads it.
    pub time: Option<String>,
    /// When it was submitted, if that was after the deadline.
    pub late: Option<String>,
    /// One for each question, where the instructor has typed a mark for it.
    pub marks: Vec<Option<f64>>,
    /// Whether marks were typed beside an attempt that does not count.
    has_unused_marks: bool,
    /// Whether there is a deadline, and no time to compare with it.
    lacks_time: bool,
}

/// One student's rows in the table.
#[derive(Clone, Default)]
struct StudentRows {
    /// Those that are finished and not empty.
    finished: Vec<usize>,
    has_unfinished: bool,
    /// Those in which the instructor has typed marks, with answers or without.
    marked: Vec<usize>,
    /// Those that hold marks and no answers.
    only_marked: Vec<usize>,
}

/// The table, with its rows cut into cells.
struct Responses<'a> {
    table: &'a Table,
    rows: &'a [Cells<'a>],
}

impl Responses<'_> {
    fn heading(&self, column: usize) -> &str {
        &self.table.headings()[column]
    }

    /// Whether there are responses, and none of them fills a column.
    fn is_blank(&self, column: usize) -> bool {
        !self.rows.is_empty() && self.values(column).all(str::is_empty)
    }

    fn values(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |cells| &*cells[column])
    }
}

impl Submissions {
    pub fn read(export: Export, students: &Students, asked: Asked) -> Result<Self> {
        let Export {
            file,
            sheet,
            id,
            name,
            deadline,
        } = export;
        let is_heading = |cell: &str| {
            people::is_heading(cell)
                || questions::is_heading(cell)
                || id
                    .iter()
                    .chain(&name)
                    .any(|named| people::is_named_by(cell, named))
        };
        let table = Table::read(file, sheet.as_ref(), Header::RecognisedBy(&is_heading))?;
        let rows = whole_rows(&table)?;
        let responses = Responses {
            table: &table,
            rows: &rows,
        };

        let mut notices = Vec::new();
        let marks = MarkColumns::find(&responses, asked)?;
        let columns = AnswerColumns::find(&responses, asked, !marks.is_empty(), &mut notices)?;
        let mut other_columns = columns.others(table.width);
        other_columns.retain(|&column| !marks.has(column));
        let authors = Authors::find(&responses, &other_columns, students, id.as_ref(), &name)?;
        let attempts = Attempts::find(&responses, &other_columns);

        let mut by_student = vec![StudentRows::default(); students.roster.len()];
        let mut unknown = Vec::new();
        for (row, cells) in rows.iter().enumerate() {
            let Some(student) = authors.of_row(row)? else {
                let typed = shorten(&authors.typed(row), QUOTED_CHARS);
                unknown.push(format!("`{typed}` (response {})", row + 1));
                continue;
            };
            let student_rows = &mut by_student[student];
            let marked = marks.any_in(row).then_some(row);
            student_rows.marked.extend(marked);

            if columns.answers(cells).iter().all(String::is_empty) {
                student_rows.only_marked.extend(marked);
            } else if attempts.is_finished(row) {
                student_rows.finished.push(row);
            } else {
                student_rows.has_unfinished = true;
            }
        }

        let mut errors = Error::default();
        let mut submissions = Vec::new();
        for student_rows in &by_student {
            let latest = attempts.latest(&student_rows.finished)?;
            let counted: Vec<usize> = latest
                .iter()
                .chain(&student_rows.only_marked)
                .copied()
                .collect();

            // Marks without answers stand for work that was handed in on paper.
            let row = counted.first().copied();
            let late = row
                .zip(deadline)
                .map(|(row, deadline)| attempts.late_time(row, deadline));
            submissions.push(Submission {
                attempts: student_rows.finished.len().max(usize::from(row.is_some())),
                answers: latest.map_or(Vec::new(), |row| columns.answers(&rows[row])),
                time: latest.and_then(|row| attempts.time(row)),
                late: late.transpose()?.flatten(),
                lacks_time: deadline
                    .and(row)
                    .is_some_and(|row| attempts.time(row).is_none()),
                marks: marks.read(&counted, &mut errors),
                has_unused_marks: student_rows.marked.iter().any(|row| !counted.contains(row)),
            });
        }
        errors.check()?;

        notices.extend(notice(
            "unknown ids, not on the roster and not marked",
            &unknown,
        ));
        notices.extend(student_notices(
            students,
            &by_student,
            &submissions,
            attempts.rule(),
            asked,
        ));
        Ok(Self {
            by_student: submissions,
            notices,
        })
    }
}

/// A row may stop short, since a spreadsheet leaves off empty cells. One that is too long has shifted.
fn whole_rows(table: &Table) -> Result<Vec<Cells<'_>>> {
    let rows: Vec<Cells> = (0..table.len()).map(|row| table.row(row)).collect();
    let mut errors = Error::default();
    for (row, cells) in rows.iter().enumerate() {
        if cells.len() > table.width && !errors.is_full() {
            errors.push(table.ragged(row, cells.len()));
        }
    }
    errors.into_result(rows)
}

fn student_notices(
    students: &Students,
    rows: &[StudentRows],
    submissions: &[Submission],
    rule: &str,
    asked: Asked,
) -> Vec<String> {
    let mut missing = Vec::new();
    let mut unfinished = Vec::new();
    let mut repeated = Vec::new();
    let mut late = Vec::new();
    let mut untimed = Vec::new();
    let mut unused_marks = Vec::new();

    for ((student, rows), submission) in students.roster.iter().zip(rows).zip(submissions) {
        let id = format!("`{}`", student.id);
        if rows.has_unfinished {
            unfinished.push(id.clone());
        }
        if let Some(time) = &submission.late {
            late.push(format!("{id} ({})", shorten(time, QUOTED_CHARS)));
        }
        if submission.lacks_time {
            untimed.push(id.clone());
        }
        if submission.has_unused_marks {
            unused_marks.push(id.clone());
        }
        match (submission.attempts, &submission.time) {
            (0, _) => missing.push(id),
            (1, _) => {}
            (_, Some(time)) => repeated.push(format!("{id} ({})", shorten(time, QUOTED_CHARS))),
            (_, None) => repeated.push(id),
        }
    }

    let get = match asked.questions.iter().any(|question| question.is_by_hand()) {
        true => "0 for all that is not marked by hand",
        false => "0",
    };
    let notices = [
        notice(&format!("missing students, who get {get}"), &missing),
        notice("late submissions, marked like any other", &late),
        notice(
            "submissions without a time, which are not flagged as late",
            &untimed,
        ),
        notice(
            "marks beside an attempt that does not count, which are not used",
            &unused_marks,
        ),
        notice("unfinished attempts, which are not marked", &unfinished),
        notice(
            &format!("repeated submissions, of which {rule} counts"),
            &repeated,
        ),
    ];
    notices.into_iter().flatten().collect()
}

pub(super) fn notice(case: &str, instances: &[String]) -> Option<String> {
    (!instances.is_empty()).then(|| format!("{case}: {}", instances.join(", ")))
}

/// A cell without the apostrophes that keep a spreadsheet from running it.
fn without_apostrophes(cell: &str) -> String {
    let tidy = names::tidy(cell);
    let parts: Vec<&str> = tidy
        .split(';')
        .map(|part| part.strip_prefix('\'').unwrap_or(part))
        .collect();
    parts.join(";")
}
