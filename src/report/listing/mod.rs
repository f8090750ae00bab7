//! What the Python program holds, and what it prints. `render::program` writes it, a part at a time.
//!
//! The report is exact and the program computes in floats. A printed value is *sure* if the floats
//! cannot change it, and *in doubt* otherwise.

mod data;
mod display;
mod doubts;
mod exercise;
mod imports;
mod literal;
mod measures;
mod numbers;
mod points;
mod scorer;
mod scores;
mod settings;
mod sweep;

use schemars::JsonSchema;
use serde::Serialize;

use self::data::Table;
use self::display::Display;
use self::doubts::Difference;
pub use self::exercise::Exercise;
use self::imports::Imports;
use self::points::PrintedPoints;
use self::scorer::Scorer;
use self::scores::PrintedScores;
use self::settings::{Calls, Settings};
use super::DataFiles;
use crate::dataset::Dataset;
use crate::experiment::{Experiment, Program};
use crate::knn::floats::Arithmetic;
use crate::solve::{NUMPY_ARITHMETICS, SolvedTrial};

/// Up to this many predictions are each printed. It allows for a test set of two fifths of Iris.
const PRINTED_PREDICTIONS: usize = 60;

/// `listing`, for the parts of the program and of its output. Its code is Python already.
#[derive(Serialize, JsonSchema)]
pub struct Listing {
    /// `numpy` or `scikit-learn`.
    library: Program,
    /// What it imports.
    imports: Imports,
    /// The labelled rows.
    table: Table,
    /// The settings that it offers.
    settings: Settings,
    /// The decimals that it rounds distances to, where these data need that.
    rounding: Option<i32>,
    /// The decimals to which it compares scores, where floats could part two equal ones.
    score_rounding: Option<usize>,
    /// The scores that it has functions of its own for.
    scorers: Vec<Scorer>,
    /// How it prints numbers.
    display: Display,
    /// What it does, in order.
    runs: Vec<Run>,
    /// The functions that its runs share, such as `predict` and `report`.
    functions: Vec<&'static str>,
    /// Whether it lists each tested row: `always`, `never`, or `if_few`.
    lists_rows: &'static str,
    /// The most rows that it lists.
    listed_rows: usize,
    /// Whether a confusion matrix is too wide for NumPy to print.
    has_wide_matrix: bool,
    /// Whether it computes in long decimals, which the built-in one never does.
    exact: bool,
    /// The lines that it may print otherwise than the Output section does.
    pub differences: Vec<Difference>,
}

/// The program classifies one trial's points, or scores it.
#[derive(Serialize, JsonSchema)]
struct Run {
    /// The task's number, unless it is the worked example.
    task: Option<usize>,
    /// Whether it prints a heading.
    has_heading: bool,
    /// Whether anything is printed before it.
    follows: bool,
    /// How it calls the classifier.
    calls: Calls,
    /// Its K values.
    ks: String,
    /// The points, if it classifies some.
    points: Option<PrintedPoints>,
    /// The scores, if it evaluates.
    scores: Option<PrintedScores>,
}

/// What every part of a listing is made from.
#[derive(Clone, Copy)]
struct Inputs<'a> {
    dataset: &'a Dataset,
    files: &'a DataFiles,
    library: Program,
    arithmetic: Arithmetic,
    /// Whether `y` holds the classes' indices in the order of their labels, rather than their names.
    numbers_classes: bool,
    /// The trials that the program has something to do for.
    trials: &'a [SolvedTrial<'a>],
}

impl Listing {
    pub fn new(experiment: &Experiment, trials: &[SolvedTrial], files: &DataFiles) -> Option<Self> {
        let mut trials = trials.to_vec();
        trials.retain(|solved| solved.trial.evaluate.is_some() || !solved.workings().is_empty());
        trials.first()?;

        let dataset = &experiment.dataset;
        let arithmetic = match experiment.program {
            Program::Numpy => plainest_arithmetic(dataset, &trials),
            Program::ScikitLearn => Arithmetic::ScikitLearn,
        };
        Some(Self::from_inputs(Inputs {
            dataset,
            files,
            library: experiment.program,
            arithmetic,
            numbers_classes: data::numbers_classes(experiment, &trials, files),
            trials: &trials,
        }))
    }

