//! Putting rows in order of distance. The rule for equal distances lives here and nowhere else.
//!
//! A *length* is an `f64` that orders rows as their distances do.

use std::cell::LazyCell;
use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::knn::distance::{DistinctPoint, Query};
use dashu_int::UBig;

// Which of the rows at the K-th row's distance take part: the earliest until there are K, or all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DistanceTies {
    #[default]
    RowOrder,
    All,
}

#[derive(Clone, Copy, Debug)]
pub struct Neighbour {
    pub row: u32,
    /// Shared by rows that are equally far on paper, and rising with distance.
    pub dense_rank: u32,
    /// NaN if lengths were not requested, and the row is clearly apart from the others.
    pub length: f64,
}

/// The nearest rows, nearest first; equal distances keep row order.
#[derive(Clone, Debug, Default)]
pub struct Ranking {
    pub neighbours: Vec<Neighbour>,
    truncated_tie: TruncatedTie,
    /// The length of the nearest row that is farther than all those listed, if it was measured.
    pub next_length: Option<f64>,
    /// The most rows that are listed.
    depth: usize,
    /// Scratch space, whose allocation is reused.
    measured: Vec<Measured>,
}

/// The rows at the last neighbour's distance, where there are more than the ranking lists. They
/// go by distinct point, so that thousands of duplicates cost no more than one row.
#[derive(Clone, Debug, Default)]
pub struct TruncatedTie {
    /// Those of the listed rows too. Empty if every tied row is listed.
    pub points: Vec<DistinctPoint>,
    /// A row on one of the points that is being tested, and so is no neighbour.
    pub excluded_row: Option<u32>,
    pub unlisted_rows: usize,
}

#[derive(Clone, Copy, Debug)]
struct Measured {
    length: f64,
    point: DistinctPoint,
}

/// A point with the whole number that orders it as on paper.
struct Keyed {
    key: UBig,
    measured: Measured,
}

impl Ranking {
    /// The `depth` nearest rows, found by measuring them all.
    pub fn of_all(query: &Query, depth: usize) -> Self {
        let mut ranking = Self::default();
        ranking.start(depth);
        ranking.add_unordered(query, query.training.points.iter().copied());
        ranking
    }

    /// The listed neighbours that are exactly as far as the one at `position`.
    pub fn tied_with(&self, position: usize) -> Range<usize> {
        let dense_rank = self.neighbours[position].dense_rank;
        let start = self
            .neighbours
            .partition_point(|other| other.dense_rank < dense_rank);
        let end = self
            .neighbours
            .partition_point(|other| other.dense_rank <= dense_rank);
        start..end
    }

    /// How many of the listed neighbours take part for this K.
    #[inline]
    pub fn taken(&self, k: usize, ties: DistanceTies) -> usize {
        match ties {
            DistanceTies::All if self.splits_a_tie(k) => self.tied_with(k - 1).end,
            _ => k,
        }
    }

    /// The tie whose unlisted rows take part for this K too, if there is one.
    #[inline]
    pub fn taken_unlisted(&self, k: usize, ties: DistanceTies) -> Option<&TruncatedTie> {
        match ties {
            DistanceTies::RowOrder => None,
            DistanceTies::All => self.truncated_tie_with(k - 1),
        }
    }

    /// The tie that the neighbour at `position` is in, if it goes on past the end of the list.
    #[inline]
    pub fn truncated_tie_with(&self, position: usize) -> Option<&TruncatedTie> {
        let is_truncated = self.truncated_tie.unlisted_rows > 0
            && Some(self.neighbours[position].dense_rank) == self.last_dense_rank();
        is_truncated.then_some(&self.truncated_tie)
    }

    /// Whether the row after the first `k` is exactly as far as the last of them.
    #[inline]
    pub fn splits_a_tie(&self, k: usize) -> bool {
        match self.neighbours.get(k) {
            Some(next) => next.dense_rank == self.neighbours[k - 1].dense_rank,
            None => self.truncated_tie.unlisted_rows > 0,
        }
    }

    /// Becomes `whole` without a row on the query's point. The row goes by its number, so its
    /// duplicates stay.
    pub fn copy_without(&mut self, whole: &Ranking, row: u32) {
        self.neighbours.clone_from(&whole.neighbours);
        self.next_length = whole.next_length;
        self.truncated_tie
            .points
            .clone_from(&whole.truncated_tie.points);
        self.truncated_tie.unlisted_rows = whole.truncated_tie.unlisted_rows;

        let is_in_truncated_tie = match self.neighbours.iter().position(|near| near.row == row) {
            Some(at) => Some(self.neighbours.remove(at).dense_rank) == whole.last_dense_rank(),
            None => {
                // No row is nearer to a point than the point itself, so it is among the unlisted.
                self.truncated_tie.unlisted_rows -= 1;
                true
            }
        };
        self.truncated_tie.excluded_row = is_in_truncated_tie.then_some(row);
    }

    #[inline]
    fn last_dense_rank(&self) -> Option<u32> {
        self.neighbours.last().map(|last| last.dense_rank)
    }

