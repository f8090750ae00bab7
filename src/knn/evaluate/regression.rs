//! How far a regression's estimates for the tested rows miss, for each K.
//!
//! A small evaluation is worked as on paper. A large one is worked in floats, and then again as on
//! paper for those K values whose scores are too close to the best to be told from it.

use std::marker::PhantomData;

use foldhash::HashSet;

use super::errors::{Number, Sums, of_training_mean, spread};
use super::score::Score;
use super::sweep::{Baseline, Evaluation, Sweep};
use super::validation::{Testable, validate};
use crate::knn::distance::{Query, TrainingSet};
use crate::knn::exact::{Exact, to_f64};
use crate::knn::predict::{ExactMean, Mean, Model};
use crate::knn::random::spread_out;
use crate::knn::search::{Neighbour, Progress, Ranking, Request};

/// Tested rows times the largest K, up to which long decimals take no time worth saving.
const FEW_NEIGHBOURS: usize = 500;
/// A plot has room for no more estimates, and all of them at every K could fill the memory.
const KEPT_ROWS: usize = 1_000;
/// The share of the targets' range by which floats may move an error. Most of it allows for the
/// weights of rows that lie very near.
const ESTIMATE_ERROR: f64 = 1e-8;
/// The roundings of a target's own size that can add to that.
const TARGET_ROUNDINGS: f64 = 16.0;

/// The number that a tested row is given.
#[derive(Clone, Copy, Debug)]
pub struct TestedEstimate {
    pub row: u32,
    pub value: f64,
}

pub fn evaluate(sweep: Sweep, progress: Progress) -> Evaluation {
    let tested = sweep.partition.tested_rows(sweep.samples);
    let kept = spread_out(tested.len(), KEPT_ROWS).into_iter();
    let kept: HashSet<u32> = kept.map(|at| tested[at]).collect();
    if tested.len() * sweep.ks[sweep.ks.len() - 1] <= FEW_NEIGHBOURS {
        return evaluate_in::<Exact>(sweep, &kept, progress);
    }

    let mut in_floats = evaluate_in::<f64>(sweep, &kept, progress);
    let close = close_to_best(sweep, &in_floats);
    // K values that take the same neighbours agree to the last bit.
    let best = &in_floats.scores[in_floats.best];
    if close
        .iter()
        .all(|&at| are_identical(&in_floats.scores[at], best))
    {
        return in_floats;
    }

    let ks: Vec<usize> = close.iter().map(|&at| sweep.ks[at]).collect();
    let again = Sweep {
        ks: &ks,
        scores_training_rows: false,
        ..sweep
    };
    let on_paper = evaluate_in::<Exact>(again, &kept, &|_| ());
    for (&at, score) in close.iter().zip(on_paper.scores) {
        in_floats.scores[at] = score;
    }
    Evaluation {
        scores: in_floats.scores,
        training: in_floats.training,
        repeated_rows: in_floats.repeated_rows,
        best: close[on_paper.best],
        ..on_paper
    }
}

/// The indices of the K values that could be the best on paper.
fn close_to_best(sweep: Sweep, evaluation: &Evaluation) -> Vec<usize> {
    let targets = sweep.samples.targets();
    let size = targets.low.abs().max(targets.high.abs());
    let uncertainty = ESTIMATE_ERROR * targets.range() + TARGET_ROUNDINGS * f64::EPSILON * size;

    let loss = |score: &Score| to_f64(&sweep.scoring.name.loss(&score.deciding()));
    let least = loss(&evaluation.scores[evaluation.best]);
    // Moving each error by `uncertainty` changes any of the losses by about that share of the MAE.
    let is_close = |score: &Score| {
        let mae = score
            .errors
            .as_ref()
            .map_or(0.0, |errors| to_f64(&errors.mae));
        (loss(score) - least) * mae <= uncertainty * loss(score)
    };
    (0..sweep.ks.len())
        .filter(|&at| is_close(&evaluation.scores[at]))
        .collect()
}

fn are_identical(a: &Score, b: &Score) -> bool {
    a.errors == b.errors && a.folds == b.folds
}

fn evaluate_in<N: Arithmetic>(sweep: Sweep, kept: &HashSet<u32>, progress: Progress) -> Evaluation {
    let samples = sweep.samples;
    let train = |rows: &[u32]| Regressor::<N> {
        model: Model::on_rows(samples, rows, sweep.method),
        kept,
        number: PhantomData,
    };
    let validation = validate(train, sweep.rounds(), progress);

    let scored = sweep.scored(&validation, |batches| total_scores(sweep, batches));
    let best = scored.best;
    let batches = validation.tested.iter();
    let at_best =
        batches.flat_map(|batch| batch.estimates.iter().skip(best).step_by(sweep.ks.len()));
    let mut estimates: Vec<TestedEstimate> = at_best.copied().collect();
    estimates.sort_unstable_by_key(|estimate| estimate.row);

    let errors = of_training_mean::<N>(samples, sweep.partition);
    Evaluation {
        baseline: Baseline {
            class: None,
            value: errors.value(sweep.scoring.name),
            errors: Some(errors),
        },
        estimates,
        ..scored
    }
}

