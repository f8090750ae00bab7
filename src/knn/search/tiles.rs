//! The scan's inner loops. Keys are computed a tile at a time: a leaf of points against as many
//! queries as there are registers to hold their keys.
//!
//! A *key* is an `f32` that rises with distance, such as a sum of squares before its root.

use std::ops::Range;

use fearless_simd::{f32x16, prelude::*};

use super::blocks::{Blocks, LANES, LEAF, LeafColumn, LeafVectors, within};
use super::kernel::Kernel;
use super::quantised::Quantised;
use super::shortlist::Shortlist;

/// Bounds that no key is within.
const ADMIT_NOTHING: LeafColumn = LeafColumn([f32::NEG_INFINITY; LEAF]);
/// The queries whose bits, one for each point of a leaf, fill a `u128`.
const QUERIES_PER_MASK: usize = u128::BITS as usize / LEAF;

/// The shortlists of a span of queries.
pub struct Shortlists {
    pub lists: Vec<Shortlist>,
    /// Their bounds again, laid out for vectors.
    bounds: Vec<LeafColumn>,
}

impl Shortlists {
    pub fn new(lists: Vec<Shortlist>) -> Self {
        let bounds = vec![ADMIT_NOTHING; lists.len().div_ceil(LEAF)];
        let mut shortlists = Self { lists, bounds };
        for query in 0..shortlists.lists.len() {
            shortlists.copy_bound(query);
        }
        shortlists
    }

    pub fn give_up_beyond(&mut self, most: usize) {
        for query in 0..self.lists.len() {
            self.lists[query].give_up_beyond(most);
            self.copy_bound(query);
        }
    }

    #[inline(always)]
    fn offer(&mut self, query: usize, key: f32, point: usize) {
        let list = &mut self.lists[query];
        list.offer(key, point);
        self.bounds[query / LEAF].0[query % LEAF] = list.bound;
    }

    fn copy_bound(&mut self, query: usize) {
        self.bounds[query / LEAF].0[query % LEAF] = self.lists[query].bound;
    }
}

/// Some of the points of some blocks, from the start of a leaf.
pub struct PointSpan<'a> {
    pub blocks: &'a Blocks,
    pub quantised: Option<&'a Quantised>,
    pub span: Range<usize>,
}

/// Every pair of a span of queries and a span of training points.
pub struct Pairs<'a> {
    pub queries: &'a PointSpan<'a>,
    pub points: &'a PointSpan<'a>,
    pub of_queries: &'a mut Shortlists,
    /// Set where the points are queries too, so that one key serves both ends of a pair.
    pub of_points: Option<&'a mut Shortlists>,
}

