//! Rows that tie for the last places among the neighbours, whether those vote or are averaged.

use schemars::JsonSchema;
use serde::Serialize;

use super::Partial;
use crate::dataset::Dataset;
use crate::digits::Digits;
use crate::knn::Exact;
use crate::solve::{Neighbourhood, Working};

pub const NAMED_ROWS: usize = 8;

/// A tie for the last places among the K.
#[derive(Serialize, JsonSchema)]
pub struct Boundary {
    /// The distance that they share.
    distance: String,
    /// How many places they compete for.
    places: usize,
    /// The names of all the tied rows.
    rows: Partial<String>,
    /// Those that take part.
    voting: Partial<String>,
    /// Those that do not.
    left_out: Partial<String>,
}

/// A tie for the last places in which every row takes part.
#[derive(Serialize, JsonSchema)]
pub struct Extension {
    /// The distance that they share.
    distance: String,
    /// The names of the tied rows.
    rows: Partial<String>,
    /// How many neighbours that makes.
    neighbours: usize,
}

impl Boundary {
    pub fn new(
        dataset: &Dataset,
        working: &Working,
        near: &Neighbourhood,
        distances: Digits,
    ) -> Option<Self> {
        let last = &working.rows[near.k - 1];
        // Rows that would have had no say are not worth a note.
        if near.tied_out_count == 0 || last.weight == Exact::ZERO {
            return None;
        }

        let places = near.tied_in.len();
        let all = near.tied_in.iter().chain(&near.tied_out);
        Some(Self {
            distance: distances.show(&last.measurement.distance),
            places,
            rows: row_names(dataset, all, places + near.tied_out_count),
            voting: row_names(dataset, &near.tied_in, places),
            left_out: row_names(dataset, &near.tied_out, near.tied_out_count),
        })
    }
}

impl Extension {
    pub fn new(
        dataset: &Dataset,
        working: &Working,
        near: &Neighbourhood,
        distances: Digits,
    ) -> Option<Self> {
        let neighbours = near.among(&working.rows);
        let last = &neighbours[near.k - 1];
        if near.size == near.k || last.weight == Exact::ZERO {
            return None;
        }

        let nearer = neighbours.partition_point(|other| other.dense_rank < last.dense_rank);
        let tied = neighbours[nearer..].iter().map(|tied| &tied.row);
        Some(Self {
            distance: distances.show(&last.measurement.distance),
            rows: row_names(dataset, tied, near.size - nearer),
            neighbours: near.size,
        })
    }
}

/// The first of `count` rows.
pub fn row_names<'r>(
    dataset: &Dataset,
    rows: impl IntoIterator<Item = &'r usize>,
    count: usize,
) -> Partial<String> {
    let named = rows.into_iter().take(NAMED_ROWS);
    Partial::new(named.map(|&row| dataset.row_name(row)).collect(), count)
}
