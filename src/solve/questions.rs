//! The questions of a lab: numbered and answered once, for the sheets, the keys, the lock and the marking.

use rayon::prelude::*;

use super::Solution;
use super::answers::{Accepted, Answerer, WorkedPoint};
use super::rounding::Rounding;
use crate::experiment::{AboutPoint, Experiment, Subject, Task, TaskId};
use crate::knn::Model;
use crate::limits;

/// What a question asks. It holds no answer, so students' material may be made from it.
#[derive(Clone, Copy)]
pub struct PosedQuestion {
    /// From 1, across all tasks.
    pub number: usize,
    pub task: TaskId,
    pub subject: Subject,
    pub marks: f64,
}

/// A question as one student gets it, with its answers.
pub struct Question {
    pub posed: PosedQuestion,
    /// The answer as a key prints it.
    pub key: String,
    pub accepted: Accepted,
    /// The significant digits to keep at each step, unless the working needs no rounding.
    pub working_digits: Option<usize>,
}

/// A task's first questions: by point, then by K, then by what is asked.
pub fn point_questions(
    experiment: &Experiment,
    id: TaskId,
) -> impl ExactSizeIterator<Item = (PosedQuestion, AboutPoint)> {
    let first = first_number(experiment, id);
    let task = experiment.task(id);
    let asks = &task.ask;
    let ks = &task.trial.ks;

    (0..task.point_question_count()).map(move |at| {
        let about = AboutPoint {
            point: at / asks.len() / ks.len(),
            k: ks[at / asks.len() % ks.len()],
            ask: asks[at % asks.len()],
        };
        (pose(task, first + at, Subject::Point(about)), about)
    })
}

/// The questions that follow those.
pub fn further_questions(
    experiment: &Experiment,
    id: TaskId,
) -> impl Iterator<Item = PosedQuestion> {
    let task = experiment.task(id);
    let first = first_number(experiment, id) + task.point_question_count();
    let numbered = (first..).zip(&task.questions_after_points);
    numbered.map(|(number, &subject)| pose(task, number, subject))
}

pub fn posed_questions(experiment: &Experiment, id: TaskId) -> impl Iterator<Item = PosedQuestion> {
    let about_points = point_questions(experiment, id).map(|(posed, _)| posed);
    about_points.chain(further_questions(experiment, id))
}

fn first_number(experiment: &Experiment, id: TaskId) -> usize {
    let earlier_tasks = experiment.tasks.iter().filter(|other| other.id < id);
    1 + earlier_tasks.map(Task::question_count).sum::<usize>()
}

fn pose(task: &Task, number: usize, subject: Subject) -> PosedQuestion {
    PosedQuestion {
        number,
        task: task.id,
        subject,
        marks: task.marks_for(subject),
    }
}

/// A task's computed questions for each student or, if they share the task, once for all.
pub fn answer_task(
    experiment: &Experiment,
    solution: &Solution,
    task: &Task,
) -> Vec<Vec<Question>> {
    let mut variants = answer_points(experiment, solution, task);
    for questions in &mut variants {
        let further = further_questions(experiment, task.id);
        questions.extend(further.filter_map(|posed| answer_further(posed, solution, task)));
    }
    variants
}

fn answer_points(experiment: &Experiment, solution: &Solution, task: &Task) -> Vec<Vec<Question>> {
    if task.point_question_count() == 0 {
        return vec![Vec::new()];
    }
    let dataset = &experiment.dataset;
    let model = Model::new(&dataset.samples, task.trial.method);
    let rounding = Rounding::new(&model, &solution.result(task.trial.id).scaling.scales);

    let answer = |student: usize, posed: PosedQuestion, about: AboutPoint| {
        let working = &solution.workings(task.id, student)[about.point];
        let at = working.position(about.k);
        let at = at.expect("a working has each K of its task");
        let allowance = rounding.allowance(working, at);
        let point = WorkedPoint {
            dataset,
            model: &model,
            working,
            at,
            allowance: Some(allowance),
        };

        let key = point.answer(about.ask);
        Question {
            working_digits: allowance.digits,
            ..Question::unworked(posed, key.text, key.accepted)
        }
    };
    let questions_of = |student: usize| {
        point_questions(experiment, task.id)
            .take(limits::QUESTIONS)
            .map(|(posed, about)| answer(student, posed, about))
            .collect()
    };
    let variants = (0..solution.variants(task.id)).into_par_iter();
    variants.map(questions_of).collect()
}

/// `None` for the task's own questions, which [`crate::answer_key`] answers.
fn answer_further(posed: PosedQuestion, solution: &Solution, task: &Task) -> Option<Question> {
    let evaluation = solution.result(task.trial.id).evaluation.as_ref();
    let ks = task.trial.evaluate.as_ref().map(|evaluate| &evaluate.ks);

    let key = match Answerer::of(posed.subject.ask()?) {
        Answerer::Score(answer) => {
            let at = ks?.binary_search(&posed.subject.k()?).ok()?;
            answer(evaluation?, at)
        }
        Answerer::Sweep(answer) => answer(evaluation?, ks?),
        Answerer::Drawing => return Some(Question::by_hand(posed)),
        Answerer::Point(_) => return None,
    };
    Some(Question::unworked(posed, key.text, key.accepted))
}

impl Question {
    /// A question with no working that rounding could lead astray.
    pub fn unworked(posed: PosedQuestion, key: String, accepted: Accepted) -> Self {
        Self {
            posed,
            key,
            accepted,
            working_digits: None,
        }
    }

    pub fn by_hand(posed: PosedQuestion) -> Self {
        Self::unworked(posed, String::new(), Accepted::ByHand)
    }

    pub fn is_by_hand(&self) -> bool {
        matches!(self.accepted, Accepted::ByHand)
    }
}
