//! A sheet and a key for each student, and the files that cover them all.

use foldhash::HashMap;
use rayon::prelude::*;
use tera::Context;
use xxhash_rust::xxh3::xxh3_64;

use super::html::{Body, Shell};
use super::size;
use super::views::Views;
use super::writer::Writer;
use crate::artifacts::Artifacts;
use crate::diagnostic::Result;
use crate::experiment::{Student, Students};
use crate::layout;
use crate::record::{Dealing, stamp};
use crate::report::plot::Plots;
use crate::report::{Audience, DataFiles, Task, student_results, write_csv};
use crate::solve::{Question, Solution};

/// The longest id that is a file name as it stands. Windows leaves little room for a path.
const LONGEST_PLAIN_ID: usize = 64;
/// Characters of any other id that its file name keeps.
const KEPT_CHARS: usize = 40;

/// What every student's pages are made from.
struct SheetWriter<'a> {
    writer: &'a Writer<'a>,
    dealing: Dealing<'a>,
    files: &'a DataFiles,
    sheet_values: &'a Context,
    key_values: Context,
    sheet_shell: Shell<'a>,
    key_shell: Shell<'a>,
}

/// One student's pages.
struct Pages {
    sheet: String,
    key: String,
    /// The sheet again, for the page of all sheets.
    body: Body,
}

impl Writer<'_> {
    /// Both start from the handout's values. A key has the report's worked example, which lacks no score.
    pub(super) fn sheets(
        &self,
        students: &Students,
        solution: &Solution,
        views: &Views,
    ) -> Result<Artifacts> {
        let handout = &views.handout.context;
        let report = &views.report.context;
        let experiment = self.experiment;
        let dealing = Dealing {
            experiment,
            solution,
            students,
        };
        let mut key_values = handout.clone();
        for name in ["example", "withheld_ks"] {
            let value = report.get(name).expect("every lab has these");
            key_values.insert_value(name, value.clone());
        }

        let writer = SheetWriter {
            writer: self,
            dealing,
            files: &views.files,
            sheet_values: handout,
            key_values,
            sheet_shell: Shell::new(self.templates, Audience::Sheet, experiment)?,
            key_shell: Shell::new(self.templates, Audience::Key, experiment)?,
        };

        let pages = writer.all_pages()?;
        let mut artifacts = Artifacts::default();
        artifacts.add(layout::ALL_SHEETS.path.into(), writer.for_print(&pages));
        for (own, name) in pages.into_iter().zip(file_names(dealing.roster())) {
            artifacts.add(layout::SHEET.named(&name), own.sheet);
            artifacts.add(layout::KEY.named(&name), own.key);
        }

        let results = student_results(experiment, students, solution);
        artifacts.add(layout::STUDENT_RESULTS.path.into(), results);
        artifacts.add(layout::KEY_TABLE.path.into(), key_table(dealing));
        Ok(artifacts)
    }
}

