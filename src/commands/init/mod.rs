//! `knnlab init` and `knnlab templates`: writing files to start from, and overwriting none.

mod new_files;

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;

use self::new_files::NewFile;
use super::CommandResult;
use super::console::{Console, quoted};
use super::propose::{self, Request};
use crate::diagnostic::{Result, printable};
use crate::project::{File, Project};
use crate::{experiment, limits};

struct Example {
    name: &'static str,
    experiment: &'static str,
    /// The files that the experiment reads.
    inputs: &'static [Input],
}

struct Input {
    path: &'static str,
    text: &'static str,
}

macro_rules! example {
    ($name:literal $(, $input:literal)*) => {
        Example {
            name: $name,
            experiment: include_str!(concat!("../../../experiments/", $name, ".yaml")),
            inputs: &[$(Input {
                path: $input,
                text: include_str!(concat!("../../../experiments/", $input)),
            }),*],
        }
    };
}

const EXAMPLES: [Example; 9] = [
    example!("fruit"),
    example!("ten-points"),
    example!("weighted-vote"),
    example!("iris", "data/iris.csv"),
    example!("lab-record", "data/iris.csv"),
    example!("scaling"),
    example!("text-features"),
    example!("regression"),
    example!("class", "data/roster.csv"),
];
const SCHEMA: &str = "knnlab.schema.json";
/// Anyone could work out the answer keys from this seed, so each new lab gets a random one.
const SHIPPED_SEED: &str = "change-me-before-use";

#[derive(clap::Args)]
pub struct Options {
    /// The folder to start in
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The example to start from
    #[arg(long, value_name = "NAME", default_value = "fruit", value_parser = PossibleValuesParser::new(EXAMPLES.map(|example| example.name)))]
    example: String,
    /// A CSV, TSV, ARFF, Excel or ODS file to fit the experiment to
    #[arg(long, value_name = "FILE", conflicts_with = "example")]
    data: Option<PathBuf>,
    /// The sheet of that file, if it is a workbook with several tables
    #[arg(long, requires = "data")]
    sheet: Option<String>,
    /// Whether that file's first row names the columns, where that is not plain
    #[arg(
        long,
        value_name = "true|false",
        requires = "data",
        hide_possible_values = true
    )]
    header: Option<bool>,
    /// That file's column of classes, by its heading or its position from 1
    #[arg(long, value_name = "COLUMN", requires = "data")]
    label: Option<String>,
    /// In its place, for regression: the column of numbers to predict
    #[arg(
        long,
        value_name = "COLUMN",
        requires = "data",
        conflicts_with = "label"
    )]
    target: Option<String>,
}

/// What `init` is about to write.
struct Start {
    /// The experiment's file name, without `.yaml`.
    name: String,
    yaml: String,
    inputs: Vec<NewFile>,
    /// What was chosen for the user's data.
    summary: String,
}

pub fn run(options: &Options, console: Console) -> CommandResult {
    let start = match &options.data {
        Some(data) => for_data(data, options)?,
        None => from_example(&options.example),
    };

    let name = format!("{}.yaml", start.name);
    let yaml = format!("# yaml-language-server: $schema={SCHEMA}\n{}", start.yaml);
    let mut files = start.inputs;
    if options.dir.join(SCHEMA).symlink_metadata().is_err() {
        files.push(NewFile::new(
            SCHEMA,
            format!("{:#}\n", experiment::schema()),
        ));
    }
    files.push(NewFile::new(&name, yaml));
    new_files::write(&options.dir, &files)?;

    let path = options.dir.join(name);
    let path = quoted(path.strip_prefix(".").unwrap_or(&path));
    let summary = start.summary;
    console.say(&format!(
        "Wrote {path}.\n{summary}Next:\n  \
        knnlab serve {path}    to see it as you edit\n  \
        knnlab build {path}    to write the report and the handout\n"
    ))
}

fn from_example(name: &str) -> Start {
    let example = EXAMPLES.iter().find(|example| example.name == name);
    let example = example.expect("the command line allows only the examples' names");

    let seed = format!("s{:016x}", RandomState::new().hash_one(()));
    let inputs = example.inputs.iter();
    Start {
        name: name.to_owned(),
        yaml: example.experiment.replace(SHIPPED_SEED, &seed),
        inputs: inputs
            .map(|input| NewFile::new(input.path, input.text))
            .collect(),
        summary: String::new(),
    }
}

/// An experiment for the data and, unless it can read them where they are, a copy of them.
fn for_data(data: &Path, options: &Options) -> Result<Start> {
    let file = File::read(data, limits::DATA_BYTES)?;

    // An experiment may not read a hidden file.
    let name = data.file_name().unwrap_or_default().to_string_lossy();
    let name = name.trim_start_matches('.');
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);

    let in_place = readable_path(data, &options.dir);
    let copy = (in_place.is_none()).then(|| NewFile::new(name, file.bytes.clone()));

    let request = Request {
        title: stem,
        path: in_place.as_deref().unwrap_or(name),
        sheet: options.sheet.as_deref(),
        header: options.header,
        label: options.label.as_deref(),
        target: options.target.as_deref(),
    };
    let proposal = propose::experiment(file, &request)?;

    Ok(Start {
        name: stem.to_owned(),
        yaml: proposal.yaml,
        inputs: copy.into_iter().collect(),
        summary: proposal.summary,
    })
}

/// The path from `folder` to `data`, if an experiment there may read it.
fn readable_path(data: &Path, folder: &Path) -> Option<String> {
    let data = data.canonicalize().ok()?;
    let project = Project::around(&folder.join("experiment.yaml"), None);
    if !project.allows(&data) {
        return None;
    }

    let path = pathdiff::diff_paths(data, folder.canonicalize().ok()?)?;
    Some(path.to_string_lossy().replace('\\', "/"))
}

pub fn templates(folder: &Path, console: Console) -> CommandResult {
    let files: Vec<NewFile> = crate::render::template::built_in()
        .map(|(name, text)| NewFile::new(name, text))
        .collect();
    new_files::write(folder, &files)?;

    let count = files.len();
    let folder = printable(&folder.display().to_string());
    console.say(&format!(
        "The {count} templates are in {folder}. \
        Keep those that you change, and add `templates: {folder}` to the experiment.\n"
    ))
}
