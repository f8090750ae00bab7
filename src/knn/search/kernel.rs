//! Each norm's step from a gap to a key, for one point or for a leaf of them at a time.
//!
//! A *gap* is the size of one coordinate's difference.
//! A *key* is an `f32` that rises with distance, such as a sum of squares before its root.

use fearless_simd::{f32x16, prelude::*};

use super::blocks::LeafVectors;

/// One way of combining gaps into a key.
pub trait Kernel: Copy + Send + Sync {
    /// Adds one gap to a key.
    fn scalar(self, key: f32, gap: f32) -> f32;
    fn vector<S: Simd>(self, keys: f32x16<S>, gaps: f32x16<S>) -> f32x16<S>;

    /// Adds one coordinate's gaps, between a query and a leaf's points, to their keys.
    #[inline(always)]
    fn leaf<S: Simd>(
        self,
        keys: LeafVectors<S>,
        points: LeafVectors<S>,
        query: f32x16<S>,
        cap: f32x16<S>,
    ) -> LeafVectors<S> {
        [
            self.vector(keys[0], (points[0] - query).abs().min(cap)),
            self.vector(keys[1], (points[1] - query).abs().min(cap)),
        ]
    }
}

#[derive(Clone, Copy)]
pub struct Sum;

impl Kernel for Sum {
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

impl Kernel for Squares {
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

impl Kernel for Largest {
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

impl Kernel for Power {
    #[inline(always)]
    fn scalar(self, key: f32, gap: f32) -> f32 {
        key + gap.powf(self.0)
    }

    /// There is no vector instruction for a power, so this multiplies as far as it can.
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
            rest => {
                for (power, gap) in powers.as_mut_slice().iter_mut().zip(gaps.to_array()) {
                    *power *= gap.powf(rest);
                }
            }
        }
        keys + powers
    }
}

/// Runs `$body`, compiled for the [`Kernel`] of a norm and for the widest vectors that the
/// processor has.
macro_rules! with_kernel {
    ($norm:expr, |$simd:ident, $kernel:ident| $body:expr) => {{
        use $crate::knn::{distance::Norm, search::kernel};
        match $norm {
            Norm::Sum => with_kernel!(@run kernel::Sum, $simd, $kernel, $body),
            Norm::Squares => with_kernel!(@run kernel::Squares, $simd, $kernel, $body),
            Norm::Largest => with_kernel!(@run kernel::Largest, $simd, $kernel, $body),
            Norm::Power(p) => with_kernel!(@run kernel::Power(p as f32), $simd, $kernel, $body),
        }
    }};
    (@run $value:expr, $simd:ident, $kernel:ident, $body:expr) => {{
        let $kernel = $value;
        fearless_simd::dispatch!(fearless_simd::Level::new(), $simd => $body)
    }};
}
pub(super) use with_kernel;
