//! The only way that an experiment reaches the disk: reading files inside its project folder.

use std::borrow::Cow;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use crate::diagnostic::{Diagnostic, Result, Source, Spanned};

/// Folders beside the experiment's own that it may read even outside a repository.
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

/// A file's name for messages, and its content.
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl File {
    /// Reads a file that the user named on the command line.
    pub fn read(path: &Path, limit: u64) -> Result<Self> {
        let name = path.display().to_string();
        let bytes = read(path, limit).map_err(|(problem, remedy)| {
            Diagnostic::in_file(&name, format!("`{name}` {problem}"), remedy)
        })?;
        Ok(Self { name, bytes })
    }

    pub fn into_source(self) -> Result<Source> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&self.bytes);
        let text = match text {
            // A large file is not worth copying.
            Cow::Borrowed(text) if text.len() == self.bytes.len() => {
                String::from_utf8(self.bytes).expect("it was just decoded")
            }
            text => text.into_owned(),
        };
        let source = Source::new(&self.name, text);
        let fault = if malformed {
            source.text.find('\u{FFFD}')
        } else {
            memchr::memchr(0, source.text.as_bytes())
        };
        match fault {
            Some(at) => Err(source
                .at(at..at + 3)
                .error(
                    "this file is not UTF-8 text",
                    "save it again as UTF-8 (in Excel, as \"CSV UTF-8\")",
                )
                .into()),
            None => Ok(source),
        }
    }
}

fn read(path: &Path, limit: u64) -> std::result::Result<Vec<u8>, (String, &'static str)> {
    let unreadable = |error: std::io::Error| {
        (
            format!("cannot be read: {error}"),
            "check the path, and that you may read the file",
        )
    };
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(("is not a regular file".into(), "name a file"));
    }
    if metadata.len() > limit {
        return Err((
            format!("is larger than the limit of {} MiB", limit >> 20),
            "use a smaller file; large data belongs in `dataset.file`",
        ));
    }
    fs::read(path).map_err(unreadable)
}

/// Where an experiment lies, and what it may read.
pub struct Project {
    folder: PathBuf,
    roots: Vec<PathBuf>,
    asked_for: Mutex<Vec<PathBuf>>,
}

impl Project {
    /// The project folder is `root`, or else the Git repository that holds the experiment, or
    /// else the experiment's own folder.
    pub fn around(experiment: &Path, root: Option<&Path>) -> Self {
        let folder = experiment.parent().unwrap_or(Path::new("")).to_owned();
        let real = folder.join(".").canonicalize().unwrap_or_default();
        // A repository of dotfiles must not open the whole home folder.
        let is_repository = |folder: &&Path| {
            folder.join(".git").exists() && std::env::home_dir().is_none_or(|home| home != *folder)
        };
        let mut roots = vec![real.clone()];
        match root {
            Some(root) => roots.extend(root.canonicalize()),
            None => {
                roots.extend(real.ancestors().find(is_repository).map(Path::to_owned));
                roots.extend(
                    real.parent()
                        .into_iter()
                        .flat_map(|parent| SHARED_FOLDERS.map(|name| parent.join(name))),
                );
            }
        }
        roots.retain(|root| root.is_absolute());
        Self {
            folder,
            roots,
            asked_for: Mutex::new(vec![experiment.to_owned()]),
        }
    }

    /// Every path that was asked for, found or not: what a preview must watch.
    pub fn asked_for(&self) -> Vec<PathBuf> {
        self.asked_for
            .lock()
            .expect("pushing a path does not panic")
            .clone()
    }

    pub fn has(&self, path: &str) -> bool {
        self.folder.join(path).exists()
    }

    /// Whether the experiment may read a path that has no links left in it.
    pub fn allows(&self, real: &Path) -> bool {
        let hidden = |part: Component| part.as_os_str().as_encoded_bytes().starts_with(b".");
        self.roots.iter().any(|root| {
            real.strip_prefix(root)
                .is_ok_and(|rest| !rest.components().any(hidden))
        })
    }

    fn resolve(&self, named: &Spanned) -> Result<PathBuf> {
        let path = self.folder.join(named.text.replace('\\', "/"));
        self.asked_for
            .lock()
            .expect("pushing a path does not panic")
            .push(path.clone());
        let problem = |problem: String, remedy: &str| {
            named
                .place
                .error(format!("`{}` {problem}", named.text), remedy)
        };
        let real = path.canonicalize().map_err(|error| {
            problem(
                format!("cannot be read: {error}"),
                "check the spelling; a path starts from the experiment's folder",
            )
        })?;
        if !self.allows(&real) {
            let remedy = "copy it beside the experiment or into a `data` folder; if you trust the experiment, pass `--root` with a folder that holds it";
            return Err(problem("is hidden or outside the project folder".into(), remedy).into());
        }
        Ok(path)
    }

    pub fn read(&self, named: &Spanned, limit: u64) -> Result<File> {
        let path = self.resolve(named)?;
        let bytes = read(&path, limit).map_err(|(problem, remedy)| {
            named
                .place
                .error(format!("`{}` {problem}", named.text), remedy)
        })?;
        Ok(File {
            name: path.display().to_string(),
            bytes,
        })
    }

    /// The names of the files directly in a folder, sorted, without hidden files and backups.
    pub fn list(&self, named: &Spanned) -> Result<Vec<String>> {
        let entries = fs::read_dir(self.resolve(named)?).map_err(|error| {
            named.place.error(
                format!("`{}` cannot be listed: {error}", named.text),
                "name a folder",
            )
        })?;
        let files = entries
            .flatten()
            .filter(|entry| !entry.path().is_dir())
            .filter_map(|entry| entry.file_name().into_string().ok());
        let mut names: Vec<String> = files
            .filter(|name| !name.starts_with(['.', '#']) && !name.ends_with('~'))
            .collect();
        names.sort();
        Ok(names)
    }
}
