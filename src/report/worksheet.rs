//! The room that a task leaves for a student's working.

use schemars::JsonSchema;
use serde::Serialize;

use super::ranking::Steps;
use crate::dataset::{Dataset, Point};
use crate::experiment::Trial;
use crate::knn::DistanceTies;

/// More points than this are worked on other paper.
const WORKED_POINTS: usize = 4;
/// A dataset of up to this many rows gets a line for each.
const LISTED_ROWS: usize = 15;
/// Handwriting needs wider columns than print.
const WRITTEN_FEATURES: usize = 4;
const LISTED_RANKS: usize = 30;
/// The scores of more K values than this are plotted rather than listed.
const LISTED_SCORES: usize = 12;

/// The tables that a student fills in.
#[derive(Serialize, JsonSchema)]
pub struct Worksheet {
    /// The points that get a table of distances, in brackets.
    points: Vec<String>,
    /// Its columns of working, if it has a line for every row of the dataset.
    steps: Option<Steps>,
    /// If not, how many places of the ranking it has a line for.
    ranks: usize,
    /// Whether the task needs more places than that.
    has_more_ranks: bool,
    /// Whether an evaluation gets a table, with a line for each K.
    lists_scores: bool,
}

impl Worksheet {
    pub fn new(dataset: &Dataset, trial: &Trial, points: &[Point]) -> Self {
        let worked = if points.len() <= WORKED_POINTS {
            points
        } else {
            &[]
        };
        let largest_k = trial.ks.iter().copied().max().unwrap_or(0);
        // Spare lines, whose number tells nothing of how many rows tie.
        let ranks = match trial.method.distance_ties {
            DistanceTies::RowOrder => largest_k,
            DistanceTies::All => (2 * largest_k + 2).min(dataset.rows()),
        };
        let scored_ks = trial.evaluate.as_ref().map_or(0, |plan| plan.ks.len());

        Self {
            points: worked.iter().map(Point::to_string).collect(),
            steps: (dataset.rows() <= LISTED_ROWS)
                .then(|| Steps::new(dataset, trial.method, WRITTEN_FEATURES)),
            ranks: ranks.min(LISTED_RANKS),
            has_more_ranks: largest_k > LISTED_RANKS,
            lists_scores: scored_ks <= LISTED_SCORES,
        }
    }
}
