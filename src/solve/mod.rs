//! An experiment into its solution: rankings, tallies, ties, scores, maps and personal points.
//! Nothing later computes any of them again.

mod deal;
mod maps;
mod questions;
mod working;

use std::collections::BTreeSet;

use rayon::prelude::*;

pub use self::maps::{Maps, Plane};
pub use self::questions::{Question, questions, task_questions};
pub use self::working::{Ranked, Swap, Vote, Working, work_out};
use crate::dataset::{Dataset, Point};
use crate::diagnostic::{Error, Result};
use crate::experiment::{Experiment, Task, Trial};
use crate::knn::{Classifier, Evaluation, Exact, Metric, Ruler, evaluate, spread_out};

/// Told each further share of the work that is done.
pub type Progress<'a> = &'a (dyn Fn(f64) + Sync);

/// Everything that an experiment computes.
pub struct Solution {
    /// The worked example's, and then each task's.
    pub(crate) outcomes: Vec<Outcome>,
    pub(crate) plane: Plane,
    pub(crate) maps: Vec<Maps>,
    /// For each task with personal points.
    pub(crate) deals: Vec<Option<Deal>>,
    unmet: Error,
}

pub struct Outcome {
    pub workings: Vec<Working>,
    pub evaluation: Option<Evaluation>,
    /// Each feature's centre and spread over the whole dataset, where it is scaled.
    pub fit: Vec<Option<(Exact, Exact)>>,
    /// The first rows of the dataset, scaled.
    pub scaled_rows: Vec<Vec<Exact>>,
    /// The feature that supplies most of the distances, and its share.
    pub dominant: Option<(usize, f64)>,
}

/// One task's personal points.
pub struct Deal {
    /// For each student, in the roster's order.
    pub hands: Vec<Vec<Working>>,
    /// Whether points where K makes no difference had to be mixed in, so that guessing does not pay.
    pub mixed: bool,
    /// Whether the data allow only one set of answers.
    pub guessable: bool,
}

impl Solution {
    /// The predictions that differ from the experiment's `expect`, if any do.
    pub fn unmet_expectations(&self) -> Option<&Error> {
        Some(&self.unmet).filter(|unmet| !unmet.diagnostics().is_empty())
    }

    /// A task's points as one student gets them.
    pub(crate) fn points(&self, task: usize, student: usize) -> Vec<Point> {
        self.workings(task, student)
            .iter()
            .map(|working| working.point.clone())
            .collect()
    }

    /// A task's workings as one student, counted in the roster's order, gets them.
    pub(crate) fn workings(&self, task: usize, student: usize) -> &[Working] {
        self.deals[task]
            .as_ref()
            .map_or(&self.outcomes[task + 1].workings, |deal| {
                &deal.hands[student]
            })
    }
}

impl Experiment {
    /// Classifies, evaluates and deals the personal points.
    ///
    /// # Errors
    ///
    /// If the data leave no room for personal points.
    pub fn solve(&self) -> Result<Solution> {
        self.solve_with(&|_| ())
    }

    pub(crate) fn solve_with(&self, progress: Progress) -> Result<Solution> {
        let trials: Vec<&Trial> = self.trials().map(|(_, trial)| trial).collect();
        let busy = trials
            .iter()
            .map(|trial| {
                usize::from(trial.evaluate.is_some()) + usize::from(!trial.points.is_empty())
            })
            .sum::<usize>();
        let solve = |trial: &&Trial| {
            Outcome::new(&self.dataset, trial, &|share| progress(share / busy as f64))
        };
        // One at a time: each uses every core, and a large index should not be held many times over.
        let outcomes: Vec<Outcome> = trials.iter().map(solve).collect();
        let (plane, deals) = (Plane::of(&self.dataset), self.deal()?);
        Ok(Solution {
            maps: maps::draw(self, &plane, &outcomes),
            unmet: self.unmet(&outcomes),
            outcomes,
            plane,
            deals,
        })
    }

