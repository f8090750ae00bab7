//! Which experiment a report's folder belongs to.
//!
//! `reports/NAME` belongs to the `NAME.yaml` beside `reports`. Any other owner is named, by its path
//! from `reports`, in the file `reports/.NAME.knnlab-owner`. Git carries that file, and the report's
//! own folder stays the same wherever it is built.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::limits;
use crate::project::File;

pub struct Owner {
    /// The real path of the folder that holds the report's folder.
    reports: PathBuf,
    record: PathBuf,
    /// The path that needs no record.
    usual_path: String,
    path: String,
}

impl Owner {
    /// A folder that is not there has no owner.
    pub fn of(folder: &Path) -> Option<Self> {
        let real = folder.canonicalize().ok()?;
        let reports = real.parent()?.to_owned();
        let name = folder.file_name()?.display();

        let record = reports.join(format!(".{name}.knnlab-owner"));
        let usual_path = format!("../{name}.yaml");
        let path = match File::read(&record, limits::TEXT_BYTES) {
            Ok(file) => String::from_utf8_lossy(&file.bytes).trim_end().to_owned(),
            Err(_) => usual_path.clone(),
        };
        Some(Self {
            reports,
            record,
            usual_path,
            path,
        })
    }

    /// The owner's path, unless it is `experiment` or is no longer there.
    pub fn other_than(&self, experiment: &Path) -> Option<&str> {
        let is_same = same_file::is_same_file(self.reports.join(&self.path), experiment).ok()?;
        (!is_same).then_some(&self.path)
    }

    pub fn change_to(&self, experiment: &Path) -> io::Result<()> {
        let path = self.path_to(experiment)?;
        if path == self.path {
            return Ok(());
        }

        // Writing over the old record would follow it, were it a link.
        match fs::remove_file(&self.record) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ if path == self.usual_path => Ok(()),
            _ => fs::write(&self.record, path + "\n"),
        }
    }

    /// Spelt alike on every system.
    fn path_to(&self, experiment: &Path) -> io::Result<String> {
        let real = experiment.with_file_name(".").canonicalize()?;
        let real = real.join(experiment.file_name().unwrap_or_default());
        // On Windows no relative path leads to another drive.
        if real.components().next() != self.reports.components().next() {
            return Ok(real.display().to_string());
        }

        let relative = pathdiff::diff_paths(&real, &self.reports).unwrap_or(real);
        let parts: Vec<_> = relative.iter().map(|part| part.to_string_lossy()).collect();
        Ok(parts.join("/"))
    }
}
