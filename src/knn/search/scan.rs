//! Every query against every training point, a cache's worth at a time.
//!
//! A *key* is an `f32` that rises with distance, such as a sum of squares before its root.
//! A *span* is a range of queries or points that fits in the cache.

use std::ops::Range;
use std::sync::Mutex;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::Progress;
use super::blocks::{Blocks, LEAF};
use super::index::{Index, Queries, spans};
use super::kernel::with_kernel;
use super::key_error::KeyError;
use super::quantised::Quantised;
use super::searcher::{Request, Searcher};
use super::shortlist::Shortlist;
use super::tiles::{Pairs, PointSpan, Shortlists};
use crate::knn::distance::Query;

/// Bytes of coordinates that stay in the second-level cache while others stream past.
const SPAN_BYTES: usize = 256 << 10;
/// Longer spans gain nothing, and leave too few to share among threads.
const MOST_LEAVES_IN_SPAN: usize = 16;
/// The most candidates held at once for the sake of computing each pair only once.
const HELD_CANDIDATES: usize = 8_000_000;
const NO_PANIC: &str = "no thread panics while it holds shortlists";

/// Takes a batch's result so far, a query's number, the query, and a searcher with its candidates.
pub trait Visit<T>: Fn(&mut T, usize, &Query, &mut Searcher) + Sync {}

impl<T, F: Fn(&mut T, usize, &Query, &mut Searcher) + Sync> Visit<T> for F {}

pub struct Scan<'a> {
    index: &'a Index<'a>,
    queries: Queries<'a>,
    count: usize,
    request: Request,
    /// A query with more tied candidates than this is searched again on its own.
    most_candidates: usize,
    /// The training points as whole numbers, where the metric and the data suit that.
    quantised: Option<Quantised>,
    /// The farthest that rounding to whole numbers moved a training point.
    farthest_move: f32,
}

impl<'a> Scan<'a> {
    pub fn new(index: &'a Index<'a>, queries: Queries<'a>, request: Request) -> Self {
        let quantised = if index.projection.suits_dot_products() {
            Quantised::fit(&index.blocks)
        } else {
            None
        };
        let moves = quantised.iter().flat_map(|points| &points.moved);
        let farthest_move = moves.copied().fold(0.0, f32::max);

        let count = index.count(queries);
        // Twice what a list without ties holds before it is pruned.
        let ample = 2 * Shortlist::capacity(request.depth);

        Self {
            index,
            queries,
            count,
            request,
            most_candidates: (HELD_CANDIDATES / count).max(ample),
            quantised,
            farthest_move,
        }
    }

    pub fn run<T: Default + Send>(&self, visit: &impl Visit<T>, progress: Progress) -> Vec<T> {
        let spans = self.spans(self.count);
        let can_hold_all = self.count * self.request.depth <= HELD_CANDIDATES;

        if matches!(self.queries, Queries::LeftOut) && can_hold_all {
            let shortlists = self.compare_all_pairs(&spans, progress);
            let batches = spans.into_par_iter().zip(shortlists);
            return batches
                .map(|(span, lists)| self.finish(span, lists, visit))
                .collect();
        }

        let batches = spans.into_par_iter().map(|span| {
            let shortlists = self.compare_with_all_points(span.clone());
            progress(span.len() as f64 / self.count as f64);
            self.finish(span, shortlists, visit)
        });
        batches.collect()
    }

    fn spans(&self, count: usize) -> Vec<Range<usize>> {
        let coordinate_bytes = match self.quantised {
            Some(_) => size_of::<i16>(),
            None => size_of::<f32>(),
        };
        let leaf_bytes = LEAF * self.index.projection.width() * coordinate_bytes;
        let leaves = (SPAN_BYTES / leaf_bytes).clamp(1, MOST_LEAVES_IN_SPAN);
        spans(count, leaves * LEAF)
    }

    /// The shortlists of one span of queries.
    fn compare_with_all_points(&self, span: Range<usize>) -> Shortlists {
        let mut coordinates = vec![Vec::new(); span.len()];
        let errors: Vec<KeyError> = span
            .zip(&mut coordinates)
            .map(|(at, coordinates)| self.project(at, coordinates))
            .collect();

        let blocks = Blocks::new(errors.len(), self.index.projection.width(), |at| {
            &coordinates[at]
        });
        let steps = self.quantised.as_ref().map(|points| points.steps);
        let quantised = steps.map(|steps| Quantised::new(&blocks, steps));
        let queries = PointSpan {
            blocks: &blocks,
            quantised: quantised.as_ref(),
            span: 0..errors.len(),
        };

        let mut shortlists = self.empty_shortlists(&queries, errors.into_iter());
        for points in self.spans(self.index.points.len()) {
            self.compare(&queries, &self.points(points), &mut shortlists, None);
        }
        shortlists
    }

