//! `knnlab grade`.

use std::path::PathBuf;

use super::lock_file::LockFile;
use super::targets::Target;
use super::{CommandResult, console};
use crate::diagnostic::{Diagnostic, Result, Spanned, printable};
use crate::experiment::Experiment;
use crate::grade::Export;
use crate::limits::DATA_BYTES;
use crate::project::File;
use crate::record::Dealing;

#[derive(clap::Args)]
pub struct Options {
    /// The experiment
    pub file: PathBuf,
    /// A table with a row for each student, and headings that begin with Q1, Q2 and so on
    answers: PathBuf,
    /// The folder that knnlab 0.1 built the sheets into, with no lock file [default: reports/ beside the experiment]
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
    let answers = options.export()?;
    let solution = experiment.solve()?;
    let dealing = Dealing::new(experiment, &solution).ok_or_else(|| {
        Diagnostic::in_file(
            &experiment.source.name,
            "this experiment has no students to mark",
            "add `students` with a `roster` and a `seed`",
        )
    })?;

    let has_sheet = confirm_sheets(dealing, options)?;
    let marks = crate::grade::grade(dealing, &has_sheet, answers)?;

    for notice in &marks.notices {
        console::complain(&format!("warning: {}\n", printable(notice)));
    }
    console::print(&marks.csv)
}

/// For each student, whether they were dealt a sheet. Fails unless the experiment still deals those.
fn confirm_sheets(dealing: Dealing, Options { file, out, .. }: &Options) -> Result<Vec<bool>> {
    let folder = out.as_ref().map(|out| Target::new(file, Some(out)).folder);
    let lock_file = LockFile::open(file, folder.as_deref(), dealing)?;
    if let Some(conflict) = &lock_file.conflict {
        return Err(conflict.error(file).into());
    }

    lock_file.holders(dealing).ok_or_else(|| {
        Diagnostic::in_file(
            &lock_file.path.display().to_string(),
            "this file is missing, so there is no record of the sheets that were dealt",
            "restore it, or build the experiment as it was handed out; for sheets from knnlab 0.1, name their folder with `--out`",
        )
        .into()
    })
}
