//! Each task's bank of variants: one for each student, or one for all.

use super::fragment::Fragment;
use super::pieces::{Piece, PieceWriter};
use super::{Bank, Field, Quiz, Response, Variant};
use crate::diagnostic::{Result, shorten};
use crate::experiment::{Subject, Task};
use crate::judge::Lister;
use crate::render::size;
use crate::render::student_tasks::StudentTasks;
use crate::render::template::Words;
use crate::render::views::Views;
use crate::render::writer::Writer;
use crate::report::Audience;
use crate::solve::{Question, Solution};

/// Characters of a title that a name keeps. Both sites store 255, and an escaped one takes up to five.
const TITLE_CHARS: usize = 40;

pub struct QuizWriter<'a> {
    writer: &'a Writer<'a>,
    solution: &'a Solution,
    views: &'a Views,
    lister: Lister<'a>,
}

impl<'a> QuizWriter<'a> {
    pub fn new(writer: &'a Writer<'a>, solution: &'a Solution, views: &'a Views) -> Self {
        Self {
            writer,
            solution,
            views,
            lister: Lister::new(writer.experiment, solution),
        }
    }

    /// A student's variants. A task that all share has only the first student's.
    pub fn variants(&self, tasks: &StudentTasks) -> Result<Vec<Variant>> {
        let student = tasks.student;
        // All that students see while they answer comes from the sheet, which is given no answer.
        let mut sheet = PieceWriter::new(self.writer, self.views, Audience::Sheet, &tasks.posed)?;
        let mut key = PieceWriter::new(self.writer, self.views, Audience::Key, &tasks.solved)?;

        let mut variants = Vec::new();
        let all = self.writer.experiment.tasks.iter();
        for task in all.filter(|task| student == 0 || task.personal.is_some()) {
            self.check_is_shared(task, &sheet)?;
            let questions = self.solution.questions(task.id, student);
            let digits = questions.iter().filter_map(|it| it.working_digits).max();
            sheet.select_task(task.id, digits);
            key.select_task(task.id, digits);

            variants.push(Variant {
                task: task.id,
                fields: self.fields(questions, student, &mut sheet)?,
                statement: sheet.write(Piece::Statement)?,
                review: key.write(Piece::Review)?,
            });
        }
        Ok(variants)
    }

    /// The one variant of a shared task would show everyone the first student's point.
    fn check_is_shared(&self, task: &Task, sheet: &PieceWriter) -> Result<()> {
        let handout = &self.views.handout.context;
        if task.personal.is_some() || !sheet.quotes_personal_points(task.id, handout) {
            return Ok(());
        }
        let problem = format!(
            "task {} quotes another task's personal points, but a quiz draws each task by itself",
            task.id.number()
        );
        let remedy = "move that text into the task that has the points";
        Err(self
            .writer
            .experiment
            .formats_place
            .error(problem, remedy)
            .into())
    }

    pub fn check_size(&self, first: &[Variant]) -> Result<()> {
        size::check_quiz(first.iter().map(Variant::size), self.writer.experiment)
    }

    /// Sorts all the students' variants into their banks.
    pub fn finish(self, variants: Vec<Variant>) -> Quiz<'a> {
        let experiment = self.writer.experiment;
        let words = &*self.writer.templates.words;

        let empty_bank = |task| Bank {
            title: bank_title(task, words),
            variants: Vec::new(),
        };
        let mut banks: Vec<Bank> = experiment.tasks.iter().map(empty_bank).collect();
        for variant in variants {
            banks[variant.task.number() - 1].variants.push(variant);
        }

        let title = experiment.heading.title.as_deref();
        Quiz {
            title: shorten(title.unwrap_or(words.get("quiz_untitled")), TITLE_CHARS),
            banks,
            words,
            place: &experiment.formats_place,
        }
    }

    fn fields(
        &self,
        questions: &[Question],
        student: usize,
        sheet: &mut PieceWriter,
    ) -> Result<Vec<Field>> {
        if questions.is_empty() {
            return Ok(vec![Field::unnumbered()]);
        }
        let fields = questions.iter();
        fields
            .map(|question| self.field(question, student, sheet))
            .collect()
    }

    fn field(&self, question: &Question, student: usize, sheet: &mut PieceWriter) -> Result<Field> {
        let number = question.posed.number;
        let response = match (self.lister.list(question, student), question.posed.subject) {
            (Some(answers), _) => Response::AutoMarked {
                answers,
                choices: self.choices(question, sheet)?,
            },
            (None, Subject::Drawing { .. }) => Response::Drawing,
            (None, _) => Response::Written,
        };

        Ok(Field {
            number: Some(number),
            marks: question.posed.marks,
            prompt: sheet.write(Piece::Question { number })?,
            response,
        })
    }

    /// The texts of an author's own multiple choice.
    fn choices(&self, question: &Question, sheet: &mut PieceWriter) -> Result<Vec<Fragment>> {
        let Subject::Authored(index) = question.posed.subject else {
            return Ok(Vec::new());
        };
        let task = self.writer.experiment.task(question.posed.task);

        let mut choices = Vec::new();
        for choice in 0..task.questions[index].choices().len() {
            choices.push(sheet.write(Piece::Choice { index, choice })?.inline());
        }
        Ok(choices)
    }
}

fn bank_title(task: &Task, words: &Words) -> String {
    let number = task.id.number();
    let Some(title) = &task.title else {
        return words.say("task_name", &[("number", &number)]);
    };
    let title = shorten(title, TITLE_CHARS);
    words.say(
        "task_name_titled",
        &[("number", &number), ("title", &title)],
    )
}
