//! The labs as last built.

use std::path::Path;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::{Duration, SystemTime};

use super::explore::Explorer;
use super::watch::Snapshot;
use crate::artifacts::Artifacts;
use crate::commands::labs::Built;
use crate::commands::targets::{Target, experiments_at};
use crate::names;
use crate::project::Project;

const NO_PANIC: &str = "swapping a site does not panic";

/// What came of building one experiment.
#[derive(Clone, Default)]
struct BuildAttempt {
    /// From the last build that succeeded, so that a mistake leaves the page where it was.
    artifacts: Artifacts,
    explorer: Option<Arc<Explorer>>,
    mistakes: String,
    inputs: Snapshot,
}

impl BuildAttempt {
    fn new(target: &Target, root: Option<&Path>, earlier: Self) -> Self {
        // Taken before the build, so that a save during it is not missed.
        let before = Snapshot::of(earlier.inputs.paths().chain([target.file.as_path()]));

        let project = Project::around(&target.file, root);
        let built = Built::new(target, &project, &|_| ());
        let inputs = before.for_paths(project.asked_for().iter().map(AsRef::as_ref));

        match built {
            Ok(built) => Self {
                artifacts: built.artifacts,
                explorer: Some(Arc::new(Explorer::new(&target.file, root))),
                mistakes: built.unmet.unwrap_or_default().to_string(),
                inputs,
            },
            Err(mistakes) => Self {
                mistakes: mistakes.to_string(),
                inputs,
                ..earlier
            },
        }
    }
}

pub struct ServedLab {
    /// The first part of its pages' addresses.
    pub name: String,
    target: Target,
    attempt: BuildAttempt,
    /// The mistake of having another lab's name, which `build` would refuse.
    clash: String,
}

impl ServedLab {
    pub fn artifacts(&self) -> &Artifacts {
        &self.attempt.artifacts
    }

    /// None until the lab has been built once.
    pub fn explorer(&self) -> Option<&Explorer> {
        self.attempt.explorer.as_deref()
    }

    /// As the command line prints them. Empty if there are none.
    pub fn mistakes(&self) -> String {
        format!("{}{}", self.clash, self.attempt.mistakes)
    }

    fn looks_half_saved(&self, earlier: &Self) -> bool {
        let BuildAttempt {
            mistakes, inputs, ..
        } = &self.attempt;
        let has_new_mistakes = !mistakes.is_empty() && *mistakes != earlier.attempt.mistakes;
        has_new_mistakes || inputs.has_emptied_file(&earlier.attempt.inputs)
    }
}

pub struct Site {
    /// Differs from that of every other build, also of an earlier server on this port.
    pub version: String,
    pub labs: Vec<ServedLab>,
    /// Whether a folder is served rather than one experiment.
    pub is_folder: bool,
    /// Why the folder gives no labs. Empty if it gives some.
    pub folder_mistakes: String,
    served_path: Snapshot,
}

impl Site {
    /// Builds only the labs that have changed since `earlier`.
    pub fn build(path: &Path, root: Option<&Path>, earlier: Option<&Self>) -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let mut site = Self {
            version: now.as_nanos().to_string(),
            labs: Vec::new(),
            is_folder: path.is_dir(),
            folder_mistakes: String::new(),
            served_path: Snapshot::of([path]),
        };

        let files = experiments_at(path).unwrap_or_else(|mistakes| {
            site.folder_mistakes = mistakes.to_string();
            Vec::new()
        });
        for file in files {
            let target = Target::new(&file, None);
            let known = earlier.and_then(|earlier| earlier.lab_of(&target));
            let attempt = match known.map(|lab| lab.attempt.clone()) {
                Some(attempt) if !attempt.inputs.is_outdated() => attempt,
                outdated => BuildAttempt::new(&target, root, outdated.unwrap_or_default()),
            };
            site.add(target, attempt);
        }
        site
    }

    /// A lab whose name is taken goes by its file's whole name.
    fn add(&mut self, target: Target, attempt: BuildAttempt) {
        let mut name = target.name();
        let mut clash = String::new();

        let folded = names::fold(&name);
        if let Some(other) = self
            .labs
            .iter()
            .find(|lab| names::fold(&lab.name) == folded)
        {
            let file_name = target.file.file_name().unwrap_or_default();
            name = file_name.to_string_lossy().into_owned();
            clash = target.clash_with(&other.target.file).to_string();
        }
        self.labs.push(ServedLab {
            name,
            target,
            attempt,
            clash,
        });
    }

    fn lab_of(&self, target: &Target) -> Option<&ServedLab> {
        self.labs.iter().find(|lab| lab.target.file == target.file)
    }

    pub fn lab_named(&self, name: &str) -> Option<&ServedLab> {
        self.labs.iter().find(|lab| lab.name == name)
    }

    pub fn is_outdated(&self) -> bool {
        self.served_path.is_outdated()
            || self.labs.iter().any(|lab| lab.attempt.inputs.is_outdated())
    }

    /// Whether a lab has gone, broken or lost a file's text since `earlier`, as amid a save.
    pub fn looks_half_saved(&self, earlier: &Self) -> bool {
        earlier.labs.iter().any(|before| {
            self.lab_of(&before.target)
                .is_none_or(|lab| lab.looks_half_saved(before))
        })
    }

    pub fn mistakes(&self) -> String {
        let of_labs: String = self.labs.iter().map(ServedLab::mistakes).collect();
        of_labs + &self.folder_mistakes
    }
}

/// The site that is shown, shared between the builder and those who answer requests.
pub struct Latest {
    site: Mutex<Arc<Site>>,
    replaced: Condvar,
}

impl Latest {
    pub fn new(site: Site) -> Self {
        Self {
            site: Mutex::new(Arc::new(site)),
            replaced: Condvar::new(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Arc<Site>> {
        self.site.lock().expect(NO_PANIC)
    }

    pub fn get(&self) -> Arc<Site> {
        self.lock().clone()
    }

    pub fn set(&self, site: Site) {
        *self.lock() = Arc::new(site);
        self.replaced.notify_all();
    }

    /// The version, once it is not `known` or the time is up.
    pub fn next_version(&self, known: &str, longest: Duration) -> String {
        let (site, _) = self
            .replaced
            .wait_timeout_while(self.lock(), longest, |site| site.version == known)
            .expect(NO_PANIC);
        site.version.clone()
    }
}
