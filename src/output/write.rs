//! Bringing a folder up to date so that, whenever the build stops, every file in it is whole.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::Path;

use rayon::prelude::*;

use super::{Comparison, Entry, Found, failure, manifest};
use crate::diagnostic::{Diagnostic, Error, Result};

/// New files wait here until all are written. The next build clears what a killed one left.
const STAGING: &str = ".knnlab-staging";
/// Which experiment a folder belongs to. Output must not depend on where it is built, so this is an
/// attribute of the folder and not a file in it.
const OWNER: &str = "user.knnlab.experiment";

impl Entry<'_> {
    fn is_removed(&self, force: bool) -> bool {
        self.wanted.is_none()
            && (self.found == Found::Ours
                || (force && matches!(self.found, Found::Edited | Found::Foreign)))
    }
}

impl Comparison<'_> {
    /// Refuses to lose anything that an earlier build of `experiment` did not write.
    pub fn check_safe(&self, experiment: &Path) -> Result<()> {
        let mut errors = Error::default();
        let owner = xattr::get(&self.folder, OWNER)
            .ok()
            .flatten()
            .and_then(|path| {
                self.folder
                    .join(String::from_utf8(path).ok()?)
                    .canonicalize()
                    .ok()
            });
        if let Some(owner) = owner.filter(|owner| {
            experiment.canonicalize().is_ok_and(|own| own != *owner)
                && super::is_report(&self.folder)
        }) {
            let problem = format!(
                "this folder holds the report of another experiment, `{}`",
                owner.display()
            );
            errors.push(Diagnostic::in_file(
                &self.folder.display().to_string(),
                problem,
                "rename one of the two, choose another `--out`, or pass `--force` to replace it",
            ));
        }
        for entry in &self.entries {
            let problem = match (entry.found, entry.wanted) {
                (Found::Edited, Some(_)) => {
                    "this file was edited since it was built, and would be overwritten"
                }
                (Found::Edited, None) => {
                    "this file was edited since it was built, and would be deleted"
                }
                (Found::Foreign, Some(_)) => {
                    "knnlab has no record of writing this file, and would overwrite it"
                }
                (Found::Special, Some(_)) => "a link or a folder stands where this file belongs",
                _ => continue,
            };
            errors.push(Diagnostic::in_file(
                &self.folder.join(&entry.path).display().to_string(),
                problem,
                "move it away to keep it, or pass `--force` to lose it",
            ));
        }
        // Whoever is told to force the build must hear of all that it would cost.
        if !errors.diagnostics().is_empty() {
            for entry in self
                .entries
                .iter()
                .filter(|entry| entry.found == Found::Foreign && entry.wanted.is_none())
            {
                errors.push(Diagnostic::in_file(
                    &self.folder.join(&entry.path).display().to_string(),
                    "knnlab has no record of writing this file, and `--force` would delete it as stale",
                    "move it away to keep it",
                ));
            }
        }
        errors.check()
    }

    /// Returns how many files were written or removed.
    pub fn apply(&self, experiment: &Path, force: bool) -> Result<usize> {
        let staging = self.folder.join(STAGING);
        let applied = self
            .apply_through(&staging, force)
            .map_err(|error| failure(&self.folder, "write the report", &error));
        // Neither is worth failing for: the next build clears the one, and not every disk keeps the other.
        let _ = fs::remove_dir_all(staging);
        if let Some(path) = experiment
            .canonicalize()
            .ok()
            .zip(self.folder.canonicalize().ok())
            .and_then(|(file, folder)| pathdiff::diff_paths(file, folder))
        {
            let _ = xattr::set(&self.folder, OWNER, path.as_os_str().as_encoded_bytes());
        }
        Ok(applied?)
    }

    fn apply_through(&self, staging: &Path, force: bool) -> io::Result<usize> {
        let changed: Vec<_> = self
            .entries
            .iter()
            .filter(|entry| entry.found != Found::Current)
            .filter_map(|entry| Some((&entry.path, entry.wanted?.0)))
            .collect();
        let removed: Vec<_> = self
            .entries
            .iter()
            .filter(|entry| entry.is_removed(force))
            .map(|entry| self.folder.join(&entry.path))
            .collect();
        let (mut during, mut after) = (self.manifest.clone(), self.manifest.clone());
        for Entry { path, wanted, .. } in &self.entries {
            after.forget(path);
            wanted.iter().for_each(|(_, print)| {
                [&mut during, &mut after]
                    .into_iter()
                    .for_each(|manifest| manifest.add(path, *print))
            });
        }
        if changed.is_empty() && removed.is_empty() && after == self.manifest {
            return Ok(0);
        }

        fs::create_dir_all(&self.folder)?;
        let _ = fs::remove_dir_all(staging);
        fs::create_dir(staging)?;
        changed
            .par_iter()
            .enumerate()
            .try_for_each(|(number, (_, bytes))| {
                fs::write(staging.join(number.to_string()), bytes)
            })?;
        fs::write(staging.join("during"), during.to_string())?;
        fs::write(staging.join("after"), after.to_string())?;
        let subfolders: BTreeSet<_> = changed
            .iter()
            .filter_map(|(path, _)| Some(path.rsplit_once('/')?.0))
            .collect();
        subfolders
            .into_iter()
            .try_for_each(|subfolder| fs::create_dir_all(self.folder.join(subfolder)))?;

        // From here on nothing needs more space. `during` vouches for the old files and the new.
        fs::rename(staging.join("during"), self.folder.join(manifest::NAME))?;
        // Stale files go first: on a disk that ignores letter case, one may share a new file's name.
        removed.iter().try_for_each(fs::remove_file)?;
        changed
            .iter()
            .enumerate()
            .try_for_each(|(number, (path, _))| {
                fs::rename(staging.join(number.to_string()), self.folder.join(path))
            })?;
        fs::rename(staging.join("after"), self.folder.join(manifest::NAME))?;
        for file in &removed {
            // This fails, rightly, at the first folder that still holds something.
            let _ = file
                .ancestors()
                .skip(1)
                .take_while(|folder| *folder != self.folder)
                .try_for_each(fs::remove_dir);
        }
        Ok(changed.len() + removed.len())
    }
}
