//! `knnlab init` and `knnlab templates`: writing files to start from, and overwriting none.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;

use super::CommandResult;
use super::console::{Console, quoted};
use crate::diagnostic::{Diagnostic, Error, Result, printable};
use crate::project::{File, Project};

macro_rules! shipped {
    ($($path:literal),*) => { &[$(($path, include_str!(concat!("../../experiments/", $path)))),*] };
}

/// Each example's experiment, and then the files that it reads.
const EXAMPLES: [(&str, &[(&str, &str)]); 7] = [
    ("fruit", shipped!["fruit.yaml"]),
    ("ten-points", shipped!["ten-points.yaml"]),
    ("weighted-vote", shipped!["weighted-vote.yaml"]),
    ("iris", shipped!["iris.yaml", "data/iris.csv"]),
    ("scaling", shipped!["scaling.yaml"]),
    ("text-features", shipped!["text-features.yaml"]),
    ("class", shipped!["class.yaml", "data/roster.csv"]),
];
const SCHEMA: &str = "knnlab.schema.json";
/// Anyone could work out the keys from this one, so each new lab gets its own.
const SHIPPED_SEED: &str = "change-me-before-use";

#[derive(clap::Args)]
pub struct Options {
    /// The folder to start in
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The example to start from
    #[arg(long, value_name = "NAME", default_value = "fruit", value_parser = PossibleValuesParser::new(EXAMPLES.map(|(name, _)| name)))]
    example: String,
    /// A CSV, TSV, ARFF, Excel or ODS file to fit the experiment to
    #[arg(long, value_name = "FILE", conflicts_with = "example")]
    data: Option<PathBuf>,
    /// The sheet of that file, if it is a workbook with several tables
    #[arg(long, requires = "data")]
    sheet: Option<String>,
}

type Files = Vec<(String, Vec<u8>)>;

/// Writes all the files or, if one would replace something else, none.
fn write_new(folder: &Path, files: &Files) -> Result<()> {
    let (mut errors, mut new) = (Error::default(), Vec::new());
    for (path, bytes) in files.iter().map(|(name, bytes)| (folder.join(name), bytes)) {
        if path.symlink_metadata().is_err() {
            new.push((path, bytes));
        } else if !path.is_file() || fs::read(&path).ok().as_ref() != Some(bytes) {
            errors.push(Diagnostic::in_file(
                &path.display().to_string(),
                "this file already exists, so nothing was written",
                "name another folder, or move the file away",
            ));
        }
    }
    errors.check()?;
    for (path, bytes) in new {
        let written = fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::File::create_new(&path)?.write_all(bytes));
        written.map_err(|error| {
            Diagnostic::in_file(
                &path.display().to_string(),
                format!("cannot write this file: {error}"),
                "name a folder that you may write to",
            )
        })?;
    }
    Ok(())
}

/// An experiment for the data and, unless it can read them where they are, a copy of them.
fn for_data(data: &Path, options: &Options) -> Result<Files> {
    let file = File::read(data, crate::limits::DATA_BYTES)?;
    let name = data
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .trim_start_matches('.')
        .to_owned();
    let stem = name.rsplit_once('.').map_or(&name[..], |(stem, _)| stem);
    let experiment = format!("{stem}.yaml");
    let project = Project::around(&options.dir.join(&experiment), None);
    let in_place = data
        .canonicalize()
        .ok()
        .filter(|real| project.allows(real))
        .and_then(|real| pathdiff::diff_paths(real, options.dir.canonicalize().ok()?));
    let path = in_place.as_ref().map_or_else(
        || name.clone(),
        |path| path.to_string_lossy().replace('\\', "/"),
    );
    let copy = in_place
        .is_none()
        .then(|| (name.clone(), file.bytes.clone()));
    let text = super::propose::experiment(file, &path, stem, options.sheet.as_deref())?;
    Ok([(experiment, text.into_bytes())]
        .into_iter()
        .chain(copy)
        .collect())
}

pub fn run(options: &Options, console: Console) -> CommandResult {
    let shipped = EXAMPLES
        .iter()
        .filter(|(name, _)| *name == options.example)
        .flat_map(|(_, files)| *files);
    let seed = format!("s{:016x}", RandomState::new().hash_one(()));
    let mut files = match &options.data {
        Some(data) => for_data(data, options)?,
        None => shipped
            .map(|(name, text)| {
                (
                    name.to_string(),
                    text.replace(SHIPPED_SEED, &seed).into_bytes(),
                )
            })
            .collect(),
    };
    files[0].1.splice(
        ..0,
        format!("# yaml-language-server: $schema={SCHEMA}\n").into_bytes(),
    );
    if options.dir.join(SCHEMA).symlink_metadata().is_err() {
        files.push((
            SCHEMA.into(),
            format!("{:#}\n", crate::experiment::schema()).into_bytes(),
        ));
    }
    write_new(&options.dir, &files)?;
    let experiment = options.dir.join(&files[0].0);
    let path = quoted(experiment.strip_prefix(".").unwrap_or(&experiment));
    console.say(&format!("Wrote {path}. Next:\n  knnlab serve {path}    to see it as you edit\n  knnlab build {path}    to write the report and the handout\n"))
}

pub fn templates(folder: &Path, console: Console) -> CommandResult {
    let files: Files = crate::render::template::built_in()
        .map(|(name, text)| (name.to_owned(), text.as_bytes().to_vec()))
        .collect();
    write_new(folder, &files)?;
    let folder = printable(&folder.display().to_string());
    console.say(&format!("The {} templates are in {folder}. Keep those that you change, and add `templates: {folder}` to the experiment.\n", files.len()))
}
