//! Holding the predictions against the experiment's `expect`.

use super::SolvedTrial;
use crate::dataset::Dataset;
use crate::diagnostic::{Error, Result};

pub fn check(dataset: &Dataset, trials: &[SolvedTrial]) -> Result<()> {
    let mut unmet = Error::default();
    for SolvedTrial { trial, result } in trials {
        let mut expectations = trial.expect.iter();
        for working in &result.workings {
            for (vote, expected) in working.votes.iter().zip(&mut expectations) {
                if vote.winner == expected.class {
                    continue;
                }
                let problem = format!(
                    "expected `{}` for {} with K = {}, but the prediction is `{}`",
                    dataset.class_name(expected.class),
                    working.point,
                    vote.k,
                    dataset.class_name(vote.winner),
                );
                unmet.push(expected.place.error(
                    problem,
                    "`knnlab classify` shows the working; change `expect` if the prediction is right",
                ));
            }
        }
    }
    unmet.check()
}
