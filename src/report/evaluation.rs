//! Scores on held-out rows, and where the best K goes wrong.

use foldhash::HashMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::Partial;
use super::dataset::{LISTED_CLASSES, Row};
use super::digits::percent;
use super::plot::{Plot, Plots};
use crate::dataset::Dataset;
use crate::experiment::{Evaluate, Split};
use crate::knn::{self, Class};

const LISTED_SCORES: usize = 30;
/// A confusion matrix of more classes than this fits no page.
const MATRIX_CLASSES: usize = 12;
/// A test set of up to this many rows is listed whole.
const SMALL_TEST_SET: usize = 30;
const LISTED_MISTAKES: usize = 20;

/// Which rows are tested against which.
#[derive(Serialize, JsonSchema)]
pub struct Plan {
    /// `leave_one_out`, `folds`, `holdout` or `test_file`.
    method: &'static str,
    /// How many folds.
    folds: Option<usize>,
    /// The seed of the shuffle.
    seed: Option<u32>,
    /// The test file's name.
    file: Option<String>,
    /// Rows of the test file left out for a gap.
    dropped_rows: usize,
    /// How many rows are tested.
    tested: usize,
    /// The fewest rows that any of them is trained on.
    training: usize,
    /// The K values, ascending.
    ks: Vec<usize>,
}

impl Plan {
    pub fn new(dataset: &Dataset, evaluate: &Evaluate) -> Self {
        let tested = evaluate.tested_rows(dataset);
        let training = evaluate.training_rows(dataset);
        let plan = Self {
            method: "leave_one_out",
            folds: None,
            seed: None,
            file: None,
            dropped_rows: 0,
            tested,
            training,
            ks: evaluate.ks.clone(),
        };
        match &evaluate.split {
            Split::LeaveOneOut => plan,
            Split::Folds { folds, seed } => Self {
                method: "folds",
                folds: Some(*folds),
                seed: *seed,
                ..plan
            },
            Split::Holdout { seed } => Self {
                method: "holdout",
                seed: Some(*seed),
                ..plan
            },
            Split::TestFile(joined) => Self {
                method: "test_file",
                file: joined.origin.file.clone(),
                dropped_rows: joined.origin.dropped_rows,
                ..plan
            },
        }
    }
}

/// A trial's `evaluation`.
#[derive(Serialize, JsonSchema)]
pub struct Evaluation {
    /// How the rows were split.
    plan: Plan,
    /// The score of each K. Of a long sweep, evenly spaced ones and the best.
    scores: Partial<Score>,
    /// The score of the smallest K that does best.
    best: Score,
    /// The larger K values that do just as well.
    equally_good: Partial<usize>,
    /// How many rows the training accuracy is measured on, if that is only a sample.
    training_sample: Option<usize>,
    /// How many training rows repeat another's features, if they are over 2% of them.
    repeated_rows: Option<usize>,
    /// Whether scikit-learn's rule for tied votes scores differently at any K.
    rule_matters: bool,
    /// The commonest class among the tested rows.
    commonest: String,
    /// The accuracy of always answering with it, in per cent.
    baseline: String,
    /// How each class fares at the best K.
    classes: Partial<ClassScore>,
    /// Whether there are few enough classes for a confusion matrix.
    has_matrix: bool,
    /// The commonest mistakes at the best K.
    confusions: Partial<Confusion>,
    /// Whether `rows` holds every tested row, rather than the wrong ones.
    lists_all: bool,
    /// The tested rows at the best K.
    rows: Partial<Tested>,
    /// The path of the plot of accuracy against K.
    figure: String,
}

