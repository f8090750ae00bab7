//! Scoring the classifier on rows that it was not trained on, for every K from one search.

use std::sync::Arc;

use rayon::prelude::*;

use super::classifier::Classifier;
use super::method::{Method, Scaling, VoteTies};
use super::ranking::Ranking;
use super::ruler::Query;
use super::samples::{Class, Samples, spread_out};
use super::search::{Index, Queries, Searcher};
use super::vote::Ballot;

/// Training accuracy is a yardstick, so on more rows than this a sample serves.
const TRAINING_SAMPLE: usize = 2_000;

/// Which rows are tested against which.
#[derive(Clone, Debug)]
pub enum Partition {
    LeaveOneOut,
    /// Each set of rows in turn, against all the others.
    Folds(Vec<Vec<u32>>),
    /// One set of rows against the others.
    Holdout(Vec<u32>),
}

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

/// The predictions for some rows, at every K.
#[derive(Default)]
struct Marks {
    rows: Vec<u32>,
    predictions: Vec<Class>,
    scores: Vec<Score>,
    ballot: Ballot,
}

impl Marks {
    fn mark(&mut self, ruler: &Query, ranking: &Ranking, ks: &[usize], rows: &[u32]) {
        let truth = ruler.classifier.samples.classes[rows[0] as usize];
        let mut count = self.ballot.open(ruler, ranking);
        self.scores.resize(ks.len(), Score::default());
        for (&k, score) in ks.iter().zip(&mut self.scores) {
            count.advance(k);
            let winner = count.winner();
            self.predictions.push(winner);
            score.correct += rows.len() * usize::from(winner == truth);
            score.correct_by_lowest_label +=
                rows.len() * usize::from(count.winner_by(VoteTies::LowestLabel) == truth);
            score.on_a_tie += rows.len() * usize::from(count.rests_on_a_tie());
        }
        // The rows are of one class and share the ranking, so they share the predictions too.
        for _ in 1..rows.len() {
            self.predictions
                .extend_from_within(self.predictions.len() - ks.len()..);
        }
        self.rows.extend(rows);
    }
}

/// `ks` ascend. `progress` is told each further share of the work that is done.
pub fn evaluate(
    samples: &Samples,
    method: Method,
    plan: &Partition,
    ks: &[usize],
    progress: &(dyn Fn(f64) + Sync),
) -> Evaluation {
    let without = |tested: &[u32]| {
        let mut is_training = vec![true; samples.rows()];
        tested
            .iter()
            .for_each(|&row| is_training[row as usize] = false);
        (0..samples.rows() as u32)
            .filter(|&row| is_training[row as usize])
            .collect::<Vec<_>>()
    };
    let training = without(if let Partition::Holdout(tested) = plan {
        tested
    } else {
        &[]
    });
    let classifier = Classifier::on_rows(samples, &training, method);
    let index = Index::new(&classifier);
    let most = if training.len() <= TRAINING_SAMPLE {
        TRAINING_SAMPLE
    } else {
        (training.len() / 20).clamp(TRAINING_SAMPLE / 4, TRAINING_SAMPLE)
    };
    let sample: Vec<u32> = spread_out(training.len(), most)
        .into_iter()
        .map(|at| training[at])
        .collect();
    let mut trained = None;
    let tested = match plan {
        // Unless the scaling is fitted again, a row that is left out has its training neighbours at hand.
        Partition::LeaveOneOut if method.scaling == Scaling::None => {
            let (tested, of_sample) = leave_one_out(&index, ks, &sample, progress);
            trained = Some(of_sample);
            tested
        }
        Partition::LeaveOneOut => leave_one_out(&index, ks, &[], progress).0,
        Partition::Holdout(tested) => test(&index, tested, ks, progress),
        Partition::Folds(folds) => {
            let fold = |tested: &Vec<u32>| {
                let classifier = Classifier::on_rows(samples, &without(tested), method);
                test(&Index::new(&classifier), tested, ks, &|share| {
                    progress(share / folds.len() as f64)
                })
            };
            // Two at a time fill each other's pauses without holding an index for every core.
            folds
                .chunks(2)
                .flat_map(|pair| pair.par_iter().flat_map(fold).collect::<Vec<_>>())
                .collect()
        }
    };
    let training_scores = total(
        &trained.unwrap_or_else(|| test(&index, &sample, ks, &|_| ())),
        ks,
    );

    let scores = total(&tested, ks);
    let best = (0..ks.len())
        .rev()
        .max_by_key(|&at| scores[at].correct)
        .expect("there is at least one K");
    let mut by_row = vec![None; samples.rows()];
    for marks in &tested {
        marks
            .rows
            .iter()
            .zip(marks.predictions.chunks(ks.len()))
            .for_each(|(&row, predictions)| by_row[row as usize] = Some(predictions[best]));
    }
    Evaluation {
        scores,
        training_correct: training_scores.iter().map(|score| score.correct).collect(),
        training_tested: sample.len(),
        repeated_rows: training.len() - classifier.sites.len(),
        best,
        predictions: (0..)
            .zip(by_row)
            .filter_map(|(row, prediction)| {
                Some(Prediction {
                    row,
                    class: prediction?,
                })
            })
            .collect(),
    }
}

