//! What a lab says of itself as a whole: its aims, its algorithm and its insights.
//!
//! The names here end keys of `words.yaml`: the insight `units` is `insight_units`.

use schemars::JsonSchema;
use serde::Serialize;

use super::comparison::Comparison;
use super::method::Uses;
use super::predictions::{changes_with_k, rests_on_tie};
use crate::experiment::Experiment;
use crate::knn::{DistanceTies, Metric, Scaling, Weights};
use crate::solve::SolvedTrial;

/// What the lab sets out to do.
#[derive(Serialize, JsonSchema)]
pub struct Aims {
    /// Whether it classifies points.
    classifies: bool,
    /// Whether it scores the classifier.
    evaluates: bool,
    /// What a prediction is seen to depend on: `k`, `metric`, `scaling`, `weights` and `place`.
    factors: Vec<&'static str>,
}

/// The names whose condition holds.
pub fn chosen<const N: usize>(choices: [(&'static str, bool); N]) -> Vec<&'static str> {
    let holding = choices.into_iter().filter(|&(_, holds)| holds);
    holding.map(|(name, _)| name).collect()
}

impl Aims {
    pub fn new(experiment: &Experiment, uses: &Uses) -> Self {
        let asks = experiment.tasks.iter().any(|task| task.point_count() > 0);

        Self {
            classifies: asks || !experiment.example.points.is_empty(),
            evaluates: experiment.trials().any(|trial| trial.evaluate.is_some()),
            factors: chosen([
                ("k", true),
                ("metric", uses.metrics.len() > 1),
                ("scaling", uses.scalings.len() > 1),
                ("weights", uses.weights.len() > 1),
                ("place", true),
            ]),
        }
    }
}

pub fn algorithm(experiment: &Experiment) -> Vec<&'static str> {
    let method = experiment.example.method;
    let mut steps = vec!["choose_k"];
    steps.extend((method.scaling != Scaling::None).then_some("scale"));
    steps.extend(["measure", "sort"]);
    steps.push(match method.distance_ties {
        DistanceTies::RowOrder => "take",
        DistanceTies::All => "take_all",
    });

    steps.extend(match method.weights {
        Weights::Uniform if experiment.dataset.is_regression() => ["add", "divide"],
        Weights::Uniform => ["count", "most_votes"],
        Weights::Inverse => ["weigh", "largest_total"],
        Weights::InverseSquare => ["weigh_squared", "largest_total"],
    });
    steps
}

/// First what the trials in `seen` have shown, and then what holds for such data and methods.
pub fn insights(
    experiment: &Experiment,
    uses: &Uses,
    seen: &[SolvedTrial],
    comparisons: &[&Comparison],
) -> Vec<&'static str> {
    let workings = || seen.iter().flat_map(|solved| solved.workings());
    let method_decides = comparisons.iter().any(|compared| compared.changed > 0);

    let classes = experiment.dataset.classes.len();
    let is_text = &experiment.dataset.samples.is_text;
    let has_k_equal_votes = experiment.trials().any(|trial| {
        trial.method.weights == Weights::Uniform
            && trial.method.distance_ties == DistanceTies::RowOrder
    });
    let has_units =
        is_text.len() > 1 && is_text.contains(&false) && uses.metrics != [Metric::Hamming];

    chosen([
        ("k_decides", workings().any(changes_with_k)),
        ("method_decides", method_decides),
        ("ties", workings().any(rests_on_tie)),
        ("small_k", true),
        ("large_k", true),
        ("within_range", experiment.dataset.is_regression()),
        ("odd_k", classes == 2 && has_k_equal_votes),
        ("odd_k_fails", classes > 2),
        ("weights", uses.weights != [Weights::Uniform]),
        ("units", has_units),
        ("text", is_text.contains(&true)),
        ("unseen_rows", true),
    ])
}
