//! Each task's variants, from the same views as the sheets and the keys.

use rayon::prelude::*;
use serde::Serialize;
use tera::{Context, Value};

use super::fragment::Fragment;
use super::{Bank, Field, Response, TITLE_CHARS, Variant};
use crate::diagnostic::{Error, Result, shorten};
use crate::experiment::{Subject, Task, TaskId};
use crate::judge::Lister;
use crate::limits;
use crate::render::Views;
use crate::render::writer::Writer;
use crate::report::plot::Plots;
use crate::report::{self, Audience};
use crate::solve::{Question, Solution};

const TEMPLATE: &str = "quiz.md";

/// The piece of a variant that the template is to write. It gets this as `quiz`.
#[derive(Serialize)]
#[serde(tag = "part", rename_all = "snake_case")]
enum Piece {
    Statement,
    Question { number: usize },
    Choice { index: usize, choice: usize },
    Review,
}

/// What one audience sees of one student's tasks.
struct Values {
    context: Context,
    tasks: Vec<Value>,
    plots: Plots,
}

/// One student's tasks, without and with their answers.
struct Dealt {
    student: usize,
    posed: Values,
    solved: Values,
}

pub struct VariantWriter<'a> {
    writer: &'a Writer<'a>,
    solution: &'a Solution,
    views: &'a Views,
    lister: Lister<'a>,
}

impl<'a> VariantWriter<'a> {
    pub fn new(writer: &'a Writer, solution: &'a Solution, views: &'a Views) -> Self {
        Self {
            writer,
            solution,
            views,
            lister: Lister::new(writer.experiment, solution),
        }
    }

    pub fn banks(&self) -> Result<Vec<Bank>> {
        let tasks = &self.writer.experiment.tasks;
        let first = self.deal(0, None)?;
        let banks = tasks.iter().map(|task| self.bank(task, &first));
        let mut banks: Vec<Bank> = banks.collect::<Result<_>>()?;
        self.check_size(&banks)?;

        let personal = tasks.iter().filter(|task| task.personal.is_some());
        let personal: Vec<TaskId> = personal.map(|task| task.id).collect();
        let students = personal.first().map_or(1, |&id| self.solution.variants(id));

        let variants_of = |student| -> Result<Vec<Variant>> {
            let dealt = self.deal(student, Some(&first))?;
            personal
                .iter()
                .map(|&id| self.variant(id, &dealt))
                .collect()
        };
        // Collected in order, so that the mistake reported is always the first student's.
        let others: Vec<_> = (1..students).into_par_iter().map(variants_of).collect();
        for variants in others {
            for (id, variant) in personal.iter().zip(variants?) {
                banks[id.number() - 1].variants.push(variant);
            }
        }
        Ok(banks)
    }

    /// A task's bank, with only its first variant.
    fn bank(&self, task: &Task, first: &Dealt) -> Result<Bank> {
        let words = &self.writer.templates.words;
        let number = task.id.number();
        let title = match &task.title {
            Some(title) => {
                let title = shorten(title, TITLE_CHARS);
                words.say(
                    "task_name_titled",
                    &[("number", &number), ("title", &title)],
                )
            }
            None => words.say("task_name", &[("number", &number)]),
        };
        let variants = vec![self.variant(task.id, first)?];
        Ok(Bank { title, variants })
    }

    /// An export may repeat a variant's text and files for each of its questions.
    fn check_size(&self, banks: &[Bank]) -> Result<()> {
        let experiment = self.writer.experiment;
        let size = |(bank, task): (&Bank, &Task)| {
            let first = &bank.variants[0];
            let bytes: usize = first.fragments().map(Fragment::size).sum();
            let students = task.personal.as_ref().and(experiment.students.as_ref());
            let variants = students.map_or(1, |it| it.roster.len() + it.set_aside.len());
            bytes * first.fields.len() * variants
        };
        let bytes: usize = banks.iter().zip(&experiment.tasks).map(size).sum();
        if bytes <= limits::SHEETS_BYTES {
            return Ok(());
        }

        let limit = limits::SHEETS_BYTES >> 20;
        let problem =
            format!("the quiz, with the data in every variant, is over the limit of {limit} MiB");
        let remedy = "use fewer variants, questions or images, or a smaller dataset";
        Err(experiment.formats_place.error(problem, remedy).into())
    }

