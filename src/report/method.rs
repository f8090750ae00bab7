//! The settings of one trial, and those that a lab uses anywhere.

use schemars::JsonSchema;
use serde::Serialize;

use crate::experiment::Experiment;
use crate::knn::{self, Metric, Scaling, VoteTies, Weights};

/// The settings that decide a prediction, besides K.
#[derive(Clone, Serialize, JsonSchema)]
pub struct Method {
    /// The metric.
    metric: Metric,
    /// Minkowski's exponent.
    p: Option<String>,
    /// The scaling.
    scaling: Scaling,
    /// The weighting.
    weights: Weights,
    /// The rule for a tied vote.
    vote_ties: VoteTies,
}

impl From<knn::Method> for Method {
    fn from(
        knn::Method {
            metric,
            p,
            scaling,
            weights,
            vote_ties,
        }: knn::Method,
    ) -> Self {
        Self {
            metric,
            p: p.map(|p| p.to_string()),
            scaling,
            weights,
            vote_ties,
        }
    }
}

/// Several methods' choices, each once and in order of use.
#[derive(Default, Serialize, JsonSchema)]
pub struct Uses {
    /// The metrics.
    metrics: Vec<Metric>,
    /// The scalings.
    scalings: Vec<Scaling>,
    /// The weightings.
    weights: Vec<Weights>,
    /// The rules for tied votes.
    vote_ties: Vec<VoteTies>,
    /// Minkowski's exponents.
    exponents: Vec<String>,
}

impl Uses {
    pub fn of(experiment: &Experiment) -> Self {
        experiment.trials().map(|trial| trial.method).collect()
    }
}

impl FromIterator<knn::Method> for Uses {
    fn from_iter<I: IntoIterator<Item = knn::Method>>(methods: I) -> Self {
        fn note<T: PartialEq>(seen: &mut Vec<T>, choice: T) {
            if !seen.contains(&choice) {
                seen.push(choice);
            }
        }
        let mut uses = Self::default();
        for method in methods {
            note(&mut uses.metrics, method.metric);
            note(&mut uses.scalings, method.scaling);
            note(&mut uses.weights, method.weights);
            note(&mut uses.vote_ties, method.vote_ties);
            method
                .p
                .into_iter()
                .for_each(|p| note(&mut uses.exponents, p.to_string()));
        }
        uses
    }
}
