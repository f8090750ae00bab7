//! `knnlab check`.

use std::path::Path;

use super::console::{Console, quoted};
use super::labs::{Lab, Targets, build_all};
use super::{Failure, Outcome};
use crate::names;
use crate::output::{self, Comparison};

fn how_to_update(lab: &Lab, targets: &Targets, root: Option<&Path>, force: bool) -> String {
    let options = [("--out", targets.out.as_deref()), ("--root", root)]
        .into_iter()
        .filter_map(|(option, path)| Some(format!(" {option} {}", quoted(path?))));
    let only = targets
        .only
        .map(|part| format!(" --only {part:?}").to_lowercase());
    let (force, warning) = if force {
        (
            " --force",
            ", which discards what was changed or added by hand",
        )
    } else {
        ("", "")
    };
    format!(
        "  help: if the change is intended, run `knnlab build {}{}{force}`{warning}\n",
        quoted(&lab.file),
        options.chain(only).collect::<String>()
    )
}

pub fn run(targets: &Targets, root: Option<&Path>, console: Console) -> Outcome {
    let (labs, mut complaints) = (targets.labs()?, Vec::new());
    for (lab, built) in labs.iter().zip(build_all(&labs, root, console)?) {
        targets.warn_of_answers(lab);
        let _lock = output::lock(lab.reports());
        let comparison = Comparison::new(&lab.folder, &built.artifacts, targets.only)?;
        let differences = comparison.differences();
        if !differences.is_empty() {
            complaints.push(format!(
                "error: the report of {} is out of date\n{differences}{}",
                quoted(&lab.file),
                how_to_update(lab, targets, root, comparison.needs_force())
            ));
        }
    }
    // Under `--out`, the other reports may be those of other folders.
    for reports in targets
        .paths
        .iter()
        .filter(|path| path.is_dir() && targets.out.is_none())
        .map(|path| path.join("reports"))
    {
        let mut folders: Vec<_> = std::fs::read_dir(reports)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .collect();
        folders.sort();
        for orphan in folders.iter().filter(|folder| {
            output::is_report(folder) && labs.iter().all(|lab| lab.folder != **folder)
        }) {
            complaints.push(format!(
                "error: {} is stale: its experiment is gone\n  help: delete the folder\n",
                quoted(orphan)
            ));
        }
    }
    if !complaints.is_empty() {
        return Err(Failure::Differs(complaints.join("\n")));
    }
    console.say(&format!(
        "{} up to date\n",
        names::count(labs.len(), "report")
    ))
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
