//! The rows that take part at one K, whether they vote or are averaged.

use super::Ranked;
use crate::knn::{DistanceTies, Query, Ranking, TiedRows};

pub struct Neighbourhood {
    pub k: usize,
    /// How many rows take part: K, or more under `distance_ties: all`.
    pub size: usize,
    /// How many of them the working lists. Any others are as far as the last of those.
    pub listed: usize,
    /// If rows at the K-th row's distance are left out: those that take part, and those that do not.
    pub tied_in: Vec<usize>,
    pub tied_out: Vec<usize>,
    /// Rows left out by the tie, including any too many to name.
    pub tied_out_count: usize,
    /// The distance of the nearest row that is farther than the K-th, if one was ranked.
    pub next_distance: Option<f64>,
}

impl Neighbourhood {
    pub(super) fn new(query: &Query, ranking: &Ranking, k: usize, ties: DistanceTies) -> Self {
        let listed = ranking.taken(k, ties);
        let unlisted = ranking
            .taken_unlisted(k, ties)
            .map_or(0, |tie| tie.unlisted_rows);
        let tied = TiedRows::at(k, ranking, ties);
        let next = ranking.neighbours.get(ranking.tied_with(k - 1).end);

        Self {
            k,
            size: listed + unlisted,
            listed,
            tied_out_count: tied.left_out.len() + tied.unlisted,
            tied_in: tied.voting,
            tied_out: tied.left_out,
            next_distance: next.map(|next| query.distance(query.length(next.row))),
        }
    }

    /// Those of a working's rows that take part.
    pub fn among<'a>(&self, rows: &'a [Ranked]) -> &'a [Ranked] {
        &rows[..self.listed]
    }
}
