//! Scores on held-out rows, and what they show about K.

use std::cmp::Ordering;

use schemars::JsonSchema;
use serde::Serialize;

use super::Partial;
use super::classes::Classes;
use super::errors::Errors;
use super::plan::Plan;
use super::plot::{Plot, Plots};
use super::scaling::Scaled;
use super::scores::{Score, Scores};
use crate::dataset::Dataset;
use crate::knn::Weights;
use crate::solve::SolvedTrial;

/// The scores of more folds than this would fill a paragraph.
const LISTED_FOLDS: usize = 10;
/// Repeated rows deserve a note once they are more than one training row in this many.
const RARE_REPEATS: usize = 50;

/// A trial's `evaluation`.
#[derive(Serialize, JsonSchema)]
pub struct Evaluation {
    /// How the rows were split.
    plan: Plan,
    /// The scaling of the first round, fitted on its training rows. Only a trial without points has it.
    scaling: Option<Scaled>,
    /// The score of each K; with `tune`, on the folds. Of a long sweep, the ends and those around the best.
    scores: Partial<Score>,
    /// What heads their `figures`. `NAME` is the entry `column_NAME` of `words.yaml`.
    columns: Vec<String>,
    /// The score of the smallest K that does best.
    best: Score,
    /// With `tune`, that K's score on each fold, unless they are many.
    fold_values: Vec<String>,
    /// With `tune`, that K's score on the test rows. Otherwise the same as `best`.
    result: Score,
    /// What one answer for all those rows would score.
    constant: Constant,
    /// The larger K values that do just as well.
    equally_good: Partial<usize>,
    /// The K values that do worse, although their rounded score is the best one's.
    just_short: Partial<usize>,
    /// The score of the smallest K, if it shows overfitting.
    overfitted: Option<Score>,
    /// The score of the largest K, if it is below the best.
    declined: Option<Score>,
    /// Whether the training score depends on K. Under weights it does not: each row decides its own class.
    training_tells: bool,
    /// How many rows the training score is measured on, if that is only a sample.
    training_sample: Option<usize>,
    /// How many training rows repeat another's features, if they are over 2% of them.
    repeated_rows: Option<usize>,
    /// Whether scikit-learn's rule for tied votes scores differently at any K.
    rule_matters: bool,
    /// The result under `distance_ties: all`, if row order decides many predictions.
    with_all_ties: Option<String>,
    /// In regression, the errors at the best K. The values about classes are then empty.
    errors: Option<Errors>,
    #[serde(flatten)]
    classes: Classes,
    /// The path of the plot of the score against K.
    figure: String,
}

/// The baseline: giving every row the same answer.
#[derive(Serialize, JsonSchema)]
struct Constant {
    /// The class. In regression there is none, and the answer is the training rows' mean.
    answer: Option<String>,
    /// Its score.
    value: String,
    /// Whether it does `worse` than the best K, `as_well` or `better`.
    does: &'static str,
}

impl Evaluation {
    /// For a handout in which a task asks for those scores.
    pub fn hide_other_tie_rules(&mut self) {
        self.rule_matters = false;
        self.with_all_ties = None;

        let listed = self.scores.shown.iter_mut();
        let named = [&mut self.best, &mut self.result].into_iter();
        let noted = self.overfitted.iter_mut().chain(&mut self.declined);
        for score in listed.chain(named).chain(noted) {
            score.by_lowest_label = None;
        }
    }

    /// `name` starts the name of its figure.
    pub fn new(
        dataset: &Dataset,
        solved: SolvedTrial,
        name: &str,
        plots: &mut Plots,
    ) -> Option<Self> {
        let SolvedTrial { trial, result } = solved;
        let scores = Scores::of(solved)?;
        let Scores {
            evaluate, outcome, ..
        } = scores;
        let data = evaluate.data(dataset);

        let plan = Plan::new(dataset, evaluate);
        let training_tells = trial.method.weights == Weights::Uniform;
        let training_rows = if plan.has_rounds {
            dataset.rows()
        } else {
            plan.training
        };
        let first_split_scaling = result.first_split_scaling.as_ref();
        let plot = Plot::scores(&evaluate.ks, outcome, scores.name());

        Some(Self {
            scaling: first_split_scaling.map(|fitted| Scaled::new(dataset, trial.method, fitted)),
            scores: scores.listed(&trial.ks),
            columns: scores.columns(),
            best: scores.at(outcome.best),
            fold_values: fold_values(scores),
            result: scores.result(),
            constant: Constant::new(dataset, scores),
            equally_good: scores.equally_good(),
            just_short: scores.just_short(),
            overfitted: scores.overfitted().filter(|_| training_tells),
            declined: scores.declined(),
            training_tells,
            training_sample: Some(outcome.training[0].tested).filter(|&rows| rows < training_rows),
            repeated_rows: Some(outcome.repeated_rows)
                .filter(|rows| RARE_REPEATS * rows > training_rows),
            rule_matters: scores.rule_matters(),
            with_all_ties: (result.row_order.as_ref())
                .map(|it| scores.show(&it.score_with_all.value)),
            errors: Errors::new(data, scores, name, plots),
            classes: if data.is_regression() {
                Classes::default()
            } else {
                Classes::new(data, &outcome.predictions, evaluate.scoring)
            },
            figure: plots.add(&format!("{name}-{}", scores.name().key()), plot),
            plan,
        })
    }
}

fn fold_values(scores: Scores) -> Vec<String> {
    let folds = &scores.outcome.scores[scores.outcome.best].folds;
    if folds.len() > LISTED_FOLDS {
        return Vec::new();
    }
    folds.iter().map(|value| scores.show(value)).collect()
}

impl Constant {
    fn new(dataset: &Dataset, scores: Scores) -> Self {
        let baseline = &scores.outcome.baseline;
        let result = scores.outcome.result();

        Self {
            answer: baseline.class.map(|class| dataset.class_name(class).into()),
            value: scores.show(&baseline.value),
            does: match scores.name().compare(&baseline.value, &result.value) {
                Ordering::Less => "worse",
                Ordering::Equal => "as_well",
                Ordering::Greater => "better",
            },
        }
    }
}
