//! The driver that all the tests share.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub const FRUIT: &str = include_str!("../../experiments/fruit.yaml");
/// Six rows with no settings, for a test to add its own to.
pub const ROWS: &str = "dataset:
  columns: [Weight, Size, Class]
  rows: [[150, 7, Apple], [170, 7.5, Apple], [140, 6.8, Apple], [130, 6.5, Orange], [120, 6.2, Orange], [110, 6, Orange]]
";

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A temporary folder to work in. The experiment is `lab.yaml`.
pub struct Sandbox(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "\n{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn refuses(self, complaints: &[&str]) {
        holds(&self.exits(2).err, complaints);
    }
}

#[track_caller]
pub fn lacks(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(!text.contains(part), "`{part}` is in:\n{text}");
    }
}

#[track_caller]
pub fn holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}

impl Sandbox {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn new(experiment: &str) -> Self {
        Self::empty().with("lab.yaml", experiment)
    }

    /// The fruit rows, a worked example, and some more keys.
    pub fn fruit(more: &str) -> Self {
        Self::new(&format!("{ROWS}test_points: [[135, 6.7]]\nk: 3\n{more}"))
    }

    /// One of the experiments in the repository, with its data.
    pub fn shipped(name: &str) -> Self {
        let experiment = repository(&format!("experiments/{name}.yaml"));
        Self::new(&fs::read_to_string(experiment).unwrap()).with_data()
    }

    pub fn with(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(path, content);
        self
    }

    /// With the files that the shipped experiments read.
    pub fn with_data(self) -> Self {
        for entry in fs::read_dir(repository("experiments/data")).unwrap() {
            let file = entry.unwrap();
            let path = format!("data/{}", file.file_name().display());
            self.write(&path, fs::read(file.path()).unwrap());
        }
        self
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        holds(&self.read(path), &[old]);
        self.write(path, self.read(path).replace(old, new));
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_knnlab"));
        command
            .args(arguments.split(' '))
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        let output = self.command(arguments).output().unwrap();
        Run {
            status: output.status.code().unwrap_or(-1),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    pub fn try_build(&self) -> Run {
        self.run("build lab.yaml")
    }

    #[track_caller]
    pub fn build(&self) -> &Self {
        self.try_build().exits(0);
        self
    }

    /// One of the files that were built.
    #[track_caller]
    pub fn built(&self, name: &str) -> String {
        self.read(&format!("reports/lab/{name}"))
    }

    #[track_caller]
    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.built(name)).unwrap()
    }

    /// One field of every classification.
    #[track_caller]
    pub fn each(&self, field: &str) -> Value {
        column(&self.json("results.json")["classifications"], field)
    }

    /// The correct predictions at each K.
    #[track_caller]
    pub fn scores(&self) -> Value {
        column(
            &self.json("results.json")["evaluation"]["scores"],
            "correct",
        )
    }

    /// Every file within a folder, by its path from there.
    pub fn files(&self, folder: &str) -> BTreeMap<String, String> {
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if entry.path().is_dir() {
                for (path, text) in self.files(&format!("{folder}/{name}")) {
                    files.insert(format!("{name}/{path}"), text);
                }
            } else {
                let bytes = fs::read(entry.path()).unwrap();
                files.insert(name, String::from_utf8_lossy(&bytes).into_owned());
            }
        }
        files
    }
}

#[track_caller]
pub fn column(list: &Value, field: &str) -> Value {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item[field].clone())
        .collect()
}

pub fn csv_rows(text: &str) -> Vec<Vec<String>> {
    csv::Reader::from_reader(text.as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect()
}
