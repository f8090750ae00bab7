//! What a task's method changes, beside the worked example's.

use std::cmp::Ordering;

use foldhash::HashSet;
use schemars::JsonSchema;
use serde::Serialize;

use super::Partial;
use super::scores::Scores;
use crate::dataset::Dataset;
use crate::solve::{SolvedTrial, Working};

const LISTED_PAIRS: usize = 30;

/// A task beside the worked example.
#[derive(Serialize, JsonSchema)]
pub struct Comparison {
    /// Whether they have a classification or a split in common.
    has_findings: bool,
    /// The classifications that both make.
    pairs: Partial<Pair>,
    /// Their K values, ascending.
    ks: Vec<usize>,
    /// How many of them give another class.
    pub changed: usize,
    /// The one that does, if there is just one.
    only_change: Option<Pair>,
    /// How many of them have other neighbours.
    other_neighbours: usize,
    /// Whether both are scored in the same way, on the same held-out rows.
    same_split: bool,
    /// Their best scores, if so.
    best: Option<BestScores>,
}

/// One point and K under two methods.
#[derive(Clone, Serialize, JsonSchema)]
struct Pair {
    /// The point in brackets.
    point: String,
    /// K.
    k: usize,
    /// The worked example's prediction.
    before: String,
    /// The task's prediction.
    after: String,
    #[serde(skip)]
    has_other_neighbours: bool,
}

/// The score of the best K under two methods.
#[derive(Serialize, JsonSchema)]
struct BestScores {
    /// Whether it `rises`, `falls` or `stays`.
    trend: &'static str,
    /// The worked example's.
    before: String,
    /// Its K.
    before_k: usize,
    /// The task's.
    after: String,
    /// Its K.
    after_k: usize,
}

impl Comparison {
    pub fn new(dataset: &Dataset, example: SolvedTrial, task: SolvedTrial) -> Self {
        let mut pairs = Vec::new();
        for (before, after) in example.workings().iter().zip(task.workings()) {
            if before.point == after.point {
                pairs.extend(Pair::all(dataset, before, after));
            }
        }

        let mut ks: Vec<usize> = pairs.iter().map(|pair| pair.k).collect();
        ks.sort_unstable();
        ks.dedup();

        let changes: Vec<&Pair> = pairs.iter().filter(|p| p.before != p.after).collect();
        let best = BestScores::new(example, task);
        Self {
            has_findings: !pairs.is_empty() || best.is_some(),
            ks,
            changed: changes.len(),
            only_change: (changes.len() == 1).then(|| changes[0].clone()),
            other_neighbours: pairs.iter().filter(|p| p.has_other_neighbours).count(),
            pairs: Partial::of(pairs.into_iter(), LISTED_PAIRS),
            same_split: best.is_some(),
            best,
        }
    }
}

impl Pair {
    /// One for each K that two workings of a point share.
    fn all(dataset: &Dataset, before: &Working, after: &Working) -> Vec<Self> {
        let mut pairs = Vec::new();
        for (new, near) in after.neighbourhoods().enumerate() {
            if let Some(old) = before.position(near.k) {
                pairs.push(Self {
                    point: after.point.to_string(),
                    k: near.k,
                    before: before.prediction_text(dataset, old),
                    after: after.prediction_text(dataset, new),
                    has_other_neighbours: neighbours(before, old) != neighbours(after, new),
                });
            }
        }
        pairs
    }
}

fn neighbours(working: &Working, at: usize) -> HashSet<usize> {
    let rows = working.neighbourhood(at).among(&working.rows);
    rows.iter().map(|row| row.row).collect()
}

impl BestScores {
    fn new(example: SolvedTrial, task: SolvedTrial) -> Option<Self> {
        let old = Scores::of(example)?;
        let new = Scores::of(task)?;
        let is_comparable = old.evaluate.tests_same_rows(new.evaluate)
            && old.evaluate.scoring == new.evaluate.scoring
            && old.evaluate.tuning == new.evaluate.tuning;
        if !is_comparable {
            return None;
        }

        let before = &old.outcome.result().value;
        let after = &new.outcome.result().value;
        let gain = new.name().compare(after, before);
        Some(Self {
            trend: match if new.name().is_error() {
                gain.reverse()
            } else {
                gain
            } {
                Ordering::Greater => "rises",
                Ordering::Equal => "stays",
                Ordering::Less => "falls",
            },
            before: old.show(before),
            before_k: old.best_k(),
            after: new.show(after),
            after_k: new.best_k(),
        })
    }
}
