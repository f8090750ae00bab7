//! One test point's estimates: the mean for each K with its numbers put in, and its ties.

use dashu_float::ops::Abs;
use schemars::JsonSchema;
use serde::Serialize;

use super::Partial;
use super::boundary::{Boundary, Extension};
use crate::dataset::Dataset;
use crate::digits::Digits;
use crate::knn::{Exact, Method, Targets};
use crate::solve::{self, Estimate, Ranked, asked_digits, estimate_digits};

/// Of more K values than this, the first few are written out and a table has them all.
const WRITTEN_MEANS: usize = 4;
const LISTED_MEANS: usize = 30;
/// The terms that fit on a line, and those that stand for all in a longer sum.
const PLAIN_TERMS: usize = 9;
const WEIGHTED_TERMS: usize = 5;
const FIRST_TERMS: usize = 3;
/// The digits that a numerator and a denominator have beyond those of their quotient.
const SPARE_DIGITS: isize = 2;

/// A point's estimates, in regression.
#[derive(Serialize, JsonSchema)]
pub struct Means {
    /// The means by rising K. Of a long sweep, the first ones and the last.
    each: Partial<Mean>,
    /// How many of them are written out as formulas.
    written: usize,
    /// The least estimate at any K.
    lowest: String,
    /// The greatest.
    highest: String,
    /// Whether every K gives the same estimate.
    is_steady: bool,
    /// Whether an estimate between the first and the last lies outside those two.
    overshoots: bool,
    /// How many of all the estimates a tie could move.
    decisive_ties: usize,
    /// The estimate that a tie could move furthest.
    least_sure: Option<Mean>,
    #[serde(skip)]
    pub weights: Digits,
}

/// The mean of the K nearest rows.
#[derive(Serialize, JsonSchema)]
struct Mean {
    /// K.
    k: usize,
    /// The estimate.
    prediction: String,
    /// Whether that is rounded.
    is_rounded: bool,
    /// Whether its rows have weights. Rows at distance 0 are averaged without.
    is_weighted: bool,
    /// The rows that count, nearest first.
    terms: Partial<Term>,
    /// The sum of their targets, each times its weight.
    sum: String,
    /// The sum of their weights, or else their number.
    divisor: String,
    /// Whether a weight or one of the sums is rounded.
    has_rounded_steps: bool,
    /// The rows as far as the K-th, if some of them are left out.
    boundary: Option<Boundary>,
    /// The same, if they all count and so make more than K.
    extension: Option<Extension>,
    /// What other choices among the tied rows would give, if they would move the estimate.
    shift: Option<Shift>,
}

/// A row's part in a mean.
#[derive(Serialize, JsonSchema)]
struct Term {
    /// Its target.
    target: String,
    /// Its weight.
    weight: String,
}

/// How far a tie could move an estimate.
#[derive(Serialize, JsonSchema)]
struct Shift {
    /// The most that it could move.
    amount: String,
    /// The estimate as it is, to as many decimals.
    before: String,
    /// The estimate after that move.
    after: String,
    /// The least that any choice gives.
    lowest: String,
    /// The greatest.
    highest: String,
    /// Whether it could move both up and down.
    is_two_way: bool,
}

/// What the means for one point share.
struct Averaging<'a> {
    dataset: &'a Dataset,
    method: Method,
    working: &'a solve::Working,
    distances: Digits,
    weights: Digits,
}