    /// The shortlists of each span, where the queries are the training points themselves.
    fn compare_all_pairs(&self, spans: &[Range<usize>], progress: Progress) -> Vec<Shortlists> {
        let shortlists: Vec<Mutex<Shortlists>> = spans
            .par_iter()
            .map_init(Vec::new, |coordinates, span| {
                let errors = span.clone().map(|at| self.project(at, coordinates));
                Mutex::new(self.empty_shortlists(&self.points(span.clone()), errors))
            })
            .collect();
        let lock = |at: usize| shortlists[at].lock().expect(NO_PANIC);
        let pair_count = spans.len() * (spans.len() + 1) / 2;

        for round in 0..spans.len().next_power_of_two() {
            let pairs = pairs_in_round(round, spans.len()).into_par_iter();
            pairs.with_max_len(1).for_each(|[a, b]| {
                let queries = self.points(spans[a].clone());
                let points = self.points(spans[b].clone());
                let mut of_points = (a != b).then(|| lock(b));
                self.compare(&queries, &points, &mut lock(a), of_points.as_deref_mut());
                progress(1.0 / pair_count as f64);
            });
        }

        let unlocked = shortlists.into_iter().map(Mutex::into_inner);
        unlocked.map(|lists| lists.expect(NO_PANIC)).collect()
    }

    fn finish<T: Default>(
        &self,
        span: Range<usize>,
        shortlists: Shortlists,
        visit: &impl Visit<T>,
    ) -> T {
        let mut result = T::default();
        let mut searcher = Searcher::new(self.index, self.request);
        for (at, shortlist) in span.zip(shortlists.lists) {
            let query = self.index.query(self.queries, at);
            searcher.adopt(&query, shortlist);
            visit(&mut result, at, &query, &mut searcher);
        }
        result
    }

    fn points(&self, span: Range<usize>) -> PointSpan<'_> {
        PointSpan {
            blocks: &self.index.blocks,
            quantised: self.quantised.as_ref(),
            span,
        }
    }

    /// Writes a query's coordinates, and returns the error of its keys.
    fn project(&self, at: usize, coordinates: &mut Vec<f32>) -> KeyError {
        let query = self.index.query(self.queries, at);
        self.index.projection.project_query(&query, coordinates)
    }

    /// Empty shortlists for queries whose keys have these errors.
    fn empty_shortlists(
        &self,
        queries: &PointSpan,
        errors: impl Iterator<Item = KeyError>,
    ) -> Shortlists {
        let mut lists = Vec::with_capacity(queries.span.len());
        for (at, mut error) in queries.span.clone().zip(errors) {
            if let Some(quantised) = queries.quantised {
                error = error.quantised(quantised.steps, quantised.moved[at] + self.farthest_move);
            }
            let mut shortlist = Shortlist::default();
            shortlist.open(self.request.depth, error, f32::INFINITY);
            lists.push(shortlist);
        }
        Shortlists::new(lists)
    }

    /// Offers the points to the queries, and the other way round if the points have shortlists.
    fn compare(
        &self,
        queries: &PointSpan,
        points: &PointSpan,
        of_queries: &mut Shortlists,
        mut of_points: Option<&mut Shortlists>,
    ) {
        let projection = &self.index.projection;
        let mut pairs = Pairs {
            queries,
            points,
            of_queries,
            of_points: of_points.as_deref_mut(),
        };

        if let Some((queries, points)) = queries.quantised.zip(points.quantised) {
            dispatch!(Level::new(), simd => pairs.offer_by_dot_products(simd, queries, points));
        } else {
            let caps = &projection.caps;
            with_kernel!(projection.norm, |simd, kernel| pairs
                .offer_by_gaps(simd, kernel, caps));
        }

        of_queries.give_up_beyond(self.most_candidates);
        if let Some(of_points) = of_points {
            of_points.give_up_beyond(self.most_candidates);
        }
    }
}

/// In round r, span i is compared with span i xor r. So no span is in two pairs of one round, and
/// spans that are near in the tree come first.
fn pairs_in_round(round: usize, spans: usize) -> Vec<[usize; 2]> {
    (0..spans)
        .map(|span| [span, span ^ round])
        .filter(|&[a, b]| a <= b && b < spans)
        .collect()
}
