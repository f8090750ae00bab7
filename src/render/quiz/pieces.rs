//! The pieces of one student's variants, each written by the template `quiz.md`.

use serde::Serialize;
use tera::{Context, Value};

use super::fragment::Fragment;
use crate::diagnostic::{Error, Result};
use crate::experiment::TaskId;
use crate::render::student_tasks::TaskViews;
use crate::render::views::Views;
use crate::render::writer::Writer;
use crate::report::{Audience, DataFiles};

/// The piece that the template is to write. It gets this as `quiz`.
#[derive(Serialize)]
#[serde(tag = "part", rename_all = "snake_case")]
pub enum Piece {
    Statement,
    Question { number: usize },
    Choice { index: usize, choice: usize },
    Review,
}

/// Writes from one student's tasks, as the sheet or as the key has them.
pub struct PieceWriter<'a> {
    writer: &'a Writer<'a>,
    files: &'a DataFiles,
    tasks: &'a TaskViews,
    context: Context,
}

impl<'a> PieceWriter<'a> {
    pub fn new(
        writer: &'a Writer<'a>,
        views: &'a Views,
        audience: Audience,
        tasks: &'a TaskViews,
    ) -> Result<Self> {
        let mut context = match audience {
            Audience::Key => views.report.context.clone(),
            _ => views.handout.context.clone(),
        };
        context.insert("audience", &audience);
        context.insert_value("tasks", tasks.list());

        let mut errors = Error::default();
        context.insert_value("prose", writer.prose(audience, &context, &mut errors));
        errors.into_result(Self {
            writer,
            files: &views.files,
            tasks,
            context,
        })
    }

    /// Whether a task's prompt or questions read otherwise than in the handout, which has no student's points.
    pub fn quotes_personal_points(&self, task: TaskId, handout: &Context) -> bool {
        let mut in_handout = self.context.clone();
        in_handout.insert_value(
            "tasks",
            handout.get("tasks").expect("every lab has these").clone(),
        );
        let in_handout = self
            .writer
            .prose(Audience::Sheet, &in_handout, &mut Error::default());

        let on_sheet = self.context.get("prose").expect("it has been written");
        ["prompts", "questions"].into_iter().any(|part| {
            let of_task = |prose: &Value| {
                Some(prose.get_from_path(part)?.as_array()?[task.number() - 1].clone())
            };
            of_task(on_sheet) != of_task(&in_handout)
        })
    }

    /// The pieces that follow are of this task, whose working needs so many digits.
    pub fn select_task(&mut self, task: TaskId, working_digits: Option<usize>) {
        self.context
            .insert_value("task", self.tasks.values[&task].clone());
        self.context.insert("working_digits", &working_digits);
    }

    pub fn write(&mut self, piece: Piece) -> Result<Fragment> {
        self.context.insert("quiz", &piece);
        let mut document = self.writer.templates.document("quiz.md", &self.context)?;
        document.figures = self.writer.draw(&self.tasks.plots, &document);
        Ok(Fragment::new(document, self.writer.experiment, self.files))
    }
}