    fn from_inputs(inputs: Inputs) -> Self {
        let table = Table::new(inputs);
        let settings = Settings::new(inputs);
        let display = Display::new(inputs);
        let runs = runs(inputs, &settings, &display);
        let scores: Vec<&PrintedScores> = runs.iter().flat_map(|run| &run.scores).collect();

        let with_rows = scores.iter().filter(|scores| !scores.rows.is_empty());
        Self {
            library: inputs.library,
            imports: Imports::new(inputs, &table, &settings, &runs),
            rounding: match inputs.arithmetic {
                Arithmetic::Rounded(decimals) => Some(decimals),
                Arithmetic::Plain | Arithmetic::ScikitLearn => None,
            },
            score_rounding: (inputs.trials.iter())
                .any(|&solved| sweep::has_unsure_lead(inputs, solved))
                .then_some(numbers::COMPARED_DECIMALS),
            scorers: scorers(&scores),
            functions: functions(inputs.library, &runs),
            lists_rows: match with_rows.count() {
                0 => "never",
                count if count == scores.len() => "always",
                _ => "if_few",
            },
            listed_rows: PRINTED_PREDICTIONS,
            has_wide_matrix: (scores.iter().flat_map(|scores| &scores.measures))
                .any(|measures| measures.is_wide),
            exact: false,
            differences: doubts::differences(inputs, &display),
            table,
            settings,
            display,
            runs,
        }
    }
}

/// The first arithmetic that leaves nothing in doubt, or else the one that leaves least.
fn plainest_arithmetic(dataset: &Dataset, trials: &[SolvedTrial]) -> Arithmetic {
    let doubts = |&arithmetic: &Arithmetic| {
        let each = trials.iter();
        each.map(|&solved| doubts::count(dataset, solved, arithmetic))
            .sum::<usize>()
    };

    let candidates = NUMPY_ARITHMETICS.into_iter();
    let flawless = candidates.clone().find(|candidate| doubts(candidate) == 0);
    let best = flawless.or_else(|| candidates.min_by_key(doubts));
    best.expect("there are candidates")
}

fn runs(inputs: Inputs, settings: &Settings, display: &Display) -> Vec<Run> {
    let mut runs = Vec::new();
    for &solved in inputs.trials {
        let trial = solved.trial;
        let run = |ks: &[usize]| Run {
            task: trial.id.task_number(),
            has_heading: true,
            follows: false,
            calls: settings.calls(trial),
            ks: literal::ks(ks),
            points: None,
            scores: None,
        };

        let classifies = !solved.workings().is_empty();
        if classifies {
            runs.push(Run {
                points: Some(PrintedPoints::new(inputs, solved, display)),
                ..run(&trial.ks)
            });
        }
        if let Some(evaluate) = &trial.evaluate {
            runs.push(Run {
                scores: PrintedScores::new(inputs, solved, display),
                has_heading: !classifies || trial.id.task_number().is_none(),
                ..run(&evaluate.ks)
            });
        }
    }

    match &mut runs[..] {
        [only] => only.has_heading = only.task.is_some(),
        [_, rest @ ..] => rest.iter_mut().for_each(|run| run.follows = true),
        [] => {}
    }
    runs
}

fn scorers(evaluations: &[&PrintedScores]) -> Vec<Scorer> {
    let mut scorers = Vec::new();
    for PrintedScores { scorer, sweep, .. } in evaluations {
        if scorer.is_defined && !sweep.is_empty() && !scorers.contains(scorer) {
            scorers.push(scorer.clone());
        }
    }
    scorers
}

/// The steps of scoring become functions only where several runs take them.
fn functions(library: Program, runs: &[Run]) -> Vec<&'static str> {
    let points = || runs.iter().flat_map(|run| &run.points);
    let scores = || runs.iter().flat_map(|run| &run.scores);
    let sweeps = scores().filter(|scores| !scores.sweep.is_empty());

    let is_numpy = library == Program::Numpy;
    let predicts = scores().count() > 0 || points().any(|points| points.worked.is_empty());
    let wanted = [
        ("classify", points().any(|points| !points.worked.is_empty())),
        ("predict", is_numpy && predicts),
        (
            "cross_validate",
            is_numpy && scores().any(PrintedScores::has_folds),
        ),
        ("scorers", sweeps.count() > 0),
        ("report", scores().count() > 1),
    ];
    let wanted = wanted.into_iter().filter(|&(_, is_wanted)| is_wanted);
    wanted.map(|(name, _)| name).collect()
}