impl Means {
    pub fn new(
        dataset: &Dataset,
        method: Method,
        working: &solve::Working,
        distances: Digits,
    ) -> Self {
        let targets = dataset.samples.targets();
        let neighbours = working.neighbours().iter().take(working.shown);
        let weights =
            Digits::readable(neighbours.map(|row| &row.weight), asked_digits(targets) + 1);
        let averaging = Averaging {
            dataset,
            method,
            working,
            distances,
            weights,
        };

        let mut all: Vec<&Estimate> = working.estimates.iter().collect();
        all.sort_by_key(|estimate| estimate.k);
        let (last, earlier) = all.split_last().expect("there is a K");
        let listed = earlier.iter().take(LISTED_MEANS - 1).chain([last]);
        let listed = listed.map(|estimate| averaging.view(estimate)).collect();

        let mut by_value = all.clone();
        by_value.sort_by_key(|estimate| &estimate.value);
        let lowest = by_value[0];
        let highest = by_value[all.len() - 1];
        let is_an_end = |it: &Estimate| it.value == all[0].value || it.value == last.value;

        let on_a_tie = all.iter().filter(|estimate| estimate.rests_on_a_tie());
        let least_sure = on_a_tie
            .clone()
            .rev()
            .max_by_key(|it| it.furthest_shift().abs());

        Self {
            each: Partial::new(listed, all.len()),
            written: all.len().min(WRITTEN_MEANS),
            lowest: lowest.text(targets),
            highest: highest.text(targets),
            is_steady: lowest.value == highest.value,
            overshoots: !(is_an_end(lowest) && is_an_end(highest)),
            decisive_ties: on_a_tie.count(),
            least_sure: least_sure.map(|estimate| averaging.view(estimate)),
            weights,
        }
    }
}

impl Averaging<'_> {
    fn view(&self, estimate: &Estimate) -> Mean {
        let targets = self.dataset.samples.targets();
        let mut counted = estimate.among(&self.working.rows);
        counted = &counted[..counted.partition_point(|row| row.weight != Exact::ZERO)];

        let count = if counted.len() < estimate.listed {
            counted.len()
        } else {
            estimate.size
        };

        let is_on_a_row = counted[0].measurement.distance == Exact::ZERO;
        let is_weighted = self.method.weights.depend_on_distance() && !is_on_a_row;

        let sums = [&estimate.weighted_sum, &estimate.total_weight];
        // So that dividing the sums, as they are shown, gives the estimate as it is shown.
        let prediction = estimate.text(targets);
        let shown = prediction.bytes().filter(u8::is_ascii_digit).count() as isize;
        let digits_of =
            |sum: &Exact| Digits::readable([sum], shown.max(asked_digits(targets)) + SPARE_DIGITS);
        let is_rounded = |row: &Ranked| !self.weights.is_exact(&row.weight);

        Mean {
            k: estimate.k,
            prediction,
            is_rounded: !estimate_digits(targets, [&estimate.value]).is_exact(&estimate.value),
            is_weighted,
            terms: self.terms(counted, count, is_weighted),
            sum: digits_of(sums[0]).show(sums[0]),
            divisor: digits_of(sums[1]).show(sums[1]),
            has_rounded_steps: counted.iter().any(is_rounded)
                || sums.iter().any(|sum| !digits_of(sum).is_exact(sum)),
            boundary: Boundary::new(self.dataset, self.working, estimate, self.distances),
            extension: Extension::new(self.dataset, self.working, estimate, self.distances),
            shift: estimate
                .rests_on_a_tie()
                .then(|| Shift::new(targets, estimate)),
        }
    }

    fn terms(&self, counted: &[Ranked], count: usize, is_weighted: bool) -> Partial<Term> {
        let room = if is_weighted {
            WEIGHTED_TERMS
        } else {
            PLAIN_TERMS
        };
        let most = if count > room { FIRST_TERMS } else { room };

        let terms = counted.iter().take(most).map(|row| Term {
            target: self.dataset.response_text(row.row),
            weight: self.weights.show(&row.weight),
        });
        Partial::new(terms.collect(), count)
    }
}

impl Shift {
    fn new(targets: &Targets, estimate: &Estimate) -> Self {
        let Estimate {
            value,
            lowest,
            highest,
            ..
        } = estimate;
        let digits = estimate_digits(targets, [lowest, value, highest]);
        let shift = estimate.furthest_shift();

        Self {
            before: digits.show(value),
            after: digits.show(if shift > Exact::ZERO { highest } else { lowest }),
            amount: digits.show(&shift.abs()),
            lowest: digits.show(lowest),
            highest: digits.show(highest),
            is_two_way: lowest < value && value < highest,
        }
    }
}
