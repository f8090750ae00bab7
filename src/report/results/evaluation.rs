//! An evaluation's part of `results.json`.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Number;

use super::number;
use crate::knn::{self, ScoreName, to_f64};
use crate::report::Scores;
use crate::solve::SolvedTrial;

#[derive(Clone, Serialize)]
pub struct Evaluation {
    pub task: Option<usize>,
    scores: Vec<Score>,
    best_k: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    test: Option<Score>,
}

#[derive(Clone, Serialize)]
struct Score {
    k: usize,
    correct: usize,
    total: usize,
    on_a_tie: usize,
    correct_by_lowest_label: usize,
    /// Each score under its name, over all the rows together.
    #[serde(flatten)]
    values: BTreeMap<&'static str, Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_over_folds: Option<Number>,
}

impl Evaluation {
    pub fn new(solved: SolvedTrial) -> Option<Self> {
        let scores = Scores::of(solved)?;
        let entry = |k: usize, score| Score::new(k, score, scores.name());
        let by_k = scores.evaluate.ks.iter().zip(&scores.outcome.scores);
        let test = scores.outcome.test.as_ref();

        Some(Self {
            task: solved.trial.id.task_number(),
            scores: by_k.map(|(&k, score)| entry(k, score)).collect(),
            best_k: scores.best_k(),
            test: test.map(|score| entry(scores.best_k(), score)),
        })
    }
}

impl Score {
    fn new(k: usize, score: &knn::Score, name: ScoreName) -> Self {
        let is_tuning = !score.folds.is_empty();

        Self {
            k,
            correct: score.correct,
            total: score.tested,
            on_a_tie: score.on_a_tie,
            correct_by_lowest_label: score.correct_by_lowest_label,
            values: [(name.key(), number(to_f64(&score.value)))].into(),
            mean_over_folds: is_tuning.then(|| number(to_f64(&score.deciding()))),
        }
    }
}
