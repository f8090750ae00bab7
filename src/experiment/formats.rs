//! The `formats` key.

use std::collections::BTreeSet;

use super::file::{Leaf, OneOrMany};
use super::reader::Reader;
use super::{Experiment, Task};
use crate::layout::Format;
use crate::limits;

impl Experiment {
    pub(crate) fn has_quiz(&self) -> bool {
        self.formats.iter().any(|format| format.is_quiz())
    }
}

impl Reader<'_> {
    pub fn formats(&mut self, listed: Option<&OneOrMany<Leaf<Format>>>) -> BTreeSet<Format> {
        let leaves = listed.into_iter().flat_map(OneOrMany::all);
        let formats = leaves.filter_map(|leaf| self.choice(Some(leaf), "formats"));
        formats.collect()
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
