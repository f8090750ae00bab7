//! The classifier that students write themselves, and the worked example's numbers that check it.

use schemars::JsonSchema;
use serde::Serialize;

use super::data::{Table, numbers_classes};
use super::imports::Imports;
use super::settings::Settings;
use super::{Inputs, literal};
use crate::dataset::Dataset;
use crate::digits::six_significant;
use crate::experiment::{Experiment, Program};
use crate::knn::floats::Arithmetic;
use crate::knn::{Weights, to_f64};
use crate::report::DataFiles;
use crate::solve::{SolvedTrial, Working};

/// Distances are checked for at least this many rows, since one says nothing of their order.
const FEWEST_ROWS: usize = 3;

/// `exercise`. It stands in for `listing` in the parts of the program that load the data and define the classifier.
#[derive(Serialize, JsonSchema)]
pub struct Exercise {
    /// Always `numpy`.
    library: Program,
    /// What it imports.
    imports: Imports,
    /// The labelled rows.
    table: Table,
    /// The worked example's settings.
    settings: Settings,
    /// The values of the worked example's first point.
    point: String,
    /// The places in `X` of the rows nearest to it.
    nearest: String,
    /// Their distances.
    distances: String,
    /// Its predictions for the smallest and the largest K.
    predictions: Vec<Expected>,
}

/// A prediction that a right classifier makes, however it rounds.
#[derive(Serialize, JsonSchema)]
struct Expected {
    /// The K.
    k: usize,
    /// How many of the nearest rows take part.
    size: usize,
    /// The class or the estimate.
    value: String,
}

impl Exercise {
    /// `None` unless a task sets it.
    pub fn new(experiment: &Experiment, example: SolvedTrial, files: &DataFiles) -> Option<Self> {
        let is_set = experiment.tasks.iter().any(|task| task.writes_classifier);
        let working = example.workings().first().filter(|_| is_set)?;

        let dataset = &experiment.dataset;
        let inputs = Inputs {
            dataset,
            files,
            library: Program::Numpy,
            arithmetic: Arithmetic::Plain,
            numbers_classes: numbers_classes(experiment, &[example], files),
            trials: &[example],
        };
        let table = Table::new(inputs);
        let settings = Settings::new(inputs);

        let predictions = predictions(dataset, working, example.trial.method.weights);
        let sizes = predictions.iter().map(|expected| expected.size);
        let rows = working
            .rows
            .iter()
            .take(sizes.fold(FEWEST_ROWS, usize::max));
        let distances = rows.clone().map(|row| row.measurement.float);

        Some(Self {
            library: inputs.library,
            imports: Imports::new(inputs, &table, &settings, &[]),
            table,
            settings,
            point: literal::row(dataset, &working.point.texts()),
            nearest: literal::list(rows.map(|row| row.row)),
            distances: literal::list(distances.map(six_significant)),
            predictions,
        })
    }
}

fn predictions(dataset: &Dataset, working: &Working, weights: Weights) -> Vec<Expected> {
    // Weights that tie on paper can differ in floats.
    let is_sure = |leaders: usize| leaders == 1 || weights == Weights::Uniform;
    let votes = working
        .votes
        .iter()
        .filter(|vote| is_sure(vote.leaders.len()));
    let votes = votes.map(|vote| Expected {
        k: vote.k,
        size: vote.size,
        value: literal::text(dataset.class_name(vote.winner)),
    });
    let estimates = working.estimates.iter().map(|estimate| Expected {
        k: estimate.k,
        size: estimate.size,
        value: six_significant(to_f64(&estimate.value)),
    });

    let mut all: Vec<Expected> = votes.chain(estimates).collect();
    // A tie can take in more rows than the working names.
    all.retain(|expected| expected.size <= working.neighbours().len());
    all.sort_by_key(|expected| expected.k);
    if all.len() > 2 {
        all.drain(1..all.len() - 1);
    }
    all
}
