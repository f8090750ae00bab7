//! The lines of the Output section that the program may print otherwise, and why.
//!
//! A line is *sure* if the program's floats cannot change it, and *in doubt* otherwise.

use schemars::JsonSchema;
use serde::Serialize;

use super::Inputs;
use super::display::{Display, PRINTED_ROWS};
use super::measures::Measures;
use super::numbers::{self, Approximation};
use super::{points, sweep};
use crate::dataset::Dataset;
use crate::experiment::{EvaluationPlan, Program};
use crate::knn::floats::{Arithmetic, Doubt, Doubtful, PointCheck};
use crate::knn::{Evaluation, ScoreName};
use crate::solve::SolvedTrial;

/// Lines that the program may print otherwise.
#[derive(Serialize, JsonSchema)]
pub struct Difference {
    /// The task's number, unless it is the worked example.
    task: Option<usize>,
    /// Which: `rows`, `predictions`, `scores`, `scores_and_rest`, `best`, `results` or `averages`.
    lines: &'static str,
    /// The K values that they are for.
    ks: Vec<usize>,
    /// Why: `tie`, `rounding`, `undefined` or `unchecked`.
    reason: Doubt,
}

/// How much of a trial the NumPy program leaves in doubt, for comparing one arithmetic with another.
pub fn count(dataset: &Dataset, solved: SolvedTrial, arithmetic: Arithmetic) -> usize {
    let check = solved.float_check(dataset, arithmetic);
    let by_k = || check.predictions.iter().chain(&check.scores);
    let predictions: usize = by_k().map(|(_, doubtful)| doubtful.count).sum();
    let predictions = predictions + check.result.count;

    let worked = check.points.iter().filter(|_| points::is_worked(solved));
    let orders = worked.filter(|point| has_unsure_order(point, PRINTED_ROWS));

    // Where the rows are too many to check and have ties, rounding the distances is safer.
    let is_unchecked = by_k().any(|(_, doubtful)| doubtful.doubt == Some(Doubt::Unchecked));
    let mut scores = solved.result.evaluation.iter().flat_map(|it| &it.scores);
    let has_ties = scores.any(|score| score.on_a_tie > 0);
    let risks_ties = is_unchecked && has_ties && arithmetic == Arithmetic::Plain;

    predictions + orders.count() + usize::from(risks_ties)
}

fn has_unsure_order(point: &PointCheck, rows: usize) -> bool {
    point.first_unsure.is_some_and(|position| position < rows)
}

pub fn differences(inputs: Inputs, display: &Display) -> Vec<Difference> {
    let mut differences = Vec::new();
    for &solved in inputs.trials {
        let mut collector = DifferenceCollector {
            task: solved.trial.id.task_number(),
            differences: &mut differences,
        };
        collector.in_points(inputs, solved, display);
        collector.in_evaluation(inputs, solved, display);
    }
    differences
}

/// Adds one trial's differences to the list.
struct DifferenceCollector<'a> {
    task: Option<usize>,
    differences: &'a mut Vec<Difference>,
}

impl DifferenceCollector<'_> {
    fn in_points(&mut self, inputs: Inputs, solved: SolvedTrial, display: &Display) {
        let mut worked = points::worked(inputs, solved).into_iter();
        if worked.any(|(working, point)| {
            has_unsure_order(point, display.rows) || !display.has_sure_distances(working, point)
        }) {
            self.add_lines("rows");
        }

        let check = solved.float_check(inputs.dataset, inputs.arithmetic);
        let ks = solved.trial.ks.iter().enumerate();
        let doubts = ks.map(|(at, &k)| {
            let estimates = numbers::estimates(inputs, solved, at);
            (
                k,
                doubt(check.at_k(k), &estimates, display.estimate_decimals),
            )
        });
        self.add_ks("predictions", doubts);
    }

    fn in_evaluation(&mut self, inputs: Inputs, solved: SolvedTrial, display: &Display) {
        let Some((evaluate, evaluation)) = solved.evaluation() else {
            return;
        };
        let check = solved.float_check(inputs.dataset, inputs.arithmetic);
        let sweep = sweep::scores(inputs, solved);
        let decimals = display.decimals_of(evaluate.scoring.name);

        let doubts: Vec<_> = (check.scores.iter().zip(&sweep))
            .map(|(&(k, doubtful), &score)| (k, doubt(doubtful, &[score], decimals)))
            .collect();
        if !is_best_sure(evaluate, evaluation, &check.scores, &sweep) {
            return match doubts.iter().any(|(_, doubt)| doubt.is_some()) {
                true => self.add_ks("scores_and_rest", doubts),
                false => self.add_lines("best"),
            };
        }
        self.add_ks("scores", doubts);

        let errors = sweep::errors(inputs, solved);
        let estimates = numbers::tested_estimates(inputs, solved);
        let of_errors = (errors.iter().flatten())
            .find_map(|&(name, error)| doubt(check.result, &[error], display.decimals_of(name)));
        let of_results = of_errors.or(doubt(check.result, &estimates, display.estimate_decimals));
        self.add_ks("results", [(evaluate.ks[evaluation.best], of_results)]);

        let measures = || Measures::new(evaluate.data(inputs.dataset), &evaluation.predictions);
        let prints_averages = inputs.library == Program::ScikitLearn && errors.is_none();
        if prints_averages && of_results.is_none() && !measures().has_sure_averages {
            self.add_lines("averages");
        }
    }

    fn add_lines(&mut self, lines: &'static str) {
        self.differences.push(Difference {
            task: self.task,
            lines,
            ks: Vec::new(),
            reason: Doubt::Rounding,
        });
    }

    fn add_ks(
        &mut self,
        lines: &'static str,
        by_k: impl IntoIterator<Item = (usize, Option<Doubt>)>,
    ) {
        let by_k = by_k.into_iter();
        let (mut ks, doubts): (Vec<usize>, Vec<Doubt>) =
            by_k.filter_map(|(k, doubt)| Some((k, doubt?))).unzip();
        ks.sort_unstable();

        let difference = doubts.into_iter().max().map(|reason| Difference {
            task: self.task,
            lines,
            ks,
            reason,
        });
        self.differences.extend(difference);
    }
}

/// The doubt about some predictions, or else about the last digit of what is printed of them.
fn doubt(doubtful: Doubtful, numbers: &[Approximation], decimals: usize) -> Option<Doubt> {
    let of_number = |number: &Approximation| match number.error.is_finite() {
        true => (!number.is_sure(decimals)).then_some(Doubt::Rounding),
        false => Some(Doubt::Undefined),
    };
    (doubtful.doubt).or_else(|| numbers.iter().filter_map(of_number).max())
}

/// Whether the program puts no other K ahead of the best.
fn is_best_sure(
    evaluate: &EvaluationPlan,
    evaluation: &Evaluation,
    doubts: &[(usize, Doubtful)],
    sweep: &[Approximation],
) -> bool {
    let best = evaluation.best;
    let scores = &evaluation.scores;
    let is_count = evaluate.scoring.name == ScoreName::Accuracy && evaluate.tuning.is_none();

    let could_lead = |at: usize| {
        let doubtful = doubts[at].1.count + doubts[best].1.count;
        if is_count {
            // Of equal scores the smallest K is taken.
            return scores[at].correct + doubtful + usize::from(at < best) > scores[best].correct;
        }
        let [rival, leading] = [sweep[at], sweep[best]];
        let is_settled = rival.is_apart_from(leading) || at > best && rival.rounds_like(leading);
        doubtful > 0 || !is_settled
    };
    !(0..sweep.len()).filter(|&at| at != best).any(could_lead)
}
