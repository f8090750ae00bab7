//! The PDFs in a folder. One stays for as long as its page does, whether or not a build prints.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

use super::{Comparison, Found, paths_on_disk};
use crate::artifacts::Artifacts;
use crate::layout::manifest::fingerprint;
use crate::layout::{self, printout};

pub(super) fn on_disk(folder: &Path) -> impl Iterator<Item = String> {
    let outputs = layout::OUTPUTS.iter();
    outputs
        .filter(|output| output.media_type == layout::PDF)
        .flat_map(move |&set| paths_on_disk(folder, set))
}

/// `page` is the path of the page that a PDF at this path belongs to.
pub(super) fn inspect(file: &Path, page: &str, artifacts: &Artifacts) -> io::Result<Found> {
    let page = artifacts.get(page).map(fingerprint);
    Ok(match printout::source(&fs::read(file)?) {
        None => Found::Foreign,
        source if source == page => Found::Current,
        Some(_) => Found::Outdated,
    })
}

impl Comparison<'_> {
    /// The pages that get a PDF, and have no current one.
    pub fn unprinted_pages(&self) -> Vec<String> {
        let entries = self.entries.iter();
        let current = entries.clone().filter(|it| it.found == Found::Current);
        let current: BTreeSet<&String> = current.map(|entry| &entry.path).collect();

        entries
            .filter(|entry| entry.wanted.is_some())
            .map(|entry| entry.path.clone())
            .filter(|page| printout::path_for(page).is_some_and(|pdf| !current.contains(&pdf)))
            .collect()
    }
}
