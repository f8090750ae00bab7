//! Plain CSV copies of the data, for the program to read and for students to work from.

mod spreadsheet;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

pub use self::spreadsheet::write_csv;
use self::spreadsheet::{lines, needs_defusing, with_byte_order_mark};
use super::dataset::{TABLE_FEATURES, TABLE_ROWS};
use crate::dataset::{Dataset, Point, SplitColumn};
use crate::experiment::{Experiment, Split, TrialId};
use crate::knn::Class;
use crate::names;

/// More test points than this go into a file rather than into the program.
pub const INLINE_POINTS: usize = 20;
/// So do rows and points with more features than this.
const INLINE_FEATURES: usize = 12;
/// Cells that one thread writes at a time.
const CHUNK_CELLS: usize = 50_000;
/// A shorter name says too little, and Windows leaves little room for a longer one.
const STEM_LENGTHS: Range<usize> = 4..60;

/// The copies, and which of them each trial reads. All of them are inputs, so students get them too.
#[derive(Default)]
pub struct DataFiles {
    pub files: Vec<(String, Arc<String>)>,
    pub dataset: Option<String>,
    /// Whether that copy starts with a column of the rows' names or numbers.
    pub names_rows: bool,
    /// How many of its columns stand before the features: that one, and those that mark test rows.
    pub leading_columns: usize,
    /// Each label with its display name, if the copies hold the labels. Otherwise they hold the names.
    pub class_names: Vec<[String; 2]>,
    /// The names of the files of test rows and of test points, for the trials that have them.
    pub tests: BTreeMap<TrialId, String>,
    pub points: BTreeMap<TrialId, String>,
    /// Whether some cell has a `'` in front that is not part of its value.
    pub has_defused_cells: bool,
}

/// Whether students could not see every feature without a copy. Those that the table has no room
/// for are otherwise only in the handout's program, and a quiz never has that.
fn hides_features(experiment: &Experiment) -> bool {
    let example = &experiment.example;
    let scored_ks = example.evaluate.as_ref().map_or(0, |plan| plan.ks.len());
    let has_program = !example.points.is_empty() || scored_ks > experiment.withheld_ks().len();

    let fits_table = experiment.dataset.features.len() <= TABLE_FEATURES;
    !fits_table && (!has_program || experiment.has_quiz())
}

impl DataFiles {
    pub fn new(experiment: &Experiment) -> Self {
        let dataset = &experiment.dataset;
        let is_wide = dataset.features.len() > INLINE_FEATURES;
        let mut copies = Self::default();

        if dataset.rows() > TABLE_ROWS || is_wide || hides_features(experiment) {
            copies.add_dataset(experiment);
        }

        for trial in experiment.trials() {
            let split = trial.evaluate.as_ref().map(|evaluate| &evaluate.split);
            if let Some(Split::TestFile(joined)) = split {
                let copy = copies.plain_copy(joined, dataset.rows()..joined.rows());
                let name = copies.add_rows(copy, "test");
                copies.tests.insert(trial.id, name);
            }

            let points = &trial.points;
            if points.len() > INLINE_POINTS || (is_wide && !points.is_empty()) {
                let name = copies.add_points(dataset, points);
                copies.points.insert(trial.id, name);
            }
        }
        copies
    }

    fn add_dataset(&mut self, experiment: &Experiment) {
        let dataset = &experiment.dataset;

        // Students name their neighbours, and a spreadsheet's own numbers count the header too.
        let has_questions = experiment.tasks.iter().any(|task| task.point_count() > 0);
        self.names_rows = has_questions || dataset.has_names() || dataset.origin.dropped_rows > 0;

        // scikit-learn gives a tied vote to the class that sorts first in the file it reads.
        if !dataset.names_sort_as_labels() {
            let classes = dataset.classes.iter().cloned();
            self.class_names = classes.map(|class| [class.label, class.name]).collect();
        }

        let copy = RowsCopy {
            row_heading: self.names_rows.then(|| row_heading(dataset)),
            split_columns: dataset.columns_that_only_split(),
            ..self.plain_copy(dataset, 0..dataset.rows())
        };
        self.leading_columns = usize::from(self.names_rows) + copy.split_columns.len();
        self.dataset = Some(self.add_rows(copy, "data"));
    }

