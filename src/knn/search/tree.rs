//! A k-d tree whose leaves are the blocks.
//!
//! A *gap* is the size of one coordinate's difference.
//! A *key* is an `f32` that rises with distance, such as a sum of squares before its root.

use fearless_simd::{f32x16, prelude::*};

use super::blocks::{Blocks, LEAF, within};
use super::kernel::{Kernel, with_kernel};
use super::projection::Projection;
use super::shortlist::Shortlist;

/// Points that are read to choose the axis of a cut.
const AXIS_SAMPLE: usize = 16;
/// Splitting fewer points is not worth another thread.
const POINTS_PER_THREAD: usize = 2048;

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

/// The leaves `first..end`.
#[derive(Clone, Copy)]
struct Subtree {
    first: u32,
    end: u32,
}

impl Subtree {
    const EMPTY: Self = Self { first: 0, end: 0 };

    fn leaves(self) -> u32 {
        self.end - self.first
    }
}

/// The memory of a search, kept from one query to the next.
#[derive(Default)]
pub struct Walk {
    /// Along each axis, how far the query is from the current subtree's cell.
    gaps: Vec<f32>,
    steps: Vec<Step>,
    /// Over all the searches so far.
    pub visited_leaves: usize,
}

/// Sets one axis's gap, then visits a subtree. With an empty one, it restores a gap.
#[derive(Clone, Copy)]
struct Step {
    subtree: Subtree,
    axis: u32,
    gap: f32,
}

/// What one search reads.
#[derive(Clone, Copy)]
struct Search<'a> {
    tree: &'a Tree,
    blocks: &'a Blocks,
    caps: &'a [f32],
    query: &'a [f32],
}

impl Tree {
    /// Also returns the points' numbers in the order of the leaves.
    pub fn new(coordinates: &[f32], width: usize) -> (Self, Vec<u32>) {
        let count = coordinates.len() / width;
        let mut order: Vec<Entry> = (0..count as u64).map(Entry).collect();
        let mut cuts = vec![Cut::default(); count.div_ceil(LEAF) - 1];
        split(coordinates, width, &mut order, &mut cuts);

        (Self { cuts }, order.into_iter().map(Entry::point).collect())
    }

    fn root(&self) -> Subtree {
        Subtree {
            first: 0,
            end: self.cuts.len() as u32 + 1,
        }
    }

    pub fn leaf_of(&self, point: &[f32]) -> u32 {
        let mut subtree = self.root();
        while subtree.leaves() > 1 {
            self.descend(&mut subtree, point);
        }
        subtree.first
    }

    /// Narrows a subtree to the half that holds the point, and returns the step to the other half.
    #[inline(always)]
    fn descend(&self, subtree: &mut Subtree, point: &[f32]) -> Step {
        let middle = subtree.first + subtree.leaves() / 2;
        let Cut { axis, at } = self.cuts[middle as usize - 1];
        let offset = point[axis as usize] - at;

        let mut far = *subtree;
        if offset < 0.0 {
            subtree.end = middle;
            far.first = middle;
        } else {
            subtree.first = middle;
            far.end = middle;
        }

        Step {
            subtree: far,
            axis,
            gap: offset.abs(),
        }
    }

    /// Offers the shortlist every point that may be within its bound.
    pub fn search(
        &self,
        blocks: &Blocks,
        projection: &Projection,
        query: &[f32],
        walk: &mut Walk,
        shortlist: &mut Shortlist,
    ) {
        let search = Search {
            tree: self,
            blocks,
            caps: &projection.caps,
            query,
        };
        with_kernel!(projection.norm, |simd, kernel| search
            .run(simd, kernel, walk, shortlist));
    }
}

