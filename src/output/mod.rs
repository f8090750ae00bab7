//! Comparing artifacts with a report's folder, and applying the difference.

mod diff;
mod inputs;
mod lock;
mod owner;
mod printouts;
mod safety;
mod write;

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

pub use self::inputs::Inputs;
pub use self::lock::Lock;
use crate::artifacts::Artifacts;
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::layout::manifest::{self, Manifest, fingerprint};
use crate::layout::{self, Output, Part, printout};
use crate::project::{self, read_manifest};

/// Sets of files among which `check` points out any that no build wrote: a leftover there would be
/// published or handed out with the rest.
const WATCHED_SETS: [Output; 4] = [
    layout::REPORT_FIGURE,
    layout::HANDOUT_FIGURE,
    layout::SHEET,
    layout::KEY,
];

/// What stands at a path of the folder.
#[derive(Clone, Copy, PartialEq)]
enum Found {
    Nothing,
    /// What should be there.
    Current,
    /// What an earlier build wrote, unedited, but not what should be there now.
    Outdated,
    /// What an earlier build wrote, changed since.
    Edited,
    /// A file that no build is known to have written.
    Foreign,
    /// A link, or anything else that is no regular file.
    NotRegularFile,
    /// What an experiment reads, whoever wrote it.
    Input,
}

#[derive(Clone, Copy)]
struct Content<'a> {
    bytes: &'a [u8],
    fingerprint: u64,
}

struct Entry<'a> {
    path: String,
    /// What belongs there, unless the file is stale.
    wanted: Option<Content<'a>>,
    found: Found,
}

impl Entry<'_> {
    fn needs_writing(&self) -> bool {
        self.wanted.is_some() && self.found != Found::Current
    }

    /// Only a forced build gets as far as deleting an edited file.
    fn needs_deleting(&self) -> bool {
        self.wanted.is_none() && matches!(self.found, Found::Outdated | Found::Edited)
    }

    /// Whether it is not knnlab's, at a path where only knnlab's files are expected. A user may
    /// print a page by hand.
    fn is_stray(&self) -> bool {
        let is_unknown = matches!(self.found, Found::Foreign | Found::NotRegularFile);
        is_unknown && self.wanted.is_none() && !self.is_printout()
    }

    fn is_printout(&self) -> bool {
        printout::page_of(&self.path).is_some()
    }
}

/// A report's folder, compared with what it should hold.
pub struct Comparison<'a> {
    folder: PathBuf,
    manifest: Manifest,
    entries: Vec<Entry<'a>>,
}

fn problem_with(path: &Path, problem: impl std::fmt::Display, remedy: &str) -> Diagnostic {
    Diagnostic::in_file(&path.display().to_string(), problem, remedy)
}

fn io_error(path: &Path, doing: &str, error: &io::Error) -> Diagnostic {
    let remedy = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "free some space and build again; every earlier file is whole"
        }
        _ if project::is_in_use(error) => project::CLOSE_IT,
        _ => "check that this is a folder that you may use, or choose another with `--out`",
    };
    problem_with(path, format!("cannot {doing}: {error}"), remedy)
}

/// Whether a folder holds a report.
pub fn is_report(folder: &Path) -> bool {
    folder.join(manifest::NAME).is_file()
}

/// Whether a folder holds answers that a build wrote.
pub fn holds_answers(folder: &Path) -> bool {
    let mut outputs = layout::OUTPUTS.iter();
    outputs.any(|output| output.reveals_answers() && folder.join(output.path).exists())
}

/// Makes sure that a folder of reports exists, and returns its real path.
pub fn create(reports: &Path) -> Result<PathBuf> {
    fs::create_dir_all(reports)
        .and_then(|()| reports.canonicalize())
        .map_err(|error| io_error(reports, "create this folder", &error).into())
}

