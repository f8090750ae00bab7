//! Finding each tested row's neighbours among its training rows, whatever is predicted from them.

use std::cell::LazyCell;
use std::ops::Range;

use foldhash::HashSet;
use rayon::prelude::*;

use super::splits::{Partition, without};
use crate::knn::distance::{FeatureMatrix, Query, Scaling, TrainingSet};
use crate::knn::random::spread_out;
use crate::knn::search::{Index, Progress, Queries, Ranking, Request, Searcher};

/// The training score is only for comparison, so on more rows than this a sample serves.
const LARGEST_SAMPLE: usize = 2_000;
/// A sample is one row in this many, so that it adds little to the time, but at least
/// [`SMALLEST_SAMPLE`].
const SAMPLE_RATIO: usize = 20;
const SMALLEST_SAMPLE: usize = 500;
/// Two folds at a time keep the cores busy without holding an index for every core.
const CONCURRENT_FOLDS: usize = 2;

/// A kind of prediction, trained on some rows.
pub trait Testable: Sync {
    /// The predictions and scores of the rows that one thread has tested.
    type Batch: Default + Send;
    /// What is predicted of a row.
    type Target: Ord;

    fn training(&self) -> &TrainingSet<'_>;

    /// What to ask of a search, so that up to `depth` rows can take part.
    fn request(&self, depth: usize) -> Request;

    fn target(&self, row: u32) -> Self::Target;

    /// Predicts for each K, and scores that for `rows`, which share the ranking and their target.
    fn score(
        &self,
        batch: &mut Self::Batch,
        query: &Query,
        ranking: &Ranking,
        ks: &[usize],
        rows: &[u32],
    );
}

/// Which rows are tested against which.
#[derive(Clone, Copy)]
pub struct Rounds<'a> {
    pub features: &'a FeatureMatrix,
    pub partition: &'a Partition,
    /// Ascending.
    pub ks: &'a [usize],
    /// Whether a sample of the training rows is scored too, and their repeats are counted.
    pub scores_training_rows: bool,
}

#[derive(Default)]
pub struct Validation<Batch> {
    pub tested: Vec<Batch>,
    /// Which of those batches belong to each fold, if there are folds.
    fold_batches: Vec<Range<usize>>,
    /// For a sample of the training rows, each with itself as a neighbour.
    pub training: Vec<Batch>,
    /// Training rows whose features are those of an earlier one.
    pub repeated_rows: usize,
}

impl<Batch> Validation<Batch> {
    /// The tested batches, fold by fold.
    pub fn folds(&self) -> impl Iterator<Item = &[Batch]> {
        let ranges = self.fold_batches.iter().cloned();
        ranges.map(|range| &self.tested[range])
    }
}

/// Tests the models that `train` makes from some of the rows.
pub fn validate<M: Testable>(
    train: impl Fn(&[u32]) -> M + Sync,
    rounds: Rounds,
    progress: Progress,
) -> Validation<M::Batch> {
    let rows = rounds.partition.training_rows(rounds.features);
    let mut sample = match rounds.scores_training_rows {
        true => training_sample(&rows),
        false => Vec::new(),
    };
    // Folds have models of their own, so this one may never be needed.
    let model = LazyCell::new(|| train(&rows));
    let tester = LazyCell::new(|| Tester::new(&*model, rounds.ks));

    let mut validation = Validation::default();
    match rounds.partition {
        Partition::LeaveOneOut => {
            // With no scaling to refit, one search serves a row both left out and left in.
            let sample_in_same_search = match model.training().scaler.scaling {
                Scaling::None => std::mem::take(&mut sample),
                _ => Vec::new(),
            };
            for batch in tester.leave_one_out(&sample_in_same_search, progress) {
                validation.tested.push(batch.tested);
                validation.training.push(batch.sampled);
            }
        }
        Partition::Holdout(tested) => validation.tested = tester.test(tested, progress),
        Partition::Folds(folds) => {
            for batches in cross_validate(&train, &rows, folds, rounds.ks, progress) {
                let start = validation.tested.len();
                validation.fold_batches.push(start..start + batches.len());
                validation.tested.extend(batches);
            }
        }
    }

    if !sample.is_empty() {
        validation.training = tester.test(&sample, &|_| ());
    }
    if rounds.scores_training_rows {
        validation.repeated_rows = rows.len() - model.training().points.len();
    }
    validation
}