fn total_scores<N: Number>(sweep: Sweep, batches: &[Batch<N>]) -> Vec<Score> {
    let rows: Vec<u32> = batches
        .iter()
        .flat_map(|batch| &batch.rows)
        .copied()
        .collect();
    let spread = spread::<N>(sweep.samples, &rows);

    let score = |at: usize| {
        let mut sums = Sums::default();
        let mut on_a_tie = 0;
        for totals in batches.iter().filter_map(|batch| batch.totals.get(at)) {
            sums.absorb(&totals.sums);
            on_a_tie += totals.on_a_tie;
        }

        let errors = sums.errors(rows.len(), &spread);
        Score {
            tested: rows.len(),
            on_a_tie,
            value: errors.value(sweep.scoring.name),
            errors: Some(errors),
            ..Score::default()
        }
    };
    (0..sweep.ks.len()).map(score).collect()
}

struct Regressor<'a, N> {
    model: Model<'a>,
    /// The rows whose estimates are kept.
    kept: &'a HashSet<u32>,
    number: PhantomData<N>,
}

#[derive(Default)]
struct Batch<N> {
    rows: Vec<u32>,
    /// One for each K.
    totals: Vec<Totals<N>>,
    /// For each kept row in turn, one for each K.
    estimates: Vec<TestedEstimate>,
    /// The latest row's estimates. The allocation is reused.
    means: Vec<f64>,
}

#[derive(Clone, Default)]
struct Totals<N> {
    sums: Sums<N>,
    on_a_tie: usize,
}

impl<N: Arithmetic> Testable for Regressor<'_, N> {
    type Batch = Batch<N>;
    type Target = u64;

    fn training(&self) -> &TrainingSet<'_> {
        &self.model.training
    }

    fn request(&self, depth: usize) -> Request {
        self.model.request(depth)
    }

    fn target(&self, row: u32) -> u64 {
        self.model.samples.target(row as usize).to_bits()
    }

    fn score(
        &self,
        batch: &mut Batch<N>,
        query: &Query,
        ranking: &Ranking,
        ks: &[usize],
        rows: &[u32],
    ) {
        batch.rows.extend(rows);
        batch.totals.resize(ks.len(), Totals::default());
        batch.means.clear();

        let mut mean = Mean::new(&self.model, query, ranking);
        for (&k, totals) in ks.iter().zip(&mut batch.totals) {
            mean.advance(k);
            batch.means.push(mean.value());
            totals.on_a_tie += rows.len() * usize::from(mean.splits_a_tie());
        }

        for &row in rows.iter().filter(|row| self.kept.contains(row)) {
            let estimates = batch
                .means
                .iter()
                .map(|&value| TestedEstimate { row, value });
            batch.estimates.extend(estimates);
        }

        let tested = Tested {
            model: &self.model,
            query,
            ranking,
            target: self.model.samples.target(rows[0] as usize),
            ks,
            means: &batch.means,
        };
        for (error, totals) in N::errors(&tested).zip(&mut batch.totals) {
            totals.sums.add(error, rows.len());
        }
    }
}

/// A row with its neighbours, and their mean in floats for each K.
struct Tested<'a> {
    model: &'a Model<'a>,
    query: &'a Query<'a>,
    ranking: &'a Ranking,
    target: f64,
    ks: &'a [usize],
    means: &'a [f64],
}

trait Arithmetic: Number {
    /// The target less the estimate, for each K.
    fn errors(tested: &Tested) -> impl Iterator<Item = Self>;
}

impl Arithmetic for f64 {
    #[inline]
    fn errors(tested: &Tested) -> impl Iterator<Item = Self> {
        tested.means.iter().map(|mean| tested.target - mean)
    }
}

impl Arithmetic for Exact {
    fn errors(tested: &Tested) -> impl Iterator<Item = Self> {
        let Tested {
            model,
            query,
            ranking,
            ..
        } = *tested;
        let mut mean = ExactMean::new(query.precision());
        let mut counted = 0;

        tested.ks.iter().map(move |&k| {
            let taken = ranking.taken(k, model.method.distance_ties);
            for at in counted..taken {
                let target = model.samples.target(ranking.neighbours[at].row as usize);
                mean.add(target, &tested.weight(at));
            }

            if taken > counted && taken == ranking.neighbours.len() {
                mean.add_all(
                    &model.unlisted_targets(ranking, k),
                    &tested.weight(taken - 1),
                );
            }
            counted = taken;
            mean.error(tested.target)
        })
    }
}

impl Tested<'_> {
    /// The weight of the neighbour at this position.
    fn weight(&self, at: usize) -> Exact {
        let neighbours = &self.ranking.neighbours;
        let precision = self.query.precision();
        let has_exact_match = neighbours[0].length == 0.0;

        // Beside an exact match, all that matters of a distance is whether it is 0.
        let Neighbour { row, length, .. } = neighbours[at];
        let distance = || match has_exact_match {
            true => precision.of(length),
            false => self.query.measure_without_terms(row).distance,
        };

        let weights = self.model.method.weights;
        weights.weight(distance, has_exact_match, |value| precision.of(value))
    }
}
