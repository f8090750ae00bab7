//! The points that may be among one query's nearest.
//!
//! A *key* is an `f32` that rises with distance, such as a sum of squares before its root.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::blocks::LANES;
use super::key_error::KeyError;

/// The keys of a list of up to this length fit in a few vectors.
const SHORT: usize = 4 * LANES;
/// Halvings that find a key to within a few candidates of a short list.
const BISECTIONS: usize = 8;
/// A list is pruned at twice its depth, and this many more so that a small depth is not pruned often.
const SLACK: usize = 8;

/// A key in the high bits and a point's number in the low ones, so that candidates sort as integers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate(u64);

impl Candidate {
    #[inline(always)]
    fn new(key: f32, point: usize) -> Self {
        // Cancellation can leave a key just below zero, whose bits would sort last.
        let bits = if key > 0.0 { key.to_bits() } else { 0 };
        Self(u64::from(bits) << u32::BITS | point as u64)
    }

    fn key(self) -> f32 {
        f32::from_bits((self.0 >> u32::BITS) as u32)
    }

    /// The point's number in the index.
    pub fn point(self) -> usize {
        self.0 as u32 as usize
    }
}

#[derive(Default)]
pub struct Shortlist {
    candidates: Vec<Candidate>,
    depth: usize,
    error: KeyError,
    /// No point with a larger key matters.
    pub bound: f32,
    /// Set once `bound` is proven rather than guessed.
    is_proven: bool,
    prune_at: usize,
    last_key: Option<f32>,
}

impl Shortlist {
    /// The length at which a list is first pruned.
    pub fn capacity(depth: usize) -> usize {
        2 * depth + SLACK
    }

    /// Starts to collect the `depth` nearest points, on the guess that they lie within `radius`.
    pub fn open(&mut self, depth: usize, error: KeyError, radius: f32) {
        self.depth = depth;
        self.error = error;
        self.bound = error.widen(radius);
        self.is_proven = self.bound.is_infinite();

        self.prune_at = Self::capacity(depth);
        self.candidates.clear();
        self.candidates.reserve_exact(self.prune_at);
    }

    #[inline(always)]
    pub fn offer(&mut self, key: f32, point: usize) {
        self.candidates.push(Candidate::new(key, point));
        if self.candidates.len() >= self.prune_at {
            self.prune();
        }
    }

    #[inline(never)]
    fn prune(&mut self) {
        let key = if self.candidates.len() <= SHORT {
            dispatch!(Level::new(), simd => self.key_beyond_depth(simd))
        } else {
            let (_, last, _) = self.candidates.select_nth_unstable(self.depth - 1);
            last.key()
        };
        self.tighten(key);

        // This is `retain` without its unpredictable branch.
        let bound = self.bound;
        let candidates = &mut self.candidates[..];
        let mut kept = 0;
        for at in 0..candidates.len() {
            let candidate = candidates[at];
            candidates[kept] = candidate;
            kept += usize::from(candidate.key() <= bound);
        }
        self.candidates.truncate(kept);
        self.prune_at = self.prune_at.max(2 * kept);
    }

    /// A key that at least `depth` candidates are within, and few more. Bisection has no branch to
    /// mispredict, which makes it quicker than an exact selection.
    #[inline(always)]
    fn key_beyond_depth<S: Simd>(&self, simd: S) -> f32 {
        let mut keys = [f32::INFINITY; SHORT];
        let mut largest_bits = 0;
        for (key, candidate) in keys.iter_mut().zip(&self.candidates) {
            *key = candidate.key();
            largest_bits = key.to_bits().max(largest_bits);
        }
        let vectors: [f32x16<S>; SHORT / LANES] =
            std::array::from_fn(|at| f32x16::from_slice(simd, &keys[LANES * at..][..LANES]));

        let mut low = 0.0;
        let mut high = f32::from_bits(largest_bits);
        for _ in 0..BISECTIONS {
            let middle = 0.5 * (low + high);
            let mut within = 0;
            for keys in &vectors {
                within += keys.simd_le(middle).to_bitmask().count_ones();
            }
            let is_enough = within as usize >= self.depth;
            (low, high) = select_unpredictable(is_enough, (low, middle), (middle, high));
        }
        high
    }

    fn tighten(&mut self, last_key: f32) {
        let bound = self.error.widen(last_key);
        if bound <= self.bound {
            self.bound = bound;
            self.is_proven = true;
        }
    }

    /// Stops collecting if ties have swollen the list beyond `most`; [`Self::close`] then fails.
    pub fn give_up_beyond(&mut self, most: usize) {
        if self.candidates.len() > most {
            self.candidates = Vec::new();
            self.bound = f32::NEG_INFINITY;
            self.is_proven = false;
        }
    }

    /// Sorts the candidates. Returns false if a point that matters may be missing.
    pub fn close(&mut self) -> bool {
        // By key alone, so that a long tie takes no sorting.
        self.candidates
            .sort_unstable_by_key(|each| each.key().to_bits());

        // A proven list is short only if the index has no more points.
        let last_of_all = self.candidates.last().filter(|_| self.is_proven);
        if let Some(&last) = self.candidates.get(self.depth - 1).or(last_of_all) {
            self.last_key = Some(last.key());
            self.tighten(last.key());
            let kept = self
                .candidates
                .partition_point(|each| each.key() <= self.bound);
            self.candidates.truncate(kept);
        }
        self.is_proven
    }

    /// The key of the last point that the previous query needed.
    pub fn last_key(&self) -> f32 {
        self.last_key.unwrap_or(f32::INFINITY)
    }

    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// Bounds on the true lengths of a run, in the projection's units, unless the scaling is
    /// refitted. They are wider apart than any two of those lengths, and the upper is above all.
    pub fn lengths_of(&self, run: &[Candidate]) -> Range<f64> {
        let farthest = self.error.widen(run[run.len() - 1].key());
        self.error.length(run[0].key())..self.error.length(farthest)
    }

    /// The candidates in runs whose keys are too close to order. Each run is nearer than the next.
    pub fn unordered_runs(&self) -> impl Iterator<Item = &[Candidate]> {
        // The error grows with the key, so the farthest candidate's serves for all.
        let farthest = self.candidates.last().map_or(0.0, |last| last.key());
        let uncertainty = if farthest.is_finite() {
            (self.error.widen(farthest) - farthest).next_up()
        } else {
            f32::INFINITY
        };
        self.candidates
            .chunk_by(move |a, b| uncertainty.is_infinite() || b.key() - a.key() <= uncertainty)
    }
}