/// The batches of each fold. `rows` are those of all the folds, ascending.
fn cross_validate<M: Testable>(
    train: &(impl Fn(&[u32]) -> M + Sync),
    rows: &[u32],
    folds: &[Vec<u32>],
    ks: &[usize],
    progress: Progress,
) -> Vec<Vec<M::Batch>> {
    let fold_progress = |share: f64| progress(share / folds.len() as f64);

    let mut batches = Vec::new();
    for concurrent in folds.chunks(CONCURRENT_FOLDS) {
        batches.par_extend(concurrent.par_iter().map(|fold| {
            let model = train(&without(rows, fold));
            Tester::new(&model, ks).test(fold, &fold_progress)
        }));
    }
    batches
}

fn training_sample(rows: &[u32]) -> Vec<u32> {
    let size = match rows.len() {
        all @ ..=LARGEST_SAMPLE => all,
        all => (all / SAMPLE_RATIO).clamp(SMALLEST_SAMPLE, LARGEST_SAMPLE),
    };
    let sample = spread_out(rows.len(), size);
    sample.into_iter().map(|at| rows[at]).collect()
}

/// A model with the index of its training rows.
struct Tester<'a, M> {
    model: &'a M,
    index: Index<'a>,
    ks: &'a [usize],
}

#[derive(Default)]
struct LeaveOneOutBatch<Batch> {
    tested: Batch,
    /// The rows of the training sample, with themselves left in.
    sampled: Batch,
    /// Reused for each row's ranking without itself.
    others: Ranking,
}

impl<'a, M: Testable> Tester<'a, M> {
    fn new(model: &'a M, ks: &'a [usize]) -> Self {
        Self {
            model,
            index: Index::new(model.training()),
            ks,
        }
    }

    fn largest_k(&self) -> usize {
        self.ks[self.ks.len() - 1]
    }

    /// Rows with the same target may come in any order, since that changes no prediction.
    fn rank<'s>(&self, searcher: &'s mut Searcher, query: &Query) -> &'s Ranking {
        searcher.rank(query, |a, b| self.model.target(a) == self.model.target(b))
    }

    fn test(&self, rows: &[u32], progress: Progress) -> Vec<M::Batch> {
        let rows = self.index.in_tree_order(rows);
        let request = self.model.request(self.largest_k());

        let visit = |batch: &mut M::Batch, at: usize, query: &Query, searcher: &mut Searcher| {
            let ranking = self.rank(searcher, query);
            self.model
                .score(batch, query, ranking, self.ks, &rows[at..=at]);
        };
        self.index
            .search_all(Queries::Rows(&rows), request, visit, progress)
    }

    /// Also scores the rows of `sample` with themselves left in.
    fn leave_one_out(&self, sample: &[u32], progress: Progress) -> Vec<LeaveOneOutBatch<M::Batch>> {
        let sample: HashSet<u32> = sample.iter().copied().collect();
        // One more, since each row finds itself.
        let request = self.model.request(self.largest_k() + 1);

        let visit = |batch: &mut LeaveOneOutBatch<M::Batch>,
                     at: usize,
                     query: &Query,
                     searcher: &mut Searcher| {
            let ranking = self.rank(searcher, query);
            let rows = self.index.rows_at(at);
            for &row in rows.iter().filter(|row| sample.contains(row)) {
                self.model
                    .score(&mut batch.sampled, query, ranking, self.ks, &[row]);
            }
            self.leave_each_out(batch, query, ranking, rows);
        };
        self.index
            .search_all(Queries::LeftOut, request, visit, progress)
    }

    /// `rows` all lie on the query's point, and `ranking` includes them.
    fn leave_each_out(
        &self,
        batch: &mut LeaveOneOutBatch<M::Batch>,
        query: &Query,
        ranking: &Ranking,
        rows: &[u32],
    ) {
        let mut score = |rows: &[u32]| {
            batch.others.copy_without(ranking, rows[0]);
            self.model
                .score(&mut batch.tested, query, &batch.others, self.ks, rows);
        };
        let (listed, unlisted) = rows.split_at(rows.len().min(self.largest_k() + 1));
        listed.chunks(1).for_each(&mut score);

        // Duplicates too far down to be listed all see the same neighbours, so one with each target
        // stands for them. The first goes alone, since without it another row is its target's earliest.
        let mut unlisted = unlisted.to_vec();
        unlisted.sort_by_key(|&row| self.model.target(row));
        for alike in unlisted.chunk_by(|&a, &b| self.model.target(a) == self.model.target(b)) {
            let (first, rest) = alike.split_at(1);
            score(first);
            if !rest.is_empty() {
                score(rest);
            }
        }
    }
}