impl Pairs<'_> {
    /// A processor with vectors of [`LANES`] numbers has room for larger tiles.
    #[inline(always)]
    pub fn offer_by_dot_products<S: Simd>(
        &mut self,
        simd: S,
        queries: &Quantised,
        points: &Quantised,
    ) {
        if S::f32s::LEN == LANES {
            self.dot_product_tiles::<S, 8, 2>(simd, queries, points)
        } else {
            self.dot_product_tiles::<S, 4, 1>(simd, queries, points)
        }
    }

    #[inline(always)]
    pub fn offer_by_gaps<S: Simd>(&mut self, simd: S, kernel: impl Kernel, caps: &[f32]) {
        if S::f32s::LEN == LANES {
            self.gap_tiles::<S, 8>(simd, kernel, caps)
        } else {
            self.gap_tiles::<S, 2>(simd, kernel, caps)
        }
    }

    fn leaves(&self) -> Range<usize> {
        self.points.span.start / LEAF..self.points.span.end.div_ceil(LEAF)
    }

    #[inline(always)]
    fn dot_product_tiles<S: Simd, const QUERIES: usize, const HALVES: usize>(
        &mut self,
        simd: S,
        queries: &Quantised,
        points: &Quantised,
    ) {
        let mut packed = Vec::new();
        for first in self.queries.span.clone().step_by(QUERIES) {
            queries.pack(first, &mut packed);
            for leaf in self.leaves() {
                let keys = points.keys::<S, QUERIES, HALVES>(simd, &packed, leaf);
                self.offer_tile(simd, &keys, first, leaf);
            }
        }
    }

    #[inline(always)]
    fn gap_tiles<S: Simd, const QUERIES: usize>(
        &mut self,
        simd: S,
        kernel: impl Kernel,
        caps: &[f32],
    ) {
        for first in self.queries.span.clone().step_by(QUERIES) {
            let query_columns = self.queries.blocks.leaf(first / LEAF);
            for leaf in self.leaves() {
                let columns = self.points.blocks.leaf(leaf).iter().zip(query_columns);

                let mut keys = [[f32x16::splat(simd, 0.0); 2]; QUERIES];
                for ((points, queries), &cap) in columns.zip(caps) {
                    let points = points.load(simd);
                    let cap = f32x16::splat(simd, cap);
                    for (keys, &query) in keys.iter_mut().zip(queries.chunk::<QUERIES>(first)) {
                        *keys = kernel.leaf(*keys, points, f32x16::splat(simd, query), cap);
                    }
                }
                self.offer_tile(simd, &keys, first, leaf);
            }
        }
    }

    /// Offers the keys between a leaf and the queries from `first` on to the lists that want them.
    #[inline(always)]
    fn offer_tile<S: Simd, const QUERIES: usize>(
        &mut self,
        simd: S,
        keys: &[LeafVectors<S>; QUERIES],
        first: usize,
        leaf: usize,
    ) {
        // Shortlists are numbered from the start of their span.
        let first_list = first - self.queries.span.start;
        let leaf_in_span = leaf - self.points.span.start / LEAF;

        let query_bounds = *self.of_queries.bounds[first_list / LEAF].chunk::<QUERIES>(first_list);
        let point_bounds = match &self.of_points {
            Some(shortlists) => &shortlists.bounds[leaf_in_span],
            None => &ADMIT_NOTHING,
        };
        let point_bounds = point_bounds.load(simd);
        if !any_wanted(keys, query_bounds, point_bounds) {
            return;
        }

        let mut scalar_keys = [[0.0; LEAF]; QUERIES];
        let mut for_queries = [0; QUERIES];
        let mut for_points = [0; QUERIES];
        for query in 0..QUERIES {
            scalar_keys[query][..LANES].copy_from_slice(keys[query][0].as_slice());
            scalar_keys[query][LANES..].copy_from_slice(keys[query][1].as_slice());

            let exists = first + query < self.queries.span.end;
            let occupied = self.points.blocks.occupied(leaf) * u32::from(exists);
            let bound = f32x16::splat(simd, query_bounds[query]);
            for_queries[query] = within(keys[query], [bound; 2]) & occupied;
            for_points[query] = within(keys[query], point_bounds) & occupied;
        }

        for_each_bit(for_queries, |query, lane| {
            let key = scalar_keys[query][lane];
            self.of_queries
                .offer(first_list + query, key, leaf * LEAF + lane);
        });
        if let Some(of_points) = &mut self.of_points {
            for_each_bit(for_points, |query, lane| {
                let key = scalar_keys[query][lane];
                of_points.offer(leaf_in_span * LEAF + lane, key, first + query);
            });
        }
    }
}

/// Nearly every key is too large for both ends, so this tests a whole tile without a branch.
#[inline(always)]
fn any_wanted<S: Simd, const QUERIES: usize>(
    keys: &[LeafVectors<S>; QUERIES],
    query_bounds: [f32; QUERIES],
    [low_bounds, high_bounds]: LeafVectors<S>,
) -> bool {
    // Nothing is below this, so the mask starts empty.
    let mut wanted = low_bounds.simd_lt(f32::NEG_INFINITY);
    for ([low, high], bound) in keys.iter().zip(query_bounds) {
        wanted |= low.simd_le(low_bounds.max(bound)) | high.simd_le(high_bounds.max(bound));
    }
    wanted.any_true()
}

/// Visits the query and lane of each set bit. One loop over several queries mispredicts less often
/// than one for each.
#[inline(always)]
fn for_each_bit<const QUERIES: usize>(masks: [u32; QUERIES], mut visit: impl FnMut(usize, usize)) {
    for (group, masks) in masks.chunks(QUERIES_PER_MASK).enumerate() {
        let last_first = masks.iter().rev();
        let mut bits = last_first.fold(0, |bits, &mask| bits << LEAF | u128::from(mask));
        while bits != 0 {
            let at = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            // The remainder changes nothing, but spares the caller a bounds check.
            visit((QUERIES_PER_MASK * group + at / LEAF) % QUERIES, at % LEAF);
        }
    }
}
