//! An evaluation's part of `results.json`.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Number;

use super::number;
use crate::knn::{self, Errors, Exact, ScoreName, to_f64};
use crate::report::Scores;
use crate::solve::SolvedTrial;

/// Scores under their names.
type Values = BTreeMap<&'static str, Number>;

#[derive(Clone, Serialize)]
pub struct Evaluation {
    pub task: Option<usize>,
    scores: Vec<Score>,
    best_k: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    test: Option<Score>,
    baseline: Values,
}

#[derive(Clone, Serialize)]
struct Score {
    k: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    correct: Option<usize>,
    total: usize,
    on_a_tie: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    correct_by_lowest_label: Option<usize>,
    /// Over all the rows together.
    #[serde(flatten)]
    values: Values,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_over_folds: Option<Number>,
}

impl Evaluation {
    pub fn new(solved: SolvedTrial) -> Option<Self> {
        let scores = Scores::of(solved)?;
        let entry = |k: usize, score| Score::new(k, score, scores.name());
        let by_k = scores.evaluate.ks.iter().zip(&scores.outcome.scores);
        let test = scores.outcome.test.as_ref();
        let baseline = &scores.outcome.baseline;

        Some(Self {
            task: solved.trial.id.task_number(),
            scores: by_k.map(|(&k, score)| entry(k, score)).collect(),
            best_k: scores.best_k(),
            test: test.map(|score| entry(scores.best_k(), score)),
            baseline: values(scores.name(), &baseline.value, baseline.errors.as_ref()),
        })
    }
}

impl Score {
    fn new(k: usize, score: &knn::Score, name: ScoreName) -> Self {
        let is_tuning = !score.folds.is_empty();
        let has_classes = score.errors.is_none();

        Self {
            k,
            correct: has_classes.then_some(score.correct),
            total: score.tested,
            on_a_tie: score.on_a_tie,
            correct_by_lowest_label: has_classes.then_some(score.correct_by_lowest_label),
            values: values(name, &score.value, score.errors.as_ref()),
            mean_over_folds: is_tuning.then(|| number(to_f64(&score.deciding()))),
        }
    }
}

/// The chosen score or, in regression, all three.
fn values(name: ScoreName, value: &Exact, errors: Option<&Errors>) -> Values {
    let values = match errors {
        Some(Errors { rmse, mae, r2, .. }) => vec![("rmse", rmse), ("mae", mae), ("r2", r2)],
        None => vec![(name.key(), value)],
    };
    let entry = |(name, value)| (name, number(to_f64(value)));
    values.into_iter().map(entry).collect()
}