    #[inline]
    fn next_dense_rank(&self) -> u32 {
        self.last_dense_rank()
            .map_or(0, |dense_rank| dense_rank + 1)
    }

    pub(super) fn start(&mut self, depth: usize) {
        self.neighbours.clear();
        self.truncated_tie.points.clear();
        self.truncated_tie.unlisted_rows = 0;
        self.next_length = None;
        self.depth = depth;
    }

    /// How many more rows can be listed.
    #[inline]
    pub(super) fn room(&self) -> usize {
        self.depth - self.neighbours.len()
    }

    /// Appends one point that is clearly next, without measuring it.
    #[inline]
    pub(super) fn add_next(&mut self, query: &Query, point: DistinctPoint) {
        if point.duplicates().is_some() {
            return self.add_tie(query, f64::NAN, std::iter::once(point));
        }
        self.neighbours.push(Neighbour {
            row: point.first_row,
            dense_rank: self.next_dense_rank(),
            length: f64::NAN,
        });
    }

    /// Appends points that are all farther than those added so far.
    pub(super) fn add_unordered(
        &mut self,
        query: &Query,
        points: impl Iterator<Item = DistinctPoint>,
    ) {
        let mut measured = std::mem::take(&mut self.measured);
        measured.clear();
        measured.extend(points.map(|point| Measured {
            length: query.length(point.first_row),
            point,
        }));
        sort_nearest(&mut measured, self.depth, query);

        // The error grows with the length, so the farthest point's serves for all.
        let farthest = measured.last().map_or(0.0, |last| last.length);
        let uncertainty = 2.0 * query.error(farthest);
        let close_is_tied = LazyCell::new(|| query.ties_within(2.0 * uncertainty, farthest));

        // A search finds at least `depth` points, and each that is listed has at least one row.
        let mut sure_points = self.room();
        for close in measured.chunk_by(|a, b| b.length - a.length <= uncertainty) {
            if self.room() == 0 {
                let next = (sure_points > 0).then_some(close[0].length);
                self.next_length = self.next_length.or(next);
                break;
            }
            sure_points = sure_points.saturating_sub(close.len());

            if close.len() == 1 || *close_is_tied || all_surely_tie(query, close) {
                self.add_tie(query, close[0].length, close.iter().map(|each| each.point));
            } else {
                self.add_exactly(query, close);
            }
        }
        self.measured = measured;
    }

    /// Orders points that floats cannot.
    fn add_exactly(&mut self, query: &Query, close: &[Measured]) {
        let training = query.training;
        let mut whole = query.whole();
        let keyed = close.iter().map(|&measured| {
            let values = training.values(measured.point);
            let key = training.formula.exact_key(&mut whole, values);
            Keyed { key, measured }
        });
        let mut keyed: Vec<Keyed> = keyed.collect();
        keyed.sort_by(|a, b| a.key.cmp(&b.key));

        for tied in keyed.chunk_by(|a, b| whole.precision.agree(&a.key, &b.key)) {
            if self.room() == 0 {
                self.next_length = Some(tied[0].measured.length);
                break;
            }
            let points = tied.iter().map(|each| each.measured.point);
            self.add_tie(query, tied[0].measured.length, points);
        }
    }

    /// Appends the rows of equally distant points, in row order.
    pub(super) fn add_tie(
        &mut self,
        query: &Query,
        length: f64,
        points: impl Iterator<Item = DistinctPoint> + Clone,
    ) {
        let dense_rank = self.next_dense_rank();
        let start = self.neighbours.len();
        let room = self.room();

        let mut tied_rows = 0;
        for point in points.clone() {
            let rows = query.training.rows_at(&point);
            tied_rows += rows.len();
            let earliest = rows.iter().take(room);
            self.neighbours.extend(earliest.map(|&row| Neighbour {
                row,
                dense_rank,
                length,
            }));
        }

        let row = |neighbour: &Neighbour| neighbour.row;
        if self.neighbours.len() > self.depth {
            self.neighbours[start..].select_nth_unstable_by_key(room, row);
            self.neighbours.truncate(self.depth);
        }
        self.neighbours[start..].sort_unstable_by_key(row);

        if tied_rows > room {
            self.truncated_tie.points.extend(points);
            self.truncated_tie.unlisted_rows = tied_rows - room;
        }
    }
}

/// Sorts by length, having dropped any great excess of points that cannot be among the `depth` nearest.
fn sort_nearest(measured: &mut Vec<Measured>, depth: usize, query: &Query) {
    let by_length = |a: &Measured, b: &Measured| a.length.total_cmp(&b.length);
    if measured.len() > 2 * depth {
        let (_, last, _) = measured.select_nth_unstable_by(depth - 1, by_length);
        // Both lengths can be off, and the longer one by a little more.
        let bound = last.length + 3.0 * query.error(last.length);
        measured.retain(|each| each.length <= bound);
    }
    measured.sort_unstable_by(by_length);
}

fn all_surely_tie(query: &Query, close: &[Measured]) -> bool {
    let training = query.training;
    let first = training.values(close[0].point);
    let mut others = close[1..].iter().map(|each| training.values(each.point));
    others.all(|other| training.formula.surely_tie(query, first, other))
}
