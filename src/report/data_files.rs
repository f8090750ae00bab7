//! Plain CSV copies of the data, for the program to read and for students to work from.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::dataset::WHOLE_TABLE;
use crate::dataset::{Dataset, Point};
use crate::experiment::{Experiment, Split, TrialId};
use crate::table::DecimalMark;

/// More test points than this go into a file rather than into the program.
pub const INLINE_POINTS: usize = 20;
const INLINE_FEATURES: usize = 12;

/// A cell that a spreadsheet shows as text, where it would have run it as a formula.
fn guarded(cell: &str) -> Cow<'_, str> {
    let runs = cell.starts_with(['=', '+', '-', '@', '\'', '\t', '\r', '＝', '＋', '－', '＠'])
        && !(cell.is_ascii() && DecimalMark::Point.parse(cell).is_some());
    if runs {
        format!("'{cell}").into()
    } else {
        cell.into()
    }
}

/// Rows of cells as CSV in which text stays text.
pub fn write_csv(
    rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>,
) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        // Where the list separator is a semicolon, a cell starts after each one.
        let written = row
            .into_iter()
            .try_for_each(|cell| writer.write_field(guard_all(cell.as_ref()).as_bytes()));
        written
            .and_then(|()| writer.write_record(None::<&[u8]>))
            .expect("rows are equally long, and memory takes any write");
    }
    String::from_utf8(writer.into_inner().expect("memory takes any write")).expect("cells are text")
}

fn guard_all(cell: &str) -> Cow<'_, str> {
    if cell.contains(';') {
        cell.split(';')
            .map(guarded)
            .collect::<Vec<_>>()
            .join(";")
            .into()
    } else {
        guarded(cell)
    }
}

/// The copies, and which of them each trial reads. All of them are inputs, so students get them too.
#[derive(Default)]
pub struct DataFiles {
    pub files: Vec<(String, Arc<String>)>,
    pub dataset: Option<String>,
    /// Whether that copy starts with a column of the rows' names or numbers.
    pub names_rows: bool,
    /// The names of the files of test rows and of test points, for the trials that have them.
    pub tests: BTreeMap<TrialId, String>,
    pub points: BTreeMap<TrialId, String>,
    /// Whether some cell has a `'` in front that is not part of its value.
    pub has_guards: bool,
}

impl DataFiles {
    pub fn new(experiment: &Experiment) -> Self {
        let (dataset, mut copies) = (&experiment.dataset, Self::default());
        if dataset.rows() > WHOLE_TABLE || dataset.features.len() > INLINE_FEATURES {
            // Students name their neighbours, and then cannot go by a row's place in the copy.
            copies.names_rows = dataset.has_names() || dataset.origin.dropped_rows > 0;
            copies.dataset =
                Some(copies.add_rows(dataset, 0..dataset.rows(), "data", copies.names_rows));
        }
        for trial in experiment.trials() {
            let test = match trial.evaluate.as_ref().map(|evaluate| &evaluate.split) {
                Some(Split::TestFile(joined)) => {
                    Some(copies.add_rows(joined, dataset.rows()..joined.rows(), "test", false))
                }
                _ => None,
            };
            let is_long = trial.points.len() > INLINE_POINTS
                || (!trial.points.is_empty() && dataset.features.len() > INLINE_FEATURES);
            let points = is_long.then(|| copies.add_points(dataset, &trial.points));
            copies.tests.extend(test.map(|name| (trial.id, name)));
            copies.points.extend(points.map(|name| (trial.id, name)));
        }
        copies
    }

    fn add_rows(
        &mut self,
        dataset: &Dataset,
        rows: Range<usize>,
        fallback: &str,
        names_rows: bool,
    ) -> String {
        let id = "id".to_owned();
        let header = || {
            names_rows
                .then_some(&id)
                .into_iter()
                .chain(dataset.features.iter().map(|feature| &feature.name))
                .chain([&dataset.label])
        };
        let words = dataset
            .features
            .iter()
            .flat_map(|feature| feature.vocabulary.iter().flatten());
        let guards = words
            .chain(dataset.classes.iter().map(|class| &class.name))
            .chain(header())
            .any(|word| guard_all(word) != *word);
        self.has_guards |= guards;
        let cells = |row: usize| {
            let values = dataset
                .features
                .iter()
                .zip(dataset.samples.row(row))
                .map(|(feature, &value)| feature.show(value));
            names_rows
                .then(|| dataset.row_name(row))
                .into_iter()
                .chain(values)
                .chain([dataset.class_name(dataset.samples.classes[row]).to_owned()])
        };
        let text = dataset
            .origin
            .clean_text
            .clone()
            .filter(|_| !guards)
            .unwrap_or_else(|| {
                let step = 50_000usize.div_ceil(dataset.features.len());
                let parts = rows
                    .clone()
                    .into_par_iter()
                    .step_by(step)
                    .map(|start| write_csv((start..rows.end).take(step).map(cells)));
                Arc::new(write_csv([header()]) + &parts.collect::<Vec<_>>().concat())
            });
        let stem = dataset
            .origin
            .file
            .as_deref()
            .and_then(|file| file.split('.').next());
        let is_plain = |stem: &&str| {
            (4..60).contains(&stem.len())
                && stem
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
        };
        self.add(
            &stem.filter(is_plain).unwrap_or(fallback).to_lowercase(),
            text,
        )
    }

    fn add_points(&mut self, dataset: &Dataset, points: &[Point]) -> String {
        self.has_guards |= points
            .iter()
            .flat_map(|point| &point.texts)
            .any(|text| guard_all(text) != *text);
        self.add(
            "points",
            Arc::new(
                write_csv([dataset.feature_names()])
                    + &write_csv(points.iter().map(|point| &point.texts)),
            ),
        )
    }

    fn add(&mut self, stem: &str, text: Arc<String>) -> String {
        if let Some((name, _)) = self.files.iter().find(|(_, known)| *known == text) {
            return name.clone();
        }
        let mut names = std::iter::once(format!("{stem}.csv"))
            .chain((2..).map(|number| format!("{stem}-{number}.csv")));
        let name = names
            .find(|name| self.files.iter().all(|(taken, _)| taken != name))
            .expect("the names have no end");
        self.files.push((name.clone(), text));
        name
    }
}
