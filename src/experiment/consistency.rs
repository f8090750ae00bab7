//! Mistakes that show only across several keys.

use super::reader::Reader;
use super::{Experiment, Task, Trial};
use crate::diagnostic::Place;
use crate::{limits, names};

/// The points that one trial classifies, over all students.
struct Workload<'a> {
    trial: &'a Trial,
    points: usize,
    place: &'a Place,
}

fn workloads(experiment: &Experiment) -> Vec<Workload<'_>> {
    let shared = experiment.trials().filter_map(|trial| {
        Some(Workload {
            trial,
            points: trial.points.len(),
            place: trial.points_place.as_ref()?,
        })
    });

    let students = experiment
        .students
        .as_ref()
        .map_or(1, |students| students.roster.len());
    let personal = experiment.tasks.iter().filter_map(|task| {
        let personal = task.personal.as_ref()?;
        Some(Workload {
            trial: &task.trial,
            points: personal.count * students,
            place: &personal.place,
        })
    });

    shared
        .chain(personal)
        .filter(|workload| workload.points > 0)
        .collect()
}

impl Reader<'_> {
    pub fn check_consistency(&mut self, experiment: &Experiment) {
        let workloads = workloads(experiment);
        let evaluates = experiment.trials().any(|trial| trial.evaluate.is_some());
        let asks = experiment
            .tasks
            .iter()
            .any(|task| !task.questions_after_points.is_empty());
        if workloads.is_empty() && !evaluates && !asks {
            return self.mistake(
                &self.top(),
                "the experiment has nothing to classify",
                "add `test_points` and `k`, or `evaluate`",
            );
        }

        self.check_workloads(&workloads);
        for trial in experiment.trials() {
            self.check_expectations(trial);
        }
        self.check_sheets(experiment);
        if experiment.has_quiz() {
            self.check_quiz(experiment);
        }
    }

    fn check_workloads(&mut self, workloads: &[Workload]) {
        let mut classifications = 0;
        let mut neighbours = 0;
        for Workload {
            trial,
            points,
            place,
        } in workloads
        {
            if trial.ks.is_empty() {
                self.mistake(
                    place,
                    "there are points to classify, but no `k`",
                    "say how many neighbours to take, such as `k: 3`",
                );
            }

            classifications += points * trial.ks.len();
            neighbours += points * trial.ks.iter().sum::<usize>();
            if classifications > limits::CLASSIFICATIONS || neighbours > limits::LISTED_NEIGHBOURS {
                return self.mistake(
                    place,
                    limits::too_many_classifications(),
                    "use fewer points or K values; `evaluate` scores a large test file",
                );
            }
        }
    }

    fn check_expectations(&mut self, trial: &Trial) {
        let predictions = trial.points.len() * trial.ks.len();
        if let Some(first) = trial.expect.first()
            && trial.expect.len() != predictions
        {
            let listed = names::count(trial.expect.len(), "prediction");
            self.mistake(
                &first.place,
                format!("`expect` lists {listed}, but there are {predictions}"),
                "list one prediction for each K of the first test point, then for the next point",
            );
        }
    }

    fn check_sheets(&mut self, experiment: &Experiment) {
        if experiment.students.is_none() {
            if let Some(personal) = experiment
                .tasks
                .iter()
                .find_map(|task| task.personal.as_ref())
            {
                self.mistake(
                    &personal.place,
                    "personal points need a class",
                    "add `students` with a `roster` and a `seed`",
                );
            }
            return;
        }

        let questions: usize = experiment.tasks.iter().map(Task::question_count).sum();
        if questions == 0 {
            self.mistake(
                &self.key("students"),
                "the students' sheets would have no questions",
                "add a task with `personal_points: 1`",
            );
        } else if questions > limits::QUESTIONS {
            let problem = format!(
                "a sheet would have {questions} questions, over the limit of {}",
                limits::QUESTIONS
            );
            self.mistake(
                &self.key("students"),
                problem,
                "give the tasks fewer points or K values",
            );
        }
    }
}
