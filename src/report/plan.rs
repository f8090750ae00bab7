//! How an evaluation splits the rows. It holds no score, so students may see it.

use schemars::JsonSchema;
use serde::Serialize;

use super::dataset::TABLE_ROWS;
use crate::dataset::Dataset;
use crate::experiment::{EvaluationPlan, Split, Tuning};
use crate::knn::{Partition, ScoreName};

/// Which rows are tested against which, and by what score.
#[derive(Default, Serialize, JsonSchema)]
pub struct Plan {
    /// `leave_one_out`, `folds`, `holdout`, `test_rows` or `test_file`.
    method: &'static str,
    /// How many folds.
    folds: Option<usize>,
    /// The seed of the shuffle.
    seed: Option<u32>,
    /// Whether a holdout keeps the classes in proportion.
    stratify: bool,
    /// The call that makes the same split in scikit-learn, if the split is not obvious.
    call: Option<String>,
    /// Whether the rows take turns at being tested.
    pub has_rounds: bool,
    /// The column that marks the test rows.
    column: Option<String>,
    /// The values that they have in it.
    values: Vec<String>,
    /// The test file's name.
    file: Option<String>,
    /// Rows of the test file left out for a gap.
    dropped_rows: usize,
    /// Of a small dataset, the names of the held-out rows, or of each fold's.
    tested_sets: Vec<Vec<String>>,
    /// How many rows are tested.
    pub tested: usize,
    /// The fewest rows that any of them is trained on.
    pub training: usize,
    /// The folds within the training rows that choose K, if there are any.
    pub tune: Option<Tune>,
    /// The K values, ascending.
    ks: Vec<usize>,
    /// Whether there is more than one.
    is_sweep: bool,
    /// The score that chooses K.
    score: ScoreName,
    /// Whether its values are in per cent.
    in_percent: bool,
    /// The class that it is about, unless it is about them all.
    positive: Option<String>,
    /// Whether it is the mean of the classes' precision, recall or F1.
    is_macro: bool,
}

/// The folds that choose K.
#[derive(Serialize, JsonSchema)]
pub struct Tune {
    /// How many.
    folds: usize,
    /// The seed of their shuffle.
    seed: Option<u32>,
    /// The call that makes them in scikit-learn.
    call: String,
    /// Of a small dataset, the names of each fold's rows.
    tested_sets: Vec<Vec<String>>,
}

impl Plan {
    pub fn new(dataset: &Dataset, evaluate: &EvaluationPlan) -> Self {
        let tested = evaluate.tested_rows(dataset);
        let scoring = evaluate.scoring;
        let tuning = evaluate.tuning.as_ref();
        let plan = Self {
            has_rounds: !matches!(*evaluate.partition, Partition::Holdout(_)),
            tested,
            training: evaluate.training_rows(dataset),
            tune: tuning.map(|tuning| Tune::new(dataset, tuning)),
            ks: evaluate.ks.clone(),
            is_sweep: evaluate.ks.len() > 1,
            score: scoring.name,
            in_percent: !scoring.name.is_for_regression(),
            positive: scoring
                .class()
                .map(|class| dataset.class_name(class).into()),
            is_macro: scoring.name.is_per_class() && scoring.positive.is_none(),
            ..Self::default()
        };

        match &evaluate.split {
            Split::LeaveOneOut => Self {
                method: "leave_one_out",
                ..plan
            },
            &Split::Folds { folds, seed } => Self {
                method: "folds",
                folds: Some(folds),
                seed,
                call: Some(folds_call(dataset, folds, seed)),
                tested_sets: tested_sets(dataset, &evaluate.partition),
                ..plan
            },
            &Split::Holdout { seed, stratify } => Self {
                method: "holdout",
                seed: Some(seed),
                stratify,
                call: Some(holdout_call(tested, seed, stratify)),
                tested_sets: tested_sets(dataset, &evaluate.partition),
                ..plan
            },
            Split::TestRows { column, values } => Self {
                method: "test_rows",
                column: Some(column.clone()),
                values: values.clone(),
                tested_sets: tested_sets(dataset, &evaluate.partition),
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

impl Tune {
    fn new(dataset: &Dataset, tuning: &Tuning) -> Self {
        Self {
            folds: tuning.folds,
            seed: tuning.seed,
            call: folds_call(dataset, tuning.folds, tuning.seed),
            tested_sets: tested_sets(dataset, &tuning.partition),
        }
    }
}

/// None for a dataset too large for the page, which takes a program anyway.
fn tested_sets(dataset: &Dataset, partition: &Partition) -> Vec<Vec<String>> {
    if dataset.rows() > TABLE_ROWS {
        return Vec::new();
    }

    let name = |row: u32| dataset.row_name(row as usize);
    let sets = partition.tested_sets().into_iter();
    sets.map(|rows| rows.into_iter().map(name).collect())
        .collect()
}

fn holdout_call(tested: usize, seed: u32, stratify: bool) -> String {
    let strata = if stratify { ", stratify=y" } else { "" };
    format!("train_test_split(test_size={tested}, random_state={seed}{strata})")
}

fn folds_call(dataset: &Dataset, folds: usize, seed: Option<u32>) -> String {
    let splitter = if dataset.is_regression() {
        "KFold"
    } else {
        "StratifiedKFold"
    };
    match seed {
        Some(seed) => format!("{splitter}({folds}, shuffle=True, random_state={seed})"),
        None => format!("{splitter}({folds})"),
    }
}
