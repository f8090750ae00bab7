//! What stops a build before it writes anything.

use std::fs::File;
use std::path::Path;

use super::owner::Owner;
use super::{Comparison, Entry, Found, is_report, problem_with};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::project::{CLOSE_IT, is_in_use};

impl Entry<'_> {
    /// What a build would cost here, which only `--force` accepts.
    fn loss(&self) -> Option<&'static str> {
        Some(match (self.found, self.wanted) {
            (Found::Edited, Some(_)) => {
                "this file was edited since it was built, and would be overwritten"
            }
            (Found::Edited, None) => {
                "this file was edited since it was built, and would be deleted"
            }
            (Found::Foreign, Some(_)) => {
                "knnlab has no record of writing this file, and would overwrite it"
            }
            (Found::NotRegularFile, Some(_)) => "a link or a folder stands where this file belongs",
            _ => return None,
        })
    }
}

impl Comparison<'_> {
    /// Refuses an output whose path is that of an input. `--force` does not lift this.
    pub fn protect_inputs(&self) -> Result<()> {
        let mut errors = Error::default();
        for entry in &self.entries {
            if entry.found == Found::Input && entry.wanted.is_some() {
                errors.push(problem_with(
                    &self.file(entry),
                    "an experiment reads from here, and the report would be written over it",
                    "choose another `--out`, or move what the experiment reads out of the report's folder",
                ));
            }
        }
        errors.check()
    }

    /// Refuses to lose anything that an earlier build of `experiment` did not write.
    pub fn protect_other_files(&self, experiment: &Path) -> Result<()> {
        let mut errors = Error::default();
        if let Some(taken) = self.other_owner_error(experiment) {
            errors.push(taken);
        }
        for entry in &self.entries {
            if let Some(loss) = entry.loss() {
                let remedy = "move it away to keep it, or pass `--force` to lose it";
                errors.push(problem_with(&self.file(entry), loss, remedy));
            }
        }
        errors.check()
    }

    /// Windows replaces no file that Excel has open, so a build would stop halfway.
    pub fn refuse_open_files(&self) -> Result<()> {
        let mut errors = Error::default();
        for entry in &self.entries {
            let file = self.file(entry);
            if cfg!(windows)
                && (entry.needs_writing() || entry.needs_deleting())
                && let Err(error) = File::options().write(true).open(&file)
                && is_in_use(&error)
            {
                let problem = "this file is open in another program, so nothing was written";
                errors.push(problem_with(&file, problem, CLOSE_IT));
            }
        }
        errors.check()
    }

    /// Whether only a forced build would make the folder current.
    pub fn needs_force(&self) -> bool {
        self.entries.iter().any(|entry| entry.loss().is_some())
    }

    fn other_owner_error(&self, experiment: &Path) -> Option<Diagnostic> {
        let owner = Owner::of(&self.folder).filter(|_| is_report(&self.folder))?;
        let other = self.folder.with_file_name(owner.other_than(experiment)?);
        Some(problem_with(
            &self.folder,
            format!(
                "this folder holds the report of another experiment, `{}`",
                other.display()
            ),
            "rename one of the two, choose another `--out`, or pass `--force` to replace it",
        ))
    }
}
