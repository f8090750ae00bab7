//! Comparing artifacts with a report's folder, and applying the difference.

mod diff;
mod manifest;
mod write;

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use self::manifest::{Manifest, fingerprint};
use crate::artifacts::{Artifacts, Part};
use crate::diagnostic::{Diagnostic, Error, Result};

/// Subfolders that hold one file for each figure or student, with that file's ending.
const COLLECTIONS: [(&str, &str); 4] = [
    ("figures", ".svg"),
    ("handout/figures", ".svg"),
    ("class/sheets", ".html"),
    ("class/keys", ".html"),
];

/// What stands at a path of the folder.
#[derive(Clone, Copy, PartialEq)]
enum Found {
    Nothing,
    /// What should be there.
    Current,
    /// What an earlier build wrote.
    Ours,
    /// What an earlier build wrote, changed since.
    Edited,
    Foreign,
    /// A link, or anything else that is no regular file.
    Special,
}

struct Entry<'a> {
    path: String,
    /// The content that belongs there and its fingerprint, unless the file is stale.
    wanted: Option<(&'a [u8], u64)>,
    found: Found,
}

/// A report's folder beside what it should hold.
pub struct Comparison<'a> {
    folder: PathBuf,
    manifest: Manifest,
    entries: Vec<Entry<'a>>,
}

fn failure(path: &Path, doing: &str, error: &io::Error) -> Diagnostic {
    let remedy = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "free some space and build again; every earlier file is whole"
        }
        _ => "check that this is a folder that you may use, or choose another with `--out`",
    };
    Diagnostic::in_file(
        &path.display().to_string(),
        format!("cannot {doing}: {error}"),
        remedy,
    )
}

/// Whether a folder holds a report.
pub fn is_report(folder: &Path) -> bool {
    folder.join(manifest::NAME).is_file()
}

/// Makes sure that a folder of reports exists, and returns its real path.
pub fn create(reports: &Path) -> Result<PathBuf> {
    Ok(fs::create_dir_all(reports)
        .and_then(|()| reports.canonicalize())
        .map_err(|error| failure(reports, "create this folder", &error))?)
}

/// Keeps other builds and checks out of a folder of reports while it is held. Where the system
/// cannot lock a folder, they go unguarded rather than not at all.
pub fn lock(reports: &Path) -> Option<fs::File> {
    fs::File::open(reports)
        .ok()
        .filter(|folder| folder.lock().is_ok())
}

/// A link could lead a write out of the folder.
pub fn refuse_link(path: &Path) -> Result<()> {
    match fs::symlink_metadata(path) {
        Ok(metadata) if !metadata.is_dir() => {
            let kind = if metadata.is_symlink() {
                "a link"
            } else {
                "a file"
            };
            Err(Diagnostic::in_file(
                &path.display().to_string(),
                format!("this is {kind}, where reports need a folder"),
                "move it away, or choose another place with `--out`",
            )
            .into())
        }
        _ => Ok(()),
    }
}

impl<'a> Comparison<'a> {
    /// With `only`, the other part's files are left out of account.
    pub fn new(folder: &Path, artifacts: &'a Artifacts, only: Option<Part>) -> Result<Self> {
        refuse_link(folder)?;
        for subfolder in ["handout", "class"]
            .into_iter()
            .chain(COLLECTIONS.map(|(subfolder, _)| subfolder))
        {
            refuse_link(&folder.join(subfolder))?;
        }
        let manifest = Manifest::read(folder);
        let mut paths: Vec<String> = artifacts
            .iter()
            .map(|(path, _)| path)
            .chain(manifest.paths())
            .map(str::to_owned)
            .collect();
        for (subfolder, ending) in COLLECTIONS {
            let names = fs::read_dir(folder.join(subfolder))
                .into_iter()
                .flatten()
                .flatten()
                .filter_map(|entry| entry.file_name().into_string().ok());
            paths.extend(
                names
                    .filter(|name| name.ends_with(ending) && !name.starts_with('.'))
                    .map(|name| format!("{subfolder}/{name}")),
            );
        }
        paths.retain(|path| only.is_none_or(|part| Part::of(path) == part));
        paths.sort_unstable();
        paths.dedup();

        let entry = |path: String| {
            let (file, wanted) = (
                folder.join(&path),
                artifacts
                    .get(&path)
                    .map(|bytes| (bytes, fingerprint(&path, bytes))),
            );
            let unreadable = |error: io::Error| failure(&file, "read this file", &error);
            let found = match fs::symlink_metadata(&file) {
                Err(error) if error.kind() == ErrorKind::NotFound => Found::Nothing,
                Err(error) => return Err(unreadable(error)),
                Ok(metadata) if !metadata.is_file() => Found::Special,
                Ok(_) if wanted.is_none() && !manifest.lists(&path) => Found::Foreign,
                Ok(_) => match fingerprint(&path, &fs::read(&file).map_err(unreadable)?) {
                    print if wanted.is_some_and(|(_, wanted)| wanted == print) => Found::Current,
                    print if manifest.vouches_for(&path, print) => Found::Ours,
                    _ if manifest.lists(&path) => Found::Edited,
                    _ => Found::Foreign,
                },
            };
            Ok(Entry {
                path,
                wanted,
                found,
            })
        };
        let mut errors = Error::default();
        let entries = paths
            .into_par_iter()
            .map(entry)
            .collect::<Vec<_>>()
            .into_iter()
            .filter_map(|entry| errors.keep(entry))
            .collect();
        errors.into_result(Self {
            folder: folder.to_owned(),
            manifest,
            entries,
        })
    }

    pub fn file_count(&self) -> usize {
        self.entries
            .iter()
            .filter(|entry| entry.wanted.is_some())
            .count()
    }
}
