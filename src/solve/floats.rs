//! Where a program in floats could depart from a trial's results.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::trial::SolvedTrial;
use crate::dataset::Dataset;
use crate::experiment::Trial;
use crate::knn::floats::{self, Arithmetic, Checker, Doubtful, PointCheck};
use crate::knn::{Method, Model, Partition, Samples};

/// The ways to write the NumPy program, plainest first. Nine decimals suit most data, six suit
/// large values, and twelve suit small distances.
pub const NUMPY_ARITHMETICS: [Arithmetic; 4] = [
    Arithmetic::Plain,
    Arithmetic::Rounded(9),
    Arithmetic::Rounded(6),
    Arithmetic::Rounded(12),
];
/// A check searches again, so it is made only where that takes no noticeable time: up to this many
/// votes, and this many differences between two values in a search that has an index. Fewer are
/// checked where it measures every row, or where long values or fractional powers make each slow.
const CHECKED_VOTES: usize = 2_000_000;
const CHECKED_DIFFERENCES_WITH_INDEX: usize = 300_000_000;
const CHECKED_DIFFERENCES: usize = 20_000_000;

/// One for each of [`NUMPY_ARITHMETICS`], and the last for scikit-learn. Each is made when first asked for.
#[derive(Default)]
pub struct FloatChecks([OnceLock<FloatCheck>; NUMPY_ARITHMETICS.len() + 1]);

pub struct FloatCheck {
    /// One for each test point, unless they are too many.
    pub points: Vec<PointCheck>,
    /// The points' K values, ascending, with the predictions in doubt.
    pub predictions: Vec<(usize, Doubtful)>,
    /// The same for the evaluation. With tuning, they are the folds'.
    pub scores: Vec<(usize, Doubtful)>,
    /// The best K on the rows that the evaluation ends in.
    pub result: Doubtful,
}

impl<'a> SolvedTrial<'a> {
    pub fn float_check(self, dataset: &Dataset, arithmetic: Arithmetic) -> &'a FloatCheck {
        let slot = NUMPY_ARITHMETICS.iter().position(|&it| it == arithmetic);
        let check = &self.result.float_checks.0[slot.unwrap_or(NUMPY_ARITHMETICS.len())];
        check.get_or_init(|| FloatCheck::new(dataset, self, arithmetic))
    }
}

impl FloatCheck {
    fn new(dataset: &Dataset, solved: SolvedTrial, arithmetic: Arithmetic) -> Self {
        let trial = solved.trial;
        let mut ks = trial.ks.clone();
        ks.sort_unstable();

        let points = check_points(dataset, trial, &ks, arithmetic);
        let mut predictions = match solved.workings().len() - points.len() {
            0 => vec![Doubtful::default(); ks.len()],
            unchecked => vec![Doubtful::unchecked(unchecked); ks.len()],
        };
        for point in &points {
            for (doubtful, &of_point) in predictions.iter_mut().zip(&point.doubts) {
                doubtful.add(of_point, 1);
            }
        }

        let mut check = Self {
            points,
            predictions: ks.into_iter().zip(predictions).collect(),
            scores: Vec::new(),
            result: Doubtful::default(),
        };
        if let Some((evaluate, evaluation)) = solved.evaluation() {
            let samples = &evaluate.data(dataset).samples;
            let rows = |partition, ks| check_rows(samples, partition, ks, trial.method, arithmetic);

            let swept = rows(evaluate.partition_for_choosing_k(), &evaluate.ks);
            check.result = match evaluate.tuning {
                Some(_) => rows(&evaluate.partition, &evaluate.ks[evaluation.best..][..1])[0],
                None => swept[evaluation.best],
            };
            check.scores = evaluate.ks.iter().copied().zip(swept).collect();
        }
        check
    }

    /// The test points' predictions at one of their K values.
    pub fn at_k(&self, k: usize) -> Doubtful {
        let position = self.predictions.partition_point(|&(other, _)| other < k);
        self.predictions[position].1
    }
}

fn check_points(
    dataset: &Dataset,
    trial: &Trial,
    ks: &[usize],
    arithmetic: Arithmetic,
) -> Vec<PointCheck> {
    let differences = trial.points.len() * dataset.rows() * dataset.features.len();
    let can_be_checked = trial.method.geometry().is_some() && differences <= CHECKED_DIFFERENCES;
    if !trial.classifies || trial.points.is_empty() || !can_be_checked {
        return Vec::new();
    }

    let model = Model::new(&dataset.samples, trial.method);
    let checker = Checker::new(model, arithmetic, ks);
    let points = trial.points.par_iter();
    points.map(|point| checker.check(&point.values)).collect()
}

fn check_rows(
    samples: &Samples,
    partition: &Partition,
    ks: &[usize],
    method: Method,
    arithmetic: Arithmetic,
) -> Vec<Doubtful> {
    if floats::is_exact(samples, method, arithmetic) {
        return vec![Doubtful::default(); ks.len()];
    }

    let measures_every_row = method.measures_angle() && method.is_scaled();
    let has_slow_differences = !samples.has_short_values() || method.exponent().fract() != 0.0;
    let most_differences = match measures_every_row || has_slow_differences {
        true => CHECKED_DIFFERENCES,
        false => CHECKED_DIFFERENCES_WITH_INDEX,
    };
    let tested = match partition {
        Partition::Holdout(rows) => rows.len(),
        Partition::LeaveOneOut | Partition::Folds(_) => samples.rows(),
    };
    if method.geometry().is_none()
        || tested * ks.iter().sum::<usize>() > CHECKED_VOTES
        || tested * samples.rows() * samples.width() > most_differences
    {
        return vec![Doubtful::unchecked(tested); ks.len()];
    }
    floats::check_evaluation(samples, method, partition, ks, arithmetic)
}
