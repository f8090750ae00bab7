//! The answers to questions about an evaluation.
//!
//! Of the other ways to break ties, the one that students' programs take is accepted: scikit-learn's.

use super::{Accepted, Key};
use crate::digits::{mean_percent, percent};
use crate::knn::{Evaluation, ScoreName, to_f64};

/// In percentage points. One decimal is asked for, so its rounding is always allowed.
const LEAST_TOLERANCE: f64 = 0.05;
/// A whole per cent will do where that still tells how many rows were right.
const MOST_TOLERANCE: f64 = 0.5;
/// The share of one tested row's worth that is allowed: less than half, so no other count passes.
const SHARE_OF_A_ROW: f64 = 0.49;

/// `at` is the index of the question's K among the evaluation's.
pub fn accuracy(evaluation: &Evaluation, at: usize) -> Key {
    let score = &evaluation.scores[at];
    let tested = score.tested;
    let one_row = 100.0 / tested as f64;

    let over_all_rows = score.correct as f64 * one_row;
    let mut value = over_all_rows;
    let mut key = percent(score.correct, tested);

    // Where folds tune K, the report and `GridSearchCV` give their mean.
    if evaluation.scoring.name == ScoreName::Accuracy && !score.folds.is_empty() {
        value = 100.0 * to_f64(&score.deciding());
        key = mean_percent(&score.deciding());
    }

    let mut others = vec![
        over_all_rows,
        score.correct_by_lowest_label as f64 * one_row,
    ];
    others.dedup();
    others.retain(|&other| other != value);

    let accepted = Accepted::Number {
        value,
        within: (SHARE_OF_A_ROW * one_row).clamp(LEAST_TOLERANCE, MOST_TOLERANCE),
        on_a_tie: others,
    };
    Key::new(key + "%", accepted)
}

/// The key has the smallest of the K values that do best, and any of them is right.
pub fn best_k(evaluation: &Evaluation, ks: &[usize]) -> Key {
    let scores = &evaluation.scores;
    let best = scores[evaluation.best].deciding();
    let name = evaluation.scoring.name;
    let counts_decide = name == ScoreName::Accuracy && evaluation.test.is_none();
    let most_by_label = scores.iter().map(|it| it.correct_by_lowest_label).max();

    let is_as_good = |&at: &usize| {
        name.compare(&scores[at].deciding(), &best).is_eq()
            || (counts_decide && Some(scores[at].correct_by_lowest_label) == most_by_label)
    };
    let others = (0..ks.len()).filter(|&at| at != evaluation.best);
    let accepted = Accepted::Number {
        value: ks[evaluation.best] as f64,
        within: 0.0,
        on_a_tie: others.filter(is_as_good).map(|at| ks[at] as f64).collect(),
    };
    Key::new(ks[evaluation.best].to_string(), accepted)
}
