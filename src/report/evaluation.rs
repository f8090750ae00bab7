//! Scores on held-out rows, and what they show about K.

use schemars::JsonSchema;
use serde::Serialize;

use super::Partial;
use super::classes::Classes;
use super::digits::percent;
use super::plan::Plan;
use super::plot::{Plot, Plots};
use super::scaling::Scaled;
use crate::dataset::Dataset;
use crate::experiment::Evaluate;
use crate::knn::{self, Weights};
use crate::solve::SolvedTrial;

const LISTED_SCORES: usize = 30;
const LISTED_EQUALS: usize = 8;
/// A smaller lead of the training rows over the held-out ones is no sign of anything.
const OVERFITTING_GAP: f64 = 0.03;
/// Repeated rows deserve a note once they are more than one training row in this many.
const RARE_REPEATS: usize = 50;

/// A trial's `evaluation`.
#[derive(Serialize, JsonSchema)]
pub struct Evaluation {
    /// How the rows were split.
    plan: Plan,
    /// The scaling of the first round, fitted on its training rows. Only a trial without points has it.
    scaling: Option<Scaled>,
    /// The score of each K. Of a long sweep, evenly spaced ones and the best.
    scores: Partial<Score>,
    /// The score of the smallest K that does best.
    best: Score,
    /// The larger K values that do just as well.
    equally_good: Partial<usize>,
    /// The score of the smallest K, if it shows overfitting.
    overfitted: Option<Score>,
    /// The score of the largest K, if it is below the best.
    declined: Option<Score>,
    /// Whether training accuracy depends on K. Under weights it does not: each row decides its own class.
    training_tells: bool,
    /// How many rows the training accuracy is measured on, if that is only a sample.
    training_sample: Option<usize>,
    /// How many training rows repeat another's features, if they are over 2% of them.
    repeated_rows: Option<usize>,
    /// Whether scikit-learn's rule for tied votes scores differently at any K.
    pub rule_matters: bool,
    #[serde(flatten)]
    classes: Classes,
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

/// An evaluation's scores beside their K values.
struct Curve<'a> {
    ks: &'a [usize],
    outcome: &'a knn::Evaluation,
    tested: usize,
}

impl Evaluation {
    /// `name` starts the name of its figure.
    pub fn new(
        dataset: &Dataset,
        SolvedTrial { trial, result }: SolvedTrial,
        name: &str,
        plots: &mut Plots,
    ) -> Option<Self> {
        let evaluate: &Evaluate = trial.evaluate.as_ref()?;
        let outcome = result.evaluation.as_ref()?;

        let plan = Plan::new(dataset, evaluate);
        let curve = Curve {
            ks: &evaluate.ks,
            outcome,
            tested: plan.tested,
        };
        let training_tells = trial.method.weights == Weights::Uniform;
        let training_rows = if plan.has_rounds {
            dataset.rows()
        } else {
            plan.training
        };
        let first_round = result.first_round.as_ref();
        let plot = Plot::accuracy(&evaluate.ks, outcome, plan.tested);

        Some(Self {
            scaling: first_round.map(|fitted| Scaled::new(dataset, trial.method, fitted)),
            scores: curve.listed(),
            best: curve.score(outcome.best),
            equally_good: curve.equally_good(),
            overfitted: curve.overfitted().filter(|_| training_tells),
            declined: curve.declined(),
            training_tells,
            training_sample: Some(outcome.training_tested).filter(|&rows| rows < training_rows),
            repeated_rows: Some(outcome.repeated_rows)
                .filter(|rows| RARE_REPEATS * rows > training_rows),
            rule_matters: curve.rule_matters(),
            classes: Classes::new(evaluate.data(dataset), &outcome.predictions),
            figure: plots.add(&format!("{name}-accuracy"), plot),
            plan,
        })
    }
}

impl Curve<'_> {
    fn score(&self, at: usize) -> Score {
        let score = self.outcome.scores[at];
        let training_correct = self.outcome.training_correct[at];

        Score {
            k: self.ks[at],
            correct: score.correct,
            percent: percent(score.correct, self.tested),
            training_percent: percent(training_correct, self.outcome.training_tested),
            on_a_tie: score.on_a_tie,
            by_lowest_label: score.correct_by_lowest_label,
        }
    }

    fn correct(&self, at: usize) -> usize {
        self.outcome.scores[at].correct
    }

    fn listed(&self) -> Partial<Score> {
        let count = self.ks.len();
        let step = count.div_ceil(LISTED_SCORES);

        let listed = (0..count)
            .filter(|&at| at % step == 0 || at == self.outcome.best || at == count - 1)
            .map(|at| self.score(at));
        Partial::new(listed.collect(), count)
    }

    fn equally_good(&self) -> Partial<usize> {
        let best = self.outcome.best;
        let ks: Vec<usize> = (best + 1..self.ks.len())
            .filter(|&at| self.correct(at) == self.correct(best))
            .map(|at| self.ks[at])
            .collect();
        Partial::of(ks.into_iter(), LISTED_EQUALS)
    }

    fn overfitted(&self) -> Option<Score> {
        let outcome = self.outcome;
        let held_out = self.correct(0) as f64 / self.tested as f64;
        let training = outcome.training_correct[0] as f64 / outcome.training_tested as f64;

        (outcome.best > 0 && training > held_out + OVERFITTING_GAP).then(|| self.score(0))
    }

    fn declined(&self) -> Option<Score> {
        let last = self.ks.len() - 1;
        (self.correct(last) < self.correct(self.outcome.best)).then(|| self.score(last))
    }

    fn rule_matters(&self) -> bool {
        let mut scores = self.outcome.scores.iter();
        scores.any(|score| score.correct != score.correct_by_lowest_label)
    }
}
