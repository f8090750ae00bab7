//! Strict YAML, and the files that it names, into one checked value.
//!
//! [`file`] lists the keys, [`shape`] checks the YAML against them, and a [`Reader`] turns each key
//! into its value, in a module for each group of keys.

mod ask;
mod colours;
mod consistency;
mod data;
mod evaluate;
mod file;
mod formats;
mod ids;
mod ks;
mod method;
mod points;
mod program;
mod prose;
mod question;
mod question_kinds;
mod reader;
mod roster;
mod sections;
mod shape;
mod split;
mod task;
mod test_rows;
mod trial;
mod tune;

use std::collections::BTreeSet;
use std::path::Path;

pub use self::ask::{AboutPoint, Subject};
pub use self::evaluate::EvaluationPlan;
pub use self::file::schema;
pub use self::ids::{TaskId, TrialId};
pub use self::ks::parse_ks;
pub use self::method::{check_metric, parse_exponent};
pub use self::program::Program;
pub use self::prose::{Images, MARKDOWN};
pub use self::question::{AuthorQuestion, Form, total_marks};
pub use self::question_kinds::Ask;
use self::reader::Reader;
pub use self::roster::{Student, Students};
pub use self::sections::Section;
pub use self::split::Split;
pub use self::task::{PersonalPoints, Task};
pub use self::trial::{Expected, Trial};
pub use self::tune::Tuning;
use crate::dataset::Dataset;
use crate::diagnostic::{Diagnostic, Place, Result, Source, Spanned};
use crate::layout::Format;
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
    pub(crate) program: Program,
    pub(crate) sections: Vec<Section>,
    pub(crate) students: Option<Students>,
    pub(crate) formats: BTreeSet<Format>,
    pub(crate) formats_place: Place,
    pub(crate) language: Option<Spanned>,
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
        let checked = shape::read(&source)?;
        let mut reader = Reader {
            source: &source,
            project,
            scalars: &checked.scalars,
            top_level_keys: &checked.top_level_keys,
            program: Program::default(),
            errors: checked.errors,
        };
        let experiment = reader.experiment(&checked.file);
        reader.errors.check()?;

        // Only now, since a mistake leaves values out, which these checks would report again.
        let experiment = experiment.expect("whatever is missing was noted as a mistake");
        let mut reader = Reader {
            errors: Default::default(),
            ..reader
        };
        reader.check_consistency(&experiment);
        reader.errors.into_result(experiment)
    }

    /// All the Markdown that the author wrote.
    pub(crate) fn prose(&self) -> impl Iterator<Item = &Spanned> {
        let of_tasks = self
            .tasks
            .iter()
            .flat_map(|task| [&task.prompt, &task.solution]);
        let of_sections = self.sections.iter().map(|section| &section.text);
        let questions = self.tasks.iter().flat_map(|task| &task.questions);
        of_tasks
            .chain(of_sections)
            .chain([&self.description])
            .flatten()
            .chain(questions.flat_map(AuthorQuestion::prose))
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
    /// Reads every key even after a mistake, so that one run reports them all.
    fn experiment(&mut self, file: &file::File) -> Option<Experiment> {
        self.program = self
            .choice(file.program.as_ref(), "program")
            .unwrap_or_default();

        let mut images = Images::default();
        let dataset = self.dataset(file.dataset.as_ref(), self.split_columns(file));
        let example = self.trial(&file.settings, None, dataset.as_ref());
        let tasks = self.tasks(file, &example, dataset.as_ref(), &mut images);
        let heading = self.heading(file, &mut images);

        let description = file
            .dataset
            .as_ref()
            .and_then(|keys| self.optional(&keys.description));
        let description = self.prose(description, &mut images);
        let sections = self.sections(file.sections.as_ref(), &mut images);
        let templates = self.templates(&file.templates, &mut images);
        let students = file.students.as_ref().and_then(|keys| self.students(keys));
        let formats = self.formats(file.formats.as_ref());

        Some(Experiment {
            source: self.source.clone(),
            heading,
            dataset: dataset?,
            description,
            example,
            tasks,
            program: self.program,
            sections,
            students,
            formats,
            formats_place: self.key("formats"),
            language: self.optional(&file.language).cloned(),
            templates: templates.unwrap_or_default(),
            images,
        })
    }

    fn heading(&mut self, file: &file::File, images: &mut Images) -> Heading {
        Heading {
            title: self.line(&file.title),
            course: self.line(&file.course),
            number: self.line(&file.number),
            author: self.line(&file.author),
            date: self.line(&file.date),
            logo: self
                .optional(&file.logo)
                .and_then(|logo| self.image(logo, images)),
        }
    }
}
