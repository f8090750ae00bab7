//! How many tested rows a classifier gets right, for each K.

use std::sync::Arc;

use super::splits::Partition;
use super::validation::{Model, validate};
use crate::knn::distance::{Query, TrainingSet};
use crate::knn::method::{Method, VoteTies};
use crate::knn::predict::{Classifier, Tally, TallyBuffers};
use crate::knn::samples::{Class, Samples};
use crate::knn::search::{Progress, Ranking, Request};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub correct: usize,
    /// With tied votes going to the lowest label, as in scikit-learn.
    pub correct_by_lowest_label: usize,
    /// Predictions that another way of breaking ties could change.
    pub on_a_tie: usize,
}

#[derive(Debug)]
pub struct Evaluation {
    /// One for each K.
    pub scores: Vec<Score>,
    /// For each K, the training rows that are classified correctly with themselves as a neighbour.
    pub training_correct: Vec<usize>,
    pub training_tested: usize,
    /// Training rows whose features are those of an earlier one.
    pub repeated_rows: usize,
    /// The index of the smallest K with the highest score.
    pub best: usize,
    /// Every tested row, ascending, with its prediction at the best K.
    pub predictions: Arc<[Prediction]>,
}

/// The class that a tested row is given.
#[derive(Clone, Copy, Debug)]
pub struct Prediction {
    pub row: u32,
    pub class: Class,
}

/// `ks` ascend.
pub fn evaluate(
    samples: &Samples,
    method: Method,
    partition: &Partition,
    ks: &[usize],
    progress: Progress,
) -> Evaluation {
    let train = |rows: &[u32]| Classifier::on_rows(samples, rows, method);
    let validation = validate(train, samples, partition, ks, progress);

    let scores = total_scores(&validation.tested, ks);
    let training_scores = total_scores(&validation.training, ks);
    // Of equal scores `max_by_key` takes the last.
    let best = (0..ks.len())
        .rev()
        .max_by_key(|&at| scores[at].correct)
        .expect("there is at least one K");

    Evaluation {
        scores,
        training_correct: training_scores.iter().map(|score| score.correct).collect(),
        training_tested: validation.sample_size,
        repeated_rows: validation.repeated_rows,
        best,
        predictions: predictions_at(best, &validation.tested, samples.rows()),
    }
}

/// The predictions for some rows, at every K.
#[derive(Default)]
pub struct Batch {
    rows: Vec<u32>,
    /// Row by row, one for each K.
    predictions: Vec<Class>,
    /// One for each K.
    scores: Vec<Score>,
    buffers: TallyBuffers,
}

impl Model for Classifier<'_> {
    type Batch = Batch;
    type Target = Class;

    fn training(&self) -> &TrainingSet<'_> {
        &self.training
    }

    fn request(&self, depth: usize) -> Request {
        Classifier::request(self, depth)
    }

    fn target(&self, row: u32) -> Class {
        self.class_of(row)
    }

    fn score(
        &self,
        batch: &mut Batch,
        query: &Query,
        ranking: &Ranking,
        ks: &[usize],
        rows: &[u32],
    ) {
        let truth = self.class_of(rows[0]);
        let mut tally = Tally::new(self, query, ranking, &mut batch.buffers);
        batch.scores.resize(ks.len(), Score::default());

        for (&k, score) in ks.iter().zip(&mut batch.scores) {
            tally.advance(k);
            let winner = tally.winner();
            let lowest_label = tally.winner_by(VoteTies::LowestLabel);

            batch.predictions.push(winner);
            score.correct += rows.len() * usize::from(winner == truth);
            score.correct_by_lowest_label += rows.len() * usize::from(lowest_label == truth);
            score.on_a_tie += rows.len() * usize::from(tally.rests_on_a_tie());
        }

        let first_row = batch.predictions.len() - ks.len()..batch.predictions.len();
        for _ in 1..rows.len() {
            batch.predictions.extend_from_within(first_row.clone());
        }
        batch.rows.extend(rows);
    }
}

fn total_scores(batches: &[Batch], ks: &[usize]) -> Vec<Score> {
    let mut totals = vec![Score::default(); ks.len()];
    for batch in batches {
        for (total, score) in totals.iter_mut().zip(&batch.scores) {
            total.correct += score.correct;
            total.correct_by_lowest_label += score.correct_by_lowest_label;
            total.on_a_tie += score.on_a_tie;
        }
    }
    totals
}

/// The predictions at the K with index `k_index`, in the order of the dataset's `rows`.
fn predictions_at(k_index: usize, batches: &[Batch], rows: usize) -> Arc<[Prediction]> {
    let mut by_row = vec![None; rows];
    for batch in batches {
        for (at, &row) in batch.rows.iter().enumerate() {
            by_row[row as usize] = Some(batch.predictions[at * batch.scores.len() + k_index]);
        }
    }
    (0..)
        .zip(by_row)
        .filter_map(|(row, class)| class.map(|class| Prediction { row, class }))
        .collect()
}
