//! What a task has in common with the worked example, so that a page refers to it instead.

use schemars::JsonSchema;
use serde::Serialize;

use crate::experiment::{Experiment, Trial};
use crate::knn::Weights;
use crate::solve::{FULL_TABLE, LONGEST_TABLE, SHORTEST_TABLE};

/// What of a task the worked example already shows.
#[derive(Default, Serialize, JsonSchema)]
pub struct Repeats {
    /// Whether it ranks the rows for each of the task's points, as far as the task needs.
    ranking: bool,
    /// Whether the task has weights that this ranking lacks.
    lacks_weights: bool,
    /// The K values at which it does just what the task does.
    ks: Vec<usize>,
}

impl Repeats {
    pub fn new(experiment: &Experiment, task: &Trial) -> Self {
        let example = &experiment.example;
        let worked = &example.points[..example.worked_count()];
        let has_same_points =
            !task.points.is_empty() && task.points.iter().all(|point| worked.contains(point));
        let has_same_distances = task.method.metric == example.method.metric
            && task.method.p == example.method.p
            && task.method.scaling == example.method.scaling;
        if !(task.classifies && has_same_points && has_same_distances && shows_example(experiment))
        {
            return Self::default();
        }

        let ranked = match experiment.dataset.rows() {
            rows @ ..=FULL_TABLE => rows,
            _ => largest_k(example).clamp(SHORTEST_TABLE, LONGEST_TABLE),
        };
        let has_same_weights =
            task.method.weights == example.method.weights && largest_k(task) <= largest_k(example);
        let is_repeated = |k: &usize| task.method == example.method && example.ks.contains(k);

        Self {
            ranking: largest_k(task) <= ranked,
            lacks_weights: task.method.weights != Weights::Uniform && !has_same_weights,
            ks: task.ks.iter().copied().filter(is_repeated).collect(),
        }
    }
}

fn largest_k(trial: &Trial) -> usize {
    trial.ks.iter().copied().max().unwrap_or(0)
}

/// The author may have dropped the section, replaced it, or kept it from the students.
fn shows_example(experiment: &Experiment) -> bool {
    let mut sections = experiment.sections.iter();
    sections.any(|it| it.name == "example" && it.text.is_none() && it.in_handout)
}
