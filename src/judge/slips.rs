//! *Slips*: the common mistakes of method, and the wrong answer that each would give.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use serde::Serialize;

use super::{Answer, Judge, Verdict};
use crate::dataset::Dataset;
use crate::experiment::{AboutPoint, Ask, Experiment, TaskId, Trial};
use crate::knn::{Method, Metric, Model, Norm, Scaling, Weights, to_f64};
use crate::solve::{Accepted, Question, WorkedPoint, Working, work_out};

/// At most this many K values of the task and the example are tried, or one would fit by chance.
const MOST_KS: usize = 12;
/// A K beyond twice the right one and this many more is no slip, and would be slow to try.
const K_MARGIN: usize = 30;
/// The metrics that a student may use out of habit.
const CONFUSED_METRICS: [Metric; 3] = [Metric::Euclidean, Metric::Manhattan, Metric::Chebyshev];

#[derive(Clone, Copy, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Slip {
    /// The features were not scaled.
    Scaling,
    Metric {
        metric: Metric,
    },
    /// The neighbours were not weighted.
    Weights,
    K {
        k: usize,
    },
    /// The square root was not taken.
    Root,
    /// The numerator of a mean, never divided.
    Sum,
    /// A weighted sum divided by K, and not by the total weight.
    Divisor,
    /// Weights of 1/d in place of 1/d².
    Square,
}

/// The answer that a slip leads to.
pub struct Outcome {
    slip: Slip,
    pub answer: Accepted,
}

/// Tries the slips that one task allows.
pub struct Slips<'a> {
    dataset: &'a Dataset,
    /// The K values that a student may have mixed up.
    ks: BTreeSet<usize>,
    correct: LazyModel<'a>,
    mistaken: Vec<(Slip, LazyModel<'a>)>,
}

/// Trained when first needed, since most tasks never meet most slips.
struct LazyModel<'a> {
    method: Method,
    trained: OnceLock<Model<'a>>,
}

impl<'a> LazyModel<'a> {
    fn new(method: Method) -> Self {
        Self {
            method,
            trained: OnceLock::new(),
        }
    }

    /// What this method answers at each K, for the point of `right`.
    fn answers(
        &self,
        dataset: &'a Dataset,
        right: &Working,
        ask: Ask,
        ks: &[usize],
    ) -> Vec<Accepted> {
        let train = || Model::new(&dataset.samples, self.method);
        let model = self.trained.get_or_init(train);
        let points = std::slice::from_ref(&right.point);
        let working = &work_out(model, points, ks, 0, &|_| ())[0];

        let at_k = |at| WorkedPoint {
            dataset,
            model,
            working,
            at,
            allowance: None,
        };
        let keys = (0..ks.len()).map(|at| at_k(at).answer(ask));
        keys.map(|key| key.accepted).collect()
    }
}

impl Slip {
    /// The method that a student with this slip works by.
    fn applied_to(self, mut method: Method) -> Method {
        match self {
            Self::Scaling => method.scaling = Scaling::None,
            Self::Metric { metric } => {
                method.metric = metric;
                method.p = None;
            }
            Self::Weights => method.weights = Weights::Uniform,
            Self::Root if takes_square_root(method) && method.weights == Weights::Inverse => {
                method.weights = Weights::InverseSquare;
            }
            Self::Square if method.weights == Weights::InverseSquare => {
                method.weights = Weights::Inverse;
            }
            Self::Root | Self::Square | Self::Sum | Self::Divisor | Self::K { .. } => {}
        }
        method
    }
}

fn takes_square_root(method: Method) -> bool {
    method.simple_norm() == Some(Norm::Squares)
}

impl<'a> Slips<'a> {
    pub fn by_task(experiment: &'a Experiment) -> BTreeMap<TaskId, Self> {
        let tasks = experiment.tasks.iter();
        let slips = tasks.map(|task| (task.id, Self::new(experiment, &task.trial)));
        slips.collect()
    }

    fn new(experiment: &'a Experiment, trial: &Trial) -> Self {
        let mistaken = [Slip::Scaling]
            .into_iter()
            .chain(CONFUSED_METRICS.map(|metric| Slip::Metric { metric }))
            .chain([Slip::Weights, Slip::Root])
            .chain(experiment.dataset.is_regression().then_some(Slip::Square))
            .map(|slip| (slip, LazyModel::new(slip.applied_to(trial.method))))
            .filter(|(_, model)| model.method != trial.method)
            .collect();
        let ks = trial.ks.iter().chain(&experiment.example.ks);

        Self {
            dataset: &experiment.dataset,
            ks: ks.copied().take(MOST_KS).collect(),
            correct: LazyModel::new(trial.method),
            mistaken,
        }
    }

