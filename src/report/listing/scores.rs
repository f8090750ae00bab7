//! How the program splits the rows, and the scores that it prints.

use schemars::JsonSchema;
use serde::Serialize;

use super::display::Display;
use super::measures::Measures;
use super::scorer::Scorer;
use super::{Inputs, PRINTED_PREDICTIONS, literal, numbers, sweep};
use crate::experiment::{EvaluationPlan, Program, Split};
use crate::knn::Partition;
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
    /// How good those predictions are, unless it is a regression.
    pub measures: Option<Measures>,
    /// A regression's RMSE, MAE and R².
    errors: Option<[String; 3]>,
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

/// One tested row.
#[derive(Serialize, JsonSchema)]
pub struct Tested {
    /// Its class or target.
    truth: String,
    /// What it is given.
    guess: String,
    #[serde(skip)]
    row: u32,
}

impl PrintedScores {
    pub fn new(inputs: Inputs, solved: SolvedTrial, display: &Display) -> Option<Self> {
        let (evaluate, evaluation) = solved.evaluation()?;
        let data = evaluate.data(inputs.dataset);
        let errors = sweep::errors(inputs, solved);

        let sweep = evaluate.ks.iter().zip(sweep::scores(inputs, solved));
        let sweep = sweep.map(|(&k, score)| PrintedScore {
            k,
            value: score.show(display.decimals_of(evaluate.scoring.name)),
        });
        let test_rows = written_test_rows(inputs.library, evaluate);
        Some(Self {
            plan: Plan::new(inputs.dataset, evaluate),
            splitters: splitters(inputs, evaluate, test_rows.is_some()),
            test_rows,
            test_file: inputs.files.tests.get(&solved.trial.id).cloned(),
            scorer: Scorer::new(inputs, evaluate.scoring),
            sweep: sweep.collect(),
            k: evaluate.ks[evaluation.best],
            rows: in_printed_order(inputs.library, evaluate, tested(inputs, solved, display)),
            measures: (errors.is_none()).then(|| Measures::new(data, &evaluation.predictions)),
            errors: errors.map(|all| all.map(|(name, each)| each.show(display.decimals_of(name)))),
        })
    }

    pub fn has_folds(&self) -> bool {
        self.plan.has_rounds || self.plan.tune.is_some()
    }
}

/// The test rows as a literal. Writing out a small holdout saves the NumPy program from importing
/// scikit-learn, unless the folds that tune K need the shuffled order too.
fn written_test_rows(library: Program, evaluate: &EvaluationPlan) -> Option<String> {
    let Partition::Holdout(tested) = &*evaluate.partition else {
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
    is_written.then(|| literal::row_indices(&evaluate.partition.tested_sets()[0]))
}

fn splitters(
    inputs: Inputs,
    evaluate: &EvaluationPlan,
    has_written_rows: bool,
) -> Vec<&'static str> {
    let folds = match inputs.dataset.is_regression() {
        true => "KFold",
        false => "StratifiedKFold",
    };
    let is_library = inputs.library == Program::ScikitLearn;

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

/// In row order, and none if they are many.
fn tested(inputs: Inputs, solved: SolvedTrial, display: &Display) -> Vec<Tested> {
    let Some((evaluate, evaluation)) = solved.evaluation() else {
        return Vec::new();
    };
    let data = evaluate.data(inputs.dataset);

    let is_few = evaluation.predictions.len() <= PRINTED_PREDICTIONS;
    let predictions = evaluation.predictions.iter().take_while(|_| is_few);
    let classes = predictions.map(|prediction| Tested {
        truth: data.response_text(prediction.row as usize),
        guess: data.class_name(prediction.class).to_owned(),
        row: prediction.row,
    });

    let estimates = evaluation.estimates.iter();
    let estimates = estimates.zip(numbers::tested_estimates(inputs, solved));
    let estimates = estimates.map(|(estimate, number)| Tested {
        truth: literal::float(data.samples.target(estimate.row as usize)),
        guess: number.show(display.estimate_decimals),
        row: estimate.row,
    });
    classes.chain(estimates).collect()
}

/// scikit-learn's shuffle does not keep row order.
fn in_printed_order(
    library: Program,
    evaluate: &EvaluationPlan,
    mut tested: Vec<Tested>,
) -> Vec<Tested> {
    if let (Program::ScikitLearn, Split::Holdout { .. }, Partition::Holdout(rows)) =
        (library, &evaluate.split, &*evaluate.partition)
    {
        tested.sort_by_key(|tested| rows.iter().position(|&row| row == tested.row));
    }
    tested
}
