//! `knnlab templates --lacking`: what a language has no words for yet.

use std::fs;
use std::path::Path;

use super::{CommandResult, console};
use crate::diagnostic::{Result, Spanned};
use crate::limits;
use crate::project::{File, is_catalogue};
use crate::render::template;

pub fn run(folder: &Path, language: &str) -> CommandResult {
    console::print(&template::lacking(language, &catalogues(folder)?)?)
}

/// A folder that is not there yet has none.
fn catalogues(folder: &Path) -> Result<Vec<(String, Spanned)>> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let names = files.filter_map(|file| file.file_name().into_string().ok());

    let mut catalogues = Vec::new();
    for name in names.filter(|name| is_catalogue(name)) {
        let source = File::read(&folder.join(&name), limits::TEXT_BYTES)?.into_source()?;
        catalogues.push((name, Spanned::alone(&source.name, &source.text)));
    }
    Ok(catalogues)
}
