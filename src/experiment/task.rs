//! The `tasks` key.

use super::file::{self, Ask};
use super::ids::{TaskId, TrialId};
use super::prose::Images;
use super::reader::Reader;
use super::trial::Trial;
use crate::dataset::Dataset;
use crate::diagnostic::{Place, Spanned};
use crate::limits;

pub struct Task {
    pub id: TaskId,
    pub title: Option<String>,
    pub prompt: Option<Spanned>,
    pub solution: Option<Spanned>,
    pub trial: Trial,
    pub personal: Option<PersonalPoints>,
    /// What to find for each point and K.
    pub ask: Vec<Ask>,
}

pub struct PersonalPoints {
    /// How many each student gets.
    pub count: usize,
    pub place: Place,
}

impl Task {
    /// How many points each student classifies.
    pub fn point_count(&self) -> usize {
        match &self.personal {
            Some(personal) => personal.count,
            None if self.trial.classifies => self.trial.points.len(),
            None => 0,
        }
    }

    pub fn question_count(&self) -> usize {
        self.point_count() * self.trial.ks.len() * self.ask.len()
    }
}

impl Reader<'_> {
    pub fn tasks(
        &mut self,
        file: &file::File,
        example: &Trial,
        dataset: Option<&Dataset>,
        images: &mut Images,
    ) -> Vec<Task> {
        let listed = file.tasks.as_deref().unwrap_or_default();
        if listed.len() > limits::TASKS {
            let problem = format!("there are more tasks than the limit of {}", limits::TASKS);
            self.mistake(&self.key("tasks"), problem, "split the lab in two");
            return Vec::new();
        }

        let numbered = listed.iter().enumerate();
        numbered
            .map(|(at, keys)| self.task(TaskId(at), keys, example, dataset, images))
            .collect()
    }

    fn task(
        &mut self,
        id: TaskId,
        keys: &file::Task,
        example: &Trial,
        dataset: Option<&Dataset>,
        images: &mut Images,
    ) -> Task {
        let mut trial = self.trial(&keys.settings, Some(example), dataset);
        trial.id = TrialId::Task(id);

        let personal = self.personal_points(keys);
        if personal.is_some() {
            trial.points.clear();
            // Such a task is about its points, so it is scored only if it says so itself.
            trial.evaluate.take_if(|_| keys.settings.evaluate.is_none());
        } else if asks_something_else(keys, &trial, example) {
            trial.classifies = false;
        }

        Task {
            id,
            title: self.line(&keys.title),
            prompt: self.prose(self.optional(&keys.prompt), images),
            solution: self.prose(self.optional(&keys.solution), images),
            trial,
            personal,
            ask: self.asks(keys, dataset),
        }
    }

    fn personal_points(&mut self, keys: &file::Task) -> Option<PersonalPoints> {
        let place = self.optional(&keys.personal_points)?.place.clone();
        let count = self.whole(
            &keys.personal_points,
            "personal_points",
            1..=limits::PERSONAL_POINTS,
        )?;
        if keys.settings.test_points.is_some() || keys.settings.expect.is_some() {
            self.mistake(
                &place,
                "a task with personal points cannot have `test_points` or `expect` too",
                "make them two tasks",
            );
        }
        Some(PersonalPoints { count, place })
    }

    /// In the order given, and each once.
    fn asks(&mut self, keys: &file::Task, dataset: Option<&Dataset>) -> Vec<Ask> {
        let is_regression = dataset.map(Dataset::is_regression);
        let Some(listed) = &keys.ask else {
            return vec![if is_regression == Some(true) {
                Ask::Value
            } else {
                Ask::Class
            }];
        };

        let mut asks = Vec::new();
        for leaf in listed.all() {
            let ask = self.choice(Some(leaf), "ask");
            let place = &self.typed(leaf).place;
            match (ask, is_regression) {
                (Some(Ask::Class), Some(true)) => {
                    let problem = "a dataset with a `target` has no classes to ask for";
                    self.mistake(place, problem, "ask for the `value`");
                }
                (Some(Ask::Value), Some(false)) => {
                    let problem = "only a dataset with a `target` has a value to ask for";
                    self.mistake(place, problem, "ask for the `class`");
                }
                _ => {}
            }
            asks.extend(ask.filter(|ask| !asks.contains(ask)));
        }
        asks
    }
}

/// Whether classifying would only repeat the worked example, in a task that has a question of its own.
fn asks_something_else(keys: &file::Task, trial: &Trial, example: &Trial) -> bool {
    let repeats_example =
        trial.points == example.points && trial.ks == example.ks && trial.method == example.method;
    let asks_about_points = keys.ask.is_some() || keys.settings.test_points.is_some();
    let has_own_question = keys.settings.evaluate.is_some() || keys.prompt.is_some();
    repeats_example && has_own_question && !asks_about_points
}
