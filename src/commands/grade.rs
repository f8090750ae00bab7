//! `knnlab grade`.

use std::path::PathBuf;

use super::targets::Target;
use super::{CommandResult, console};
use crate::diagnostic::printable;
use crate::experiment::Experiment;
use crate::limits::DATA_BYTES;
use crate::project::File;

#[derive(clap::Args)]
pub struct Options {
    /// The experiment
    pub file: PathBuf,
    /// A table with a row for each student, and headings that begin with Q1, Q2 and so on
    answers: PathBuf,
    /// The folder that the sheets were built into [default: reports/ beside the experiment]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(experiment: &Experiment, Options { file, answers, out }: &Options) -> CommandResult {
    let sheets = File::read(
        &Target::new(file, out.as_deref())
            .folder
            .join(crate::layout::ALL_SHEETS.path),
        DATA_BYTES,
    )
    .ok();
    let marks = crate::grade::grade(experiment, File::read(answers, DATA_BYTES)?, sheets)?;
    marks
        .notices
        .iter()
        .for_each(|notice| console::complain(&format!("warning: {}\n", printable(notice))));
    console::print(&marks.csv)
}
