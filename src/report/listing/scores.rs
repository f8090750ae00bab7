//! How the program splits the rows, and the scores that it prints.

use schemars::JsonSchema;
use serde::Serialize;

use super::display::Display;
use super::measures::{Measures, Tested};
use super::scorer::Scorer;
use super::{Basis, PRINTED_PREDICTIONS, literal, numbers};
use crate::experiment::{Evaluate, Program, Split};
use crate::knn::{Partition, Prediction};
use crate::report::plan::Plan;
use crate::solve::SolvedTrial;

/// The evaluation of one run.
#[derive(Serialize, JsonSchema)]
pub struct PrintedScores {
    /// Which rows are tested against which.
    pub plan: Plan,
    /// The test rows' places in `X`, where the program has them written out.
    test_rows: Option<String>,
    /// The copy of its test file.
    test_file: Option<String>,
    /// What K is chosen by.
    pub scorer: Scorer,
    /// Each K's score, if the program prints that.
    pub sweep: Vec<PrintedScore>,
    /// The best K, or the only one.
    k: usize,
    /// Each tested row at that K, if they are few.
    pub rows: Vec<Tested>,
    /// How good those predictions are.
    pub measures: Measures,
    /// What it imports from scikit-learn to split the rows and to go through the folds.
    #[serde(skip)]
    pub splitters: Vec<&'static str>,
}

/// One K of a sweep.
#[derive(Serialize, JsonSchema)]
pub struct PrintedScore {
    /// The K.
    k: usize,
    /// Its score.
    value: String,
}

impl PrintedScores {
    pub fn new(basis: Basis, solved: SolvedTrial, display: &Display) -> Option<Self> {
        let (evaluate, evaluation) = solved.evaluation()?;
        let data = evaluate.data(basis.dataset);
        let predictions = &evaluation.predictions;
        let rows = match predictions.len() <= PRINTED_PREDICTIONS {
            true => in_printed_order(basis.library, evaluate, predictions),
            false => Vec::new(),
        };

        let sweep = evaluate.ks.iter().zip(numbers::sweep(basis, solved));
        let sweep = sweep.map(|(&k, score)| PrintedScore {
            k,
            value: score.show(display.score_decimals),
        });
        let test_rows = written_test_rows(basis.library, evaluate);
        Some(Self {
            plan: Plan::new(basis.dataset, evaluate),
            splitters: splitters(basis, evaluate, test_rows.is_some()),
            test_rows,
            test_file: basis.files.tests.get(&solved.trial.id).cloned(),
            scorer: Scorer::new(basis, evaluate.scoring),
            sweep: sweep.collect(),
            k: evaluate.ks[evaluation.best],
            rows: rows.iter().map(|&row| Tested::new(data, row)).collect(),
            measures: Measures::new(data, predictions),
        })
    }

    pub fn has_folds(&self) -> bool {
        self.plan.has_rounds || self.plan.tune.is_some()
    }
}

/// A few shuffled rows spare the NumPy program scikit-learn, unless folds need their order too.
fn written_test_rows(library: Program, evaluate: &Evaluate) -> Option<String> {
    let Partition::Holdout(tested) = &*evaluate.plan else {
        return None;
    };
    let is_written = match evaluate.split {
        Split::TestRows { .. } => true,
        Split::Holdout { .. } => {
            library == Program::Numpy
                && evaluate.tuning.is_none()
                && tested.len() <= PRINTED_PREDICTIONS
        }
        _ => false,
    };
    is_written.then(|| literal::places(&evaluate.plan.tested_sets()[0]))
}

fn splitters(basis: Basis, evaluate: &Evaluate, has_written_rows: bool) -> Vec<&'static str> {
    let folds = match basis.dataset.is_regression() {
        true => "KFold",
        false => "StratifiedKFold",
    };
    let is_library = basis.library == Program::ScikitLearn;

    let mut names = match evaluate.split {
        Split::LeaveOneOut if is_library => vec!["LeaveOneOut", "cross_val_predict"],
        Split::Folds { .. } if is_library => vec![folds, "cross_val_predict"],
        Split::Folds { .. } => vec![folds],
        Split::Holdout { .. } if !has_written_rows => vec!["train_test_split"],
        _ => Vec::new(),
    };
    if evaluate.tuning.is_some() {
        names.push(folds);
        names.extend(is_library.then_some("cross_val_score"));
    }
    names
}

/// `predictions` are in row order, which scikit-learn's shuffle does not keep.
fn in_printed_order(
    library: Program,
    evaluate: &Evaluate,
    predictions: &[Prediction],
) -> Vec<Prediction> {
    let mut ordered = predictions.to_vec();
    if let (Program::ScikitLearn, Split::Holdout { .. }, Partition::Holdout(rows)) =
        (library, &evaluate.split, &*evaluate.plan)
    {
        ordered.sort_by_key(|tested| rows.iter().position(|&row| row == tested.row));
    }
    ordered
}
