//! Squared distances from dot products of 16-bit whole numbers, which a processor multiplies at
//! twice the rate of `f32`. The products are exact, so the only error is the rounding of each point.

use fearless_simd::{f32x16, i16x32, i32x16, prelude::*};
use rayon::prelude::*;

use super::blocks::{Blocks, LANES, LEAF, LeafColumn, LeafVectors};

/// The length of the longest point, in steps. Rounding adds at most 50, and below 2¹⁵ half a
/// squared distance fits an `i32`.
const LONGEST: f32 = 32_000.0;
/// A query may be a little longer than any training point, and still fit.
const LONGEST_QUERY: f32 = 1.01 * LONGEST;
/// An outlier this many times longer than most points would leave them too few steps.
const OUTLIER: f32 = 16.0;
/// Clearing this many of an `f32`'s bits leaves three that are significant. With so few in the
/// factor, small whole numbers such as pixels stay exact.
const CLEARED_BITS: u32 = f32::MANTISSA_DIGITS - 3;
/// Adding this leaves the nearest whole number in the low bits.
const ROUNDER: f32 = (3 << 22) as f32;
/// Covers the rounding in adding up how far a point moved.
const SUM_ALLOWANCE: f32 = 1.001;
/// Rounding fewer leaves is not worth another thread.
const LEAVES_PER_THREAD: usize = 4;

/// A cache line: for each of sixteen points, two coordinates or minus half its squared length.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line([i32; LANES]);

/// The points of some [`Blocks`], rounded to whole steps.
pub struct Quantised {
    /// Steps in one unit of the projection.
    pub steps: f32,
    /// For each half of a leaf, the line of its lengths and then those of its coordinates.
    lines: Vec<Line>,
    lines_per_half: usize,
    /// How far rounding moved each point, in the projection's units.
    pub moved: Vec<f32>,
}

/// The lines of a few queries, in the order that [`Quantised::keys`] reads them.
pub type PackedQueries<const QUERIES: usize> = Vec<[i32; QUERIES]>;

impl Quantised {
    /// Rounds to the finest steps that hold the points, unless those are too coarse to tell them apart.
    pub fn fit(blocks: &Blocks) -> Option<Self> {
        let mut squares: Vec<f32> = (0..blocks.leaves())
            .into_par_iter()
            .flat_map_iter(|leaf| squared_lengths(blocks.leaf(leaf)))
            .collect();
        squares.truncate(blocks.points);

        let longest = squares.iter().copied().fold(0.0, f32::max).sqrt();
        let (_, median, _) = squares.select_nth_unstable_by(blocks.points / 2, f32::total_cmp);
        let steps = f32::from_bits((LONGEST / longest).to_bits() >> CLEARED_BITS << CLEARED_BITS);

        (longest < OUTLIER * median.sqrt()).then(|| Self::new(blocks, steps))
    }

    pub fn new(blocks: &Blocks, steps: f32) -> Self {
        let lines_per_half = 1 + blocks.leaf(0).len().div_ceil(2);
        let mut lines = vec![Line([0; LANES]); 2 * blocks.leaves() * lines_per_half];
        let moved = lines
            .par_chunks_mut(2 * lines_per_half)
            .enumerate()
            .with_min_len(LEAVES_PER_THREAD)
            .flat_map_iter(|(leaf, lines)| round_leaf(blocks.leaf(leaf), steps, lines))
            .collect();

        Self {
            steps,
            lines,
            lines_per_half,
            moved,
        }
    }

    /// The lines of sixteen points. Leaf `n` has halves `2n` and `2n + 1`.
    #[inline(always)]
    fn half(&self, half: usize) -> &[Line] {
        &self.lines[half * self.lines_per_half..][..self.lines_per_half]
    }

    /// Copies out `QUERIES` points from `first` on, so that they stay in the nearest cache.
    #[inline(always)]
    pub fn pack<const QUERIES: usize>(&self, first: usize, packed: &mut PackedQueries<QUERIES>) {
        packed.clear();
        packed.extend(self.half(first / LANES).iter().map(|line| {
            let (chunks, _) = line.0.as_chunks();
            chunks[first % LANES / QUERIES]
        }));
    }

