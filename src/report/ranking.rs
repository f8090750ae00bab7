//! The table of one point's distances, and the columns that lead up to them.

use schemars::JsonSchema;
use serde::Serialize;

use super::Partial;
use super::boundary::NAMED_ROWS;
use super::dataset::{Row, TABLE_FEATURES};
use super::digits::Digits;
use super::scaling::SCALED_DIGITS;
use crate::dataset::Dataset;
use crate::knn::{Exact, ExactScale, Method};
use crate::solve;
use crate::solve::distance_digits;

// The significant digits of a feature's term, and of the terms' sum.
const TERM_DIGITS: isize = 6;
const SUM_DIGITS: isize = 4;
/// The least digits of the product and the lengths in a cosine.
const COSINE_DIGITS: isize = 5;
/// The most groups of equally far rows that get a note.
const NOTED_GROUPS: usize = 4;

/// The columns of a distance table from the first difference to the distance.
#[derive(Serialize, JsonSchema)]
pub struct Steps {
    /// The features whose differences get a column. `method.sums` and the distance follow.
    features: Vec<String>,
    /// How many columns there are in all.
    count: usize,
}

/// A line of the distance table.
#[derive(Serialize, JsonSchema)]
pub struct Ranked {
    /// Its place, from 1.
    rank: usize,
    #[serde(flatten)]
    row: Row,
    /// Its cells in the point's `steps`.
    steps: Vec<String>,
    /// Per feature, the row's value less the point's; for cosine, their product.
    terms: Vec<String>,
    /// The sum that the root is taken of; for cosine, the dot product.
    pub sum: String,
    /// The length of the row, for cosine.
    pub length: Option<String>,
    /// The distance.
    pub distance: String,
    /// The weight of its vote.
    weight: String,
    /// Whether it is among the K nearest, for the largest K.
    is_neighbour: bool,
    /// The smallest of the K values at which it votes, if it does. A row of weight 0 does not.
    votes_from: Option<usize>,
    /// Whether it is exactly as far as the row above.
    tied: bool,
}

/// Rows at one distance.
#[derive(Serialize, JsonSchema)]
pub struct Equal {
    /// Their names.
    rows: Partial<String>,
    /// The distance.
    distance: String,
    /// Whether no row is nearer.
    nearest: bool,
}

impl Steps {
    /// The differences of more than `room` features get no columns.
    pub fn new(dataset: &Dataset, method: Method, room: usize) -> Self {
        let mut features = Vec::new();
        let has_differences = method.geometry().is_some() && !method.measures_angle();
        if has_differences && dataset.features.len() <= room {
            features.extend(dataset.features.iter().map(|feature| feature.name.clone()));
        }

        Self {
            count: features.len() + method.metric.definition().columns.len() + 1,
            features,
        }
    }
}

/// One point's nearest rows, with how each column of theirs is written.
pub struct Ranking<'a> {
    dataset: &'a Dataset,
    working: &'a solve::Working,
    has_sum_column: bool,
    pub steps: Steps,
    pub terms: Vec<Digits>,
    pub sums: Digits,
    pub lengths: Digits,
    pub distances: Digits,
}

impl<'a> Ranking<'a> {
    /// `scales` is empty where the distances are those of the values as given.
    pub fn new(
        dataset: &'a Dataset,
        method: Method,
        scales: &[Option<ExactScale>],
        working: &'a solve::Working,
    ) -> Self {
        let shown = working.rows[..working.shown].iter();
        let measurements = shown.map(|row| &row.measurement);
        let distances = distance_digits(working, method);

        // Of a wide dataset, only the nearest row keeps its terms.
        let mut terms = Vec::new();
        for feature in 0..dataset.features.len().min(TABLE_FEATURES) {
            let column = measurements
                .clone()
                .filter_map(|row| row.terms.get(feature));
            terms.push(match scales.get(feature) {
                Some(Some(_)) => SCALED_DIGITS,
                _ => Digits::readable(column, TERM_DIGITS),
            });
        }

        // A cosine distance is 1 less a ratio, so its parts need a digit for each of its
        // decimals, and two more.
        let of_ratio = (distances.decimals + 2).max(COSINE_DIGITS);
        let sums = measurements.clone().map(|row| &row.sum);
        let lengths = measurements.flat_map(|row| row.norms.iter().flatten());

        Self {
            dataset,
            working,
            has_sum_column: !method.metric.definition().columns.is_empty(),
            steps: Steps::new(dataset, method, TABLE_FEATURES),
            terms,
            sums: match method.measures_angle() {
                true => Digits::readable(sums, of_ratio),
                false => Digits::distinguishing(sums, SUM_DIGITS),
            },
            lengths: Digits::readable(lengths, of_ratio),
            distances,
        }
    }

    pub fn has_terms(&self) -> bool {
        self.dataset.features.len() <= TABLE_FEATURES
    }

    pub fn rows(&self, weights: Digits) -> Partial<Ranked> {
        let rows = (0..self.working.shown).map(|at| self.row(at, weights));
        Partial::new(rows.collect(), self.dataset.rows())
    }

    fn row(&self, at: usize, weights: Digits) -> Ranked {
        let rows = &self.working.rows;
        let measurement = &rows[at].measurement;

        let mut terms = Vec::new();
        if self.has_terms() {
            let columns = self.terms.iter().zip(&measurement.terms);
            terms.extend(columns.map(|(digits, term)| digits.show(term)));
        }
        let sum = self.sums.show(&measurement.sum);
        let norms = measurement.norms.as_ref();
        let length = norms.map(|[length, _]| self.lengths.show(length));
        let distance = self.distances.show(&measurement.distance);

        let mut steps = terms[..self.steps.features.len()].to_vec();
        if self.has_sum_column {
            steps.push(sum.clone());
        }
        steps.extend(length.clone());
        steps.push(distance.clone());

        let joined = self
            .working
            .neighbourhoods()
            .filter(|near| near.listed > at);
        let first_k = joined.map(|near| near.k).min();
        Ranked {
            rank: at + 1,
            row: Row::new(self.dataset, rows[at].row),
            steps,
            terms,
            sum,
            length,
            distance,
            weight: weights.show(&rows[at].weight),
            is_neighbour: first_k.is_some(),
            votes_from: first_k.filter(|_| rows[at].weight != Exact::ZERO),
            tied: at > 0 && rows[at - 1].dense_rank == rows[at].dense_rank,
        }
    }

    /// The groups of neighbours that are equally far.
    pub fn equal(&self) -> Vec<Equal> {
        let rows = &self.working.rows;
        let farthest = &rows[self.working.neighbours().len() - 1];

        rows[..self.working.shown]
            .chunk_by(|a, b| a.dense_rank == b.dense_rank)
            .filter(|group| group.len() > 1 && group[0].dense_rank <= farthest.dense_rank)
            .take(NOTED_GROUPS)
            .map(|group| self.group(group))
            .collect()
    }

    fn group(&self, group: &[solve::Ranked]) -> Equal {
        let names = group.iter().map(|row| self.dataset.row_name(row.row));

        Equal {
            rows: Partial::of(names, NAMED_ROWS),
            distance: self.distances.show(&group[0].measurement.distance),
            nearest: group[0].dense_rank == self.working.rows[0].dense_rank,
        }
    }
}
