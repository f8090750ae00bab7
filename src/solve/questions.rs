//! The questions of a lab: numbered and answered once, for the sheets, the keys, the lock and the marking.
//!
//! A new kind of question is a variant of [`Ask`] with its arm in [`Question::new`]. Only one whose
//! answer is no class, list of rows or number also needs a variant of [`Accepted`].

use rayon::prelude::*;

use super::Solution;
use super::rounding::Rounding;
use super::working::{Vote, Working};
use crate::dataset::Dataset;
use crate::digits::Digits;
use crate::experiment::{Ask, Experiment, Task, TaskId};
use crate::knn::{Class, Classifier, Method, Ranking, Weights};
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
        let vote = working.votes.iter().find(|vote| vote.k == posed.k);
        let vote = vote.expect("a working has a vote for each K of its task");
        let voters = &working.rows[..vote.voters];
        let allowance = rounding.allowance(working, vote);

        let (key, accepted) = match posed.ask {
            Ask::Class => {
                let accepted = Accepted::Class {
                    key: vote.winner,
                    on_a_tie: vote.others.clone(),
                };
                (dataset.class_name(vote.winner).to_owned(), accepted)
            }
            Ask::Neighbours => {
                let names: Vec<_> = voters.iter().map(|it| dataset.row_name(it.row)).collect();
                let nearer = &voters[..vote.voters - vote.tied_in.len()];
                let accepted = Accepted::Rows {
                    nearer: nearer.iter().map(|voter| voter.row).collect(),
                    tied_in: vote.tied_in.clone(),
                    tied_out: all_tied_out(classifier, working, vote),
                };
                (names.join(", "), accepted)
            }
            Ask::Distance => {
                let accepted = Accepted::Number {
                    value: voters[vote.k - 1].measurement.float,
                    tolerance: allowance.tolerance,
                };
                (distance_key(working, vote, classifier.method), accepted)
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

/// A vote names only the first few hundred rows that a tie leaves out, but any of them is right.
fn all_tied_out(classifier: &Classifier, working: &Working, vote: &Vote) -> Vec<usize> {
    if vote.tied_out.len() == vote.tied_out_count {
        return vote.tied_out.clone();
    }
    let end = vote.k + vote.tied_out_count;
    let ranking = Ranking::of_all(&classifier.query(&working.point.values), end);
    let tied = &ranking.neighbours[vote.k..end];
    tied.iter().map(|tied| tied.row as usize).collect()
}

/// The K-th distance as in the working's table, unless that has too few digits.
fn distance_key(working: &Working, vote: &Vote, method: Method) -> String {
    let distance = &working.rows[vote.k - 1].measurement.distance;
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
