//! An evaluation class by class: where the best K goes wrong.

use std::cmp::Reverse;

use foldhash::HashMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::Partial;
use super::dataset::{LISTED_CLASSES, Row};
use super::digits::percent;
use crate::dataset::Dataset;
use crate::knn::{self, Class, Prediction, ScoreName, Scoring, Share};

/// A confusion matrix of more classes than this fits no page.
const MATRIX_CLASSES: usize = 12;
/// The letters that the headings of a matrix have room for. Up to three names can wrap instead.
const MATRIX_LETTERS: usize = 45;
const WRAPPED_NAMES: usize = 3;
const LISTED_CONFUSIONS: usize = 10;
/// A test set of up to this many rows is listed whole.
pub const SMALL_TEST_SET: usize = 30;
const LISTED_MISTAKES: usize = 20;
const LISTED_MISSES: usize = 5;
/// A sum of more fractions than this is too wide for a phone's screen.
const WRITTEN_FRACTIONS: usize = 6;

#[derive(Default, Serialize, JsonSchema)]
pub struct Classes {
    /// The commonest class among the tested rows.
    commonest: String,
    /// The accuracy of always answering with it, in per cent.
    baseline: String,
    /// How each class fares at the best K.
    classes: Partial<ClassScore>,
    /// The `positive` class among them, if one is named and tested.
    positive: Option<ClassScore>,
    /// The classes of which no tested row is found.
    missed: Partial<String>,
    /// The fractions whose mean is the score, unless it is the accuracy or they are too many.
    fractions: Vec<Fraction>,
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
    /// How many of them were predicted correctly.
    found: usize,
    /// How many of them were predicted as each class: a line of the confusion matrix.
    predicted_as: Vec<usize>,
    /// Precision in per cent, unless the class is never predicted.
    precision: Option<String>,
    /// Recall in per cent, unless no tested row is of this class.
    recall: Option<String>,
    /// F1 in per cent, unless both are missing.
    f1: Option<String>,
}

/// A ratio of counts.
#[derive(Serialize, JsonSchema)]
struct Fraction {
    /// Its numerator.
    part: usize,
    /// Its denominator. Where that is 0, the fraction counts as 0.
    whole: usize,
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
    sums: knn::Confusion,
}

impl Classes {
    pub fn new(dataset: &Dataset, predictions: &[Prediction], scoring: Scoring) -> Self {
        let matrix = Matrix::new(dataset, predictions);
        let classes = dataset.listed_classes();
        let has_matrix = classes.len() <= MATRIX_CLASSES;
        let columns = if has_matrix { &classes[..] } else { &[] };
        let names = columns.iter().map(|&class| dataset.class_name(class));
        let letters: usize = names.map(|name| name.chars().count()).sum();

        let commonest = matrix.sums.commonest();
        let positive = scoring.positive.map(|class| matrix.score(class, &[]));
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
            baseline: percent(matrix.recall(commonest).whole, predictions.len()),
            classes: Partial::of(scores, LISTED_CLASSES),
            positive: positive.filter(|class| class.rows > 0),
            missed: matrix.missed(&classes),
            fractions: matrix.fractions(scoring),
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
        let mut cells = HashMap::default();
        for tested in predictions {
            let cell = Cell {
                truth: truth(dataset, tested),
                prediction: tested.class,
            };
            *cells.entry(cell).or_default() += 1;
        }

        Self {
            dataset,
            cells,
            sums: knn::Confusion::of(&dataset.samples, predictions),
        }
    }

    fn rows(&self, truth: Class, prediction: Class) -> usize {
        let cell = Cell { truth, prediction };
        self.cells.get(&cell).copied().unwrap_or(0)
    }

    fn recall(&self, class: Class) -> Share {
        self.sums.of_class(class, ScoreName::Recall)
    }

    fn score(&self, class: Class, columns: &[Class]) -> ClassScore {
        let shown = |name| {
            let Share { part, whole } = self.sums.of_class(class, name);
            (whole > 0).then(|| percent(part, whole))
        };

        ClassScore {
            name: self.dataset.class_name(class).into(),
            rows: self.recall(class).whole,
            found: self.recall(class).part,
            predicted_as: columns.iter().map(|&to| self.rows(class, to)).collect(),
            precision: shown(ScoreName::Precision),
            recall: shown(ScoreName::Recall),
            f1: shown(ScoreName::F1),
        }
    }

    fn missed(&self, classes: &[Class]) -> Partial<String> {
        let mut missed = classes.to_vec();
        missed.retain(|&class| {
            matches!(
                self.recall(class),
                Share {
                    part: 0,
                    whole: 1..
                }
            )
        });

        let names = missed.iter().map(|&class| self.dataset.class_name(class));
        Partial::of(names.map(str::to_owned), LISTED_MISSES)
    }

    fn fractions(&self, scoring: Scoring) -> Vec<Fraction> {
        let shares = self.sums.shares(scoring);
        if scoring.name == ScoreName::Accuracy || shares.len() > WRITTEN_FRACTIONS {
            return Vec::new();
        }

        let fraction = |Share { part, whole }| Fraction { part, whole };
        shares.into_iter().map(fraction).collect()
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
