//! The questions of a lab, numbered once for the handout, the sheets, the key and the marking.

use super::working::{Vote, Working};
use crate::experiment::{Ask, Experiment, Task, TaskId};

#[derive(Clone, Copy)]
pub struct Question {
    /// From 1, across all tasks.
    pub number: usize,
    pub task: TaskId,
    /// Indices into the task's points and its K values.
    pub point: usize,
    pub vote: usize,
    pub ask: Ask,
}

impl Question {
    /// What the question is about, among its task's workings.
    pub fn subject<'a>(&self, workings: &'a [Working]) -> (&'a Working, &'a Vote) {
        (
            &workings[self.point],
            &workings[self.point].votes[self.vote],
        )
    }
}

/// One task's questions: by point, then by K, then by what is asked.
pub fn task_questions(
    experiment: &Experiment,
    task: TaskId,
) -> impl ExactSizeIterator<Item = Question> {
    let earlier: usize = experiment
        .tasks
        .iter()
        .filter(|other| other.id < task)
        .map(Task::question_count)
        .sum();
    let (asks, ks) = (
        &experiment.task(task).ask,
        experiment.task(task).trial.ks.len(),
    );
    (0..experiment.task(task).question_count()).map(move |at| Question {
        number: earlier + at + 1,
        task,
        point: at / asks.len() / ks,
        vote: at / asks.len() % ks,
        ask: asks[at % asks.len()],
    })
}

pub fn questions(experiment: &Experiment) -> Vec<Question> {
    experiment
        .tasks
        .iter()
        .flat_map(|task| task_questions(experiment, task.id))
        .collect()
}
