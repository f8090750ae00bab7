//! Refusing a class whose files would be too large, from the size of its first student's.

use crate::diagnostic::Result;
use crate::experiment::{Experiment, Students};
use crate::limits;

/// Up to this product of students and dataset values, dealing personal points takes about a second.
const QUICK_DEAL: usize = 30_000_000;
const LIMIT_MIB: usize = limits::SHEETS_BYTES >> 20;

impl Experiment {
    /// Where dealing to everyone would take long, builds the lab for the first student alone, so
    /// that a refusal comes at once.
    pub(crate) fn check_size_before_dealing(&mut self) -> Result<()> {
        let values = self.dataset.rows() * self.dataset.features.len();
        let Some(students) = &mut self.students else {
            return Ok(());
        };
        if students.enrolled * values <= QUICK_DEAL {
            return Ok(());
        }

        let others = students.roster.split_off(1);
        self.build(&|_| ())?;
        let students = self.students.as_mut().expect("building changes nothing");
        students.roster.extend(others);
        Ok(())
    }
}

/// `bytes` are those of one student.
pub fn check_sheets(bytes: usize, students: &Students) -> Result<()> {
    if bytes * students.enrolled <= limits::SHEETS_BYTES {
        return Ok(());
    }
    let problem = format!("the sheets and keys would be larger than the limit of {LIMIT_MIB} MiB");
    let remedy = "split the roster, or use fewer tasks, points or images";
    Err(students.place.error(problem, remedy).into())
}

/// `bytes` are those of one variant of each task.
pub fn check_quiz(bytes: impl Iterator<Item = usize>, experiment: &Experiment) -> Result<()> {
    let students = experiment.students.as_ref().map_or(1, |it| it.enrolled);
    let banks = bytes
        .zip(&experiment.tasks)
        .map(|(bytes, task)| match task.personal {
            Some(_) => bytes * students,
            None => bytes,
        });
    if banks.sum::<usize>() <= limits::SHEETS_BYTES {
        return Ok(());
    }

    let problem =
        format!("the quiz, with the data in every variant, is over the limit of {LIMIT_MIB} MiB");
    let remedy = "use fewer variants, questions or images, or a smaller dataset";
    Err(experiment.formats_place.error(problem, remedy).into())
}
