//! How an evaluation splits the rows. It holds no score, so students may see it.

use schemars::JsonSchema;
use serde::Serialize;

use crate::dataset::Dataset;
use crate::experiment::{Evaluate, Split};

/// Which rows are tested against which.
#[derive(Serialize, JsonSchema)]
pub struct Plan {
    /// `leave_one_out`, `folds`, `holdout` or `test_file`.
    method: &'static str,
    /// How many folds.
    folds: Option<usize>,
    /// The seed of the shuffle.
    seed: Option<u32>,
    /// The call that makes the same split in scikit-learn, if the split is not obvious.
    call: Option<String>,
    /// Whether the rows take turns at being tested.
    pub has_rounds: bool,
    /// The test file's name.
    file: Option<String>,
    /// Rows of the test file left out for a gap.
    dropped_rows: usize,
    /// How many rows are tested.
    pub tested: usize,
    /// The fewest rows that any of them is trained on.
    pub training: usize,
    /// The K values, ascending.
    ks: Vec<usize>,
    /// Whether there is more than one.
    is_sweep: bool,
}

impl Plan {
    pub fn new(dataset: &Dataset, evaluate: &Evaluate) -> Self {
        let tested = evaluate.tested_rows(dataset);
        let training = evaluate.training_rows(dataset);
        let plan = Self {
            method: "leave_one_out",
            folds: None,
            seed: None,
            call: None,
            has_rounds: true,
            file: None,
            dropped_rows: 0,
            tested,
            training,
            ks: evaluate.ks.clone(),
            is_sweep: evaluate.ks.len() > 1,
        };

        match &evaluate.split {
            Split::LeaveOneOut => plan,
            Split::Folds { folds, seed } => Self {
                method: "folds",
                folds: Some(*folds),
                seed: *seed,
                call: Some(folds_call(*folds, *seed)),
                ..plan
            },
            Split::Holdout { seed } => Self {
                method: "holdout",
                seed: Some(*seed),
                call: Some(format!(
                    "train_test_split(test_size={tested}, random_state={seed})"
                )),
                has_rounds: false,
                ..plan
            },
            Split::TestFile(joined) => Self {
                method: "test_file",
                file: joined.origin.file.clone(),
                dropped_rows: joined.origin.dropped_rows,
                has_rounds: false,
                ..plan
            },
        }
    }
}

fn folds_call(folds: usize, seed: Option<u32>) -> String {
    match seed {
        Some(seed) => format!("StratifiedKFold({folds}, shuffle=True, random_state={seed})"),
        None => format!("StratifiedKFold({folds})"),
    }
}
