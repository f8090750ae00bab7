//! What each audience may see: the values that templates get.
//!
//! Students' material is built by inclusion. [`Lab::for_students`] and [`Task::posed`] are never
//! handed a task's outcome, so no table, plot or sentence drawn from them can hold an answer.
//! The doc comments on the views are `docs/template-values.md`.

mod data_files;
mod dataset;
mod digits;
mod evaluation;
mod listing;
mod method;
pub mod plot;
mod results;
mod task;
mod trial;
mod vote;
mod working;

use schemars::JsonSchema;
use serde::Serialize;

pub use self::data_files::{DataFiles, write_csv};
use self::dataset::Dataset;
use self::listing::Listing;
use self::plot::{Plots, Regions};
pub use self::results::{results, student_results};
pub use self::task::{Task, answer};
pub use self::trial::Trial;
use crate::experiment::{Experiment, Heading, Student};
use crate::solve::{Plane, Solution, SolvedTrial, TrialResult};

/// The start of a list that may be too long to show.
#[derive(Clone, Serialize, JsonSchema)]
#[schemars(inline)]
pub struct Partial<T> {
    pub shown: Vec<T>,
    pub more: usize,
}

impl<T> Partial<T> {
    fn of<I: ExactSizeIterator<Item = T>>(items: I, most: usize) -> Self {
        Self {
            more: items.len().saturating_sub(most),
            shown: items.take(most).collect(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub enum Audience {
    Report,
    Handout,
    Sheet,
    Key,
}

/// Every template and all prose get these.
#[derive(Serialize, JsonSchema)]
pub struct Lab {
    #[serde(flatten)]
    heading: Heading,
    /// Which document is being written.
    pub audience: Audience,
    /// Whose sheet or key it is.
    student: Option<Student>,
    /// The labelled rows.
    dataset: Dataset,
    /// The worked example.
    example: Trial,
    /// The tasks. In a task's own prose, `task` is that task.
    tasks: Vec<Task>,
    /// The choices that the example and the tasks use between them.
    uses: method::Uses,
    /// Maps of the decision regions. Students get none.
    regions: Vec<Regions>,
    /// What the Python program needs and prints, if there is anything for it to run.
    listing: Option<Listing>,
    #[serde(skip)]
    pub plots: Plots,
}

impl Lab {
    /// The handout. `example` is the worked example's outcome.
    pub fn for_students(
        experiment: &Experiment,
        example: &TrialResult,
        plane: &Plane,
        files: &DataFiles,
    ) -> Self {
        let mut plots = Plots::default();
        let posed = |task: &crate::experiment::Task| {
            Task::posed(experiment, task.id, &task.trial.points, files)
        };
        let scene = plot::Scene {
            dataset: &experiment.dataset,
            plane,
        };
        let worked = Trial::new(
            scene,
            &experiment.example,
            example,
            &example.workings,
            "example",
            &mut plots,
        );
        Self {
            heading: experiment.heading.clone(),
            audience: Audience::Handout,
            student: None,
            dataset: Dataset::new(scene, files, &mut plots),
            example: worked,
            tasks: experiment.tasks.iter().map(posed).collect(),
            uses: method::Uses::of(experiment),
            regions: Vec::new(),
            listing: Listing::new(
                &experiment.dataset,
                &[SolvedTrial {
                    trial: &experiment.example,
                    result: example,
                }],
                files,
            ),
            plots,
        }
    }

    /// Turns the handout into the report. A task with personal points shows the first student's.
    pub fn with_answers(
        mut self,
        experiment: &Experiment,
        solution: &Solution,
        files: &DataFiles,
    ) -> Self {
        let scene = plot::Scene {
            dataset: &experiment.dataset,
            plane: &solution.plane,
        };
        let solved = |task: &crate::experiment::Task| {
            Task::solved(experiment, solution, task.id, 0, files, &mut self.plots)
                .with_deal(experiment, solution.deal(task.id))
        };
        self.tasks = experiment.tasks.iter().map(solved).collect();
        self.regions = solution
            .maps
            .iter()
            .enumerate()
            .map(|(at, maps)| Regions::new(scene, maps, at + 1, &mut self.plots))
            .collect();
        let runs: Vec<_> = solution.trials(experiment).collect();
        Self {
            audience: Audience::Report,
            listing: Listing::new(&experiment.dataset, &runs, files),
            ..self
        }
    }
}

/// The part of a [`Lab`] that a terminal shows.
#[derive(Serialize)]
pub struct Classified {
    dataset: Dataset,
    example: Trial,
}

impl Classified {
    pub fn new(experiment: &Experiment, SolvedTrial { trial, result }: SolvedTrial) -> Self {
        let (scene, plots) = (
            plot::Scene {
                dataset: &experiment.dataset,
                plane: &Plane(Vec::new()),
            },
            &mut Plots::default(),
        );
        Self {
            dataset: Dataset::new(scene, &DataFiles::default(), plots),
            example: Trial::new(scene, trial, result, &result.workings, "", plots),
        }
    }
}
