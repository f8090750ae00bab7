//! The `tasks` key.

use super::ask::{Asked, Subject};
use super::file;
use super::ids::{TaskId, TrialId};
use super::prose::Images;
use super::question::{AuthorQuestion, total_marks};
use super::question_kinds::Ask;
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
    /// Whether students write the classifier themselves.
    pub writes_classifier: bool,
    /// What to find for each point and K.
    pub ask: Vec<Ask>,
    /// Those about its evaluation and its boundaries, and then the author's.
    pub questions_after_points: Vec<Subject>,
    pub questions: Vec<AuthorQuestion>,
    /// What each question from `ask` is worth, if the author says.
    pub marks: Option<f64>,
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

    pub fn point_question_count(&self) -> usize {
        self.point_count() * self.trial.ks.len() * self.ask.len()
    }

    pub fn question_count(&self) -> usize {
        self.point_question_count() + self.questions_after_points.len()
    }

    pub fn marks_for(&self, subject: Subject) -> f64 {
        match subject {
            Subject::Authored(at) => self.questions[at].marks,
            _ => self.marks.unwrap_or(1.0),
        }
    }

    pub fn total_marks(&self) -> f64 {
        let for_points = self.point_question_count() as f64 * self.marks.unwrap_or(1.0);
        let later = self
            .questions_after_points
            .iter()
            .map(|&subject| self.marks_for(subject));
        total_marks(later.chain([for_points]))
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
        let asked = self.asked(keys, dataset);
        let personal = self.personal_points(keys);
        let writes_classifier = dataset.is_some() && self.writes_classifier(keys, example);
        let mut trial = self.task_trial(keys, &asked, writes_classifier, example, dataset);
        trial.id = TrialId::Task(id);

        let questions = self.own_questions(keys, images);
        let computed = dataset.map(|dataset| self.about_classifier(&asked, &trial, dataset));
        let mut questions_after_points = computed.unwrap_or_default();
        questions_after_points.extend((0..questions.len()).map(Subject::Authored));

        let task = Task {
            id,
            title: self.line(&keys.title),
            prompt: self.prose(self.optional(&keys.prompt), images),
            solution: self.prose(self.optional(&keys.solution), images),
            trial,
            personal,
            writes_classifier,
            ask: match keys.ask {
                Some(_) => asked.about_points(),
                None if dataset.is_some_and(Dataset::is_regression) => vec![Ask::Value],
                None => vec![Ask::Class],
            },
            questions_after_points,
            questions,
            marks: keys.marks.is_some().then(|| self.marks(&keys.marks)),
        };
        self.check_marks(keys, &task);
        task
    }

    /// The task's settings, without what it inherits and does not ask about.
    fn task_trial(
        &mut self,
        keys: &file::Task,
        asked: &Asked,
        writes_classifier: bool,
        example: &Trial,
        dataset: Option<&Dataset>,
    ) -> Trial {
        let settings = &keys.settings;
        let mut trial = self.trial(settings, Some(example), dataset);

        if let Some(place) = asked.place_if_ignoring_points() {
            let has_points = settings.test_points.is_some() && !trial.points.is_empty();
            if has_points || keys.personal_points.is_some() {
                let problem = "this task has points, and asks nothing about them";
                self.mistake(place, problem, "ask about them too, or remove them");
            }
        }

        if keys.personal_points.is_some() || asked.place_if_ignoring_points().is_some() {
            trial.points.clear();
            // Such a task is about something else, so it is scored only if it says so itself.
            trial.evaluate.take_if(|_| settings.evaluate.is_none());
        } else if asks_something_else(keys, writes_classifier, &trial, example) {
            trial.classifies = false;
        }

        if let Some(dataset) = dataset
            && asked.needs_scores()
            && settings.evaluate.is_none()
        {
            // Without points, the task's `k` is the evaluation's.
            let scored = Trial {
                points: Vec::new(),
                ..trial.clone()
            };
            let rescored = self.evaluate(settings, &scored, Some(example), dataset);
            trial.evaluate = rescored.or_else(|| example.evaluate.clone());
        }
        trial
    }

    fn check_marks(&mut self, keys: &file::Task, task: &Task) {
        if let Some(marks) = self.optional(&keys.marks)
            && task.question_count() == task.questions.len()
            && self.errors.diagnostics().is_empty()
        {
            self.mistake(
                &marks.place,
                "these are the marks for each question from `ask`, and the task has none",
                "add `ask`, or write the question under `questions`, with its own `marks`",
            );
        }
    }

    fn writes_classifier(&mut self, keys: &file::Task, example: &Trial) -> bool {
        let is_set = self.flag(&keys.write_classifier) == Some(true);
        if let Some(key) = self.optional(&keys.write_classifier)
            && is_set
            && example.points_place.is_none()
        {
            self.mistake(
                &key.place,
                "students check their code against the worked example, which has no test point",
                "add `test_points` and `k` at the top of the experiment",
            );
        }
        is_set
    }

    fn personal_points(&mut self, keys: &file::Task) -> Option<PersonalPoints> {
        let place = self.optional(&keys.personal_points)?.place.clone();
        let count = self.whole_number(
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
}

/// Whether classifying would only repeat the worked example, in a task that asks another question.
fn asks_something_else(
    keys: &file::Task,
    writes_classifier: bool,
    trial: &Trial,
    example: &Trial,
) -> bool {
    let repeats_example =
        trial.points == example.points && trial.ks == example.ks && trial.method == example.method;
    let asks_about_points = keys.ask.is_some() || keys.settings.test_points.is_some();
    let has_other_question = keys.settings.evaluate.is_some()
        || keys.prompt.is_some()
        || keys.questions.is_some()
        || writes_classifier;
    repeats_example && has_other_question && !asks_about_points
}