/// The score of one K.
#[derive(Serialize, JsonSchema)]
struct Score {
    /// K.
    k: usize,
    /// Rows predicted correctly.
    correct: usize,
    /// The same in per cent.
    percent: String,
    /// The accuracy on the training rows themselves, in per cent.
    training_percent: String,
    /// Predictions that another way of breaking ties could change.
    on_a_tie: usize,
    /// Rows predicted correctly under scikit-learn's rule for tied votes.
    by_lowest_label: usize,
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

impl Evaluation {
    pub fn new(
        dataset: &Dataset,
        evaluate: &Evaluate,
        outcome: &knn::Evaluation,
        name: &str,
        plots: &mut Plots,
    ) -> Self {
        let (data, ks, plan) = (
            evaluate.data(dataset),
            &evaluate.ks,
            Plan::new(dataset, evaluate),
        );
        let score = |at: usize| Score {
            k: ks[at],
            correct: outcome.scores[at].correct,
            percent: percent(outcome.scores[at].correct, plan.tested),
            training_percent: percent(outcome.training_correct[at], outcome.training_tested),
            on_a_tie: outcome.scores[at].on_a_tie,
            by_lowest_label: outcome.scores[at].correct_by_lowest_label,
        };
        let step = ks.len().div_ceil(LISTED_SCORES);
        let listed: Vec<Score> = (0..ks.len())
            .filter(|&at| at % step == 0 || at == outcome.best || at == ks.len() - 1)
            .map(score)
            .collect();
        let equally_good: Vec<usize> = (outcome.best + 1..ks.len())
            .filter(|&at| outcome.scores[at].correct == outcome.scores[outcome.best].correct)
            .map(|at| ks[at])
            .collect();

        let truth = |row: u32| data.samples.classes[row as usize];
        let mut matrix: HashMap<(Class, Class), usize> = HashMap::default();
        outcome
            .predictions
            .iter()
            .for_each(|&knn::Prediction { row, class }| {
                *matrix.entry((truth(row), class)).or_default() += 1
            });
        let (mut actual, mut predicted) =
            (vec![0; data.classes.len()], vec![0; data.classes.len()]);
        for (&(class, prediction), rows) in &matrix {
            actual[class as usize] += rows;
            predicted[prediction as usize] += rows;
        }
        let has_matrix = data.classes.len() <= MATRIX_CLASSES;
        let class_score = |class: usize| {
            let cell = |prediction: usize| {
                matrix
                    .get(&(class as Class, prediction as Class))
                    .copied()
                    .unwrap_or(0)
            };
            let share = |part: usize, whole: usize| (whole > 0).then(|| percent(part, whole));
            ClassScore {
                name: data.classes[class].name.clone(),
                rows: actual[class],
                predicted_as: (0..data.classes.len())
                    .filter(|_| has_matrix)
                    .map(cell)
                    .collect(),
                precision: share(cell(class), predicted[class]),
                recall: share(cell(class), actual[class]),
                f1: share(2 * cell(class), actual[class] + predicted[class]),
            }
        };
        let mut mistakes: Vec<_> = matrix
            .iter()
            .filter(|((class, prediction), _)| class != prediction)
            .collect();
        mistakes.sort_by_key(|&(classes, &rows)| (std::cmp::Reverse(rows), *classes));
        let confusion = |(&(class, prediction), &rows): (&(Class, Class), &usize)| Confusion {
            class: data.class_name(class).into(),
            prediction: data.class_name(prediction).into(),
            rows,
        };
        let commonest = (0..actual.len())
            .rev()
            .max_by_key(|&class| actual[class])
            .unwrap_or(0);

        let lists_all = plan.tested <= SMALL_TEST_SET;
        let rows: Vec<_> = outcome
            .predictions
            .iter()
            .filter(|tested| lists_all || truth(tested.row) != tested.class)
            .collect();
        let tested = |&knn::Prediction {
                          row,
                          class: prediction,
                      }| Tested {
            row: Row::new(data, row as usize),
            prediction: data.class_name(prediction).into(),
            correct: truth(row) == prediction,
        };
        let training_rows = if matches!(*evaluate.plan, knn::Partition::Holdout(_)) {
            plan.training
        } else {
            data.rows()
        };
        Self {
            scores: Partial {
                more: ks.len() - listed.len(),
                shown: listed,
            },
            best: score(outcome.best),
            equally_good: Partial::of(equally_good.into_iter(), 8),
            training_sample: Some(outcome.training_tested).filter(|&tested| tested < training_rows),
            repeated_rows: Some(outcome.repeated_rows).filter(|rows| 50 * rows > training_rows),
            rule_matters: outcome
                .scores
                .iter()
                .any(|score| score.correct != score.correct_by_lowest_label),
            commonest: data.classes[commonest].name.clone(),
            baseline: percent(actual[commonest], plan.tested),
            classes: Partial::of((0..data.classes.len()).map(class_score), LISTED_CLASSES),
            has_matrix,
            confusions: Partial::of(mistakes.into_iter().map(confusion), 10),
            lists_all,
            rows: Partial::of(
                rows.into_iter().map(tested),
                if lists_all {
                    SMALL_TEST_SET
                } else {
                    LISTED_MISTAKES
                },
            ),
            figure: plots.add(
                &format!("{name}-accuracy"),
                Plot::accuracy(ks, outcome, plan.tested),
            ),
            plan,
        }
    }
}
