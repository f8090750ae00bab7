//! The record of what builds wrote into a folder. Only what it vouches for is ever replaced or deleted.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

pub const NAME: &str = ".knnlab-manifest";
const HEADER: &str = "# knnlab manifest 1: the files that knnlab wrote here. Keep it with them.";

/// Each path's fingerprints. During a build there are two: the old file's and the new one's.
#[derive(Clone, Default, PartialEq)]
pub struct Manifest(BTreeMap<String, Vec<u64>>);

/// A text with the line ends that it had before a checkout changed them.
pub fn unix_lines<'a>(path: &str, bytes: &'a [u8]) -> Cow<'a, [u8]> {
    let is_image = [".png", ".jpg", ".gif", ".webp"]
        .iter()
        .any(|ending| path.ends_with(ending));
    if is_image || memchr::memchr(b'\r', bytes).is_none() {
        return bytes.into();
    }
    (0..bytes.len())
        .filter(|&at| !bytes[at..].starts_with(b"\r\n"))
        .map(|at| bytes[at])
        .collect()
}

pub fn fingerprint(path: &str, bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&unix_lines(path, bytes))
}

/// A manifest can come with someone else's experiment, so it may name only where builds write.
fn is_ours(path: &str) -> bool {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let is_known = ["", "handout", "class"].contains(&folder)
        || super::COLLECTIONS
            .iter()
            .any(|(subfolder, _)| *subfolder == folder);
    is_known
        && !path.starts_with('/')
        && name.starts_with(|c: char| c != '.')
        && !name.contains(['\\', ':', '\0'])
}

impl Manifest {
    /// A missing or damaged manifest vouches for nothing, which errs on the safe side.
    pub fn read(folder: &Path) -> Self {
        let bytes = crate::project::File::read(&folder.join(NAME), crate::limits::TEXT_BYTES)
            .map(|file| file.bytes)
            .unwrap_or_default();
        let mut manifest = Self::default();
        for (print, path) in String::from_utf8_lossy(&bytes)
            .lines()
            .filter_map(|line| line.split_once(' '))
            .filter(|(_, path)| is_ours(path))
        {
            u64::from_str_radix(print, 16)
                .into_iter()
                .for_each(|print| manifest.add(path, print));
        }
        manifest
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn lists(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    pub fn vouches_for(&self, path: &str, print: u64) -> bool {
        self.0
            .get(path)
            .is_some_and(|prints| prints.contains(&print))
    }

    pub fn add(&mut self, path: &str, print: u64) {
        if !self.vouches_for(path, print) {
            self.0.entry(path.to_owned()).or_default().push(print);
        }
    }

    pub fn forget(&mut self, path: &str) {
        self.0.remove(path);
    }
}

impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        self.0.iter().try_for_each(|(path, prints)| {
            prints
                .iter()
                .try_for_each(|print| writeln!(f, "{print:016x} {path}"))
        })
    }
}
