//! How much of a working is kept for display. No prediction depends on it, but long decimals cost
//! too much time and memory to compute for rows that no page shows.

use crate::knn::{Ranking, Samples};

/// Rows past the K-th that can be named as tied with it. Any more are only counted.
pub const NAMED_TIES: usize = 200;
/// A dataset of up to this many rows is ranked in full.
pub const FULL_TABLE: usize = 20;
/// The fewest and the most rows that the distance table of a larger one shows.
pub const SHORTEST_TABLE: usize = 10;
pub const LONGEST_TABLE: usize = 30;
/// Rows past the last voter and its ties, which show that the rest are farther.
const FURTHER_ROWS: usize = 2;
/// The differences of more features than this fit no table.
const WIDEST_TABLE: usize = 12;

/// As many of a row's values as any table could show.
pub fn first_values(values: &[f64]) -> &[f64] {
    &values[..values.len().min(WIDEST_TABLE)]
}

#[derive(Clone, Copy)]
pub struct Detail {
    /// The rows of the distance table: 0 if the working is not shown.
    pub table_rows: usize,
    /// Those, and any more that vote.
    pub measured_rows: usize,
    features: usize,
}

impl Detail {
    pub fn new(is_shown: bool, samples: &Samples, ranking: &Ranking, neighbours: usize) -> Self {
        let table_rows = match samples.rows() {
            _ if !is_shown => 0,
            rows @ ..=FULL_TABLE => rows,
            rows => {
                let wanted = ranking.tied_with(neighbours - 1).end + FURTHER_ROWS;
                wanted.clamp(SHORTEST_TABLE, LONGEST_TABLE).min(rows)
            }
        };
        Self {
            table_rows,
            measured_rows: table_rows.max(neighbours),
            features: samples.width(),
        }
    }

    pub fn is_shown(self) -> bool {
        self.table_rows > 0
    }

    /// Whether the row at this position shows each feature's term. The nearest is always written out.
    pub fn keeps_terms(self, position: usize) -> bool {
        position < self.table_rows && (position == 0 || self.features <= WIDEST_TABLE)
    }
}
