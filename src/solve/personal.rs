//! Each student's personal points, dealt and worked out.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::deal::deal;
use super::working::{Working, work_out};
use crate::dataset::Point;
use crate::diagnostic::Result;
use crate::experiment::{Experiment, PersonalPoints, Students, Task, TaskId};
use crate::knn::{DistanceTies, Method, Model};

/// One task's personal points.
pub struct Deal {
    /// In the roster's order.
    pub by_student: Vec<Vec<Working>>,
    /// Whether points where K makes no difference had to be mixed in, so that guessing does not pay.
    pub mixed: bool,
    /// Whether the data allow only one set of answers.
    pub guessable: bool,
}

pub fn deal_all(experiment: &Experiment) -> Result<BTreeMap<TaskId, Deal>> {
    let Some(students) = &experiment.students else {
        return Ok(BTreeMap::new());
    };
    let deals: Vec<_> = experiment
        .tasks
        .par_iter()
        .filter_map(|task| {
            let deal = Deal::new(experiment, task, task.personal.as_ref()?, students);
            Some(deal.map(|deal| (task.id, deal)))
        })
        .collect();
    // Collected in order, so that the mistake reported is always the first task's.
    deals.into_iter().collect()
}

impl Deal {
    fn new(
        experiment: &Experiment,
        task: &Task,
        personal: &PersonalPoints,
        students: &Students,
    ) -> Result<Self> {
        let dataset = &experiment.dataset;
        let ks = &task.trial.ks;
        let model = Model::new(&dataset.samples, task.trial.method);
        let repeats = earlier_tasks_alike(experiment, task);
        let dealt = deal(&model, ks, repeats, personal.count, students).ok_or_else(|| {
            let remedy = remedy_for_ties(task.trial.method, dataset.is_regression());
            let problem = "these data leave no point whose prediction is clear of ties";
            personal.place.error(problem, remedy)
        })?;

        let values = dealt.points.into_iter().flatten();
        let points: Vec<Point> = values.map(|values| dataset.point(values)).collect();
        let workings = work_out(&model, &points, ks, usize::MAX, &|_| ());

        // Estimates in one stratum are still different answers.
        let is_regression = dataset.is_regression();
        let guessable = dealt.guessable && (!is_regression || have_equal_estimates(&workings));

        let mut workings = workings.into_iter();
        let by_student = students
            .roster
            .iter()
            .map(|_| workings.by_ref().take(personal.count).collect())
            .collect();

        Ok(Self {
            by_student,
            mixed: dealt.mixed && !is_regression,
            guessable,
        })
    }
}

fn have_equal_estimates(workings: &[Working]) -> bool {
    workings.windows(2).all(|pair| {
        let mut estimates = pair[0].estimates.iter().zip(&pair[1].estimates);
        estimates.all(|(first, second)| first.value == second.value)
    })
}

/// Personal tasks are told apart by their settings alone, since their titles are prose.
fn earlier_tasks_alike(experiment: &Experiment, task: &Task) -> usize {
    let ks = BTreeSet::from_iter(&task.trial.ks);
    // The rule for equal distances is no part of a student's random stream.
    let hashed = |task: &Task| Method {
        distance_ties: DistanceTies::default(),
        ..task.trial.method
    };
    experiment
        .tasks
        .iter()
        .filter(|other| other.id < task.id && other.personal.is_some())
        .filter(|other| hashed(other) == hashed(task))
        .filter(|other| BTreeSet::from_iter(&other.trial.ks) == ks)
        .count()
}

fn remedy_for_ties(method: Method, is_regression: bool) -> String {
    let other_k = if is_regression {
        "another K"
    } else {
        "an odd K"
    };
    let remedy = format!("add rows or features that differ, or use {other_k}");
    match method.distance_ties {
        DistanceTies::RowOrder => format!("{remedy}; if rows repeat, set `distance_ties: all`"),
        DistanceTies::All => remedy,
    }
}
