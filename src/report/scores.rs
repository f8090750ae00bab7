//! An evaluation's scores against K: how they are written, and which of them matter.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;

use super::Partial;
use super::digits::{Digits, mean_percent, percent};
use crate::experiment::EvaluationPlan;
use crate::knn::{self, Exact, ScoreName, to_f64};
use crate::solve::SolvedTrial;

/// Of more K values than this, the plot shows all and the table only those that matter.
const EVERY_K: usize = 12;
const LISTED_EQUALS: usize = 8;
/// A smaller lead of the training rows over the held-out ones is no sign of anything.
const OVERFITTING_LEAD: f64 = 0.03;
/// Nor is a training error of more than this share of the held-out one.
const OVERFITTING_RATIO: f64 = 0.9;
const ERROR_DIGITS: isize = 4;
const R2_DECIMALS: isize = 3;
/// Far more digits than are shown, and fewer than the long decimals get right.
const SOUND_DIGITS: usize = 20;

/// The score of one K.
#[derive(Serialize, JsonSchema)]
pub struct Score {
    /// K.
    k: usize,
    /// How many rows are tested.
    tested: usize,
    /// Rows predicted correctly, except in regression.
    correct: Option<usize>,
    /// The same in per cent.
    percent: Option<String>,
    /// The accuracy on the training rows themselves, in per cent.
    training_percent: Option<String>,
    /// The plan's `score`. For the folds that tune K, it is their mean.
    value: String,
    /// Whether that is simply `percent`.
    is_accuracy: bool,
    /// The plan's `score` on the training rows themselves.
    training_value: String,
    /// What it has in the evaluation's `columns`.
    figures: Vec<String>,
    /// Predictions that another way of breaking ties could change.
    on_a_tie: usize,
    /// Rows predicted correctly under scikit-learn's rule for tied votes, unless a task asks students for that.
    pub(super) by_lowest_label: Option<usize>,
}

/// An evaluation's scores beside their K values.
#[derive(Clone, Copy)]
pub struct Scores<'a> {
    pub evaluate: &'a EvaluationPlan,
    pub outcome: &'a knn::Evaluation,
    /// How a regression's errors are written.
    digits: Digits,
}

/// Drops the rounding error at the end of a long decimal, so that 0.4999… becomes 0.5.
pub fn without_noise(value: &Exact) -> Exact {
    value.clone().with_precision(SOUND_DIGITS).value()
}

fn error_digits(outcome: &knn::Evaluation) -> Digits {
    let scores = outcome.scores.iter().chain(&outcome.test);
    let errors = scores
        .flat_map(|score| &score.errors)
        .chain(&outcome.baseline.errors);
    let values = errors.flat_map(|errors| [&errors.rmse, &errors.mae]);

    let values: Vec<Exact> = values.map(without_noise).collect();
    Digits::readable(&values, ERROR_DIGITS)
}

impl<'a> Scores<'a> {
    /// `None` for a trial that evaluates nothing.
    pub fn of(solved: SolvedTrial<'a>) -> Option<Self> {
        let outcome = solved.result.evaluation.as_ref()?;
        Some(Self {
            evaluate: solved.trial.evaluate.as_ref()?,
            outcome,
            digits: error_digits(outcome),
        })
    }

    pub fn name(self) -> ScoreName {
        self.evaluate.scoring.name
    }

    pub fn best_k(self) -> usize {
        self.evaluate.ks[self.outcome.best]
    }

    /// A value of the chosen score, without its per cent sign.
    pub fn show(self, value: &Exact) -> String {
        self.show_as(self.name(), value)
    }

    pub fn show_as(self, name: ScoreName, value: &Exact) -> String {
        match name {
            ScoreName::Rmse | ScoreName::Mae => self.digits.show(&without_noise(value)),
            ScoreName::R2 => Digits::fixed(R2_DECIMALS).show(&without_noise(value)),
            _ => mean_percent(value),
        }
    }

    /// The scores that are tabled over all the rows together.
    fn pooled(self) -> Vec<ScoreName> {
        let is_tuned = self.evaluate.tuning.is_some();
        match self.name() {
            name if name.is_for_regression() => {
                vec![ScoreName::Rmse, ScoreName::Mae, ScoreName::R2]
            }
            ScoreName::Accuracy if is_tuned => Vec::new(),
            ScoreName::Accuracy => vec![ScoreName::Accuracy],
            _ if is_tuned => vec![ScoreName::Accuracy],
            name => vec![ScoreName::Accuracy, name],
        }
    }

