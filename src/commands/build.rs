//! `knnlab build`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::CommandResult;
use super::console::{Console, complain, shown};
use super::labs::{self, Built};
use super::lock_file::LockFile;
use super::print;
use super::targets::{Target, Targets};
use crate::diagnostic::{Error, Result, printable};
use crate::layout::{self, Part};
use crate::names;
use crate::output::{self, Comparison, Lock};
use crate::pdf::Printer;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    targets: Targets,
    /// Also replace files that were edited, or that knnlab did not write
    #[arg(long)]
    force: bool,
    /// Also change sheets that were already dealt, so that the earlier ones can no longer be marked
    #[arg(long)]
    redeal: bool,
    /// Also print the report, the handout and the sheets to PDF, with Chrome, Edge or Chromium
    #[arg(long)]
    pdf: bool,
    /// The browser to print with, if it is not found by itself
    #[arg(long, value_name = "PATH", requires = "pdf")]
    browser: Option<PathBuf>,
}

pub fn run(options: &Options, root: Option<&Path>, console: Console) -> CommandResult {
    let targets = options.targets.find()?;
    let find_printer = || Printer::find(options.browser.as_deref());
    let printer = options.pdf.then(find_printer).transpose()?;
    let mut labs = labs::build_all(&targets, root, console)?;

    let folder_locks = lock_folders(&targets)?;
    let lock_files = open_lock_files(&labs, options)?;
    if let Some(printer) = printer {
        print::add_pdfs(&mut labs, printer, options.targets.only, console)?;
    }
    let comparisons = compare(&labs, options)?;

    // The record goes first: however the build ends, no sheet is on disk without it.
    for lock_file in &lock_files {
        lock_file.write()?;
        if let Some(conflict) = &lock_file.conflict {
            let path = shown(&lock_file.path);
            let changes = printable(&conflict.changes());
            complain(&format!(
                "warning: {path}: dealt again, so hand out the new sheets: {changes}\n"
            ));
        }
    }

    let mut said = String::new();
    for (lab, comparison) in labs.iter().zip(comparisons) {
        let changed = comparison.apply(&lab.target.file)?;
        options.targets.warn_of_answers(&lab.target);
        said += &describe(lab, options.targets.only, comparison.file_count(), changed);
    }
    drop(folder_locks);

    console.say(&said)
}

fn lock_folders(targets: &[Target]) -> Result<Vec<Lock>> {
    // Every build takes its locks in one order, so none waits for another for ever.
    let folders: BTreeSet<PathBuf> = targets
        .iter()
        .map(|target| output::create(target.reports()))
        .collect::<Result<_>>()?;
    Ok(folders
        .iter()
        .filter_map(|folder| Lock::take(folder))
        .collect())
}

/// Fails if the build would change a sheet that was dealt, unless it is to deal again.
fn open_lock_files(labs: &[Built], options: &Options) -> Result<Vec<LockFile>> {
    let mut errors = Error::default();
    let mut lock_files = Vec::new();

    for lab in labs {
        let Some(lock_file) = errors.keep(lab.lock_file()).flatten() else {
            continue;
        };
        match &lock_file.conflict {
            Some(conflict) if !options.redeal => errors.push(conflict.error(&lab.target.file)),
            _ => lock_files.push(lock_file),
        }
    }
    errors.into_result(lock_files)
}

/// Compares each lab with its folder, or fails with all that stands in the way of writing them.
fn compare<'a>(labs: &'a [Built], options: &Options) -> Result<Vec<Comparison<'a>>> {
    let inputs = labs::inputs(labs);
    let mut errors = Error::default();
    let mut comparisons = Vec::new();

    for lab in labs {
        let Some(comparison) = errors.keep(lab.compare(options.targets.only, &inputs)) else {
            continue;
        };
        if !options.force {
            errors.keep(comparison.protect_other_files(&lab.target.file));
        }
        errors.keep(comparison.refuse_open_files());
        comparisons.push(comparison);
    }
    errors.into_result(comparisons)
}

fn describe(lab: &Built, only: Option<Part>, files: usize, changed: usize) -> String {
    let (summary, page) = match only {
        // The log of a public repository is public too.
        Some(Part::Students) => ("", layout::HANDOUT_PAGE),
        _ => (lab.summary.as_str(), layout::REPORT_PAGE),
    };

    let file = shown(&lab.target.file);
    let page = shown(&lab.target.folder.join(page.path));
    let files = names::count(files, "file");
    format!("\x1b[1m{file}\x1b[0m\n{summary}  → {page} ({files}, {changed} changed)\n")
}