impl Search<'_> {
    #[inline(always)]
    fn run<S: Simd>(
        self,
        simd: S,
        kernel: impl Kernel,
        walk: &mut Walk,
        shortlist: &mut Shortlist,
    ) {
        let Walk {
            gaps,
            steps,
            visited_leaves,
        } = walk;
        gaps.clear();
        gaps.resize(self.query.len(), 0.0);
        steps.push(Step {
            subtree: self.tree.root(),
            axis: 0,
            gap: 0.0,
        });

        while let Some(Step {
            mut subtree,
            axis,
            gap,
        }) = steps.pop()
        {
            let previous_gap = std::mem::replace(&mut gaps[axis as usize], gap);
            if subtree.leaves() == 0 {
                continue;
            }

            let cell_key = gaps.iter().fold(0.0, |key, &gap| kernel.scalar(key, gap));
            if cell_key > shortlist.bound {
                gaps[axis as usize] = previous_gap;
                continue;
            }
            steps.push(Step {
                subtree: Subtree::EMPTY,
                axis,
                gap: previous_gap,
            });

            while subtree.leaves() > 1 {
                let mut far = self.tree.descend(&mut subtree, self.query);
                far.gap = far.gap.min(self.caps[far.axis as usize]);
                if kernel.scalar(0.0, far.gap) <= shortlist.bound {
                    steps.push(far);
                }
            }
            self.offer_leaf(simd, kernel, subtree.first as usize, shortlist);
            *visited_leaves += 1;
        }
    }

    #[inline(always)]
    fn offer_leaf<S: Simd>(
        self,
        simd: S,
        kernel: impl Kernel,
        leaf: usize,
        shortlist: &mut Shortlist,
    ) {
        let mut keys = [f32x16::splat(simd, 0.0); 2];
        for ((column, &value), &cap) in self.blocks.leaf(leaf).iter().zip(self.query).zip(self.caps)
        {
            let value = f32x16::splat(simd, value);
            keys = kernel.leaf(keys, column.load(simd), value, f32x16::splat(simd, cap));
        }

        let bounds = [f32x16::splat(simd, shortlist.bound); 2];
        let mut near = within(keys, bounds) & self.blocks.occupied(leaf);
        let keys = [keys[0].to_array(), keys[1].to_array()];
        while near != 0 {
            let lane = near.trailing_zeros() as usize;
            near &= near - 1;
            shortlist.offer(keys.as_flattened()[lane], leaf * LEAF + lane);
        }
    }
}

/// A coordinate in the high bits and its point's number in the low ones, so that entries sort as
/// integers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u64);

impl Entry {
    fn new(coordinate: f32, point: u32) -> Self {
        // Floats sort as unsigned integers once their sign is flipped, and all of a negative one.
        const SIGN: u32 = 1 << 31;
        let bits = coordinate.to_bits();
        let all_if_negative = (bits as i32 >> 31) as u32;
        let sortable = bits ^ (all_if_negative | SIGN);
        Self(u64::from(sortable) << u32::BITS | u64::from(point))
    }

    fn point(self) -> u32 {
        self.0 as u32
    }
}

/// Orders the points of a subtree, and fills in its cuts.
fn split(coordinates: &[f32], width: usize, order: &mut [Entry], cuts: &mut [Cut]) {
    if cuts.is_empty() {
        return;
    }
    let point = |entry: Entry| &coordinates[entry.point() as usize * width..][..width];

    let sample = order.iter().step_by(order.len() / AXIS_SAMPLE);
    let axis = widest_axis(sample.map(|&entry| point(entry)), width);
    for entry in order.iter_mut() {
        *entry = Entry::new(point(*entry)[axis], entry.point());
    }

    let left_leaves = cuts.len().div_ceil(2);
    let (_, median, _) = order.select_nth_unstable(left_leaves * LEAF);
    cuts[left_leaves - 1] = Cut {
        axis: axis as u32,
        at: point(*median)[axis],
    };

    let (left, right) = order.split_at_mut(left_leaves * LEAF);
    let (left_cuts, right_cuts) = cuts.split_at_mut(left_leaves);
    let left_cuts = &mut left_cuts[..left_leaves - 1];
    if left.len() > POINTS_PER_THREAD {
        rayon::join(
            || split(coordinates, width, left, left_cuts),
            || split(coordinates, width, right, right_cuts),
        );
    } else {
        split(coordinates, width, left, left_cuts);
        split(coordinates, width, right, right_cuts);
    }
}

fn widest_axis<'a>(sample: impl Iterator<Item = &'a [f32]> + Clone, width: usize) -> usize {
    let mut widest = 0;
    let mut widest_extent = 0.0;
    for axis in 0..width {
        let mut low = f32::MAX;
        let mut high = f32::MIN;
        for point in sample.clone() {
            low = low.min(point[axis]);
            high = high.max(point[axis]);
        }
        if high - low >= widest_extent {
            widest = axis;
            widest_extent = high - low;
        }
    }
    widest
}
