//! Coordinates laid out for vector instructions.

use fearless_simd::{f32x16, prelude::*};
use rayon::prelude::*;

/// Numbers in a vector.
pub const LANES: usize = 16;
/// Points in a leaf of the tree: two vectors' worth.
pub const LEAF: usize = 2 * LANES;
/// Filling fewer leaves is not worth another thread.
const LEAVES_PER_THREAD: usize = 16;

/// One number for each point of a leaf, in two vectors.
pub type LeafVectors<S> = [f32x16<S>; 2];

/// One number for each point of a leaf, such as one coordinate, aligned to a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct LeafColumn(pub [f32; LEAF]);

impl LeafColumn {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> LeafVectors<S> {
        [
            f32x16::from_slice(simd, &self.0[..LANES]),
            f32x16::from_slice(simd, &self.0[LANES..]),
        ]
    }

    /// The `COUNT` numbers from point `first` on, which is a multiple of `COUNT`. Points may be
    /// counted from the start of any leaf.
    #[inline(always)]
    pub fn chunk<const COUNT: usize>(&self, first: usize) -> &[f32; COUNT] {
        let (chunks, _) = self.0.as_chunks();
        &chunks[first % LEAF / COUNT]
    }
}

/// Points laid out leaf by leaf, and within a leaf coordinate by coordinate.
pub struct Blocks {
    columns: Vec<LeafColumn>,
    width: usize,
    pub points: usize,
}

impl Blocks {
    pub fn new<'a>(points: usize, width: usize, point: impl Fn(usize) -> &'a [f32] + Sync) -> Self {
        let mut columns = vec![LeafColumn([0.0; LEAF]); points.div_ceil(LEAF) * width];
        let leaves = columns.par_chunks_mut(width).enumerate();
        leaves
            .with_min_len(LEAVES_PER_THREAD)
            .for_each(|(leaf, columns)| {
                let first = leaf * LEAF;
                for lane in 0..LEAF.min(points - first) {
                    for (column, &value) in columns.iter_mut().zip(point(first + lane)) {
                        column.0[lane] = value;
                    }
                }
            });

        Self {
            columns,
            width,
            points,
        }
    }

    pub fn leaves(&self) -> usize {
        self.points.div_ceil(LEAF)
    }

    #[inline(always)]
    pub fn leaf(&self, leaf: usize) -> &[LeafColumn] {
        &self.columns[leaf * self.width..][..self.width]
    }

    /// A bit for each lane of a leaf that holds a point: the last leaf may not be full.
    #[inline(always)]
    pub fn occupied(&self, leaf: usize) -> u32 {
        u32::MAX >> (LEAF - LEAF.min(self.points - leaf * LEAF))
    }
}

/// A bit for each of a leaf's keys that is within its bound.
#[inline(always)]
pub fn within<S: Simd>(keys: LeafVectors<S>, bounds: LeafVectors<S>) -> u32 {
    let low = keys[0].simd_le(bounds[0]).to_bitmask();
    let high = keys[1].simd_le(bounds[1]).to_bitmask();
    (low | high << LANES) as u32
}
