//! The files that a run's experiments read, which no command may write or delete.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Files, and folders of templates, by their real paths.
#[derive(Default)]
pub struct Inputs(BTreeSet<PathBuf>);

/// The real path of the file itself and, if it is a link, also that of its target.
fn real_paths(path: &Path) -> impl Iterator<Item = PathBuf> {
    let unfollowed = real_parent(path).zip(path.file_name());
    let unfollowed = unfollowed.map(|(folder, name)| folder.join(name));
    unfollowed.into_iter().chain(path.canonicalize())
}

fn real_parent(path: &Path) -> Option<PathBuf> {
    path.parent()?.join(".").canonicalize().ok()
}

impl Inputs {
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        Self(
            paths
                .into_iter()
                .flat_map(|path| real_paths(path))
                .collect(),
        )
    }

    /// Those in one folder. There are usually none, and then no file there needs looking up.
    pub(super) fn within(&self, folder: &Path) -> Self {
        let Ok(real) = folder.canonicalize() else {
            return Self::default();
        };
        let within = self.0.iter().filter(|input| input.starts_with(&real));
        Self(within.cloned().collect())
    }

    /// Whether an experiment reads this file, or would read it as a template once it is there.
    pub fn contains(&self, file: &Path) -> bool {
        !self.0.is_empty()
            && real_paths(file)
                .chain(real_parent(file))
                .any(|real| self.0.contains(&real))
    }
}
