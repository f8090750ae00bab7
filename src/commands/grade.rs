//! `knnlab grade`.

use std::path::PathBuf;

use super::targets::Target;
use super::{CommandResult, console};
use crate::diagnostic::{Result, Spanned, printable};
use crate::experiment::Experiment;
use crate::grade::Export;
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
    /// The answers' column of students' ids, where it is not found by itself
    #[arg(long, value_name = "COLUMN")]
    id: Option<String>,
    /// Know students by their names in this column; repeat it for given and family names
    #[arg(long, value_name = "COLUMN")]
    name: Vec<String>,
    /// The sheet of the answers, if they are a workbook
    #[arg(long)]
    sheet: Option<String>,
}

impl Options {
    fn export(&self) -> Result<Export> {
        Ok(Export {
            file: File::read(&self.answers, DATA_BYTES)?,
            sheet: self
                .sheet
                .as_ref()
                .map(|sheet| Spanned::alone("--sheet", sheet)),
            id: self.id.as_ref().map(|id| Spanned::alone("--id", id)),
            name: self
                .name
                .iter()
                .map(|name| Spanned::alone("--name", name))
                .collect(),
        })
    }
}

pub fn run(experiment: &Experiment, options: &Options) -> CommandResult {
    let sheets = File::read(
        &Target::new(&options.file, options.out.as_deref())
            .folder
            .join(crate::layout::ALL_SHEETS.path),
        DATA_BYTES,
    )
    .ok();
    let marks = crate::grade::grade(experiment, options.export()?, sheets)?;
    marks
        .notices
        .iter()
        .for_each(|notice| console::complain(&format!("warning: {}\n", printable(notice))));
    console::print(&marks.csv)
}
