//! The `formats` key.

use super::file::{Format, Leaf, OneOrMany};
use super::reader::Reader;
use super::{Experiment, Task};
use crate::limits;

impl Experiment {
    pub(crate) fn has_quiz(&self) -> bool {
        self.formats.contains(&Format::Moodle) || self.formats.contains(&Format::Canvas)
    }
}

impl Reader<'_> {
    pub fn formats(&mut self, listed: Option<&OneOrMany<Leaf<Format>>>) -> Vec<Format> {
        let leaves = listed.into_iter().flat_map(OneOrMany::all);
        leaves
            .filter_map(|leaf| self.choice(Some(leaf), "formats"))
            .collect()
    }

    pub fn check_quiz(&mut self, experiment: &Experiment) {
        let place = &experiment.formats_place;
        let questions: usize = experiment.tasks.iter().map(Task::question_count).sum();
        if experiment.tasks.is_empty() {
            let problem = "a quiz is made of tasks, and there are none";
            self.mistake(place, problem, "add one under `tasks`");
        } else if questions > limits::QUESTIONS {
            let problem = format!(
                "the quiz would have {questions} questions, over the limit of {}",
                limits::QUESTIONS
            );
            self.mistake(place, problem, "give the tasks fewer points or K values");
        }
    }
}
