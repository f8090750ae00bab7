//! Searching from many points at once, by whichever of the tree and the scan is faster.

use std::ops::Range;

use rayon::prelude::*;

use super::Progress;
use super::index::{Index, Queries, spans};
use super::scan::{Scan, Visit};
use super::searcher::{Request, Searcher};

/// Queries that one thread takes through the tree at a time.
const BATCH: usize = 256;
/// With this many coordinates or fewer, the tree always beats the scan.
const FEW_COORDINATES: usize = 5;
/// With more, it does only once it has this many halvings of the points beyond one per coordinate.
const SPARE_HALVINGS: usize = 6;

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
        if !self.tree_prunes_well() {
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

    fn tree_prunes_well(&self) -> bool {
        let width = self.projection.width();
        let halvings = self.points.len().ilog2() as usize;
        width <= FEW_COORDINATES || halvings >= width + SPARE_HALVINGS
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
