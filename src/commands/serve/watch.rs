//! Noticing that files have changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(Clone, Copy, PartialEq)]
struct FileState {
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
    is_empty_file: bool,
    bytes: u64,
}

impl FileState {
    /// None if nothing is there.
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self {
            modified: metadata.modified().ok(),
            created: metadata.created().ok(),
            is_empty_file: metadata.is_file() && metadata.len() == 0,
            bytes: metadata.len(),
        })
    }
}

/// Some files and folders, as they were at one time.
#[derive(Clone, Default)]
pub struct Snapshot(BTreeMap<PathBuf, Option<FileState>>);

impl Snapshot {
    pub fn of<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Self {
        Self::default().for_paths(paths)
    }

    /// A snapshot of `paths`: as this one has them or, where it does not, as they are now.
    pub fn for_paths<'a>(&self, paths: impl IntoIterator<Item = &'a Path>) -> Self {
        let mut states = BTreeMap::new();
        for path in paths {
            let known = self.0.get(path).copied();
            states.insert(
                path.to_owned(),
                known.unwrap_or_else(|| FileState::of(path)),
            );
        }
        Self(states)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().map(PathBuf::as_path)
    }

    pub fn is_outdated(&self) -> bool {
        self.0
            .iter()
            .any(|(path, seen)| FileState::of(path) != *seen)
    }

    /// Whether a file is empty that was not so earlier: many editors empty one before they write it.
    pub fn has_emptied_file(&self, earlier: &Self) -> bool {
        self.0.iter().any(|(path, state)| {
            state.is_some_and(|state| state.is_empty_file) && earlier.0.get(path) != Some(state)
        })
    }
}
