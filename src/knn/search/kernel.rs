//! Keys for sixteen sites at a time, on the widest vectors that the processor has.

use fearless_simd::{f32x16, prelude::*};
use rayon::prelude::*;

pub const LANES: usize = 16;
/// Sites in a leaf: two vectors' worth.
pub const LEAF: usize = 2 * LANES;

/// One coordinate of a leaf's sites.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Strip(pub [f32; LEAF]);

impl Strip {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> [f32x16<S>; 2] {
        [
            f32x16::from_slice(simd, &self.0[..LANES]),
            f32x16::from_slice(simd, &self.0[LANES..]),
        ]
    }
}

/// Points laid out leaf by leaf, and within a leaf coordinate by coordinate.
pub struct Blocks {
    strips: Vec<Strip>,
    width: usize,
    pub points: usize,
}

impl Blocks {
    pub fn new<'a>(points: usize, width: usize, point: impl Fn(usize) -> &'a [f32] + Sync) -> Self {
        let mut strips = vec![Strip([0.0; LEAF]); points.div_ceil(LEAF) * width];
        strips
            .par_chunks_mut(width)
            .enumerate()
            .with_min_len(16)
            .for_each(|(leaf, strips)| {
                for lane in 0..LEAF.min(points - leaf * LEAF) {
                    strips
                        .iter_mut()
                        .zip(point(leaf * LEAF + lane))
                        .for_each(|(strip, &value)| strip.0[lane] = value);
                }
            });
        Self {
            strips,
            width,
            points,
        }
    }

    pub fn leaves(&self) -> usize {
        self.points.div_ceil(LEAF)
    }

    #[inline(always)]
    pub fn leaf(&self, leaf: usize) -> &[Strip] {
        &self.strips[leaf * self.width..][..self.width]
    }

    /// A bit for each lane of a leaf that holds a point: the last leaf may not be full.
    #[inline(always)]
    pub fn occupied(&self, leaf: usize) -> u32 {
        u32::MAX >> (LEAF - LEAF.min(self.points - leaf * LEAF))
    }
}

/// One way of folding coordinates into a key.
pub trait Fold: Copy + Send + Sync {
    /// Adds one gap to a key.
    fn scalar(self, key: f32, gap: f32) -> f32;
    fn vector<S: Simd>(self, keys: f32x16<S>, gaps: f32x16<S>) -> f32x16<S>;

    #[inline(always)]
    fn step<S: Simd>(
        self,
        keys: f32x16<S>,
        sites: f32x16<S>,
        query: f32x16<S>,
        cap: f32x16<S>,
    ) -> f32x16<S> {
        self.vector(keys, (sites - query).abs().min(cap))
    }
}

#[derive(Clone, Copy)]
pub struct Sum;

impl Fold for Sum {
    #[inline(always)]
    fn scalar(self, key: f32, gap: f32) -> f32 {
        key + gap
    }

    #[inline(always)]
    fn vector<S: Simd>(self, keys: f32x16<S>, gaps: f32x16<S>) -> f32x16<S> {
        keys + gaps
    }
}

#[derive(Clone, Copy)]
pub struct Squares;

impl Fold for Squares {
    #[inline(always)]
    fn scalar(self, key: f32, gap: f32) -> f32 {
        key + gap * gap
    }

    #[inline(always)]
    fn vector<S: Simd>(self, keys: f32x16<S>, gaps: f32x16<S>) -> f32x16<S> {
        gaps.mul_add(gaps, keys)
    }
}

#[derive(Clone, Copy)]
pub struct Largest;

impl Fold for Largest {
    #[inline(always)]
    fn scalar(self, key: f32, gap: f32) -> f32 {
        key.max(gap)
    }

    #[inline(always)]
    fn vector<S: Simd>(self, keys: f32x16<S>, gaps: f32x16<S>) -> f32x16<S> {
        keys.max(gaps)
    }
}

#[derive(Clone, Copy)]
pub struct Power(pub f32);

impl Fold for Power {
    #[inline(always)]
    fn scalar(self, key: f32, gap: f32) -> f32 {
        key + gap.powf(self.0)
    }

    #[inline(always)]
    fn vector<S: Simd>(self, keys: f32x16<S>, gaps: f32x16<S>) -> f32x16<S> {
        let whole = self.0 as u8;
        let mut powers = gaps;
        for _ in 1..whole {
            powers *= gaps;
        }
        match self.0 - f32::from(whole) {
            0.0 => {}
            0.5 => powers *= gaps.sqrt(),
            rest => powers
                .as_mut_slice()
                .iter_mut()
                .zip(gaps.to_array())
                .for_each(|(power, gap)| *power *= gap.powf(rest)),
        }
        keys + powers
    }
}

/// Runs `$body` with `$fold` bound to the [`Fold`] of a norm.
macro_rules! with_fold {
    ($norm:expr, $fold:ident => $body:expr) => {{
        use $crate::knn::search::{kernel, sketch::Norm};
        match $norm {
            Norm::Sum => (|$fold| $body)(kernel::Sum),
            Norm::Squares => (|$fold| $body)(kernel::Squares),
            Norm::Largest => (|$fold| $body)(kernel::Largest),
            Norm::Power(p) => (|$fold| $body)(kernel::Power(p)),
        }
    }};
}
pub(super) use with_fold;

/// A bit for each of a leaf's keys that is within its bound.
#[inline(always)]
pub fn within<S: Simd>(keys: [f32x16<S>; 2], bounds: [f32x16<S>; 2]) -> u32 {
    (keys[0].simd_le(bounds[0]).to_bitmask() | keys[1].simd_le(bounds[1]).to_bitmask() << LANES)
        as u32
}

/// The lanes whose bits are set, each with its key.
#[inline(always)]
pub fn lanes<S: Simd>(mut bits: u32, keys: [f32x16<S>; 2]) -> impl Iterator<Item = (usize, f32)> {
    let keys = [keys[0].to_array(), keys[1].to_array()];
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some((lane, keys.as_flattened()[lane]))
    })
}