/// A link could lead a write out of the folder.
pub fn refuse_link(path: &Path) -> Result<()> {
    let kind = match fs::symlink_metadata(path) {
        Ok(metadata) if metadata.is_symlink() => "a link",
        Ok(metadata) if !metadata.is_dir() => "a file",
        _ => return Ok(()),
    };
    let problem = format!("this is {kind}, where reports need a folder");
    let remedy = "move it away, or choose another place with `--out`";
    Err(problem_with(path, problem, remedy).into())
}

/// The paths of a set's files that are on the disk.
fn paths_on_disk(folder: &Path, set: Output) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(folder.join(set.folder()))
        .into_iter()
        .flatten();
    entries
        .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
        .map(move |name| set.beside(&name))
        .filter(move |path| set.covers(path))
}

impl<'a> Comparison<'a> {
    /// With `only`, the other part's files are left out of account.
    pub fn new(
        folder: &Path,
        artifacts: &'a Artifacts,
        only: Option<Part>,
        inputs: &Inputs,
    ) -> Result<Self> {
        refuse_link(folder)?;
        for subfolder in layout::subfolders() {
            refuse_link(&folder.join(subfolder))?;
        }
        let mut comparison = Self {
            folder: folder.to_owned(),
            manifest: read_manifest(folder),
            entries: Vec::new(),
        };

        let inputs = inputs.within(folder);
        let entries: Vec<_> = comparison
            .paths(artifacts, only)
            .into_par_iter()
            .map(|path| comparison.entry(path, artifacts, &inputs))
            .collect();

        let mut errors = Error::default();
        for entry in entries {
            comparison.entries.extend(errors.keep(entry));
        }
        errors.into_result(comparison)
    }

    /// Every path that is wanted, was written before, is in a watched set, or holds a PDF.
    fn paths(&self, artifacts: &Artifacts, only: Option<Part>) -> BTreeSet<String> {
        let wanted = artifacts.iter().map(|(path, _)| path.to_owned());
        let recorded = self.manifest.paths().map(str::to_owned);
        let watched = WATCHED_SETS
            .into_iter()
            .flat_map(|set| paths_on_disk(&self.folder, set));

        wanted
            .chain(recorded)
            .chain(watched)
            .chain(printouts::on_disk(&self.folder))
            .filter(|path| only.is_none() || Output::at(path).map(|output| output.part) == only)
            .collect()
    }

    fn entry(&self, path: String, artifacts: &'a Artifacts, inputs: &Inputs) -> Result<Entry<'a>> {
        let wanted = artifacts.get(&path).map(|bytes| Content {
            bytes,
            fingerprint: fingerprint(bytes),
        });

        let file = self.folder.join(&path);
        let found = if inputs.contains(&file) {
            Found::Input
        } else {
            self.inspect(&path, wanted, artifacts)
                .map_err(|error| io_error(&file, "read this file", &error))?
        };
        Ok(Entry {
            path,
            wanted,
            found,
        })
    }

    fn inspect(
        &self,
        path: &str,
        wanted: Option<Content>,
        artifacts: &Artifacts,
    ) -> io::Result<Found> {
        let file = self.folder.join(path);
        let metadata = match fs::symlink_metadata(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Found::Nothing),
            metadata => metadata?,
        };
        if !metadata.is_file() {
            return Ok(Found::NotRegularFile);
        }
        if let Some(page) = printout::page_of(path) {
            return printouts::inspect(&file, &page, artifacts);
        }
        if wanted.is_none() && !self.manifest.lists(path) {
            return Ok(Found::Foreign);
        }

        let on_disk = fingerprint(&fs::read(file)?);
        Ok(match wanted {
            Some(wanted) if wanted.fingerprint == on_disk => Found::Current,
            _ if self.manifest.vouches_for(path, on_disk) => Found::Outdated,
            _ if self.manifest.lists(path) => Found::Edited,
            _ => Found::Foreign,
        })
    }

    fn file(&self, entry: &Entry) -> PathBuf {
        self.folder.join(&entry.path)
    }

    pub fn file_count(&self) -> usize {
        let is_kept = |entry: &&Entry| entry.wanted.is_some() || entry.found == Found::Current;
        self.entries.iter().filter(is_kept).count()
    }
}
