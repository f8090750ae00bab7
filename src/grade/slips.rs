//! The common slips that would give a wrong answer.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use serde::Serialize;

use super::judge::{Answer, Judge, Verdict};
use crate::experiment::{Ask, Experiment, Trial};
use crate::knn::{Classifier, Method, Metric, Samples, Scaling, Weights, to_f64};
use crate::render::template::Words;
use crate::solve::{Accepted, Question, Vote, Working, work_out};

/// K values of the task and the worked example that are tried. With more, one would fit by chance.
const MOST_KS: usize = 12;
/// A K beyond twice the right one and this many more is no slip, and would be slow to try.
const FURTHEST_K: usize = 30;

#[derive(Clone, Copy, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Slip {
    Scaling,
    Metric { metric: Metric },
    Weights,
    K { k: usize },
    Root,
}

/// Tries the slips that one task allows.
pub struct Slips<'a> {
    samples: &'a Samples,
    /// The K values that a student may have mixed up.
    ks: BTreeSet<usize>,
    own: LazyClassifier<'a>,
    mistaken: Vec<(Slip, LazyClassifier<'a>)>,
}

/// Trained when first needed, since most tasks never meet most slips.
struct LazyClassifier<'a> {
    method: Method,
    trained: OnceLock<Classifier<'a>>,
}

impl<'a> LazyClassifier<'a> {
    fn new(method: Method) -> Self {
        Self {
            method,
            trained: OnceLock::new(),
        }
    }

    /// The point of `right`, worked out by this method.
    fn rework(&self, samples: &'a Samples, right: &Working, ks: &[usize]) -> Working {
        let train = || Classifier::new(samples, self.method);
        let points = std::slice::from_ref(&right.point);
        work_out(self.trained.get_or_init(train), points, ks, 0, &|_| ()).remove(0)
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
            Self::Root
                if (method.metric, method.weights) == (Metric::Euclidean, Weights::Inverse) =>
            {
                method.weights = Weights::InverseSquare;
            }
            Self::Root | Self::K { .. } => {}
        }
        method
    }
}

impl<'a> Slips<'a> {
    pub fn new(experiment: &'a Experiment, trial: &Trial) -> Self {
        let metrics = [Metric::Euclidean, Metric::Manhattan, Metric::Chebyshev];
        let mistaken = [Slip::Scaling]
            .into_iter()
            .chain(metrics.map(|metric| Slip::Metric { metric }))
            .chain([Slip::Weights, Slip::Root])
            .map(|slip| (slip, LazyClassifier::new(slip.applied_to(trial.method))))
            .filter(|(_, classifier)| classifier.method != trial.method)
            .collect();
        let ks = trial.ks.iter().chain(&experiment.example.ks);

        Self {
            samples: &experiment.dataset.samples,
            ks: ks.copied().take(MOST_KS).collect(),
            own: LazyClassifier::new(trial.method),
            mistaken,
        }
    }

    /// The slips that give exactly this wrong answer. `right` is the working of the question's point.
    pub fn behind(
        &self,
        judge: &Judge,
        question: &Question,
        right: &Working,
        answer: &Answer,
    ) -> Vec<Slip> {
        let k = question.posed.k;
        let is_given = |accepted: Accepted| judge.verdict(&accepted, answer) == Verdict::Right;
        let gives = |working: &Working, vote: &Vote| is_given(outcome(question, working, vote));
        let mut slips = Vec::new();

        if question.posed.ask == Ask::Distance && self.own.method.metric == Metric::Euclidean {
            let square = to_f64(&right.rows[k - 1].measurement.sum);
            slips.extend(is_given(number_like(question, square)).then_some(Slip::Root));
        }

        let other_ks = self.other_ks(k, answer);
        if !other_ks.is_empty() {
            let working = self.own.rework(self.samples, right, &other_ks);
            let vote = working.votes.iter().find(|vote| gives(&working, vote));
            slips.extend(vote.map(|vote| Slip::K { k: vote.k }));
        }

        for (slip, classifier) in &self.mistaken {
            let working = classifier.rework(self.samples, right, &[k]);
            slips.extend(gives(&working, &working.votes[0]).then_some(*slip));
        }
        slips
    }

    /// The K values to try in place of the right one, nearest first.
    fn other_ks(&self, k: usize, answer: &Answer) -> Vec<usize> {
        let mut ks = self.ks.clone();
        match answer {
            // A class comes from a neighbouring K too often to mean anything.
            Answer::Class(_) => {}
            Answer::Rows(listed) => ks.extend([listed.len()]),
            Answer::Number(_) => ks.extend([k - 1, k + 1]),
        }

        let possible = 1..=self.samples.rows().min(2 * k + FURTHEST_K);
        ks.retain(|other| *other != k && possible.contains(other));
        let mut ks = Vec::from_iter(ks);
        ks.sort_by_key(|other| other.abs_diff(k));
        ks
    }
}

/// Such as "K = 1, or no scaling".
pub fn in_words(slips: &[Slip], words: &Words) -> String {
    let phrase = |slip: &Slip| match slip {
        Slip::Scaling => words.say("slip_scaling", &[]),
        Slip::Metric { metric } => words.say(&format!("slip_{metric:?}").to_lowercase(), &[]),
        Slip::Weights => words.say("slip_weights", &[]),
        Slip::K { k } => words.say("slip_k", &[("k", k)]),
        Slip::Root => words.say("slip_root", &[]),
    };
    let either =
        |first: String, last: String| words.say("slip_or", &[("first", &first), ("last", &last)]);
    slips.iter().map(phrase).reduce(either).unwrap_or_default()
}

/// The one answer to a question that a mistaken working leads to.
fn outcome(question: &Question, working: &Working, vote: &Vote) -> Accepted {
    let voters = &working.rows[..vote.voters];
    match question.posed.ask {
        Ask::Class => Accepted::Class {
            key: vote.winner,
            on_a_tie: Vec::new(),
        },
        Ask::Neighbours => Accepted::Rows {
            nearer: voters.iter().map(|voter| voter.row).collect(),
            tied_in: Vec::new(),
            tied_out: Vec::new(),
        },
        Ask::Distance => number_like(question, voters[vote.k - 1].measurement.float),
    }
}

/// Another number, with the same share of it for a tolerance as the question has.
fn number_like(question: &Question, other: f64) -> Accepted {
    let share = match question.accepted {
        Accepted::Number { value, tolerance } if value != 0.0 => tolerance / value,
        _ => 0.0,
    };
    Accepted::Number {
        value: other,
        tolerance: (share * other).abs(),
    }
}