    /// The slips that give exactly this wrong answer. `right` is the working of the question's point.
    pub fn explaining(
        &self,
        judge: &Judge,
        question: &Question,
        about: AboutPoint,
        right: &Working,
        answer: &Answer,
    ) -> Vec<Slip> {
        let listed_rows = match answer {
            Answer::Rows(listed) => Some(listed.len()),
            _ => None,
        };
        let outcomes = self.outcomes(question, about, right, listed_rows);
        giving(&outcomes, judge, answer)
    }

    /// The answer that each slip leads to. The number of rows that a student listed is tried as K.
    pub fn outcomes(
        &self,
        question: &Question,
        AboutPoint { k, ask, .. }: AboutPoint,
        right: &Working,
        listed_rows: Option<usize>,
    ) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        let mut add = |slip, answer| outcomes.push(Outcome { slip, answer });

        if ask == Ask::Distance && takes_square_root(self.correct.method) {
            let square = to_f64(&right.rows[k - 1].measurement.sum);
            add(Slip::Root, number_like(question, square));
        }

        if let (Ask::Value, Some(at)) = (ask, right.position(k)) {
            let sum = to_f64(&right.estimates[at].weighted_sum);
            add(Slip::Sum, number_like(question, sum));
            if k > 1 {
                add(Slip::Divisor, number_like(question, sum / k as f64));
            }
        }

        let other_ks = self.other_ks(question, k, listed_rows);
        if !other_ks.is_empty() {
            let answers = self.correct.answers(self.dataset, right, ask, &other_ks);
            for (k, answer) in other_ks.into_iter().zip(answers) {
                add(Slip::K { k }, with_tolerance(question, answer));
            }
        }

        for (slip, model) in &self.mistaken {
            for answer in model.answers(self.dataset, right, ask, &[k]) {
                add(*slip, with_tolerance(question, answer));
            }
        }
        outcomes
    }

    /// The K values to try in place of the right one, nearest first.
    fn other_ks(&self, question: &Question, k: usize, listed_rows: Option<usize>) -> Vec<usize> {
        let mut ks = self.ks.clone();
        match question.accepted {
            // A class comes from a neighbouring K too often to mean anything.
            Accepted::Class { .. } => {}
            Accepted::Rows { .. } => ks.extend(listed_rows),
            _ => ks.extend([k - 1, k + 1]),
        }

        let possible = 1..=self.dataset.rows().min(2 * k + K_MARGIN);
        ks.retain(|other| *other != k && possible.contains(other));
        let mut ks = Vec::from_iter(ks);
        ks.sort_by_key(|other| other.abs_diff(k));
        ks
    }
}

/// The slips whose outcome is this answer. Of several K values, only the nearest is named.
pub fn giving(outcomes: &[Outcome], judge: &Judge, answer: &Answer) -> Vec<Slip> {
    let gives = |outcome: &&Outcome| judge.verdict(&outcome.answer, answer) == Verdict::Right;
    let mut slips = Vec::from_iter(outcomes.iter().filter(gives).map(|outcome| outcome.slip));
    slips.dedup_by(|later, earlier| matches!((later, earlier), (Slip::K { .. }, Slip::K { .. })));
    slips
}

/// A mistaken answer, rounded as freely as the right one may be.
fn with_tolerance(question: &Question, answer: Accepted) -> Accepted {
    match answer {
        Accepted::Distance { value, .. } | Accepted::Estimate { value, .. } => {
            number_like(question, value)
        }
        other => other,
    }
}

/// Accepts another number with the question's tolerance, which for a distance is in proportion.
fn number_like(question: &Question, other: f64) -> Accepted {
    if let Accepted::Estimate {
        tolerance, digits, ..
    } = question.accepted
    {
        return Accepted::Estimate {
            value: other,
            tolerance,
            digits,
            on_a_tie: Vec::new(),
        };
    }

    let share = match question.accepted {
        Accepted::Distance { value, tolerance } if value != 0.0 => tolerance / value,
        _ => 0.0,
    };
    Accepted::Distance {
        value: other,
        tolerance: (share * other).abs(),
    }
}