fn total(marks: &[Marks], ks: &[usize]) -> Vec<Score> {
    let mut scores = vec![Score::default(); ks.len()];
    for marks in marks {
        for (sum, part) in scores.iter_mut().zip(&marks.scores) {
            sum.correct += part.correct;
            sum.correct_by_lowest_label += part.correct_by_lowest_label;
            sum.on_a_tie += part.on_a_tie;
        }
    }
    scores
}

fn test(index: &Index, rows: &[u32], ks: &[usize], progress: &(dyn Fn(f64) + Sync)) -> Vec<Marks> {
    let rows = index.in_tree_order(rows);
    let visit = |marks: &mut Marks, at: usize, ruler: &Query, searcher: &mut Searcher| {
        marks.mark(ruler, searcher.rank(ruler, true), ks, &rows[at..=at])
    };
    index.sweep(Queries::Rows(&rows), ks[ks.len() - 1], visit, progress)
}

/// Also marks the rows of `sample` with themselves left in.
fn leave_one_out(
    index: &Index,
    ks: &[usize],
    sample: &[u32],
    progress: &(dyn Fn(f64) + Sync),
) -> (Vec<Marks>, Vec<Marks>) {
    let (reach, classes) = (ks[ks.len() - 1] + 1, &index.classifier.samples.classes);
    let sample: foldhash::HashSet<u32> = sample.iter().copied().collect();
    let visit =
        |batch: &mut (Marks, Marks, Ranking), at: usize, ruler: &Query, searcher: &mut Searcher| {
            let ((marks, trained, others), whole) = (batch, searcher.rank(ruler, true));
            let twins = index.classifier.rows_at(&index.sites[at]);
            twins
                .iter()
                .filter(|row| sample.contains(row))
                .for_each(|&row| trained.mark(ruler, whole, ks, &[row]));
            let mut mark = |rows: &[u32]| {
                others.copy_without(whole, rows[0], classes[rows[0] as usize]);
                marks.mark(ruler, others, ks, rows);
            };
            // Twins too far down to be listed all see the same neighbours: one of each class stands for them.
            let (listed, unlisted) = twins.split_at(twins.len().min(reach));
            listed.chunks(1).for_each(&mut mark);
            let mut unlisted = unlisted.to_vec();
            unlisted.sort_by_key(|&row| classes[row as usize]);
            unlisted
                .chunk_by(|&a, &b| classes[a as usize] == classes[b as usize])
                .for_each(mark);
        };
    index
        .sweep(Queries::LeftOut, reach, visit, progress)
        .into_iter()
        .map(|(tested, trained, _)| (tested, trained))
        .unzip()
}
