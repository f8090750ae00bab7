//! Searching from many points at once, by whichever of the tree and the scan is faster.

use std::ops::Range;

use rayon::prelude::*;

use super::Progress;
use super::index::{Index, Queries, spans};
use super::scan::{Scan, Visit};
use super::searcher::{Request, Searcher};
use crate::knn::random::spread_out;

/// Queries that one thread takes through the tree at a time.
const BATCH: usize = 256;
/// With this many coordinates or fewer, the tree always beats the scan.
const FEW_COORDINATES: usize = 5;
/// Queries that try the tree, to see how much of it they need.
const TRIAL_QUERIES: usize = 12;
/// The leaves that the scan compares a query with, in the time that the tree visits one.
const SCAN_SPEED: usize = 2;
const DOT_PRODUCT_SCAN_SPEED: usize = 7;

impl Index<'_> {
    /// Finds the candidates for many queries, on all cores. `visit` gets each query's number, the
    /// query, and a searcher that holds its candidates. Each batch of queries shares one `T`.
    pub fn search_all<T: Default + Send>(
        &self,
        queries: Queries,
        request: Request,
        visit: impl Visit<T>,
        progress: Progress,
    ) -> Vec<T> {
        if !self.tree_is_faster(queries, request) {
            return Scan::new(self, queries, request).run(&visit, progress);
        }

        let count = self.count(queries);
        let batches = spans(count, BATCH).into_par_iter();
        batches
            .map(|span| {
                let result = self.search_tree(queries, span.clone(), request, &visit);
                progress(span.len() as f64 / count as f64);
                result
            })
            .collect()
    }

    /// Tries some queries, since the number of features matters less than how few decide the distances.
    fn tree_is_faster(&self, queries: Queries, request: Request) -> bool {
        if self.projection.width() <= FEW_COORDINATES {
            return true;
        }
        let mut scan_speed = if self.projection.suits_dot_products() {
            DOT_PRODUCT_SCAN_SPEED
        } else {
            SCAN_SPEED
        };
        // The scan then compares each pair of points once for both of them.
        if matches!(queries, Queries::LeftOut) {
            scan_speed *= 2;
        }

        let trials = spread_out(self.count(queries), TRIAL_QUERIES);
        let allowance = trials.len() * self.blocks.leaves() / scan_speed;
        let mut visited = 0;
        trials.into_iter().all(|at| {
            let mut searcher = Searcher::new(self, request);
            searcher.find(&self.query(queries, at));
            visited += searcher.visited_leaves();
            visited <= allowance
        })
    }

    fn search_tree<T: Default>(
        &self,
        queries: Queries,
        span: Range<usize>,
        request: Request,
        visit: &impl Visit<T>,
    ) -> T {
        let mut result = T::default();
        let mut searcher = Searcher::new(self, request);
        for at in span {
            let query = self.query(queries, at);
            searcher.find(&query);
            visit(&mut result, at, &query, &mut searcher);
        }
        result
    }
}
