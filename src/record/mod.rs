//! The record of what was dealt: each student's questions and answers, kept in a lock file.
//!
//! `build` compares it with the experiment before it changes a sheet, and `grade` before it marks.
//! Later releases read it back, so what is written here is fixed for version 1: a new setting is
//! named only where it is used.

mod built;
mod changes;
mod release_0_1;
pub mod stamp;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

pub use self::built::BuiltSheets;
use crate::dataset::{Dataset, Point};
use crate::diagnostic::{Diagnostic, Result};
use crate::experiment::{
    AboutPoint, AuthorQuestion, EvaluationPlan, Experiment, Form, Student, Students, Subject, Task,
};
use crate::knn::Method;
use crate::names;
use crate::project::File;
use crate::solve::{Accepted, PosedQuestion, Question, Solution, posed_questions};

const VERSION: u32 = 1;
const ABOUT: &str = "What each student was dealt. Commit this file, and keep it from the students.";
/// A point with more features than this is recorded by its fingerprint.
const LONGEST_POINT: usize = 12;

/// An experiment with a roster, and its solution: the sheets as they would be dealt now.
#[derive(Clone, Copy)]
pub struct Dealing<'a> {
    pub experiment: &'a Experiment,
    pub solution: &'a Solution,
    pub students: &'a Students,
}

#[derive(Clone, PartialEq, Deserialize)]
pub struct Record {
    #[serde(flatten)]
    common: Common,
    /// By id. A student who leaves the roster stays here, since they still hold their sheet.
    sheets: BTreeMap<String, Sheet>,
}

/// What all sheets have in common. It holds no answer.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Common {
    data: Data,
    questions: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Data {
    rows: usize,
    features: usize,
    fingerprint: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Sheet {
    /// Kept to notice a student whose id has changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    points: Vec<String>,
    answers: Vec<String>,
}

impl<'a> Dealing<'a> {
    /// `None` if the experiment has no students.
    pub fn new(experiment: &'a Experiment, solution: &'a Solution) -> Option<Self> {
        Some(Self {
            experiment,
            solution,
            students: experiment.students.as_ref()?,
        })
    }

    pub fn roster(self) -> &'a [Student] {
        &self.students.roster
    }

    /// The points of a student's questions, task by task.
    fn points(self, student: usize) -> impl Iterator<Item = &'a Point> {
        let tasks = self.experiment.tasks.iter();
        tasks
            .filter(|task| task.point_count() > 0)
            .flat_map(move |task| self.solution.workings(task.id, student))
            .map(|working| &working.point)
    }
}

impl Record {
    pub fn new(dealing: Dealing) -> Self {
        let sheet = |(at, student): (usize, &Student)| {
            let sheet = Sheet {
                name: student.name.clone(),
                points: dealing.points(at).map(point_text).collect(),
                answers: dealing.solution.sheet(at).map(answer_text).collect(),
            };
            (student.id.clone(), sheet)
        };
        Self {
            common: Common::new(dealing.experiment),
            sheets: dealing.roster().iter().enumerate().map(sheet).collect(),
        }
    }

    pub fn parse(file: File) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            knnlab_lock: u32,
        }

        let source = file.into_source()?;
        let damaged = |error: serde_json::Error| {
            Diagnostic::in_file(
                &source.name,
                format!("this is not a whole record of the sheets: {error}"),
                "restore it as it was when the sheets were handed out; if none was, move it away",
            )
        };
        let version: Version = serde_json::from_str(&source.text).map_err(damaged)?;
        if version.knnlab_lock != VERSION {
            let problem = "a later release of knnlab wrote this record of the sheets";
            return Err(Diagnostic::in_file(&source.name, problem, "upgrade knnlab").into());
        }
        Ok(serde_json::from_str(&source.text).map_err(damaged)?)
    }

    pub fn has_sheet(&self, student: &Student) -> bool {
        self.sheets.contains_key(&student.id)
    }

    /// With the sheets of those who have left the roster since `earlier`.
    pub fn with_departed_students(mut self, earlier: &Self) -> Self {
        for (id, sheet) in &earlier.sheets {
            if !self.sheets.contains_key(id) {
                self.sheets.insert(id.clone(), sheet.clone());
            }
        }
        self
    }

    /// JSON with a line for each question and each student, so that a diff shows who is affected.
    pub fn to_text(&self) -> String {
        let questions = self.common.questions.iter();
        let questions: Vec<String> = questions.map(|text| json!(text).to_string()).collect();
        let sheets = self.sheets.iter();
        let sheets: Vec<String> = sheets
            .map(|(id, sheet)| format!("{}: {}", json!(id), json!(sheet)))
            .collect();

        let data = json!(self.common.data);
        let questions = questions.join(",\n    ");
        let sheets = sheets.join(",\n    ");
        format!(
            r#"{{
  "knnlab_lock": {VERSION},
  "about": "{ABOUT}",
  "data": {data},
  "questions": [
    {questions}
  ],
  "sheets": {{
    {sheets}
  }}
}}
"#
        )
    }
}

