//! What each audience may see: the values that templates get.
//!
//! Students' material is built by inclusion. [`Lab::for_students`] and [`Task::posed`] are never
//! handed a task's outcome, so no table, plot or sentence drawn from them can hold an answer.
//! The doc comments on the views are `docs/template-values.md`.

mod boundary;
mod classes;
mod comparison;
mod data_files;
mod dataset;
mod deal;
mod equations;
mod errors;
mod evaluation;
mod insights;
mod listing;
mod mean;
mod method;
mod overview;
mod plan;
pub mod plot;
mod predictions;
mod question;
mod ranking;
mod repeats;
mod results;
mod scaling;
mod scores;
mod sweep;
mod task;
mod trial;
mod vote;
mod working;
mod worksheet;

use schemars::JsonSchema;
use serde::Serialize;

pub use self::data_files::{DataFiles, write_csv};
use self::dataset::Dataset;
use self::insights::{Insight, insights};
use self::listing::{Exercise, Listing};
use self::method::Uses;
use self::overview::Aims;
use self::plot::{Plots, Regions, Scene};
pub use self::results::{results, student_results};
pub use self::scores::Scores;
pub use self::task::Task;
pub use self::trial::Trial;
use crate::digits;
use crate::experiment::{Experiment, Heading, Student};
use crate::solve::{Plane, Solution, SolvedTrial};

/// The start of a list that may be too long to show.
#[derive(Clone, Serialize, JsonSchema)]
#[schemars(inline)]
pub struct Partial<T> {
    pub shown: Vec<T>,
    pub more: usize,
    pub count: usize,
}

impl<T> Default for Partial<T> {
    fn default() -> Self {
        Self::new(Vec::new(), 0)
    }
}

impl<T> Partial<T> {
    /// Some of `count` items.
    fn new(shown: Vec<T>, count: usize) -> Self {
        Self {
            more: count - shown.len(),
            shown,
            count,
        }
    }

    fn of<I: ExactSizeIterator<Item = T>>(items: I, most: usize) -> Self {
        let count = items.len();
        Self::new(items.take(most).collect(), count)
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
    /// On a sheet or key, the significant digits to keep at each step, unless every step is exact.
    working_digits: Option<usize>,
    /// The labelled rows.
    dataset: Dataset,
    /// The worked example. In the handout and on a sheet, it lacks the scores that a task asks for.
    example: Trial,
    /// The K values whose scores it lacks for that reason.
    withheld_ks: Vec<usize>,
    /// The tasks. In a task's own prose, `task` is that task.
    tasks: Vec<Task>,
    /// What all their questions are worth, if the lab has students, `marks`, or questions not about points.
    total_marks: Option<serde_json::Number>,
    /// The choices that the example and the tasks use between them.
    uses: Uses,
    /// What the lab sets out to do.
    aims: Aims,
    /// The steps of the worked example's algorithm. `NAME` is the entry `step_NAME` of `words.yaml`.
    algorithm: Vec<&'static str>,
    /// What the test points show about KNN.
    insights: Vec<Insight>,
    /// Maps of the decision regions. Students get none.
    regions: Vec<Regions>,
    /// What the Python program needs and prints, if there is anything for it to run.
    listing: Option<Listing>,
    /// The classifier that students write, if a task asks for that. They then get no `listing`.
    exercise: Option<Exercise>,
    #[serde(skip)]
    pub plots: Plots,
}

impl Lab {
    /// The handout. `example` is the worked example as students may see it.
    pub fn for_students(
        experiment: &Experiment,
        example: SolvedTrial,
        plane: &Plane,
        files: &DataFiles,
    ) -> Self {
        let mut plots = Plots::default();
        let scene = Scene {
            dataset: &experiment.dataset,
            plane,
        };

        let mut worked = Trial::new(scene, example, example.workings(), &mut plots);
        if let Some(evaluation) = &mut worked.evaluation
            && experiment.asks_for_other_tie_rule()
        {
            evaluation.hide_other_tie_rules();
        }

        let tasks = experiment.tasks.iter();
        let tasks = tasks
            .map(|task| Task::posed(experiment, task.id, &task.trial.points, files, &mut plots))
            .collect();
        let uses = Uses::of(experiment);

        let exercise = Exercise::new(experiment, example, files);
        let listing = match exercise {
            Some(_) => None,
            None => Listing::new(experiment, &[example], files),
        };
        Self {
            heading: experiment.heading.clone(),
            audience: Audience::Handout,
            student: None,
            working_digits: None,
            dataset: Dataset::new(scene, files, &mut plots),
            example: worked,
            withheld_ks: experiment.withheld_ks(),
            tasks,
            total_marks: question::lab_marks(experiment),
            aims: Aims::new(experiment, &uses),
            algorithm: overview::algorithm(experiment),
            insights: insights(&experiment.dataset, &[example]),
            uses,
            regions: Vec::new(),
            listing,
            exercise,
            plots,
        }
    }

    /// Whether the Output section has a note that the program may print something else.
    pub fn output_may_differ(&self, experiment: &Experiment) -> bool {
        let mut sections = experiment.sections.iter();
        sections.any(|section| section.name == "output")
            && (self.listing.as_ref()).is_some_and(|listing| !listing.differences.is_empty())
    }

    /// Turns the handout into the report. A task with personal points shows the first student's.
    pub fn with_answers(
        mut self,
        experiment: &Experiment,
        solution: &Solution,
        files: &DataFiles,
    ) -> Self {
        let plots = &mut self.plots;
        let scene = Scene {
            dataset: &experiment.dataset,
            plane: &solution.plane,
        };

        if !self.withheld_ks.is_empty() || experiment.asks_for_other_tie_rule() {
            let example = solution.solved(&experiment.example);
            self.example = Trial::new(scene, example, example.workings(), plots);
            self.withheld_ks.clear();
        }

        for (view, task) in self.tasks.iter_mut().zip(&experiment.tasks) {
            let solved = Task::solved(experiment, solution, task.id, 0, files, plots);
            *view = solved.with_deal(experiment, solution.deal(task.id));
        }

        for (at, maps) in solution.maps.iter().enumerate() {
            self.regions.push(Regions::new(scene, maps, at + 1, plots));
        }

        let trials: Vec<_> = solution.trials(experiment).collect();
        Self {
            audience: Audience::Report,
            insights: insights(&experiment.dataset, &trials),
            listing: Listing::new(experiment, &trials, files),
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
    pub fn new(experiment: &Experiment, solved: SolvedTrial) -> Self {
        let plots = &mut Plots::default();
        let scene = Scene {
            dataset: &experiment.dataset,
            plane: &Plane(Vec::new()),
        };

        Self {
            dataset: Dataset::new(scene, &DataFiles::default(), plots),
            example: Trial::new(scene, solved, &solved.result.workings, plots),
        }
    }
}
