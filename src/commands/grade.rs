//! `knnlab grade`.

use std::fs;
use std::path::{Path, PathBuf};

use super::lock_file::LockFile;
use super::targets::Target;
use super::{CommandResult, console};
use crate::diagnostic::{Diagnostic, Result, Spanned, printable};
use crate::experiment::Experiment;
use crate::grade::{Deadline, Export};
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
    /// Also write the marks to this CSV file, for Moodle or Canvas to import
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// Flag work submitted after this time, such as "2027-03-01 17:00"; no mark changes
    #[arg(long, value_name = "TIME")]
    deadline: Option<Deadline>,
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
            deadline: self.deadline,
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
    let lab = options
        .file
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    let marks = crate::grade::grade(dealing, &has_sheet, answers, &lab)?;
    if let Some(path) = &options.gradebook {
        write_gradebook(path, &marks.gradebook)?;
    }

    for notice in &marks.notices {
        console::complain(&format!("warning: {}\n", printable(notice)));
    }
    for line in marks.review.lines() {
        console::complain(&format!("{}\n", printable(line)));
    }
    console::print(&marks.csv)
}

/// Replaces only an earlier gradebook of this lab, so that a slip of the hand costs no answers or roster.
fn write_gradebook(path: &Path, gradebook: &str) -> Result<()> {
    let name = path.display().to_string();
    let headings = |text: &str| {
        let text = text.trim_start_matches('\u{FEFF}');
        text.lines().next().map(str::to_owned)
    };

    if path.is_file() {
        let earlier = File::read(path, DATA_BYTES)?.bytes;
        if !earlier.is_empty()
            && headings(&String::from_utf8_lossy(&earlier)) != headings(gradebook)
        {
            let problem =
                "this file is not a gradebook with the same columns, so it is not replaced";
            let remedy = "give `--gradebook` another name, or delete the file";
            return Err(Diagnostic::in_file(&name, problem, remedy).into());
        }
    }

    fs::write(path, gradebook).map_err(|error| {
        let problem = format!("cannot write the gradebook: {error}");
        let remedy = "check that its folder exists, and that no program holds the file open";
        Diagnostic::in_file(&name, problem, remedy).into()
    })
}

/// For each student, whether they were dealt a sheet. Fails unless the experiment still deals those.
fn confirm_sheets(dealing: Dealing, Options { file, out, .. }: &Options) -> Result<Vec<bool>> {
    let folder = out.as_ref().map(|out| Target::new(file, Some(out)).folder);
    let lock_file = LockFile::open(file, folder.as_deref(), dealing)?;
    if let Some(conflict) = &lock_file.conflict {
        return Err(conflict.error(file).into());
    }

    lock_file.who_has_a_sheet(dealing).ok_or_else(|| {
        Diagnostic::in_file(
            &lock_file.path.display().to_string(),
            "this file is missing, so there is no record of the sheets that were dealt",
            "restore it, or build the experiment as it was handed out; for sheets from knnlab 0.1, name their folder with `--out`",
        )
        .into()
    })
}
