//! Bringing a folder up to date so that, whenever the build stops, every file in it is whole.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rayon::prelude::*;

use super::owner::Owner;
use super::{Comparison, io_error};
use crate::diagnostic::Result;
use crate::layout::manifest::{self, Manifest};

/// New files wait here until all are written. The next build clears what a killed one left.
const STAGING: &str = ".knnlab-staging";

/// A file to write.
struct NewFile<'a> {
    bytes: &'a [u8],
    staged: PathBuf,
    destination: PathBuf,
}

/// All that a build changes in one folder.
struct Update<'a> {
    folder: &'a Path,
    staging: PathBuf,
    new_files: Vec<NewFile<'a>>,
    stale_files: Vec<PathBuf>,
    /// Lists both the old files and the new, while the folder holds some of each.
    during: Manifest,
    after: Manifest,
}

impl Comparison<'_> {
    /// Returns how many files were written or deleted.
    pub fn apply(&self, experiment: &Path) -> Result<usize> {
        let update = Update::new(self);
        let changes = update.new_files.len() + update.stale_files.len();

        let mut applied = Ok(());
        if changes > 0 || update.after != self.manifest {
            applied = update.stage().and_then(|()| update.commit());
        }
        update.clear_staging();

        let owner = Owner::of(&self.folder);
        applied
            .and_then(|()| owner.map_or(Ok(()), |owner| owner.change_to(experiment)))
            .map_err(|error| io_error(&self.folder, "write the report", &error))?;
        Ok(changes)
    }
}

impl<'a> Update<'a> {
    fn new(comparison: &'a Comparison) -> Self {
        let mut update = Self {
            folder: &comparison.folder,
            staging: comparison.folder.join(STAGING),
            new_files: Vec::new(),
            stale_files: Vec::new(),
            during: comparison.manifest.clone(),
            after: comparison.manifest.clone(),
        };

        for (number, entry) in comparison.entries.iter().enumerate() {
            update.after.forget(&entry.path);
            if entry.needs_deleting() {
                update.stale_files.push(comparison.file(entry));
            }
            let Some(content) = entry.wanted else {
                continue;
            };

            if !entry.is_printout() {
                update.during.add(&entry.path, content.fingerprint);
                update.after.add(&entry.path, content.fingerprint);
            }
            if entry.needs_writing() {
                update.new_files.push(NewFile {
                    bytes: content.bytes,
                    staged: update.staging.join(number.to_string()),
                    destination: comparison.file(entry),
                });
            }
        }
        update
    }

    /// Does all that needs space on the disk, and changes no file of the report.
    fn stage(&self) -> io::Result<()> {
        self.clear_staging();
        fs::create_dir_all(self.folder)?;
        fs::create_dir(&self.staging)?;

        self.new_files
            .par_iter()
            .try_for_each(|file| fs::write(&file.staged, file.bytes))?;
        fs::write(self.staging.join("during"), self.during.to_string())?;
        fs::write(self.staging.join("after"), self.after.to_string())?;

        let subfolders: BTreeSet<&Path> = self
            .new_files
            .iter()
            .filter_map(|file| file.destination.parent())
            .collect();
        subfolders.into_iter().try_for_each(fs::create_dir_all)
    }

    fn commit(&self) -> io::Result<()> {
        let manifest = self.folder.join(manifest::NAME);
        fs::rename(self.staging.join("during"), &manifest)?;

        // Stale files go first: on a disk that ignores letter case, one may share a new file's name.
        self.stale_files.iter().try_for_each(fs::remove_file)?;
        for file in &self.new_files {
            fs::rename(&file.staged, &file.destination)?;
        }
        fs::rename(self.staging.join("after"), &manifest)?;

        for file in &self.stale_files {
            self.remove_empty_folders_above(file);
        }
        Ok(())
    }

    fn remove_empty_folders_above(&self, file: &Path) {
        let above = file.ancestors().skip(1);
        // This fails, rightly, at the first folder that still holds something.
        let _ = above
            .take_while(|folder| *folder != self.folder)
            .try_for_each(fs::remove_dir);
    }

    fn clear_staging(&self) {
        // It is usually not there, and not worth failing for: the next build tries again.
        let _ = fs::remove_dir_all(&self.staging);
    }
}
