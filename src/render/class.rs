//! One pass over the students, which gives each their sheet, their key and their variants of a quiz.

use rayon::prelude::*;

use super::quiz::{Quiz, QuizWriter, Variant};
use super::sheets::{Pages, SheetWriter};
use super::student_tasks::StudentTasks;
use super::views::Views;
use super::writer::Writer;
use crate::artifacts::Artifacts;
use crate::diagnostic::Result;
use crate::solve::Solution;

#[derive(Default)]
pub struct ClassMaterial<'a> {
    pub files: Artifacts,
    pub quiz: Option<Quiz<'a>>,
}

/// A lab may have students, a quiz, or both.
struct ClassWriter<'a> {
    sheets: Option<SheetWriter<'a>>,
    quiz: Option<QuizWriter<'a>>,
}

/// What one student gets.
struct StudentMaterial {
    pages: Option<Pages>,
    variants: Vec<Variant>,
}

pub fn write<'a>(
    writer: &'a Writer<'a>,
    solution: &'a Solution,
    views: &'a Views,
) -> Result<ClassMaterial<'a>> {
    let experiment = writer.experiment;
    let students = experiment.students.as_ref();
    if students.is_none() && !experiment.has_quiz() {
        return Ok(ClassMaterial::default());
    }

    let sheets = students.map(|students| SheetWriter::new(writer, students, solution, views));
    let class = ClassWriter {
        sheets: sheets.transpose()?,
        quiz: experiment
            .has_quiz()
            .then(|| QuizWriter::new(writer, solution, views)),
    };

    let shared = StudentTasks::shared(experiment, solution, &views.files);
    let material_of = |student| {
        class.material(&shared.with_personal(student, experiment, solution, &views.files))
    };

    // A mistake in a template, or too large a size, shows on the first student.
    let first = material_of(0)?;
    class.check_size(&first)?;

    // Collected in order, so that the same mistake is always the one reported.
    let others = (1..students.map_or(1, |it| it.roster.len())).into_par_iter();
    let others: Vec<Result<StudentMaterial>> = others.map(material_of).collect();
    let materials = [Ok(first)].into_iter().chain(others);
    Ok(class.finish(materials.collect::<Result<_>>()?))
}

impl<'a> ClassWriter<'a> {
    fn material(&self, tasks: &StudentTasks) -> Result<StudentMaterial> {
        let pages = self.sheets.as_ref().map(|sheets| sheets.pages(tasks));
        let variants = self.quiz.as_ref().map(|quiz| quiz.variants(tasks));
        Ok(StudentMaterial {
            pages: pages.transpose()?,
            variants: variants.transpose()?.unwrap_or_default(),
        })
    }

    fn check_size(&self, first: &StudentMaterial) -> Result<()> {
        if let Some((sheets, pages)) = self.sheets.as_ref().zip(first.pages.as_ref()) {
            sheets.check_size(pages)?;
        }
        match &self.quiz {
            Some(quiz) => quiz.check_size(&first.variants),
            None => Ok(()),
        }
    }

    fn finish(self, materials: Vec<StudentMaterial>) -> ClassMaterial<'a> {
        let mut pages = Vec::new();
        let mut variants = Vec::new();
        for material in materials {
            pages.extend(material.pages);
            variants.extend(material.variants);
        }

        let files = self.sheets.map(|sheets| sheets.files(pages));
        ClassMaterial {
            files: files.unwrap_or_default(),
            quiz: self.quiz.map(|quiz| quiz.finish(variants)),
        }
    }
}
