//! What a lab says of itself as a whole: its aims and its algorithm.
//!
//! The names here end keys of `words.yaml`: the step `sort` is `step_sort`.

use schemars::JsonSchema;
use serde::Serialize;

use super::method::Uses;
use crate::experiment::{Experiment, Subject};
use crate::knn::{DistanceTies, Scaling, Weights};

/// What the lab sets out to do.
#[derive(Serialize, JsonSchema)]
pub struct Aims {
    /// Whether it classifies points.
    classifies: bool,
    /// Whether it scores the classifier.
    evaluates: bool,
    /// Whether a task asks for a decision boundary.
    draws: bool,
    /// What a prediction is seen to depend on: `k`, `metric`, `scaling`, `weights` and `place`.
    factors: Vec<&'static str>,
}

/// The names whose condition holds.
pub fn names_that_hold<const N: usize>(choices: [(&'static str, bool); N]) -> Vec<&'static str> {
    let holding = choices.into_iter().filter(|&(_, holds)| holds);
    holding.map(|(name, _)| name).collect()
}

impl Aims {
    pub fn new(experiment: &Experiment, uses: &Uses) -> Self {
        let has_task_points = experiment.tasks.iter().any(|task| task.point_count() > 0);
        let mut subjects = experiment
            .tasks
            .iter()
            .flat_map(|task| &task.questions_after_points);

        Self {
            classifies: has_task_points || !experiment.example.points.is_empty(),
            evaluates: experiment.trials().any(|trial| trial.evaluate.is_some()),
            draws: subjects.any(|subject| matches!(subject, Subject::Drawing { .. })),
            factors: names_that_hold([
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