    pub fn at(self, at: usize) -> Score {
        self.view(at, &self.outcome.scores[at])
    }

    pub fn result(self) -> Score {
        self.view(self.outcome.best, self.outcome.result())
    }

    fn view(self, at: usize, score: &knn::Score) -> Score {
        let training = &self.outcome.training[at];
        let value = self.show(&score.deciding());
        let training_value = self.show(&training.value);
        let counts = |score: &knn::Score| score.errors.is_none().then_some(score.correct);
        let accuracy = |score: &knn::Score| Some(percent(counts(score)?, score.tested));

        let figure = |name: ScoreName| match &score.errors {
            Some(errors) => self.show_as(name, &errors.value(name)),
            None if name == ScoreName::Accuracy => percent(score.correct, score.tested),
            None => self.show(&score.value),
        };
        let mut figures: Vec<String> = self.pooled().into_iter().map(figure).collect();
        figures.extend(self.evaluate.tuning.as_ref().map(|_| value.clone()));
        figures.push(training_value.clone());

        Score {
            k: self.evaluate.ks[at],
            tested: score.tested,
            correct: counts(score),
            percent: accuracy(score),
            training_percent: accuracy(training),
            value,
            is_accuracy: self.name() == ScoreName::Accuracy && score.folds.is_empty(),
            training_value,
            figures,
            on_a_tie: score.on_a_tie,
            by_lowest_label: counts(score).and(Some(score.correct_by_lowest_label)),
        }
    }

    /// What heads each score's `figures`.
    pub fn columns(self) -> Vec<String> {
        let name = self.name().key();
        let pooled = self.pooled().into_iter();
        let mut columns: Vec<String> = pooled.map(|name| name.key().into()).collect();
        columns.extend(
            self.evaluate
                .tuning
                .as_ref()
                .map(|_| format!("mean_{name}")),
        );
        columns.push(format!("training_{name}"));
        columns
    }

    /// The ends, the best K with those beside it, and any that the trial's points use.
    pub fn listed(self, used_ks: &[usize]) -> Partial<Score> {
        let ks = &self.evaluate.ks;
        let best = self.outcome.best;

        let mut listed = BTreeSet::from([0, ks.len() - 1]);
        listed.extend(best.saturating_sub(1)..ks.len().min(best + 2));
        if ks.len() <= EVERY_K {
            listed.extend(0..ks.len());
        } else if used_ks.len() <= EVERY_K {
            listed.extend(used_ks.iter().flat_map(|k| ks.binary_search(k)));
        }

        let scores = listed.into_iter().map(|at| self.at(at));
        Partial::new(scores.collect(), ks.len())
    }

    fn versus_best(self, at: usize) -> Ordering {
        let value = |at: usize| self.outcome.scores[at].deciding();
        self.name().compare(&value(at), &value(self.outcome.best))
    }

    pub fn equally_good(self) -> Partial<usize> {
        let ks = &self.evaluate.ks;
        let equals = (self.outcome.best + 1..ks.len()).filter(|&at| self.versus_best(at).is_eq());
        let equals: Vec<usize> = equals.map(|at| ks[at]).collect();
        Partial::of(equals.into_iter(), LISTED_EQUALS)
    }

    /// The K values that do worse than the best, by less than their printed scores show.
    pub fn just_short(self) -> Partial<usize> {
        let ks = &self.evaluate.ks;
        let printed = |at: usize| self.show(&self.outcome.scores[at].deciding());
        let best = printed(self.outcome.best);

        let worse = (0..ks.len()).filter(|&at| self.versus_best(at).is_ne());
        let alike = worse.filter(|&at| printed(at) == best);
        let alike: Vec<usize> = alike.map(|at| ks[at]).collect();
        Partial::of(alike.into_iter(), LISTED_EQUALS)
    }

    pub fn overfitted(self) -> Option<Score> {
        let held_out = to_f64(&self.outcome.scores[0].deciding());
        let training = to_f64(&self.outcome.training[0].value);

        let is_far_ahead = if self.name().is_error() {
            training < OVERFITTING_RATIO * held_out
        } else {
            training > held_out + OVERFITTING_LEAD
        };
        (self.outcome.best > 0 && is_far_ahead).then(|| self.at(0))
    }

    pub fn declined(self) -> Option<Score> {
        let last = self.evaluate.ks.len() - 1;
        self.versus_best(last).is_lt().then(|| self.at(last))
    }

    pub fn rule_matters(self) -> bool {
        let mut scores = self.outcome.scores.iter();
        scores.any(|score| score.correct != score.correct_by_lowest_label)
    }
}
