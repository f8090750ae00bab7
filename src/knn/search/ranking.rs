//! Putting rows in order of distance. The rule for equal distances lives here and nowhere else.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::knn::distance::{DistinctPoint, Query};
use crate::knn::exact::Exact;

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
    pub level: u32,
    /// NaN if lengths were not requested, and the row is clearly apart from the others.
    pub length: f64,
}

/// The nearest rows, nearest first; equal distances keep row order.
#[derive(Clone, Debug, Default)]
pub struct Ranking {
    pub neighbours: Vec<Neighbour>,
    cut_tie: CutTie,
    /// The most rows that are listed.
    depth: usize,
    /// Kept for its memory.
    measured: Vec<Measured>,
}

/// The rows at the last neighbour's distance, where there are more than the ranking lists. They
/// go by distinct point, so that thousands of duplicates cost no more than one row.
#[derive(Clone, Debug, Default)]
pub struct CutTie {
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

/// A point with the whole numbers that fix its distance, if the metric has any.
struct Signed {
    signature: Option<Vec<i128>>,
    measured: Measured,
}

/// Points that share a signature, with their distance.
struct Group<'a> {
    distance: Exact,
    members: &'a [Signed],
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
        let level = self.neighbours[position].level;
        let start = self.neighbours.partition_point(|other| other.level < level);
        let end = self
            .neighbours
            .partition_point(|other| other.level <= level);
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
    pub fn taken_unlisted(&self, k: usize, ties: DistanceTies) -> Option<&CutTie> {
        match ties {
            DistanceTies::RowOrder => None,
            DistanceTies::All => self.cut_tie_with(k - 1),
        }
    }

    /// The tie that the neighbour at `position` is in, if it goes on past the end of the list.
    #[inline]
    pub fn cut_tie_with(&self, position: usize) -> Option<&CutTie> {
        let is_cut = self.cut_tie.unlisted_rows > 0
            && Some(self.neighbours[position].level) == self.last_level();
        is_cut.then_some(&self.cut_tie)
    }

    /// Whether the row after the first `k` is exactly as far as the last of them.
    #[inline]
    pub fn splits_a_tie(&self, k: usize) -> bool {
        match self.neighbours.get(k) {
            Some(next) => next.level == self.neighbours[k - 1].level,
            None => self.cut_tie.unlisted_rows > 0,
        }
    }

    /// Becomes `whole` without a row on the query's point. The row goes by its number, so its
    /// duplicates stay.
    pub fn copy_without(&mut self, whole: &Ranking, row: u32) {
        self.neighbours.clone_from(&whole.neighbours);
        self.cut_tie.points.clone_from(&whole.cut_tie.points);
        self.cut_tie.unlisted_rows = whole.cut_tie.unlisted_rows;

        let is_in_cut_tie = match self.neighbours.iter().position(|near| near.row == row) {
            Some(at) => Some(self.neighbours.remove(at).level) == whole.last_level(),
            None => {
                // No row is nearer to a point than the point itself, so it is among the unlisted.
                self.cut_tie.unlisted_rows -= 1;
                true
            }
        };
        self.cut_tie.excluded_row = is_in_cut_tie.then_some(row);
    }

    #[inline]
    fn last_level(&self) -> Option<u32> {
        self.neighbours.last().map(|last| last.level)
    }

    #[inline]
    fn next_level(&self) -> u32 {
        self.last_level().map_or(0, |level| level + 1)
    }

    pub(super) fn start(&mut self, depth: usize) {
        self.neighbours.clear();
        self.cut_tie.points.clear();
        self.cut_tie.unlisted_rows = 0;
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
            return self.add_level(query, f64::NAN, std::iter::once(point));
        }
        self.neighbours.push(Neighbour {
            row: point.first_row,
            level: self.next_level(),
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
        let is_exact = query.training.formula.is_exact(query, farthest);
        let doubt = if is_exact {
            0.0
        } else {
            2.0 * query.error(farthest)
        };

        for close in measured.chunk_by(|a, b| b.length - a.length <= doubt) {
            if self.room() == 0 {
                break;
            } else if is_exact || close.len() == 1 {
                self.add_level(query, close[0].length, close.iter().map(|each| each.point));
            } else {
                self.add_exactly(query, close);
            }
        }
        self.measured = measured;
    }

    /// Orders points that floats cannot, measuring one for each signature in long decimals.
    fn add_exactly(&mut self, query: &Query, close: &[Measured]) {
        let mut signed: Vec<Signed> = close.iter().map(|&each| Signed::new(query, each)).collect();
        signed.sort_unstable_by(|a, b| a.signature.cmp(&b.signature));

        let alike: Vec<&[Signed]> = signed.chunk_by(Signed::surely_ties_with).collect();
        if alike.len() == 1 {
            return self.add_level(query, close[0].length, close.iter().map(|each| each.point));
        }

        let mut groups: Vec<Group> = alike
            .into_iter()
            .map(|members| Group::new(query, members))
            .collect();
        groups.sort_by(|a, b| a.distance.cmp(&b.distance));

        let precision = query.exact().precision;
        for tied in groups.chunk_by(|a, b| precision.compare(&a.distance, &b.distance).is_eq()) {
            if self.room() == 0 {
                break;
            }
            let length = tied[0].members[0].measured.length;
            let members = tied.iter().flat_map(|group| group.members);
            self.add_level(query, length, members.map(|member| member.measured.point));
        }
    }

    /// Appends the rows of equally distant points, in row order.
    fn add_level(
        &mut self,
        query: &Query,
        length: f64,
        points: impl Iterator<Item = DistinctPoint> + Clone,
    ) {
        let level = self.next_level();
        let start = self.neighbours.len();
        let room = self.room();

        let mut tied_rows = 0;
        for point in points.clone() {
            let rows = query.training.rows_at(&point);
            tied_rows += rows.len();
            let earliest = rows.iter().take(room);
            self.neighbours
                .extend(earliest.map(|&row| Neighbour { row, level, length }));
        }
        self.neighbours[start..].sort_unstable_by_key(|neighbour| neighbour.row);

        if tied_rows > room {
            self.neighbours.truncate(self.depth);
            self.cut_tie.points.extend(points);
            self.cut_tie.unlisted_rows = tied_rows - room;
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

impl Signed {
    fn new(query: &Query, measured: Measured) -> Self {
        let values = query.training.values(measured.point);
        Self {
            signature: query.training.formula.signature(query, values),
            measured,
        }
    }

    fn surely_ties_with(&self, other: &Self) -> bool {
        self.signature.is_some() && self.signature == other.signature
    }
}

impl<'a> Group<'a> {
    fn new(query: &Query, members: &'a [Signed]) -> Self {
        Self {
            distance: query.measure(members[0].measured.point.first_row).distance,
            members,
        }
    }
}
