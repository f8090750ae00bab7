//! The outcome of the worked example or of one task.

use schemars::JsonSchema;
use serde::Serialize;

use super::digits::rough_percent;
use super::evaluation::Evaluation;
use super::plot::{Plots, Scene};
use super::predictions::Predictions;
use super::scaling::Scaled;
use super::working::Working;
use crate::dataset::Dataset;
use crate::experiment::{self, TrialId};
use crate::knn::Norm;
use crate::solve::{self, DominantFeature, SolvedTrial};

/// From this share on, a figure would only say "99%".
const NEARLY_ALL: f64 = 0.99;

/// `example`, or a task's `result`.
#[derive(Serialize, JsonSchema)]
pub struct Trial {
    /// The task's number, unless it is the worked example.
    task: Option<usize>,
    #[serde(flatten)]
    scaled: Scaled,
    /// The K values, in the order given.
    ks: Vec<usize>,
    /// The first K.
    k: Option<usize>,
    /// The class or the estimate of the first point at the first K.
    prediction: Option<String>,
    /// How many points are classified.
    point_count: usize,
    /// The first points with their working: eight, or `worked_count` if that is more.
    points: Vec<Working>,
    /// How many of them the page works out.
    worked_count: usize,
    #[serde(flatten)]
    predictions: Predictions,
    /// The feature that supplies most of the distances, if one does.
    dominant: Option<Dominant>,
    /// The scores on held-out rows, if there are any.
    pub(super) evaluation: Option<Evaluation>,
}

/// A feature that outweighs the others.
#[derive(Serialize, JsonSchema)]
struct Dominant {
    /// Its name.
    feature: String,
    /// Its share of the sums that the distances come from, in whole per cent, rounded down.
    percent: String,
    /// Whether that is 99 or more.
    is_nearly_all: bool,
    /// What it is a share of: `distance_point`, `distance_rows`, `squares_point` or `squares_rows`.
    measure: &'static str,
    /// The point that it is measured from, unless it is measured between rows.
    point: Option<String>,
}

impl Trial {
    /// `workings` are the trial's own, or one student's.
    pub fn new(
        scene: Scene,
        solved: SolvedTrial,
        workings: &[solve::Working],
        plots: &mut Plots,
    ) -> Self {
        let SolvedTrial { trial, result } = solved;
        let dataset = scene.dataset;
        let task = match trial.id {
            TrialId::Example => None,
            TrialId::Task(task) => Some(task.number()),
        };
        let name = task.map_or("example".into(), |number| format!("task-{number}"));

        let mut points = Vec::new();
        for working in workings.iter().take_while(|working| working.shown > 0) {
            let name = format!("{name}-{}", points.len() + 1);
            points.push(Working::new(scene, solved, working, &name, plots));
        }

        // A key works out a student's own points.
        let is_personal = trial.points.is_empty();
        let wanted = if is_personal {
            points.len()
        } else {
            trial.worked_count()
        };
        let worked_count = wanted.min(points.len());

        Self {
            task,
            worked_count,
            scaled: Scaled::new(dataset, trial.method, &result.scaling),
            ks: trial.ks.clone(),
            k: trial.ks.first().copied(),
            prediction: workings
                .first()
                .map(|first| first.prediction_text(dataset, 0)),
            point_count: workings.len(),
            points,
            predictions: Predictions::new(dataset, &trial.ks, workings, worked_count),
            dominant: result
                .dominant
                .map(|dominant| Dominant::new(dataset, trial, dominant)),
            evaluation: Evaluation::new(dataset, solved, &name, plots),
        }
    }
}

impl Dominant {
    fn new(dataset: &Dataset, trial: &experiment::Trial, dominant: DominantFeature) -> Self {
        let point = trial.points.first();

        Self {
            feature: dataset.features[dominant.feature].name.clone(),
            percent: rough_percent(dominant.share),
            is_nearly_all: dominant.share >= NEARLY_ALL,
            measure: match (trial.method.simple_norm(), point) {
                (Some(Norm::Squares), Some(_)) => "squares_point",
                (Some(Norm::Squares), None) => "squares_rows",
                (_, Some(_)) => "distance_point",
                (_, None) => "distance_rows",
            },
            point: point.map(ToString::to_string),
        }
    }
}
