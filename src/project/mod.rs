//! The only way that an experiment reaches the disk: reading files inside its project folder.

mod file;

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use self::file::Unreadable;
pub use self::file::{CLOSE_IT, File, is_in_use};
use crate::diagnostic::{Error, Result, Spanned};
use crate::layout::Output;
use crate::layout::manifest::{self, Manifest};
use crate::limits;

/// Folders beside the experiment's own that it may read too.
const SHARED_FOLDERS: [&str; 8] = [
    "data",
    "datasets",
    "images",
    "figures",
    "prose",
    "rosters",
    "shared",
    "templates",
];

/// Where an experiment lies, and what it may read.
pub struct Project {
    /// The experiment's folder, as the user named it.
    folder: PathBuf,
    /// The same folder with no links left in its path, as are the two below.
    real_folder: Option<PathBuf>,
    shared_folders: Vec<PathBuf>,
    /// The folder that the user opened with `--root`.
    root: Option<PathBuf>,
    asked_for: Mutex<Vec<PathBuf>>,
}

impl Project {
    /// The project is the experiment's own folder, with `root` or else the shared folders beside it.
    pub fn around(experiment: &Path, root: Option<&Path>) -> Self {
        let folder = experiment.parent().unwrap_or(Path::new("")).to_owned();
        let real_folder = folder.join(".").canonicalize().ok();
        let shared_folders = match real_folder.as_deref().and_then(Path::parent) {
            Some(parent) if root.is_none() => SHARED_FOLDERS.map(|name| parent.join(name)).into(),
            _ => Vec::new(),
        };

        Self {
            folder,
            real_folder,
            shared_folders,
            root: root.and_then(|root| root.canonicalize().ok()),
            asked_for: Mutex::new(vec![experiment.to_owned()]),
        }
    }

    /// Every path that was asked for, found or not: what a preview watches and a build leaves alone.
    pub fn asked_for(&self) -> Vec<PathBuf> {
        self.asked_for
            .lock()
            .expect("pushing a path does not panic")
            .clone()
    }

    pub fn has(&self, path: &str) -> bool {
        self.folder.join(path).exists()
    }

    /// Whether a path that has no links left in it belongs to the project.
    pub fn allows(&self, real: &Path) -> bool {
        self.is_in_root(real)
            || is_within(real, &self.real_folder)
            || (is_within(real, &self.shared_folders) && !holds_answers(real))
    }

    fn is_in_root(&self, real: &Path) -> bool {
        is_within(real, &self.root)
    }

    fn resolve(&self, named: &Spanned) -> Result<PathBuf> {
        let path = self.folder.join(named.text.replace('\\', "/"));
        self.asked_for
            .lock()
            .expect("pushing a path does not panic")
            .push(path.clone());

        let real = path.canonicalize().map_err(|error| {
            let remedy = "check the spelling; a path starts from the experiment's folder";
            refusal(named, &format!("cannot be read: {error}"), remedy)
        })?;
        if holds_answers(&real) && !self.is_in_root(&real) {
            return Err(refusal(
                named,
                "holds a lab's answers, which no experiment may quote",
                "if you trust the experiment, pass `--root` with a folder that holds the file",
            ));
        }
        if !self.allows(&real) {
            return Err(refusal(
                named,
                "is hidden or outside the project folder",
                "copy it beside the experiment or into a `data` folder; \
                 if you trust the experiment, pass `--root` with a folder that holds it",
            ));
        }
        Ok(path)
    }

    pub fn read(&self, named: &Spanned, limit: u64) -> Result<File> {
        File::try_read(&self.resolve(named)?, limit)
            .map_err(|Unreadable { problem, remedy }| refusal(named, &problem, remedy))
    }

    /// The names of the files directly in a folder, sorted, without hidden files and backups.
    pub fn list(&self, named: &Spanned) -> Result<Vec<String>> {
        let entries = fs::read_dir(self.resolve(named)?).map_err(|error| {
            refusal(
                named,
                &format!("cannot be listed: {error}"),
                "name a folder",
            )
        })?;

        let mut names: Vec<String> = entries
            .flatten()
            .filter(|entry| !entry.path().is_dir())
            .filter_map(|entry| entry.file_name().into_string().ok())
            .filter(|name| !name.starts_with(['.', '#']) && !name.ends_with('~'))
            .collect();
        names.sort();
        Ok(names)
    }
}

fn refusal(named: &Spanned, problem: &str, remedy: &str) -> Error {
    let problem = format!("`{}` {problem}", named.text);
    named.place.error(problem, remedy).into()
}

/// Whether a path is in one of the folders, and not hidden there.
fn is_within<'a>(real: &Path, folders: impl IntoIterator<Item = &'a PathBuf>) -> bool {
    let is_hidden = |part: Component| part.as_os_str().as_encoded_bytes().starts_with(b".");
    folders
        .into_iter()
        .filter_map(|folder| real.strip_prefix(folder).ok())
        .any(|rest| !rest.components().any(is_hidden))
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Whether a file is named as experiments are.
pub fn is_experiment(path: &Path) -> bool {
    let is_words = path
        .file_name()
        .is_some_and(|name| is_catalogue(&name.to_string_lossy().to_lowercase()));
    (has_extension(path, "yaml") || has_extension(path, "yml")) && !is_words && !path.is_dir()
}

/// `words.yaml`, or a language's own such as `words.de.yaml`: the only YAML that is no experiment.
pub fn is_catalogue(name: &str) -> bool {
    name.starts_with("words.") && name.ends_with(".yaml")
}

/// An experiment holds its solutions and its seed, a lock what was dealt, and a report the rest.
fn holds_answers(real: &Path) -> bool {
    is_experiment(real)
        || has_extension(real, "lock")
        || real.ancestors().any(|folder| is_answer_in(folder, real))
}

/// Whether a build into `folder` wrote the file, with answers in it.
fn is_answer_in(folder: &Path, file: &Path) -> bool {
    let within = file.strip_prefix(folder).unwrap_or(file);
    let path = within.to_string_lossy().replace('\\', "/");
    Output::at(&path).is_some_and(Output::reveals_answers) && read_manifest(folder).lists(&path)
}

/// A missing manifest reads as an empty one.
pub fn read_manifest(folder: &Path) -> Manifest {
    File::try_read(&folder.join(manifest::NAME), limits::TEXT_BYTES)
        .map(|file| Manifest::parse(&String::from_utf8_lossy(&file.bytes)))
        .unwrap_or_default()
}
