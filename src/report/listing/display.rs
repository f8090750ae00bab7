//! How many digits the program prints: enough to read, and none that its floats could get wrong.
//!
//! A value is *sure* if every float within its error bound prints the same digits.

use schemars::JsonSchema;
use serde::Serialize;

use super::numbers::{self, Approximation};
use super::{Inputs, literal, points, sweep};
use crate::knn::ScoreName;
use crate::knn::floats::PointCheck;
use crate::solve::Working;

/// The most rows that are printed for each point.
pub const PRINTED_ROWS: usize = 10;
/// The significant digits of a printed value below 1, and the decimals of any other.
const DIGITS: usize = 4;
/// An estimate shows the targets' range to that many digits, but has at least these decimals.
const ESTIMATE_DECIMALS: usize = 2;

/// How the program prints numbers.
#[derive(Serialize, JsonSchema)]
pub struct Display {
    /// How many rows it prints for each point.
    pub rows: usize,
    /// The decimals of a distance. Without any, it is printed to the last digit.
    decimals: Option<usize>,
    /// The decimals of an estimate.
    pub estimate_decimals: usize,
    /// The decimals of RMSE and MAE.
    error_decimals: usize,
    /// The decimals of any other score.
    score_decimals: usize,
}

impl Display {
    pub fn new(inputs: Inputs) -> Self {
        let trials = || inputs.trials.iter().copied();
        let range =
            (inputs.dataset.samples.targets.as_ref()).map_or(1.0, |targets| targets.range());
        let for_targets = decimals_for(range).max(ESTIMATE_DECIMALS as isize) as usize;

        let estimates: Vec<Approximation> = trials()
            .flat_map(|solved| numbers::all_estimates(inputs, solved))
            .collect();
        let scores = |are_errors| -> Vec<Approximation> {
            let scores = trials().flat_map(|solved| sweep::printed(inputs, solved, are_errors));
            scores.collect()
        };

        let rows = inputs.dataset.rows().min(PRINTED_ROWS);
        Self {
            rows,
            decimals: distance_decimals(inputs, rows),
            estimate_decimals: sure_decimals(for_targets, &estimates),
            error_decimals: sure_decimals(for_targets, &scores(true)),
            score_decimals: sure_decimals(DIGITS, &scores(false)),
        }
    }

    pub fn decimals_of(&self, score: ScoreName) -> usize {
        match score.is_error() {
            true => self.error_decimals,
            false => self.score_decimals,
        }
    }

    pub fn has_sure_distances(&self, working: &Working, check: &PointCheck) -> bool {
        has_sure_distances(self.rows, self.decimals, working, check)
    }

    pub fn distance(&self, distance: f64) -> String {
        match self.decimals {
            Some(decimals) => format!("{distance:.decimals$}"),
            None => literal::float(distance),
        }
    }
}

/// The decimals that give a value of this size its [`DIGITS`].
fn decimals_for(size: f64) -> isize {
    let magnitude = if size > 0.0 { libm::log10(size) } else { 0.0 };
    DIGITS as isize - magnitude.ceil() as isize
}

/// The numbers of decimals to try, best first. A value that ends in a half could be rounded either
/// way, but not with one more digit.
fn candidate_decimals(wanted: usize) -> impl Iterator<Item = usize> {
    (wanted..wanted + DIGITS).chain([wanted - 1, wanted - 2])
}

/// The first number of decimals that leaves the fewest values unsure.
fn sure_decimals(wanted: usize, numbers: &[Approximation]) -> usize {
    let unsure = |&decimals: &usize| {
        let numbers = numbers.iter();
        numbers.filter(|number| !number.is_sure(decimals)).count()
    };
    candidate_decimals(wanted)
        .min_by_key(unsure)
        .unwrap_or(wanted)
}

fn distance_decimals(inputs: Inputs, rows: usize) -> Option<usize> {
    let trials = inputs.trials.iter();
    let points: Vec<_> = (trials.flat_map(|&solved| points::worked(inputs, solved))).collect();

    let farthest = points.iter();
    let farthest = farthest.map(|(working, _)| working.rows[rows - 1].measurement.float);
    let smallest = farthest.filter(|&far| far > 0.0).fold(1.0, f64::min);
    let wanted = decimals_for(smallest) as usize;

    let is_sure = |&decimals: &Option<usize>| {
        let mut points = points.iter();
        points.all(|(working, check)| has_sure_distances(rows, decimals, working, check))
    };
    let mut choices = [None]
        .into_iter()
        .chain(candidate_decimals(wanted).map(Some));
    choices.find(is_sure).unwrap_or(Some(wanted))
}

fn has_sure_distances(
    rows: usize,
    decimals: Option<usize>,
    working: &Working,
    check: &PointCheck,
) -> bool {
    let mut distances = working.rows[..rows].iter().map(|row| row.measurement.float);
    match (decimals, &check.floats) {
        (Some(decimals), _) => distances.all(|value| {
            let error = check.noise.at(value);
            literal::are_printed_alike((value - error).max(0.0), value + error, decimals)
        }),
        (None, Some(floats)) => distances.eq(floats[..rows].iter().copied()),
        (None, None) => false,
    }
}