    pub(crate) fn deal(&self) -> Result<Vec<Option<Deal>>> {
        let deal = |(at, task): (usize, &Task)| {
            let (Some((count, place)), Some(students)) = (&task.personal, &self.students) else {
                return Ok(None);
            };
            // Tasks are told apart by their settings alone, since their titles are prose.
            let settings = |task: &Task| {
                (
                    BTreeSet::from_iter(task.trial.ks.clone()),
                    task.trial.method,
                )
            };
            let is_twin =
                |other: &&Task| other.personal.is_some() && settings(other) == settings(task);
            let classifier = Classifier::new(&self.dataset.samples, task.trial.method);
            let dealt = deal::deal(
                &classifier,
                &task.trial.ks,
                self.tasks[..at].iter().filter(is_twin).count(),
                *count,
                students,
            );
            let dealt = dealt.ok_or_else(|| {
                place.error(
                    "these data leave no point whose class is clear of ties",
                    "add rows or features that differ, or use an odd K",
                )
            })?;
            let hand = |points: Vec<Vec<f64>>| {
                points
                    .into_iter()
                    .map(|values| self.dataset.point(values))
                    .collect::<Vec<Point>>()
            };
            let points: Vec<Point> = dealt.hands.into_iter().flat_map(hand).collect();
            let mut workings =
                work_out(&classifier, &points, &task.trial.ks, usize::MAX, &|_| ()).into_iter();
            let hands = students
                .roster
                .iter()
                .map(|_| workings.by_ref().take(*count).collect())
                .collect();
            Ok(Some(Deal {
                hands,
                mixed: dealt.mixed,
                guessable: dealt.guessable,
            }))
        };
        self.tasks
            .par_iter()
            .enumerate()
            .map(deal)
            .collect::<Vec<_>>()
            .into_iter()
            .collect()
    }

    fn unmet(&self, outcomes: &[Outcome]) -> Error {
        let mut unmet = Error::default();
        for ((_, trial), outcome) in self.trials().zip(outcomes) {
            let votes = outcome
                .workings
                .iter()
                .flat_map(|working| working.votes.iter().map(move |vote| (working, vote)));
            for ((working, vote), (expected, place)) in votes
                .zip(&trial.expect)
                .filter(|((_, vote), expected)| vote.winner != expected.0)
            {
                let (expected, got) = (
                    self.dataset.class_name(*expected),
                    self.dataset.class_name(vote.winner),
                );
                let problem = format!(
                    "expected `{expected}` for {} with K = {}, but the prediction is `{got}`",
                    working.point, vote.k
                );
                unmet.push(
                    place.error(
                        problem,
                        "`knnlab classify` shows the working; change `expect` if the prediction is right",
                    ),
                );
            }
        }
        unmet
    }
}

impl Outcome {
    /// Test points that get their working shown; any more get a line each.
    pub const WORKED_POINTS: usize = 8;
    const SCALED_ROWS: usize = 20;

    pub fn new(dataset: &Dataset, trial: &Trial, progress: Progress) -> Self {
        let evaluation = trial.evaluate.as_ref().map(|plan| {
            evaluate(
                &plan.data(dataset).samples,
                trial.method,
                &plan.plan,
                &plan.ks,
                progress,
            )
        });
        let samples = &dataset.samples;
        let classifier = Classifier::new(samples, trial.method);
        let ruler = Ruler::new(&classifier, samples.row(0));
        let paper = ruler.paper();
        let scaled = if paper.fit.iter().any(Option::is_some) {
            samples.rows().min(Self::SCALED_ROWS)
        } else {
            0
        };
        Self {
            workings: work_out(
                &classifier,
                &trial.points,
                &trial.ks,
                Self::WORKED_POINTS,
                progress,
            ),
            evaluation,
            fit: paper.fit.clone(),
            scaled_rows: (0..scaled)
                .map(|row| paper.scaled(samples.row(row)))
                .collect(),
            dominant: dominant_feature(&classifier, trial.points.first()),
        }
    }
}

/// Measured from the first test point or, without one, between rows.
fn dominant_feature(classifier: &Classifier, point: Option<&Point>) -> Option<(usize, f64)> {
    let samples = classifier.samples;
    if samples.width() < 2
        || !matches!(
            classifier.method.metric,
            Metric::Euclidean | Metric::Manhattan | Metric::Minkowski
        )
    {
        return None;
    }
    let (rows, mut sums) = (
        spread_out(samples.rows(), (20_000 / samples.width()).clamp(20, 1000)),
        vec![0.0; samples.width()],
    );
    for (at, &row) in rows.iter().enumerate() {
        let from = point.map_or(samples.row(rows[(at * 37 + 11) % rows.len()]), |point| {
            &point.values
        });
        sums.iter_mut()
            .zip(Ruler::new(classifier, from).contributions(samples.row(row)))
            .for_each(|(sum, part)| *sum += part);
    }
    let (feature, largest) = sums.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1))?;
    Some((feature, largest / sums.iter().sum::<f64>()))
        .filter(|(_, share)| *share >= if samples.width() > 3 { 0.8 } else { 0.9 })
}
