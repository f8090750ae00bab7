//! A scaling as it was fitted, for a report to show.

use super::working::first_values;
use crate::dataset::Dataset;
use crate::experiment::EvaluationPlan;
use crate::knn::{Exact, ExactScale, Method, Model};

/// A report shows no more rows than this in their scaled form.
const SCALED_ROWS: usize = 20;

pub struct FittedScaling {
    /// Each feature's centre and spread, where it is scaled.
    pub scales: Vec<Option<ExactScale>>,
    /// For each feature, whether the rows that it was fitted on all agree.
    pub is_constant: Vec<bool>,
    /// The first values of the first rows of the dataset, scaled. Empty without scaling.
    pub rows: Vec<Vec<Exact>>,
}

impl FittedScaling {
    /// `model` is trained on the whole dataset.
    pub fn of_dataset(dataset: &Dataset, model: &Model) -> Self {
        let ranges = dataset.samples.ranges().iter();
        let is_constant = ranges.map(|(low, high)| low == high);
        Self::new(dataset, model, is_constant.collect())
    }

    /// The scaling that an evaluation uses for the first rows that it tests.
    pub fn of_first_split(dataset: &Dataset, evaluate: &EvaluationPlan, method: Method) -> Self {
        let samples = &evaluate.data(dataset).samples;
        let training = evaluate.partition.first_training_rows(samples);

        let first = samples.row(training[0] as usize);
        let is_constant = (0..samples.width()).map(|feature| {
            let mut rows = training.iter().map(|&row| samples.row(row as usize));
            rows.all(|row| row[feature] == first[feature])
        });

        let model = Model::on_rows(samples, &training, method);
        Self::new(dataset, &model, is_constant.collect())
    }

    fn new(dataset: &Dataset, model: &Model, is_constant: Vec<bool>) -> Self {
        let samples = model.samples;
        let query = model.query(samples.row(0));
        let exact = query.exact();

        let is_scaled = exact.scales.iter().any(Option::is_some);
        let rows = (0..dataset.rows())
            .take(if is_scaled { SCALED_ROWS } else { 0 })
            .map(|row| exact.scaled(first_values(samples.row(row))));

        Self {
            scales: exact.scales.clone(),
            is_constant,
            rows: rows.collect(),
        }
    }
}
