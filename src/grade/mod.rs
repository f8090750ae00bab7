//! Marking a table of students' answers.

mod judge;
mod slips;
mod submissions;
mod typed;

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;

use self::judge::{Answer, Judge, Verdict};
use self::slips::{Slip, Slips};
pub use self::submissions::Export;
use self::submissions::{Asked, Submission, Submissions};
use crate::diagnostic::{Diagnostic, Result, printable, shorten};
use crate::experiment::{Student, TaskId};
use crate::record::Dealing;
use crate::render::template::Templates;
use crate::report::write_csv;
use crate::solve::{Accepted, Question};
use crate::{digits, names};

/// Characters of an answer that feedback repeats.
const QUOTED_CHARS: usize = 60;
/// A wrong number within this share of the right one could look right beside the key's few digits.
const NEAR_MISS: f64 = 0.01;

pub struct Marks {
    pub csv: String,
    /// What the instructor should know about the table of answers.
    pub notices: Vec<String>,
}

/// One question of one student, as `feedback.txt` gets it.
#[derive(Serialize)]
struct Mark {
    number: usize,
    given: String,
    answer: String,
    correct: bool,
    /// Whether it is a hedge, or no class, number or list of rows at all.
    is_unreadable: bool,
    /// Whether the answer is not the key's, but as good.
    on_a_tie: bool,
    slips: Vec<Slip>,
    /// The same in words.
    causes: String,
    #[serde(skip)]
    earned: f64,
}

/// One student's sheet, marked.
struct MarkedSheet<'a> {
    student: &'a Student,
    marks: Vec<Mark>,
    feedback: String,
}

struct Marker<'a> {
    dealing: Dealing<'a>,
    judge: Judge<'a>,
    slips: BTreeMap<TaskId, Slips<'a>>,
    templates: Templates<'a>,
}

/// `dealing` must agree with the record. `has_sheet` says which students of its roster are on it.
pub fn grade(dealing: Dealing, has_sheet: &[bool], answers: Export) -> Result<Marks> {
    let name = answers.file.name.clone();
    let asked = Asked::new(dealing.experiment, dealing.solution.sheet(0).count());
    let Submissions {
        by_student,
        mut notices,
    } = Submissions::read(answers, dealing.students, asked)?;

    let without_sheet: Vec<&String> = (0..dealing.roster().len())
        .filter(|&student| !has_sheet[student] && by_student[student].attempts > 0)
        .map(|student| &dealing.roster()[student].id)
        .collect();
    if !without_sheet.is_empty() {
        let ids = names::list(&without_sheet);
        let problem = format!("there are answers from {ids}, to whom no sheet was dealt");
        let remedy =
            "give them the ids that their sheets have; if they are new, build their sheets";
        return Err(Diagnostic::in_file(&name, problem, remedy).into());
    }

    let marker = Marker::new(dealing)?;
    let sheets: Vec<MarkedSheet> = by_student
        .par_iter()
        .enumerate()
        .map(|(student, submission)| marker.sheet(student, submission))
        .collect::<Result<_>>()?;

    notices.extend(unreadable_notice(&sheets));
    let out_of = dealing.solution.sheet(0).map(|it| it.posed.marks).sum();
    Ok(Marks {
        csv: marks_csv(&sheets, out_of),
        notices,
    })
}

impl<'a> Marker<'a> {
    fn new(dealing: Dealing<'a>) -> Result<Self> {
        let experiment = dealing.experiment;
        let tasks = experiment.tasks.iter();
        Ok(Self {
            dealing,
            judge: Judge::new(&experiment.dataset),
            slips: tasks
                .map(|task| (task.id, Slips::new(experiment, &task.trial)))
                .collect(),
            templates: Templates::new(experiment)?,
        })
    }

    fn sheet(&self, student: usize, submission: &Submission) -> Result<MarkedSheet<'a>> {
        let questions = self.dealing.solution.sheet(student);
        let marks: Vec<Mark> = questions
            .zip(&submission.answers)
            .map(|(question, given)| self.mark(student, question, given))
            .collect();

        let attempts = submission.attempts;
        let context = tera::context! { attempts, marks => &marks };
        let feedback = self.templates.render("feedback.txt", &context)?;
        Ok(MarkedSheet {
            student: &self.dealing.roster()[student],
            marks,
            feedback: printable(&names::tidy(&feedback)),
        })
    }

    fn mark(&self, student: usize, question: &Question, given: &str) -> Mark {
        // The key's own text is right whatever its classes and rows are called.
        let verdict = if given == question.key {
            Verdict::Right
        } else if let Some(answer) = self.judge.read(question, given) {
            match self.judge.verdict(&question.accepted, &answer) {
                Verdict::Wrong => return self.wrong(student, question, given, &answer),
                verdict => verdict,
            }
        } else {
            return Mark {
                is_unreadable: !given.is_empty(),
                ..Mark::new(question, given, Verdict::Wrong)
            };
        };
        Mark::new(question, given, verdict)
    }

    fn wrong(&self, student: usize, question: &Question, given: &str, answer: &Answer) -> Mark {
        let posed = question.posed;
        let working = &self.dealing.solution.workings(posed.task, student)[posed.point];
        let mut mark = Mark::new(question, given, Verdict::Wrong);
        mark.slips = self.slips[&posed.task].behind(&self.judge, question, working, answer);
        mark.causes = slips::in_words(&mark.slips, &self.templates.words);

        if let (Accepted::Number { value, .. }, Answer::Number(typed)) =
            (&question.accepted, answer)
            && typed
                .iter()
                .any(|it| (it.value - value).abs() < NEAR_MISS * value.abs())
        {
            mark.answer = digits::six_significant(*value);
        }
        mark
    }
}

impl Mark {
    fn new(question: &Question, given: &str, verdict: Verdict) -> Self {
        let correct = verdict != Verdict::Wrong;
        Self {
            number: question.posed.number,
            given: shorten(given, QUOTED_CHARS),
            answer: question.key.clone(),
            correct,
            is_unreadable: false,
            on_a_tie: verdict == Verdict::RightOnATie,
            slips: Vec::new(),
            causes: String::new(),
            earned: if correct { question.posed.marks } else { 0.0 },
        }
    }
}

fn unreadable_notice(sheets: &[MarkedSheet]) -> Option<String> {
    let mut answers = Vec::new();
    for MarkedSheet { student, marks, .. } in sheets {
        for mark in marks.iter().filter(|mark| mark.is_unreadable) {
            answers.push(format!(
                "`{}` Q{} `{}`",
                student.id, mark.number, mark.given
            ));
        }
    }
    let list = answers.join(", ");
    (!answers.is_empty()).then(|| format!("answers that could not be read, and get 0: {list}"))
}

fn marks_csv(sheets: &[MarkedSheet], out_of: f64) -> String {
    let header = ["student", "score", "out_of", "feedback"].map(str::to_owned);
    let rows = sheets.iter().map(|sheet| {
        // `sum` would give -0 for no marks.
        let score = sheet.marks.iter().fold(0.0, |sum, mark| sum + mark.earned);
        [
            sheet.student.id.clone(),
            score.to_string(),
            out_of.to_string(),
            sheet.feedback.clone(),
        ]
    });
    write_csv([header].into_iter().chain(rows))
}
