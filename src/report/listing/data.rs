//! The labelled rows, as the program gets them.

use foldhash::HashSet;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Inputs, literal};
use crate::dataset::{ClassName, Dataset};
use crate::experiment::{Experiment, Split};
use crate::knn::VoteTies;
use crate::report::DataFiles;
use crate::solve::SolvedTrial;

/// The program's `X` and `y`.
#[derive(Serialize, JsonSchema)]
pub struct Table {
    /// The rows' values, unless they are read from `dataset.copy`.
    rows: Option<String>,
    /// The rows' classes or targets, likewise.
    labels: Option<String>,
    /// The files that the program reads.
    pub files: Vec<String>,
    /// Whether their cells have a `'` in front, for the sake of spreadsheets.
    has_defused_cells: bool,
    /// Each text feature, with the words that the program numbers.
    words: Vec<TextColumn>,
    /// The classes in the order of their labels, if `y` holds places in this list rather than names.
    classes: Option<String>,
    /// The same as the files have them, where those hold labels rather than names.
    filed_classes: Option<String>,
}

/// A text feature.
#[derive(Serialize, JsonSchema)]
struct TextColumn {
    /// Its place, from 0.
    column: usize,
    /// Its values in the rows, the test rows and the points.
    words: String,
}

impl Table {
    pub fn new(inputs: Inputs) -> Self {
        let Inputs { dataset, files, .. } = inputs;
        let classes = classes_by_label(dataset).into_iter();
        let label = |row: usize| match dataset.is_regression() {
            true => dataset.response_text(row),
            false => literal::label(inputs, dataset.samples.classes[row]),
        };
        let row = |row| {
            let point = dataset.point(dataset.samples.row(row).to_vec());
            literal::row(dataset, &point.texts())
        };
        let is_inline = files.dataset.is_none();
        let names = classes.clone().map(|class| literal::text(&class.name));
        let labels = classes.map(|class| literal::text(&class.label));

        Self {
            rows: is_inline.then(|| literal::list((0..dataset.rows()).map(row))),
            labels: is_inline.then(|| literal::list((0..dataset.rows()).map(label))),
            files: files_read(inputs),
            has_defused_cells: files.has_defused_cells,
            words: (0..dataset.features.len())
                .filter(|&column| dataset.features[column].is_text())
                .map(|column| TextColumn::new(inputs, column))
                .collect(),
            classes: inputs.numbers_classes.then(|| literal::list(names)),
            filed_classes: (!files.class_names.is_empty()).then(|| literal::list(labels)),
        }
    }
}

fn classes_by_label(dataset: &Dataset) -> Vec<&ClassName> {
    let mut classes: Vec<usize> = (0..dataset.classes.len()).collect();
    classes.sort_by_key(|&class| dataset.samples.label_order[class]);
    classes
        .iter()
        .map(|&class| &dataset.classes[class])
        .collect()
}

/// Whether `y` must hold numbers: Python would sort "10" before "9", and a name apart from its label.
pub fn numbers_classes(experiment: &Experiment, trials: &[SolvedTrial], files: &DataFiles) -> bool {
    let sorts_classes = |solved: &SolvedTrial| {
        let split = solved.trial.evaluate.as_ref().map(|plan| &plan.split);
        solved.trial.method.vote_ties == VoteTies::LowestLabel
            || matches!(split, Some(Split::Holdout { stratify: true, .. }))
    };
    let classes = classes_by_label(&experiment.dataset);
    let is_in_order = classes.is_sorted_by_key(|class| &class.name);

    !files.class_names.is_empty() || !is_in_order && trials.iter().any(sorts_classes)
}

fn files_read(inputs: Inputs) -> Vec<String> {
    let files = inputs.files;
    let mut names = Vec::from_iter(files.dataset.clone());

    for solved in inputs.trials {
        let id = &solved.trial.id;
        let points = files.points.get(id).filter(|_| solved.trial.classifies);
        let test = files
            .tests
            .get(id)
            .filter(|_| solved.trial.evaluate.is_some());
        for name in points.into_iter().chain(test) {
            if !names.contains(name) {
                names.push(name.clone());
            }
        }
    }
    names
}

impl TextColumn {
    fn new(inputs: Inputs, column: usize) -> Self {
        let mut tables: Vec<&Dataset> = vec![inputs.dataset];
        let evaluations = inputs
            .trials
            .iter()
            .flat_map(|solved| &solved.trial.evaluate);
        tables.extend(evaluations.map(|evaluate| evaluate.data(inputs.dataset)));

        let of_rows = tables.iter();
        let of_rows = of_rows.flat_map(|table| table.features[column].vocabulary.iter().flatten());
        let workings = inputs.trials.iter().flat_map(|solved| solved.workings());
        let of_points = workings.filter_map(|working| working.point.word(column));

        let mut seen = HashSet::default();
        let words = of_rows.map(String::as_str).chain(of_points);
        let words = words.filter(|&word| seen.insert(word));
        Self {
            column,
            words: literal::list(words.map(literal::text)),
        }
    }
}
