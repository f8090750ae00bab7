//! What the program prints for test points.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Basis, PRINTED_PREDICTIONS, literal};
use crate::experiment::Program;
use crate::knn::Class;
use crate::knn::floats::PointCheck;
use crate::solve::{SolvedTrial, TrialResult, Working};

/// The most rows that are printed for each point.
pub const PRINTED_ROWS: usize = 10;
/// Beyond this many lines of predictions, the points are not worked one by one.
const WORKED_PREDICTIONS: usize = 200;
/// The significant digits of a printed distance below 1, and the decimals of any other.
const DIGITS: usize = 4;
/// Outside this range Python prints a float with an exponent.
const PLAIN_FLOATS: Range<f64> = 1e-4..1e15;

/// How the program prints distances.
#[derive(Serialize, JsonSchema)]
pub struct Display {
    /// How many rows it prints for each point.
    pub rows: usize,
    /// The decimals of a distance. Without any, it is printed to the last digit.
    decimals: Option<usize>,
}

/// The points of one run.
#[derive(Serialize, JsonSchema)]
pub struct PrintedPoints {
    /// Their values, unless they are read from a file.
    values: Option<String>,
    /// That file.
    file: Option<String>,
    /// Each point with its nearest rows, where the program prints those.
    pub worked: Vec<WorkedPoint>,
    /// Otherwise, each K with all its predictions.
    lines: Vec<PrintedVote>,
    /// Whether those are so many that each class is only counted.
    pub is_counted: bool,
}

/// What the program prints for one point.
#[derive(Serialize, JsonSchema)]
pub struct WorkedPoint {
    /// The nearest rows.
    rows: Vec<PrintedRow>,
    /// The predictions.
    lines: Vec<PrintedVote>,
}

/// A near row.
#[derive(Serialize, JsonSchema)]
struct PrintedRow {
    /// Its distance.
    distance: String,
    /// Its class.
    class: String,
    /// Its place in `X`, from 1.
    row: usize,
}

/// A line of predictions.
#[derive(Serialize, JsonSchema)]
struct PrintedVote {
    /// The K.
    k: usize,
    /// The predicted classes.
    classes: String,
}

/// Whether the program prints the nearest rows of this trial's points.
pub fn is_worked(solved: SolvedTrial) -> bool {
    let points = solved.workings().len();
    points <= TrialResult::WORKED_POINTS && points * solved.trial.ks.len() <= WORKED_PREDICTIONS
}

/// A trial's workings whose rows are printed, each with its check.
pub fn worked<'a>(basis: Basis, solved: SolvedTrial<'a>) -> Vec<(&'a Working, &'a PointCheck)> {
    if basis.library != Program::Numpy || !is_worked(solved) {
        return Vec::new();
    }
    let checks = &solved.float_check(basis.dataset, basis.arithmetic).points;
    solved.workings().iter().zip(checks).collect()
}

impl Display {
    pub fn new(basis: Basis) -> Self {
        let rows = basis.dataset.rows().min(PRINTED_ROWS);
        let trials = basis.trials.iter();
        let points: Vec<_> = trials.flat_map(|&solved| worked(basis, solved)).collect();

        let farthest = points.iter();
        let farthest = farthest.map(|(working, _)| working.rows[rows - 1].measurement.float);
        let smallest = farthest.filter(|&far| far > 0.0).fold(1.0, f64::min);
        let wanted = DIGITS + -libm::log10(smallest).ceil() as usize;

        // A distance that ends in a half could be printed either way, but not with one more digit.
        let candidates = [wanted, wanted + 1, wanted + 2, wanted - 1, wanted - 2].map(Some);
        let display = |decimals| Self { rows, decimals };
        let mut displays = [None].into_iter().chain(candidates).map(display);
        let is_sure = |display: &Self| {
            let mut points = points.iter();
            points.all(|(working, check)| display.has_sure_digits(working, check))
        };
        displays.find(is_sure).unwrap_or(display(Some(wanted)))
    }

    pub fn has_sure_digits(&self, working: &Working, check: &PointCheck) -> bool {
        let mut rows = working.rows[..self.rows].iter().enumerate();
        rows.all(|(at, row)| {
            let distance = row.measurement.float;
            match (self.decimals, &check.floats) {
                (Some(decimals), _) => {
                    literal::fixed(distance, check.noise.at(distance), decimals).is_some()
                }
                (None, Some(floats)) => {
                    floats[at] == distance && (distance == 0.0 || PLAIN_FLOATS.contains(&distance))
                }
                (None, None) => false,
            }
        })
    }

    fn show(&self, distance: f64) -> String {
        match self.decimals {
            Some(decimals) => format!("{distance:.decimals$}"),
            None => format!("{distance:?}"),
        }
    }
}

impl PrintedPoints {
    pub fn new(basis: Basis, solved: SolvedTrial, display: &Display) -> Self {
        let workings = solved.workings();
        let file = basis.files.points.get(&solved.trial.id).cloned();
        let values = workings.iter();
        let values = values.map(|working| literal::row(basis.dataset, &working.point.texts()));

        let worked = worked(basis, solved).into_iter();
        let worked: Vec<_> = worked
            .map(|(working, _)| WorkedPoint::new(basis, working, display))
            .collect();
        Self {
            values: file.is_none().then(|| literal::list(values)),
            file,
            lines: match worked.is_empty() {
                true => lines(basis, workings),
                false => Vec::new(),
            },
            worked,
            is_counted: workings.len() > PRINTED_PREDICTIONS,
        }
    }
}

impl WorkedPoint {
    fn new(basis: Basis, working: &Working, display: &Display) -> Self {
        let rows = working.rows[..display.rows].iter().map(|row| PrintedRow {
            distance: display.show(row.measurement.float),
            class: basis.dataset.class_name(row.class).to_owned(),
            row: row.row + 1,
        });
        Self {
            rows: rows.collect(),
            lines: lines(basis, std::slice::from_ref(working)),
        }
    }
}

fn lines(basis: Basis, workings: &[Working]) -> Vec<PrintedVote> {
    let name = |class: Class| basis.dataset.class_name(class);
    let line = |at: usize| {
        let winners = workings.iter().map(|working| working.votes[at].winner);
        let classes: Vec<String> = match workings.len() > PRINTED_PREDICTIONS {
            true => (counts(winners).into_iter())
                .map(|(class, count)| format!("{} {count}", name(class)))
                .collect(),
            false => winners.map(|class| name(class).to_owned()).collect(),
        };
        PrintedVote {
            k: workings[0].votes[at].k,
            classes: classes.join(", "),
        }
    };
    (0..workings[0].votes.len()).map(line).collect()
}

/// In order of appearance, as Python's `Counter` has them.
fn counts(classes: impl Iterator<Item = Class>) -> Vec<(Class, usize)> {
    let mut counts: Vec<(Class, usize)> = Vec::new();
    for class in classes {
        match counts.iter_mut().find(|(seen, _)| *seen == class) {
            Some((_, count)) => *count += 1,
            None => counts.push((class, 1)),
        }
    }
    counts
}
