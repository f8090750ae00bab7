//! What the program prints for test points.

use schemars::JsonSchema;
use serde::Serialize;

use super::display::Display;
use super::{Inputs, PRINTED_PREDICTIONS, literal, numbers};
use crate::experiment::Program;
use crate::knn::Class;
use crate::knn::floats::PointCheck;
use crate::solve::{SolvedTrial, TrialResult, Working};

/// Beyond this many lines of predictions, the points are not worked one by one.
const WORKED_PREDICTIONS: usize = 200;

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
    /// Whether those are so many that it only counts each class, or gives the mean estimate.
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
    /// Its class or target.
    class: String,
    /// Its place in `X`, from 1.
    row: usize,
}

/// A line of predictions.
#[derive(Serialize, JsonSchema)]
struct PrintedVote {
    /// The K.
    k: usize,
    /// The predicted classes, or the estimates.
    classes: String,
}

/// Whether the program prints the nearest rows of this trial's points.
pub fn is_worked(solved: SolvedTrial) -> bool {
    let points = solved.workings().len();
    points <= TrialResult::WORKED_POINTS && points * solved.trial.ks.len() <= WORKED_PREDICTIONS
}

/// A trial's workings whose rows are printed, each with its check.
pub fn worked<'a>(inputs: Inputs, solved: SolvedTrial<'a>) -> Vec<(&'a Working, &'a PointCheck)> {
    if inputs.library != Program::Numpy || !is_worked(solved) {
        return Vec::new();
    }
    let checks = &solved.float_check(inputs.dataset, inputs.arithmetic).points;
    solved.workings().iter().zip(checks).collect()
}

impl PrintedPoints {
    pub fn new(inputs: Inputs, solved: SolvedTrial, display: &Display) -> Self {
        let workings = solved.workings();
        let file = inputs.files.points.get(&solved.trial.id).cloned();
        let values = workings.iter();
        let values = values.map(|working| literal::row(inputs.dataset, &working.point.texts()));

        let worked: Vec<_> = (0..worked(inputs, solved).len())
            .map(|point| WorkedPoint::new(inputs, solved, point, display))
            .collect();
        Self {
            values: file.is_none().then(|| literal::list(values)),
            file,
            lines: match worked.is_empty() {
                true => lines(inputs, solved, display, |all| all.join(", ")),
                false => Vec::new(),
            },
            worked,
            is_counted: workings.len() > PRINTED_PREDICTIONS,
        }
    }
}

impl WorkedPoint {
    fn new(inputs: Inputs, solved: SolvedTrial, point: usize, display: &Display) -> Self {
        let dataset = inputs.dataset;
        let rows = solved.workings()[point].rows[..display.rows].iter();
        let rows = rows.map(|row| PrintedRow {
            distance: display.distance(row.measurement.float),
            class: match dataset.is_regression() {
                true => literal::float(dataset.samples.target(row.row)),
                false => dataset.class_name(row.class).to_owned(),
            },
            row: row.row + 1,
        });
        Self {
            rows: rows.collect(),
            lines: lines(inputs, solved, display, |all| all[point].clone()),
        }
    }
}

/// A line for each K, which `show` makes from all the predictions at that K.
fn lines(
    inputs: Inputs,
    solved: SolvedTrial,
    display: &Display,
    show: impl Fn(&[String]) -> String,
) -> Vec<PrintedVote> {
    let ks = solved.trial.ks.iter().enumerate();
    let lines = ks.map(|(at, &k)| PrintedVote {
        k,
        classes: show(&predictions(inputs, solved, at, display)),
    });
    lines.collect()
}

/// At the K in this position: one for each point, or else what sums them up.
fn predictions(inputs: Inputs, solved: SolvedTrial, at: usize, display: &Display) -> Vec<String> {
    if inputs.dataset.is_regression() {
        let estimates = numbers::estimates(inputs, solved, at).into_iter();
        return estimates
            .map(|each| each.show(display.estimate_decimals))
            .collect();
    }

    let workings = solved.workings();
    let name = |class: Class| inputs.dataset.class_name(class);
    let winners = workings.iter().map(|working| working.votes[at].winner);
    if workings.len() <= PRINTED_PREDICTIONS {
        return winners.map(|class| name(class).to_owned()).collect();
    }
    let counts = counts(winners).into_iter();
    counts
        .map(|(class, count)| format!("{} {count}", name(class)))
        .collect()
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
