//! `knnlab build`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::CommandResult;
use super::console::{Console, shown};
use super::labs::{self, Built};
use super::targets::{Target, Targets};
use crate::diagnostic::{Error, Result};
use crate::layout::{self, Part};
use crate::names;
use crate::output::{self, Comparison, Lock};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    targets: Targets,
    /// Also replace files that were edited, or that knnlab did not write
    #[arg(long)]
    force: bool,
}

pub fn run(options: &Options, root: Option<&Path>, console: Console) -> CommandResult {
    let targets = options.targets.find()?;
    let labs = labs::build_all(&targets, root, console)?;

    let locks = lock_folders(&targets)?;
    let comparisons = compare(&labs, options)?;

    let mut said = String::new();
    for (lab, comparison) in labs.iter().zip(comparisons) {
        let changed = comparison.apply(&lab.target.file)?;
        options.targets.warn_of_answers(&lab.target);
        said += &describe(lab, options.targets.only, comparison.file_count(), changed);
    }
    drop(locks);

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
            errors.keep(comparison.protect_others(&lab.target.file));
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
