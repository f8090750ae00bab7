//! The estimates that the program prints, each with a bound on the error of its floats.

use super::{Inputs, PRINTED_PREDICTIONS, literal};
use crate::knn::to_f64;
use crate::solve::SolvedTrial;

/// Where scores are equal on paper, the program compares them to this many decimals.
pub const COMPARED_DECIMALS: usize = 9;

/// A value of the report. The program's float lies within `error` of it.
#[derive(Clone, Copy)]
pub struct Approximation {
    pub value: f64,
    pub error: f64,
}

impl Approximation {
    /// Whether the program prints the same digits wherever its float lies.
    pub fn is_sure(self, decimals: usize) -> bool {
        literal::are_printed_alike(self.value - self.error, self.value + self.error, decimals)
    }

    /// Whether the two keep their order in the program, be they rounded or not.
    pub fn is_apart_from(self, other: Self) -> bool {
        let step = 1.0 / 10_u64.pow(COMPARED_DECIMALS as u32) as f64;
        (self.value - other.value).abs() > self.error + other.error + step
    }

    /// Whether the two are equal in the program, once they are rounded to be compared.
    pub fn rounds_like(self, other: Self) -> bool {
        let low = (self.value - self.error).min(other.value - other.error);
        let high = (self.value + self.error).max(other.value + other.error);
        literal::are_printed_alike(low, high, COMPARED_DECIMALS)
    }

    pub fn show(self, decimals: usize) -> String {
        format!("{:.decimals$}", self.value)
    }
}

/// The estimates at the K in this position among the trial's or, of many points, their mean.
pub fn estimates(inputs: Inputs, solved: SolvedTrial, at: usize) -> Vec<Approximation> {
    let check = solved.float_check(inputs.dataset, inputs.arithmetic);
    let error = check.at_k(solved.trial.ks[at]).error;

    let workings = solved.workings().iter();
    let estimates = workings.filter_map(|working| working.estimates.get(at));
    let values: Vec<f64> = estimates.map(|each| to_f64(&each.value)).collect();
    if values.len() <= PRINTED_PREDICTIONS {
        return values
            .iter()
            .map(|&value| Approximation { value, error })
            .collect();
    }

    let count = values.len() as f64;
    let size: f64 = values.iter().map(|value| value.abs()).sum();
    vec![Approximation {
        value: values.iter().sum::<f64>() / count,
        error: error + size * f64::EPSILON,
    }]
}

pub fn all_estimates(inputs: Inputs, solved: SolvedTrial) -> Vec<Approximation> {
    let positions = 0..solved.trial.ks.len();
    positions
        .flat_map(|at| estimates(inputs, solved, at))
        .chain(tested_estimates(inputs, solved))
        .collect()
}

/// A regression's estimates for its tested rows, ascending by row, if the program lists them.
pub fn tested_estimates(inputs: Inputs, solved: SolvedTrial) -> Vec<Approximation> {
    let evaluation = solved.result.evaluation.as_ref();
    let Some(listed) = evaluation.filter(|it| it.estimates.len() <= PRINTED_PREDICTIONS) else {
        return Vec::new();
    };

    let check = solved.float_check(inputs.dataset, inputs.arithmetic);
    // The report's estimates are floats too, so the error counts twice.
    let error = 2.0 * check.result.error;
    let values = listed.estimates.iter().map(|estimate| estimate.value);
    values.map(|value| Approximation { value, error }).collect()
}
