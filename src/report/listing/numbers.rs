//! The estimates and scores that the program prints, each with how far its own can be off.

use super::{Basis, PRINTED_PREDICTIONS, literal};
use crate::experiment::Evaluate;
use crate::knn::floats::Doubtful;
use crate::knn::{Score, ScoreName, to_f64};
use crate::solve::SolvedTrial;

/// Averaging in floats moves a score by less than this share.
const AVERAGE_ERROR: f64 = 1e-13;
/// Where scores are equal on paper, the program compares them to this many decimals.
pub const COMPARED_DECIMALS: usize = 9;

#[derive(Clone, Copy)]
pub struct Number {
    pub value: f64,
    pub error: f64,
}

impl Number {
    pub fn is_sure(self, decimals: usize) -> bool {
        literal::are_printed_alike(self.value - self.error, self.value + self.error, decimals)
    }

    /// Whether the two keep their order in the program, be they rounded or not.
    pub fn is_apart_from(self, other: Self) -> bool {
        let step = 1.0 / 10_u64.pow(COMPARED_DECIMALS as u32) as f64;
        (self.value - other.value).abs() > self.error + other.error + step
    }

    /// Whether the two are equal in the program, once they are rounded to be compared.
    pub fn rounds_like(self, other: Self) -> bool {
        let low = (self.value - self.error).min(other.value - other.error);
        let high = (self.value + self.error).max(other.value + other.error);
        literal::are_printed_alike(low, high, COMPARED_DECIMALS)
    }

    pub fn show(self, decimals: usize) -> String {
        format!("{:.decimals$}", self.value)
    }
}

/// The estimates at the K in this position among the trial's or, of many points, their mean.
pub fn estimates(basis: Basis, solved: SolvedTrial, at: usize) -> Vec<Number> {
    let check = solved.float_check(basis.dataset, basis.arithmetic);
    let error = check.at_k(solved.trial.ks[at]).error;

    let workings = solved.workings().iter();
    let estimates = workings.filter_map(|working| working.estimates.get(at));
    let values: Vec<f64> = estimates.map(|each| to_f64(&each.value)).collect();
    if values.len() <= PRINTED_PREDICTIONS {
        return values
            .iter()
            .map(|&value| Number { value, error })
            .collect();
    }

    let count = values.len() as f64;
    let size: f64 = values.iter().map(|value| value.abs()).sum();
    vec![Number {
        value: values.iter().sum::<f64>() / count,
        error: error + size * f64::EPSILON,
    }]
}

pub fn all_estimates(basis: Basis, solved: SolvedTrial) -> Vec<Number> {
    let positions = 0..solved.trial.ks.len();
    positions
        .flat_map(|at| estimates(basis, solved, at))
        .collect()
}

/// What each K of an evaluation scores, if the program prints that.
pub fn sweep(basis: Basis, solved: SolvedTrial) -> Vec<Number> {
    let Some((evaluate, evaluation)) = solved.evaluation() else {
        return Vec::new();
    };
    if evaluate.ks.len() == 1 && evaluate.tuning.is_none() && is_among_measures(evaluate) {
        return Vec::new();
    }

    let check = solved.float_check(basis.dataset, basis.arithmetic);
    let scores = evaluation.scores.iter().zip(&check.scores);
    scores
        .map(|(score, &(_, doubtful))| deciding(evaluate, score, doubtful))
        .collect()
}

/// Whether floats could part the best K's score from an equal one.
pub fn has_unsure_lead(basis: Basis, solved: SolvedTrial) -> bool {
    let sweep = sweep(basis, solved);
    let best = solved.evaluation().map(|(_, evaluation)| evaluation.best);
    let Some(&best) = best.and_then(|best| sweep.get(best)) else {
        return false;
    };

    let close = sweep.iter().filter(|score| !score.is_apart_from(best));
    best.error > 0.0 && close.count() > 1
}

/// Whether the score is printed anyway, with the measures of the best K.
fn is_among_measures(evaluate: &Evaluate) -> bool {
    let scoring = evaluate.scoring;
    let is_average = scoring.name.is_per_class() && scoring.class().is_none();
    !is_average && scoring.name != ScoreName::BalancedAccuracy
}

fn deciding(evaluate: &Evaluate, score: &Score, _doubtful: Doubtful) -> Number {
    let value = to_f64(&score.deciding());

    // One count over another is the same float everywhere.
    let is_ratio = score.folds.is_empty() && is_among_measures(evaluate);
    let error = if is_ratio {
        0.0
    } else {
        AVERAGE_ERROR * value.abs()
    };
    Number { value, error }
}

pub fn all_scores(basis: Basis, solved: SolvedTrial) -> Vec<Number> {
    sweep(basis, solved)
}
