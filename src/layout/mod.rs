//! Every file that a build can write: where it goes, whom it is for, and its media type.
//!
//! What a manifest may list, `--only`, `check` and `serve` all follow from the one table here.

pub mod manifest;
pub mod printout;

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Deserialize;

use self::Part::{Answers, Students};

/// One half of a report, for a repository that must not hold the other.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Part {
    /// The handout and the personal sheets
    Students,
    /// The report, the results and the keys
    Answers,
}

/// An output that is written only on request.
// A new one also has its files in the table below, and its writer in `render/formats.rs`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Notebook,
    Moodle,
    Canvas,
}

impl Format {
    /// Whether it is made from the tasks' variants, rather than from the report and the handout.
    pub fn is_quiz(self) -> bool {
        match self {
            Self::Moodle | Self::Canvas => true,
            Self::Notebook => false,
        }
    }
}

/// A file of a report's folder or, with a `*` for the name, a set of like files.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Output {
    /// From the report's folder, with `/` between its parts on every system.
    pub path: &'static str,
    pub part: Part,
    pub media_type: &'static str,
}

/// Names each output and lists it in [`OUTPUTS`], so that none can be left out.
macro_rules! outputs {
    ($($name:ident = $path:literal, $part:expr, $media_type:expr;)*) => {
        $(pub const $name: Output = Output { path: $path, part: $part, media_type: $media_type };)*

        /// The plainest come first, which is the order in which `check` shows differences.
        pub const OUTPUTS: &[Output] = &[$($name),*];
    };
}

pub const HTML: &str = "text/html";
pub const NOTEBOOK: &str = "application/x-ipynb+json";
pub const PDF: &str = "application/pdf";
pub const SVG: &str = "image/svg+xml";

outputs! {
    REPORT_MARKDOWN = "report.md", Answers, "text/markdown";
    KEY_TABLE = "class/key.csv", Answers, "text/csv";
    HANDOUT_MARKDOWN = "handout/handout.md", Students, "text/markdown";
    RESULTS = "results.json", Answers, "application/json";
    STUDENT_RESULTS = "class/results.json", Answers, "application/json";
    REPORT_PROGRAM = "program.py", Answers, "text/x-python";
    HANDOUT_PROGRAM = "handout/program.py", Students, "text/x-python";
    REPORT_DATA = "*.csv", Answers, "text/csv";
    HANDOUT_DATA = "handout/*.csv", Students, "text/csv";
    REPORT_NOTEBOOK = "report.ipynb", Answers, NOTEBOOK;
    HANDOUT_NOTEBOOK = "handout/handout.ipynb", Students, NOTEBOOK;
    REPORT_PAGE = "report.html", Answers, HTML;
    HANDOUT_PAGE = "handout/handout.html", Students, HTML;
    ALL_SHEETS = "class/sheets.html", Students, HTML;
    SHEET = "class/sheets/*.html", Students, HTML;
    KEY = "class/keys/*.html", Answers, HTML;
    REPORT_PDF = "report.pdf", Answers, PDF;
    HANDOUT_PDF = "handout/handout.pdf", Students, PDF;
    ALL_SHEETS_PDF = "class/sheets.pdf", Students, PDF;
    SHEET_PDF = "class/sheets/*.pdf", Students, PDF;
    MOODLE_QUIZ = "quiz/moodle.xml", Answers, "application/xml";
    CANVAS_QUIZ = "quiz/canvas.zip", Answers, "application/zip";
    REPORT_FIGURE = "figures/*.svg", Answers, SVG;
    REPORT_PNG = "figures/*.png", Answers, "image/png";
    REPORT_JPEG = "figures/*.jpg", Answers, "image/jpeg";
    REPORT_GIF = "figures/*.gif", Answers, "image/gif";
    REPORT_WEBP = "figures/*.webp", Answers, "image/webp";
    HANDOUT_FIGURE = "handout/figures/*.svg", Students, SVG;
    HANDOUT_PNG = "handout/figures/*.png", Students, "image/png";
    HANDOUT_JPEG = "handout/figures/*.jpg", Students, "image/jpeg";
    HANDOUT_GIF = "handout/figures/*.gif", Students, "image/gif";
    HANDOUT_WEBP = "handout/figures/*.webp", Students, "image/webp";
}

impl Output {
    /// The output that a path within a report's folder is, if any.
    pub fn at(path: &str) -> Option<Self> {
        OUTPUTS.iter().copied().find(|output| output.covers(path))
    }

    /// The path of one file of a set.
    pub fn named(self, name: &str) -> String {
        self.path.replace('*', name)
    }

    /// What stands for the `*` in a path of this set. It cannot lead to another folder.
    pub fn name_in(self, path: &str) -> Option<&str> {
        let (before, after) = self.path.split_once('*')?;
        let name = path.strip_prefix(before)?.strip_suffix(after)?;
        let is_plain = name.starts_with(|c| c != '.') && !name.contains(['/', '\\', ':', '\0']);
        is_plain.then_some(name)
    }

    pub fn covers(self, path: &str) -> bool {
        path == self.path || self.name_in(path).is_some()
    }

    /// The subfolder that holds it, which is empty at the top.
    pub fn folder(self) -> &'static str {
        self.path.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    /// The path of a file that this one links to.
    pub fn beside(self, link: &str) -> String {
        match self.folder() {
            "" => link.to_owned(),
            folder => format!("{folder}/{link}"),
        }
    }

    /// The report's copies of the data go with the answers, but students get the same files.
    pub fn reveals_answers(self) -> bool {
        self.part == Answers && self != REPORT_DATA
    }
}

/// Every subfolder that a build can write in or through, each before those within it.
pub fn subfolders() -> BTreeSet<&'static str> {
    let paths = OUTPUTS.iter().map(|output| output.path);
    paths
        .flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end]))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_path_is_two_outputs() {
        for &output in OUTPUTS {
            assert_eq!(Output::at(&output.named("name")), Some(output));
        }
    }

    #[test]
    fn a_name_cannot_leave_its_folder() {
        for path in ["../a.csv", "/a.csv", r"a\..\..\b.csv", "C:a.csv", "x/a.csv"] {
            assert_eq!(Output::at(path), None, "{path}");
        }
    }
}
