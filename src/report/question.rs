//! A task's numbered questions: as they are posed, and with their answers for those who may see them.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Number;

use super::Partial;
use super::plot::{Plots, grid};
use super::results::number;
use crate::dataset::Point;
use crate::experiment::{Ask, AuthorQuestion, Experiment, Form, Subject, TaskId, total_marks};
use crate::limits;
use crate::solve::{PosedQuestion, Solution, further_questions, point_questions};

/// Ruled lines for each mark of a written answer: about a sentence of handwriting.
const LINES_PER_MARK: f64 = 3.0;
/// A page.
const MOST_LINES: usize = 24;

#[derive(Serialize, JsonSchema)]
pub struct Questions {
    /// The questions about points. All kinds are numbered together, across the whole lab.
    questions: Partial<Question>,
    /// The questions about its evaluation.
    score_questions: Vec<ScoreQuestion>,
    /// The boundaries to draw.
    drawings: Vec<Drawing>,
    /// Its own `questions`.
    own_questions: Vec<Own>,
    /// What all its questions are worth together.
    marks: Number,
}

/// A question about a point.
#[derive(Serialize, JsonSchema)]
struct Question {
    #[serde(flatten)]
    numbered: Numbered,
    /// The number of its point within the task, from 1.
    point_number: usize,
    /// The point in brackets, where it is known.
    point: Option<String>,
    /// K.
    k: usize,
    /// What is asked.
    ask: Ask,
}

#[derive(Serialize, JsonSchema)]
struct Numbered {
    /// Its number, from 1.
    number: usize,
    /// What it is worth.
    marks: Number,
    /// The answer, unless it is marked by hand. Students get none.
    answer: Option<String>,
}

/// A question about an evaluation.
#[derive(Serialize, JsonSchema)]
struct ScoreQuestion {
    #[serde(flatten)]
    numbered: Numbered,
    /// What is asked.
    ask: Ask,
    /// K, if it is about one.
    k: Option<usize>,
}

/// A boundary to draw.
#[derive(Serialize, JsonSchema)]
struct Drawing {
    #[serde(flatten)]
    numbered: Numbered,
    /// K.
    k: usize,
    /// The path of the grid. For all but students, it has the boundary on it.
    figure: String,
}

/// One of a task's own `questions`.
#[derive(Serialize, JsonSchema)]
struct Own {
    #[serde(flatten)]
    numbered: Numbered,
    /// Its place among them, from 0, by which `prose.questions` has its `text`, `choices` and `solution`.
    index: usize,
    /// `choice`, `number` or `written`.
    form: &'static str,
    /// The letters of its choices. There are none if a choice could be taken for another's letter.
    letters: Vec<char>,
    /// How many lines a written answer gets.
    lines: usize,
    /// The `within` of a number, if the author gave one. Students get none.
    within: Option<Number>,
}

/// The answers to a task's questions, as the student at `student` in the roster gets them.
#[derive(Clone, Copy)]
pub struct Answers<'a> {
    pub solution: &'a Solution,
    pub student: usize,
}

impl Questions {
    /// Whatever students may not see comes from `answers`, or is left out without them.
    pub fn new(
        experiment: &Experiment,
        id: TaskId,
        points: &[Point],
        answers: Option<Answers>,
        plots: &mut Plots,
    ) -> Self {
        let task = experiment.task(id);
        let numbered = |posed| Numbered::new(posed, answers);

        let about_points = point_questions(experiment, id).map(|(posed, about)| Question {
            numbered: numbered(posed),
            point_number: about.point + 1,
            point: points.get(about.point).map(Point::to_string),
            k: about.k,
            ask: about.ask,
        });
        let mut view = Self {
            questions: Partial::of(about_points, limits::QUESTIONS),
            score_questions: Vec::new(),
            drawings: Vec::new(),
            own_questions: Vec::new(),
            marks: number(task.total_marks()),
        };

        for posed in further_questions(experiment, id) {
            let numbered = numbered(posed);
            match posed.subject {
                Subject::Point(_) => {}
                Subject::Score { ask, .. } | Subject::Sweep { ask } => {
                    let k = posed.subject.k();
                    let question = ScoreQuestion { numbered, ask, k };
                    view.score_questions.push(question);
                }
                Subject::Drawing { k, .. } => {
                    let regions = answers.map(|it| it.solution.boundary(id, k));
                    let method = task.trial.method;
                    let figure = grid(&experiment.dataset, method, regions, posed.number, plots);
                    view.drawings.push(Drawing {
                        numbered,
                        k,
                        figure,
                    });
                }
                Subject::Authored(index) => {
                    let own = Own::new(numbered, index, &task.questions[index], answers);
                    view.own_questions.push(own);
                }
            }
        }
        view
    }
}

impl Numbered {
    fn new(posed: PosedQuestion, answers: Option<Answers>) -> Self {
        let answered = answers.and_then(|it| it.solution.question(posed, it.student));
        Self {
            number: posed.number,
            marks: number(posed.marks),
            answer: answered
                .filter(|it| !it.is_by_hand())
                .map(|it| it.key.clone()),
        }
    }
}

impl Own {
    fn new(
        numbered: Numbered,
        index: usize,
        question: &AuthorQuestion,
        answers: Option<Answers>,
    ) -> Self {
        let (form, within) = match question.form {
            Form::Choice { .. } => ("choice", None),
            Form::Number { within, .. } => ("number", answers.and(within)),
            Form::Written => ("written", None),
        };
        Self {
            numbered,
            index,
            form,
            letters: question.letters(),
            lines: ((LINES_PER_MARK * question.marks).ceil() as usize).min(MOST_LINES),
            within: within.map(number),
        }
    }
}

/// What a whole lab is worth, if it is for a class or says what anything is worth.
pub fn lab_marks(experiment: &Experiment) -> Option<Number> {
    let tasks = &experiment.tasks;
    let has_marks = tasks
        .iter()
        .any(|it| it.marks.is_some() || !it.questions_after_points.is_empty());
    let total = total_marks(tasks.iter().map(|task| task.total_marks()));
    (has_marks || experiment.students.is_some()).then(|| number(total))
}
