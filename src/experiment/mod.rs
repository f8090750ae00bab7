//! Strict YAML, and the files that it names, into one checked value.

mod data;
mod evaluate;
mod file;
mod ids;
pub mod outline;
mod prose;
mod reader;
mod roster;
mod sections;
mod shape;
mod trial;

use std::path::Path;

pub use self::evaluate::{Evaluate, Split};
pub use self::file::{Ask, schema};
pub use self::ids::{TaskId, TrialId};
pub use self::prose::{Images, MARKDOWN};
use self::reader::Reader;
pub use self::roster::{Student, Students};
pub use self::sections::Section;
pub use self::trial::{Trial, parse_ks};
use crate::dataset::Dataset;
use crate::diagnostic::{Diagnostic, Place, Result, Source, Spanned};
use crate::limits;
use crate::project::{File, Project};

/// A checked experiment, with everything that it names already read.
pub struct Experiment {
    pub(crate) source: Source,
    pub(crate) heading: Heading,
    pub(crate) dataset: Dataset,
    pub(crate) description: Option<Spanned>,
    pub(crate) example: Trial,
    pub(crate) tasks: Vec<Task>,
    pub(crate) sections: Vec<Section>,
    pub(crate) students: Option<Students>,
    /// The author's templates, by file name.
    pub(crate) templates: Vec<(String, Spanned)>,
    pub(crate) images: Images,
}

#[derive(Clone, serde::Serialize, schemars::JsonSchema)]
pub struct Heading {
    /// The lab's title, if it has one.
    pub title: Option<String>,
    /// The course.
    pub course: Option<String>,
    /// The experiment's number.
    pub number: Option<String>,
    /// The author.
    pub author: Option<String>,
    /// The date, as typed.
    pub date: Option<String>,
    /// The logo's path, for use in an image.
    pub logo: Option<String>,
}

pub struct PersonalPoints {
    /// How many each student gets.
    pub count: usize,
    pub place: Place,
}

pub struct Task {
    pub id: TaskId,
    pub title: Option<String>,
    pub prompt: Option<Spanned>,
    pub solution: Option<Spanned>,
    pub trial: Trial,
    pub personal: Option<PersonalPoints>,
    pub ask: Vec<Ask>,
}

impl Task {
    /// How many points each student classifies.
    pub fn point_count(&self) -> usize {
        self.personal.as_ref().map_or(
            if self.trial.classifies {
                self.trial.points.len()
            } else {
                0
            },
            |personal| personal.count,
        )
    }

    pub fn question_count(&self) -> usize {
        self.point_count() * self.trial.ks.len() * self.ask.len()
    }
}

impl Experiment {
    /// Reads and checks an experiment file and every file that it names.
    ///
    /// # Errors
    ///
    /// All the mistakes that one pass can find, each with its place and remedy.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_in(path.as_ref(), &Project::around(path.as_ref(), None))
    }

    pub(crate) fn load_in(path: &Path, project: &Project) -> Result<Self> {
        if path.is_symlink() && path.canonicalize().is_ok_and(|real| !project.allows(&real)) {
            let remedy = "name the file itself; if you trust the link, pass `--root` with a folder that holds its target";
            let problem = "this is a link to a file that is hidden or outside the project folder";
            return Err(Diagnostic::in_file(&path.display().to_string(), problem, remedy).into());
        }
        let source = File::read(path, limits::TEXT_BYTES)?.into_source()?;
        let (file, scalars, errors) = shape::read(&source)?;
        let mut reader = Reader {
            source: &source,
            project,
            scalars: &scalars,
            errors,
        };
        let experiment = reader.experiment(&file);
        Ok(reader
            .errors
            .into_result(experiment)?
            .expect("whatever is missing was noted as a mistake"))
    }

    /// All the Markdown that the author wrote.
    pub(crate) fn prose(&self) -> impl Iterator<Item = &Spanned> {
        let of_tasks = self
            .tasks
            .iter()
            .flat_map(|task| [&task.prompt, &task.solution]);
        of_tasks
            .chain(self.sections.iter().map(|section| &section.text))
            .chain([&self.description])
            .flatten()
    }

    /// The worked example and then the tasks.
    pub(crate) fn trials(&self) -> impl Iterator<Item = &Trial> {
        let of_tasks = self.tasks.iter().map(|task| &task.trial);
        std::iter::once(&self.example).chain(of_tasks)
    }

    pub(crate) fn task(&self, id: TaskId) -> &Task {
        &self.tasks[id.0]
    }
}

