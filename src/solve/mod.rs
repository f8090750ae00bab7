//! An experiment into its solution: rankings, tallies, ties, scores, maps and personal points.
//! Nothing later computes any of them again.

mod answers;
mod boundary;
mod deal;
mod expect;
mod floats;
mod live;
mod maps;
mod personal;
mod plane;
mod questions;
mod rounding;
mod row_order;
mod scaling;
mod trial;
mod withheld;
mod working;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use self::answers::{Accepted, WorkedPoint, distance_digits};
use self::boundary::Boundaries;
pub use self::boundary::grid_frame;
pub use self::floats::NUMPY_ARITHMETICS;
pub use self::live::{LiveMap, LiveMapKey};
pub use self::maps::{Drawing, Maps, Panel};
pub use self::personal::Deal;
pub use self::plane::{Interval, Plane};
pub use self::questions::{
    PosedQuestion, Question, further_questions, point_questions, posed_questions,
};
pub use self::row_order::RowOrder;
pub use self::scaling::FittedScaling;
pub use self::trial::{DominantFeature, SolvedTrial, TrialResult};
use self::withheld::ReducedExample;
pub use self::working::{
    Estimate, FULL_TABLE, LONGEST_TABLE, Neighbourhood, Ranked, SHORTEST_TABLE, Swap, Vote,
    Working, asked_digits, estimate_digits, work_out,
};
use crate::dataset::Point;
use crate::diagnostic::{Error, Result};
use crate::experiment::{Experiment, TaskId, Trial, TrialId};

/// Told each further share of the work that is done.
pub type Progress<'a> = &'a (dyn Fn(f64) + Sync);

/// Everything that an experiment computes.
pub struct Solution {
    results: BTreeMap<TrialId, TrialResult>,
    reduced_example: Option<ReducedExample>,
    /// For the tasks with personal points.
    deals: BTreeMap<TaskId, Deal>,
    /// Each task's questions, for each student in turn or once for all.
    questions: BTreeMap<TaskId, Vec<Vec<Question>>>,
    boundaries: BTreeMap<TaskId, Boundaries>,
    pub(crate) plane: Plane,
    pub(crate) maps: Vec<Maps>,
    unmet: Option<Error>,
}

impl Solution {
    /// The predictions that differ from the experiment's `expect`, if any do.
    pub fn unmet_expectations(&self) -> Option<&Error> {
        self.unmet.as_ref()
    }

    pub(crate) fn result(&self, trial: TrialId) -> &TrialResult {
        &self.results[&trial]
    }

    pub(crate) fn solved<'a>(&'a self, trial: &'a Trial) -> SolvedTrial<'a> {
        let result = self.result(trial.id);
        SolvedTrial { trial, result }
    }

    /// The worked example as students may see it.
    pub(crate) fn public_example<'a>(&'a self, experiment: &'a Experiment) -> SolvedTrial<'a> {
        match &self.reduced_example {
            Some(ReducedExample { trial, result }) => SolvedTrial { trial, result },
            None => self.solved(&experiment.example),
        }
    }

    pub(crate) fn deal(&self, task: TaskId) -> Option<&Deal> {
        self.deals.get(&task)
    }

    /// The worked example and then the tasks, each with its results.
    pub(crate) fn trials<'a>(
        &'a self,
        experiment: &'a Experiment,
    ) -> impl Iterator<Item = SolvedTrial<'a>> {
        experiment.trials().map(|trial| self.solved(trial))
    }

    /// A task's workings as one student, counted in the roster's order, gets them.
    pub(crate) fn workings(&self, task: TaskId, student: usize) -> &[Working] {
        match self.deal(task) {
            Some(deal) => &deal.by_student[student],
            None => &self.result(TrialId::Task(task)).workings,
        }
    }

    /// A task's questions as one student gets them, as far as a sheet can hold them.
    pub(crate) fn questions(&self, task: TaskId, student: usize) -> &[Question] {
        let variant = if self.deal(task).is_some() {
            student
        } else {
            0
        };
        &self.questions[&task][variant]
    }

    pub(crate) fn question(&self, posed: PosedQuestion, student: usize) -> Option<&Question> {
        let questions = self.questions(posed.task, student);
        let at = questions.binary_search_by_key(&posed.number, |it| it.posed.number);
        Some(&questions[at.ok()?])
    }

    /// How many forms a task takes: one for each student, or one for all.
    pub(crate) fn variants(&self, task: TaskId) -> usize {
        self.deal(task).map_or(1, |deal| deal.by_student.len())
    }

    /// Appends questions to each variant of a task.
    pub(crate) fn add_questions(&mut self, task: TaskId, variants: Vec<Vec<Question>>) {
        let known = self.questions.entry(task).or_default();
        for (questions, more) in known.iter_mut().zip(variants) {
            questions.extend(more);
        }
    }

    /// The regions whose boundary a task asks for at this K.
    pub(crate) fn boundary(&self, task: TaskId, k: usize) -> Arc<Drawing> {
        Arc::clone(&self.boundaries[&task][&k])
    }

    /// All of one student's questions, in the order of their numbers.
    pub(crate) fn sheet(&self, student: usize) -> impl Iterator<Item = &Question> {
        let tasks = self.questions.keys();
        tasks.flat_map(move |&task| self.questions(task, student))
    }

    /// A task's points as one student gets them.
    pub(crate) fn points(&self, task: TaskId, student: usize) -> Vec<Point> {
        let workings = self.workings(task, student).iter();
        workings.map(|working| working.point.clone()).collect()
    }

    /// All but the answers to the author's own questions, which [`Experiment::solve`] adds.
    pub(crate) fn new(experiment: &Experiment, progress: Progress) -> Result<Self> {
        let jobs: usize = experiment.trials().map(job_count).sum();
        let job_progress = |share| progress(share / jobs as f64);

        // One at a time: each uses every core, and a large index should not be held many times over.
        let mut results = BTreeMap::new();
        for trial in experiment.trials() {
            results.insert(
                trial.id,
                TrialResult::new(&experiment.dataset, trial, &job_progress),
            );
        }

        let mut solution = Solution {
            results,
            reduced_example: ReducedExample::new(experiment),
            deals: personal::deal_all(experiment)?,
            questions: BTreeMap::new(),
            boundaries: BTreeMap::new(),
            plane: Plane::of(&experiment.dataset),
            maps: Vec::new(),
            unmet: None,
        };
        let trials: Vec<SolvedTrial> = solution.trials(experiment).collect();
        let maps = maps::draw(&experiment.dataset, &solution.plane, &trials);
        solution.unmet = expect::check(&experiment.dataset, &trials).err();
        solution.maps = maps;

        for task in &experiment.tasks {
            let questions = questions::answer_task(experiment, &solution, task);
            solution.questions.insert(task.id, questions);

            let boundaries = boundary::boundaries(&experiment.dataset, task);
            solution.boundaries.insert(task.id, boundaries);
        }
        Ok(solution)
    }
}

/// Classifying the points and evaluating each report their progress from nothing to all.
fn job_count(trial: &Trial) -> usize {
    usize::from(!trial.points.is_empty()) + usize::from(trial.evaluate.is_some())
}
