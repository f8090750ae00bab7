//! From one query to its ranking: collecting candidates, and ordering them.

use super::index::Index;
use super::ranking::Ranking;
use super::shortlist::{Candidate, Shortlist};
use super::tree::Walk;
use crate::knn::distance::{DistinctPoint, Query};

/// The share by which the density of points may change from one query to the next.
const DRIFT: f32 = 0.1;
/// The standard deviations by which the number of points within a radius may vary by chance.
const DEVIATIONS: f32 = 2.2;

/// What each ranking must hold.
#[derive(Clone, Copy)]
pub struct Request {
    /// How many rows it lists.
    pub depth: usize,
    /// Whether every row is measured, even if the search can rank it without that.
    pub needs_lengths: bool,
    /// Whether it matters which rows tie, even among rows that are interchangeable.
    pub needs_ties: bool,
}

/// Answers one query after another, reusing its memory.
pub struct Searcher<'a> {
    index: &'a Index<'a>,
    request: Request,
    coordinates: Vec<f32>,
    walk: Walk,
    shortlist: Shortlist,
    ranking: Ranking,
}

impl<'a> Searcher<'a> {
    pub fn new(index: &'a Index<'a>, request: Request) -> Self {
        Self {
            index,
            request,
            coordinates: Vec::new(),
            walk: Walk::default(),
            shortlist: Shortlist::default(),
            ranking: Ranking::default(),
        }
    }

    pub fn search(&mut self, query: &Query) -> &Ranking {
        self.find(query);
        self.rank(query, |_, _| false)
    }

    /// Collects the query's candidates from the tree.
    pub(super) fn find(&mut self, query: &Query) {
        let Index {
            projection,
            tree,
            blocks,
            ..
        } = self.index;
        let error = projection.project_query(query, &mut self.coordinates);

        // Successive queries are usually close, so the last radius spares most of the pruning.
        let guess = self.shortlist.last_key() * self.radius_growth();
        for radius in [guess, 2.0 * guess, f32::INFINITY] {
            self.shortlist.open(self.request.depth, error, radius);
            tree.search(
                blocks,
                projection,
                &self.coordinates,
                &mut self.walk,
                &mut self.shortlist,
            );
            if self.shortlist.close() {
                break;
            }
        }
    }

    pub(super) fn visited_leaves(&self) -> usize {
        self.walk.visited_leaves
    }

    /// Takes the candidates that a scan collected, or finds them again if it gave up.
    pub(super) fn adopt(&mut self, query: &Query, shortlist: Shortlist) {
        self.shortlist = shortlist;
        if !self.shortlist.close() {
            self.find(query);
        }
    }

    /// By how much to widen one query's radius so that it probably serves the next.
    fn radius_growth(&self) -> f32 {
        let projection = &self.index.projection;
        let more_volume = DRIFT + DEVIATIONS / (self.request.depth as f32).sqrt();
        1.0 + more_volume * projection.norm.exponent() as f32 / projection.width() as f32
    }

    /// Orders the candidates that were found last. Close rows that are all `interchangeable` to
    /// the caller may be left in any order, which spares measuring them.
    pub fn rank(&mut self, query: &Query, interchangeable: impl Fn(u32, u32) -> bool) -> &Ranking {
        let points = &self.index.points;
        let point = |candidate: &Candidate| points[candidate.point()];
        let ranking = &mut self.ranking;
        ranking.start(self.request.depth);

        // Measured together, the rows' cache misses overlap. But most of a long tie need not be.
        let candidates = self.shortlist.candidates();
        let needs_lengths = self.request.needs_lengths;
        if needs_lengths && candidates.len() <= 2 * self.request.depth {
            ranking.add_unordered(query, candidates.iter().map(point));
            return ranking;
        }

        for run in self.shortlist.unordered_runs() {
            let run_points = run.iter().map(point);
            let is_one_tie = || {
                let lengths = self.shortlist.lengths_of(run);
                self.index.projection.ties_within(query, lengths)
            };

            if ranking.room() == 0 {
                break;
            } else if run.len() > 1 && is_one_tie() {
                let length = needs_lengths.then(|| query.length(point(&run[0]).first_row));
                ranking.add_tie(query, length.unwrap_or(f64::NAN), run_points);
            } else if needs_lengths {
                ranking.add_unordered(query, run_points);
            } else if let [only] = run {
                ranking.add_next(query, point(only));
            } else if !self.request.needs_ties
                && run.len() <= ranking.room()
                && all_alike(run_points.clone(), &interchangeable)
            {
                run_points.for_each(|point| ranking.add_next(query, point));
            } else {
                ranking.add_unordered(query, run_points);
            }
        }
        ranking
    }
}

/// Whether each point is a single row, interchangeable with the first.
fn all_alike(
    mut points: impl Iterator<Item = DistinctPoint>,
    interchangeable: impl Fn(u32, u32) -> bool,
) -> bool {
    let mut first = None;
    points.all(|point| {
        let first = *first.get_or_insert(point.first_row);
        point.duplicates().is_none() && interchangeable(first, point.first_row)
    })
}
