//! Squared distances from dot products of 16-bit whole numbers, which a processor multiplies at
//! twice the rate of `f32`. The products are exact, so the only error is the rounding of each point.

use fearless_simd::{f32x16, i16x32, i32x16, prelude::*};
use rayon::prelude::*;

use super::kernel::{Blocks, LANES, LEAF, Strip};

/// The length of the longest point, in steps. Rounding adds at most 50, and below 2¹⁵ half a
/// squared distance fits an `i32`.
const LONGEST: f32 = 32_000.0;
/// An outlier this many times longer than most points would leave them too few steps.
const OUTLIER: f32 = 16.0;

/// Two coordinates of sixteen points.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line([i32; LANES]);

/// The points of some [`Blocks`], rounded to a grid.
pub struct Coarse {
    /// Steps of the grid in one unit of the sketch.
    pub steps: f32,
    /// For each sixteen points, a line of their half squared lengths and then their coordinates.
    lines: Vec<Line>,
    stride: usize,
    /// How far rounding moved each point, in the sketch's units.
    pub moved: Vec<f32>,
}

/// The points that ask, in the order that [`Coarse::keys`] reads them.
pub type Packed<const ROWS: usize> = Vec<[i32; ROWS]>;

fn squares(leaf: &[Strip]) -> [f32; LEAF] {
    leaf.iter().fold([0.0; LEAF], |sums, strip| {
        std::array::from_fn(|lane| sums[lane] + strip.0[lane].powi(2))
    })
}

impl Coarse {
    /// The finest grid that holds the points, unless it would be too coarse to tell them apart.
    pub fn steps_for(blocks: &Blocks) -> Option<f32> {
        let leaves: Vec<_> = (0..blocks.leaves())
            .into_par_iter()
            .map(|leaf| squares(blocks.leaf(leaf)))
            .collect();
        let mut squares = leaves.as_flattened()[..blocks.points].to_vec();
        let longest = squares.iter().copied().fold(0.0, f32::max).sqrt();
        let typical = squares
            .select_nth_unstable_by(blocks.points / 2, f32::total_cmp)
            .1
            .sqrt();
        // With only three significant bits in the factor, small whole numbers such as pixels stay exact.
        (longest < OUTLIER * typical)
            .then(|| f32::from_bits((LONGEST / longest).to_bits() >> 21 << 21))
    }

    pub fn new(blocks: &Blocks, steps: f32) -> Self {
        let stride = 1 + blocks.leaf(0).len().div_ceil(2);
        let mut lines = vec![Line([0; LANES]); 2 * blocks.leaves() * stride];
        let round = |(leaf, lines)| round_leaf(blocks.leaf(leaf), steps, lines);
        let moved = lines
            .par_chunks_mut(2 * stride)
            .enumerate()
            .with_min_len(4)
            .flat_map_iter(round)
            .collect();
        Self {
            steps,
            lines,
            stride,
            moved,
        }
    }

    #[inline(always)]
    fn group(&self, group: usize) -> &[Line] {
        &self.lines[group * self.stride..][..self.stride]
    }

    /// Copies out `ROWS` points from `first` on, so that they stay in the nearest cache.
    #[inline(always)]
    pub fn pack<const ROWS: usize>(&self, first: usize, packed: &mut Packed<ROWS>) {
        packed.clear();
        packed.extend(
            self.group(first / LANES)
                .iter()
                .map(|line| line.0.as_chunks().0[first % LANES / ROWS]),
        );
    }

    /// The squared distances from packed points to a leaf's, whose halves are taken `HALVES` at a time.
    #[inline(always)]
    pub fn keys<S: Simd, const ROWS: usize, const HALVES: usize>(
        &self,
        simd: S,
        asking: &Packed<ROWS>,
        leaf: usize,
    ) -> [[f32x16<S>; 2]; ROWS] {
        let (mut keys, unit) = (
            [[f32x16::splat(simd, 0.0); 2]; ROWS],
            -2.0 / (self.steps * self.steps),
        );
        for first in (0..2 / HALVES).map(|pass| pass * HALVES) {
            let (low, high) = (
                self.group(2 * leaf + first),
                self.group(2 * leaf + first + HALVES - 1),
            );
            let mut sums = [[i32x16::splat(simd, 0); HALVES]; ROWS];
            for row in 0..ROWS {
                for (half, squares) in [low, high].into_iter().enumerate().take(HALVES) {
                    sums[row][half] = i32x16::from_slice(simd, &squares[0].0) + asking[0][row];
                }
            }
            for ((points, low), high) in asking[1..].iter().zip(&low[1..]).zip(&high[1..]) {
                let sites: [i16x32<S>; 2] = [
                    i32x16::from_slice(simd, &low.0).bitcast(),
                    i32x16::from_slice(simd, &high.0).bitcast(),
                ];
                for row in 0..ROWS {
                    let point: i16x32<S> = i32x16::splat(simd, points[row]).bitcast();
                    for half in 0..HALVES {
                        sums[row][half] += sites[half].pairwise_dot_product(point);
                    }
                }
            }
            for row in 0..ROWS {
                for half in 0..HALVES {
                    keys[row][first + half] = f32x16::float_from(sums[row][half]) * unit;
                }
            }
        }
        keys
    }
}

/// Fills a leaf's lines, and returns how far each point moved. One that is too long goes to the origin.
fn round_leaf(leaf: &[Strip], steps: f32, lines: &mut [Line]) -> [f32; LEAF] {
    // Adding this leaves the nearest whole number in the low bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    let fits = squares(leaf).map(|square| square.sqrt() * steps < 1.01 * LONGEST);
    let (mut squares, mut moved, stride) = ([0; LEAF], [0.0f32; LEAF], lines.len() / 2);
    let factors = fits.map(|fits| if fits { steps } else { 0.0 });
    for (at, strip) in leaf.iter().enumerate() {
        let mut wholes = [0; LEAF];
        for lane in 0..LEAF {
            let rounded = strip.0[lane] * factors[lane] + ROUNDER;
            wholes[lane] = i32::from(rounded.to_bits() as i16);
            squares[lane] += wholes[lane] * wholes[lane];
            moved[lane] += (strip.0[lane] * steps - (rounded - ROUNDER)).powi(2);
        }
        for (half, wholes) in wholes.as_chunks::<LANES>().0.iter().enumerate() {
            let line = &mut lines[half * stride + 1 + at / 2].0;
            line.iter_mut()
                .zip(wholes)
                .for_each(|(pair, whole)| *pair |= (whole & 0xFFFF) << (16 * (at % 2)));
        }
    }
    (0..LEAF).for_each(|lane| lines[lane / LANES * stride].0[lane % LANES] = -(squares[lane] / 2));
    // The extra covers the rounding of these sums, and of the products by `steps`.
    moved.map(|square| (1.001 * square.sqrt() + LONGEST * f32::EPSILON) / steps)
}
