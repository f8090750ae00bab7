//! The pieces of one student's variants, each written by the template `quiz.md`.

use serde::Serialize;
use tera::{Context, Value};

use super::fragment::Fragment;
use crate::diagnostic::{Error, Result};
use crate::experiment::TaskId;
use crate::render::views::Views;
use crate::render::writer::Writer;
use crate::report::plot::Plots;
use crate::report::{Audience, Task};
use crate::solve::Solution;

/// The piece that the template is to write. It gets this as `quiz`.
#[derive(Serialize)]
#[serde(tag = "part", rename_all = "snake_case")]
pub enum Piece {
    Statement,
    Question { number: usize },
    Choice { index: usize, choice: usize },
    Review,
}

/// What all the pieces are made from.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub writer: &'a Writer<'a>,
    pub solution: &'a Solution,
    pub views: &'a Views,
}

/// Writes from one student's tasks, as the sheet or as the key has them.
pub struct PieceWriter<'a> {
    sources: Sources<'a>,
    student: usize,
    context: Context,
    tasks: Vec<Value>,
    plots: Plots,
}

impl<'a> PieceWriter<'a> {
    /// The tasks that all students share are taken from `first`, the first student's writer.
    pub fn new(
        sources: Sources<'a>,
        audience: Audience,
        student: usize,
        first: Option<&Self>,
    ) -> Result<Self> {
        let mut plots = Plots::default();
        let mut tasks = Vec::new();
        for (at, task) in sources.writer.experiment.tasks.iter().enumerate() {
            tasks.push(match first {
                Some(first) if task.personal.is_none() => first.tasks[at].clone(),
                _ => sources.task(audience, task.id, student, &mut plots),
            });
        }

        let mut context = match audience {
            Audience::Key => sources.views.report.context.clone(),
            _ => sources.views.handout.context.clone(),
        };
        context.insert("audience", &audience);
        context.insert_value("tasks", tasks.clone().into());

        let mut errors = Error::default();
        let prose = sources.writer.prose(audience, &context, &mut errors);
        context.insert_value("prose", prose);

        errors.into_result(Self {
            sources,
            student,
            context,
            tasks,
            plots,
        })
    }

    pub fn write(&self, task: TaskId, piece: Piece) -> Result<Fragment> {
        let Sources {
            writer,
            solution,
            views,
        } = self.sources;
        let questions = solution.questions(task, self.student);
        let digits = questions.iter().filter_map(|it| it.working_digits).max();

        let mut context = self.context.clone();
        context.insert_value("task", self.tasks[task.number() - 1].clone());
        context.insert("working_digits", &digits);
        context.insert("quiz", &piece);

        let mut document = writer.templates.document("quiz.md", &context)?;
        document.figures = writer.draw(&self.plots, &document);
        Ok(Fragment::new(document, writer.experiment, &views.files))
    }
}

impl Sources<'_> {
    fn task(self, audience: Audience, id: TaskId, student: usize, plots: &mut Plots) -> Value {
        let experiment = self.writer.experiment;
        let files = &self.views.files;
        let task = match audience {
            Audience::Key => Task::solved(experiment, self.solution, id, student, files, plots),
            _ => Task::posed(
                experiment,
                id,
                &self.solution.points(id, student),
                files,
                plots,
            ),
        };
        Value::from_serializable(&task)
    }
}
