//! An evaluation class by class: where the best K goes wrong.

use std::cmp::Reverse;

use foldhash::HashMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::Partial;
use super::dataset::{LISTED_CLASSES, Row};
use super::digits::percent;
use crate::dataset::Dataset;
use crate::knn::{Class, Prediction};

/// A confusion matrix of more classes than this fits no page.
const MATRIX_CLASSES: usize = 12;
/// The letters that the headings of a matrix have room for. Up to three names can wrap instead.
const MATRIX_LETTERS: usize = 45;
const WRAPPED_NAMES: usize = 3;
const LISTED_CONFUSIONS: usize = 10;
/// A test set of up to this many rows is listed whole.
const SMALL_TEST_SET: usize = 30;
const LISTED_MISTAKES: usize = 20;

#[derive(Serialize, JsonSchema)]
pub struct Classes {
    /// The commonest class among the tested rows.
    commonest: String,
    /// The accuracy of always answering with it, in per cent.
    baseline: String,
    /// How each class fares at the best K.
    classes: Partial<ClassScore>,
    /// Whether there are few enough classes for a confusion matrix.
    has_matrix: bool,
    /// Whether their names are too long to head its columns.
    has_long_names: bool,
    /// The commonest mistakes at the best K.
    confusions: Partial<Confusion>,
    /// Whether the first of them is the `only` one, the `commonest`, or in a `shared` first place.
    first_confusion_is: Option<&'static str>,
    /// Whether `rows` holds every tested row, rather than the wrong ones.
    lists_all: bool,
    /// What `rows` holds: `all`, `all_right`, `mistakes`, `first_mistakes` or `no_mistake`.
    rows_are: &'static str,
    /// The tested rows at the best K.
    rows: Partial<Tested>,
}

/// One class at the best K.
#[derive(Serialize, JsonSchema)]
struct ClassScore {
    /// Its name.
    name: String,
    /// How many tested rows are of this class.
    rows: usize,
    /// How many of them were predicted as each class: a line of the confusion matrix.
    predicted_as: Vec<usize>,
    /// Precision in per cent, unless the class is never predicted.
    precision: Option<String>,
    /// Recall in per cent, unless no tested row is of this class.
    recall: Option<String>,
    /// F1 in per cent, unless both are missing.
    f1: Option<String>,
}

/// One kind of mistake.
#[derive(Serialize, JsonSchema)]
struct Confusion {
    /// The true class.
    class: String,
    /// The class that was predicted.
    prediction: String,
    /// How often.
    rows: usize,
}

/// A tested row.
#[derive(Serialize, JsonSchema)]
struct Tested {
    #[serde(flatten)]
    row: Row,
    /// The class that was predicted.
    prediction: String,
    /// Whether that is its class.
    correct: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Cell {
    truth: Class,
    prediction: Class,
}

/// The confusion matrix, with its sums for each class.
struct Matrix<'a> {
    dataset: &'a Dataset,
    cells: HashMap<Cell, usize>,
    actual: Vec<usize>,
    predicted: Vec<usize>,
}

impl Classes {
    pub fn new(dataset: &Dataset, predictions: &[Prediction]) -> Self {
        let matrix = Matrix::new(dataset, predictions);
        let classes = dataset.listed_classes();
        let has_matrix = classes.len() <= MATRIX_CLASSES;
        let columns = if has_matrix { &classes[..] } else { &[] };
        let names = columns.iter().map(|&class| dataset.class_name(class));
        let letters: usize = names.map(|name| name.chars().count()).sum();

        let commonest = matrix.commonest();
        let scores = classes.iter().map(|&class| matrix.score(class, columns));
        let confusions = matrix.confusions();

        let lists_all = predictions.len() <= SMALL_TEST_SET;
        let rows = tested_rows(dataset, predictions, lists_all);
        let rows_are = match (lists_all, confusions.shown.is_empty()) {
            (true, true) => "all_right",
            (true, false) => "all",
            (false, true) => "no_mistake",
            (false, false) if rows.more > 0 => "first_mistakes",
            (false, false) => "mistakes",
        };

        Self {
            commonest: dataset.class_name(commonest).into(),
            baseline: percent(matrix.actual[commonest as usize], predictions.len()),
            classes: Partial::of(scores, LISTED_CLASSES),
            has_matrix,
            has_long_names: columns.len() > WRAPPED_NAMES && letters > MATRIX_LETTERS,
            first_confusion_is: match &confusions.shown[..] {
                [] => None,
                [_] => Some("only"),
                [first, second, ..] if first.rows > second.rows => Some("commonest"),
                _ => Some("shared"),
            },
            confusions,
            lists_all,
            rows_are,
            rows,
        }
    }
}

