//! The record of what builds wrote into a folder. It *vouches for* a file whose hash, or fingerprint,
//! it lists, and only such a file is ever replaced or deleted.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use super::Output;

pub const NAME: &str = ".knnlab-manifest";
const HEADER: &str = "# knnlab manifest 1: the files that knnlab wrote here. Keep it with them.";

/// Each path's fingerprints. During a build there are two: the old file's and the new one's.
#[derive(Clone, Default, PartialEq)]
pub struct Manifest(BTreeMap<String, Vec<u64>>);

/// A text with the line ends that it had before a checkout changed them. Other bytes stay.
fn unix_lines(bytes: &[u8]) -> Cow<'_, [u8]> {
    if memchr::memchr(b'\r', bytes).is_some()
        && let Ok(text) = str::from_utf8(bytes)
    {
        return text.replace("\r\n", "\n").into_bytes().into();
    }
    bytes.into()
}

pub fn fingerprint(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&unix_lines(bytes))
}

impl Manifest {
    /// A damaged line vouches for nothing, which errs on the safe side. A manifest can come with
    /// someone else's experiment, so it may name only what builds write.
    pub fn parse(text: &str) -> Self {
        let mut manifest = Self::default();
        for line in text.lines() {
            if let Some((digits, path)) = line.split_once(' ')
                && let Ok(fingerprint) = u64::from_str_radix(digits, 16)
                && Output::at(path).is_some()
            {
                manifest.add(path, fingerprint);
            }
        }
        manifest
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn lists(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    pub fn vouches_for(&self, path: &str, fingerprint: u64) -> bool {
        self.0
            .get(path)
            .is_some_and(|known| known.contains(&fingerprint))
    }

    pub fn add(&mut self, path: &str, fingerprint: u64) {
        if !self.vouches_for(path, fingerprint) {
            self.0.entry(path.to_owned()).or_default().push(fingerprint);
        }
    }

    pub fn forget(&mut self, path: &str) {
        self.0.remove(path);
    }
}

impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        for (path, fingerprints) in &self.0 {
            for fingerprint in fingerprints {
                writeln!(f, "{fingerprint:016x} {path}")?;
            }
        }
        Ok(())
    }
}
