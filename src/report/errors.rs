//! A regression's evaluation row by row: how far the best K misses.

use schemars::JsonSchema;
use serde::Serialize;

use super::classes::SMALL_TEST_SET;
use super::dataset::Row;
use super::digits::{Digits, show_one};
use super::plot::{Plot, Plots};
use super::scores::{Scores, without_noise};
use crate::dataset::Dataset;
use crate::knn::{self, Exact, ScoreName, TestedEstimate, decimal};
use crate::solve::asked_digits;

/// The digits of an estimate in floats that outlast its roundings.
const SOUND_DIGITS: usize = 14;

/// The errors of the best K on the tested rows.
#[derive(Serialize, JsonSchema)]
pub struct Errors {
    /// The sum of the squared errors.
    squares: String,
    /// The sum of the absolute errors.
    absolute: String,
    /// The sum of the squared gaps between the targets and their mean, unless they are all equal.
    spread: Option<String>,
    /// The scores that follow.
    own: Measures,
    /// Those of always predicting the training rows' mean.
    baseline: Measures,
    /// The tested rows, if they are few.
    rows: Vec<Estimated>,
    /// The path of the plot of predicted against true values.
    figure: String,
    /// How many rows it draws, if they are a sample.
    drawn: Option<usize>,
}

/// The three scores of a regression.
#[derive(Serialize, JsonSchema)]
struct Measures {
    /// The root mean squared error.
    rmse: String,
    /// The mean absolute error.
    mae: String,
    /// R².
    r2: String,
}

/// A tested row of a regression.
#[derive(Serialize, JsonSchema)]
struct Estimated {
    #[serde(flatten)]
    row: Row,
    /// Its estimate.
    prediction: String,
    /// Its target less that.
    error: String,
}

impl Errors {
    /// `None` for classes. `name` starts the name of its figure.
    pub fn new(data: &Dataset, scores: Scores, name: &str, plots: &mut Plots) -> Option<Self> {
        let result = scores.outcome.result();
        let errors = result.errors.as_ref()?;
        let estimates = &scores.outcome.estimates;

        let position = |each: &TestedEstimate| [data.samples.target(each.row as usize), each.value];
        let plot = Plot::Estimates(estimates.iter().map(position).collect());
        let sum = |value: &Exact| show_one(&without_noise(value));

        Some(Self {
            squares: sum(&errors.squares),
            absolute: sum(&errors.absolute),
            spread: (errors.spread != Exact::ZERO).then(|| sum(&errors.spread)),
            own: Measures::new(scores, errors),
            baseline: Measures::new(scores, scores.outcome.baseline.errors.as_ref()?),
            rows: tested_rows(data, estimates),
            figure: plots.add(&format!("{name}-predicted"), plot),
            drawn: Some(estimates.len()).filter(|&rows| rows < result.tested),
        })
    }
}

impl Measures {
    fn new(scores: Scores, errors: &knn::Errors) -> Self {
        Self {
            rmse: scores.show_as(ScoreName::Rmse, &errors.rmse),
            mae: scores.show_as(ScoreName::Mae, &errors.mae),
            r2: scores.show_as(ScoreName::R2, &errors.r2),
        }
    }
}

fn tested_rows(data: &Dataset, estimates: &[TestedEstimate]) -> Vec<Estimated> {
    if estimates.len() > SMALL_TEST_SET {
        return Vec::new();
    }

    let rounded = |each: &TestedEstimate| decimal(each.value).with_precision(SOUND_DIGITS).value();
    let values: Vec<Exact> = estimates.iter().map(rounded).collect();
    let digits = Digits::readable(&values, asked_digits(data.samples.targets()) + 1);

    let estimated = |(each, value): (&TestedEstimate, &Exact)| Estimated {
        row: Row::new(data, each.row as usize),
        prediction: digits.show(value),
        error: digits.show(&(decimal(data.samples.target(each.row as usize)) - value)),
    };
    estimates.iter().zip(&values).map(estimated).collect()
}
