//! How well a model does on the tested rows, for each K.

use std::sync::Arc;

use super::confusion::Confusion;
use super::score::{Score, ScoreName, ratio};
use super::sweep::{Evaluation, Sweep};
use super::validation::{Testable, validate};
use crate::knn::distance::{Query, TrainingSet};
use crate::knn::method::VoteTies;
use crate::knn::predict::{Model, Tally, TallyBuffers};
use crate::knn::samples::Class;
use crate::knn::search::{Progress, Ranking, Request};

/// The class that a tested row is given.
#[derive(Clone, Copy, Debug)]
pub struct Prediction {
    pub row: u32,
    pub class: Class,
}

pub fn evaluate(sweep: Sweep, progress: Progress) -> Evaluation {
    let samples = sweep.samples;
    let train = |rows: &[u32]| Model::on_rows(samples, rows, sweep.method);
    let validation = validate(train, sweep.rounds(), progress);

    let scored = sweep.scored(&validation, |batches| total_scores(sweep, batches));
    let predictions = predictions_at(scored.best, &validation.tested, samples.rows());
    Evaluation {
        baseline: Confusion::of(samples, &predictions).baseline(sweep.scoring),
        predictions,
        ..scored
    }
}

/// The predictions for some rows, at every K.
#[derive(Default)]
pub struct Batch {
    rows: Vec<u32>,
    /// Row by row, one for each K.
    predictions: Vec<Class>,
    /// One for each K.
    scores: Vec<Counts>,
    buffers: TallyBuffers,
}

/// The part of a [`Score`] that is counted row by row.
#[derive(Clone, Copy, Default)]
struct Counts {
    correct: usize,
    correct_by_lowest_label: usize,
    on_a_tie: usize,
    on_a_tied_vote: usize,
}

impl Testable for Model<'_> {
    type Batch = Batch;
    type Target = Class;

    fn training(&self) -> &TrainingSet<'_> {
        &self.training
    }

    fn request(&self, depth: usize) -> Request {
        Model::request(self, depth)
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
        batch.scores.resize(ks.len(), Counts::default());

        for (&k, score) in ks.iter().zip(&mut batch.scores) {
            tally.advance(k);
            let winner = tally.winner();
            let lowest_label = tally.winner_by(VoteTies::LowestLabel);

            batch.predictions.push(winner);
            score.correct += rows.len() * usize::from(winner == truth);
            score.correct_by_lowest_label += rows.len() * usize::from(lowest_label == truth);
            score.on_a_tie += rows.len() * usize::from(tally.rests_on_a_tie());
            score.on_a_tied_vote += rows.len() * usize::from(tally.is_only_a_tied_vote());
        }

        let first_row = batch.predictions.len() - ks.len()..batch.predictions.len();
        for _ in 1..rows.len() {
            batch.predictions.extend_from_within(first_row.clone());
        }
        batch.rows.extend(rows);
    }
}

fn total_scores(sweep: Sweep, batches: &[Batch]) -> Vec<Score> {
    let mut totals = vec![Score::default(); sweep.ks.len()];
    for batch in batches {
        for (total, score) in totals.iter_mut().zip(&batch.scores) {
            total.tested += batch.rows.len();
            total.correct += score.correct;
            total.correct_by_lowest_label += score.correct_by_lowest_label;
            total.on_a_tie += score.on_a_tie;
            total.on_a_tied_vote += score.on_a_tied_vote;
        }
    }

    // Accuracy follows from the counts, so it needs no pass over all the predictions.
    if sweep.scoring.name == ScoreName::Accuracy {
        for total in &mut totals {
            total.value = ratio(total.correct, total.tested);
        }
    } else {
        for (total, confusion) in totals.iter_mut().zip(confusions(sweep, batches)) {
            total.value = confusion.score(sweep.scoring);
        }
    }
    totals
}

/// One for each K.
fn confusions(sweep: Sweep, batches: &[Batch]) -> Vec<Confusion> {
    let ks = sweep.ks.len();
    let mut confusions = vec![Confusion::new(sweep.samples.class_count()); ks];
    for batch in batches {
        for (&row, predictions) in batch.rows.iter().zip(batch.predictions.chunks(ks)) {
            let truth = sweep.samples.classes[row as usize];
            for (confusion, &prediction) in confusions.iter_mut().zip(predictions) {
                confusion.add(truth, prediction, 1);
            }
        }
    }
    confusions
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
