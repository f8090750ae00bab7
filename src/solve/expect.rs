//! Holding the predictions against the experiment's `expect`.

use dashu_float::ops::Abs;

use super::{SolvedTrial, Working};
use crate::dataset::Dataset;
use crate::diagnostic::{Error, Result};
use crate::digits::Digits;
use crate::experiment::Expected;
use crate::knn::{Exact, decimal};

/// An expected prediction and the one that was made, as a message quotes them.
struct Mismatch {
    expected: String,
    predicted: String,
}

pub fn check(dataset: &Dataset, trials: &[SolvedTrial]) -> Result<()> {
    let mut unmet = Error::default();
    for SolvedTrial { trial, result } in trials {
        let mut expectations = trial.expect.iter();
        for working in &result.workings {
            for ((at, k), expectation) in trial.ks.iter().enumerate().zip(&mut expectations) {
                let Some(mismatch) = Mismatch::find(dataset, working, at, &expectation.expected)
                else {
                    continue;
                };
                let problem = format!(
                    "expected `{}` for {} with K = {k}, but the prediction is `{}`",
                    mismatch.expected, working.point, mismatch.predicted,
                );
                unmet.push(expectation.place.error(
                    problem,
                    "`knnlab classify` shows the working; change `expect` if the prediction is right",
                ));
            }
        }
    }
    unmet.check()
}

impl Mismatch {
    /// At the K in the position `at`.
    fn find(dataset: &Dataset, working: &Working, at: usize, expected: &Expected) -> Option<Self> {
        match *expected {
            Expected::Class(class) => (working.votes[at].winner != class).then(|| Self {
                expected: dataset.class_name(class).to_owned(),
                predicted: working.prediction_text(dataset, at),
            }),
            Expected::Value { value, decimals } => {
                let estimate = &working.estimates[at].value;
                let half_a_digit = Exact::from_parts(5.into(), -decimals - 1);
                let digits = Digits::fixed(decimals.max(0));

                ((estimate - decimal(value)).abs() > half_a_digit).then(|| Self {
                    expected: digits.show(&decimal(value)),
                    predicted: digits.show(estimate),
                })
            }
        }
    }
}
