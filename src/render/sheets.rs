//! A sheet and a key for each student, and the files that cover the whole class.

use rayon::prelude::*;
use tera::Context;

use super::html::{Body, Shell};
use super::stamp;
use super::writer::Writer;
use crate::artifacts::Artifacts;
use crate::diagnostic::Result;
use crate::experiment::{Student, Students};
use crate::report::plot::Plots;
use crate::report::{Audience, DataFiles, Task, answer, student_results, write_csv};
use crate::solve::{Solution, questions};
use crate::{layout, limits};

/// Each student's file name. An id never chooses a path, and on a disk that ignores letter case no
/// two ids share a file.
fn file_names(roster: &[Student]) -> Vec<String> {
    let mut spellings: foldhash::HashMap<String, usize> = Default::default();
    roster
        .iter()
        .for_each(|student| *spellings.entry(student.id.to_lowercase()).or_default() += 1);
    let name = |Student { id, .. }: &Student| {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.@".contains(c);
        let lower = id.to_lowercase();
        let device = lower.split('.').next().unwrap_or_default();
        let is_device = ["con", "prn", "aux", "nul"].contains(&device)
            || (device.len() == 4
                && ["com", "lpt"].contains(&device.trim_end_matches(|c: char| c.is_ascii_digit())));
        if id.len() <= 64
            && id.chars().all(is_plain)
            && id.starts_with(char::is_alphanumeric)
            && !is_device
            && spellings[&lower] == 1
        {
            return id.clone();
        }
        let stem: String = id
            .chars()
            .take(40)
            .map(|c| if c.is_ascii_alphanumeric() { c } else { '_' })
            .collect();
        // No plain id holds a `+`, so these names cannot meet one.
        format!(
            "{stem}+{:012x}",
            xxhash_rust::xxh3::xxh3_64(id.as_bytes()) >> 16
        )
    };
    roster.iter().map(name).collect()
}

impl Writer<'_> {
    /// `base` holds the handout's values.
    pub(super) fn sheets(
        &self,
        students: &Students,
        solution: &Solution,
        files: &DataFiles,
        base: &Context,
        artifacts: &mut Artifacts,
    ) -> Result<()> {
        let experiment = self.experiment;
        let [sheet_shell, key_shell] = [Audience::Sheet, Audience::Key]
            .map(|audience| Shell::new(self.templates, audience, experiment));
        let (sheet_shell, key_shell, tasks) = (
            sheet_shell?,
            key_shell?,
            experiment.tasks.iter().map(|task| task.id),
        );
        let write = |(number, student): (usize, &Student)| {
            let body = |audience: Audience, tasks: Vec<Task>, plots: &Plots| {
                let mut context = base.clone();
                context.insert("student", student);
                context.insert("tasks", &tasks);
                self.write(audience, context, plots)
                    .map(|document| Body::without_contents(&document, experiment))
            };
            let posed = tasks
                .clone()
                .map(|at| Task::posed(experiment, at, &solution.points(at, number), files))
                .collect();
            let mut plots = Plots::default();
            let sheet = body(Audience::Sheet, posed, &plots)?;
            let solved = tasks
                .clone()
                .map(|at| Task::solved(experiment, solution, at, number, files, &mut plots))
                .collect();
            Ok((
                sheet_shell.page(&sheet),
                key_shell.page(&body(Audience::Key, solved, &plots)?),
                sheet,
            ))
        };
        // A mistake in a template shows on the first student, and need not be met 5,000 times.
        let first = write((0, &students.roster[0]))?;
        if (first.0.len() + first.1.len() + 2 * first.2.html.len()) * students.roster.len()
            > limits::SHEETS_BYTES
        {
            let problem = format!(
                "the sheets and keys would be larger than the limit of {} MiB",
                limits::SHEETS_BYTES >> 20
            );
            return Err(students
                .place
                .error(
                    problem,
                    "split the roster, or use fewer tasks, points or images",
                )
                .into());
        }
        let others: Vec<Result<_>> = students
            .roster
            .par_iter()
            .enumerate()
            .skip(1)
            .map(write)
            .collect();

        let mut all = Body {
            title: super::html::escape(self.templates.words.get("sheets")),
            ..Body::default()
        };
        for (number, (written, name)) in [Ok(first)]
            .into_iter()
            .chain(others)
            .zip(file_names(&students.roster))
            .enumerate()
        {
            let (sheet, key, body) = written?;
            artifacts.add(layout::SHEET.named(&name), sheet);
            artifacts.add(layout::KEY.named(&name), key);
            all.html += &stamp::article(
                experiment,
                solution,
                number,
                &students.roster[number],
                &body.html,
            );
            all.has_maths |= body.has_maths;
        }
        artifacts.add(layout::ALL_SHEETS.path.into(), sheet_shell.page(&all));

        let questions = questions(experiment);
        let header = ["student".to_owned()]
            .into_iter()
            .chain(
                questions
                    .iter()
                    .map(|question| format!("Q{}", question.number)),
            )
            .collect();
        let row = |(number, student): (usize, &Student)| -> Vec<String> {
            [student.id.clone()]
                .into_iter()
                .chain(questions.iter().map(|question| {
                    answer(
                        experiment,
                        question,
                        solution.workings(question.task, number),
                    )
                }))
                .collect()
        };
        artifacts.add(
            layout::KEY_TABLE.path.into(),
            write_csv(
                [header]
                    .into_iter()
                    .chain(students.roster.iter().enumerate().map(row)),
            ),
        );
        artifacts.add(
            layout::STUDENT_RESULTS.path.into(),
            student_results(experiment, students, solution),
        );
        Ok(())
    }
}
