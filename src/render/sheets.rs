//! A sheet and a key for each student, and the files that cover them all.

use foldhash::HashMap;
use tera::Context;
use xxhash_rust::xxh3::xxh3_64;

use super::html::{Body, Shell};
use super::size;
use super::student_tasks::{StudentTasks, TaskViews};
use super::views::Views;
use super::writer::Writer;
use crate::artifacts::Artifacts;
use crate::diagnostic::Result;
use crate::experiment::{Student, Students};
use crate::record::{Dealing, stamp};
use crate::report::{Audience, student_results, write_csv};
use crate::solve::{Question, Solution};
use crate::{layout, names};

/// The longest id that is a file name as it stands. Windows leaves little room for a path.
const LONGEST_PLAIN_ID: usize = 64;
/// Characters of any other id that its file name keeps.
const KEPT_CHARS: usize = 40;
/// Hexadecimal digits of the id's hash, which keep such names apart.
const HASH_DIGITS: usize = 12;

/// What every student's pages are made from.
pub struct SheetWriter<'a> {
    writer: &'a Writer<'a>,
    dealing: Dealing<'a>,
    sheet_values: &'a Context,
    key_values: Context,
    sheet_shell: Shell<'a>,
    key_shell: Shell<'a>,
}

/// One student's pages.
pub struct Pages {
    sheet: String,
    key: String,
    /// The sheet again, for the page of all sheets.
    body: Body,
}

impl<'a> SheetWriter<'a> {
    /// Sheets and keys start from the handout's values, but a key gets the report's worked example,
    /// from which no score is withheld.
    pub fn new(
        writer: &'a Writer<'a>,
        students: &'a Students,
        solution: &'a Solution,
        views: &'a Views,
    ) -> Result<Self> {
        let experiment = writer.experiment;
        let mut key_values = views.handout.context.clone();
        for name in ["example", "withheld_ks"] {
            let value = views.report.context.get(name).expect("every lab has these");
            key_values.insert_value(name, value.clone());
        }

        Ok(Self {
            writer,
            dealing: Dealing {
                experiment,
                solution,
                students,
            },
            sheet_values: &views.handout.context,
            key_values,
            sheet_shell: Shell::new(writer.templates, Audience::Sheet, experiment)?,
            key_shell: Shell::new(writer.templates, Audience::Key, experiment)?,
        })
    }

    pub fn pages(&self, tasks: &StudentTasks) -> Result<Pages> {
        let sheet = self.body(Audience::Sheet, tasks.student, &tasks.posed)?;
        let key = self.body(Audience::Key, tasks.student, &tasks.solved)?;

        Ok(Pages {
            sheet: self.sheet_shell.page(&sheet),
            key: self.key_shell.page(&key),
            body: sheet,
        })
    }

    pub fn check_size(&self, first: &Pages) -> Result<()> {
        // The body is held twice: by itself, and among all the sheets.
        let bytes = first.sheet.len() + first.key.len() + 2 * first.body.html.len();
        size::check_sheets(bytes, self.dealing.students)
    }

    /// `pages` are in the roster's order.
    pub fn files(&self, pages: Vec<Pages>) -> Artifacts {
        let dealing = self.dealing;
        let mut artifacts = Artifacts::default();
        artifacts.add(layout::ALL_SHEETS.path.into(), self.for_print(&pages));
        for (student_pages, name) in pages.into_iter().zip(file_names(dealing.roster())) {
            artifacts.add(layout::SHEET.named(&name), student_pages.sheet);
            artifacts.add(layout::KEY.named(&name), student_pages.key);
        }

        let results = student_results(dealing.experiment, dealing.students, dealing.solution);
        artifacts.add(layout::STUDENT_RESULTS.path.into(), results);
        artifacts.add(layout::KEY_TABLE.path.into(), key_table(dealing));
        artifacts
    }

    fn body(&self, audience: Audience, student: usize, tasks: &TaskViews) -> Result<Body> {
        let questions = self.dealing.solution.sheet(student);
        let digits = questions.filter_map(|it| it.working_digits).max();

        let mut context = match audience {
            Audience::Key => self.key_values.clone(),
            _ => self.sheet_values.clone(),
        };
        context.insert("student", &self.dealing.roster()[student]);
        context.insert("working_digits", &digits);
        context.insert_value("tasks", tasks.list());
        let document = self.writer.write(audience, context, &tasks.plots)?;

        let Student { id, name, .. } = &self.dealing.roster()[student];
        let head = name
            .as_ref()
            .map_or(id.clone(), |name| format!("{id}, {name}"));
        Ok(Body::without_contents(&document, self.dealing.experiment).with_running_head(&head))
    }

    /// All the sheets on one page.
    fn for_print(&self, pages: &[Pages]) -> String {
        let sheets = pages
            .iter()
            .map(|student_pages| student_pages.body.html.as_str());
        self.sheet_shell.page(&Body {
            title: super::html::escape(self.writer.templates.words.get("sheets")),
            html: stamp::articles(self.dealing, sheets),
            has_maths: pages
                .iter()
                .any(|student_pages| student_pages.body.has_maths),
            ..Body::default()
        })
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
            escaped_name(id)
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
        && !names::is_windows_device(id)
}

fn escaped_name(id: &str) -> String {
    let safe = |c: char| if c.is_ascii_alphanumeric() { c } else { '_' };
    let stem: String = id.chars().take(KEPT_CHARS).map(safe).collect();
    let hash = format!("{:016x}", xxh3_64(id.as_bytes()));
    // No plain id holds a `+`, so these names cannot clash with one.
    format!("{stem}+{hash:.HASH_DIGITS$}")
}
