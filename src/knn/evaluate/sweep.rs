//! Scoring each K on one partition, and choosing the best.

use std::sync::Arc;

use super::accuracy::{self, Prediction};
use super::errors::Errors;
use super::regression::{self, TestedEstimate};
use super::score::{Score, Scoring};
use super::splits::Partition;
use super::validation::{Rounds, Validation};
use crate::knn::exact::Exact;
use crate::knn::method::Method;
use crate::knn::samples::{Class, Samples};
use crate::knn::search::Progress;

#[derive(Debug, Default)]
pub struct Evaluation {
    pub scoring: Scoring,
    /// One for each K. With tuning, they are the folds'.
    pub scores: Vec<Score>,
    /// The same for a sample of the training rows, each with itself as a neighbour.
    pub training: Vec<Score>,
    /// Training rows whose features are those of an earlier one.
    pub repeated_rows: usize,
    /// The index of the smallest K with the best score.
    pub best: usize,
    /// With tuning, the best K's score on the test rows.
    pub test: Option<Score>,
    /// Scored on the same rows as [`Self::result`].
    pub baseline: Baseline,
    /// Those rows, ascending, each with its class at the best K. A regression has none.
    pub predictions: Arc<[Prediction]>,
    /// In regression, their estimates instead: of many rows, a sample.
    pub estimates: Vec<TestedEstimate>,
}

/// The score of giving every row the same answer, whatever its features.
#[derive(Debug, Default)]
pub struct Baseline {
    /// In regression there is none, and the answer is the training rows' mean.
    pub class: Option<Class>,
    pub value: Exact,
    pub errors: Option<Errors>,
}

impl Evaluation {
    /// The score that the evaluation ends in.
    pub fn result(&self) -> &Score {
        self.test.as_ref().unwrap_or(&self.scores[self.best])
    }
}

#[derive(Clone, Copy)]
pub struct Sweep<'a> {
    pub samples: &'a Samples,
    pub method: Method,
    pub partition: &'a Partition,
    /// Ascending.
    pub ks: &'a [usize],
    pub scoring: Scoring,
    /// Whether the mean over the folds chooses K, rather than the score over all their rows.
    pub averages_folds: bool,
    pub scores_training_rows: bool,
}

impl<'a> Sweep<'a> {
    pub fn rounds(self) -> Rounds<'a> {
        Rounds {
            features: self.samples,
            partition: self.partition,
            ks: self.ks,
            scores_training_rows: self.scores_training_rows,
        }
    }

    pub fn run(self, progress: Progress) -> Evaluation {
        match self.samples.targets {
            None => accuracy::evaluate(self, progress),
            Some(_) => regression::evaluate(self, progress),
        }
    }

    /// The scores, with nothing yet of the predictions at the best K. `score` gives those at each
    /// K for the rows of some batches.
    pub fn scored<Batch>(
        self,
        validation: &Validation<Batch>,
        score: impl Fn(&[Batch]) -> Vec<Score>,
    ) -> Evaluation {
        let scores = self.tested_scores(validation, &score);
        Evaluation {
            scoring: self.scoring,
            best: self.best(&scores),
            scores,
            training: match self.scores_training_rows {
                true => score(&validation.training),
                false => Vec::new(),
            },
            repeated_rows: validation.repeated_rows,
            ..Evaluation::default()
        }
    }

    fn tested_scores<Batch>(
        self,
        validation: &Validation<Batch>,
        score: impl Fn(&[Batch]) -> Vec<Score>,
    ) -> Vec<Score> {
        let mut scores = score(&validation.tested);
        if !self.averages_folds {
            return scores;
        }

        for fold in validation.folds() {
            for (whole, part) in scores.iter_mut().zip(score(fold)) {
                whole.folds.push(part.value);
            }
        }
        scores
    }

    /// The index of the best score, or of the first of several.
    fn best(self, scores: &[Score]) -> usize {
        let values = scores.iter().map(Score::deciding).enumerate();
        let best = values.min_by(|(_, a), (_, b)| self.scoring.name.compare(b, a));
        best.expect("there is at least one K").0
    }
}