impl Reader<'_> {
    fn experiment(&mut self, file: &file::File) -> Option<Experiment> {
        let mut images = Images::default();
        let dataset = self.dataset(file.dataset.as_ref());
        let example = self.trial(&file.settings, None, dataset.as_ref());
        let listed = file.tasks.as_deref().unwrap_or_default();
        if listed.len() > limits::TASKS {
            return self.refuse(
                &self.key("tasks"),
                format!("there are more tasks than the limit of {}", limits::TASKS),
                "split the lab in two",
            );
        }
        let tasks: Vec<Task> = listed
            .iter()
            .enumerate()
            .map(|(at, task)| self.task(TaskId(at), task, &example, dataset.as_ref(), &mut images))
            .collect();
        let heading = Heading {
            title: self.line(&file.title),
            course: self.line(&file.course),
            number: self.line(&file.number),
            author: self.line(&file.author),
            date: self.line(&file.date),
            logo: self
                .optional(&file.logo)
                .and_then(|logo| self.image(logo, &mut images)),
        };
        let description = self.prose(
            file.dataset
                .as_ref()
                .and_then(|dataset| self.optional(&dataset.description)),
            &mut images,
        );
        let sections = self.sections(file.sections.as_ref(), &mut images);
        let templates = self
            .templates(&file.templates, &mut images)
            .unwrap_or_default();
        let students = file
            .students
            .as_ref()
            .and_then(|students| self.students(students));
        let experiment = Experiment {
            source: self.source.clone(),
            heading,
            dataset: dataset?,
            description,
            example,
            tasks,
            sections,
            students,
            templates,
            images,
        };
        // An earlier mistake leaves gaps that these checks would only report again.
        if self.errors.diagnostics().is_empty() {
            self.check_whole(&experiment);
        }
        Some(experiment)
    }

    fn task(
        &mut self,
        id: TaskId,
        task: &file::Task,
        example: &Trial,
        dataset: Option<&Dataset>,
        images: &mut Images,
    ) -> Task {
        let mut trial = self.trial(&task.settings, Some(example), dataset);
        let count = self.whole(
            &task.personal_points,
            "personal_points",
            1..=limits::PERSONAL_POINTS,
        );
        let personal = count
            .zip(self.optional(&task.personal_points))
            .map(|(count, typed)| PersonalPoints {
                count,
                place: typed.place.clone(),
            });
        if let Some(PersonalPoints { place, .. }) = &personal {
            if task.settings.test_points.is_some() || task.settings.expect.is_some() {
                self.refuse::<()>(
                    place,
                    "a task with personal points cannot have `test_points` or `expect` too",
                    "make them two tasks",
                );
            }
            trial.points.clear();
            trial.evaluate = trial.evaluate.filter(|_| task.settings.evaluate.is_some());
        }
        let mut ask: Vec<Ask> = Vec::new();
        for leaf in task.ask.iter().flat_map(|ask| ask.all()) {
            let asked = self.choice(Some(leaf), "ask");
            ask.extend(asked.filter(|asked| !ask.contains(asked)));
        }
        let repeats = trial.points == example.points
            && trial.ks == example.ks
            && trial.method == example.method;
        let asks_otherwise = task.settings.evaluate.is_some() || task.prompt.is_some();
        trial.id = TrialId::Task(id);
        trial.classifies = personal.is_some()
            || !(repeats
                && asks_otherwise
                && ask.is_empty()
                && task.settings.test_points.is_none());
        Task {
            id,
            title: self.line(&task.title),
            prompt: self.prose(self.optional(&task.prompt), images),
            solution: self.prose(self.optional(&task.solution), images),

            ask: if ask.is_empty() {
                vec![Ask::Class]
            } else {
                ask
            },
            trial,
            personal,
        }
    }

    fn check_whole(&mut self, experiment: &Experiment) -> Option<()> {
        let personal = || {
            experiment
                .tasks
                .iter()
                .filter_map(|task| Some((task.personal.as_ref()?, &task.trial)))
        };
        let trials = || experiment.trials();
        if trials().all(|trial| trial.points.is_empty() && trial.evaluate.is_none())
            && personal().count() == 0
        {
            return self.refuse(
                &self.top(),
                "the experiment has nothing to classify",
                "add `test_points` and `k`, or `evaluate`",
            );
        }
        let students = experiment
            .students
            .as_ref()
            .map(|students| students.roster.len());
        let (mut classifications, mut neighbours) = (0, 0);
        let shared = trials().map(|trial| (trial.points.len(), trial.points_place.clone(), trial));
        for (points, place, trial) in
            shared.chain(personal().map(|(PersonalPoints { count, place }, trial)| {
                (count * students.unwrap_or(1), Some(place.clone()), trial)
            }))
        {
            let place = place.unwrap_or_else(|| self.top());
            if points > 0 && trial.ks.is_empty() {
                self.refuse::<()>(
                    &place,
                    "there are points to classify, but no `k`",
                    "say how many neighbours vote, such as `k: 3`",
                );
            } else if !trial.expect.is_empty()
                && trial.expect.len() != points * trial.ks.len()
                && trial.points.len() == points
            {
                let problem = format!(
                    "`expect` lists {}, but there are {}",
                    crate::names::count(trial.expect.len(), "prediction"),
                    points * trial.ks.len()
                );
                self.refuse::<()>(
                    &trial.expect[0].place,
                    problem,
                    "list one class for each K of the first test point, then for the next point",
                );
            }
            classifications += points * trial.ks.len();
            neighbours += points * trial.ks.iter().sum::<usize>();
            if classifications > limits::CLASSIFICATIONS || neighbours > limits::LISTED_NEIGHBOURS {
                let problem = limits::too_many_classifications();
                return self.refuse(
                    &place,
                    problem,
                    "use fewer points or K values; `evaluate` scores a large test file",
                );
            }
        }
        let questions: usize = experiment.tasks.iter().map(Task::question_count).sum();
        match (students, personal().next()) {
            (None, Some((PersonalPoints { place, .. }, _))) => self.refuse(
                place,
                "personal points need a class",
                "add `students` with a `roster` and a `seed`",
            ),
            (Some(_), _) if questions == 0 => self.refuse(
                &self.key("students"),
                "the students' sheets would have no questions",
                "add a task with `personal_points: 1`",
            ),
            (Some(_), _) if questions > limits::QUESTIONS => self.refuse(
                &self.key("students"),
                format!(
                    "a sheet would have {questions} questions, over the limit of {}",
                    limits::QUESTIONS
                ),
                "give the tasks fewer points or K values",
            ),
            _ => Some(()),
        }
    }
}
