//! The questions of a lab: numbered and answered once, for the sheets, the keys, the lock and the marking.
//!
//! A new question about a point is a variant of [`Ask`] with its arm in [`Question::new`], and any
//! other is a [`Subject`]. Only a new kind of answer also needs a variant of [`Accepted`].

use rayon::prelude::*;

use super::choices::other_estimates;
use super::rounding::Rounding;
use super::score_questions;
use super::working::{Neighbourhood, Working, asked_digits};
use super::{Interval, Solution};
use crate::dataset::Dataset;
use crate::digits::Digits;
use crate::experiment::{AboutPoint, Ask, Experiment, Subject, Task, TaskId};
use crate::knn::{Class, Classifier, Method, Ranking, Weights, to_f64};
use crate::limits;

/// The fewest significant digits of a number in a key, which is also what the sheets ask for.
const KEY_DIGITS: isize = 3;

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

/// Every answer that earns a question's marks.
pub enum Accepted {
    Class {
        key: Class,
        /// The classes that win if a tie is broken another way.
        on_a_tie: Vec<Class>,
    },
    /// All the nearer rows, and as many of the tied rows as the key has.
    Rows {
        nearer: Vec<usize>,
        tied_in: Vec<usize>,
        tied_out: Vec<usize>,
    },
    Number {
        value: f64,
        /// How far rounding on the way may move it. The answer's own rounding comes on top.
        tolerance: f64,
    },
    /// Any number that lies no further than `within` from one of the values.
    Within {
        value: f64,
        within: f64,
        on_a_tie: Vec<f64>,
    },
    Choice {
        right: usize,
        /// Each choice without its markup.
        texts: Vec<String>,
        /// One for each choice, or none at all.
        letters: Vec<char>,
    },
    /// Whatever the instructor gives marks for.
    ByHand,
    Estimate {
        value: f64,
        tolerance: f64,
        /// The significant digits that are asked for.
        digits: isize,
        /// What other choices among tied rows give.
        on_a_tie: Vec<Interval>,
    },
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
    let numbered = (first..).zip(&task.further);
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
    let classifier = Classifier::new(&dataset.samples, task.trial.method);
    let rounding = Rounding::new(&classifier, &solution.result(task.trial.id).scaling.scales);

    let questions_of = |student: usize| {
        let workings = solution.workings(task.id, student);
        point_questions(experiment, task.id)
            .take(limits::QUESTIONS)
            .map(|(posed, about)| {
                let working = &workings[about.point];
                Question::new(posed, about, dataset, &classifier, &rounding, working)
            })
            .collect()
    };
    let variants = (0..solution.variants(task.id)).into_par_iter();
    variants.map(questions_of).collect()
}

/// `None` for the task's own questions, which [`crate::answer_key`] answers.
fn answer_further(posed: PosedQuestion, solution: &Solution, task: &Task) -> Option<Question> {
    let evaluation = solution.result(task.trial.id).evaluation.as_ref();
    let ks = task.trial.evaluate.as_ref().map(|evaluate| &evaluate.ks);

    match posed.subject {
        Subject::Accuracy { k } => {
            let at = ks?.binary_search(&k).ok()?;
            Some(score_questions::accuracy(posed, evaluation?, at))
        }
        Subject::BestK => Some(score_questions::best_k(posed, evaluation?, ks?)),
        Subject::Boundary { .. } => Some(Question::by_hand(posed)),
        Subject::Point(_) | Subject::Own(_) => None,
    }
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

    fn new(
        posed: PosedQuestion,
        about: AboutPoint,
        dataset: &Dataset,
        classifier: &Classifier,
        rounding: &Rounding,
        working: &Working,
    ) -> Self {
        let at = working
            .position(about.k)
            .expect("a working has each K of its task");
        let near = working.neighbourhood(at);
        let voters = near.among(&working.rows);
        let allowance = rounding.allowance(working, at);

        let (key, accepted) = match about.ask {
            Ask::Value => {
                let targets = dataset.samples.targets();
                let estimate = &working.estimates[at];
                let tied_out = all_tied_out(classifier, working, near);
                let accepted = Accepted::Estimate {
                    value: to_f64(&estimate.value),
                    tolerance: allowance.estimate_tolerance,
                    digits: asked_digits(targets),
                    on_a_tie: other_estimates(targets, working, estimate, &tied_out),
                };
                (estimate.text(targets), accepted)
            }
            Ask::Class => {
                let vote = &working.votes[at];
                let accepted = Accepted::Class {
                    key: vote.winner,
                    on_a_tie: vote.others.clone(),
                };
                (dataset.class_name(vote.winner).to_owned(), accepted)
            }
            Ask::Neighbours => {
                let names: Vec<_> = voters.iter().map(|it| dataset.row_name(it.row)).collect();
                let nearer = &voters[..voters.len() - near.tied_in.len()];
                let accepted = Accepted::Rows {
                    nearer: nearer.iter().map(|voter| voter.row).collect(),
                    tied_in: near.tied_in.clone(),
                    tied_out: all_tied_out(classifier, working, near),
                };
                (names.join(", "), accepted)
            }
            Ask::Distance => {
                let accepted = Accepted::Number {
                    value: voters[near.k - 1].measurement.float,
                    tolerance: allowance.tolerance,
                };
                (distance_key(working, near, classifier.method), accepted)
            }
        };

        Self {
            posed,
            key,
            accepted,
            working_digits: allowance.digits,
        }
    }
}

/// A working names only the first few hundred rows that a tie leaves out, but any of them is right.
fn all_tied_out(classifier: &Classifier, working: &Working, near: &Neighbourhood) -> Vec<usize> {
    if near.tied_out.len() == near.tied_out_count {
        return near.tied_out.clone();
    }
    let end = near.k + near.tied_out_count;
    let ranking = Ranking::of_all(&classifier.query(&working.point.values), end);
    let tied = &ranking.neighbours[near.k..end];
    tied.iter().map(|tied| tied.row as usize).collect()
}

/// The K-th distance as in the working's table, unless that has too few digits.
fn distance_key(working: &Working, near: &Neighbourhood, method: Method) -> String {
    let distance = &working.rows[near.k - 1].measurement.distance;
    let in_table = distance_digits(working, method);
    let alone = Digits::readable([distance], KEY_DIGITS);
    if alone.decimals > in_table.decimals {
        alone.show(distance)
    } else {
        in_table.show(distance)
    }
}

/// How a working's distances are written. A weight magnifies the rounding, so it gets a digit more.
pub fn distance_digits(working: &Working, method: Method) -> Digits {
    let shown = working.rows.iter().take(working.shown.max(1));
    let distances = shown.map(|row| &row.measurement.distance);
    let is_weighted = method.weights != Weights::Uniform;
    let mut digits = Digits::telling(distances, KEY_DIGITS + isize::from(is_weighted));

    // The root of 25.01 should not look like 5.
    let nearest = &working.rows[0].measurement.distance;
    if !digits.is_exact(nearest) && digits.show(nearest).ends_with(".00") {
        digits.decimals += 1;
    }
    digits
}
