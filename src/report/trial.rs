//! The outcome of the worked example or of one task.

use schemars::JsonSchema;
use serde::Serialize;

use super::Partial;
use super::dataset::{Row, scaled_values};
use super::digits::{Digits, alone, rough_percent};
use super::evaluation::Evaluation;
use super::method::Method;
use super::plot::{Plots, Scene};
use super::working::Working;
use crate::solve::{self, TrialResult};
use crate::{experiment, knn};

/// Predictions in the table of points that get no working.
const LISTED_PREDICTIONS: usize = 200;
/// K values that the table has columns for.
const LISTED_KS: usize = 6;

/// `example`, or a task's `result`.
#[derive(Serialize, JsonSchema)]
pub struct Trial {
    /// How distances are measured and votes are counted.
    method: Method,
    /// The K values, in the order given.
    ks: Vec<usize>,
    /// The first K.
    k: Option<usize>,
    /// The class of the first point at the first K.
    prediction: Option<String>,
    /// How many points are classified.
    point_count: usize,
    /// The points whose working is shown.
    points: Vec<Working>,
    /// The K values that `predictions` has columns for.
    listed_ks: Vec<usize>,
    /// Every point with its classes, where not all get their working shown.
    predictions: Partial<Prediction>,
    /// How each feature is scaled. Empty without scaling.
    fit: Partial<Fit>,
    /// The first rows of the dataset with their values scaled. Empty without scaling.
    scaled: Partial<ScaledRow>,
    /// The feature that supplies most of the distances, if one does.
    dominant: Option<Dominant>,
    /// The scores on held-out rows, if there are any.
    evaluation: Option<Evaluation>,
}

/// A point in a table of predictions.
#[derive(Serialize, JsonSchema)]
struct Prediction {
    /// Its values in brackets.
    point: String,
    /// Its class for each of `listed_ks`.
    classes: Vec<String>,
    /// For each of those, whether a tie could change it.
    on_a_tie: Vec<bool>,
}

/// One feature's scaling.
#[derive(Serialize, JsonSchema)]
struct Fit {
    /// The feature's name.
    feature: String,
    /// What is subtracted: the minimum or the mean.
    centre: String,
    /// What the rest is divided by: the range or the standard deviation.
    spread: String,
    /// Whether the feature is constant, and so divided by 1.
    constant: bool,
}

/// A row after scaling.
#[derive(Serialize, JsonSchema)]
struct ScaledRow {
    /// The row as given.
    row: Row,
    /// Its scaled values.
    values: Vec<String>,
}

/// A feature that outweighs the others.
#[derive(Serialize, JsonSchema)]
struct Dominant {
    /// Its name.
    feature: String,
    /// Its share of the sums that the distances come from, in whole per cent, rounded down.
    percent: String,
}

impl Trial {
    /// `name` starts the names of its figures.
    pub fn new(
        scene: Scene,
        trial: &experiment::Trial,
        outcome: &TrialResult,
        workings: &[solve::Working],
        name: &str,
        plots: &mut Plots,
    ) -> Self {
        let dataset = scene.dataset;
        let worked = workings
            .iter()
            .take_while(|working| working.shown > 0)
            .enumerate();
        let points: Vec<Working> = worked
            .map(|(at, working)| {
                Working::new(
                    scene,
                    trial.method,
                    &outcome.fit,
                    working,
                    &format!("{name}-{}", at + 1),
                    plots,
                )
            })
            .collect();
        let prediction = |working: &solve::Working| Prediction {
            point: working.point.to_string(),
            classes: working
                .votes
                .iter()
                .take(LISTED_KS)
                .map(|vote| dataset.class_name(vote.winner).into())
                .collect(),
            on_a_tie: working
                .votes
                .iter()
                .take(LISTED_KS)
                .map(|vote| !vote.others.is_empty())
                .collect(),
        };
        let fitted: Vec<_> = outcome
            .fit
            .iter()
            .enumerate()
            .filter_map(|(feature, fit)| Some((feature, fit.as_ref()?)))
            .collect();
        let fit = |(feature, scale): (usize, &knn::ExactScale)| {
            let knn::ExactScale { centre, spread } = scale;
            // The centre needs as many decimals as the spread, however large it is.
            let (digits, (low, high)) = (
                Digits::readable([spread], 5),
                dataset.samples.ranges()[feature],
            );
            let centre = if digits.is_exact(centre) {
                alone(centre)
            } else {
                digits.show(centre)
            };
            Fit {
                feature: dataset.features[feature].name.clone(),
                centre,
                spread: digits.show(spread),
                constant: low == high,
            }
        };
        let scaled_row = |(row, scaled): (usize, &Vec<knn::Exact>)| {
            let texts = dataset
                .features
                .iter()
                .zip(dataset.samples.row(row))
                .map(|(feature, &value)| feature.show(value));
            ScaledRow {
                row: Row::new(dataset, row),
                values: scaled_values(dataset, texts, scaled),
            }
        };
        let most_scaled = if outcome.scaled_rows.len() == dataset.rows() {
            dataset.rows()
        } else {
            5
        };
        let scaled: Vec<ScaledRow> = outcome
            .scaled_rows
            .iter()
            .enumerate()
            .take(most_scaled)
            .map(scaled_row)
            .collect();
        let evaluated = trial.evaluate.as_ref().zip(outcome.evaluation.as_ref());
        Self {
            method: trial.method.into(),
            ks: trial.ks.clone(),
            k: trial.ks.first().copied(),
            prediction: workings
                .first()
                .map(|working| dataset.class_name(working.votes[0].winner).into()),
            point_count: workings.len(),
            listed_ks: trial.ks.iter().take(LISTED_KS).copied().collect(),
            predictions: Partial::of(
                workings[..if points.len() < workings.len() {
                    workings.len()
                } else {
                    0
                }]
                    .iter()
                    .map(prediction),
                LISTED_PREDICTIONS,
            ),
            points,
            fit: Partial::of(fitted.into_iter().map(fit), 15),
            scaled: Partial {
                more: dataset.rows() - scaled.len(),
                shown: scaled,
            },
            dominant: outcome.dominant.map(|dominant| Dominant {
                feature: dataset.features[dominant.feature].name.clone(),
                percent: rough_percent(dominant.share),
            }),
            evaluation: evaluated
                .map(|(plan, scores)| Evaluation::new(dataset, plan, scores, name, plots)),
        }
    }
}
