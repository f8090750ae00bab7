//! Finding experiments and building them in memory: what `build`, `check` and `serve` share.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::Failure;
use super::console::{Console, complain, quoted};
use crate::artifacts::{Artifacts, Part};
use crate::diagnostic::{Diagnostic, Error, Result, printable, shorten};
use crate::experiment::Experiment;
use crate::names;
use crate::project::Project;
use crate::solve::{Progress, Solution, SolvedTrial};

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
pub struct Lab {
    pub file: PathBuf,
    pub folder: PathBuf,
}

pub struct Built {
    pub artifacts: Artifacts,
    /// The predictions and scores, a line each.
    pub summary: String,
    pub unmet: Option<Error>,
}

fn experiments_in(folder: &Path) -> Vec<PathBuf> {
    let is_experiment = |path: &PathBuf| {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        (name.ends_with(".yaml") || name.ends_with(".yml"))
            && !name.starts_with(['.', '_'])
            && name != "words.yaml"
            && !path.is_dir()
    };
    let entries = std::fs::read_dir(folder.join("."))
        .into_iter()
        .flatten()
        .flatten();
    let mut files: Vec<PathBuf> = entries
        .map(|entry| folder.join(entry.file_name()))
        .filter(is_experiment)
        .collect();
    files.sort();
    files
}

impl Targets {
    pub fn one(path: &Path) -> Self {
        Self {
            paths: vec![path.to_owned()],
            out: None,
            only: None,
        }
    }

    /// `--only students` with `--out` is the way to publish, and leaves alone what an earlier build put there.
    pub fn warn_of_answers(&self, lab: &Lab) {
        let has_answers = ["report.html", "report.md", "results.json", "class/key.csv"]
            .iter()
            .any(|name| lab.folder.join(name).exists());
        if self.only == Some(Part::Students) && self.out.is_some() && has_answers {
            complain(&format!(
                "warning: {} also holds answers, from an earlier build; do not publish it whole\n",
                quoted(&lab.folder)
            ));
        }
    }

    pub fn labs(&self) -> Result<Vec<Lab>> {
        let (mut labs, mut errors): (Vec<Lab>, _) = (Vec::new(), Error::default());
        let mut owners = foldhash::HashMap::default();
        for path in &self.paths {
            let files = if path.is_dir() {
                experiments_in(path)
            } else {
                vec![path.clone()]
            };
            if files.is_empty() {
                errors.push(Diagnostic::in_file(
                    &path.display().to_string(),
                    "this folder has no .yaml file",
                    "name an experiment, or start one with `knnlab init`",
                ));
            }
            for file in files {
                let (stem, name) = (
                    file.file_stem().unwrap_or_default(),
                    file.display().to_string(),
                );
                let (lab, real) = (
                    Lab::new(&file, self.out.as_deref()),
                    file.canonicalize().unwrap_or_else(|_| file.clone()),
                );
                // `--out` is the user's own choice, but `reports` may have come with the experiment.
                if self.out.is_none() {
                    errors.keep(crate::output::refuse_link(lab.reports()));
                }
                let place = (
                    self.out
                        .is_none()
                        .then(|| real.parent().map(Path::to_owned)),
                    names::fold(&stem.to_string_lossy()),
                );
                match owners.insert(place, real.clone()) {
                    _ if stem.as_encoded_bytes().iter().all(|&byte| byte == b'.') => {
                        errors.push(Diagnostic::in_file(
                            &name,
                            "this file's name cannot name a folder",
                            "rename it",
                        ))
                    }
                    Some(other) if other == real => {}
                    Some(other) => {
                        let problem = format!(
                            "this and `{}` would both be built into `{}`",
                            other.display(),
                            lab.folder.display()
                        );
                        errors.push(Diagnostic::in_file(&name, problem, "rename one of them"));
                    }
                    None => labs.push(lab),
                }
            }
        }
        errors.into_result(labs)
    }
}

impl Lab {
    pub fn new(file: &Path, out: Option<&Path>) -> Self {
        let reports = out.map_or_else(|| file.with_file_name("reports"), Path::to_owned);
        Self {
            file: file.to_owned(),
            folder: reports.join(file.file_stem().unwrap_or_default()),
        }
    }

    pub fn reports(&self) -> &Path {
        self.folder
            .parent()
            .filter(|parent| !parent.as_os_str().is_empty())
            .unwrap_or(Path::new("."))
    }

    pub fn build(&self, project: &Project, progress: Progress) -> Result<Built> {
        let experiment = Experiment::load_in(&self.file, project)?;
        let solution = experiment.solve_with(progress)?;
        Ok(Built {
            artifacts: experiment.render(&solution)?,
            summary: summary(&experiment, &solution),
            unmet: solution.unmet_expectations().cloned(),
        })
    }
}

/// Builds every lab, or fails with the mistakes of them all.
pub fn build_all(
    labs: &[Lab],
    root: Option<&Path>,
    console: Console,
) -> std::result::Result<Vec<Built>, Failure> {
    let mut errors = Error::default();
    let build = |lab: &Lab| {
        console.with_progress(&printable(&lab.file.display().to_string()), |progress| {
            lab.build(&Project::around(&lab.file, root), progress)
        })
    };
    let built: Vec<Built> = labs
        .iter()
        .filter_map(|lab| errors.keep(build(lab)))
        .collect();
    errors.check()?;
    let unmet: Vec<String> = built
        .iter()
        .filter_map(|built| built.unmet.as_ref())
        .map(Error::to_string)
        .collect();
    if unmet.is_empty() {
        Ok(built)
    } else {
        Err(Failure::Differs(unmet.join("\n")))
    }
}

fn summary(experiment: &Experiment, solution: &Solution) -> String {
    const POINTS: usize = 3;
    let mut text = String::new();
    for solved in solution.trials(experiment) {
        let SolvedTrial { trial, result } = solved;
        let name = trial
            .id
            .task_number()
            .map_or_else(|| "example".into(), |number| format!("task {number}"));
        let mut line =
            |line: String| _ = writeln!(text, "  {name:8} {}", printable(&shorten(&line, 150)));
        let workings = solved.workings();
        for working in workings.iter().take(POINTS) {
            let vote = |vote: &crate::solve::Vote| {
                format!(
                    "K={} {}{}",
                    vote.k,
                    experiment.dataset.class_name(vote.winner),
                    if vote.others.is_empty() {
                        ""
                    } else {
                        " (on a tie)"
                    }
                )
            };
            line(format!(
                "{}: {}",
                shorten(&working.point.to_string(), 50),
                working
                    .votes
                    .iter()
                    .take(20)
                    .map(vote)
                    .collect::<Vec<_>>()
                    .join(", ")
            ));
        }
        if workings.len() > POINTS {
            line(format!("and {} more", workings.len() - POINTS));
        }
        if let Some((plan, evaluation)) = trial.evaluate.as_ref().zip(result.evaluation.as_ref()) {
            line(format!(
                "best K={}: {} of {} correct",
                plan.ks[evaluation.best],
                evaluation.scores[evaluation.best].correct,
                evaluation.predictions.len()
            ));
        }
        if let Some(deal) = trial.id.task().and_then(|task| solution.deal(task)) {
            let note = match (deal.guessable, deal.mixed) {
                (true, _) => "; the data allow only one set of answers, so it can be guessed",
                (_, true) => {
                    "; points where K makes no difference are mixed in, so that guessing does not pay"
                }
                _ => "",
            };
            line(format!(
                "personal points for {}{note}",
                names::count(deal.by_student.len(), "student")
            ));
        }
    }
    text
}
