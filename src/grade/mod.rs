//! Marking a table of students' answers.

mod notices;
mod review;
mod submissions;
mod tables;

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;

use self::submissions::{Asked, Submission, Submissions};
pub use self::submissions::{Deadline, Export};
use crate::diagnostic::{Diagnostic, Result, printable, shorten};
use crate::experiment::{Student, Subject, TaskId, total_marks};
use crate::judge::{Answer, Judge, Slip, Slips, Verdict};
use crate::record::Dealing;
use crate::render::causes;
use crate::render::template::Templates;
use crate::solve::{Accepted, Question};
use crate::{digits, names};

/// Characters of an answer that feedback repeats.
const QUOTED_CHARS: usize = 60;
/// A wrong number within this share of the right one could look right beside the key's few digits.
const NEAR_MISS: f64 = 0.01;

pub struct Marks {
    pub csv: String,
    /// The same for a course site to import.
    pub gradebook: String,
    /// How the students did on each question.
    pub review: String,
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
    /// Whether it gives several answers at once, or no class, number or list of rows at all.
    is_unreadable: bool,
    /// Whether the answer is not the key's, but as good.
    on_a_tie: bool,
    slips: Vec<Slip>,
    /// The slips in words.
    causes: String,
    /// `None` while it waits for the instructor.
    #[serde(skip)]
    earned: Option<f64>,
    #[serde(skip)]
    out_of: f64,
    /// Whether the marks are the instructor's to give, or were given by them.
    #[serde(skip)]
    is_by_hand: bool,
    /// A wrong answer in one spelling, so that the review can count who else gave it.
    #[serde(skip)]
    normalised_answer: String,
}

/// A question that the instructor marks, as `feedback.txt` gets it.
#[derive(Serialize)]
struct HandMark {
    number: usize,
    earned: Option<String>,
    out_of: String,
}

/// One student's sheet, marked.
struct MarkedSheet<'a> {
    student: &'a Student,
    submission: &'a Submission,
    /// One for each question.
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
/// `lab` names the gradebook's columns.
pub fn grade(dealing: Dealing, has_sheet: &[bool], answers: Export, lab: &str) -> Result<Marks> {
    let name = answers.file.name.clone();
    let has_deadline = answers.deadline.is_some();
    let questions: Vec<&Question> = dealing.solution.sheet(0).collect();
    let asked = Asked::new(dealing.experiment, &questions);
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

    notices.extend(notices::notices(dealing.experiment, &sheets, &questions));
    Ok(Marks {
        csv: tables::marks(&sheets, &questions, has_deadline),
        gradebook: tables::gradebook(&sheets, &questions, dealing.students, lab),
        review: marker.review(&sheets, &questions),
        notices,
    })
}

impl<'a> Marker<'a> {
    fn new(dealing: Dealing<'a>) -> Result<Self> {
        let experiment = dealing.experiment;
        Ok(Self {
            dealing,
            judge: Judge::new(&experiment.dataset),
            slips: Slips::by_task(experiment),
            templates: Templates::new(experiment)?,
        })
    }

    fn sheet(&self, student: usize, submission: &'a Submission) -> Result<MarkedSheet<'a>> {
        let mut marks = Vec::new();
        for (at, question) in self.dealing.solution.sheet(student).enumerate() {
            let given = submission.answers.get(at).map_or("", String::as_str);
            let typed = submission.marks[at];
            marks.push(if typed.is_some() || question.is_by_hand() {
                Mark::by_hand(question, given, typed)
            } else {
                self.mark(student, question, given)
            });
        }

        Ok(MarkedSheet {
            student: &self.dealing.roster()[student],
            submission,
            feedback: self.feedback(&marks, submission.attempts)?,
            marks,
        })
    }

    fn feedback(&self, marks: &[Mark], attempts: usize) -> Result<String> {
        let (by_hand, mut marks): (Vec<&Mark>, _) = marks.iter().partition(|mark| mark.is_by_hand);
        if attempts == 0 {
            marks.clear();
        }
        let by_hand: Vec<HandMark> = by_hand.into_iter().map(HandMark::from).collect();

        let context = tera::context! { attempts, marks => &marks, by_hand => &by_hand };
        let feedback = self.templates.render("feedback.txt", &context)?;
        Ok(printable(&names::tidy(&feedback)))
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
        let mut mark = Mark::new(question, given, Verdict::Wrong);
        mark.normalised_answer = match (&question.accepted, answer) {
            (Accepted::Choice { texts, .. }, Answer::Choice(at)) => {
                shorten(&texts[*at], QUOTED_CHARS)
            }
            _ => names::fold(&mark.given),
        };

        if let Subject::Point(about) = posed.subject {
            let working = &self.dealing.solution.workings(posed.task, student)[about.point];
            mark.slips =
                self.slips[&posed.task].explaining(&self.judge, question, about, working, answer);
            mark.causes = causes(&mark.slips, &self.templates.words);
        }

        if let (Accepted::Distance { value, .. }, Answer::Number(typed)) =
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
            earned: Some(if correct { question.posed.marks } else { 0.0 }),
            out_of: question.posed.marks,
            is_by_hand: false,
            normalised_answer: String::new(),
        }
    }

    fn by_hand(question: &Question, given: &str, earned: Option<f64>) -> Self {
        Self {
            correct: earned == Some(question.posed.marks),
            earned,
            is_by_hand: true,
            ..Self::new(question, given, Verdict::Wrong)
        }
    }
}

impl From<&Mark> for HandMark {
    fn from(mark: &Mark) -> Self {
        Self {
            number: mark.number,
            earned: mark.earned.map(|earned| earned.to_string()),
            out_of: mark.out_of.to_string(),
        }
    }
}

impl MarkedSheet<'_> {
    /// The marks earned so far, without those that wait for the instructor.
    fn score(&self) -> f64 {
        total_marks(self.marks.iter().filter_map(|mark| mark.earned))
    }

    fn pending(&self) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(|mark| mark.earned.is_none())
    }
}
