//! Finding the experiments that a command names, and the folder of each one's report.

use std::fs;
use std::path::{Path, PathBuf};

use super::console::{complain, quoted};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::layout::Part;
use crate::{names, output, project};

/// The folder beside an experiment that gets its report, unless `--out` names another.
pub const REPORTS: &str = "reports";

#[derive(clap::Args)]
pub struct Targets {
    /// Experiments, or folders of them
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The folder that gets a subfolder for each experiment [default: reports/ beside it]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Only one part, leaving the other as it is
    #[arg(long, value_name = "PART")]
    pub only: Option<Part>,
}

/// An experiment's file, and the folder of its report.
#[derive(Clone)]
pub struct Target {
    pub file: PathBuf,
    pub folder: PathBuf,
}

impl Target {
    pub fn new(file: &Path, out: Option<&Path>) -> Self {
        let reports = out.map_or_else(|| file.with_file_name(REPORTS), Path::to_owned);
        Self {
            file: file.to_owned(),
            folder: reports.join(file.file_stem().unwrap_or_default()),
        }
    }

    /// The file's name without its ending, which also names the report's folder.
    pub fn name(&self) -> String {
        let stem = self.file.file_stem().unwrap_or_default();
        stem.to_string_lossy().into_owned()
    }

    /// The folder that holds the report's folder.
    pub fn reports(&self) -> &Path {
        self.folder
            .parent()
            .filter(|parent| !parent.as_os_str().is_empty())
            .unwrap_or(Path::new("."))
    }

    /// The mistake of sharing a report's folder with another experiment.
    pub fn clash_with(&self, other: &Path) -> Diagnostic {
        let problem = format!(
            "this and `{}` would both be built into `{}`",
            other.display(),
            self.folder.display()
        );
        self.mistake(&problem, "rename one of them")
    }

    fn mistake(&self, problem: &str, remedy: &str) -> Diagnostic {
        Diagnostic::in_file(&self.file.display().to_string(), problem, remedy)
    }
}

/// What two experiments must not have in common. Some disks ignore letter case.
#[derive(PartialEq, Eq, Hash)]
struct Destination {
    /// None under `--out`, which all experiments share.
    beside: Option<PathBuf>,
    folded_name: String,
}

impl Targets {
    pub fn one(path: &Path) -> Self {
        Self {
            paths: vec![path.to_owned()],
            out: None,
            only: None,
        }
    }

    /// Each experiment once, or every reason why one has no folder of its own.
    pub fn find(&self) -> Result<Vec<Target>> {
        let mut errors = Error::default();
        let files: Vec<PathBuf> = self
            .paths
            .iter()
            .filter_map(|path| errors.keep(experiments_at(path)))
            .flatten()
            .collect();

        let mut targets = Vec::new();
        let mut taken = foldhash::HashMap::default();
        for file in files {
            let target = Target::new(&file, self.out.as_deref());
            errors.keep(self.check_folder(&target));

            let real = file.canonicalize().unwrap_or(file);
            let destination = Destination {
                beside: self.out.is_none().then(|| real.with_file_name("")),
                folded_name: names::fold(&target.name()),
            };
            match taken.insert(destination, real.clone()) {
                None => targets.push(target),
                Some(other) if other == real => {}
                Some(other) => errors.push(target.clash_with(&other)),
            }
        }
        errors.into_result(targets)
    }

    fn check_folder(&self, target: &Target) -> Result<()> {
        if target.name().chars().all(|c| c == '.') {
            let problem = "this file's name cannot name a folder";
            return Err(target.mistake(problem, "rename it").into());
        }
        // `--out` is the user's own choice, but `reports` may have come with the experiment.
        match self.out {
            Some(_) => Ok(()),
            None => output::refuse_link(target.reports()),
        }
    }

    /// `--only students` with `--out` is the way to publish, and leaves alone what an earlier build
    /// put there.
    pub fn warn_of_answers(&self, target: &Target) {
        let is_published = self.only == Some(Part::Students) && self.out.is_some();
        if is_published && output::holds_answers(&target.folder) {
            complain(&format!(
                "warning: {} also holds answers, from an earlier build; do not publish it whole\n",
                quoted(&target.folder)
            ));
        }
    }
}

/// The file itself, or the experiments directly in the folder, sorted.
pub fn experiments_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }

    let entries = fs::read_dir(path).into_iter().flatten().flatten();
    let mut files: Vec<PathBuf> = entries
        .map(|entry| entry.file_name())
        .filter(|name| !name.to_string_lossy().starts_with(['.', '_']))
        .map(|name| path.join(name))
        .filter(|file| project::is_experiment(file))
        .collect();
    files.sort();

    if files.is_empty() {
        return Err(Diagnostic::in_file(
            &path.display().to_string(),
            "this folder has no .yaml file",
            "name an experiment, or start one with `knnlab init`",
        )
        .into());
    }
    Ok(files)
}
