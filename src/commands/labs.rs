//! Building experiments in memory: what `build`, `check` and `serve` share.

use std::path::{Path, PathBuf};

use super::Failure;
use super::console::{Console, shown};
use super::lock_file::LockFile;
use super::summary::summary;
use super::targets::Target;
use crate::artifacts::Artifacts;
use crate::diagnostic::{Error, Result};
use crate::experiment::Experiment;
use crate::layout::Part;
use crate::output::{Comparison, Inputs};
use crate::project::Project;
use crate::record::Dealing;
use crate::render::template::Words;
use crate::solve::{Progress, Solution};

/// One experiment's output, not yet written.
pub struct Built {
    pub target: Target,
    pub artifacts: Artifacts,
    /// The predictions and scores, a line each.
    pub summary: String,
    /// The `expect`s that failed.
    pub unmet: Option<Error>,
    /// The experiment, and all that it read.
    inputs: Vec<PathBuf>,
    /// Kept only if there are students, to compare their sheets with the lock file.
    solved: Option<Solved>,
}

struct Solved {
    experiment: Experiment,
    solution: Solution,
}

impl Built {
    pub fn new(target: &Target, project: &Project, progress: Progress) -> Result<Self> {
        Words::prepare();
        let mut experiment = Experiment::load_in(&target.file, project)?;
        experiment.check_size_before_dealing()?;
        let (solution, artifacts) = experiment.build(progress)?;

        Ok(Self {
            target: target.clone(),
            artifacts,
            summary: summary(&experiment, &solution),
            unmet: solution.unmet_expectations().cloned(),
            inputs: project.asked_for(),
            solved: experiment.students.is_some().then_some(Solved {
                experiment,
                solution,
            }),
        })
    }

    /// `None` if the experiment has no students.
    pub fn lock_file(&self) -> Result<Option<LockFile>> {
        let Target { file, folder } = &self.target;
        self.solved
            .as_ref()
            .and_then(|solved| Dealing::new(&solved.experiment, &solved.solution))
            .map(|dealing| LockFile::open(file, Some(folder), dealing))
            .transpose()
    }

    /// Compares the output with its folder. Fails if a file of it would replace one of `inputs`.
    pub fn compare(&self, only: Option<Part>, inputs: &Inputs) -> Result<Comparison<'_>> {
        let comparison = Comparison::new(&self.target.folder, &self.artifacts, only, inputs)?;
        comparison.protect_inputs()?;
        Ok(comparison)
    }
}

/// Builds every lab, or fails with the mistakes of them all.
pub fn build_all(
    targets: &[Target],
    root: Option<&Path>,
    console: Console,
) -> std::result::Result<Vec<Built>, Failure> {
    let mut errors = Error::default();
    let mut labs = Vec::new();
    for target in targets {
        let project = Project::around(&target.file, root);
        let built = console.with_progress(&shown(&target.file), |progress| {
            Built::new(target, &project, progress)
        });
        labs.extend(errors.keep(built));
    }
    errors.check()?;

    let unmet: Vec<String> = labs
        .iter()
        .filter_map(|lab| lab.unmet.as_ref())
        .map(Error::to_string)
        .collect();
    if !unmet.is_empty() {
        return Err(Failure::Differs(unmet.join("\n")));
    }
    Ok(labs)
}

/// All that any of the labs read.
pub fn inputs(labs: &[Built]) -> Inputs {
    Inputs::new(labs.iter().flat_map(|lab| &lab.inputs))
}
