//! The lines of the Output section that the program may print otherwise, and why.

use schemars::JsonSchema;
use serde::Serialize;

use super::Basis;
use super::measures::Measures;
use super::points::{self, Display};
use crate::dataset::Dataset;
use crate::experiment::Program;
use crate::knn::Evaluation;
use crate::knn::floats::{Arithmetic, Doubt, Doubtful, PointCheck};
use crate::solve::SolvedTrial;

/// Lines that the program may print otherwise.
#[derive(Serialize, JsonSchema)]
pub struct Difference {
    /// The task's number, unless it is the worked example.
    task: Option<usize>,
    /// Which: `rows`, `predictions`, `scores`, `scores_and_rest`, `results` or `averages`.
    lines: &'static str,
    /// The K values that they are for.
    ks: Vec<usize>,
    /// Why: `tie`, `rounding` or `unchecked`.
    reason: Doubt,
}

/// How much of a trial the NumPy program leaves in doubt, for comparing one arithmetic with another.
pub fn count(dataset: &Dataset, solved: SolvedTrial, arithmetic: Arithmetic) -> usize {
    let check = solved.float_check(dataset, arithmetic);
    let by_k = || check.predictions.iter().chain(&check.scores);
    let predictions: usize = by_k().map(|(_, doubtful)| doubtful.count).sum();

    let worked = check.points.iter().filter(|_| points::is_worked(solved));
    let orders = worked.filter(|point| has_unsure_order(point, points::PRINTED_ROWS));

    // Rows too many to check are safer rounded, if they have ties.
    let is_unchecked = by_k().any(|(_, doubtful)| doubtful.doubt == Some(Doubt::Unchecked));
    let mut scores = solved.result.evaluation.iter().flat_map(|own| &own.scores);
    let has_ties = scores.any(|score| score.on_a_tie > 0);
    let risks_ties = is_unchecked && has_ties && arithmetic == Arithmetic::Plain;

    predictions + orders.count() + usize::from(risks_ties)
}

fn has_unsure_order(point: &PointCheck, rows: usize) -> bool {
    point.first_unsure.is_some_and(|position| position < rows)
}

pub fn differences(basis: Basis, display: &Display) -> Vec<Difference> {
    let mut differences = Vec::new();
    for &solved in basis.trials {
        let check = solved.float_check(basis.dataset, basis.arithmetic);
        let task = solved.trial.id.task_number();
        let rounding = |lines| Difference {
            task,
            lines,
            ks: Vec::new(),
            reason: Doubt::Rounding,
        };

        let mut worked = points::worked(basis, solved).into_iter();
        if worked.any(|(working, point)| {
            has_unsure_order(point, display.rows) || !display.has_sure_digits(working, point)
        }) {
            differences.push(rounding("rows"));
        }
        differences.extend(Difference::new(task, "predictions", &check.predictions));

        let Some((evaluate, evaluation)) =
            (solved.trial.evaluate.as_ref()).zip(solved.result.evaluation.as_ref())
        else {
            continue;
        };
        let lines = match &check.scores[..] {
            [_] => "results",
            scores if is_best_sure(evaluation, scores) => "scores",
            _ => "scores_and_rest",
        };
        let of_scores = Difference::new(task, lines, &check.scores);
        let covers_all = of_scores.is_some() && lines != "scores";
        differences.extend(of_scores);

        let measures = || Measures::new(evaluate.data(basis.dataset), &evaluation.predictions);
        if basis.library == Program::ScikitLearn && !covers_all && !measures().has_sure_averages {
            differences.push(rounding("averages"));
        }
    }
    differences
}

impl Difference {
    fn new(task: Option<usize>, lines: &'static str, by_k: &[(usize, Doubtful)]) -> Option<Self> {
        let doubted = by_k.iter().filter(|(_, doubtful)| doubtful.count > 0);
        Some(Self {
            task,
            lines,
            ks: doubted.clone().map(|&(k, _)| k).collect(),
            reason: doubted.map(|(_, doubtful)| doubtful.doubt).max()??,
        })
    }
}

/// Whether the best K's predictions are sure, and it stays the best however the others fall.
fn is_best_sure(evaluation: &Evaluation, by_k: &[(usize, Doubtful)]) -> bool {
    let best = evaluation.best;
    let to_beat = evaluation.scores[best].correct;

    let mut others = evaluation.scores.iter().zip(by_k).enumerate();
    others.all(|(at, (score, (_, doubtful)))| {
        // Of equal scores the smallest K is taken.
        score.correct + doubtful.count + usize::from(at < best) <= to_beat
    })
}