    /// The squared distances from packed queries to a leaf's points. The leaf's halves are taken
    /// `HALVES` at a time: both, if there are registers enough.
    #[inline(always)]
    pub fn keys<S: Simd, const QUERIES: usize, const HALVES: usize>(
        &self,
        simd: S,
        queries: &PackedQueries<QUERIES>,
        leaf: usize,
    ) -> [LeafVectors<S>; QUERIES] {
        // |a − b|² is −2 times (a·b − |a|²/2 − |b|²/2).
        let factor = -2.0 / (self.steps * self.steps);

        let mut keys = [[f32x16::splat(simd, 0.0); 2]; QUERIES];
        for first in (0..2 / HALVES).map(|pass| pass * HALVES) {
            let sums = self.sums::<S, QUERIES, HALVES>(simd, queries, 2 * leaf + first);
            for query in 0..QUERIES {
                for half in 0..HALVES {
                    keys[query][first + half] = f32x16::float_from(sums[query][half]) * factor;
                }
            }
        }
        keys
    }

    /// Each dot product less half of both squared lengths, for `HALVES` halves from `first` on.
    #[inline(always)]
    fn sums<S: Simd, const QUERIES: usize, const HALVES: usize>(
        &self,
        simd: S,
        queries: &PackedQueries<QUERIES>,
        first: usize,
    ) -> [[i32x16<S>; HALVES]; QUERIES] {
        let low = self.half(first);
        let high = self.half(first + HALVES - 1);

        let mut sums = [[i32x16::splat(simd, 0); HALVES]; QUERIES];
        for query in 0..QUERIES {
            for (half, lines) in [low, high].into_iter().enumerate().take(HALVES) {
                sums[query][half] = i32x16::from_slice(simd, &lines[0].0) + queries[0][query];
            }
        }

        for ((pairs, low), high) in queries[1..].iter().zip(&low[1..]).zip(&high[1..]) {
            let points: [i16x32<S>; 2] = [
                i32x16::from_slice(simd, &low.0).bitcast(),
                i32x16::from_slice(simd, &high.0).bitcast(),
            ];
            for query in 0..QUERIES {
                let pair: i16x32<S> = i32x16::splat(simd, pairs[query]).bitcast();
                for half in 0..HALVES {
                    sums[query][half] += points[half].pairwise_dot_product(pair);
                }
            }
        }
        sums
    }
}

fn squared_lengths(leaf: &[LeafColumn]) -> [f32; LEAF] {
    leaf.iter().fold([0.0; LEAF], |sums, column| {
        std::array::from_fn(|lane| sums[lane] + column.0[lane].powi(2))
    })
}

/// Fills a leaf's lines, and returns how far each point moved. One that is too long goes to the origin.
fn round_leaf(leaf: &[LeafColumn], steps: f32, lines: &mut [Line]) -> [f32; LEAF] {
    let lines_per_half = lines.len() / 2;
    let fits = squared_lengths(leaf).map(|square| square.sqrt() * steps < LONGEST_QUERY);
    let factors = fits.map(|fits| if fits { steps } else { 0.0 });

    let mut squares = [0; LEAF];
    let mut squared_moves = [0.0f32; LEAF];
    for (axis, column) in leaf.iter().enumerate() {
        let mut wholes = [0; LEAF];
        for lane in 0..LEAF {
            let rounded = column.0[lane] * factors[lane] + ROUNDER;
            wholes[lane] = i32::from(rounded.to_bits() as i16);
            squares[lane] += wholes[lane] * wholes[lane];
            squared_moves[lane] += (column.0[lane] * steps - (rounded - ROUNDER)).powi(2);
        }

        let (halves, _) = wholes.as_chunks::<LANES>();
        for (half, wholes) in halves.iter().enumerate() {
            let Line(pairs) = &mut lines[half * lines_per_half + 1 + axis / 2];
            for (pair, whole) in pairs.iter_mut().zip(wholes) {
                *pair |= (whole & 0xFFFF) << (16 * (axis % 2));
            }
        }
    }

    for (lane, square) in squares.into_iter().enumerate() {
        lines[lane / LANES * lines_per_half].0[lane % LANES] = -(square / 2);
    }
    // The second term covers the rounding of the products by `steps`.
    squared_moves.map(|square| (SUM_ALLOWANCE * square.sqrt() + LONGEST * f32::EPSILON) / steps)
}
