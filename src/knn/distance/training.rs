//! The rows that are searched: their scaling, and which of them are duplicates.

use std::hash::{BuildHasher, Hasher};
use std::sync::OnceLock;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use rayon::prelude::*;

use super::formula::Formula;
use super::matrix::{FeatureMatrix, value_bits};
use super::scaling::{Scaler, Scaling};
use super::whole::Memos;

/// Hashing fewer rows is not worth another thread.
const ROWS_PER_THREAD: usize = 1000;

/// A point that one or more training rows lie on. Searching these keeps duplicates cheap.
#[derive(Clone, Copy, Debug)]
pub struct DistinctPoint {
    pub first_row: u32,
    duplicates: u32,
}

impl DistinctPoint {
    /// Used instead of an `Option`, which would make every point half as large again.
    const NO_DUPLICATES: u32 = u32::MAX;

    /// Where several rows lie here, an index into [`TrainingSet::duplicates`].
    #[inline]
    pub fn duplicates(self) -> Option<usize> {
        (self.duplicates != Self::NO_DUPLICATES).then_some(self.duplicates as usize)
    }
}

pub struct TrainingSet<'a> {
    /// The whole dataset, of which the training rows may be a part.
    pub features: &'a FeatureMatrix,
    pub formula: Box<dyn Formula>,
    pub scaler: Scaler,
    /// The largest scaled difference that each feature can have: 1 for text.
    pub gap_caps: Vec<f64>,
    pub points: Vec<DistinctPoint>,
    /// Each set of rows that share a point, ascending.
    pub duplicates: Vec<Vec<u32>>,
    pub(super) memos: Memos,
    pub(super) largest_magnitude: OnceLock<f64>,
}

impl<'a> TrainingSet<'a> {
    /// `rows` ascend.
    pub fn new(
        features: &'a FeatureMatrix,
        rows: &[u32],
        formula: Box<dyn Formula>,
        scaling: Scaling,
    ) -> Self {
        let gap_cap = |&is_text: &bool| if is_text { 1.0 } else { f64::INFINITY };
        let mut training = Self {
            features,
            formula,
            scaler: Scaler::fit(features, rows, scaling),
            gap_caps: features.is_text.iter().map(gap_cap).collect(),
            points: Vec::with_capacity(rows.len()),
            duplicates: Vec::new(),
            memos: Memos::new(),
            largest_magnitude: OnceLock::new(),
        };
        training.add_rows(rows);
        training
    }

    fn add_rows(&mut self, rows: &[u32]) {
        let state = RandomState::default();
        let hashes: Vec<u64> = rows
            .par_iter()
            .with_min_len(ROWS_PER_THREAD)
            .map(|&row| hash(&state, self.features.row(row as usize)))
            .collect();

        // Indices into `points`.
        let mut seen: HashTable<u32> = HashTable::with_capacity(rows.len());
        for (&row, hashed) in rows.iter().zip(hashes) {
            let values = self.features.row(row as usize);
            let values_at = |&at: &u32| self.values(self.points[at as usize]);

            if let Some(&at) = seen.find(hashed, |at| values_at(at) == values) {
                self.add_duplicate(at as usize, row);
            } else {
                let next = self.points.len() as u32;
                seen.insert_unique(hashed, next, |at| hash(&state, values_at(at)));
                self.points.push(DistinctPoint {
                    first_row: row,
                    duplicates: DistinctPoint::NO_DUPLICATES,
                });
            }
        }
    }

    fn add_duplicate(&mut self, at: usize, row: u32) {
        let point = &mut self.points[at];
        if let Some(set) = point.duplicates() {
            self.duplicates[set].push(row);
        } else {
            point.duplicates = self.duplicates.len() as u32;
            self.duplicates.push(vec![point.first_row, row]);
        }
    }

    #[inline]
    pub fn values(&self, point: DistinctPoint) -> &'a [f64] {
        self.features.row(point.first_row as usize)
    }

    /// The rows on a point, ascending.
    #[inline]
    pub fn rows_at<'s>(&'s self, point: &'s DistinctPoint) -> &'s [u32] {
        match point.duplicates() {
            Some(set) => &self.duplicates[set],
            None => std::slice::from_ref(&point.first_row),
        }
    }
}

fn hash(state: &RandomState, values: &[f64]) -> u64 {
    let mut hasher = state.build_hasher();
    for &value in values {
        hasher.write_u64(value_bits(value));
    }
    hasher.finish()
}
