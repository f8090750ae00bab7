//! The results of one trial: the worked example or a task.

use super::Progress;
use super::floats::FloatChecks;
use super::row_order::RowOrder;
use super::scaling::FittedScaling;
use super::working::{Working, work_out};
use crate::dataset::{Dataset, Point};
use crate::experiment::{EvaluationPlan, Trial};
use crate::knn::{Evaluation, Model, Random, evaluate, spread_out};

/// Values that are read to find a dominant feature. A share to the nearest per cent needs no more.
const DOMINANCE_VALUES: usize = 20_000;
const FEWEST_SAMPLED_ROWS: usize = 20;
const MOST_SAMPLED_ROWS: usize = 1000;
/// Pairs of rows that are measured at least, so that a small table's share is not that of a few.
const FEWEST_PAIRS: usize = 200;
/// The share of the distances that makes a feature dominant.
const DOMINANT_SHARE: f64 = 0.8;
/// Among this few features a large share is nothing unusual, so it takes a larger one.
const FEW_FEATURES: usize = 3;
const DOMINANT_SHARE_AMONG_FEW: f64 = 0.9;

pub struct TrialResult {
    /// Each test point, worked out step by step.
    pub workings: Vec<Working>,
    pub evaluation: Option<Evaluation>,
    /// What the rows' order does to that evaluation, if it decides many of the predictions.
    pub row_order: Option<RowOrder>,
    /// Fitted on the whole dataset, as it is for test points.
    pub scaling: FittedScaling,
    /// Fitted on the training rows of the evaluation's first split, if there are no test points to scale.
    pub first_split_scaling: Option<FittedScaling>,
    pub dominant: Option<DominantFeature>,
    pub(super) float_checks: FloatChecks,
}

/// A feature that supplies most of the distances.
#[derive(Clone, Copy)]
pub struct DominantFeature {
    pub feature: usize,
    pub share: f64,
}

/// A trial beside its results.
#[derive(Clone, Copy)]
pub struct SolvedTrial<'a> {
    pub trial: &'a Trial,
    pub result: &'a TrialResult,
}

impl<'a> SolvedTrial<'a> {
    /// How the trial is scored, and what comes of that.
    pub fn evaluation(self) -> Option<(&'a EvaluationPlan, &'a Evaluation)> {
        (self.trial.evaluate.as_ref()).zip(self.result.evaluation.as_ref())
    }

    /// The workings that the trial asks for: none if it only inherits its points.
    pub fn workings(self) -> &'a [Working] {
        if self.trial.classifies {
            &self.result.workings
        } else {
            &[]
        }
    }
}

impl TrialResult {
    /// Test points that keep their working for templates, however few of them a page works out.
    pub const WORKED_POINTS: usize = 8;

    pub fn new(dataset: &Dataset, trial: &Trial, progress: Progress) -> Self {
        let evaluation = trial.evaluate.as_ref().map(|plan| {
            let samples = &plan.data(dataset).samples;
            evaluate(samples, trial.method, plan.protocol(), progress)
        });
        let row_order = trial.evaluate.as_ref().and_then(|plan| {
            let samples = &plan.data(dataset).samples;
            RowOrder::find(samples, trial.method, plan.protocol(), evaluation.as_ref()?)
        });

        let samples = &dataset.samples;
        let model = Model::new(samples, trial.method);
        let workings = work_out(
            &model,
            &trial.points,
            &trial.ks,
            trial.worked_count().max(Self::WORKED_POINTS),
            progress,
        );

        let scaling = FittedScaling::of_dataset(dataset, &model);
        let only_evaluates = trial.evaluate.as_ref().filter(|_| trial.points.is_empty());
        let first_split_scaling = only_evaluates
            .filter(|_| !scaling.rows.is_empty())
            .map(|evaluate| FittedScaling::of_first_split(dataset, evaluate, trial.method));

        // A lab of tasks alone never measures by its own method.
        let measures = !trial.points.is_empty() || trial.evaluate.is_some();
        let dominant = match measures {
            true => DominantFeature::find(&model, trial.points.first()),
            false => None,
        };

        Self {
            workings,
            evaluation,
            row_order,
            scaling,
            first_split_scaling,
            dominant,
            float_checks: FloatChecks::default(),
        }
    }
}

impl DominantFeature {
    /// It must dominate between rows too: from a point far outside the data, any feature can seem to.
    fn find(model: &Model, point: Option<&Point>) -> Option<Self> {
        let between_rows = Self::measure(model, None)?;
        if point.is_none() {
            return Some(between_rows);
        }
        Self::measure(model, point).filter(|found| found.feature == between_rows.feature)
    }

    /// From a test point or, without one, between rows.
    fn measure(model: &Model, point: Option<&Point>) -> Option<Self> {
        let samples = model.samples;
        if samples.width() < 2 || !model.method.sums_differences() {
            return None;
        }

        let sample_size =
            (DOMINANCE_VALUES / samples.width()).clamp(FEWEST_SAMPLED_ROWS, MOST_SAMPLED_ROWS);
        let rows = spread_out(samples.rows(), sample_size);
        let mut sums = vec![0.0; samples.width()];
        let mut random = Random::new(0);
        let pairs = rows.len() * FEWEST_PAIRS.div_ceil(rows.len());
        for &row in rows.iter().cycle().take(pairs) {
            let partner = rows[random.up_to(rows.len() - 1)];
            let from = point.map_or(samples.row(partner), |point| &point.values);
            let query = model.query(from);
            for (sum, part) in sums.iter_mut().zip(query.contributions(samples.row(row))) {
                *sum += part;
            }
        }

        let feature = (0..sums.len()).max_by(|&a, &b| sums[a].total_cmp(&sums[b]))?;
        let share = sums[feature] / sums.iter().sum::<f64>();
        let least_share = if samples.width() > FEW_FEATURES {
            DOMINANT_SHARE
        } else {
            DOMINANT_SHARE_AMONG_FEW
        };
        (share >= least_share).then_some(Self { feature, share })
    }
}
