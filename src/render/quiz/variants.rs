//! Each task's bank of variants: one for each student, or one for all.

use rayon::prelude::*;

use super::fragment::Fragment;
use super::pieces::{Piece, PieceWriter, Sources};
use super::{Bank, Field, Response, TITLE_CHARS, Variant};
use crate::diagnostic::{Result, shorten};
use crate::experiment::{Subject, Task, TaskId};
use crate::judge::Lister;
use crate::render::size;
use crate::render::template::Words;
use crate::report::Audience;
use crate::solve::Question;

/// Writes one student's variants.
struct VariantWriter<'a> {
    sources: Sources<'a>,
    lister: &'a Lister<'a>,
    student: usize,
    /// For what students see while they answer. It is given no answer.
    sheet: PieceWriter<'a>,
    /// For the review.
    key: PieceWriter<'a>,
}

pub fn banks(sources: Sources) -> Result<Vec<Bank>> {
    let experiment = sources.writer.experiment;
    let lister = Lister::new(experiment, sources.solution);

    // The first student's variants open every bank, and show how large the rest will be.
    let first = VariantWriter::new(sources, &lister, 0, None)?;
    let mut banks = Vec::new();
    for task in &experiment.tasks {
        banks.push(Bank {
            title: title(task, &sources.writer.templates.words),
            variants: vec![first.variant(task.id)?],
        });
    }
    size::check_quiz(banks.iter().map(|bank| bank.variants[0].size()), experiment)?;

    let personal = experiment.tasks.iter().filter(|it| it.personal.is_some());
    let personal: Vec<TaskId> = personal.map(|task| task.id).collect();
    let students = personal
        .first()
        .map_or(1, |&id| sources.solution.variants(id));
    let variants_of = |student| -> Result<Vec<Variant>> {
        let own = VariantWriter::new(sources, &lister, student, Some(&first))?;
        personal.iter().map(|&id| own.variant(id)).collect()
    };

    // Collected in order, so that the same mistake is always the one reported.
    let others: Vec<_> = (1..students).into_par_iter().map(variants_of).collect();
    for variants in others {
        for (id, variant) in personal.iter().zip(variants?) {
            banks[id.number() - 1].variants.push(variant);
        }
    }
    Ok(banks)
}

fn title(task: &Task, words: &Words) -> String {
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

impl<'a> VariantWriter<'a> {
    fn new(
        sources: Sources<'a>,
        lister: &'a Lister<'a>,
        student: usize,
        first: Option<&Self>,
    ) -> Result<Self> {
        Ok(Self {
            sources,
            lister,
            student,
            sheet: PieceWriter::new(sources, Audience::Sheet, student, first.map(|it| &it.sheet))?,
            key: PieceWriter::new(sources, Audience::Key, student, first.map(|it| &it.key))?,
        })
    }

    fn variant(&self, task: TaskId) -> Result<Variant> {
        let mut fields = Vec::new();
        for question in self.sources.solution.questions(task, self.student) {
            fields.push(self.field(question)?);
        }
        if fields.is_empty() {
            fields.push(Field::unnumbered());
        }

        Ok(Variant {
            statement: self.sheet.write(task, Piece::Statement)?,
            fields,
            review: self.key.write(task, Piece::Review)?,
        })
    }

    fn field(&self, question: &Question) -> Result<Field> {
        let posed = question.posed;
        let response = match (self.lister.list(question, self.student), posed.subject) {
            (Some(answers), _) => Response::Marked {
                answers,
                choices: self.choices(question)?,
            },
            (None, Subject::Drawing { .. }) => Response::Drawing,
            (None, _) => Response::Written,
        };

        let number = posed.number;
        Ok(Field {
            number: Some(number),
            marks: posed.marks,
            prompt: self.sheet.write(posed.task, Piece::Question { number })?,
            response,
        })
    }

    /// The texts of an author's own multiple choice.
    fn choices(&self, question: &Question) -> Result<Vec<Fragment>> {
        let Subject::Own(index) = question.posed.subject else {
            return Ok(Vec::new());
        };
        let task = self.sources.writer.experiment.task(question.posed.task);

        let mut choices = Vec::new();
        for choice in 0..task.questions[index].choices().len() {
            let text = self.sheet.write(task.id, Piece::Choice { index, choice })?;
            choices.push(text.inline());
        }
        Ok(choices)
    }
}
