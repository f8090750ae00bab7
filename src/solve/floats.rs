//! Where a program in floats could depart from a trial's results.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::trial::SolvedTrial;
use crate::dataset::Dataset;
use crate::experiment::{Evaluate, Trial};
use crate::knn::floats::{self, Arithmetic, Checker, Doubt, Doubtful, PointCheck};
use crate::knn::{Classifier, Method, Metric, Scaling};

/// The ways to write the NumPy program, plainest first. Nine decimals suit most data, six suit
/// large values, and twelve suit small distances.
pub const NUMPY_ARITHMETICS: [Arithmetic; 4] = [
    Arithmetic::Plain,
    Arithmetic::Rounded(9),
    Arithmetic::Rounded(6),
    Arithmetic::Rounded(12),
];
/// A check searches again, so it is made only where that takes no noticeable time: up to this many
/// votes, and this many gaps in a search that has an index, or that measures every row.
const CHECKED_VOTES: usize = 2_000_000;
const CHECKED_GAPS_WITH_INDEX: usize = 300_000_000;
const CHECKED_GAPS: usize = 20_000_000;

/// One for each of [`NUMPY_ARITHMETICS`], and the last for scikit-learn. Each is made when first asked for.
#[derive(Default)]
pub struct FloatChecks([OnceLock<FloatCheck>; NUMPY_ARITHMETICS.len() + 1]);

pub struct FloatCheck {
    /// One for each test point, unless they are too many.
    pub points: Vec<PointCheck>,
    /// The points' K values, ascending, with the predictions in doubt.
    pub predictions: Vec<(usize, Doubtful)>,
    /// The same for the evaluation.
    pub scores: Vec<(usize, Doubtful)>,
}

impl<'a> SolvedTrial<'a> {
    pub fn float_check(self, dataset: &Dataset, arithmetic: Arithmetic) -> &'a FloatCheck {
        let slot = NUMPY_ARITHMETICS.iter().position(|&own| own == arithmetic);
        let check = &self.result.float_checks.0[slot.unwrap_or(NUMPY_ARITHMETICS.len())];
        check.get_or_init(|| FloatCheck::new(dataset, self.trial, arithmetic))
    }
}

impl FloatCheck {
    fn new(dataset: &Dataset, trial: &Trial, arithmetic: Arithmetic) -> Self {
        let mut ks = trial.ks.clone();
        ks.sort_unstable();

        let points = check_points(dataset, trial, &ks, arithmetic);
        let mut predictions = vec![Doubtful::default(); ks.len()];
        for (at, doubtful) in predictions.iter_mut().enumerate() {
            for point in &points {
                doubtful.add(point.doubts[at], 1);
            }
            if trial.classifies && points.len() < trial.points.len() {
                doubtful.add(Some(Doubt::Unchecked), trial.points.len());
            }
        }

        let scores = trial.evaluate.iter().flat_map(|evaluate| {
            let doubtful = check_scores(dataset, evaluate, trial.method, arithmetic);
            evaluate.ks.iter().copied().zip(doubtful)
        });
        Self {
            points,
            predictions: ks.into_iter().zip(predictions).collect(),
            scores: scores.collect(),
        }
    }
}

fn check_points(
    dataset: &Dataset,
    trial: &Trial,
    ks: &[usize],
    arithmetic: Arithmetic,
) -> Vec<PointCheck> {
    let gaps = trial.points.len() * dataset.rows() * dataset.features.len();
    if !trial.classifies || trial.points.is_empty() || gaps > CHECKED_GAPS {
        return Vec::new();
    }

    let classifier = Classifier::new(&dataset.samples, trial.method);
    let checker = Checker::new(classifier, arithmetic, ks);
    let points = trial.points.par_iter();
    points.map(|point| checker.check(&point.values)).collect()
}

fn check_scores(
    dataset: &Dataset,
    evaluate: &Evaluate,
    method: Method,
    arithmetic: Arithmetic,
) -> Vec<Doubtful> {
    let samples = &evaluate.data(dataset).samples;
    let ks = &evaluate.ks;
    if floats::is_exact(samples, method, arithmetic) {
        return vec![Doubtful::default(); ks.len()];
    }

    let measures_every_row = method.metric == Metric::Cosine && method.scaling != Scaling::None;
    let most_gaps = match measures_every_row {
        true => CHECKED_GAPS,
        false => CHECKED_GAPS_WITH_INDEX,
    };
    let tested = evaluate.tested_rows(dataset);
    if tested * ks.iter().sum::<usize>() > CHECKED_VOTES
        || tested * samples.rows() * samples.width() > most_gaps
    {
        let unchecked = Doubtful {
            count: tested,
            doubt: Some(Doubt::Unchecked),
        };
        return vec![unchecked; ks.len()];
    }
    floats::check_evaluation(samples, method, &evaluate.plan, ks, arithmetic)
}
