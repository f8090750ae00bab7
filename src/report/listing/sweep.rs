//! The scores that the program prints, each with a bound on the error of its floats.

use super::Inputs;
use super::numbers::Approximation;
use crate::dataset::Dataset;
use crate::experiment::EvaluationPlan;
use crate::knn::floats::Doubtful;
use crate::knn::{Partition, Score, ScoreName, to_f64};
use crate::solve::SolvedTrial;

/// Averaging in floats moves a score by less than this share.
const AVERAGE_ERROR: f64 = 1e-13;
/// The report keeps twelve digits of a large regression's sums.
const SUM_ERROR: f64 = 2e-11;

/// What each K of an evaluation scores, if the program prints that.
pub fn scores(inputs: Inputs, solved: SolvedTrial) -> Vec<Approximation> {
    let Some((evaluate, evaluation)) = solved.evaluation() else {
        return Vec::new();
    };
    if evaluate.ks.len() == 1 && evaluate.tuning.is_none() && is_among_measures(evaluate) {
        return Vec::new();
    }

    let check = solved.float_check(inputs.dataset, inputs.arithmetic);
    let data = evaluate.data(inputs.dataset);
    let scores = evaluation.scores.iter().zip(&check.scores);
    scores
        .map(|(score, &(_, doubtful))| deciding_score(data, evaluate, score, doubtful))
        .collect()
}

/// Whether floats could make the best K's score differ from an equal one.
pub fn has_unsure_lead(inputs: Inputs, solved: SolvedTrial) -> bool {
    let sweep = scores(inputs, solved);
    let best = solved.evaluation().map(|(_, evaluation)| evaluation.best);
    let Some(&best) = best.and_then(|best| sweep.get(best)) else {
        return false;
    };

    let close = sweep.iter().filter(|score| !score.is_apart_from(best));
    best.error > 0.0 && close.count() > 1
}

/// Whether the score is printed anyway, with the measures of the best K.
fn is_among_measures(evaluate: &EvaluationPlan) -> bool {
    let scoring = evaluate.scoring;
    let is_average = scoring.name.is_per_class() && scoring.class().is_none();
    !is_average && scoring.name != ScoreName::BalancedAccuracy
}

/// The score by which a K is chosen.
fn deciding_score(
    data: &Dataset,
    evaluate: &EvaluationPlan,
    score: &Score,
    doubtful: Doubtful,
) -> Approximation {
    let name = evaluate.scoring.name;
    if name.is_for_regression() {
        return regression_score(
            data,
            evaluate.partition_for_choosing_k(),
            name,
            score,
            doubtful,
        );
    }

    // One count over another is the same float everywhere.
    let value = to_f64(&score.deciding());
    let is_ratio = score.folds.is_empty() && is_among_measures(evaluate);
    let error = if is_ratio { 0.0 } else { AVERAGE_ERROR * value };
    Approximation { value, error }
}

/// A regression's RMSE, MAE and R² on the rows that its evaluation ends in.
pub fn errors(inputs: Inputs, solved: SolvedTrial) -> Option<[(ScoreName, Approximation); 3]> {
    let (evaluate, evaluation) = solved.evaluation()?;
    let errors = evaluation.result().errors.as_ref()?;
    let data = evaluate.data(inputs.dataset);
    let doubtful = solved.float_check(inputs.dataset, inputs.arithmetic).result;

    Some(
        [ScoreName::Rmse, ScoreName::Mae, ScoreName::R2].map(|name| {
            let score = Score {
                value: errors.value(name),
                ..Score::default()
            };
            (
                name,
                regression_score(data, &evaluate.partition, name, &score, doubtful),
            )
        }),
    )
}

/// A regression's score. Its error bound is infinite where R² is not defined.
fn regression_score(
    data: &Dataset,
    partition: &Partition,
    name: ScoreName,
    score: &Score,
    doubtful: Doubtful,
) -> Approximation {
    // The report's own estimates may be floats too.
    let targets = data.samples.targets();
    let size = targets.low.abs().max(targets.high.abs());
    let estimate_error = 2.0 * (doubtful.error + size * f64::EPSILON);

    let value = to_f64(&score.deciding());
    if name.is_error() {
        let error = estimate_error + SUM_ERROR * value;
        return Approximation { value, error };
    }

    let sets = match score.folds.is_empty() {
        true => vec![partition.tested_rows(&data.samples)],
        false => partition.tested_sets(),
    };
    let deviations = sets.iter().map(|rows| deviation(data, rows));
    let relative_error = estimate_error / deviations.fold(f64::INFINITY, f64::min);
    let lowest = score.folds.iter().map(to_f64).fold(value, f64::min);
    let error =
        (2.0 - lowest) * (4.0 * relative_error + relative_error * relative_error + SUM_ERROR);
    Approximation { value, error }
}

/// The standard deviation of some rows' targets, which is exactly 0 if they are all equal.
fn deviation(data: &Dataset, rows: &[u32]) -> f64 {
    let target = |row: u32| data.samples.target(row as usize);
    let offsets = rows.iter().map(|&row| target(row) - target(rows[0]));

    let count = rows.len() as f64;
    let mean = offsets.clone().sum::<f64>() / count;
    (offsets
        .map(|offset| (offset - mean) * (offset - mean))
        .sum::<f64>()
        / count)
        .sqrt()
}

/// All the scores that are printed of a trial: either RMSE and MAE, or the others.
pub fn printed(inputs: Inputs, solved: SolvedTrial, are_errors: bool) -> Vec<Approximation> {
    let evaluate = solved.trial.evaluate.as_ref();
    let mut all = match evaluate.map(|evaluate| evaluate.scoring.name.is_error()) {
        Some(is_error) if is_error == are_errors => scores(inputs, solved),
        _ => Vec::new(),
    };

    let measures = errors(inputs, solved).into_iter().flatten();
    let wanted = measures.filter(|(name, _)| name.is_error() == are_errors);
    all.extend(wanted.map(|(_, number)| number));
    all
}
