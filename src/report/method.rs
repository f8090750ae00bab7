//! The settings of one trial, and those that a lab uses anywhere.

use schemars::JsonSchema;
use serde::Serialize;

use crate::experiment::Experiment;
use crate::knn::{self, DistanceTies, Metric, Scaling, VoteTies, Weights};

/// The settings that decide a prediction, besides K.
#[derive(Clone, Serialize, JsonSchema)]
pub struct Method {
    /// The metric.
    metric: Metric,
    /// Minkowski's exponent.
    p: Option<String>,
    /// The scaling.
    scaling: Scaling,
    /// Whether that changes the distances between numbers.
    is_scaled: bool,
    /// The weighting.
    weights: Weights,
    /// Whether that is any but `uniform`.
    is_weighted: bool,
    /// The rule for rows as far as the K-th.
    distance_ties: DistanceTies,
    /// The rule for a tied vote.
    vote_ties: VoteTies,
    /// What is worked out on the way to a distance: `squares`, `powers`, or `product` and `length`.
    sums: &'static [&'static str],
}

impl From<knn::Method> for Method {
    fn from(method: knn::Method) -> Self {
        Self {
            metric: method.metric,
            p: method.p.map(|p| p.to_string()),
            scaling: method.scaling,
            is_scaled: method.is_scaled(),
            weights: method.weights,
            is_weighted: method.weights != Weights::Uniform,
            distance_ties: method.distance_ties,
            vote_ties: method.vote_ties,
            sums: method.metric.definition().columns,
        }
    }
}

/// Several methods' choices, each once and in order of use.
#[derive(Default, Serialize, JsonSchema)]
pub struct Uses {
    /// The metrics.
    pub metrics: Vec<Metric>,
    /// Their formulas.
    formulas: Vec<Formula>,
    /// Whether it matters to any of them how far apart two values are.
    measures_gaps: bool,
    /// The scalings.
    pub scalings: Vec<Scaling>,
    /// The weightings.
    pub weights: Vec<Weights>,
    /// The rules for rows as far as the K-th.
    distance_ties: Vec<DistanceTies>,
    /// The rules for tied votes.
    vote_ties: Vec<VoteTies>,
    /// Minkowski's exponents.
    exponents: Vec<String>,
}

/// A metric's distance between `x` and `q`, in LaTeX.
#[derive(PartialEq, Serialize, JsonSchema)]
struct Formula {
    /// The metric.
    metric: Metric,
    /// For any number of features.
    general: &'static str,
    /// For two.
    in_a_plane: &'static str,
}

impl From<Metric> for Formula {
    fn from(metric: Metric) -> Self {
        let latex = &metric.definition().latex;
        Self {
            metric,
            general: latex.general,
            in_a_plane: latex.in_a_plane.unwrap_or(latex.general),
        }
    }
}

impl Uses {
    pub fn of(experiment: &Experiment) -> Self {
        experiment.trials().map(|trial| trial.method).collect()
    }
}

impl FromIterator<knn::Method> for Uses {
    fn from_iter<I: IntoIterator<Item = knn::Method>>(methods: I) -> Self {
        let mut uses = Self::default();
        for method in methods {
            push_if_new(&mut uses.metrics, method.metric);
            push_if_new(&mut uses.formulas, method.metric.into());
            uses.measures_gaps |= method.is_continuous();
            push_if_new(&mut uses.scalings, method.scaling);
            push_if_new(&mut uses.weights, method.weights);
            push_if_new(&mut uses.distance_ties, method.distance_ties);
            push_if_new(&mut uses.vote_ties, method.vote_ties);
            if let Some(p) = method.p {
                push_if_new(&mut uses.exponents, p.to_string());
            }
        }
        uses
    }
}

fn push_if_new<T: PartialEq>(seen: &mut Vec<T>, choice: T) {
    if !seen.contains(&choice) {
        seen.push(choice);
    }
}
