//! How the program splits the rows, and the scores that it prints.

use schemars::JsonSchema;
use serde::Serialize;

use super::measures::{Measures, Tested};
use super::{Basis, PRINTED_PREDICTIONS, literal};
use crate::experiment::{Evaluate, Program, Split};
use crate::knn::{Partition, Prediction};
use crate::report::plan::Plan;
use crate::solve::SolvedTrial;

/// The evaluation of one run.
#[derive(Serialize, JsonSchema)]
pub struct PrintedScores {
    /// Which rows are tested against which.
    pub plan: Plan,
    /// What it takes from scikit-learn to split them.
    pub splitter: Option<&'static str>,
    /// The test rows' places in `X`, where the program lists them.
    test_rows: Option<String>,
    /// The copy of its test file.
    test_file: Option<String>,
    /// Each K's score, if there are several.
    pub sweep: Vec<PrintedScore>,
    /// The best K, or the only one.
    k: usize,
    /// Each tested row at that K, if they are few.
    pub rows: Vec<Tested>,
    /// How good those predictions are.
    pub measures: Measures,
}

/// One K of a sweep.
#[derive(Serialize, JsonSchema)]
pub struct PrintedScore {
    /// The K.
    k: usize,
    /// The rows predicted correctly.
    correct: usize,
}

impl PrintedScores {
    pub fn new(basis: Basis, solved: SolvedTrial) -> Option<Self> {
        let evaluate = solved.trial.evaluate.as_ref()?;
        let evaluation = solved.result.evaluation.as_ref()?;
        let data = evaluate.data(basis.dataset);
        let predictions = &evaluation.predictions;

        let is_few = predictions.len() <= PRINTED_PREDICTIONS;
        let lists_rows = basis.library == Program::Numpy
            && is_few
            && matches!(evaluate.split, Split::Holdout { .. });
        let rows = match is_few {
            true => in_printed_order(basis.library, evaluate, predictions),
            false => Vec::new(),
        };

        let sweep = evaluate.ks.iter().zip(&evaluation.scores);
        let sweep = sweep.map(|(&k, score)| PrintedScore {
            k,
            correct: score.correct,
        });
        Some(Self {
            plan: Plan::new(basis.dataset, evaluate),
            splitter: splitter(basis.library, &evaluate.split).filter(|_| !lists_rows),
            test_rows: lists_rows.then(|| literal::list(rows.iter().map(|tested| tested.row))),
            test_file: basis.files.tests.get(&solved.trial.id).cloned(),
            sweep: sweep.filter(|_| evaluate.ks.len() > 1).collect(),
            k: evaluate.ks[evaluation.best],
            rows: rows.iter().map(|&row| Tested::new(data, row)).collect(),
            measures: Measures::new(data, predictions),
        })
    }
}

fn splitter(library: Program, split: &Split) -> Option<&'static str> {
    match split {
        Split::LeaveOneOut => (library == Program::ScikitLearn).then_some("LeaveOneOut"),
        Split::Folds { .. } => Some("StratifiedKFold"),
        Split::Holdout { .. } => Some("train_test_split"),
        Split::TestFile(_) | Split::TestRows { .. } => None,
    }
}

/// `predictions` are in row order, which scikit-learn's shuffle does not keep.
fn in_printed_order(
    library: Program,
    evaluate: &Evaluate,
    predictions: &[Prediction],
) -> Vec<Prediction> {
    let mut ordered = predictions.to_vec();
    if let (Program::ScikitLearn, Partition::Holdout(rows)) = (library, &*evaluate.plan) {
        ordered.sort_by_key(|tested| rows.iter().position(|&row| row == tested.row));
    }
    ordered
}