impl Common {
    fn new(experiment: &Experiment) -> Self {
        let mut questions = Vec::new();
        let mut earlier_points = 0;
        for task in &experiment.tasks {
            for posed in posed_questions(experiment, task.id) {
                questions.push(question_text(posed, earlier_points, task));
            }
            earlier_points += task.point_count();
        }

        let dataset = &experiment.dataset;
        let data = Data {
            rows: dataset.rows(),
            features: dataset.features.len(),
            fingerprint: data_fingerprint(dataset),
        };
        Self { data, questions }
    }
}

fn fingerprint(text: &str) -> String {
    format!("{:016x}", xxh3_64(text.as_bytes()))
}

/// Covers what a student works from: each row's number, name, values and class, but no heading.
fn data_fingerprint(dataset: &Dataset) -> String {
    let mut hasher = Xxh3::new();
    for row in 0..dataset.rows() {
        let class = dataset.response_text(row);
        let names = format!(
            "{}\n{}\n{class}\n",
            dataset.number(row),
            dataset.row_name(row)
        );
        hasher.update(names.as_bytes());

        for (feature, &value) in dataset.features.iter().zip(dataset.samples.row(row)) {
            match feature.vocabulary {
                Some(_) => hasher.update((feature.show(value) + "\n").as_bytes()),
                None => hasher.update(&value.to_le_bytes()),
            }
        }
    }
    format!("{:016x}", hasher.digest())
}

/// Such as `Q2: neighbours of point 1, K = 3, metric: manhattan`.
fn question_text(posed: PosedQuestion, earlier_points: usize, task: &Task) -> String {
    let name = posed.subject.ask().map_or("", |ask| ask.kind().name);
    let method = method_text(task.trial.method);
    let evaluate = task.trial.evaluate.as_ref();
    let split = || evaluate.map(split_text).unwrap_or_default();

    let subject = match posed.subject {
        Subject::Point(AboutPoint { point, k, .. }) => {
            let point = earlier_points + point + 1;
            format!("{name} of point {point}, K = {k}{method}")
        }
        Subject::Score { k, .. } => format!("{name}, K = {k}{method}{}", split()),
        Subject::Sweep { .. } => {
            let ks = json!(evaluate.map(|it| &it.ks));
            let score = json!(evaluate.map(|it| it.scoring.name));
            format!("{name} of {ks} by {score}{method}{}", split())
        }
        Subject::Drawing { k, .. } => format!("{name}, K = {k}{method}"),
        Subject::Authored(at) => own_question_text(&task.questions[at]),
    };

    let mut text = format!("Q{}: {subject}", posed.number);
    if posed.marks != 1.0 {
        text += &format!(", marks: {}", posed.marks);
    }
    text.replace('"', "")
}

/// Which rows are tested together, by their fingerprint.
fn split_text(evaluate: &EvaluationPlan) -> String {
    let sets = json!(evaluate.partition_for_choosing_k().tested_sets());
    format!(", split: {}", fingerprint(&sets.to_string()))
}

/// Records an author's choices, since students answer with them, but not the question's wording.
fn own_question_text(question: &AuthorQuestion) -> String {
    match &question.form {
        Form::Choice { choices, .. } => {
            let texts: Vec<String> = choices.iter().map(|it| names::tidy(&it.text)).collect();
            format!("one of {}", json!(texts))
        }
        Form::Number { .. } => "a number".into(),
        Form::Written => "a written answer".into(),
    }
}

/// The settings that are not the defaults, each after a comma.
fn method_text(method: Method) -> String {
    let defaults = settings(Method::default());
    let given = settings(method).into_iter();
    let changed = given.filter(|setting| !defaults.contains(setting));
    changed.map(|setting| format!(", {setting}")).collect()
}

fn settings(method: Method) -> [String; 6] {
    // Taken apart whole, so that a new setting cannot be forgotten here.
    let Method {
        metric,
        p,
        scaling,
        weights,
        distance_ties,
        vote_ties,
    } = method;
    [
        format!("metric: {}", json!(metric)),
        format!("p: {}", json!(p)),
        format!("scaling: {}", json!(scaling)),
        format!("weights: {}", json!(weights)),
        format!("vote_ties: {}", json!(vote_ties)),
        format!("distance_ties: {}", json!(distance_ties)),
    ]
}

fn point_text(point: &Point) -> String {
    let text = point.texts().join(", ");
    if point.values.len() > LONGEST_POINT {
        fingerprint(&text)
    } else {
        text
    }
}

/// A number is recorded apart from the key, whose digits a later release may choose otherwise.
fn answer_text(question: &Question) -> String {
    match question.accepted {
        Accepted::Distance { value, .. } | Accepted::Estimate { value, .. } => {
            crate::digits::six_significant(value)
        }
        // Only an author's tolerance is recorded: a later release may choose its own otherwise.
        Accepted::Number { value, within, .. }
            if matches!(question.posed.subject, Subject::Authored(_)) =>
        {
            let [value, within] = [value, within].map(crate::digits::six_significant);
            format!("{value} ± {within}")
        }
        Accepted::Number { value, .. } => crate::digits::six_significant(value),
        Accepted::Class { .. }
        | Accepted::Rows { .. }
        | Accepted::Choice { .. }
        | Accepted::ByHand => question.key.clone(),
    }
}