    /// The shared tasks are taken over from the `first` student.
    fn deal(&self, student: usize, first: Option<&Dealt>) -> Result<Dealt> {
        Ok(Dealt {
            student,
            posed: self.values(Audience::Sheet, student, first.map(|it| &it.posed))?,
            solved: self.values(Audience::Key, student, first.map(|it| &it.solved))?,
        })
    }

    fn values(&self, audience: Audience, student: usize, first: Option<&Values>) -> Result<Values> {
        let mut plots = Plots::default();
        let view = |(at, task): (usize, &Task)| match first {
            Some(first) if task.personal.is_none() => first.tasks[at].clone(),
            _ => Value::from_serializable(&self.view(audience, task.id, student, &mut plots)),
        };
        let tasks = self.writer.experiment.tasks.iter().enumerate();
        let tasks: Vec<Value> = tasks.map(view).collect();

        let mut context = match audience {
            Audience::Key => self.views.report.context.clone(),
            _ => self.views.handout.context.clone(),
        };
        context.insert("audience", &audience);
        context.insert_value("tasks", tasks.clone().into());

        let mut errors = Error::default();
        context.insert_value("prose", self.writer.prose(audience, &context, &mut errors));
        errors.into_result(Values {
            context,
            tasks,
            plots,
        })
    }

    fn view(
        &self,
        audience: Audience,
        id: TaskId,
        student: usize,
        plots: &mut Plots,
    ) -> report::Task {
        let experiment = self.writer.experiment;
        let files = &self.views.files;
        if audience == Audience::Key {
            return report::Task::solved(experiment, self.solution, id, student, files, plots);
        }
        let points = self.solution.points(id, student);
        report::Task::posed(experiment, id, &points, files, plots)
    }

    fn variant(&self, task: TaskId, dealt: &Dealt) -> Result<Variant> {
        let questions = self.solution.questions(task, dealt.student);
        let digits = questions.iter().filter_map(|it| it.working_digits).max();
        let mut posed = PieceWriter::new(self, &dealt.posed, task, digits);
        let mut solved = PieceWriter::new(self, &dealt.solved, task, digits);

        let mut fields = Vec::new();
        for question in questions {
            fields.push(self.field(question, dealt.student, &mut posed)?);
        }
        if fields.is_empty() {
            fields.push(Field::unnumbered());
        }

        Ok(Variant {
            statement: posed.write(Piece::Statement)?,
            fields,
            review: solved.write(Piece::Review)?,
        })
    }

    fn field(&self, question: &Question, student: usize, posed: &mut PieceWriter) -> Result<Field> {
        let number = question.posed.number;
        let response = match (self.lister.list(question, student), question.posed.subject) {
            (Some(answers), _) => Response::Marked {
                answers,
                choices: self.choices(question, posed)?,
            },
            (None, Subject::Drawing { .. }) => Response::Drawing,
            (None, _) => Response::Written,
        };

        Ok(Field {
            number: Some(number),
            marks: question.posed.marks,
            prompt: posed.write(Piece::Question { number })?,
            response,
        })
    }

    fn choices(&self, question: &Question, posed: &mut PieceWriter) -> Result<Vec<Fragment>> {
        let Subject::Own(index) = question.posed.subject else {
            return Ok(Vec::new());
        };
        let task = self.writer.experiment.task(question.posed.task);
        (0..task.questions[index].choices().len())
            .map(|choice| Ok(posed.write(Piece::Choice { index, choice })?.inline()))
            .collect()
    }
}

/// Writes the pieces of one variant for one audience.
struct PieceWriter<'a> {
    writer: &'a Writer<'a>,
    views: &'a Views,
    context: Context,
    plots: &'a Plots,
}

impl<'a> PieceWriter<'a> {
    fn new(
        variants: &'a VariantWriter,
        values: &'a Values,
        task: TaskId,
        working_digits: Option<usize>,
    ) -> Self {
        let mut context = values.context.clone();
        context.insert_value("task", values.tasks[task.number() - 1].clone());
        context.insert("working_digits", &working_digits);
        Self {
            writer: variants.writer,
            views: variants.views,
            context,
            plots: &values.plots,
        }
    }

    fn write(&mut self, piece: Piece) -> Result<Fragment> {
        self.context.insert("quiz", &piece);
        let mut document = self.writer.templates.document(TEMPLATE, &self.context)?;
        document.figures = self.writer.draw(self.plots, &document);
        Ok(Fragment::new(
            document,
            self.writer.experiment,
            &self.views.files,
        ))
    }
}
