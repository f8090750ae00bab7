//! The questions of a lab: numbered and answered once, for the sheets, the keys, the lock and the marking.
//!
//! A new kind of question is a variant of [`Ask`] with its arm in [`Question::new`]. Only one whose
//! answer is no class, list of rows or number also needs a variant of [`Accepted`].

use rayon::prelude::*;

use super::choices::other_estimates;
use super::rounding::Rounding;
use super::working::{Neighbourhood, Working, asked_digits};
use super::{Interval, Solution};
use crate::dataset::Dataset;
use crate::digits::Digits;
use crate::experiment::{Ask, Experiment, Task, TaskId};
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
    /// An index into the task's points.
    pub point: usize,
    pub k: usize,
    pub ask: Ask,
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
    Estimate {
        value: f64,
        tolerance: f64,
        /// The significant digits that are asked for.
        digits: isize,
        /// What other choices among tied rows give.
        on_a_tie: Vec<Interval>,
    },
}

/// One task's questions: by point, then by K, then by what is asked.
pub fn posed_questions(
    experiment: &Experiment,
    id: TaskId,
) -> impl ExactSizeIterator<Item = PosedQuestion> {
    let earlier_tasks = experiment.tasks.iter().filter(|other| other.id < id);
    let earlier: usize = earlier_tasks.map(Task::question_count).sum();

    let task = experiment.task(id);
    let asks = &task.ask;
    let ks = &task.trial.ks;
    (0..task.question_count()).map(move |at| PosedQuestion {
        number: earlier + at + 1,
        task: id,
        point: at / asks.len() / ks.len(),
        k: ks[at / asks.len() % ks.len()],
        ask: asks[at % asks.len()],
        marks: 1.0,
    })
}

/// A task's questions for each student or, if they share the task, once for all.
pub fn answer_task(
    experiment: &Experiment,
    solution: &Solution,
    task: &Task,
) -> Vec<Vec<Question>> {
    if task.question_count() == 0 {
        return vec![Vec::new()];
    }
    let dataset = &experiment.dataset;
    let classifier = Classifier::new(&dataset.samples, task.trial.method);
    let rounding = Rounding::new(&classifier, &solution.result(task.trial.id).scaling.scales);

    let questions_of = |student: usize| {
        let workings = solution.workings(task.id, student);
        posed_questions(experiment, task.id)
            .take(limits::QUESTIONS)
            .map(|posed| {
                let working = &workings[posed.point];
                Question::new(posed, dataset, &classifier, &rounding, working)
            })
            .collect()
    };
    let deal = solution.deal(task.id);
    let variants = deal.map_or(1, |deal| deal.by_student.len());
    (0..variants).into_par_iter().map(questions_of).collect()
}

impl Question {
    fn new(
        posed: PosedQuestion,
        dataset: &Dataset,
        classifier: &Classifier,
        rounding: &Rounding,
        working: &Working,
    ) -> Self {
        let at = working
            .position(posed.k)
            .expect("a working has each K of its task");
        let near = working.neighbourhood(at);
        let voters = near.among(&working.rows);
        let allowance = rounding.allowance(working, at);

        let (key, accepted) = match posed.ask {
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
