//! The values of one student's tasks, from which their sheet, their key and any quiz are written.

use std::collections::BTreeMap;

use tera::Value;

use crate::experiment::{Experiment, TaskId};
use crate::report::plot::Plots;
use crate::report::{DataFiles, Task};
use crate::solve::Solution;

#[derive(Clone, Default)]
pub struct StudentTasks {
    /// An index into the roster.
    pub student: usize,
    /// Without their answers.
    pub posed: TaskViews,
    pub solved: TaskViews,
}

#[derive(Clone, Default)]
pub struct TaskViews {
    pub values: BTreeMap<TaskId, Value>,
    pub plots: Plots,
}

impl StudentTasks {
    /// Only the tasks that all students share, so that each is worked out and drawn once.
    pub fn shared(experiment: &Experiment, solution: &Solution, files: &DataFiles) -> Self {
        let mut shared = Self::default();
        for task in experiment.tasks.iter().filter(|it| it.personal.is_none()) {
            shared.add(task.id, experiment, solution, files);
        }
        shared
    }

    /// The shared tasks, with one student's personal ones.
    pub fn with_personal(
        &self,
        student: usize,
        experiment: &Experiment,
        solution: &Solution,
        files: &DataFiles,
    ) -> Self {
        let mut tasks = Self {
            student,
            ..self.clone()
        };
        for task in experiment.tasks.iter().filter(|it| it.personal.is_some()) {
            tasks.add(task.id, experiment, solution, files);
        }
        tasks
    }

    fn add(&mut self, id: TaskId, experiment: &Experiment, solution: &Solution, files: &DataFiles) {
        let Self {
            student,
            posed,
            solved,
        } = self;
        let points = solution.points(id, *student);
        let view = Task::posed(experiment, id, &points, files, &mut posed.plots);
        posed.values.insert(id, Value::from_serializable(&view));

        let view = Task::solved(experiment, solution, id, *student, files, &mut solved.plots);
        solved.values.insert(id, Value::from_serializable(&view));
    }
}

impl TaskViews {
    /// As templates get them.
    pub fn list(&self) -> Value {
        Vec::from_iter(self.values.values().cloned()).into()
    }
}