fn truth(dataset: &Dataset, tested: &Prediction) -> Class {
    dataset.samples.classes[tested.row as usize]
}

fn tested_rows(dataset: &Dataset, predictions: &[Prediction], lists_all: bool) -> Partial<Tested> {
    let listed: Vec<&Prediction> = predictions
        .iter()
        .filter(|tested| lists_all || truth(dataset, tested) != tested.class)
        .collect();
    let most = if lists_all {
        SMALL_TEST_SET
    } else {
        LISTED_MISTAKES
    };

    let rows = listed.into_iter().map(|tested| Tested {
        row: Row::new(dataset, tested.row as usize),
        prediction: dataset.class_name(tested.class).into(),
        correct: truth(dataset, tested) == tested.class,
    });
    Partial::of(rows, most)
}

impl<'a> Matrix<'a> {
    fn new(dataset: &'a Dataset, predictions: &[Prediction]) -> Self {
        let mut matrix = Self {
            dataset,
            cells: HashMap::default(),
            actual: vec![0; dataset.classes.len()],
            predicted: vec![0; dataset.classes.len()],
        };

        for tested in predictions {
            let cell = Cell {
                truth: truth(dataset, tested),
                prediction: tested.class,
            };
            *matrix.cells.entry(cell).or_default() += 1;
            matrix.actual[cell.truth as usize] += 1;
            matrix.predicted[cell.prediction as usize] += 1;
        }
        matrix
    }

    fn rows(&self, truth: Class, prediction: Class) -> usize {
        let cell = Cell { truth, prediction };
        self.cells.get(&cell).copied().unwrap_or(0)
    }

    /// The first among equals.
    fn commonest(&self) -> Class {
        let classes = 0..self.actual.len();
        let commonest = classes.min_by_key(|&class| Reverse(self.actual[class]));
        commonest.expect("there is a class") as Class
    }

    fn score(&self, class: Class, columns: &[Class]) -> ClassScore {
        let right = self.rows(class, class);
        let actual = self.actual[class as usize];
        let predicted = self.predicted[class as usize];

        ClassScore {
            name: self.dataset.class_name(class).into(),
            rows: actual,
            predicted_as: columns.iter().map(|&to| self.rows(class, to)).collect(),
            precision: share(right, predicted),
            recall: share(right, actual),
            f1: share(2 * right, actual + predicted),
        }
    }

    fn confusions(&self) -> Partial<Confusion> {
        let cells = self.cells.iter();
        let mut mistakes: Vec<_> = cells
            .filter(|(cell, _)| cell.truth != cell.prediction)
            .collect();
        mistakes.sort_by_key(|&(cell, rows)| (Reverse(rows), cell));

        let confusions = mistakes.into_iter().map(|(cell, &rows)| Confusion {
            class: self.dataset.class_name(cell.truth).into(),
            prediction: self.dataset.class_name(cell.prediction).into(),
            rows,
        });
        Partial::of(confusions, LISTED_CONFUSIONS)
    }
}

fn share(part: usize, whole: usize) -> Option<String> {
    (whole > 0).then(|| percent(part, whole))
}
