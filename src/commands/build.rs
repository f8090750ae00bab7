//! `knnlab build`.

use std::collections::BTreeSet;
use std::path::Path;

use super::Outcome;
use super::console::Console;
use super::labs::{Targets, build_all};
use crate::artifacts::Part;
use crate::diagnostic::{Error, printable};
use crate::names;
use crate::output::{self, Comparison};

pub fn run(targets: &Targets, root: Option<&Path>, force: bool, console: Console) -> Outcome {
    let labs = targets.labs()?;
    let built = build_all(&labs, root, console)?;

    // Every build takes its locks in one order, so none waits for another for ever.
    let mut errors = Error::default();
    let folders: BTreeSet<_> = labs
        .iter()
        .filter_map(|lab| errors.keep(output::create(lab.reports())))
        .collect();
    let _locks: Vec<_> = folders.iter().map(|folder| output::lock(folder)).collect();
    let mut comparisons = Vec::new();
    for (lab, built) in labs.iter().zip(&built) {
        if let Some(comparison) =
            errors.keep(Comparison::new(&lab.folder, &built.artifacts, targets.only))
        {
            errors.keep(if force {
                Ok(())
            } else {
                comparison.check_safe(&lab.file)
            });
            comparisons.push(comparison);
        }
    }
    errors.check()?;

    let mut said = String::new();
    for ((lab, built), comparison) in labs.iter().zip(&built).zip(comparisons) {
        let changed = comparison.apply(&lab.file, force)?;
        targets.warn_of_answers(lab);
        // The log of a public repository is public too.
        let (summary, page) = if targets.only == Some(Part::Students) {
            ("", "handout/handout.html")
        } else {
            (&built.summary[..], "report.html")
        };
        let [file, page] =
            [&lab.file, &lab.folder.join(page)].map(|path| printable(&path.display().to_string()));
        said += &format!(
            "\x1b[1m{file}\x1b[0m\n{summary}  → {page} ({}, {changed} changed)\n",
            names::count(comparison.file_count(), "file")
        );
    }
    console.say(&said)
}
