//! The questions of a lab, numbered once for the handout, the sheets, the key and the marking.

use super::working::{Vote, Working};
use crate::experiment::{Ask, Experiment};

#[derive(Clone, Copy)]
pub struct Question {
    /// From 1, across all tasks.
    pub number: usize,
    /// Indices into the tasks, the task's points and its K values.
    pub task: usize,
    pub point: usize,
    pub vote: usize,
    pub ask: Ask,
}

impl Question {
    /// What the question is about, among its task's workings.
    pub fn subject<'a>(&self, workings: &'a [Working]) -> (&'a Working, &'a Vote) {
        (&workings[self.point], &workings[self.point].votes[self.vote])
    }
}

pub fn questions(experiment: &Experiment) -> Vec<Question> {
    let mut questions = Vec::new();
    for (at, task) in experiment.tasks.iter().enumerate() {
        for (point, vote) in
            (0..task.point_count()).flat_map(|point| (0..task.trial.ks.len()).map(move |vote| (point, vote)))
        {
            for &ask in &task.ask {
                questions.push(Question { number: questions.len() + 1, task: at, point, vote, ask });
            }
        }
    }
    questions
}