    /// Just the features and the response.
    fn plain_copy<'a>(&self, dataset: &'a Dataset, rows: Range<usize>) -> RowsCopy<'a> {
        RowsCopy {
            dataset,
            rows,
            row_heading: None,
            split_columns: Vec::new(),
            holds_labels: !self.class_names.is_empty(),
        }
    }

    fn add_rows(&mut self, copy: RowsCopy, fallback: &str) -> String {
        let dataset = copy.dataset;
        let has_defused_cells = copy.has_defused_cells();
        self.has_defused_cells |= has_defused_cells;

        let clean_text = dataset
            .origin
            .clean_text
            .as_ref()
            .filter(|_| !has_defused_cells);
        let text = match (clean_text, &copy.row_heading) {
            (Some(text), None) => text.clone(),
            (Some(text), Some(heading)) => Arc::new(number_lines(text, heading)),
            (None, _) => Arc::new(copy.write()),
        };
        let stem = plain_stem(dataset).unwrap_or(fallback).to_lowercase();
        self.add(&stem, text)
    }

    fn add_points(&mut self, dataset: &Dataset, points: &[Point]) -> String {
        let words =
            |point| (0..dataset.features.len()).filter_map(move |at| Point::word(point, at));
        self.has_defused_cells |= points.iter().flat_map(words).any(needs_defusing);

        let text = lines([dataset.feature_names()]) + &lines(points.iter().map(Point::texts));
        self.add("points", Arc::new(with_byte_order_mark(text)))
    }

    /// Returns the file's name. The same text is kept only once.
    fn add(&mut self, stem: &str, text: Arc<String>) -> String {
        if let Some((name, _)) = self.files.iter().find(|(_, known)| *known == text) {
            return name.clone();
        }

        let is_taken = |name: &str| self.files.iter().any(|(taken, _)| taken == name);
        let name = free_name(stem, |name| is_taken(&format!("{name}.csv"))) + ".csv";
        self.files.push((name.clone(), text));
        name
    }
}

/// Some rows of a dataset, as a copy shows them.
struct RowsCopy<'a> {
    dataset: &'a Dataset,
    rows: Range<usize>,
    /// Of the column of the rows' names or numbers, if there is to be one.
    row_heading: Option<String>,
    /// Without these, students could not tell which rows to test.
    split_columns: Vec<&'a SplitColumn>,
    holds_labels: bool,
}

impl RowsCopy<'_> {
    fn write(&self) -> String {
        let chunk_rows = CHUNK_CELLS.div_ceil(self.dataset.features.len());
        let write_chunk = |start: usize| {
            let rows = (start..self.rows.end).take(chunk_rows);
            lines(rows.map(|row| self.cells(row)))
        };

        let starts = self.rows.clone().into_par_iter().step_by(chunk_rows);
        let chunks: Vec<String> = starts.map(write_chunk).collect();
        with_byte_order_mark(lines([self.header()]) + &chunks.concat())
    }

    fn header(&self) -> Vec<&str> {
        let mut header = Vec::from_iter(self.row_heading.as_deref());
        header.extend(self.split_columns.iter().map(|column| column.name.as_str()));
        header.extend(self.dataset.feature_names());
        header.push(&self.dataset.label);
        header
    }

    fn cells(&self, row: usize) -> impl Iterator<Item = String> {
        let dataset = self.dataset;
        let name = self.row_heading.as_ref().map(|_| dataset.row_name(row));
        let splits = self.split_columns.iter();
        let splits = splits.map(move |column| column.cell(row).to_owned());
        let values = dataset.features.iter().zip(dataset.samples.row(row));
        let values = values.map(|(feature, &value)| feature.show(value));
        let response = match self.holds_labels {
            true => self.class(dataset.samples.classes[row]).to_owned(),
            false => dataset.response_text(row),
        };

        name.into_iter()
            .chain(splits)
            .chain(values)
            .chain([response])
    }

    fn class(&self, class: Class) -> &str {
        let class = &self.dataset.classes[class as usize];
        match self.holds_labels {
            true => &class.label,
            false => &class.name,
        }
    }

    fn has_defused_cells(&self) -> bool {
        let features = self.dataset.features.iter();
        let words = features.flat_map(|feature| feature.vocabulary.iter().flatten());
        let classes = (0..self.dataset.classes.len()).map(|class| self.class(class as Class));
        let splits = self.split_columns.iter().flat_map(|column| &column.values);

        let texts = words.chain(splits).map(String::as_str).chain(classes);
        texts.chain(self.header()).any(needs_defusing)
    }
}

/// A heading that knnlab itself reads as an id's, and that no other column has.
fn row_heading(dataset: &Dataset) -> String {
    let mut taken = dataset.feature_names();
    taken.push(&dataset.label);
    taken.extend(dataset.split_columns.iter().map(|column| &column.name[..]));

    let heading = if dataset.has_names() { "id" } else { "Row" };
    free_name(heading, |name| names::position(&taken, name).is_some())
}

/// `name` itself, or else the first of `name-2`, `name-3`, … that is not taken.
fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name}-{number}"));
    let mut names = std::iter::once(name.to_owned()).chain(numbered);
    let free = names.find(|name| !is_taken(name));
    free.expect("the names have no end")
}

/// Numbers the rows of a file that is already plain CSV, which is far quicker than writing its values anew.
fn number_lines(text: &str, heading: &str) -> String {
    let mut lines = text.split_inclusive('\n');
    let mut numbered = format!("{heading},{}", lines.next().unwrap_or_default());
    for (number, line) in (1..).zip(lines) {
        write!(numbered, "{number},{line}").expect("memory takes any write");
    }
    numbered
}

/// The data file's name without its endings, if that is safe on any disk and in any program.
fn plain_stem(dataset: &Dataset) -> Option<&str> {
    let stem = dataset.origin.file.as_deref()?.split('.').next()?;
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    let is_safe = stem.chars().all(is_plain) && !names::is_windows_device(stem);
    (STEM_LENGTHS.contains(&stem.len()) && is_safe).then_some(stem)
}
