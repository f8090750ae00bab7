//! Taking turns at a folder of reports.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;

const NAME: &str = ".knnlab-busy";
/// Windows can deny access to a deleted file's name until all who waited for it have closed it.
const ATTEMPTS: usize = if cfg!(windows) { 50 } else { 1 };
const PAUSE: Duration = Duration::from_millis(10);

/// Keeps other builds and checks out of a folder until it is dropped, and then leaves no file.
pub struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    /// Waits for its turn. Where a disk has no locks, builds run without one rather than not at all.
    pub fn take(reports: &Path) -> Option<Self> {
        let path = reports.join(NAME);
        // Opening a link could create a file elsewhere.
        if path.is_symlink() {
            return None;
        }

        for _ in 0..ATTEMPTS {
            match hold(&path) {
                Ok(handle) => {
                    return Some(Self {
                        path,
                        _held: handle,
                    });
                }
                Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                    std::thread::sleep(PAUSE);
                }
                Err(_) => break,
            }
        }
        None
    }

    /// Waits until a build that is under way has finished, and writes nothing.
    pub fn wait(reports: &Path) {
        let path = reports.join(NAME);
        if path.is_file()
            && let Ok(file) = File::open(path)
        {
            // Without locks there is no build to wait for.
            let _ = file.lock_shared();
        }
    }
}

/// Whoever had the turn before deleted the file, so only a lock on the one now at `path` counts.
fn hold(path: &Path) -> io::Result<Handle> {
    loop {
        let file = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)?;
        file.lock()?;

        let held = Handle::from_file(file)?;
        match Handle::from_path(path) {
            Ok(current) if current == held => return Ok(held),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            _ => continue,
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A file that stays, as after a kill, holds nobody up.
        let _ = fs::remove_file(&self.path);
    }
}
