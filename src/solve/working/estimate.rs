//! A working's mean for each K, and how far a tie could move it.

use std::ops::Deref;

use super::Ranked;
use super::neighbourhood::Neighbourhood;
use crate::digits::Digits;
use crate::knn::{Exact, ExactMean, Model, Query, Ranking, Samples, Targets};

/// The fewest significant digits that an estimate is asked for with.
const FEWEST_DIGITS: isize = 3;
/// Of the digits in which the targets differ, this many are asked for.
const TELLING_DIGITS: isize = 2;

/// Dereferences to its [`Neighbourhood`].
pub struct Estimate {
    pub neighbourhood: Neighbourhood,
    pub value: Exact,
    /// Its numerator and its denominator. With equal weights, the targets' sum and their number.
    pub weighted_sum: Exact,
    pub total_weight: Exact,
    /// The least and the greatest that any choice among the tied rows gives.
    pub lowest: Exact,
    pub highest: Exact,
}

impl Deref for Estimate {
    type Target = Neighbourhood;

    fn deref(&self) -> &Neighbourhood {
        &self.neighbourhood
    }
}

impl Estimate {
    pub fn rests_on_a_tie(&self) -> bool {
        self.lowest != self.highest
    }

    /// The largest move that another choice among the tied rows makes: negative if it is down.
    pub fn furthest_shift(&self) -> Exact {
        let up = &self.highest - &self.value;
        let down = &self.value - &self.lowest;
        if up >= down { up } else { -down }
    }

    /// As the report and the keys write it.
    pub fn text(&self, targets: &Targets) -> String {
        estimate_digits(targets, [&self.value]).show(&self.value)
    }
}

/// The significant digits that students give. Large targets that lie close together need more.
pub fn asked_digits(targets: &Targets) -> isize {
    if targets.range() == 0.0 {
        return FEWEST_DIGITS;
    }
    let magnitude = |value: f64| libm::log10(value).floor() as isize;
    let largest = targets.low.abs().max(targets.high.abs());
    let shared = magnitude(largest) - magnitude(targets.range());
    FEWEST_DIGITS.max(shared + TELLING_DIGITS)
}

/// How estimates that stand together are written: with a digit more than is asked for.
pub fn estimate_digits<'a>(
    targets: &Targets,
    values: impl IntoIterator<Item = &'a Exact>,
) -> Digits {
    Digits::distinguishing(values, asked_digits(targets) + 1)
}

/// The estimates in the order of `ks`. `rows` are the ranking's, measured.
pub(super) fn for_each_k(
    model: &Model,
    query: &Query,
    ranking: &Ranking,
    rows: &[Ranked],
    ks: &[usize],
) -> Vec<Estimate> {
    let mut ascending = ks.to_vec();
    ascending.sort_unstable();

    let samples = model.samples;
    let mut mean = ExactMean::new(query.precision());
    let mut counted = 0;
    let mut estimates = Vec::new();

    for k in ascending {
        let neighbourhood = Neighbourhood::new(query, ranking, k, model.method.distance_ties);
        let neighbours = neighbourhood.among(rows);
        for tied in neighbours[counted..].chunk_by(|a, b| a.dense_rank == b.dense_rank) {
            let targets: Vec<f64> = tied.iter().map(|each| samples.target(each.row)).collect();
            mean.add_all(&targets, &tied[0].weight);
        }
        if neighbours.len() > counted {
            mean.add_all(&model.unlisted_targets(ranking, k), &rows[k - 1].weight);
        }
        counted = neighbours.len();

        let value = mean.value();
        let mut lowest = value.clone();
        let mut highest = value.clone();

        let chosen = &neighbours[counted - neighbourhood.tied_in.len()..];
        if let Some(last) = chosen.len().checked_sub(1) {
            let mut tied = model.tied_targets(ranking, k);
            tied.select_nth_unstable_by(last, f64::total_cmp);
            lowest = with_targets(&mean, samples, chosen, &tied[..=last]);

            tied.select_nth_unstable_by(last, |a, b| b.total_cmp(a));
            highest = with_targets(&mean, samples, chosen, &tied[..=last]);
        }

        estimates.push(Estimate {
            value,
            weighted_sum: mean.weighted_sum(),
            total_weight: mean.total_weight(),
            lowest,
            highest,
            neighbourhood,
        });
    }

    estimates.sort_by_cached_key(|estimate| ks.iter().position(|&k| k == estimate.k));
    estimates
}

/// What a mean would be if some of its rows, which are equally far, had other targets.
fn with_targets(mean: &ExactMean, samples: &Samples, rows: &[Ranked], targets: &[f64]) -> Exact {
    let replaced: Vec<f64> = rows.iter().map(|it| samples.target(it.row)).collect();
    let mut mean = mean.clone();
    mean.add_all(&replaced, &-&rows[0].weight);
    mean.add_all(targets, &rows[0].weight);
    mean.value()
}
