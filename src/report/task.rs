//! A task: first as it is posed, and then, for those who may see it, with its answers.

use schemars::JsonSchema;
use serde::Serialize;

use super::comparison::Comparison;
use super::deal::Deal;
use super::method::Method;
use super::overview::names_that_hold;
use super::plan::Plan;
use super::plot::{Plots, Scene};
use super::question::{Answers, Questions};
use super::repeats::Repeats;
use super::trial::Trial;
use super::worksheet::Worksheet;
use super::{DataFiles, Partial};
use crate::dataset::Point;
use crate::experiment::{Experiment, TaskId};
use crate::knn;
use crate::solve::{self, Solution};

/// One of `tasks`.
#[derive(Serialize, JsonSchema)]
pub struct Task {
    /// Its number, from 1.
    number: usize,
    /// Its title, if it has one.
    title: Option<String>,
    /// How distances are measured and votes are counted.
    method: Method,
    /// The keys of `method` that differ from the worked example's.
    changes: Vec<&'static str>,
    /// Whether its scaling needs showing, since the worked example does not show it.
    has_own_scaling: bool,
    /// The K values, in the order given.
    ks: Vec<usize>,
    /// Whether students write the classifier themselves.
    writes_classifier: bool,
    /// How many points of their own each student gets, if any.
    personal_points: Option<usize>,
    /// The points to classify, in brackets and with every value. Empty for personal points outside a sheet or key.
    points: Partial<String>,
    /// The file beside the report that holds them, if they are many.
    points_file: Option<String>,
    #[serde(flatten)]
    questions: Questions,
    /// Whether its questions are about more than one point.
    has_several_points: bool,
    /// What of it the worked example already shows.
    repeats: Repeats,
    /// The room for a student's working.
    worksheet: Worksheet,
    /// How to score the classifier, if the task asks for that.
    plan: Option<Plan>,
    /// The copy of the test file beside the report, if there is one.
    test_file: Option<String>,
    /// The outcome. Students get none.
    result: Option<Trial>,
    /// How the outcome differs from the worked example's, if only the method does. Students get none.
    pub(super) comparison: Option<Comparison>,
    /// How the personal points were dealt. Only the report has it.
    deal: Option<Deal>,
}

impl Task {
    /// The task about `points`, with nothing solved.
    pub fn posed(
        experiment: &Experiment,
        id: TaskId,
        points: &[Point],
        files: &DataFiles,
        plots: &mut Plots,
    ) -> Self {
        let questions = Questions::new(experiment, id, points, None, plots);
        Self::with_questions(experiment, id, points, files, questions)
    }

    fn with_questions(
        experiment: &Experiment,
        id: TaskId,
        points: &[Point],
        files: &DataFiles,
        questions: Questions,
    ) -> Self {
        let task = experiment.task(id);
        let example = &experiment.example;
        let changes = changes(task.trial.method, example.method);
        // An evaluation shows the scaling of its first round, which is not that of a new point.
        let has_example =
            !example.points.is_empty() || (example.evaluate.is_some() && task.point_count() == 0);

        let points = if task.trial.classifies { points } else { &[] };
        Self {
            number: id.number(),
            title: task.title.clone(),
            method: task.trial.method.into(),
            has_own_scaling: changes.contains(&"scaling") || !has_example,
            changes,
            ks: task.trial.ks.clone(),
            writes_classifier: task.writes_classifier,
            personal_points: task.personal.as_ref().map(|personal| personal.count),
            points: Partial::of(
                points.iter().map(Point::in_full),
                super::data_files::INLINE_POINTS,
            ),
            points_file: files.points.get(&task.trial.id).cloned(),
            questions,
            has_several_points: task.point_count() > 1,
            repeats: Repeats::new(experiment, &task.trial),
            worksheet: Worksheet::new(&experiment.dataset, &task.trial, points),
            plan: task
                .trial
                .evaluate
                .as_ref()
                .map(|evaluate| Plan::new(&experiment.dataset, evaluate)),
            test_file: files.tests.get(&task.trial.id).cloned(),
            result: None,
            comparison: None,
            deal: None,
        }
    }

    /// The task as the student at `student` in the roster gets it, with its answers.
    pub fn solved(
        experiment: &Experiment,
        solution: &Solution,
        id: TaskId,
        student: usize,
        files: &DataFiles,
        plots: &mut Plots,
    ) -> Self {
        let task = experiment.task(id);
        let workings = if task.trial.classifies {
            solution.workings(id, student)
        } else {
            &[]
        };
        let points = solution.points(id, student);
        let answers = Answers { solution, student };
        let questions = Questions::new(experiment, id, &points, Some(answers), plots);
        let posed = Self::with_questions(experiment, id, &points, files, questions);

        let scene = Scene {
            dataset: &experiment.dataset,
            plane: &solution.plane,
        };
        let solved = solution.solved(&task.trial);
        let example = solution.solved(&experiment.example);
        let is_comparable = !posed.changes.is_empty() && task.personal.is_none();

        Self {
            result: Some(Trial::new(scene, solved, workings, plots)),
            comparison: is_comparable.then(|| Comparison::new(scene.dataset, example, solved)),
            ..posed
        }
    }

    pub fn with_deal(self, experiment: &Experiment, deal: Option<&solve::Deal>) -> Self {
        let dealt = deal.zip(experiment.students.as_ref());
        let deal = dealt.map(|(deal, to)| Deal::new(&experiment.dataset, &to.roster, deal));
        Self { deal, ..self }
    }
}

/// The keys of a task's method that differ from the worked example's.
fn changes(task: knn::Method, example: knn::Method) -> Vec<&'static str> {
    names_that_hold([
        (
            "metric",
            task.metric != example.metric || task.p != example.p,
        ),
        ("scaling", task.scaling != example.scaling),
        ("weights", task.weights != example.weights),
        ("distance_ties", task.distance_ties != example.distance_ties),
        ("vote_ties", task.vote_ties != example.vote_ties),
    ])
}