impl SheetWriter<'_> {
    /// In the roster's order.
    fn all_pages(&self) -> Result<Vec<Pages>> {
        let students = self.dealing.students;
        // A mistake in a template shows on the first student, and need not be met 5,000 times.
        let first = self.pages(0)?;
        size::check_sheets(first.size(), students)?;

        let others = (1..students.roster.len()).into_par_iter();
        let others: Vec<Result<Pages>> = others.map(|student| self.pages(student)).collect();
        [Ok(first)].into_iter().chain(others).collect()
    }

    fn pages(&self, student: usize) -> Result<Pages> {
        let Dealing {
            experiment,
            solution,
            ..
        } = self.dealing;
        let ids = || experiment.tasks.iter().map(|task| task.id);
        let mut plots = Plots::default();

        let posed: Vec<Task> = ids()
            .map(|id| {
                Task::posed(
                    experiment,
                    id,
                    &solution.points(id, student),
                    self.files,
                    &mut plots,
                )
            })
            .collect();
        let sheet = self.body(Audience::Sheet, student, &posed, &plots)?;

        let solved: Vec<Task> = ids()
            .map(|id| Task::solved(experiment, solution, id, student, self.files, &mut plots))
            .collect();
        let key = self.body(Audience::Key, student, &solved, &plots)?;

        Ok(Pages {
            sheet: self.sheet_shell.page(&sheet),
            key: self.key_shell.page(&key),
            body: sheet,
        })
    }

    fn body(
        &self,
        audience: Audience,
        student: usize,
        tasks: &[Task],
        plots: &Plots,
    ) -> Result<Body> {
        let questions = self.dealing.solution.sheet(student);
        let digits = questions.filter_map(|it| it.working_digits).max();

        let mut context = match audience {
            Audience::Key => self.key_values.clone(),
            _ => self.sheet_values.clone(),
        };
        context.insert("student", &self.dealing.roster()[student]);
        context.insert("working_digits", &digits);
        context.insert("tasks", tasks);
        let document = self.writer.write(audience, context, plots)?;

        let Student { id, name, .. } = &self.dealing.roster()[student];
        let head = name
            .as_ref()
            .map_or(id.clone(), |name| format!("{id}, {name}"));
        Ok(Body::without_contents(&document, self.dealing.experiment).with_running_head(&head))
    }

    /// All the sheets on one page.
    fn for_print(&self, pages: &[Pages]) -> String {
        let sheets = pages.iter().map(|own| own.body.html.as_str());
        self.sheet_shell.page(&Body {
            title: super::html::escape(self.writer.templates.words.get("sheets")),
            html: stamp::articles(self.dealing, sheets),
            has_maths: pages.iter().any(|own| own.body.has_maths),
            ..Body::default()
        })
    }
}

impl Pages {
    /// In bytes. The body is held twice: by itself, and among all the sheets.
    fn size(&self) -> usize {
        self.sheet.len() + self.key.len() + 2 * self.body.html.len()
    }
}

/// The answers in the form that `grade` reads. What is marked by hand has its full marks instead.
fn key_table(dealing: Dealing) -> String {
    let heading = |question: &Question| {
        let suffix = if question.is_by_hand() { " marks" } else { "" };
        format!("Q{}{suffix}", question.posed.number)
    };
    let cell = |question: &Question| match question.is_by_hand() {
        true => question.posed.marks.to_string(),
        false => question.key.clone(),
    };

    let headings = dealing.solution.sheet(0).map(heading);
    let header: Vec<String> = ["student".to_owned()].into_iter().chain(headings).collect();
    let rows = dealing.roster().iter().enumerate().map(|(at, student)| {
        let keys = dealing.solution.sheet(at).map(cell);
        [student.id.clone()].into_iter().chain(keys).collect()
    });
    write_csv([header].into_iter().chain(rows))
}

/// Each student's file name. An id never chooses a path, and on a disk that ignores letter case no
/// two ids share a file.
fn file_names(roster: &[Student]) -> Vec<String> {
    let mut spellings: HashMap<String, usize> = HashMap::default();
    for student in roster {
        *spellings.entry(student.id.to_lowercase()).or_default() += 1;
    }

    let name = |Student { id, .. }: &Student| {
        if is_plain(id) && spellings[&id.to_lowercase()] == 1 {
            id.clone()
        } else {
            cleaned(id)
        }
    };
    roster.iter().map(name).collect()
}

fn is_plain(id: &str) -> bool {
    id.len() <= LONGEST_PLAIN_ID
        && id
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_.@".contains(c))
        && id.starts_with(char::is_alphanumeric)
        && !is_windows_device(id)
}

fn is_windows_device(id: &str) -> bool {
    let stem = id.split('.').next().unwrap_or_default().to_lowercase();
    let port = stem.strip_suffix(|c: char| c.is_ascii_digit());
    matches!(stem.as_str(), "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
}

fn cleaned(id: &str) -> String {
    let safe = |c: char| if c.is_ascii_alphanumeric() { c } else { '_' };
    let stem: String = id.chars().take(KEPT_CHARS).map(safe).collect();
    let hash = format!("{:016x}", xxh3_64(id.as_bytes()));
    // No plain id holds a `+`, so these names cannot meet one.
    format!("{stem}+{hash:.12}")
}
