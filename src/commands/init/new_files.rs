//! Writing a set of new files: all of them whole, or none.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Error, Result};

pub struct NewFile {
    /// From the folder that is written to.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl NewFile {
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.to_owned(),
            bytes: bytes.into(),
        }
    }
}

/// Writes all the files or, if one would replace something else or cannot be written, none.
pub fn write(folder: &Path, files: &[NewFile]) -> Result<()> {
    let absent = absent(folder, files)?;

    for (done, file) in absent.iter().enumerate() {
        let path = folder.join(&file.name);
        let Err(error) = write_whole(&path, &file.bytes) else {
            continue;
        };

        // The failure to report is the first one, so a failure to tidy up is passed over.
        for written in &absent[..done] {
            let _ = fs::remove_file(folder.join(&written.name));
        }
        let problem = format!("cannot write this file, so nothing was written: {error}");
        let remedy = "name a folder that you may write to, on a disk with room";
        return Err(Diagnostic::in_file(&path.display().to_string(), problem, remedy).into());
    }
    Ok(())
}

/// The files that are not there yet. One that is there must be the same.
fn absent<'a>(folder: &Path, files: &'a [NewFile]) -> Result<Vec<&'a NewFile>> {
    let mut errors = Error::default();
    let mut absent = Vec::new();

    for file in files {
        let path = folder.join(&file.name);
        let is_same = || path.is_file() && fs::read(&path).is_ok_and(|bytes| bytes == file.bytes);
        if path.symlink_metadata().is_err() {
            absent.push(file);
        } else if !is_same() {
            errors.push(Diagnostic::in_file(
                &path.display().to_string(),
                "this file already exists, so nothing was written",
                "name another folder, or move the file away",
            ));
        }
    }
    errors.into_result(absent)
}

/// The file gets its name only once it is whole, so not even a killed run leaves half of it.
fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }

    let partial = partial_path(path);
    let written = fs::write(&partial, bytes).and_then(|()| fs::rename(&partial, path));
    if written.is_err() {
        let _ = fs::remove_file(&partial);
    }
    written
}

fn partial_path(path: &Path) -> PathBuf {
    path.with_file_name(format!(".knnlab-{}.part", std::process::id()))
}
