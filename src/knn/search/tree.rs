//! A k-d tree whose leaves are the blocks.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::kernel::{Blocks, Fold, LEAF, lanes, with_fold, within};
use super::shortlist::Shortlist;
use super::sketch::Sketch;

/// Halving the leaves at every step fixes the tree's shape, so only the cuts are stored:
/// `cuts[i]` lies between leaves `i` and `i + 1`.
pub struct Tree {
    cuts: Vec<Cut>,
}

#[derive(Clone, Copy, Default)]
struct Cut {
    axis: u32,
    at: f32,
}

/// The state of one search.
#[derive(Default)]
pub struct Walk {
    /// Along each axis, how far the query is from the current cell.
    gaps: Vec<f32>,
    steps: Vec<Step>,
}

/// Sets one axis's gap, then visits leaves `first..end`, if there are any.
#[derive(Clone, Copy)]
struct Step {
    first: u32,
    end: u32,
    axis: u32,
    gap: f32,
}

impl Tree {
    /// Also returns the points' numbers in the order of the leaves.
    pub fn new(points: &[f32], width: usize) -> (Self, Vec<u32>) {
        let count = points.len() / width;
        let mut order: Vec<u64> = (0..count as u64).collect();
        let mut cuts = vec![Cut::default(); count.div_ceil(LEAF) - 1];
        split(points, width, &mut order, &mut cuts);
        (
            Self { cuts },
            order.into_iter().map(|entry| entry as u32).collect(),
        )
    }

    pub fn leaf_of(&self, point: &[f32]) -> u32 {
        let mut leaves = (0, self.cuts.len() as u32 + 1);
        while leaves.1 - leaves.0 > 1 {
            leaves = self.halve(leaves.0, leaves.1, point).0;
        }
        leaves.0
    }

    /// Of leaves `first..end`, the half that holds the point, and the step to the other half.
    #[inline(always)]
    fn halve(&self, first: u32, end: u32, point: &[f32]) -> ((u32, u32), Step) {
        let middle = first + (end - first) / 2;
        let Cut { axis, at } = self.cuts[middle as usize - 1];
        let offset = point[axis as usize] - at;
        let (near, (first, end)) = if offset < 0.0 {
            ((first, middle), (middle, end))
        } else {
            ((middle, end), (first, middle))
        };
        (
            near,
            Step {
                first,
                end,
                axis,
                gap: offset.abs(),
            },
        )
    }

    pub fn search(
        &self,
        blocks: &Blocks,
        sketch: &Sketch,
        query: &[f32],
        walk: &mut Walk,
        shortlist: &mut Shortlist,
    ) {
        with_fold!(sketch.norm, fold => dispatch!(Level::new(), simd => self.walk(simd, fold, blocks, &sketch.caps, query, walk, shortlist)));
    }

    #[inline(always)]
    #[expect(
        clippy::too_many_arguments,
        reason = "inlined into the one caller that has the vector instructions"
    )]
    fn walk<S: Simd>(
        &self,
        simd: S,
        fold: impl Fold,
        blocks: &Blocks,
        caps: &[f32],
        query: &[f32],
        walk: &mut Walk,
        shortlist: &mut Shortlist,
    ) {
        let Walk { gaps, steps } = walk;
        gaps.clear();
        gaps.resize(query.len(), 0.0);
        steps.push(Step {
            first: 0,
            end: blocks.leaves() as u32,
            axis: 0,
            gap: 0.0,
        });
        while let Some(Step {
            mut first,
            mut end,
            axis,
            gap,
        }) = steps.pop()
        {
            let before = std::mem::replace(&mut gaps[axis as usize], gap);
            if first == end {
                continue;
            }
            if gaps.iter().fold(0.0, |key, &gap| fold.scalar(key, gap)) > shortlist.bound {
                gaps[axis as usize] = before;
                continue;
            }
            steps.push(Step {
                first: 0,
                end: 0,
                axis,
                gap: before,
            });
            while end - first > 1 {
                let (near, far) = self.halve(first, end, query);
                let gap = far.gap.min(caps[far.axis as usize]);
                if fold.scalar(0.0, gap) <= shortlist.bound {
                    steps.push(Step { gap, ..far });
                }
                (first, end) = near;
            }
            let leaf = first as usize;
            let mut keys = [f32x16::splat(simd, 0.0); 2];
            for ((strip, &value), &cap) in blocks.leaf(leaf).iter().zip(query).zip(caps) {
                let (sites, value, cap) = (
                    strip.load(simd),
                    f32x16::splat(simd, value),
                    f32x16::splat(simd, cap),
                );
                keys = [
                    fold.step(keys[0], sites[0], value, cap),
                    fold.step(keys[1], sites[1], value, cap),
                ];
            }
            let near =
                within(keys, [f32x16::splat(simd, shortlist.bound); 2]) & blocks.occupied(leaf);
            for (lane, key) in lanes(near, keys) {
                shortlist.offer(key, leaf * LEAF + lane);
            }
        }
    }
}

/// Each entry of `order` is a point's number, below the coordinate that is being sorted on.
fn split(points: &[f32], width: usize, order: &mut [u64], cuts: &mut [Cut]) {
    if cuts.is_empty() {
        return;
    }
    let point = |entry: u64| &points[entry as u32 as usize * width..][..width];
    let axis = widest_axis(
        order
            .iter()
            .step_by(order.len() / 16)
            .map(|&entry| point(entry)),
        width,
    );
    for entry in order.iter_mut() {
        // Flipping these bits makes floats sort as unsigned integers.
        let bits = point(*entry)[axis].to_bits();
        *entry = u64::from(bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)) << 32
            | u64::from(*entry as u32);
    }
    let leaves = cuts.len().div_ceil(2);
    let middle = *order.select_nth_unstable(leaves * LEAF).1;
    cuts[leaves - 1] = Cut {
        axis: axis as u32,
        at: point(middle)[axis],
    };
    let (left, right) = order.split_at_mut(leaves * LEAF);
    let (left_cuts, right_cuts) = cuts.split_at_mut(leaves);
    let left_cuts = &mut left_cuts[..leaves - 1];
    if left.len() > 2048 {
        rayon::join(
            || split(points, width, left, left_cuts),
            || split(points, width, right, right_cuts),
        );
    } else {
        split(points, width, left, left_cuts);
        split(points, width, right, right_cuts);
    }
}

fn widest_axis<'a>(sample: impl Iterator<Item = &'a [f32]> + Clone, width: usize) -> usize {
    let extent = |axis: usize| {
        let (low, high) = sample
            .clone()
            .fold((f32::MAX, f32::MIN), |(low, high), point| {
                (low.min(point[axis]), high.max(point[axis]))
            });
        (high - low, axis)
    };
    (0..width)
        .map(extent)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(0, |(_, axis)| axis)
}
