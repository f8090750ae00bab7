//! The keys between a run of queries and a run of sites, handed to the shortlists that want them.

use std::ops::Range;

use fearless_simd::{f32x16, prelude::*};

use super::coarse::Coarse;
use super::kernel::{Blocks, Fold, LANES, LEAF, Strip, within};
use super::shortlist::Shortlist;

/// The shortlists of a run of queries.
pub struct Panel {
    pub span: Range<usize>,
    pub shortlists: Vec<Shortlist>,
    /// The shortlists' bounds again, laid out for vectors. An empty lane's admits nothing.
    pub bounds: Vec<Strip>,
}

impl Panel {
    #[inline(always)]
    fn offer(&mut self, query: usize, key: f32, site: usize) {
        let shortlist = &mut self.shortlists[query];
        shortlist.offer(key, site);
        self.bounds[query / LEAF].0[query % LEAF] = shortlist.bound;
    }

    pub fn give_up_beyond(&mut self, most: usize) {
        for (query, shortlist) in self.shortlists.iter_mut().enumerate() {
            shortlist.give_up_beyond(most);
            self.bounds[query / LEAF].0[query % LEAF] = shortlist.bound;
        }
    }
}

/// Some of the points of some blocks, from the start of a leaf.
pub struct Side<'a> {
    pub blocks: &'a Blocks,
    pub coarse: Option<&'a Coarse>,
    pub span: Range<usize>,
}

/// Two sides' keys are computed a tile at a time: a leaf of sites against as many queries, `ROWS`,
/// as there are registers to hold their keys.
pub struct Meeting<'a> {
    pub asking: &'a Side<'a>,
    pub sites: &'a Side<'a>,
    pub panel: &'a mut Panel,
    pub other: Option<&'a mut Panel>,
}

impl Meeting<'_> {
    fn leaves(&self) -> Range<usize> {
        self.sites.span.start / LEAF..self.sites.span.end.div_ceil(LEAF)
    }

    #[inline(always)]
    pub fn by_dot_products<S: Simd>(&mut self, simd: S, grids: (&Coarse, &Coarse)) {
        if S::f32s::LEN == LANES {
            self.dot_tiles::<S, 8, 2>(simd, grids)
        } else {
            self.dot_tiles::<S, 4, 1>(simd, grids)
        }
    }

    #[inline(always)]
    fn dot_tiles<S: Simd, const ROWS: usize, const HALVES: usize>(
        &mut self,
        simd: S,
        grids: (&Coarse, &Coarse),
    ) {
        let mut packed = Vec::new();
        for first in self.asking.span.clone().step_by(ROWS) {
            grids.0.pack(first, &mut packed);
            for leaf in self.leaves() {
                self.offer(
                    simd,
                    &grids.1.keys::<S, ROWS, HALVES>(simd, &packed, leaf),
                    first,
                    leaf,
                );
            }
        }
    }

    #[inline(always)]
    pub fn by_gaps<S: Simd>(&mut self, simd: S, fold: impl Fold, caps: &[f32]) {
        if S::f32s::LEN == LANES {
            self.gap_tiles::<S, 8>(simd, fold, caps)
        } else {
            self.gap_tiles::<S, 2>(simd, fold, caps)
        }
    }

    #[inline(always)]
    fn gap_tiles<S: Simd, const ROWS: usize>(&mut self, simd: S, fold: impl Fold, caps: &[f32]) {
        for first in self.asking.span.clone().step_by(ROWS) {
            let queries = self.asking.blocks.leaf(first / LEAF);
            for leaf in self.leaves() {
                let mut keys = [[f32x16::splat(simd, 0.0); 2]; ROWS];
                for ((strip, queries), &cap) in
                    self.sites.blocks.leaf(leaf).iter().zip(queries).zip(caps)
                {
                    let (strip, cap) = (strip.load(simd), f32x16::splat(simd, cap));
                    for (keys, &query) in keys
                        .iter_mut()
                        .zip(&queries.0.as_chunks::<ROWS>().0[first % LEAF / ROWS])
                    {
                        let query = f32x16::splat(simd, query);
                        *keys = [
                            fold.step(keys[0], strip[0], query, cap),
                            fold.step(keys[1], strip[1], query, cap),
                        ];
                    }
                }
                self.offer(simd, &keys, first, leaf);
            }
        }
    }

    /// Hands out the keys of a leaf of sites against the queries from `first` on.
    #[inline(always)]
    fn offer<S: Simd, const ROWS: usize>(
        &mut self,
        simd: S,
        keys: &[[f32x16<S>; 2]; ROWS],
        first: usize,
        leaf: usize,
    ) {
        let (own, their_leaf) = (
            first - self.asking.span.start,
            leaf - self.sites.span.start / LEAF,
        );
        let theirs = self
            .other
            .as_ref()
            .map_or(&Strip([f32::NEG_INFINITY; LEAF]), |other| {
                &other.bounds[their_leaf]
            })
            .load(simd);
        let bounds = self.panel.bounds[own / LEAF].0.as_chunks::<ROWS>().0[own % LEAF / ROWS];
        // Nearly every key is too large for both ends, so test for that first, without a branch.
        let mut wanted = theirs[0].simd_lt(f32::NEG_INFINITY);
        for (keys, bound) in keys.iter().zip(bounds) {
            wanted |= keys[0].simd_le(theirs[0].max(bound)) | keys[1].simd_le(theirs[1].max(bound));
        }
        if !wanted.any_true() {
            return;
        }
        // One loop over the whole tile mispredicts less often than one for each query.
        let (mut flat, mut for_own, mut for_other) = ([[0.0; LEAF]; ROWS], [0; ROWS], [0; ROWS]);
        for row in 0..ROWS {
            flat[row][..LANES].copy_from_slice(keys[row][0].as_slice());
            flat[row][LANES..].copy_from_slice(keys[row][1].as_slice());
            let occupied =
                self.sites.blocks.occupied(leaf) * u32::from(first + row < self.asking.span.end);
            for_own[row] = within(keys[row], [f32x16::splat(simd, bounds[row]); 2]) & occupied;
            for_other[row] = within(keys[row], theirs) & occupied;
        }
        for_each_bit(for_own, |row, lane| {
            self.panel
                .offer(own + row, flat[row][lane], leaf * LEAF + lane)
        });
        if let Some(other) = &mut self.other {
            for_each_bit(for_other, |row, lane| {
                other.offer(their_leaf * LEAF + lane, flat[row][lane], first + row)
            });
        }
    }
}

#[inline(always)]
fn for_each_bit<const ROWS: usize>(rows: [u32; ROWS], mut visit: impl FnMut(usize, usize)) {
    for (group, rows) in rows.chunks(4).enumerate() {
        let mut bits = rows
            .iter()
            .rev()
            .fold(0, |bits, &row| bits << LEAF | u128::from(row));
        while bits != 0 {
            let at = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            visit((4 * group + at / LEAF) % ROWS, at % LEAF);
        }
    }
}
