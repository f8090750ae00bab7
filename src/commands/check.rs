//! `knnlab check`.

use std::fs;
use std::path::{Path, PathBuf};

use super::console::{Console, quoted};
use super::lock_file::LockFile;
use super::targets::{REPORTS, Target, Targets};
use super::{CommandResult, Failure, labs};
use crate::names;
use crate::output::{self, Comparison, Lock};

pub fn run(options: &Targets, root: Option<&Path>, console: Console) -> CommandResult {
    let targets = options.find()?;
    let labs = labs::build_all(&targets, root, console)?;
    let inputs = labs::inputs(&labs);

    let mut complaints = Vec::new();
    for lab in &labs {
        options.warn_of_answers(&lab.target);
        Lock::wait(lab.target.reports());

        let lock_file = lab.lock_file()?;
        if let Some(conflict) = lock_file.as_ref().and_then(|it| it.conflict.as_ref()) {
            complaints.push(conflict.error(&lab.target.file).to_string());
        }

        let comparison = lab.compare(options.only, &inputs)?;
        let differences = comparison.differences();
        let file = quoted(&lab.target.file);
        if !differences.is_empty() {
            let help = how_to_update(&comparison, &lab.target, options, root);
            complaints.push(format!(
                "error: the report of {file} is out of date\n{differences}{help}"
            ));
        } else if let Some(lock_file) = lock_file.filter(LockFile::is_incomplete) {
            let path = quoted(&lock_file.path);
            complaints.push(format!(
                "error: {path} does not record every sheet\n  help: build {file}, and commit its lock file\n"
            ));
        }
    }
    for orphan in orphans(options, &targets) {
        let folder = quoted(&orphan);
        complaints.push(format!(
            "error: {folder} is stale: its experiment is gone\n  help: delete the folder\n"
        ));
    }

    if !complaints.is_empty() {
        return Err(Failure::Differs(complaints.join("\n")));
    }
    let reports = names::count(labs.len(), "report");
    console.say(&format!("{reports} up to date\n"))
}

fn how_to_update(
    comparison: &Comparison,
    target: &Target,
    options: &Targets,
    root: Option<&Path>,
) -> String {
    if !comparison.needs_build() {
        return String::new();
    }

    let mut command = format!("knnlab build {}", quoted(&target.file));
    if let Some(out) = &options.out {
        command += &format!(" --out {}", quoted(out));
    }
    if let Some(root) = root {
        command += &format!(" --root {}", quoted(root));
    }
    if let Some(part) = options.only {
        command += &format!(" --only {part:?}").to_lowercase();
    }

    let mut warning = "";
    if comparison.needs_force() {
        command += " --force";
        warning = ", which discards what was changed by hand";
    }
    format!("  help: if the change is intended, run `{command}`{warning}\n")
}

/// The reports whose experiment is gone from a folder that was named.
fn orphans(options: &Targets, targets: &[Target]) -> Vec<PathBuf> {
    // Under `--out`, the other reports may be those of other folders.
    if options.out.is_some() {
        return Vec::new();
    }

    let mut orphans: Vec<PathBuf> = options
        .paths
        .iter()
        .filter_map(|folder| fs::read_dir(folder.join(REPORTS)).ok())
        .flatten()
        .filter_map(|entry| Some(entry.ok()?.path()))
        .filter(|folder| output::is_report(folder))
        .filter(|folder| targets.iter().all(|target| target.folder != *folder))
        .collect();
    orphans.sort();
    orphans
}

/// Does what `knnlab check PATH` does, for use in a test. `path` is an experiment or a folder of them.
///
/// ```no_run
/// knnlab::assert_current("labs");
/// ```
///
/// # Panics
///
/// With the diff if a report in `reports/` is out of date, or with the mistakes if one cannot be built.
#[track_caller]
pub fn assert_current(path: impl AsRef<Path>) {
    if let Err(failure) = run(&Targets::one(path.as_ref()), None, Console { quiet: true }) {
        panic!("\n{}", anstream::adapter::strip_str(&failure.to_string()));
    }
}
