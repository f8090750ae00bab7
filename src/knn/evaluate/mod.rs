//! Scoring predictions for rows that were not trained on, for every K from one search.
//!
//! [`validation`] decides which rows meet which, whatever is predicted. A kind of prediction
//! implements its `Testable`, as [`accuracy`] does for classes and [`regression`] for numbers.

mod accuracy;
mod confusion;
mod errors;
mod regression;
mod score;
mod splits;
mod sweep;
mod validation;

pub use accuracy::Prediction;
pub use confusion::{Confusion, Share};
pub use errors::Errors;
pub use regression::TestedEstimate;
pub use score::{Score, ScoreName, Scoring};
pub use splits::{Holdout, Partition, plain_folds, stratified_folds};
pub use sweep::Evaluation;
pub(super) use validation::{Rounds, Testable, validate};

use self::sweep::Sweep;
use super::method::Method;
use super::samples::Samples;
use super::search::Progress;

/// Which rows are tested against which, at which K, and what makes a K the best.
#[derive(Clone, Copy)]
pub struct Protocol<'a> {
    pub partition: &'a Partition,
    /// Folds within the training rows. They choose K, and only that K meets the test rows.
    pub tuning: Option<&'a Partition>,
    /// Ascending.
    pub ks: &'a [usize],
    pub scoring: Scoring,
    /// Whether a sample of the training rows is scored too, for comparison.
    pub scores_training_rows: bool,
}

/// The share of a tuned evaluation's work that the folds take, roughly.
const TUNING_SHARE: f64 = 0.8;

impl<'a> Protocol<'a> {
    /// Scored by accuracy, with no tuning.
    pub fn new(partition: &'a Partition, ks: &'a [usize]) -> Self {
        Self {
            partition,
            tuning: None,
            ks,
            scoring: Scoring::default(),
            scores_training_rows: true,
        }
    }
}

pub fn evaluate(
    samples: &Samples,
    method: Method,
    protocol: Protocol,
    progress: Progress,
) -> Evaluation {
    let on_test_rows = Sweep {
        samples,
        method,
        partition: protocol.partition,
        ks: protocol.ks,
        scoring: protocol.scoring,
        averages_folds: false,
        scores_training_rows: protocol.scores_training_rows,
    };
    let Some(folds) = protocol.tuning else {
        return on_test_rows.run(progress);
    };

    let on_folds = Sweep {
        partition: folds,
        averages_folds: true,
        ..on_test_rows
    };
    let tuned = on_folds.run(&|share| progress(TUNING_SHARE * share));

    let at_chosen_k = Sweep {
        ks: &protocol.ks[tuned.best..=tuned.best],
        scores_training_rows: false,
        ..on_test_rows
    };
    let mut tested = at_chosen_k.run(&|share| progress((1.0 - TUNING_SHARE) * share));

    Evaluation {
        scores: tuned.scores,
        training: tuned.training,
        repeated_rows: tuned.repeated_rows,
        best: tuned.best,
        test: tested.scores.pop(),
        ..tested
    }
}
