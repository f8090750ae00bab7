//! The training set arranged for searching.

use std::ops::Range;

use rayon::prelude::*;

use super::blocks::Blocks;
use super::projection::Projection;
use super::tree::Tree;
use crate::knn::distance::{DistinctPoint, Query, TrainingSet};

/// Copying fewer points, or finding the leaves of fewer rows, is not worth another thread.
const POINTS_PER_THREAD: usize = 4096;
const ROWS_PER_THREAD: usize = 256;

pub struct Index<'a> {
    pub(super) training: &'a TrainingSet<'a>,
    pub(super) projection: Projection,
    pub(super) tree: Tree,
    /// In the tree's order, as are the blocks, so that near points lie near in memory.
    pub(super) points: Vec<DistinctPoint>,
    pub(super) blocks: Blocks,
}

/// Many points to search from, numbered from 0.
#[derive(Clone, Copy)]
pub enum Queries<'a> {
    /// Every distinct point of the index, with the scaling fitted on the other rows.
    LeftOut,
    Rows(&'a [u32]),
    /// Points that need not be in the dataset.
    Points(&'a [&'a [f64]]),
}

impl<'a> Index<'a> {
    pub(in crate::knn) fn new(training: &'a TrainingSet<'a>) -> Self {
        let projection = Projection::new(training);
        let coordinates = projection.project_all(training);
        let width = projection.width();

        let (tree, order) = Tree::new(&coordinates, width);
        let points = order
            .par_iter()
            .with_min_len(POINTS_PER_THREAD)
            .map(|&at| training.points[at as usize])
            .collect();
        let blocks = Blocks::new(order.len(), width, |at| {
            &coordinates[order[at] as usize * width..][..width]
        });

        Self {
            training,
            projection,
            tree,
            points,
            blocks,
        }
    }

    pub(super) fn count(&self, queries: Queries) -> usize {
        match queries {
            Queries::LeftOut => self.points.len(),
            Queries::Rows(rows) => rows.len(),
            Queries::Points(points) => points.len(),
        }
    }

    pub(super) fn query<'q>(&'q self, queries: Queries<'q>, at: usize) -> Query<'q> {
        let training = self.training;
        match queries {
            Queries::LeftOut => Query::left_out(training, training.values(self.points[at])),
            Queries::Rows(rows) => {
                Query::from_row(training, training.features.row(rows[at] as usize))
            }
            Queries::Points(points) => Query::new(training, points[at]),
        }
    }

    /// The rows on the point with this number among [`Queries::LeftOut`].
    pub fn rows_at(&self, at: usize) -> &[u32] {
        self.training.rows_at(&self.points[at])
    }

    /// Rows of the dataset, ordered so that each is near the one before.
    pub fn in_tree_order(&self, rows: &[u32]) -> Vec<u32> {
        let mut by_leaf: Vec<(u32, u32)> = (0..rows.len())
            .into_par_iter()
            .with_min_len(ROWS_PER_THREAD)
            .map_init(Vec::new, |coordinates, at| {
                let query = self.query(Queries::Rows(rows), at);
                self.projection.project_query(&query, coordinates);
                (self.tree.leaf_of(coordinates), rows[at])
            })
            .collect();
        by_leaf.sort_unstable();
        by_leaf.into_iter().map(|(_, row)| row).collect()
    }
}

/// `0..count` in pieces of `size`, but for the last.
pub(super) fn spans(count: usize, size: usize) -> Vec<Range<usize>> {
    let starts = (0..count).step_by(size);
    starts.map(|start| start..count.min(start + size)).collect()
}
